package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.PartialEvaluator;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.scenario.compare.TableFlows.Flow;
import dev.freshet.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The way by which the rows of a stream come to a write, directly or through staging tables. It
 * tells what the write does with each kind of change.
 *
 * @param steps the write, and then those that fill each staging table, back to the stream
 */
public record ChangeRoute(ObjectId stream, List<Flow> steps) {
  /** There is none if the write mixes several streams, or several reads of one. */
  static Optional<ChangeRoute> to(Flow write, TableFlows flows) {
    List<Flow> steps = new ArrayList<>(List.of(write));
    while (true) {
      Flow step = steps.getLast();
      List<RowSource> parts = step.write().rows().parts();
      List<ObjectId> batches =
          parts.stream()
              .flatMap(part ->
                  part instanceof RowSource.Scan(ObjectId id) ? Stream.of(id) : Stream.empty())
              .filter(id -> !id.equals(step.write().target()))
              .filter(id -> flows.isStream(id) || isStaging(id, flows))
              .toList();
      if (batches.size() != 1
          || !step.by().analysis().errors().isEmpty()
          || parts.stream().anyMatch(RowSource.Union.class::isInstance)) {
        return Optional.empty();
      }
      ObjectId batch = batches.getFirst();
      if (flows.isStream(batch)) {
        return Optional.of(new ChangeRoute(batch, steps));
      } else if (steps.stream().anyMatch(later -> later.write().target().equals(batch))) {
        return Optional.empty();
      }
      steps.add(flows.into(batch, Analysis.Action.INSERT).getFirst());
    }
  }

  /** A table that one statement fills, and whose rows stay as they are until it is emptied. */
  private static boolean isStaging(ObjectId table, TableFlows flows) {
    return flows.isEmptied(table)
        && !flows.isRebuilt(table)
        && flows.into(table, Analysis.Action.INSERT).size() == 1
        && flows.into(table).stream()
            .allMatch(flow -> flow.is(Analysis.Action.INSERT) || flow.empties());
  }

  /** Whether some condition on the way keeps out every row of a kind. */
  boolean blocks(StreamRow row) {
    return conditions().anyMatch(evaluator(row)::isFalse);
  }

  /**
   * Whether rows that the stream shows as deleted arrive just as inserted ones do, and nothing that
   * is written tells them apart.
   */
  boolean takesDeletedForInserted() {
    return (passes(StreamRow.DELETED) || passes(StreamRow.OLD_HALF))
        && (passes(StreamRow.INSERTED) || passes(StreamRow.NEW_HALF))
        && !keeps(StreamRow.ACTION);
  }

  /** Whether the new half of an update arrives alone, and just as an inserted row does. */
  boolean takesUpdatedForInserted() {
    return passes(StreamRow.NEW_HALF) && blocks(StreamRow.OLD_HALF) && !keeps(StreamRow.IS_UPDATE);
  }

  /** Whether it picks one row for each key by the kind of change, and tests no other data. */
  boolean picksByAction() {
    ObjectId target = steps.getFirst().write().target();
    return !blocks(StreamRow.OLD_HALF)
        && steps.stream()
            .flatMap(step -> step.by().analysis().conditions().stream())
            .anyMatch(test ->
                test.calls(Term.Kind.WINDOW)
                    && columnsUnder(test).anyMatch(StreamRow.ACTION::equals))
        && conditions()
            .filter(test -> !test.calls(Term.Kind.WINDOW) && supplies(test))
            .allMatch(test ->
                test instanceof Term.Call call
                    && call.function().equals(Expr.Operator.EQUAL.name())
                    && test.columns().stream().anyMatch(column -> column.object().equals(target)));
  }

  private boolean keeps(String column) {
    return steps.getFirst().write().values().stream()
        .flatMap(output -> columnsUnder(output.value()))
        .anyMatch(column::equals);
  }

  /** Whether a value is computed from the data in the stream's rows. */
  boolean supplies(Term value) {
    return columnsUnder(value).anyMatch(name -> !name.startsWith("METADATA$"));
  }

  private boolean passes(StreamRow row) {
    return conditions()
        .filter(test -> columnsUnder(test).anyMatch(name -> row.valueIn(name) != null))
        .allMatch(evaluator(row)::isTrue);
  }

  private Stream<Term> conditions() {
    return steps.stream().flatMap(step -> step.conditions().stream());
  }

  PartialEvaluator evaluator(StreamRow row) {
    return new PartialEvaluator(term ->
        !(term instanceof Term.Column column)
            ? null
            : column.id().object().equals(stream)
                ? row.valueIn(column.id().name())
                : staged(column.id()).map(evaluator(row)::value).orElse(null));
  }

  /** The columns of the stream that a term is computed from. */
  private Stream<String> columnsUnder(Term term) {
    return term.columns().stream()
        .flatMap(column ->
            column.object().equals(stream)
                ? Stream.of(column.name())
                : staged(column).stream().flatMap(this::columnsUnder));
  }

  /** What a column of a staging table is filled with, unless it is filled from that table. */
  private Optional<Term> staged(ColumnId column) {
    for (int i = 1; i < steps.size(); i++) {
      if (steps.get(i).write().target().equals(column.object())) {
        List<ObjectId> later =
            steps.subList(0, i + 1).stream().map(step -> step.write().target()).toList();
        return steps.get(i).write().values().stream()
            .filter(output -> output.name().equals(column.name()))
            .map(Analysis.Output::value)
            .filter(
                value -> value.columns().stream().noneMatch(read -> later.contains(read.object())))
            .findFirst();
      }
    }
    return Optional.empty();
  }
}
