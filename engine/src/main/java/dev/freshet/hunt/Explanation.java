package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.Hazard;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.compare.PipelineSql.Entry;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.run.AttemptSurvey;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a finding's message: which fault was injected, what damage it did and, if the design shows
 * it, why.
 */
final class Explanation {
  private final Design design;
  private final CalmRun calm;
  private final PipelineSql sql;
  private final HarmfulTrial harm;
  private final Trial trial;
  private final AttemptSurvey survey;
  private final DesignFlaws flaws;

  Explanation(Design design, CalmRun calm, HarmfulTrial harm) {
    this.design = design;
    this.calm = calm;
    this.sql = calm.sql();
    this.survey = calm.survey();
    this.flaws = new DesignFlaws(design, calm);
    this.harm = harm;
    this.trial = harm.trial();
  }

  String sentence() {
    if (harm.faultVerdict().ofCalmRun()) {
      Difference found = harm.difference().orElseThrow();
      return "Even with no fault, "
          + found.describe()
          + ", unless "
          + fault()
          + flaws.behind(found.table(), found.effect()).map(why -> ": " + why).orElse("");
    }
    Optional<String> starved = harm.difference().flatMap(this::starved);
    if (starved.isPresent()) {
      return starved.get();
    }
    return "If "
        + fault()
        + ", "
        + harm.difference()
            .map(found -> found.describe() + reason(found).map(why -> ": " + why).orElse(""))
            .orElseGet(() ->
                "the check '"
                    + harm.victim()
                    + "' fails"
                    + suspension().map(why -> ": " + why).orElse(""));
  }

  /** The table that gets no row unless something goes wrong, which many faults then show. */
  Optional<ObjectId> starvedTable() {
    return harm.difference().filter(found -> starved(found).isPresent()).map(Difference::table);
  }

  /** Rows that only a fault lets into an empty table are not left over: all the others are lost. */
  private Optional<String> starved(Difference found) {
    TableContents usual = calm.run().tables().get(found.table());
    if (usual == null || usual.size() > 0) {
      return Optional.empty();
    }
    return TableFlows.of(design).pathTo(found.table()).stream()
        .flatMap(flow -> flaws.comesSecond(flow).stream())
        .findFirst()
        .filter(_ -> trial.kind() == Trial.Kind.INTERLEAVE)
        .or(() ->
            calm.comparison()
                .delays()
                .hazardOf(found.table())
                .filter(Hazard.SharedStream.class::isInstance)
                .flatMap(_ -> flaws.behind(found.table(), Difference.Effect.LOST)))
        .map(why ->
            "Even with no fault, no row reaches %s, unless %s: %s"
                .formatted(found.table().name(), fault(), why));
  }

  /** The file and line of the statement that the fault hit, or else of its task. */
  Optional<Span> place() {
    return written().or(() -> design.find(trial.victim()).map(task -> design.inFile(task.span())));
  }

  private Optional<Span> written() {
    return Optional.ofNullable(harm.hit().statement())
        .map(statement -> design.inFile(statement.span()))
        .filter(design::isWrittenAt);
  }

  private String fault() {
    String task = trial.victim().name();
    String statement =
        written().map(span -> "line " + span.line()).orElse("a statement that it builds");
    String where =
        harm.hit().statement() == null ? " after its last statement" : " at " + statement;
    return switch (trial.kind()) {
      case ERROR -> task + " fails" + where;
      case KILL -> task + " is killed" + where;
      case INTERLEAVE -> "a batch arrives just before " + task + " reaches " + statement;
      case RACE -> task + " is slow" + where + " while other work goes on";
      case SKIP, REBUILD, REFRESH_ERROR, LOAD_ERROR ->
          trial.fault() instanceof Fault.Skip skip && skip.times() > 1
              ? task + " takes all the changes in one run"
              : task + " " + trial.kind().verb;
    };
  }

