package dev.freshet.export.terraform;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the resources of what runs on a schedule: tasks and alerts. */
final class TaskResources {
  private static final Pattern INTERVAL =
      Pattern.compile("(?i)\\s*(\\d{1,9})\\s+([smh])[a-z]*\\s*");
  private static final Pattern CRON =
      Pattern.compile("(?is)\\s*USING\\s+CRON\\s+(.*\\S)\\s+(\\S+)\\s*");

  /** The parameters that the provider's task has an attribute of the same name for. */
  private static final Set<String> ATTRIBUTES =
      Set.of(
          """
          ABORT_DETACHED_QUERY AUTOCOMMIT BINARY_INPUT_FORMAT BINARY_OUTPUT_FORMAT CLIENT_MEMORY_LIMIT
          CLIENT_METADATA_REQUEST_USE_CONNECTION_CTX CLIENT_PREFETCH_THREADS CLIENT_RESULT_CHUNK_SIZE
          CLIENT_RESULT_COLUMN_CASE_INSENSITIVE CLIENT_SESSION_KEEP_ALIVE
          CLIENT_SESSION_KEEP_ALIVE_HEARTBEAT_FREQUENCY CLIENT_TIMESTAMP_TYPE_MAPPING CONFIG
          DATE_INPUT_FORMAT DATE_OUTPUT_FORMAT ENABLE_UNLOAD_PHYSICAL_TYPE_OPTIMIZATION
          ERROR_ON_NONDETERMINISTIC_MERGE ERROR_ON_NONDETERMINISTIC_UPDATE GEOGRAPHY_OUTPUT_FORMAT
          GEOMETRY_OUTPUT_FORMAT JDBC_TREAT_TIMESTAMP_NTZ_AS_UTC JDBC_USE_SESSION_TIMEZONE JSON_INDENT
          LOCK_TIMEOUT LOG_EVENT_LEVEL LOG_LEVEL MULTI_STATEMENT_COUNT NOORDER_SEQUENCE_AS_DEFAULT
          ODBC_TREAT_DECIMAL_AS_INT QUERY_TAG QUOTED_IDENTIFIERS_IGNORE_CASE ROWS_PER_RESULTSET
          SEARCH_PATH SERVERLESS_TASK_MAX_STATEMENT_SIZE SERVERLESS_TASK_MIN_STATEMENT_SIZE
          STATEMENT_QUEUED_TIMEOUT_IN_SECONDS STATEMENT_TIMEOUT_IN_SECONDS STRICT_JSON_OUTPUT
          SUSPEND_TASK_AFTER_NUM_FAILURES TASK_AUTO_RETRY_ATTEMPTS TIME_INPUT_FORMAT TIME_OUTPUT_FORMAT
          TIMESTAMP_INPUT_FORMAT TIMESTAMP_LTZ_OUTPUT_FORMAT TIMESTAMP_NTZ_OUTPUT_FORMAT
          TIMESTAMP_OUTPUT_FORMAT TIMESTAMP_TYPE_MAPPING TIMESTAMP_TZ_OUTPUT_FORMAT TIMEZONE TRACE_LEVEL
          TRANSACTION_ABORT_ON_ERROR TRANSACTION_DEFAULT_ISOLATION_LEVEL TWO_DIGIT_CENTURY_START
          UNSUPPORTED_DDL_ACTION USE_CACHED_RESULT USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE
          USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS USER_TASK_TIMEOUT_MS WEEK_OF_YEAR_POLICY
          WEEK_START\
          """
              .split("\\s+"));

  private final DeployableDesign deployable;
  private final Addresses addresses;
  private final Map<ObjectId, List<String>> rest = new HashMap<>();

  TaskResources(DeployableDesign deployable, Addresses addresses) {
    this.deployable = deployable;
    this.addresses = addresses;
  }

  /** What a task's resource could not say, each as ALTER TASK ... SET takes it. */
  List<String> restOf(ObjectId task) {
    return rest.getOrDefault(task, List.of());
  }

