package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.run.AttemptSurvey;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Statement;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds how slow a statement must be to overlap with a task that no link orders it with. */
final class Races {
  /** For the other task to commit in. */
  private static final Duration MARGIN = Duration.ofSeconds(5);

  private final Design design;
  private final PipelineSql sql;
  private final long end;
  private final Map<ObjectId, NavigableMap<Long, Long>> endsByStart = new HashMap<>();
  private final Map<String, NavigableSet<Long>> pipeLoads = new HashMap<>();
  private final Map<List<Object>, List<ObjectId>> ownTables = new HashMap<>();
  private final Map<List<Object>, List<Rival>> rivals = new HashMap<>();
  private final Map<ObjectId, Set<ObjectId>> readers = new HashMap<>();

  /** Another task, and the table that it uses. */
  record Rival(ObjectId task, ObjectId table) {}

  Races(Design design, PipelineSql sql, AttemptSurvey survey, long end) {
    this.design = design;
    this.sql = sql;
    this.end = end;
    for (AttemptSurvey.Attempt attempt : survey.attempts()) {
      if (survey.hadRows(attempt, design)) {
        endsByStart
            .computeIfAbsent(attempt.task(), _ -> new TreeMap<>())
            .put(requireNonNull(attempt.run().startedAt()), attempt.endedAt());
      }
    }
    survey.loads().stream()
        .filter(load -> load.pipe() != null)
        .forEach(load ->
            pipeLoads.computeIfAbsent(load.table(), _ -> new TreeSet<>()).add(load.loadedAt()));
    for (PipelineSql.Entry entry : sql.entries()) {
      Stream.concat(
              sql.read(entry).stream(), sql.written(entry).stream().filter(_ -> clears(entry)))
          .forEach(table ->
              readers.computeIfAbsent(table, _ -> new LinkedHashSet<>()).add(entry.runner().id()));
    }
  }

  private static boolean clears(PipelineSql.Entry entry) {
    return entry.statement() instanceof Dml.Delete || entry.statement() instanceof Dml.Truncate;
  }

  /** For a statement whose graph goes on to clear what it read. Null if no rival would write. */
  @Nullable Duration untilARivalWrites(AttemptSurvey.Attempt attempt, Statement statement) {
    Stream<Duration> untilLoads =
        ownTables
            .computeIfAbsent(
                List.of(attempt.task(), statement.span().text()),
                _ -> readAndChanged(design, sql, attempt.task(), statement))
            .stream()
            .map(table ->
                pipeLoads
                    .getOrDefault(table.toString(), Collections.emptyNavigableSet())
                    .higher(attempt.endedAt()))
            .filter(Objects::nonNull)
            .map(load -> lasting(attempt, load));
    return Stream.concat(
            untilLoads,
            Stream.ofNullable(until(attempt, rivalsOf(attempt, statement, true), Long.MAX_VALUE)))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  private static Duration lasting(AttemptSurvey.Attempt attempt, long until) {
    return Duration.ofMillis(until - requireNonNull(attempt.run().startedAt()))
        .truncatedTo(ChronoUnit.SECONDS)
        .plus(MARGIN);
  }

  /** For a statement whose rows another task expects to find. Null if none would look in time. */
  @Nullable Duration untilARivalReads(AttemptSurvey.Attempt attempt, Statement statement) {
    return until(attempt, rivalsOf(attempt, statement, false), end);
  }

  private List<Rival> rivalsOf(
      AttemptSurvey.Attempt attempt, Statement statement, boolean writing) {
    ObjectId task = attempt.task();
    return rivals.computeIfAbsent(
        List.of(task, statement.span().text(), writing),
        _ -> writing ? contested(design, sql, task, statement) : expecting(task, statement));
  }

  private @Nullable Duration until(AttemptSurvey.Attempt attempt, List<Rival> others, long limit) {
    long start = requireNonNull(attempt.run().startedAt());
    return others.stream()
        .map(rival ->
            endsByStart
                .getOrDefault(rival.task(), new TreeMap<>())
                .higherEntry(
                    design.graphOf(rival.task()).equals(design.graphOf(attempt.task()))
                        ? start - 1
                        : attempt.endedAt()))
        .filter(next -> next != null && next.getValue() < limit)
        .map(next -> lasting(attempt, next.getValue()))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  /** Who reads or clears the tables that a statement writes, and does not wait for it. */
  List<Rival> expecting(ObjectId task, Statement statement) {
    return sql.entriesLike(task, statement).stream()
        .flatMap(entry -> sql.written(entry).stream())
        .flatMap(table ->
            readers.getOrDefault(table, Set.of()).stream()
                .filter(other -> !areOrdered(design, task, other))
                .map(other -> new Rival(other, table)))
        .distinct()
        .toList();
  }

  /** Who else writes the tables that a statement reads, and that its own graph also changes. */
  static List<Rival> contested(Design design, PipelineSql sql, ObjectId task, Statement statement) {
    return readAndChanged(design, sql, task, statement).stream()
        .flatMap(table ->
            sql.writersOf(table).stream()
                .map(writer -> writer.runner().id())
                .filter(writer ->
                    !design.graphOf(writer).equals(design.graphOf(task))
                        || (!writer.equals(task) && mayOverlap(design, task)))
                .map(writer -> new Rival(writer, table)))
        .distinct()
        .toList();
  }

  /** Whether the next run of a task's graph can begin while this one lasts. */
  private static boolean mayOverlap(Design design, ObjectId task) {
    return design
        .graphOf(task)
        .filter(graph ->
            graph
                    .setting(Setting.ALLOW_OVERLAPPING_EXECUTION)
                    .filter("TRUE"::equalsIgnoreCase)
                    .isPresent()
                || graph
                    .setting(Setting.OVERLAP_POLICY)
                    .filter(policy -> !policy.equalsIgnoreCase("NO_OVERLAP"))
                    .isPresent())
        .isPresent();
  }

  /** The tables that a statement only reads, and that its graph changes elsewhere. */
  static List<ObjectId> readAndChanged(
      Design design, PipelineSql sql, ObjectId task, Statement statement) {
    return sql.entriesLike(task, statement).stream()
        .flatMap(
            entry -> sql.read(entry).stream().filter(table -> !sql.written(entry).contains(table)))
        .distinct()
        .filter(table ->
            sql.writersOf(table).stream()
                .anyMatch(
                    writer -> design.graphOf(writer.runner().id()).equals(design.graphOf(task))))
        .toList();
  }

  /** Whether one of two tasks always ends before the other begins, in a run of their graph. */
  static boolean areOrdered(Design design, ObjectId one, ObjectId other) {
    TaskGraph graph = design.graphOf(one).orElse(null);
    return graph != null
        && design.graphOf(other).orElse(null) == graph
        && (one.equals(graph.finalizer())
            || other.equals(graph.finalizer())
            || leadsTo(design, one, other)
            || leadsTo(design, other, one));
  }

  static boolean leadsTo(Design design, ObjectId first, ObjectId then) {
    return Iterables.contains(
        Traverser.<ObjectId>forGraph(task -> design.beyond(task, Edge.Kind.AFTER))
            .breadthFirst(first),
        then);
  }
}
