package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.scenario.compare.TableFlows.Flow;
import dev.freshet.sql.tree.Dml;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Suspects the tables whose writers mistake the updates and deletes of a standard stream. Only a
 * run in which the source has some can show that it does harm.
 */
public final class MisreadChanges {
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

  /** The way by which a total adds the rows that it should subtract. */
  public Optional<ChangeRoute> addingOldRows(ObjectId table) {
    return Stream.concat(
            routes(table, Analysis.Action.UPDATE), routes(table, Analysis.Action.INSERT))
        .filter(route -> {
          Flow write = route.steps().getFirst();
          return !flows.isEmptied(table)
              && !write.writesOncePerRun()
              && route.steps().stream()
                  .flatMap(step -> step.write().rows().parts().stream())
                  .noneMatch(RowSource.Pick.class::isInstance)
              && write.write().values().stream()
                  .flatMap(output -> output.value().parts().stream())
                  .anyMatch(part ->
                      part instanceof Term.Call call
                          && call.function().equals("SUM")
                          && route.supplies(call))
              && route.takesDeletedForInserted();
        })
        .findFirst();
  }

  /**
   * The way by which a table follows its source, but for the new halves of updates. One that only
   * inserts means to keep the first version of each row.
   */
  public Optional<ChangeRoute> missingNewHalves(ObjectId table) {
    List<ChangeRoute> all =
        flows.into(table).stream().flatMap(flow -> ChangeRoute.to(flow, flows).stream()).toList();
    List<ChangeRoute> inserts = ofAction(all, Analysis.Action.INSERT);
    if (flows.isEmptied(table)
        || inserts.isEmpty()
        || inserts.size() == all.size()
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

  /** The way by which a table ends otherwise than if it took all the changes in one batch. */
  public Optional<ChangeRoute> dependingOnBatches(ObjectId table) {
    return missingNewHalves(table).or(() -> addingOldRows(table));
  }

  private Stream<ChangeRoute> routes(ObjectId table, Analysis.Action action) {
    return flows.into(table, action).stream().flatMap(flow -> ChangeRoute.to(flow, flows).stream());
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