  private Optional<String> reason(Difference found) {
    Supplier<Optional<String>> flaw = () -> flaws.behind(found.table(), found.effect());
    return switch (trial.kind()) {
      case INTERLEAVE ->
          race(found)
              .or(() -> clockMark(found))
              .or(() -> takenBySecond(found))
              .or(() -> readAhead(found))
              .or(flaw);
      case RACE -> lateWrite(found).or(this::discarded).or(flaw);
      case SKIP, REFRESH_ERROR, LOAD_ERROR -> flaw.get().or(this::removedFiles);
      case REBUILD ->
          Optional.of("its stream then shows each row as deleted, and as inserted again");
      case ERROR, KILL ->
          suspension()
              .or(() -> notRebuilt(found))
              .or(() ->
                  switch (found.effect()) {
                    case LOST ->
                        loss(found).or(this::removedFiles).or(this::notRunAgain).or(this::halfDone);
                    case DOUBLED ->
                        Optional.of(
                            rerun() + " repeats what was already committed" + withoutTransaction());
                    case WRONG, SURPLUS -> loss(found).or(this::halfDone).or(this::notRunAgain);
                  })
              .or(this::neverSucceeds);
    };
  }

  /** Whether the fault came between two statements of a body that commits each by itself. */
  private boolean splitsABody() {
    return harm.hit().statement() != null
        && trial.fault() instanceof Fault.Strike strike
        && strike.statement() > 1
        && !flaws.hasTransaction(trial.victim());
  }

  private String withoutTransaction() {
    return splitsABody() ? ", since no transaction holds the statements together" : "";
  }

  private Optional<String> discarded() {
    return sql.runBy(trial.victim()).stream()
        .flatMap(entry ->
            entry.statement() instanceof Create.ChangeStream stream
                ? Stream.of(
                    "replacing "
                        + stream.header().name().last()
                        + " drops the changes that came meanwhile")
                : Stream.empty())
        .findFirst()
        .or(this::removedFiles)
        .or(() ->
            design.before(trial.victim(), Edge.Kind.CONSUME).stream()
                .filter(stream ->
                    sql.runBy(trial.victim()).stream()
                            .filter(entry ->
                                entry.statement() instanceof Dml
                                    && sql.read(entry).contains(stream))
                            .count()
                        > 1)
                .findFirst()
                .map(stream ->
                    "a later statement consumes "
                        + stream.name()
                        + " too, outside this one's transaction"));
  }

  private Optional<String> removedFiles() {
    List<ObjectId> stages =
        harm.difference().stream()
            .flatMap(found -> TableFlows.of(design).pathTo(found.table()).stream())
            .flatMap(flow -> flow.scans().stream())
            .filter(id -> id.family() == ObjectKind.STAGE)
            .toList();
    return sql.entries().stream()
        .flatMap(entry ->
            entry.statement() instanceof Command.OnFiles command
                    && command.verb() == Command.FileVerb.REMOVE
                ? stages.stream()
                    .filter(stage ->
                        command.stage().name() != null
                            && command.stage().name().last().equals(stage.name()))
                    .map(stage ->
                        entry.runner().name()
                            + " removes files from "
                            + stage.name()
                            + " whether or not they were loaded")
                : Stream.empty())
        .findFirst();
  }

  /** Explains damage in the last graph run before a WHEN turned false. */
  private Optional<String> notRunAgain() {
    return root()
        .filter(root -> root.condition().isPresent())
        .filter(_ ->
            survey.attempts().stream()
                .noneMatch(later ->
                    later.task().equals(trial.victim())
                        && requireNonNull(later.run().startedAt()) > trial.time()))
        .map(root ->
            trial.victim().name()
                + " does not run again until the WHEN of "
                + root.name()
                + " holds");
  }

  private Optional<String> halfDone() {
    return splitsABody()
        ? Optional.of("the statements before it have committed" + withoutTransaction())
        : Optional.empty();
  }

  private Optional<String> takenBySecond(Difference found) {
    return Stream.ofNullable(harm.hit().statement())
        .filter(_ -> found.effect() == Difference.Effect.LOST)
        .flatMap(second -> sql.entriesLike(trial.victim(), second).stream())
        .filter(second -> !sql.written(second).contains(found.table()))
        .flatMap(second -> sql.read(second).stream())
        .filter(this::isStream)
        .findFirst()
        .map(stream ->
            "that statement consumes the batch from "
                + stream.name()
                + (flaws.hasTransaction(trial.victim())
                        || !(trial.fault() instanceof Fault.Interleave early)
                        || early.statement() == 1
                    ? ""
                    : ", since no transaction holds the statements together"));
  }

