package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.scenario.compare.TableFlows.Flow;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Suspects the tables whose writers mistake what the rows of a stream mean. Only a run can show
 * that it does harm.
 */
public final class MisreadChanges {
  private static final Set<String> MATCHES = Set.of(Expr.Operator.EQUAL.name(), Term.Call.IN);

  private final TableFlows flows;

  public MisreadChanges(Design design) {
    this.flows = TableFlows.of(design);
  }

  /**
   * The way by which a table gets deleted rows, and the old halves of updates, as if they were new.
   * A list of the keys that changed may have those.
   */
  public Optional<ChangeRoute> appendingOldRows(ObjectId table) {
    return routes(table, Analysis.Action.INSERT)
        .filter(route -> {
          Flow insert = route.steps().getFirst();
          return keepsWhatItGets(insert)
              && route.steps().stream()
                  .noneMatch(step ->
                      step.summarizes()
                          || step.readsItsTarget()
                          || step.by().statement() instanceof Dml.Merge)
              && copiedBy(route).count() > 1
              && route.takesDeletedForInserted();
        })
        .findFirst();
  }

  /** Why a table may end otherwise than if it took all the changes in one batch. */
  public Optional<BatchFlaw> dependingOnBatches(ObjectId table) {
    return flows.isEmptied(table)
        ? Optional.empty()
        : missingNewHalves(table)
            .map(route -> new BatchFlaw(BatchFlaw.Kind.SKIPS_NEW_HALF, route))
            .or(() -> inTotals(table))
            .or(() -> inPicks(table))
            .or(() -> inMarks(table));
  }

  private Optional<BatchFlaw> inTotals(ObjectId table) {
    return Stream.of(Analysis.Action.UPDATE, Analysis.Action.INSERT)
        .flatMap(action -> flows.into(table, action).stream())
        .flatMap(flow -> ChangeRoute.to(flow, flows).stream())
        .filter(route -> sums(route) || (counts(route) && replacesTotal(route.steps().getFirst())))
        .flatMap(route -> flawOfTotal(route).map(kind -> new BatchFlaw(kind, route)).stream())
        .findFirst();
  }

  private static boolean sums(ChangeRoute route) {
    return writesTotal(route, call -> call.function().equals("SUM") && route.supplies(call));
  }

  /**
   * A count that is added up may be one of changes, so only one that is overwritten is suspected.
   */
  private static boolean counts(ChangeRoute route) {
    return writesTotal(
        route,
        call -> call.kind() == Term.Kind.AGGREGATE && call.function().matches("COUNT(_IF)?"));
  }

  private static boolean replacesTotal(Flow write) {
    return write.is(Analysis.Action.UPDATE)
        && write.write().values().stream().noneMatch(readsOwnTable(write));
  }

  private static boolean writesTotal(ChangeRoute route, Predicate<Term.Call> isTotal) {
    Flow write = route.steps().getFirst();
    return !write.writesOncePerRun()
        && route.steps().stream()
            .flatMap(step -> step.write().rows().parts().stream())
            .noneMatch(RowSource.Pick.class::isInstance)
        && write.write().values().stream()
            .flatMap(output -> output.value().parts().stream())
            .anyMatch(part -> part instanceof Term.Call call && isTotal.test(call));
  }

  private Optional<BatchFlaw.Kind> flawOfTotal(ChangeRoute route) {
    Flow write = route.steps().getFirst();
    boolean accumulates = write.write().values().stream().anyMatch(readsOwnTable(write));
    boolean isStandard = flows.isStandardStream(route.stream());
    if (replacesTotal(write)) {
      // Without a key, it is only a gauge of the last batch.
      return Optional.of(BatchFlaw.Kind.REPLACES_TOTAL)
          .filter(_ ->
              write.write().rows().parts().stream()
                  .anyMatch(part ->
                      part instanceof RowSource.Group group
                          && group.keys().stream().anyMatch(route::supplies)));
    } else if (isStandard && route.takesDeletedForInserted()) {
      return Optional.of(BatchFlaw.Kind.ADDS_OLD_ROWS);
    }
    return Optional.of(BatchFlaw.Kind.KEEPS_OLD_HALF_IN_TOTAL)
        .filter(_ -> isStandard && accumulates && route.takesUpdatedForInserted());
  }

  private static Predicate<Analysis.Output> readsOwnTable(Flow write) {
    return output ->
        output.value().columns().stream()
            .anyMatch(column -> column.object().equals(write.write().target()));
  }

  /** A column that only the INSERT fills means to keep its first value. */
  private Optional<BatchFlaw> inPicks(ObjectId table) {
    Set<String> inserted =
        routes(table, Analysis.Action.INSERT)
            .flatMap(MisreadChanges::copiedBy)
            .collect(Collectors.toSet());
    return routes(table, Analysis.Action.UPDATE)
        .filter(ChangeRoute::picksByAction)
        .flatMap(route -> {
          Flow update = route.steps().getFirst();
          List<String> updated =
              update.write().values().stream()
                  .filter(
                      output -> route.supplies(output.value()) && inserted.contains(output.name()))
                  .filter(readsOwnTable(update).negate())
                  .map(Analysis.Output::name)
                  .toList();
          return updated.isEmpty()
              ? Stream.empty()
              : Stream.of(
                  new BatchFlaw(
                      BatchFlaw.Kind.PICKS_OLD_HALF,
                      route,
                      Stream.concat(testedBy(update).filter(inserted::contains), updated.stream())
                          .distinct()
                          .toList(),
                      null));
        })
        .findFirst();
  }

