package dev.freshet.check.pitfall;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Schedules that do not mean what they seem to. */
final class SchedulePitfalls {
  /** Two a year, for long enough that a change falls on every date that it can. */
  private static final int CLOCK_CHANGES = 24;

  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final Pattern TIME_OF_DAY =
      Pattern.compile(
          "(?i)night|morning|evening|noon|daily|dawn|\\beod\\b|_eod|end.of.day|\\d"
              + " ?[ap]m\\b|\\d:\\d\\d");

  private SchedulePitfalls() {}

  private static void forEachCron(Pipeline pipeline, BiConsumer<CheckedTask, Cron> action) {
    pipeline
        .tasks()
        .forEach(task -> Cron.of(task, pipeline).ifPresent(cron -> action.accept(task, cron)));
  }

  /** A schedule that runs through the night anyway loses or gains no day's work. */
  static void clockChange(Pipeline pipeline, Report report) {
    forEachCron(
        pipeline,
        (task, cron) -> {
          Optional<ZoneOffsetTransition> hit =
              cron.hour().matches("[\\d,]+") ? firstChangeHit(cron) : Optional.empty();
          hit.ifPresent(change -> {
            Report.Entry entry =
                report.add(
                    Rule.CLOCK_CHANGE,
                    cron.property().span(),
                    "When the clocks in %s go %s, as on %s, %s."
                        .formatted(
                            cron.zone(),
                            change.isGap() ? "forward" : "back",
                            change.getDateTimeBefore().toLocalDate(),
                            change.isGap()
                                ? "this time does not exist and " + task.name() + " does not run"
                                : "this time comes twice and " + task.name() + " runs twice"),
                    "Give the time in UTC, or choose another hour.");
            int offset =
                cron.zone().getRules().getStandardOffset(change.getInstant()).getTotalSeconds();
            if (offset % 3600 == 0
                && cron.hour().matches("\\d+")
                && cron.fields().subList(2, 5).stream().allMatch("*"::equals)) {
              int hour = Math.floorMod(Integer.parseInt(cron.hour()) - offset / 3600, 24);
              entry.fix(
                  "Give the time in UTC",
                  cron.changedTo(cron.with(cron.minute(), String.valueOf(hour), "UTC")));
            }
          });
        });
  }

  private static Optional<ZoneOffsetTransition> firstChangeHit(Cron cron) {
    Schedule onTheWall = Schedule.parse(cron.with(cron.minute(), cron.hour(), "UTC"));
    ZoneRules rules = cron.zone().getRules();
    return Stream.iterate(
            rules.nextTransition(Instant.ofEpochMilli(Cron.EPOCH)),
            Objects::nonNull,
            change -> rules.nextTransition(change.getInstant()))
        .limit(CLOCK_CHANGES)
        .filter(change -> {
          long before = change.getDateTimeBefore().toInstant(ZoneOffset.UTC).toEpochMilli();
          long after = change.getDateTimeAfter().toInstant(ZoneOffset.UTC).toEpochMilli();
          return onTheWall.next(0, Math.min(before, after) - 1) < Math.max(before, after);
        })
        .findFirst();
  }

  static void cronEveryMinute(Pipeline pipeline, Report report) {
    forEachCron(
        pipeline,
        (task, cron) -> {
          if (cron.minute().equals("*") && cron.hour().matches("[\\d,]+|\\*/([2-9]|\\d\\d)")) {
            report
                .add(
                    Rule.CRON_EVERY_MINUTE,
                    cron.property().span(),
                    "The minute is *, so %s runs sixty times in each of its hours, and not once."
                        .formatted(task.name()),
                    "Give a minute, such as 0.")
                .fix(
                    "Run on the hour",
                    cron.changedTo(cron.with("0", cron.hour(), cron.zone().getId())));
          }
        });
  }

  static void dailyInterval(Pipeline pipeline, Report report) {
    for (CheckedTask task : pipeline.tasks()) {
      if (Cron.of(task, pipeline).isEmpty()
          && pipeline.schedule(task).filter(every -> every.next(0, 0) % DAY == 0).isPresent()) {
        String comment = pipeline.inventory().setting(task.id(), Setting.COMMENT).orElse("");
        boolean meansATime =
            TIME_OF_DAY.matcher(task.name() + " " + comment).find() || today(task).isPresent();
        report.add(
            Rule.DAILY_INTERVAL,
            meansATime ? Severity.WARNING : Severity.HINT,
            pipeline.inventory().property(task.id(), Setting.SCHEDULE).orElseThrow().span(),
            "An interval counts from the last RESUME, so %s runs at whatever time of day it was last deployed."
                .formatted(task.name()),
            "Use a cron schedule for a time of day.");
      }
    }
  }

  static void cronZone(Pipeline pipeline, Report report) {
    ZoneId account =
        pipeline.design().map(design -> design.settings().timezone()).orElse(ZoneOffset.UTC);
    forEachCron(
        pipeline,
        (root, cron) -> {
          for (CheckedTask task :
              cron.hour().matches("[\\d,]+")
                  ? pipeline.graphOf(root).tasks()
                  : List.<CheckedTask>of()) {
            boolean zoneIsSet =
                pipeline.inventory().inherited(task.id(), Setting.TIMEZONE).isPresent()
                    || task.body().steps().stream()
                        .anyMatch(step -> step.statement() instanceof Command.AlterSession);
            if (!zoneIsSet && !cron.zone().getRules().equals(account.getRules())) {
              today(task)
                  .ifPresent(span -> {
                    Report.Entry entry =
                        report.add(
                            Rule.CRON_ZONE,
                            span,
                            "The schedule is in %s, but the body runs in the account's time zone, where the date may be another."
                                .formatted(cron.zone()),
                            "Set TIMEZONE on the task.");
                    task.tree()
                        .ifPresent(tree ->
                            entry.fix(
                                "Set the task's TIMEZONE",
                                SourceEdit.property(
                                    tree.header(),
                                    tree.header().properties().isEmpty()
                                        ? tree.header().span()
                                        : tree.header().properties().getLast().span(),
                                    "TIMEZONE",
                                    Identifiers.literal(cron.zone().getId()))));
                  });
            }
          }
        });
  }

  private static Optional<Span> today(CheckedTask task) {
    return task.body().steps().stream()
        .flatMap(step -> Trees.expressions(step.statement()).stream())
        .filter(
            expr -> expr instanceof Expr.Call call && call.function().last().equals("CURRENT_DATE"))
        .map(Expr::span)
        .findFirst();
  }
}