  /** Two statements write one table, each from its own stream on the same source. */
  private Optional<String> readAhead(Difference found) {
    List<Entry> writers = sql.writersOf(found.table());
    return Optional.ofNullable(harm.hit().statement()).stream()
        .flatMap(struck -> sql.entriesLike(trial.victim(), struck).stream())
        .filter(writers::contains)
        .flatMap(second ->
            writers.stream()
                .filter(first -> !first.equals(second))
                .flatMap(first -> twinStreams(first, second)))
        .findFirst();
  }

  private Stream<String> twinStreams(Entry first, Entry second) {
    return sql.read(second).stream()
        .filter(this::isStream)
        .flatMap(ahead ->
            sql.read(first).stream()
                .filter(behind ->
                    isStream(behind)
                        && !sql.read(second).contains(behind)
                        && sourceOf(behind).equals(sourceOf(ahead)))
                .map(behind ->
                    "that statement takes the batch from %s before %s has seen it in %s, so the two write it in the wrong order"
                        .formatted(ahead.name(), first.runner().name(), behind.name())));
  }

  private Optional<ObjectId> sourceOf(ObjectId stream) {
    return DataLineage.of(design).upstream(stream).stream().findFirst();
  }

  private Optional<String> clockMark(Difference found) {
    return Optional.ofNullable(harm.hit().statement())
        .filter(_ -> found.effect() == Difference.Effect.LOST)
        .flatMap(mark -> Trees.tablesWritten(mark).stream().findFirst())
        .filter(table ->
            sql.writersOf(found.table()).stream()
                .flatMap(writer -> sql.read(writer).stream())
                .anyMatch(read -> read.name().equals(table.last()) && !read.equals(found.table())))
        .map(table ->
            "that statement marks the batch as done in "
                + table.last()
                + ", although it was not read");
  }

  private Optional<String> neverSucceeds() {
    return calm.run().tasks().stream()
        .filter(task ->
            task.name().equals(trial.victim().toString())
                && task.succeeded() == 0
                && task.failed() > 0)
        .findFirst()
        .map(_ -> "no later run repairs that, since " + trial.victim().name() + " fails by itself");
  }

  private Optional<String> suspension() {
    return harm.faultVerdict().suspended().stream()
        .findFirst()
        .map(task -> "the failure suspends " + Parser.name(task).last());
  }

  /**
   * Explains damage to a table that is rebuilt in full from undamaged tables. Any later run would
   * repair it, so this looks for a WHEN that keeps the graph from running again.
   */
  private Optional<String> notRebuilt(Difference found) {
    Set<ObjectId> harmed =
        harm.faultVerdict().differences().stream()
            .map(Difference::table)
            .collect(Collectors.toSet());
    return root()
        .filter(root -> root.condition().isPresent())
        .flatMap(root ->
            sql.writersOf(found.table()).stream()
                .filter(writer -> replaces(writer.statement()))
                .filter(writer ->
                    design.graphOf(writer.runner().id()).equals(design.graphOf(root.id())))
                .filter(writer ->
                    sql.read(writer).stream()
                        .noneMatch(source -> harmed.contains(source) || isStream(source)))
                .findFirst()
                .map(writer ->
                    writer.runner().name()
                        + " does not run again until the WHEN of "
                        + root.name()
                        + " holds"));
  }

  private Optional<DesignObject> root() {
    return design.graphOf(trial.victim()).map(TaskGraph::carrier);
  }

  private boolean isStream(ObjectId id) {
    return design.find(id).filter(object -> object.kind() == ObjectKind.STREAM).isPresent();
  }

  private static boolean replaces(Statement statement) {
    return switch (statement) {
      case Dml.Insert insert -> insert.overwrite();
      case Create create -> create.header().mode() == Create.Mode.OR_REPLACE;
      default -> false;
    };
  }

  private String rerun() {
    boolean retries =
        root()
            .flatMap(root -> root.property(Setting.TASK_AUTO_RETRY_ATTEMPTS))
            .filter(attempts -> !attempts.equals("0"))
            .isPresent();
    return retries ? "the retry" : "the next run";
  }

