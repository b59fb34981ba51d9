package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.scenario.compare.BatchFlaw;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.Hazard;
import dev.freshet.scenario.compare.MisreadChanges;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.compare.TableFlows.Flow;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Dml;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names what it is, on the way into a table, that loses or doubles rows although nothing fails. */
final class DesignFlaws {
  private final Design design;
  private final CalmRun calm;
  private final TableFlows flows;

  DesignFlaws(Design design, CalmRun calm) {
    this.design = design;
    this.calm = calm;
    this.flows = TableFlows.of(design);
  }

  Optional<String> behind(ObjectId table, Difference.Effect effect) {
    List<Function<Flow, Optional<String>>> tests =
        effect == Difference.Effect.DOUBLED
            ? List.of(this::streamsARebuiltTable, this::rereads, this::matchesTooLittle)
            : List.of(
                this::deletesUpdatedRows,
                this::comesSecond,
                this::deletesAfterwards,
                this::isOutOfOrder,
                this::isClearedFirst,
                this::isLeftOutOfWhen,
                this::isNettedAway,
                this::joinsTooEarly,
                this::addsAgain);
    return misread(table, effect)
        .or(() -> hazard(table, effect))
        .or(() ->
            tests.stream()
                .flatMap(
                    test -> flows.pathTo(table).stream().flatMap(flow -> test.apply(flow).stream()))
                .findFirst());
  }

  private Optional<String> misread(ObjectId table, Difference.Effect effect) {
    if (effect != Difference.Effect.DOUBLED) {
      return batchFlawOf(table).filter(flaw -> flaw.effect() == effect).map(BatchFlaw::describe);
    }
    return new MisreadChanges(design)
        .appendingOldRows(table)
        .filter(route -> calm.survey().altersRowsBehind(route.stream(), design))
        .map(route ->
            "%s appends the rows that %s shows as deleted, and the old half of each update, as if they were new"
                .formatted(route.steps().getFirst().by().runner().name(), route.stream().name()));
  }

  /** One that the changes of this scenario could bring out. */
  Optional<BatchFlaw> batchFlawOf(ObjectId table) {
    return calm.comparison()
        .delays()
        .batchFlawOf(table)
        .filter(flaw ->
            !flaw.needsChanges() || calm.survey().altersRowsBehind(flaw.route().stream(), design));
  }

  private Optional<String> hazard(ObjectId table, Difference.Effect effect) {
    return calm.comparison()
        .delays()
        .hazardOf(table)
        .map(hazard ->
            switch (hazard) {
              case Hazard.SharedStream shared ->
                  rivalOf(table, shared).name() + " consumes " + shared.stream().name() + " too";
              case Hazard.ClockWindow window ->
                  window.by().runner().name()
                      + " picks its rows by the clock, and not by what it has taken";
              case Hazard.LimitedRead read ->
                  read.by().runner().name()
                      + " takes only some rows of "
                      + read.stream().name()
                      + ", but consumes them all";
              case Hazard.Handover over ->
                  effect == Difference.Effect.DOUBLED
                      ? over.reader().name()
                          + " reads "
                          + over.table().name()
                          + " again before "
                          + over.writer().name()
                          + " has replaced its rows"
                      : "no link makes "
                          + over.writer().name()
                          + " and "
                          + over.reader().name()
                          + " take turns with "
                          + over.table().name();
            });
  }

  private ObjectId rivalOf(ObjectId table, Hazard.SharedStream shared) {
    Set<ObjectId> own =
        flows.pathTo(table).stream().map(flow -> flow.by().runner()).collect(Collectors.toSet());
    return shared.tasks().stream()
        .filter(task -> !own.contains(task))
        .findFirst()
        .orElse(shared.tasks().getLast());
  }

  Optional<String> deletesUpdatedRows(Flow flow) {
    return flow.by().analysis().writes().stream()
        .filter(write -> flows.deletesOldHalves(new Flow(flow.by(), write)))
        .findFirst()
        .map(_ ->
            "the MERGE of "
                + flow.by().runner().name()
                + " takes the old half of an update for a delete");
  }

  Optional<String> comesSecond(Flow flow) {
    return flow.scans().stream()
        .filter(flows::isStream)
        .filter(stream ->
            statementsBefore(flow)
                .anyMatch(earlier ->
                    !earlier.analysis().writes().isEmpty()
                        && earlier.analysis().reads().stream()
                            .anyMatch(read -> read.id().equals(stream))))
        .filter(_ -> !hasTransaction(flow.by().runner()))
        .findFirst()
        .map(stream ->
            "an earlier statement has already consumed "
                + stream.name()
                + ", since no transaction holds the two together");
  }

  /** Whether a statement may run before another task of its graph has filled what it reads. */
  Optional<String> isOutOfOrder(Flow flow) {
    ObjectId reader = flow.by().runner();
    return flow.scans().stream()
        .flatMap(source -> flows.behind(source).stream())
        .flatMap(table ->
            flows.into(table, Analysis.Action.INSERT).stream()
                .map(write -> write.by().runner())
                .filter(writer ->
                    design.graphOf(writer).isPresent()
                        && design.graphOf(writer).equals(design.graphOf(reader))
                        && !Races.leadsTo(design, writer, reader)
                        && !reader.equals(design.graphOf(reader).orElseThrow().finalizer()))
                .map(writer ->
                    reader.name()
                        + " reads "
                        + table.name()
                        + " without waiting for "
                        + writer.name()
                        + " to fill it"))
        .findFirst();
  }

