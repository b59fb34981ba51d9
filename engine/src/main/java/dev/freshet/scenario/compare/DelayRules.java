package dev.freshet.scenario.compare;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.compare.TableFlows.Flow;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.TimePoint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Judges a run in which something was only late: a tick was dropped, a statement was slow, or a
 * load or a refresh had to be tried again. The same rows must arrive in the end. Much else may
 * differ, as a sample of a table does, or the largest value of each batch.
 */
public final class DelayRules {
  private final Design design;
  private final TableFlows flows;
  private final Comparison comparison;
  private final VaryingColumns varying;
  private final Set<ObjectId> changedByFeeds;
  private final Map<ObjectId, Optional<Hazard>> hazards = new ConcurrentHashMap<>();
  private final Map<ObjectId, Optional<BatchFlaw>> batchFlaws = new ConcurrentHashMap<>();

  DelayRules(
      Design design, Comparison comparison, VaryingColumns varying, Set<ObjectId> changedByFeeds) {
    this.design = design;
    this.flows = TableFlows.of(design);
    this.comparison = comparison;
    this.varying = varying;
    this.changedByFeeds = changedByFeeds;
  }

  /** What the delay did to a table, if that is harm. */
  public Optional<Difference> harm(
      ObjectId table, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> late) {
    return comparison
        .of(table, calm, late)
        .filter(_ -> !flows.isEmptied(table) && !isSampled(table) && !isQueued(table, calm, late))
        .filter(found -> isHarm(found, calm, late));
  }

  /**
   * The rows that arrive, or are right, only thanks to the delay, so that it is the calm run that
   * loses them. A MERGE may delete rows whose changes come one by one, and a rival may take them
   * first.
   */
  public Optional<Difference> lostWithoutDelay(
      ObjectId table, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> late) {
    return lostByTiming(table, calm, late).or(() -> misread(table, calm, late));
  }

  private Optional<Difference> lostByTiming(
      ObjectId table, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> late) {
    boolean mirrors =
        flows.losesRows(table)
            && flows.pathTo(table).stream()
                .flatMap(flow -> flow.scans().stream())
                .anyMatch(flows::isStream);
    boolean competes =
        !hasChangingSource(table)
            && hazardOf(table)
                .filter(hazard -> !(hazard instanceof Hazard.ClockWindow))
                .isPresent();
    boolean joins =
        !hasChangingSource(table)
            && flows.into(table, Analysis.Action.INSERT).stream().anyMatch(this::needsAMatch);
    return (mirrors || competes || joins)
            && !flows.isEmptied(table)
            && !isSampled(table)
            && !isDrained(table)
            && !isQueued(table, late, calm)
        ? lostKeys(table, late, calm).or(() -> deletedAsUpdated(table, calm, late))
        : Optional.empty();
  }

  /** The values that are right only if fewer updates are seen as such. */
  private Optional<Difference> misread(
      ObjectId table, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> late) {
    return batchFlawOf(table)
        .filter(flaw -> !flaw.needsChanges() || hasChangingSource(table))
        .flatMap(flaw -> flaw.damage(table, comparison, calm, late));
  }

  public Optional<BatchFlaw> batchFlawOf(ObjectId table) {
    return batchFlaws.computeIfAbsent(table, new MisreadChanges(design)::dependingOnBatches);
  }

  /** Whether it consumes a stream, and keeps only the rows that have a match in another table. */
  private boolean needsAMatch(Flow insert) {
    return insert.scans().size() > 1
        && insert.scans().stream().anyMatch(flows::isStream)
        && !insert.summarizes()
        && insert.write().rows().parts().stream()
            .anyMatch(part ->
                part instanceof RowSource.Join join && join.kind() == Relation.JoinKind.INNER);
  }

  /**
   * Needs no key, which may be hashed or cast: such a MERGE keeps more rows if it sees fewer
   * updates.
   */
  private Optional<Difference> deletedAsUpdated(
      ObjectId table, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> late) {
    boolean isSuspect =
        flows.into(table).stream()
            .anyMatch(delete ->
                flows.deletesOldHalves(delete)
                    && delete.conditions().stream()
                        .anyMatch(StreamRow.INSERTED.evaluator()::isFalse));
    return isSuspect
        ? comparison.of(table, late, calm).filter(found -> found.missing() > found.extra())
        : Optional.empty();
  }

  /**
   * Whether rows are meant to leave a table again, as they do a queue or one that keeps them for a
   * time.
   */
  private boolean isDrained(ObjectId table) {
    return flows.into(table, Analysis.Action.DELETE).stream()
        .anyMatch(delete ->
            !(delete.by().statement() instanceof Dml.Merge)
                && delete.by().analysis().reads().stream()
                    .noneMatch(read -> flows.isStream(read.id())));
  }

