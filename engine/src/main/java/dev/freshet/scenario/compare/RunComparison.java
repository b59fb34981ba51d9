package dev.freshet.scenario.compare;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.Account;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.StreamSample;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.workspace.TextDiff;
import dev.freshet.scenario.model.Durations;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import dev.freshet.store.Timeline;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two stored runs, side by side.
 *
 * @param tables the final tables that differ
 * @param edits how the design and the scenario differ
 */
public record RunComparison(
    StoredRun first,
    StoredRun second,
    List<Line> lines,
    List<PairedRows> tables,
    List<TextDiff.Line> edits) {
  private static final String ABSENT = "absent";

  /**
   * One measure of both runs.
   *
   * @param subject the full name of what was measured, or nothing for the whole run
   */
  public record Line(
      String measure, String subject, String first, String second, boolean differs) {}

  public static RunComparison of(RunStore store, StoredRun first, StoredRun second) {
    List<Timeline> both = List.of(store.timeline(first), store.timeline(second));
    List<Line> lines = new ArrayList<>();
    add(
        lines,
        "Checks that hold",
        both,
        run ->
            Map.of(
                "",
                run.checks().stream().filter(CheckResult::ok).count()
                    + " of "
                    + run.checks().size()));
    add(
        lines,
        "Credits, estimated",
        both,
        run -> Map.of("", String.format(Locale.ROOT, "%.2f", run.run().result().credits())));
    add(
        lines,
        "Failed attempts",
        both,
        run -> byName(run.tasks(), Timeline.TaskLane::name, RunComparison::failures));
    add(
        lines,
        "Longest lag",
        both,
        run ->
            byName(
                run.streams(),
                Timeline.StreamLane::name,
                lane ->
                    Durations.format(
                        Duration.ofMillis(longestLag(lane, run.end()))
                            .truncatedTo(ChronoUnit.SECONDS))));
    Snapshot newer = Snapshot.of(store.files(second));
    Design design = Design.of(newer, second.setup().environment());
    SequencedMap<ObjectId, TableContents> before = finalTables(store, first);
    SequencedMap<ObjectId, TableContents> after = finalTables(store, second);
    List<PairedRows> tables = new ArrayList<>();
    for (ObjectId id :
        Stream.concat(before.keySet().stream(), after.keySet().stream()).distinct().toList()) {
      TableContents one = before.get(id);
      TableContents other = after.get(id);
      Optional<PairedRows> found =
          one == null || other == null
              ? Optional.empty()
              : PairedRows.between(
                  id,
                  one.rows(),
                  other.rows(),
                  DesignColumns.keyOf(design, id),
                  first.setup().zone());
      found.ifPresent(tables::add);
      boolean reshaped =
          one == null
              || other == null
              || !one.rows().columnNames().equals(other.rows().columnNames());
      lines.add(
          new Line(
              "Final rows", id.toString(), size(one), size(other), reshaped || found.isPresent()));
    }
    return new RunComparison(
        first,
        second,
        List.copyOf(lines),
        List.copyOf(tables),
        TextDiff.between(whatRan(Snapshot.of(store.files(first)), first), whatRan(newer, second)));
  }

  /** The pipeline, and under one name whichever scenario the run had. */
  private static Snapshot whatRan(Snapshot files, StoredRun run) {
    return TextDiff.pipelineOf(files)
        .with("the scenario", files.text(files.scenarioFile(run.setup().scenario())));
  }

  private static void add(
      List<Line> lines,
      String measure,
      List<Timeline> both,
      Function<Timeline, Map<String, String>> values) {
    Map<String, String> first = values.apply(both.getFirst());
    Map<String, String> second = values.apply(both.getLast());
    Stream.concat(first.keySet().stream(), second.keySet().stream())
        .distinct()
        .forEach(subject -> {
          String one = first.getOrDefault(subject, ABSENT);
          String other = second.getOrDefault(subject, ABSENT);
          lines.add(new Line(measure, subject, one, other, !one.equals(other)));
        });
  }

  private static <T> Map<String, String> byName(
      List<T> lanes, Function<T, String> name, Function<T, String> value) {
    Map<String, String> values = new LinkedHashMap<>();
    lanes.forEach(lane -> values.put(name.apply(lane), value.apply(lane)));
    return values;
  }

  private static String failures(Timeline.TaskLane task) {
    return task.attempts().stream().filter(attempt -> attempt.state().isFailure()).count()
        + " of "
        + task.attempts().stream().filter(attempt -> attempt.state() != RunState.SKIPPED).count();
  }

  private static long longestLag(Timeline.StreamLane stream, long end) {
    long longest = 0;
    long until = end;
    for (StreamSample sample : stream.samples().reversed()) {
      longest = Math.max(longest, until - requireNonNullElse(sample.waitingSince(), until));
      until = sample.time();
    }
    return longest;
  }

  private static SequencedMap<ObjectId, TableContents> finalTables(RunStore store, StoredRun run) {
    try (Account account =
        Account.restore(
            run.setup().accountSettings(_ -> {}), store.image(run, run.result().end()))) {
      return TableContents.allOf(account);
    }
  }

  private static String size(@Nullable TableContents table) {
    return table == null ? ABSENT : String.valueOf(table.size());
  }
}
