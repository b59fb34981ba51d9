package dev.freshet.tuning;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.gesture.Tuning;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What to try for one task graph or dynamic table: every schedule combined with every kind of
 * compute.
 *
 * @param subject a root task, or a dynamic table
 */
public record Choices(
    ObjectId subject,
    List<Duration> intervals,
    boolean triggered,
    List<WarehouseSize> sizes,
    boolean serverless) {
  private static final List<Duration> USUAL_INTERVALS =
      Stream.of(1, 5, 15, 60, 360).map(Duration::ofMinutes).toList();
  private static final Duration SHORTEST = Duration.ofSeconds(10);
  private static final Duration LONGEST = Duration.ofDays(8);

  /** What can be varied. Those that consume a stream come first. */
  public static List<ObjectId> subjects(Design design) {
    return Stream.concat(
            design.taskGraphs().stream()
                .map(TaskGraph::root)
                .filter(root ->
                    design.canStart(design.find(root).orElseThrow()) && !design.isSuspended(root))
                .sorted(
                    Comparator.comparing(root -> design.before(root, Edge.Kind.CONSUME).isEmpty())),
            design.objects(ObjectKind.DYNAMIC_TABLE).stream()
                .filter(table ->
                    table
                        .property("TARGET_LAG")
                        .filter(lag -> !lag.equalsIgnoreCase("DOWNSTREAM"))
                        .isPresent())
                .map(DesignObject::id))
        .toList();
  }

  /**
   * The default choices: the intervals that fire at least twice in the scenario, and the sizes near
   * the current one.
   */
  public static Choices usual(Design design, Scenario scenario, ObjectId subject) {
    boolean isTask = subject.family() == ObjectKind.TASK;
    int present =
        design
            .property(subject, Setting.WAREHOUSE)
            .flatMap(name -> design.find(ObjectKind.WAREHOUSE, Parser.name(name)))
            .flatMap(warehouse -> warehouse.property(Setting.WAREHOUSE_SIZE))
            .map(size -> WarehouseSize.parse(size).creditsPerHour())
            .orElse(1);
    return new Choices(
        subject,
        USUAL_INTERVALS.stream()
            .filter(interval ->
                interval.toMinutes() == 1
                    || interval.multipliedBy(2).compareTo(scenario.duration()) <= 0)
            .toList(),
        !design.before(subject, Edge.Kind.CONSUME).isEmpty()
            || !design.before(subject, Edge.Kind.TRIGGER).isEmpty(),
        Arrays.stream(WarehouseSize.values())
            .filter(size ->
                size.creditsPerHour() >= present / 2 && size.creditsPerHour() <= present * 2)
            .toList(),
        isTask);
  }

  /** With the starts of a list such as "1m, 15m, triggered". */
  public Choices withStarts(String typed) {
    List<String> words = words(typed, "schedule, such as 5m or triggered");
    return new Choices(
        subject,
        words.stream()
            .filter(word -> !word.equals("triggered"))
            .map(Choices::interval)
            .distinct()
            .toList(),
        words.contains("triggered"),
        sizes,
        serverless);
  }

  /** With the compute of a list such as "xsmall, medium, serverless". */
  public Choices withCompute(String typed) {
    List<String> words = words(typed, "size, such as xsmall or serverless");
    return new Choices(
        subject,
        intervals,
        triggered,
        words.stream()
            .filter(word -> !word.equals("serverless"))
            .map(Choices::size)
            .distinct()
            .toList(),
        words.contains("serverless"));
  }

  /** As {@link #withStarts} reads them. */
  public String starts() {
    return list(intervals.stream().map(Durations::format), triggered, "triggered");
  }

  /** As {@link #withCompute} reads it. */
  public String compute() {
    return list(
        sizes.stream().map(size -> size.name().toLowerCase(Locale.ROOT)), serverless, "serverless");
  }

  List<Tuning> tunings() {
    List<Tuning.Start> starts = new ArrayList<>();
    if (triggered) {
      starts.add(new Tuning.Triggered());
    }
    intervals.forEach(interval -> starts.add(new Tuning.Every(interval)));
    List<Tuning> all = new ArrayList<>();
    for (Tuning.Start start : starts) {
      sizes.forEach(size -> all.add(new Tuning(start, size)));
      if (serverless) {
        all.add(new Tuning(start, null));
      }
    }
    return all;
  }

  private static String list(Stream<String> words, boolean withLast, String last) {
    return Stream.concat(words, Stream.of(last).filter(_ -> withLast)).collect(joining(", "));
  }

  private static List<String> words(String typed, String wanted) {
    List<String> words =
        Pattern.compile("[,;]")
            .splitAsStream(typed.toLowerCase(Locale.ROOT))
            .map(String::strip)
            .filter(word -> !word.isEmpty())
            .toList();
    if (words.isEmpty()) {
      throw new InputException("Give at least one " + wanted + ".");
    }
    return words;
  }

  private static Duration interval(String word) {
    return Durations.parse(word)
        .filter(length ->
            length.compareTo(SHORTEST) >= 0
                && length.compareTo(LONGEST) <= 0
                && length.toMillisPart() == 0)
        .orElseThrow(() ->
            new InputException(
                "'"
                    + word
                    + "' is no schedule. Write triggered, or a length from 10s to 8d, with commas"
                    + " between them."));
  }

  private static WarehouseSize size(String word) {
    try {
      return WarehouseSize.parse(word);
    } catch (SqlException unknown) {
      throw new InputException(
          "'"
              + word
              + "' is no size. Write serverless, xsmall, small, medium, large, xlarge and so on,"
              + " with commas between them.",
          unknown);
    }
  }
}
