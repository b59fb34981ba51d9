package dev.freshet.check.model;

import static java.util.stream.Collectors.toCollection;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.PartialEvaluator;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement that holds no others, where a body or a script comes to it.
 *
 * @param index its position in the body, counted through calls
 * @param transaction the number of the explicit transaction that is open, or 0
 */
public record BodyStep(
    int index,
    Statement statement,
    Scope scope,
    Inventory inventory,
    Set<ObjectId> writes,
    int transaction,
    Place place) {

  private static final Pattern VERSIONED_SCRIPT =
      Pattern.compile("(?i)(^|[/\\\\])V\\d[\\d._]*__[^/\\\\]*$");

  /**
   * Where a step stands.
   *
   * @param block the statement that holds it, unless it stands alone
   * @param branches those that lead to it, outermost first
   */
  public record Place(@Nullable Span block, List<Branch> branches, boolean inHandler) {}

  /** One arm of an IF or a CASE, which {@code leaves} if it ends in RETURN, RAISE or BREAK. */
  public record Branch(int number, boolean leaves) {}

  public Analysis analysis() {
    return inventory.analyses().of(statement);
  }

  /** The tables, views and streams that it reads, through views and SQL functions. */
  public Set<ObjectId> reads() {
    return statement instanceof Create.View ? Set.of() : inventory.reads(statement, scope);
  }

  /** The streams whose offsets it moves. */
  public Set<ObjectId> consumes() {
    return writes.isEmpty() && !(statement instanceof Dml.Unload)
        ? Set.of()
        : reads().stream().filter(inventory::isStream).collect(toCollection(LinkedHashSet::new));
  }

  /** Where its text computes a value, or else its opening. */
  public Span placeOf(Term value) {
    return Trees.expressions(statement).reversed().stream()
        .filter(expr -> inventory.analyses().termOf(expr).unnamed() == value.unnamed())
        .map(Expr::span)
        .findFirst()
        .orElseGet(this::opening);
  }

  boolean isSubquery(Term value) {
    return analysis().terms().entrySet().stream()
        .anyMatch(
            bound -> bound.getValue() == value && !Trees.subqueries(bound.getKey()).isEmpty());
  }

  /** Whether it makes one row of several, as GROUP BY or an aggregate does. */
  public boolean summarises() {
    Analysis.Input input = analysis().input();
    return input != null
        && input.columns().stream().anyMatch(column -> column.value().calls(Term.Kind.AGGREGATE));
  }

  public Span span() {
    return statement.span();
  }

  public Span opening() {
    return span().firstLine();
  }

  /** Where the statement names an object, or its opening if a view does that for it. */
  public Span mentionOf(ObjectId id) {
    return Trees.tablesRead(statement).stream()
        .map(Relation.Table::name)
        .filter(name -> name.last().equals(id.name()))
        .map(Name::span)
        .findFirst()
        .orElseGet(this::opening);
  }

  /** The object that a CREATE, an ALTER or a DROP is about. */
  public Optional<ObjectId> subject() {
    return switch (statement) {
      case Create create ->
          Optional.of(scope.resolve(create.header().kind(), create.header().name()));
      case Ddl.Alter alter -> named(alter.target());
      case Ddl.Drop drop -> named(drop.target());
      default -> Optional.empty();
    };
  }

  private Optional<ObjectId> named(Ddl.Target target) {
    return Optional.ofNullable(target.name()).map(name -> scope.resolve(target.kind(), name));
  }

  /** Whether one run surely can come to this step and then to the other. */
  public boolean leadsTo(BodyStep later) {
    List<Branch> mine = place.branches();
    List<Branch> theirs = later.place.branches();
    int shared = Math.min(mine.size(), theirs.size());
    return index < later.index
        && mine.subList(0, shared).equals(theirs.subList(0, shared))
        && mine.stream().skip(shared).noneMatch(Branch::leaves);
  }

  /** Whether two steps of one body stand or fall together. */
  public boolean commitsWith(BodyStep other) {
    return transaction != 0 && transaction == other.transaction;
  }

  /** DDL commits the open transaction. */
  public boolean isDdl() {
    return statement instanceof Create || statement instanceof Ddl;
  }

  public boolean creates(Create.Mode mode) {
    return statement instanceof Create create && create.header().mode() == mode;
  }

  public boolean creates(ObjectId object) {
    return statement instanceof Create && isAbout(object);
  }

  public boolean isAbout(ObjectId object) {
    return subject().filter(object::equals).isPresent();
  }

  /** Whether it stands in a versioned script, which a migration tool runs only once. */
  public boolean runsOnce() {
    return VERSIONED_SCRIPT.matcher(span().source().name()).find();
  }

  public boolean createsTemporary() {
    return statement instanceof Create create
        && create.header().modifiers().contains(Create.Modifier.TEMPORARY);
  }

  /** Whether no row that a table had is left afterwards. */
  public boolean empties(ObjectId table) {
    return writes.contains(table)
        && switch (statement) {
          case Dml.Truncate _ -> true;
          case Dml.Insert insert -> insert.overwrite();
          case Dml.MultiInsert insert -> insert.overwrite();
          case Dml.Delete delete ->
              delete.using() == null
                  && (delete.where() == null
                      || analysis().writes().stream()
                          .anyMatch(write ->
                              write.rows() instanceof RowSource.Filter filter
                                  && filter.conditions().stream()
                                      .allMatch(PartialEvaluator.CONSTANT::isTrue)));
          default -> creates(Create.Mode.OR_REPLACE);
        };
  }

  public boolean fills(ObjectId table) {
    return writes.contains(table)
        && switch (statement) {
          case Dml.Truncate _, Dml.Delete _, Dml.Update _ -> false;
          case Create.Table created -> created.query() != null;
          default -> true;
        };
  }

  /** The query that gives an INSERT or a CREATE TABLE its rows. */
  public Optional<Query> source() {
    return Optional.ofNullable(
        switch (statement) {
          case Dml.Insert insert -> insert.source();
          case Dml.MultiInsert insert -> insert.source();
          case Create.Table table -> table.query();
          default -> null;
        });
  }

  /** Whether it takes no row, as with WHERE FALSE, and so only moves offsets. */
  public boolean takesNothing() {
    Analysis.Input input = analysis().input();
    return (input != null
            && input.rows() instanceof RowSource.Filter filter
            && filter.conditions().stream().anyMatch(PartialEvaluator.CONSTANT::isFalse))
        || (source().orElse(null) instanceof Query.Select select
            && select.tail().limit() instanceof Expr.Literal limit
            && limit.text().equals("0"));
  }
}
