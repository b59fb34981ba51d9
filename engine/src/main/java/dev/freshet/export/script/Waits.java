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
            .filter(root -> root.kind() != ObjectKind.ALERT)
            .collect(
                groupingBy(
                    root -> root.id().container().orElseThrow(), LinkedHashMap::new, toList()));
    script.heading("Let the graph runs that are under way end first. This needs a warehouse.");
    bySchema.forEach((schema, tasks) -> script.asOwnerOf(tasks.getFirst(), graphs(schema, tasks)));
    script.gap();
  }

  /** A call gives only so many runs, so each root has a call of its own. */
  private static String graphs(ObjectId schema, List<DesignObject> roots) {
    return Spelling.immediate(
        "BEGIN\n"
            + roots.stream()
                .map(root ->
                    waitWhile(
                        """
                        SELECT 1 FROM TABLE(%s.INFORMATION_SCHEMA.CURRENT_TASK_GRAPHS(%s => %s, RESULT_LIMIT => 10000))
                              WHERE state = 'EXECUTING' AND database_name = %s AND schema_name = %s\
                        """
                            .formatted(
                                schema.container().orElseThrow(),
                                root.kind() == ObjectKind.TASK ? "ROOT_TASK_NAME" : "GRAPH_NAME",
                                Identifiers.literal(Identifiers.quote(root.name())),
                                Identifiers.literal(schema.parts().getFirst()),
                                Identifiers.literal(schema.name()))))
                .collect(joining())
            + "END");
  }

  /** Ends once a running pipe has loaded the files now in its queue, which may never be empty. */
  public static String forPipe(DesignObject pipe) {
    return Spelling.immediate(
        "DECLARE\n  began TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP();\nBEGIN\n"
            + waitWhile(
                """
                SELECT 1 FROM (SELECT %s AS pipe)
                      WHERE pipe:executionState::STRING = 'RUNNING' AND pipe:pendingFileCount::INT > 0
                        AND COALESCE(pipe:oldestFileTimestamp::TIMESTAMP_LTZ, :began) <= :began\
                """
                    .formatted(statusOf(pipe)))
            + "END");
  }

  /** An expression for a pipe's status, as an object. */
  public static String statusOf(DesignObject pipe) {
    return "PARSE_JSON(SYSTEM$PIPE_STATUS(" + Identifiers.literal(pipe.id().toString()) + "))";
  }

  private static String waitWhile(String query) {
    return "  WHILE (EXISTS (\n      " + query + ")) DO\n    CALL SYSTEM$WAIT(5);\n  END WHILE;\n";
  }
}
