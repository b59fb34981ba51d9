package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.compare.Hazard;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The edits that often cure a finding. None is known to, until a hunt has shown it. */
final class UsualEdits {
  private final Design design;
  private final CalmRun calm;
  private final TableFlows flows;

  UsualEdits(Design design, CalmRun calm) {
    this.design = design;
    this.calm = calm;
    this.flows = TableFlows.of(design);
  }

  /** The likeliest first. */
  List<Cure> forFinding(HuntFinding finding) {
    ObjectId task = finding.origin().task();
    TaskGraph graph = task == null ? null : design.graphOf(task).orElse(null);
    ObjectId table = finding.table();
    if (task == null || graph == null || table == null) {
      return List.of();
    }
    return Stream.of(
            ownStream(table),
            withoutOldHalves(table),
            transaction(task),
            finalizerAsChild(graph),
            laterSuspension(graph),
            withoutWhen(graph))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Cure> transaction(ObjectId task) {
    if (new DesignFlaws(design, calm).hasTransaction(task)) {
      return Optional.empty();
    }
    for (PipelineSql.Entry entry : calm.sql().runBy(task)) {
      if (entry.statement() instanceof Script.Block block && !entry.exceptional()) {
        List<Statement> changes =
            block.body().stream()
                .filter(step ->
                    Trees.walk(step).stream()
                        .anyMatch(each -> each instanceof Dml || each instanceof Command.Call))
                .toList();
        if (changes.size() > 1 && design.isWrittenAt(design.inFile(block.span()))) {
          Span first = design.inFile(changes.getFirst().span());
          Span last = design.inFile(changes.getLast().span());
          return cure(
              "Put the statements of " + entry.owner().name() + " in one transaction",
              List.of(
                  TextEdit.insert(last.source(), last.end(), ";" + breakBefore(last) + "COMMIT"),
                  TextEdit.insert(
                      first.source(), first.start(), "BEGIN TRANSACTION;" + breakBefore(first))));
        }
      }
    }
    return Optional.empty();
  }

  /** What parts a statement from the one before it: a new line with its indentation, or a space. */
  private static String breakBefore(Span statement) {
    String before =
        statement
            .source()
            .text()
            .substring(statement.source().startOfLine(statement.line()), statement.start());
    return before.isBlank() ? "\n" + before : " ";
  }

  private Optional<Cure> ownStream(ObjectId table) {
    if (!(calm.comparison().delays().hazardOf(table).orElse(null)
        instanceof Hazard.SharedStream shared)) {
      return Optional.empty();
    }
    DesignObject stream = design.find(shared.stream()).orElseThrow();
    Span definition = design.inFile(stream.span());
    Span name = design.inFile(stream.definition().header().name().parts().getLast().span());
    List<TextEdit> edits = new ArrayList<>();
    var copies = new StringBuilder();
    for (ObjectId task : shared.tasks().subList(1, shared.tasks().size())) {
      String own = stream.name() + "_" + task.name();
      if (design.find(stream.id().named(own)).isPresent()) {
        return Optional.empty();
      }
      copies
          .append(";\n")
          .append(definition.text(), 0, name.start() - definition.start())
          .append(Scope.spell(own))
          .append(
              definition
                  .text()
                  .substring(name.end() - definition.start())
                  .replaceFirst(";\\s*$", ""));
      calm.sql().runBy(task).stream()
          .map(entry -> entry.owner().id())
          .distinct()
          .flatMap(owner -> design.references(owner).stream())
          .filter(use -> use.target().equals(stream.id()))
          .forEach(use -> edits.add(TextEdit.replace(design.inFile(use.span()), Scope.spell(own))));
    }
    edits.add(
        TextEdit.insert(
            definition.source(),
            design.inFile(stream.definition().span()).end(),
            copies.toString()));
    return cure(
        "Give each task that consumes " + stream.name() + " a stream of its own",
        TextEdit.fromLastToFirst(edits));
  }

  private Optional<Cure> withoutOldHalves(ObjectId table) {
    var flaws = new DesignFlaws(design, calm);
    for (TableFlows.Flow flow : flows.pathTo(table)) {
      if (flaws.deletesUpdatedRows(flow).isPresent()
          && !flow.by().built()
          && flow.by().statement() instanceof Dml.Merge merge
          && merge.source() instanceof Relation.Table stream) {
        Span name = design.inFile(stream.name().span());
        String query =
            "(SELECT * FROM "
                + name.text()
                + " WHERE METADATA$ACTION = 'INSERT' OR NOT METADATA$ISUPDATE)";
        return cure(
            "Leave the old half of each update out of the MERGE",
            List.of(
                TextEdit.replace(
                    name,
                    stream.alias() == null
                        ? query + " " + Scope.spell(stream.name().last())
                        : query)));
      }
    }
    return Optional.empty();
  }

  private Optional<Cure> finalizerAsChild(TaskGraph graph) {
    ObjectId finalizer = graph.finalizer();
    if (finalizer == null) {
      return Optional.empty();
    }
    List<ObjectId> leaves =
        graph.tasks().stream()
            .filter(
                task -> !task.equals(finalizer) && design.beyond(task, Edge.Kind.AFTER).isEmpty())
            .toList();
    List<Function<Gestures, GestureResult>> steps = new ArrayList<>();
    steps.add(gestures ->
        gestures.disconnect(
            gestures.design().graph().incomingEdgesOf(finalizer).stream()
                .filter(Edge::ordersTasks)
                .findFirst()
                .orElseThrow()));
    leaves.forEach(leaf -> steps.add(gestures -> gestures.connect(leaf, finalizer)));
    return byGestures(
        "Run "
            + finalizer.name()
            + " after "
            + Words.list(leaves.stream().map(ObjectId::name).toList())
            + ", and not as a finalizer",
        steps);
  }

  private Optional<Cure> laterSuspension(TaskGraph graph) {
    Setting limit = Setting.SUSPEND_TASK_AFTER_NUM_FAILURES;
    return graph
        .setting(limit)
        .filter("1"::equals)
        .flatMap(_ ->
            byGestures(
                "Remove " + limit + " from " + graph.carrier().name(),
                List.of(gestures -> gestures.unsetProperty(graph.carrier().id(), limit.name()))));
  }

  private Optional<Cure> withoutWhen(TaskGraph graph) {
    return graph
        .carrier()
        .when()
        .filter(_ -> graph.setting(Setting.SCHEDULE).isPresent())
        .flatMap(when ->
            cure(
                "Remove the WHEN of "
                    + graph.carrier().name()
                    + ", at the price of a run on every tick",
                List.of(TextEdit.remove(design.inFile(when.span())))));
  }

  private Optional<Cure> byGestures(String advice, List<Function<Gestures, GestureResult>> steps) {
    Design now = design;
    List<TextEdit> edits = new ArrayList<>();
    for (Function<Gestures, GestureResult> step : steps) {
      if (!(step.apply(new Gestures(now)) instanceof GestureResult.Allowed done)) {
        return Optional.empty();
      }
      edits.addAll(done.edits());
      now = done.result();
    }
    return cure(advice, edits);
  }

  private Optional<Cure> cure(String advice, List<TextEdit> edits) {
    Snapshot before = design.snapshot();
    if (!edits.stream().allMatch(edit -> before.texts().containsKey(edit.file()))) {
      return Optional.empty();
    }
    return Optional.of(Cure.of(advice + ".", before, edits));
  }
}