  private Optional<String> isClearedFirst(Flow flow) {
    return takenBefore(flow)
        .map(table ->
            flow.by().runner().name()
                + " deletes or marks the rows of "
                + table.name()
                + " before it reads them");
  }

  /**
   * The table from which an earlier statement of the same task has taken just the rows that a
   * statement wants.
   */
  Optional<ObjectId> takenBefore(Flow flow) {
    String text = flow.by().statement().span().text();
    return statementsBefore(flow)
        .filter(earlier ->
            switch (earlier.statement()) {
              case Dml.Truncate _ -> true;
              case Dml.Delete delete ->
                  delete.where() == null || text.contains(delete.where().span().text());
              case Dml.Update update ->
                  update.where() != null && text.contains(update.where().span().text());
              default -> false;
            })
        .flatMap(earlier -> earlier.analysis().writes().stream())
        .map(Analysis.Write::target)
        .filter(table ->
            flow.scans().contains(table)
                && flows.into(table, Analysis.Action.INSERT).stream()
                    .noneMatch(refill ->
                        refill.by().runner().equals(flow.by().runner()) && flows.isEmptied(table)))
        .findFirst();
  }

  private Optional<String> isLeftOutOfWhen(Flow flow) {
    return design
        .graphOf(flow.by().runner())
        .filter(graph -> graph.carrier().condition().isPresent())
        .flatMap(graph ->
            flow.scans().stream()
                .filter(stream ->
                    flows.isStream(stream)
                        && !design.before(graph.root(), Edge.Kind.TRIGGER).equals(List.of(stream)))
                .findFirst()
                .map(stream ->
                    "the WHEN of "
                        + graph.carrier().name()
                        + " can be false while "
                        + stream.name()
                        + " has rows"));
  }

  private Optional<String> isNettedAway(Flow flow) {
    return flow.scans().stream()
        .filter(flows::isStandardStream)
        .flatMap(stream ->
            flows.behind(stream).stream()
                .flatMap(source -> flows.into(source, Analysis.Action.DELETE).stream())
                .map(delete ->
                    stream.name()
                        + " never shows the rows that "
                        + delete.by().runner().name()
                        + " deletes before they are consumed"))
        .findFirst();
  }

  private Optional<String> joinsTooEarly(Flow flow) {
    return flow.scans().stream()
        .filter(stream -> flows.isStream(stream) && flow.scans().size() > 1)
        .findFirst()
        .map(stream ->
            flow.by().runner().name()
                + " consumes rows of "
                + stream.name()
                + " that its join has no match for yet");
  }

  private Optional<String> streamsARebuiltTable(Flow flow) {
    return flow.scans().stream()
        .filter(flows::isStream)
        .flatMap(stream ->
            flows.behind(stream).stream()
                .filter(flows::isRebuilt)
                .map(table ->
                    "%s shows all the rows of %s as new each time that it is rebuilt"
                        .formatted(stream.name(), table.name())))
        .findFirst();
  }

  private Optional<String> rereads(Flow flow) {
    return flow.scans().stream()
        .filter(_ ->
            flow.scans().stream().noneMatch(flows::isStream)
                && flow.by().statement() instanceof Dml.Insert
                && !flows.isEmptied(flow.write().target()))
        .findFirst()
        .map(source ->
            flow.by().runner().name()
                + " takes rows of "
                + source.name()
                + " that an earlier run has taken");
  }

  private Optional<String> matchesTooLittle(Flow flow) {
    return Optional.of(flow)
        .filter(insert ->
            insert.is(Analysis.Action.INSERT)
                && (insert.readsItsTarget() || insert.by().statement() instanceof Dml.Merge))
        .map(_ ->
            flow.scans().stream()
                    .anyMatch(source -> flows.isStream(source) || flows.isCleared(source))
                ? flow.by().runner().name()
                    + " looks for each row in "
                    + flow.write().target().name()
                    + ", but not in the rest of its batch"
                : flow.by().runner().name()
                    + " does not match rows that it has inserted before, as happens where a key is"
                    + " NULL");
  }

  private Optional<String> deletesAfterwards(Flow insert) {
    return flows.into(insert.write().target(), Analysis.Action.DELETE).stream()
        .filter(delete ->
            delete.by().statement() instanceof Dml.Delete
                && statementsBefore(delete).anyMatch(earlier -> earlier == insert.by()))
        .filter(delete ->
            delete.by().analysis().conditions().stream()
                .noneMatch(StreamRow.OLD_HALF.evaluator()::isFalse))
        .filter(delete ->
            delete.by().analysis().reads().stream()
                .anyMatch(read -> flows.isStandardStream(read.id())))
        .findFirst()
        .map(delete ->
            "the DELETE of "
                + delete.by().runner().name()
                + " takes the old half of an update for a delete");
  }

  private Optional<String> addsAgain(Flow flow) {
    return calm.comparison().delays().addsWholeTables(flow)
        ? Optional.of(
            "each run of %s adds all the rows of %s again"
                .formatted(flow.by().runner().name(), flow.scans().getFirst().name()))
        : Optional.empty();
  }

  private Stream<AnalysedStatement> statementsBefore(Flow flow) {
    return DesignAnalysis.of(design).runBy(flow.by().runner()).stream()
        .takeWhile(each -> each != flow.by());
  }

  boolean hasTransaction(ObjectId task) {
    return calm.sql().runBy(task).stream()
        .anyMatch(entry -> entry.statement() instanceof Command.Begin);
  }
}
