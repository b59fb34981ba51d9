package dev.freshet.export.script;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Views of what is wrong in a deployed pipeline, and alerts that log what they show. */
public final class Monitoring {
  private static final String OPENING =
      """
      Run this after the deployment, as the pipeline's owner. Each view has a row for each thing that
      is wrong, and each alert copies those rows to PIPELINE_ALERTS. To be told by e-mail, add a
      CALL of SYSTEM$SEND_EMAIL to an alert's action.\
      """;

  private final ScriptWriter script;
  private final DesignObject home;
  private final List<ObjectId> alerts = new ArrayList<>();

  private Monitoring(Design design, DesignObject home) {
    this.script = new ScriptWriter(design);
    this.home = home;
  }

  public static Export of(Design design) {
    var deployable = new DeployableDesign(design);
    DesignObject home =
        Stream.of(ObjectKind.TASK, ObjectKind.DYNAMIC_TABLE, ObjectKind.PIPE, ObjectKind.STREAM)
            .flatMap(kind -> deployable.objects(kind).stream())
            .findFirst()
            .orElseThrow(() ->
                new InputException(
                    "The design has no task, stream, pipe or dynamic table to monitor."));
    ObjectId database = ObjectId.of(ObjectKind.DATABASE, home.id().parts().subList(0, 1));
    return new Monitoring(design, home).write(new HealthQueries(deployable, database));
  }

  private Export write(HealthQueries queries) {
    script.asOwnerOf(
        home,
        "CREATE TABLE IF NOT EXISTS %s (\n  raised_at TIMESTAMP_LTZ, kind STRING, subject STRING, detail STRING)"
            .formatted(named("ALERTS")));
    watch(
        "FAILURES",
        queries.failures(),
        "\n    WHERE happened_at > SNOWFLAKE.ALERT.LAST_SUCCESSFUL_SCHEDULED_TIME()"
            + "\n      AND happened_at <= SNOWFLAKE.ALERT.SCHEDULED_TIME()");
    watch("SUSPENSIONS", queries.suspensions(), "");
    watch("LAG", queries.lags(), "");
    queries
        .staleness()
        .ifPresent(body -> {
          script.statement(
              "CREATE OR REPLACE PROCEDURE %s()\nRETURNS TABLE (subject STRING, detail STRING) LANGUAGE SQL EXECUTE AS CALLER AS %s"
                  .formatted(named("STALENESS"), Spelling.quoted(body)));
          alert("STALENESS", "CALL " + named("STALENESS") + "()");
        });
    alerts.forEach(alert -> script.statement("ALTER ALERT " + alert + " RESUME"));
    return Export.of(
        script.under(OPENING),
        List.of(
            "The alerts are serverless, run every hour, and cost credits.",
            "Besides its grants, the owner needs EXECUTE ALERT and EXECUTE MANAGED ALERT, and CREATE TABLE, VIEW, PROCEDURE and ALERT on %s."
                .formatted(home.id().container().orElseThrow())));
  }

  private void watch(String kind, List<String> queries, String filter) {
    if (!queries.isEmpty()) {
      script.statement(
          "CREATE OR REPLACE VIEW "
              + named(kind)
              + " AS\n"
              + String.join("\nUNION ALL\n", queries));
      alert(kind, "SELECT subject, detail FROM " + named(kind) + filter);
    }
  }

  private void alert(String kind, String condition) {
    ObjectId alert = named(kind + "_ALERT");
    alerts.add(alert);
    script.statement("ALTER ALERT IF EXISTS " + alert + " SUSPEND");
    script.statement(
        """
        CREATE OR ALTER ALERT %s SCHEDULE = '60 MINUTE'
          IF (EXISTS (%s))
          THEN INSERT INTO %s
            SELECT CURRENT_TIMESTAMP(), '%s', subject, detail
            FROM TABLE(RESULT_SCAN(SNOWFLAKE.ALERT.GET_CONDITION_QUERY_UUID()))\
        """
            .formatted(alert, condition, named("ALERTS"), kind.toLowerCase(Locale.ROOT)));
  }

  private ObjectId named(String ending) {
    return home.id().named("PIPELINE_" + ending);
  }
}
