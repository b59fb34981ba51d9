package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement that holds no others, where a body or a script comes to it.
 *
 * @param index its position in the body, counted through calls
 * @param reads the tables, views and streams that it reads, through views
 * @param consumes the streams whose offsets it moves
 * @param transaction the number of the explicit transaction that is open, or 0
 */
public record BodyStep(
    int index,
    Statement statement,
    Scope scope,
    Set<ObjectId> reads,
    Set<ObjectId> consumes,
    Set<ObjectId> writes,
    int transaction,
    Place place) {

  /**
   * Where a step stands.
   *
   * @param block the statement that holds it, unless it stands alone
   * @param branches those that lead to it, outermost first
   */
  public record Place(@Nullable Span block, List<Branch> branches, boolean inHandler) {}

  /** One arm of an IF or a CASE, which {@code leaves} if it ends in RETURN, RAISE or BREAK. */
  public record Branch(int number, boolean leaves) {}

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
                  && (delete.where() == null || Partial.CONSTANT.isTrue(delete.where()));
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
    return source().orElse(null) instanceof Query.Select select
        && ((select.where() != null && Partial.CONSTANT.isFalse(select.where()))
            || (select.tail().limit() instanceof Expr.Literal limit && limit.text().equals("0")));
  }
}