  private boolean isHarm(
      Difference found, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> late) {
    ObjectId table = found.table();
    Hazard hazard = hazardOf(table).orElse(null);
    boolean changing = hasChangingSource(table);
    if (hazard != null && lostKeys(table, calm, late).isPresent()) {
      return true;
    } else if (flows.pathTo(table).stream().anyMatch(this::summarizesABatch)) {
      return hazard != null && !changing && totalsDiffer(table, hazard, calm, late);
    }
    boolean accumulates =
        comparison.columnsOf(table).stream()
            .map(column -> comparison.historyOf(table, column))
            .anyMatch(history -> history.accumulates() && history.spansRows());
    if (accumulates) {
      return hazard == null
          ? !changing && flows.pathTo(table).stream().anyMatch(this::addsWholeTables)
          : !(changing && hazard instanceof Hazard.ClockWindow);
    }
    return !changing
        && switch (found.effect()) {
          case LOST -> !lacksOnlyCopies(found, calm, late);
          case DOUBLED -> true;
          case WRONG, SURPLUS -> false;
        };
  }

  /**
   * Whether each run adds to a total all the rows of tables that keep them, taken before or not.
   */
  public boolean addsWholeTables(Flow flow) {
    return flow.is(Analysis.Action.UPDATE)
        && !flow.by().built()
        && flow.changesRead().isEmpty()
        && flow.write().values().stream()
            .map(value -> comparison.historyOf(flow.write().target(), value.name()))
            .anyMatch(history -> history.accumulates() && history.isAdditive())
        && flow.write().rows().parts().stream()
            .noneMatch(part ->
                part instanceof RowSource.Filter filter && filter.input() instanceof RowSource.Scan)
        && flow.scans().size() == 1
        && flow.scans().stream()
            .noneMatch(source -> flows.isStream(source) || flows.losesRows(source));
  }

  /** The first thing on the way into a table that makes timing matter. */
  public Optional<Hazard> hazardOf(ObjectId table) {
    return hazards.computeIfAbsent(
        table,
        _ ->
            Stream.<Function<Flow, Optional<Hazard>>>of(
                    this::sharedStream, this::limitedRead, this::clockWindow, this::handover)
                .flatMap(
                    test -> flows.pathTo(table).stream().flatMap(flow -> test.apply(flow).stream()))
                .findFirst());
  }

  private Optional<Hazard> sharedStream(Flow flow) {
    return flow.scans().stream()
        .filter(stream -> flows.consumersOf(stream).size() > 1)
        .findFirst()
        .map(stream -> new Hazard.SharedStream(stream, flows.consumersOf(stream)));
  }

  private Optional<Hazard> limitedRead(Flow flow) {
    return flow.scans().stream()
        .filter(stream -> flows.isStream(stream) && flow.isLimited())
        .findFirst()
        .map(stream -> new Hazard.LimitedRead(flow.by(), stream));
  }

  private Optional<Hazard> clockWindow(Flow flow) {
    return readsByTheClock(flow) && !flows.isRebuilt(flow.write().target())
        ? Optional.of(new Hazard.ClockWindow(flow.by()))
        : Optional.empty();
  }

  private Optional<Hazard> handover(Flow flow) {
    ObjectId reader = flow.by().runner();
    return flow.scans().stream()
        .filter(source ->
            holdsABatch(source)
                || marksOf(flow).anyMatch(mark -> mark.write().target().equals(source)))
        .flatMap(batch ->
            flows.into(batch).stream()
                .map(other -> other.by().runner())
                .filter(writer -> !design.graphOf(writer).equals(design.graphOf(reader)))
                .map(writer -> (Hazard) new Hazard.Handover(batch, writer, reader)))
        .findFirst();
  }

  /**
   * Whether a statement picks the rows that it writes by the clock, or by a variable set from it.
   */
  public boolean readsByTheClock(Flow flow) {
    return flow.changesRead().stream()
            .anyMatch(read -> read.at() != null && read.at().kind() == TimePoint.Kind.OFFSET)
        || Term.partsOf(flow.by().analysis().conditions()).stream()
            .anyMatch(part ->
                (part instanceof Term.Call call && call.kind() == Term.Kind.CLOCK)
                    || (part instanceof Term.Variable
                        && flow.by()
                            .placeOf(part)
                            .filter(id -> varying.varies(id.object(), id.name()))
                            .isPresent()));
  }

  /** The updates by which a graph notes what a statement has taken: a flag, or a watermark. */
  private Stream<Flow> marksOf(Flow flow) {
    return flow.conditions().stream()
        .flatMap(test -> test.columns().stream())
        .flatMap(column ->
            flows.into(column.object(), Analysis.Action.UPDATE).stream()
                .filter(update ->
                    update.by().statement() instanceof Dml.Update
                        && design
                            .graphOf(update.by().runner())
                            .equals(design.graphOf(flow.by().runner()))
                        && update.write().values().stream()
                            .anyMatch(value -> value.name().equals(column.name()))));
  }

  private boolean holdsABatch(ObjectId table) {
    return flows.isCleared(table) && !flows.isRebuilt(table);
  }

