package dev.freshet.check.pitfall;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.Column;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Relation;
import dev.freshet.value.SqlType;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Columns of a stream that go, as they are, into columns that cannot hold all their values. */
final class NarrowTargets {
  private NarrowTargets() {}

  static void find(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodies()) {
      body.consumers().forEach(step -> examine(step, pipeline.inventory(), report));
    }
  }

  private static void examine(BodyStep step, Inventory inventory, Report report) {
    for (Analysis.Write write : step.analysis().writes()) {
      if (write.action() != Analysis.Action.INSERT || inventory.logsErrors(write.target())) {
        continue;
      }
      Set<ColumnId> tested = testedIn(write.rows());
      for (Analysis.Output stored : write.values()) {
        Optional<String> misfit =
            copiedFrom(stored.value(), step)
                .filter(source -> !tested.contains(source))
                .flatMap(inventory::column)
                .flatMap(source ->
                    inventory
                        .column(new ColumnId(write.target(), stored.name()))
                        .flatMap(target -> misfit(source, target)));
        if (misfit.isPresent()) {
          report.add(
              Rule.NARROW_TARGET,
              step.placeOf(stored.value()),
              misfit.get()
                  + " One such row fails every run, since it stays in the stream, until the task"
                  + " suspends itself.",
              "Give both columns one definition, or keep the rows that do not fit in a table of"
                  + " rejects.");
          return;
        }
      }
    }
  }

  /** The column of a consumed stream that a value is, under whatever names. */
  private static Optional<ColumnId> copiedFrom(Term value, BodyStep step) {
    if (!(value.unnamed() instanceof Term.Column(ColumnId id, _, Term definition))) {
      return Optional.empty();
    }
    return step.consumes().contains(id.object())
        ? Optional.of(id)
        : Optional.ofNullable(definition).flatMap(inner -> copiedFrom(inner, step));
  }

  /** The columns that a filter or an inner join looks at, and so may keep bad values out of. */
  private static Set<ColumnId> testedIn(RowSource rows) {
    return rows.parts().stream()
        .flatMap(part ->
            switch (part) {
              case RowSource.Filter filter -> filter.conditions().stream();
              case RowSource.Join join when join.kind() == Relation.JoinKind.INNER ->
                  join.conditions().stream();
              default -> Stream.<Term>empty();
            })
        .flatMap(condition -> condition.columns().stream())
        .collect(toSet());
  }

  private static Optional<String> misfit(Column source, Column target) {
    if (target.notNull() && !source.notNull() && source.identity() == null) {
      return Optional.of("This may be NULL, and " + target.name() + " is NOT NULL.");
    }
    return isNarrower(target.type(), source.type())
        ? Optional.of(
            "This is "
                + source.type()
                + ", and "
                + target.name()
                + " holds only "
                + target.type()
                + ".")
        : Optional.empty();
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
}
