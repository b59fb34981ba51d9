package dev.freshet.check.pitfall;

import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns of a stream that go, as they are, into columns that cannot hold all their values. */
final class NarrowTargets {
  private record Store(ColumnDefinition target, Expr value) {}

  private NarrowTargets() {}

  static void find(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodies()) {
      for (BodyStep step : body.consumers()) {
        // With other tables in the statement, a name might not mean the stream's column.
        if (step.writes().size() == 1
            && step.consumes().size() == 1
            && step.reads().stream()
                .allMatch(id -> step.consumes().contains(id) || step.writes().contains(id))) {
          examine(step, pipeline, report);
        }
      }
    }
  }

  private static void examine(BodyStep step, Pipeline pipeline, Report report) {
    List<ColumnDefinition> sources =
        pipeline.inventory().columns(step.consumes().iterator().next());
    List<ColumnDefinition> targets = pipeline.inventory().columns(step.writes().iterator().next());
    Set<String> guarded = testedOrRemade(step);
    for (Store store : stores(step, targets)) {
      Optional<String> misfit =
          store.value() instanceof Expr.Column column && !guarded.contains(column.name().last())
              ? named(column.name().last(), sources)
                  .flatMap(source -> misfit(source, store.target()))
              : Optional.empty();
      if (misfit.isPresent()) {
        report.add(
            Rule.NARROW_TARGET,
            store.value().span(),
            misfit.get()
                + " One such row fails every run, since it stays in the stream, until the task"
                + " suspends itself.",
            "Give both columns one definition, or keep the rows that do not fit in a table of"
                + " rejects.");
        return;
      }
    }
  }

  /**
   * The columns that a WHERE looks at, and the names that a select list gives to something else.
   */
  private static Set<String> testedOrRemade(BodyStep step) {
    Set<String> names = new HashSet<>();
    for (Query query : Trees.queries(step.statement())) {
      if (query instanceof Query.Select select) {
        Stream.ofNullable(select.where())
            .flatMap(where -> Trees.expressions(where).stream())
            .flatMap(expr ->
                expr instanceof Expr.Column column
                    ? Stream.of(column.name().last())
                    : Stream.empty())
            .forEach(names::add);
        select.items().stream()
            .flatMap(item -> Stream.ofNullable(item.alias()))
            .map(Identifier::text)
            .forEach(names::add);
      }
    }
    return names;
  }

  private static List<Store> stores(BodyStep step, List<ColumnDefinition> targets) {
    List<Store> stores = new ArrayList<>();
    if (step.statement() instanceof Dml.Insert insert
        && insert.source() instanceof Query.Select select) {
      stores.addAll(
          paired(
              insert.columns(), select.items().stream().map(Query.Item::expr).toList(), targets));
    } else if (step.statement() instanceof Dml.Merge merge) {
      for (Dml.MergeClause clause : merge.clauses()) {
        if (clause instanceof Dml.MergeInsert insert) {
          stores.addAll(paired(insert.columns(), insert.values(), targets));
        }
      }
    }
    return stores;
  }

  private static List<Store> paired(
      List<Identifier> names, List<Expr> values, List<ColumnDefinition> targets) {
    List<ColumnDefinition> columns =
        names.isEmpty()
            ? targets
            : names.stream().flatMap(name -> named(name.text(), targets).stream()).toList();
    return columns.size() != values.size()
        ? List.of()
        : IntStream.range(0, values.size())
            .mapToObj(i -> new Store(columns.get(i), values.get(i)))
            .toList();
  }

  private static Optional<ColumnDefinition> named(String name, List<ColumnDefinition> columns) {
    return columns.stream().filter(column -> column.name().text().equals(name)).findFirst();
  }

  private static Optional<String> misfit(ColumnDefinition source, ColumnDefinition target) {
    String name = target.name().text();
    if (target.notNull() && !source.notNull() && source.identity() == null) {
      return Optional.of("This may be NULL, and " + name + " is NOT NULL.");
    }
    return typeOf(source)
        .flatMap(from ->
            typeOf(target)
                .filter(to -> isNarrower(to, from))
                .map(to -> "This is " + from + ", and " + name + " holds only " + to + "."));
  }

  private static boolean isNarrower(SqlType to, SqlType from) {
    return switch (from.kind()) {
      case TEXT ->
          to.kind() == SqlType.Kind.TEXT
              ? to.precision() < from.precision()
              : to.isNumeric() || to.isTemporal();
      case NUMBER ->
          to.kind() == SqlType.Kind.NUMBER
              && to.precision() < SqlType.MAX_PRECISION
              && to.wholeDigits() < from.wholeDigits();
      default -> false;
    };
  }

  private static Optional<SqlType> typeOf(ColumnDefinition column) {
    try {
      return Optional.ofNullable(column.type())
          .map(type -> Types.resolve(type.name(), type.arguments()));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }
}