  /** Whether some step on the way adds what it sees of a table, and not just what is new there. */
  private boolean isSampled(ObjectId table) {
    return flows.pathTo(table).stream()
        .filter(flow -> flow.by().statement() instanceof Dml.Insert)
        .filter(flow -> !flows.isCleared(flow.write().target()))
        .anyMatch(flow ->
            !readsByTheClock(flow)
                && !flow.readsItsTarget()
                && flow.changesRead().isEmpty()
                && marksOf(flow).findAny().isEmpty()
                && !(flow.by().built() && !flow.conditions().isEmpty())
                && flow.scans().stream()
                    .noneMatch(source -> flows.isStream(source) || holdsABatch(source)));
  }

  /** A task that takes so many rows a run is only behind, if the rest still wait for it. */
  private boolean isQueued(
      ObjectId table, Map<ObjectId, TableContents> ahead, Map<ObjectId, TableContents> behind) {
    return flows.pathTo(table).stream()
        .flatMap(flow -> flow.scans().stream())
        .filter(source ->
            holdsABatch(source) && ahead.containsKey(source) && behind.containsKey(source))
        .anyMatch(queue ->
            requireNonNull(behind.get(queue)).size() > requireNonNull(ahead.get(queue)).size());
  }

  /** Whether a late reader may miss a version of a row, or a row that came and went. */
  private boolean hasChangingSource(ObjectId table) {
    List<Flow> path = flows.pathTo(table);
    List<Flow> marks = path.stream().flatMap(this::marksOf).toList();
    return path.stream()
        .flatMap(flow -> flow.scans().stream())
        .flatMap(source -> flows.behind(source).stream())
        .anyMatch(source ->
            changedByFeeds.contains(source)
                || flows.into(source, Analysis.Action.UPDATE).stream()
                    .anyMatch(update -> marks.stream().noneMatch(mark -> mark == update))
                || flows.isRebuilt(source)
                || (flows.losesRows(source) && !flows.isCleared(source)));
  }

  private boolean summarizesABatch(Flow flow) {
    return flow.summarizes()
        && !flows.isRebuilt(flow.write().target())
        && flow.by().analysis().writes().stream()
            .noneMatch(write -> write.action() == Analysis.Action.UPDATE);
  }

  /** A total over a window of the clock is a gauge, unless its rows say which period they cover. */
  private boolean totalsDiffer(
      ObjectId table,
      Hazard hazard,
      Map<ObjectId, TableContents> calm,
      Map<ObjectId, TableContents> late) {
    Result expected = requireNonNull(calm.get(table)).rows();
    List<String> columns = comparison.steadyColumnsOf(table);
    boolean namesItsPeriod =
        expected.columns().stream()
            .anyMatch(column ->
                columns.contains(column.name())
                    && column.type().isTimestamp()
                    && !comparison.historyOf(table, column.name()).spansRows());
    List<String> sums =
        columns.stream()
            .filter(column -> comparison.historyOf(table, column).isAdditive())
            .toList();
    return (namesItsPeriod || !(hazard instanceof Hazard.ClockWindow))
        && !new BatchTotals(List.of(), sums).addUpAlike(expected, rowsOf(table, late, calm));
  }

  private boolean lacksOnlyCopies(
      Difference found, Map<ObjectId, TableContents> calm, Map<ObjectId, TableContents> late) {
    return RowBag.of(rowsOf(found.table(), late, calm), found.columns())
        .rows()
        .containsAll(RowBag.of(rowsOf(found.table(), calm, calm), found.columns()).rows());
  }

  /**
   * The rows that one run has and the other lacks altogether, although the source still has them.
   */
  private Optional<Difference> lostKeys(
      ObjectId table, Map<ObjectId, TableContents> having, Map<ObjectId, TableContents> lacking) {
    if (!having.containsKey(table)) {
      return Optional.empty();
    }
    Result all = rowsOf(table, having, having);
    for (String column : comparison.columnsOf(table)) {
      ColumnId origin = comparison.copiedFrom(table, column).orElse(null);
      TableContents source = origin == null ? null : lacking.get(origin.object());
      if (origin == null || source == null || !source.isUniqueIn(origin.name())) {
        continue;
      }
      RowBag surviving = RowBag.of(source.rows(), List.of(origin.name()));
      RowBag present = RowBag.of(rowsOf(table, lacking, having), List.of(column));
      Result lost = RowBag.emptied(all);
      RowBag.groups(all, List.of(column))
          .forEach((key, rows) -> {
            if (surviving.count(key) > 0 && present.count(key) == 0) {
              lost.rows().addAll(rows.rows());
            }
          });
      // Only the first such column is taken for a key. A later one may be unique by chance.
      return Difference.between(
          table, lost, RowBag.emptied(all), comparison.columnsOf(table), comparison.zone());
    }
    return Optional.empty();
  }

  private static Result rowsOf(
      ObjectId table, Map<ObjectId, TableContents> run, Map<ObjectId, TableContents> model) {
    return run.getOrDefault(table, requireNonNull(model.get(table)).emptied()).rows();
  }
}