  private Optional<String> race(Difference found) {
    Statement struck = harm.hit().statement();
    if (found.effect() != Difference.Effect.LOST || struck == null) {
      return Optional.empty();
    }
    return Trees.tablesWritten(struck).stream()
        .findFirst()
        .filter(_ -> struck instanceof Dml.Delete || struck instanceof Dml.Truncate)
        .map(table -> "that statement clears the batch from " + table.last() + " unread");
  }

  private Optional<String> lateWrite(Difference found) {
    return Optional.ofNullable(harm.hit().statement())
        .filter(_ -> found.effect() == Difference.Effect.LOST)
        .flatMap(slow ->
            Stream.concat(
                    Races.contested(design, sql, trial.victim(), slow).stream(),
                    Races.readAndChanged(design, sql, trial.victim(), slow).stream()
                        .flatMap(table ->
                            design.before(table, Edge.Kind.WRITE).stream()
                                .filter(writer -> writer.family() == ObjectKind.PIPE)
                                .map(pipe -> new Races.Rival(pipe, table))))
                .findFirst())
        .map(rival ->
            "what "
                + rival.task().name()
                + " adds to "
                + rival.table().name()
                + " meanwhile is cleared unread");
  }

  /**
   * Explains lost rows by looking at the tables and streams that they should have passed through.
   */
  private Optional<String> loss(Difference found) {
    List<ObjectId> sources =
        Stream.concat(
                sql.writersOf(found.table()).stream().flatMap(writer -> sql.read(writer).stream()),
                TableFlows.of(design).into(found.table()).stream()
                    .flatMap(flow -> flow.scans().stream()))
            .filter(source -> !source.equals(found.table()))
            .distinct()
            .toList();
    return Stream.<Function<ObjectId, Optional<String>>>of(
            this::stranded, this::wiped, this::consumed)
        .flatMap(test -> sources.stream().flatMap(source -> test.apply(source).stream()))
        .findFirst();
  }

  private Optional<String> stranded(ObjectId source) {
    return harm.faultVerdict().differences().stream()
        .filter(
            other -> other.table().equals(source) && other.effect() == Difference.Effect.SURPLUS)
        .findFirst()
        .map(_ ->
            "no later run takes the batch out of "
                + source.name()
                + root()
                    .filter(root -> root.condition().isPresent())
                    .map(root -> " until the WHEN of " + root.name() + " holds")
                    .orElse(""));
  }

  private Optional<String> wiped(ObjectId source) {
    return sql.writersOf(source).stream()
        .filter(_ -> !TableFlows.of(design).isRebuilt(source))
        .flatMap(writer -> wiping(writer, source.name()).stream())
        .findFirst();
  }

  private Optional<String> wiping(Entry writer, String table) {
    boolean empties =
        writer.statement() instanceof Dml.Truncate
            || (writer.statement() instanceof Dml.Delete delete && delete.where() == null);
    if (writer.statement() instanceof Create create
        && create.header().modifiers().contains(Create.Modifier.TEMPORARY)) {
      return Optional.of("the temporary table " + table + " ends with the attempt");
    } else if (replaces(writer.statement())) {
      return Optional.of("the next run overwrites " + table);
    }
    return empties
        ? Optional.of(
            (design.before(writer.runner().id(), Edge.Kind.FINALIZER).isEmpty()
                    ? ""
                    : "the finalizer ")
                + writer.runner().name()
                + " empties "
                + table
                + " all the same")
        : Optional.empty();
  }

  /**
   * If another statement reads the same stream, that one may have moved the offset before this one
   * could read the rows.
   */
  private Optional<String> consumed(ObjectId source) {
    if (!isStream(source)) {
      return Optional.empty();
    }
    long readers =
        design.beyond(source, Edge.Kind.CONSUME).stream()
            .flatMap(task -> sql.runBy(task).stream())
            .filter(entry -> !sql.written(entry).isEmpty() && sql.read(entry).contains(source))
            .count();
    return readers > 1
        ? Optional.of(
            "another statement has already consumed " + source.name() + withoutTransaction())
        : Optional.empty();
  }
}