  Optional<String> task(Resource resource, Create.Task task) {
    DesignObject object = resource.object();
    Hcl body = resource.body();
    resource
        .names(ObjectKind.WAREHOUSE, "WAREHOUSE")
        .names(ObjectKind.INTEGRATION, "ERROR_INTEGRATION");
    body.set("started", String.valueOf(deployable.resumes().contains(object)));
    resource.take("SCHEDULE").ifPresent(schedule -> period(body.block("schedule"), schedule));
    resource
        .take("TARGET_COMPLETION_INTERVAL")
        .ifPresent(interval -> period(body.block("target_completion_interval"), interval));
    resource
        .takeName("FINALIZE", ObjectKind.TASK)
        .ifPresent(root -> body.set("finalize", addresses.fullName(root)));
    List<ObjectId> parents = deployable.design().before(object.id(), Edge.Kind.AFTER);
    if (!parents.isEmpty()) {
      body.list("after", parents.stream().map(addresses::fullName).toList());
    }
    resource.switches("ALLOW_OVERLAPPING_EXECUTION");
    List<String> bySql = new ArrayList<>();
    resource
        .take("OVERLAP_POLICY")
        .ifPresent(policy -> {
          body.text(
              "allow_overlapping_execution",
              String.valueOf(!policy.equalsIgnoreCase("NO_OVERLAP")));
          if (policy.equalsIgnoreCase("ALLOW_ALL_OVERLAP")) {
            bySql.add("OVERLAP_POLICY = ALLOW_ALL_OVERLAP");
          }
        });
    for (String setting : resource.unplaced()) {
      if (ATTRIBUTES.contains(setting)) {
        resource.plain(setting);
      } else {
        resource.take(setting);
        bySql.add(task.header().property(setting).orElseThrow().span().text());
      }
    }
    bySql.addAll(TagClauses.of(object));
    if (task.executeAs() != null) {
      bySql.add("EXECUTE AS USER " + task.executeAs().value());
    }
    rest.put(object.id(), bySql);
    object.condition().ifPresent(condition -> body.sql("when", condition.span().text()));
    body.sql("sql_statement", Spelling.sealed(task.body()));
    return Optional.of("task");
  }

  private static void period(Hcl block, String text) {
    Matcher interval = INTERVAL.matcher(text);
    Matcher cron = CRON.matcher(text);
    if (interval.matches()) {
      block.set(unitOf(interval), String.valueOf(Integer.parseInt(interval.group(1))));
    } else if (cron.matches()) {
      block.text("using_cron", cron.group(1) + " " + cron.group(2));
    } else {
      throw new InputException(
          "'" + text + "' is not a schedule. freshet check shows where it is.");
    }
  }

  private static String unitOf(Matcher interval) {
    return switch (interval.group(2).toLowerCase(Locale.ROOT)) {
      case "s" -> "seconds";
      case "m" -> "minutes";
      default -> "hours";
    };
  }

  /** The provider's alerts need a warehouse, and count in minutes. */
  Optional<String> alert(Resource resource, Create.Alert alert) {
    String schedule = resource.take("SCHEDULE").orElse("");
    Matcher interval = INTERVAL.matcher(schedule);
    Matcher cron = CRON.matcher(schedule);
    Hcl body = resource.body();
    if (resource.object().property(Setting.WAREHOUSE).isEmpty() || alert.isFromTemplate()) {
      return Optional.empty();
    } else if (interval.matches() && !unitOf(interval).equals("seconds")) {
      long minutes =
          Long.parseLong(interval.group(1)) * (unitOf(interval).equals("hours") ? 60 : 1);
      body.block("alert_schedule").set("interval", String.valueOf(minutes));
    } else if (cron.matches()) {
      body.block("alert_schedule")
          .block("cron")
          .text("expression", cron.group(1))
          .text("time_zone", cron.group(2));
    } else {
      return Optional.empty();
    }
    resource.names(ObjectKind.WAREHOUSE, "WAREHOUSE");
    body.set("enabled", String.valueOf(deployable.resumes().contains(resource.object())))
        .sql("condition", alert.condition().span().text())
        .sql("action", Spelling.sealed(alert.action()));
    return Optional.of("alert");
  }
}
