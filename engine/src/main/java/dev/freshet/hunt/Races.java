package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.TaskGraph;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.run.AttemptSurvey;
import dev.freshet.sql.tree.Statement;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds where another graph can add rows to a table between a graph's reading and clearing it. */
final class Races {
  /** For the other task to commit in. */
  private static final Duration MARGIN = Duration.ofSeconds(5);

  private final Design design;
  private final PipelineSql sql;
  private final Map<ObjectId, NavigableMap<Long, Long>> endsByStart = new HashMap<>();
  private final Map<List<Object>, List<Rival>> rivals = new HashMap<>();

  /** A task of another graph, and the table that it writes. */
  record Rival(ObjectId task, ObjectId table) {}

  Races(Design design, PipelineSql sql, AttemptSurvey survey) {
    this.design = design;
    this.sql = sql;
    for (AttemptSurvey.Attempt attempt : survey.attempts()) {

      if (survey.hadRows(attempt, design)) {
        endsByStart
            .computeIfAbsent(attempt.task(), _ -> new TreeMap<>())
            .put(requireNonNull(attempt.run().startedAt()), attempt.endedAt());
      }
    }
  }

  /** How long a statement must take for a rival to write meanwhile, or null if none would. */
  @Nullable Duration waitFor(AttemptSurvey.Attempt attempt, Statement statement) {
    long start = requireNonNull(attempt.run().startedAt());

    return rivals
        .computeIfAbsent(
            List.of(attempt.task(), statement.span()),
            _ -> contested(design, sql, attempt.task(), statement))
        .stream()
        .map(rival ->
            endsByStart.getOrDefault(rival.task(), new TreeMap<>()).higherEntry(attempt.endedAt()))
        .filter(Objects::nonNull)
        .map(next ->
            Duration.ofMillis(next.getValue() - start).truncatedTo(ChronoUnit.SECONDS).plus(MARGIN))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  /** Who else writes the tables that a statement reads, and that its own graph also changes. */
  static List<Rival> contested(Design design, PipelineSql sql, ObjectId task, Statement statement) {
    Optional<TaskGraph> graph = design.graphOf(task);
    Predicate<PipelineSql.Entry> isOwn =
        writer -> design.graphOf(writer.runner().id()).equals(graph);
    return sql.entries().stream()
        .filter(entry ->
            entry.runner().id().equals(task)
                && entry.statement().span().text().equals(statement.span().text()))
        .flatMap(
            entry -> sql.read(entry).stream().filter(table -> !sql.written(entry).contains(table)))
        .distinct()
        .filter(table -> sql.writersOf(table).stream().anyMatch(isOwn))
        .flatMap(table ->
            sql.writersOf(table).stream()
                .filter(isOwn.negate())
                .map(writer -> new Rival(writer.runner().id(), table)))
        .distinct()
        .toList();
  }
}
