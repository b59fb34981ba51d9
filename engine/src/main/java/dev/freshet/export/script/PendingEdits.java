package dev.freshet.export.script;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.token.Identifiers;
import java.util.List;

/** A script's COMMIT would put other people's pending edits of a graph object into effect too. */
public final class PendingEdits {
  private PendingEdits() {}

  /**
   * A block that fails if the graph has pending edits. A graph that does not exist yet has none.
   */
  public static String check(ObjectId graph) {
    List<String> parts = graph.parts().stream().map(Identifiers::literal).toList();
    return Spelling.immediate(
        """
        DECLARE
          pending EXCEPTION (-20001, %s);
        BEGIN
          SHOW TASK GRAPHS IN ACCOUNT;
          IF (EXISTS (SELECT 1 FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))
              WHERE "database_name" = %s AND "schema_name" = %s AND "name" = %s
                AND "has_pending_changes"::BOOLEAN)) THEN
            RAISE pending;
          END IF;
        END\
        """
            .formatted(
                Identifiers.literal(
                    "The task graph " + graph + " has pending edits. COMMIT or REVERT them first."),
                parts.get(0),
                parts.get(1),
                parts.get(2)));
  }
}
