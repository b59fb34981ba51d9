package dev.freshet.export.terraform;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.Shipment;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the resources of what runs on a schedule: tasks and alerts. */
record TaskResources(Shipment shipment, Addresses addresses, List<String> warnings) {
  private static final Pattern INTERVAL =
      Pattern.compile("(?i)\\s*(\\d{1,9})\\s+([smh])[a-z]*\\s*");
  private static final Pattern CRON =
      Pattern.compile("(?is)\\s*USING\\s+CRON\\s+(.*\\S)\\s+(\\S+)\\s*");

  Optional<String> task(Resource resource, Create.Task task) {
    DesignObject object = resource.object();
    Hcl body = resource.body();
    resource
        .names(ObjectKind.WAREHOUSE, "WAREHOUSE")
        .names(ObjectKind.INTEGRATION, "ERROR_INTEGRATION");
    body.set("started", String.valueOf(shipment.resumes().contains(object)));
    resource.take("SCHEDULE").ifPresent(schedule -> period(body.block("schedule"), schedule));
    resource
        .take("TARGET_COMPLETION_INTERVAL")
        .ifPresent(interval -> period(body.block("target_completion_interval"), interval));
    resource
        .takeName("FINALIZE", ObjectKind.TASK)
        .ifPresent(root -> body.set("finalize", addresses.fullName(root)));
    List<ObjectId> parents = shipment.design().before(object.id(), Edge.Kind.AFTER);
    if (!parents.isEmpty()) {
      body.list("after", parents.stream().map(addresses::fullName).toList());
    }
    resource.switches("ALLOW_OVERLAPPING_EXECUTION");
    resource
        .take("OVERLAP_POLICY")
        .ifPresent(policy -> {
          body.text(
              "allow_overlapping_execution",
              String.valueOf(!policy.equalsIgnoreCase("NO_OVERLAP")));
          if (policy.equalsIgnoreCase("ALLOW_ALL_OVERLAP")) {
            lacks(object, "ALLOW_ALL_OVERLAP");
          }
        });
    resource.take("SUCCESS_INTEGRATION").ifPresent(_ -> lacks(object, "SUCCESS_INTEGRATION"));
    if (task.executeAs() != null) {
      lacks(object, "EXECUTE AS USER");
    }
    // The rest, session parameters among them, go by their own names.
    resource.unplaced().forEach(resource::plain);
    object.condition().ifPresent(condition -> body.sql("when", condition.span().text()));
    body.sql("sql_statement", Spelling.sealed(task.body()));
    return Optional.of("task");
  }

  private void lacks(DesignObject task, String setting) {
    warnings.add("The provider cannot set %s, so %s is without it.".formatted(setting, task.id()));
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
    if (resource.object().property("WAREHOUSE").isEmpty()) {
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
    body.set("enabled", String.valueOf(shipment.resumes().contains(resource.object())))
        .sql("condition", alert.condition().span().text())
        .sql("action", Spelling.sealed(alert.action()));
    return Optional.of("alert");
  }
}
