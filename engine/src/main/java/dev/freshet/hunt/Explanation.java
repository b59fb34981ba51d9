package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.TaskGraph;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.compare.PipelineSql.Entry;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a finding's message: which fault was injected, what damage it did and, if the design shows
 * it, why.
 */
final class Explanation {
  private final Design design;
  private final PipelineSql sql;
  private final HarmfulTrial harm;
  private final Trial trial;

  Explanation(Design design, PipelineSql sql, HarmfulTrial harm) {
    this.design = design;
    this.sql = sql;
    this.harm = harm;
    this.trial = harm.trial();
  }

  String sentence() {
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

  /** The file and line of the statement that the fault hit, or else of its task. */
  Optional<Span> place() {
    return written().or(() -> design.find(trial.task()).map(task -> design.inFile(task.span())));
  }

  private Optional<Span> written() {
    return Optional.ofNullable(harm.hit().statement())
        .map(statement -> design.inFile(statement.span()))
        .filter(design::isWrittenAt);
  }

  private String fault() {
    String task = trial.task().name();
    String statement =
        written().map(span -> "line " + span.line()).orElse("a statement that it builds");
    String where =
        harm.hit().statement() == null ? " after its last statement" : " at " + statement;
    return switch (trial.kind()) {
      case ERROR -> task + " fails" + where;
      case KILL -> task + " is killed" + where;
      case INTERLEAVE -> "a batch arrives just before " + task + " reaches " + statement;
      case RACE -> task + " is slow" + where + " while another graph runs";
    };
  }

  private Optional<String> reason(Difference found) {
    if (trial.kind() == Trial.Kind.INTERLEAVE) {
      return race(found);
    }
    if (trial.kind() == Trial.Kind.RACE) {
      return lateWrite(found);
    }
    return suspension()
        .or(() -> notRebuilt(found))
        .or(() ->
            switch (found.effect()) {
              case LOST -> loss(found);
              case DOUBLED -> Optional.of(rerun() + " repeats what was already committed");
              case WRONG, SURPLUS -> Optional.empty();
            });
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
    return design.graphOf(trial.task()).map(TaskGraph::carrier);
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
        .flatMap(slow -> Races.contested(design, sql, trial.task(), slow).stream().findFirst())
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
        sql.writersOf(found.table()).stream()
            .flatMap(writer -> sql.read(writer).stream())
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
        .map(_ -> "no later run takes the batch out of " + source.name());
  }

  private Optional<String> wiped(ObjectId source) {
    return sql.writersOf(source).stream()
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
        ? Optional.of(writer.runner().name() + " empties " + table + " all the same")
        : Optional.empty();
  }

  /**
   * If another statement reads the same stream, that one may have moved the offset before this one
   * could read the rows.
   */
  private Optional<String> consumed(ObjectId source) {
    long readers =
        sql.entries().stream()
            .filter(entry -> !sql.written(entry).isEmpty() && sql.read(entry).contains(source))
            .count();
    return isStream(source) && readers > 1
        ? Optional.of("another statement has already consumed " + source.name())
        : Optional.empty();
  }
}
