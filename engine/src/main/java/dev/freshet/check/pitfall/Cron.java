package dev.freshet.check.pitfall;

import dev.freshet.account.AccountSettings;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Property;
import dev.freshet.value.Timestamps;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A task's valid cron schedule, with its five fields as written. */
record Cron(Property property, Schedule schedule, List<String> fields, ZoneId zone) {
  /** Schedules are judged from a fixed date on, so that a check always gives the same answer. */
  static final long EPOCH = AccountSettings.DEFAULT.start();

  static Optional<Cron> of(CheckedTask task, Pipeline pipeline) {
    return pipeline
        .schedule(task)
        .flatMap(schedule -> {
          Property property =
              pipeline.inventory().property(task.id(), Setting.SCHEDULE).orElseThrow();
          List<String> words = List.of(property.value().text().strip().split("\\s+"));
          return words.getFirst().equalsIgnoreCase("USING")
              ? Timestamps.zone(words.getLast())
                  .map(zone -> new Cron(property, schedule, words.subList(2, 7), zone))
              : Optional.empty();
        });
  }

  String minute() {
    return fields.get(0);
  }

  String hour() {
    return fields.get(1);
  }

  /** The schedule's text with another time and zone, on the same days. */
  String with(String minute, String hour, String zoneName) {
    return String.join(
        " ", "USING CRON", minute, hour, String.join(" ", fields.subList(2, 5)), zoneName);
  }

  SourceEdit changedTo(String text) {
    return new SourceEdit(property.value().span(), Identifiers.literal(text));
  }
}
