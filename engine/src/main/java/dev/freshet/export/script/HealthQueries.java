package dev.freshet.export.script;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Queries that give a row, of a subject and a detail, for each thing that is wrong in a pipeline.
 */
final class HealthQueries {
  private static final long LEAST_PATIENCE_MINUTES = 15;

  /** Task history reaches back seven days. */
  private static final long MOST_PATIENCE_MINUTES = 6 * 24 * 60;

  private static final long MINUTES_LISTED_AHEAD = 8 * 24 * 60;

  private final DeployableDesign deployable;
  private final Design design;
  private final String functions;

  HealthQueries(DeployableDesign deployable, ObjectId database) {
    this.deployable = deployable;
    this.design = deployable.design();
    this.functions = database + ".INFORMATION_SCHEMA.";
  }

  /** The last day's failures, which also have the column {@code happened_at}. */
  List<String> failures() {
    List<String> queries = new ArrayList<>();
    among(deployable.objects(ObjectKind.TASK))
        .ifPresent(ours ->
            queries.add(
                """
                SELECT name AS subject, error_message AS detail, completed_time AS happened_at
                FROM TABLE(%sTASK_HISTORY(ERROR_ONLY => TRUE, RESULT_LIMIT => 10000,
                  SCHEDULED_TIME_RANGE_START => DATEADD(DAY, -1, CURRENT_TIMESTAMP())))
                WHERE %s\
                """
                    .formatted(functions, ours)));
    among(deployable.objects(ObjectKind.DYNAMIC_TABLE))
        .ifPresent(ours ->
            queries.add(
                """
                SELECT name AS subject, state_message AS detail, refresh_end_time AS happened_at
                FROM TABLE(%sDYNAMIC_TABLE_REFRESH_HISTORY(ERROR_ONLY => TRUE, RESULT_LIMIT => 10000))
                WHERE %s\
                """
                    .formatted(functions, ours)));
    deployable.objects(ObjectKind.PIPE).stream()
        .flatMap(pipe -> design.beyond(pipe.id(), Edge.Kind.WRITE).stream())
        .distinct()
        .forEach(table ->
            queries.add(
                """
                SELECT file_name AS subject, first_error_message AS detail, last_load_time AS happened_at
                FROM TABLE(%sCOPY_HISTORY(TABLE_NAME => %s,
                  START_TIME => DATEADD(DAY, -1, CURRENT_TIMESTAMP())))
                WHERE error_count > 0\
                """
                    .formatted(functions, literal(table))));
    return queries;
  }

  /** What the design has running, and the account does not. */
  List<String> suspensions() {
    List<String> queries = new ArrayList<>();
    for (TaskGraph graph : design.taskGraphs()) {
      graph
          .object()
          .filter(deployable.resumes()::contains)
          .flatMap(this::withNoRunAhead)
          .ifPresent(queries::add);
      among(
              deployable.resumes().stream()
                  .filter(task -> graph.tasks().contains(task.id()))
                  .toList())
          .ifPresent(ours ->
              queries.add(
                  """
                  SELECT name AS subject, 'The task is suspended.' AS detail
                  FROM TABLE(%sTASK_DEPENDENTS(TASK_NAME => %s))
                  WHERE state = 'suspended' AND %s\
                  """
                      .formatted(functions, literal(graph.root()), ours)));
    }
    among(deployable.objects(ObjectKind.DYNAMIC_TABLE))
        .ifPresent(ours ->
            queries.add(
                """
                SELECT name AS subject, 'The dynamic table is suspended.' AS detail
                FROM TABLE(%sDYNAMIC_TABLES(RESULT_LIMIT => 10000))
                WHERE scheduling_state:state::STRING = 'SUSPENDED' AND %s\
                """
                    .formatted(functions, ours)));
    for (DesignObject pipe : deployable.objects(ObjectKind.PIPE)) {
      queries.add(
          """
          SELECT %s AS subject, 'The pipe is not running.' AS detail
          WHERE PARSE_JSON(SYSTEM$PIPE_STATUS(%s)):executionState::STRING <> 'RUNNING'\
          """
              .formatted(Identifiers.literal(pipe.name()), literal(pipe.id())));
    }
    return queries;
  }

  /**
   * Streams with data whose task has not got through for three periods, and late dynamic tables.
   */
  List<String> lags() {
    List<String> queries = new ArrayList<>();
    for (DesignObject stream : deployable.objects(ObjectKind.STREAM)) {
      design.beyond(stream.id(), Edge.Kind.CONSUME).stream()
          .filter(task -> task.family() == ObjectKind.TASK && deployable.has(task))
          .forEach(task -> queries.add(lag(stream, task)));
    }
    among(deployable.objects(ObjectKind.DYNAMIC_TABLE))
        .ifPresent(ours ->
            queries.add(
                """
                SELECT name AS subject, 'It is more than twice its target lag behind.' AS detail
                FROM TABLE(%sDYNAMIC_TABLES(RESULT_LIMIT => 10000))
                WHERE DATEDIFF(SECOND, latest_data_timestamp, CURRENT_TIMESTAMP()) > 2 * target_lag_sec
                  AND %s\
                """
                    .formatted(functions, ours)));
    return queries;
  }

