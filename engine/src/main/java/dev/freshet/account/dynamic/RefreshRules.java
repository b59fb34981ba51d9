package dev.freshet.account.dynamic;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a dynamic table's query, with the views and functions that it uses, means for refreshes. */
public final class RefreshRules {
  private static final Pattern NOT_INCREMENTAL =
      Pattern.compile("PERCENTILE_(CONT|DISC)|MEDIAN|ANY_VALUE|CURRENT_(ROLE|WAREHOUSE|SESSION)");

  private final Set<CatalogObject> objects = new LinkedHashSet<>();
  private final Set<CatalogObject> upstream = new LinkedHashSet<>();
  private final List<String> obstacles = new ArrayList<>();

  /** What makes AUTO choose FULL, though INCREMENTAL may be asked for. */
  private final List<String> doubts = new ArrayList<>();

  private final boolean keyed;
  private final boolean filtersByClock;
  private @Nullable SqlException refusal;

  /** Errors in the query are passed over, since binding it for a refresh reports them. */
  public RefreshRules(Query query, Analysis analysis) {
    syntax(query);
    analysis.calls().forEach(call -> call(call, query.span()));
    Term.partsOf(analysis.roots()).stream()
        .filter(part -> part instanceof Term.Call call && call.function().equals("FLATTEN.SEQ"))
        .findFirst()
        .ifPresent(_ -> obstacles.add("the SEQ column of FLATTEN"));
    keyed = hasKey(query, analysis);
    analysis.reads().forEach(read -> source(read, query.span()));
    filtersByClock = clockCallIn(analysis.conditions()).isPresent();
    Stream<Term> values = analysis.outputs().stream().map(Analysis.Output::value);
    clockCallIn(Stream.concat(values, joinConditions(analysis.rows())).toList())
        .ifPresent(name -> obstacles.add(name + " outside WHERE, HAVING and QUALIFY"));
  }

  /** The tables and views that it reads. */
  public List<CatalogObject> objects() {
    return List.copyOf(objects);
  }

  /** The dynamic tables that share its data timestamp. */
  public List<CatalogObject> upstream() {
    return List.copyOf(upstream);
  }

  /** Why it cannot be refreshed incrementally, if it cannot. */
  public Optional<String> obstacle() {
    return obstacles.stream()
        .findFirst()
        .map(what -> "Change tracking is not supported on queries with " + what + ".");
  }

  /** Why AUTO chooses FULL, if it does. */
  Optional<String> reasonForFull() {
    return obstacle()
        .or(() ->
            doubts.stream()
                .findFirst()
                .map(
                    what -> "An incremental refresh is not chosen for queries with " + what + "."));
  }

  /**
   * Whether each row has a key, which lets an incremental table read this one though it is FULL.
   */
  boolean isKeyed() {
    return keyed;
  }

  private static boolean hasKey(Query query, Analysis analysis) {
    if (query instanceof Query.With with) {
      return hasKey(with.body(), analysis);
    }
    if (!(query instanceof Query.Select select)) {
      return false;
    }
    boolean firstOfEach =
        select.qualify()
                instanceof Expr.Binary(Expr.Operator test, Expr.Call rank, Expr.Literal one, _)
            && test == Expr.Operator.EQUAL
            && one.text().equals("1")
            && rank.function().last().equals("ROW_NUMBER");
    return select.groupBy() != null
        || firstOfEach
        || analysis.reads().stream().anyMatch(read -> passesKeyOf(read, analysis));
  }

  private static boolean passesKeyOf(Analysis.Read read, Analysis analysis) {
    if (!read.object().holdsRows() || !read.object().table().key().rely()) {
      return false;
    }
    return read.object().table().primaryKey().stream()
        .allMatch(key ->
            analysis.outputs().stream()
                .anyMatch(output ->
                    output.value().unnamed() instanceof Term.Column column
                        && column.id().equals(new ColumnId(read.id(), key))));
  }

  /** Whether its rows can change as time passes, though no source does. */
  boolean filtersByClock() {
    return filtersByClock;
  }

  /** Fails for what no refresh mode allows. */
  public void requireAllowed() {
    if (refusal != null) {
      throw refusal;
    }
  }

  private static Optional<String> clockCallIn(List<Term> terms) {
    return Term.partsOf(terms).stream()
        .flatMap(part ->
            part instanceof Term.Call call && call.kind() == Term.Kind.CLOCK
                ? Stream.of(call.function())
                : Stream.empty())
        .findFirst();
  }

  private static Stream<Term> joinConditions(RowSource rows) {
    return rows.parts().stream()
        .flatMap(part ->
            part instanceof RowSource.Join join ? join.conditions().stream() : Stream.empty());
  }

  private void call(Term.Call call, Span whole) {
    if (call.function().equals("CURRENT_USER")) {
      refuse(whole, "CURRENT_USER");
    } else if (call.kind() == Term.Kind.CHANCE
        || NOT_INCREMENTAL.matcher(call.function()).matches()) {
      obstacles.add(call.function());
    }
  }