  /**
   * A history closes old versions, and a soft delete marks rows. Each row of the source must still
   * have a current one.
   */
  private Optional<BatchFlaw> inMarks(ObjectId table) {
    List<ChangeRoute> inserts = routes(table, Analysis.Action.INSERT).toList();
    if (inserts.size() != 1 || flows.losesRows(table)) {
      return Optional.empty();
    }
    ChangeRoute route = inserts.getFirst();
    List<String> copied = copiedBy(route).toList();
    return flows.into(table, Analysis.Action.UPDATE).stream()
        .flatMap(update -> {
          List<String> key =
              update.by().analysis().conditions().stream()
                  .filter(
                      test -> test instanceof Term.Call call && MATCHES.contains(call.function()))
                  .flatMap(test -> ownColumns(test, update))
                  .filter(copied::contains)
                  .distinct()
                  .toList();
          return markOf(update, route)
              .filter(_ -> !key.isEmpty())
              .map(mark -> new BatchFlaw(BatchFlaw.Kind.LEAVES_NO_CURRENT_ROW, route, key, mark))
              .stream();
        })
        .findFirst();
  }

  /**
   * The column by which an update closes rows because of the kind of a change, whatever its data.
   */
  private Optional<BatchFlaw.Mark> markOf(Flow update, ChangeRoute insert) {
    List<Term> tests =
        update.by().statement() instanceof Dml.Merge
            ? update.conditions()
            : update.by().analysis().conditions();
    List<ObjectId> batches = insert.steps().getFirst().scans();
    if (update.by().analysis().reads().stream().noneMatch(read -> batches.contains(read.id()))
        || tests.stream()
            .anyMatch(
                test -> insert.supplies(test) && ownColumns(test, update).findAny().isEmpty())) {
      return Optional.empty();
    }
    boolean ofDeletes =
        tests.stream().anyMatch(insert.evaluator(StreamRow.INSERTED)::isFalse)
            && tests.stream().noneMatch(insert.evaluator(StreamRow.DELETED)::isFalse);
    for (Analysis.Output first : insert.steps().getFirst().write().values()) {
      if (first.value().unnamed() instanceof Term.Constant open
          && (ofDeletes || testedBy(update).anyMatch(first.name()::equals))
          && update.write().values().stream()
              .anyMatch(later ->
                  later.name().equals(first.name())
                      && (later.value().unnamed() instanceof Term.Constant closed
                          ? !Objects.equals(closed.value(), open.value())
                          : open.value() == null))) {
        return Optional.of(new BatchFlaw.Mark(first.name(), open.value()));
      }
    }
    return Optional.empty();
  }

  private static Stream<String> testedBy(Flow write) {
    return write.by().analysis().conditions().stream().flatMap(test -> ownColumns(test, write));
  }

  private static Stream<String> ownColumns(Term test, Flow write) {
    return test.columns().stream()
        .filter(column -> column.object().equals(write.write().target()))
        .map(ColumnId::name);
  }

  /**
   * The way by which a table follows its source, but for the new halves of updates. One that only
   * inserts, or that adds up, means to keep the first version of each row.
   */
  private Optional<ChangeRoute> missingNewHalves(ObjectId table) {
    List<ChangeRoute> all = routes(flows.into(table)).toList();
    List<ChangeRoute> inserts = ofAction(all, Analysis.Action.INSERT);
    if (inserts.isEmpty()
        || inserts.size() == all.size()
        || all.stream().anyMatch(MisreadChanges::sums)
        || all.size() != flows.into(table).size()) {
      return Optional.empty();
    }
    Set<String> copied =
        inserts.stream().flatMap(MisreadChanges::copiedBy).collect(Collectors.toSet());
    List<ChangeRoute> updates =
        ofAction(all, Analysis.Action.UPDATE).stream()
            .filter(update -> copiedBy(update).anyMatch(copied::contains))
            .toList();
    // A MERGE that has an UPDATE for the rows that it knows does not insert them.
    Stream<ChangeRoute> others =
        inserts.stream()
            .filter(insert ->
                updates.stream()
                    .noneMatch(update ->
                        update.steps().getFirst().by() == insert.steps().getFirst().by()));
    List<ChangeRoute> ways = Stream.concat(updates.stream(), others).toList();
    return ways.stream().allMatch(way -> way.blocks(StreamRow.NEW_HALF))
        ? Optional.of(ways.getFirst())
        : Optional.empty();
  }

  private Stream<ChangeRoute> routes(ObjectId table, Analysis.Action action) {
    return routes(flows.into(table, action));
  }

  /** Only those from standard streams, since no other shows updates and deletes. */
  private Stream<ChangeRoute> routes(List<Flow> writes) {
    return writes.stream()
        .flatMap(flow -> ChangeRoute.to(flow, flows).stream())
        .filter(route -> flows.isStandardStream(route.stream()));
  }

  private static List<ChangeRoute> ofAction(List<ChangeRoute> routes, Analysis.Action action) {
    return routes.stream().filter(route -> route.steps().getFirst().is(action)).toList();
  }

  /** The columns that a write fills from the stream's data. */
  private static Stream<String> copiedBy(ChangeRoute route) {
    return route.steps().getFirst().write().values().stream()
        .filter(output -> route.supplies(output.value()))
        .map(Analysis.Output::name);
  }

  /** A queue gives its rows up. A copy deletes only those that the same changes replace. */
  private boolean keepsWhatItGets(Flow insert) {
    return !flows.isEmptied(insert.write().target())
        && flows.into(insert.write().target(), Analysis.Action.DELETE).stream()
            .allMatch(delete ->
                delete.by().analysis().reads().stream()
                    .anyMatch(read -> insert.scans().contains(read.id())));
  }
}