  /**
   * Only SHOW tells a graph object's state, but a started one has a run ahead if its schedule comes
   * round soon enough.
   */
  private Optional<String> withNoRunAhead(DesignObject graph) {
    return graph
        .property(Setting.SCHEDULE)
        .filter(schedule -> periodMinutes(schedule) <= MINUTES_LISTED_AHEAD)
        .map(_ ->
"""
SELECT %s AS subject, 'The task graph is suspended.' AS detail
  WHERE NOT EXISTS (SELECT 1 FROM TABLE(%sCURRENT_TASK_GRAPHS(GRAPH_NAME => %s)) WHERE %s)\
"""
                .formatted(
                    Identifiers.literal(graph.name()),
                    functions,
                    Identifiers.literal(Identifiers.quote(graph.name())),
                    inSchemaOf(graph.id())));
  }

  private String lag(DesignObject stream, ObjectId task) {
    ObjectId root = design.graphOf(task).orElseThrow().root();
    Optional<String> schedule =
        design.graphOf(task).flatMap(graph -> graph.setting(Setting.SCHEDULE));
    long minutes =
        Math.clamp(
            3 * schedule.map(HealthQueries::periodMinutes).orElse(0L),
            LEAST_PATIENCE_MINUTES,
            MOST_PATIENCE_MINUTES);
    String since = "DATEADD(MINUTE, -" + minutes + ", CURRENT_TIMESTAMP())";
    // A root that skipped found nothing to do, and a trigger that has fired is about to do it.
    String calm = schedule.isPresent() ? "'SKIPPED'" : "'SKIPPED', 'SCHEDULED'";
    return """
    SELECT %s AS subject, %s AS detail
    FROM TABLE(%sTASK_DEPENDENTS(TASK_NAME => %s))
    WHERE name = %s AND created_on < %s
      AND SYSTEM$STREAM_HAS_DATA(%s)
      AND NOT EXISTS (%s)
      AND NOT EXISTS (%s)\
    """
        .formatted(
            Identifiers.literal(stream.name()),
            Identifiers.literal(
                "It has data, and %s has not succeeded for %s minutes."
                    .formatted(task.name(), minutes)),
            functions,
            literal(task),
            Identifiers.literal(task.name()),
            since,
            literal(stream.id()),
            runs(task, since, "'SUCCEEDED'"),
            runs(root, since, calm));
  }

  private String runs(ObjectId task, String since, String states) {
    return """

        SELECT 1 FROM TABLE(%sTASK_HISTORY(TASK_NAME => %s, RESULT_LIMIT => 10000,
          SCHEDULED_TIME_RANGE_START => %s))
        WHERE %s AND state IN (%s)\
    """
        .formatted(functions, Identifiers.literal(task.name()), since, inSchemaOf(task), states);
  }

  private static long periodMinutes(String schedule) {
    try {
      return Duration.ofMillis(Schedule.parse(schedule).longestGapMillis(0)).toMinutes();
    } catch (SqlException _) {
      // Such a task cannot be deployed, so there is nothing to wait for.
      return 0;
    }
  }

  /** The body of a procedure, since only SHOW tells when a stream goes stale. */
  Optional<String> staleness() {
    return among(deployable.objects(ObjectKind.STREAM))
        .map(ours ->
            """
            BEGIN
              SHOW STREAMS IN ACCOUNT;
              LET found RESULTSET := (
                SELECT name AS subject,
                  IFF(stale = 'true', 'The stream is stale.', 'The stream goes stale within a day.') AS detail
                FROM (
                  SELECT "database_name" AS database_name, "schema_name" AS schema_name, "name" AS name,
                    "stale" AS stale, "stale_after" AS stale_after
                  FROM TABLE(RESULT_SCAN(LAST_QUERY_ID())))
                WHERE (stale = 'true' OR stale_after < DATEADD(DAY, 1, CURRENT_TIMESTAMP()))
                  AND %s);
              RETURN TABLE(found);
            END\
            """
                .formatted(ours));
  }

  /** A condition that holds for the rows about these objects. Empty if there are none. */
  private static Optional<String> among(List<DesignObject> objects) {
    Map<String, List<String>> bySchema = new LinkedHashMap<>();
    objects.forEach(object ->
        bySchema
            .computeIfAbsent(inSchemaOf(object.id()), _ -> new ArrayList<>())
            .add(Identifiers.literal(object.name())));
    return objects.isEmpty()
        ? Optional.empty()
        : Optional.of(
            bySchema.entrySet().stream()
                .map(group ->
                    group.getKey() + " AND name IN (" + String.join(", ", group.getValue()) + ")")
                .collect(joining("\n  OR ", "(", ")")));
  }

  private static String inSchemaOf(ObjectId id) {
    return "database_name = %s AND schema_name = %s"
        .formatted(Identifiers.literal(id.parts().get(0)), Identifiers.literal(id.parts().get(1)));
  }

  private static String literal(ObjectId id) {
    return Identifiers.literal(id.toString());
  }
}