  private void source(Analysis.Read read, Span whole) {
    CatalogObject object = read.object();
    if (object.definition() instanceof Definition.Routine routine) {
      function(routine, requireNonNullElse(read.place(), whole));
      return;
    }
    boolean isNew = objects.add(object);
    DynamicDefinition dynamic = object.holdsRows() ? object.table().dynamic() : null;
    if (object.kind() == ObjectKind.STREAM
        || object.kind() == ObjectKind.EXTERNAL_TABLE
        || object.kind() == ObjectKind.MATERIALIZED_VIEW) {
      refuse(
          requireNonNullElse(read.place(), whole), "a source of the type '" + object.kind() + "'");
    } else if (object.definition() instanceof Definition.View view && isNew) {
      syntax((Query) view.query().statement());
    } else if (dynamic != null && !read.behindBoundary()) {
      upstream.add(object);
      read.through().reversed().stream()
          .filter(way -> way.kind() == ObjectKind.VIEW)
          .findFirst()
          .ifPresent(view -> refuseBehind(view, object));
    }
    if (dynamic != null && dynamic.mode() == DynamicDefinition.Mode.FULL) {
      (dynamic.keyed() || dynamic.frozen() != null ? doubts : obstacles)
          .add("a source that is refreshed in FULL (" + object.name() + ")");
    }
  }

  private void function(Definition.Routine routine, Span place) {
    if (routine.tree().language().equals("EXTERNAL")) {
      refuse(place, "external functions");
    } else if (routine.tree().body() instanceof Query body) {
      syntax(body);
      if (routine.tree().returns() != null && !Trees.tablesRead(body).isEmpty()) {
        obstacles.add("subqueries outside FROM");
      }
    }
  }

  private void refuseBehind(CatalogObject view, CatalogObject table) {
    refusal =
        ErrorCode.COMPILATION
            .error(
                "A dynamic table cannot read the view "
                    + view.name()
                    + ", which reads the dynamic table "
                    + table.name()
                    + ".")
            .withHint("Read the table itself, or wrap the view in DYNAMIC_TABLE_REFRESH_BOUNDARY.");
  }

  /** The rules about how a query is written. */
  private void syntax(Query query) {
    Trees.queries(query).forEach(this::structure);
    Trees.expressions(query).forEach(this::expression);
    Trees.relations(query).forEach(this::relation);
  }

  private void structure(Query query) {
    switch (query) {
      case Query.SetOperation operation
          when operation.operator() == Query.SetOperator.EXCEPT
              || operation.operator() == Query.SetOperator.INTERSECT ->
          obstacles.add(operation.operator().name());
      case Query.Ordered ordered when ordered.tail().limit() != null -> obstacles.add("LIMIT");
      case Query.Select select when select.tail().limit() != null -> obstacles.add("LIMIT");
      case Query.Select select
          when select.groupBy() != null && select.groupBy().sets().size() > 1 ->
          obstacles.add("ROLLUP, CUBE or GROUPING SETS");
      case Query.With with when with.ctes().stream().anyMatch(RefreshRules::isRecursive) ->
          obstacles.add("a recursive WITH");
      default -> {}
    }
  }

  private static boolean isRecursive(Query.Cte cte) {
    return cte.query() instanceof Query.SetOperation union
        && Trees.tablesRead(union.right()).stream()
            .anyMatch(table -> table.name().texts().equals(List.of(cte.name().text())));
  }

  private void expression(Expr expr) {
    if (!Trees.subqueries(expr).isEmpty()) {
      obstacles.add("subqueries outside FROM");
    } else if (expr instanceof Expr.Column column
        && column.name().parts().size() > 1
        && column.name().last().equals("NEXTVAL")) {
      obstacles.add("sequences");
    } else if (expr instanceof Expr.Call call
        && call.options().over() != null
        && call.options().over().partitionBy().isEmpty()) {
      doubts.add("a window function that has no PARTITION BY");
    } else if (expr instanceof Expr.SessionVariable || expr instanceof Expr.Bind) {
      refuse(expr.span(), "variables");
    }
  }

  private void relation(Relation relation) {
    switch (relation) {
      case Relation.Sample _ -> refuse(relation.span(), "SAMPLE");
      case Relation.Staged _, Relation.Directory _ ->
          refuse(relation.span(), "a stage or a directory table as a source");
      case Relation.Derived derived when derived.lateral() -> obstacles.add("LATERAL");
      case Relation.TableFunction function
          when !function.call().function().last().equals("FLATTEN") ->
          obstacles.add("the table function " + function.call().function().last());
      case Relation.Join join when isOuter(join) && join.on() != null && !isEquality(join.on()) ->
          obstacles.add("an outer join on anything but equality");
      case Relation.Join join when join.match() != null -> obstacles.add("ASOF JOIN");
      case Relation.Reshaped reshaped -> obstacles.add(reshaped.keyword());
      default -> {}
    }
  }

  private static boolean isOuter(Relation.Join join) {
    return join.kind() != Relation.JoinKind.INNER && join.kind() != Relation.JoinKind.CROSS;
  }

  private static boolean isEquality(Expr condition) {
    return condition instanceof Expr.Binary binary
        && (binary.operator() == Expr.Operator.EQUAL
            || (binary.operator() == Expr.Operator.AND
                && isEquality(binary.left())
                && isEquality(binary.right())));
  }

  private void refuse(Span place, String what) {
    refusal = ErrorCode.COMPILATION.at(place, "Dynamic Tables do not support " + what + ".");
  }
}
