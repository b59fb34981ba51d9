package dev.freshet.export.script;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Statements that hold a script up until work under way has ended. */
public final class Waits {

  private Waits() {}

  /** Suspending a root does not stop the graph run that it has started. */
  public static void forGraphs(List<DesignObject> roots, ScriptWriter script) {
    Map<ObjectId, List<DesignObject>> bySchema =
        roots.stream()
            .filter(root -> root.kind() == ObjectKind.TASK)
            .collect(
                groupingBy(
                    root -> root.id().container().orElseThrow(), LinkedHashMap::new, toList()));
    script.heading("Let the graph runs that are under way end first. This needs a warehouse.");
    bySchema.forEach((schema, tasks) -> script.asOwnerOf(tasks.getFirst(), graphs(schema, tasks)));
    script.gap();
  }

  private static String graphs(ObjectId schema, List<DesignObject> roots) {
    return until(
        """
        EXISTS (
              SELECT 1 FROM TABLE(%s.INFORMATION_SCHEMA.CURRENT_TASK_GRAPHS())
              WHERE state = 'EXECUTING' AND database_name = %s AND schema_name = %s
                AND root_task_name IN (%s))\
        """
            .formatted(
                schema.container().orElseThrow(),
                Identifiers.literal(schema.parts().getFirst()),
                Identifiers.literal(schema.name()),
                roots.stream()
                    .map(root -> Identifiers.literal(root.name()))
                    .collect(joining(", "))));
  }

  /** Ends once a running pipe has loaded the files in its queue. */
  public static String forPipe(DesignObject pipe) {
    return until(
        """
        EXISTS (
              SELECT 1 FROM (SELECT PARSE_JSON(SYSTEM$PIPE_STATUS(%s)) AS pipe)
              WHERE pipe:executionState::STRING = 'RUNNING' AND pipe:pendingFileCount::INT > 0)\
        """
            .formatted(Identifiers.literal(pipe.id().toString())));
  }

  private static String until(String busy) {
    return Spelling.immediate(
        """
        BEGIN
          WHILE (%s) DO
            CALL SYSTEM$WAIT(5);
          END WHILE;
        END\
        """
            .formatted(busy));
  }
}
