package dev.freshet.scenario;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.scenario.model.Step;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a feed, a step, a fault, a check or a stand-in as YAML keys. Keys that have their default
 * value are left out.
 */
final class PartYaml {
  /** Values as YAML text. */
  final SequencedMap<String, String> values = new LinkedHashMap<>();

  final SequencedMap<String, PartYaml> mappings = new LinkedHashMap<>();

  static String listKey(ScenarioPart part) {
    return switch (part) {
      case Feed _ -> "feeds";
      case Step _ -> "steps";
      case Fault _ -> "faults";
      case Check _ -> "checks";
      case StandInSetting _ -> "stand_ins";
    };
  }

  static PartYaml of(ScenarioPart part) {
    var yaml = new PartYaml();
    return switch (part) {
      case Feed feed -> FeedYaml.of(feed);
      case Step step -> yaml.time("at", step.at()).text("sql", step.sql());
      case StandInSetting standIn ->
          yaml.text(standIn.key(), standIn.name())
              .list("arguments", standIn.arguments())
              .text("sql", standIn.sql().isEmpty() ? null : standIn.sql())
              .time("takes", standIn.takes().isZero() ? null : standIn.takes());
      case Fault.Strike strike ->
          yaml.fault(strike.kill() ? "kill" : "error", strike)
              .number("times", strike.times(), 1)
              .number("statement", strike.statement(), 1);
      case Fault.Hang hang ->
          yaml.fault("hang", hang)
              .number("times", hang.times(), 1)
              .number("statement", hang.statement(), 1);
      case Fault.WarehouseOutage outage ->
          yaml.fault("warehouse_outage", outage).time("for", outage.length());
      case Fault.FeedOutage outage ->
          yaml.fault("feed_outage", outage).time("for", outage.length());
      case Fault.Burst burst ->
          yaml.fault("burst", burst)
              .time("for", burst.length())
              .number("factor", burst.factor(), 0);
      case Fault.Late late ->
          yaml.fault(late.duplicate() ? "duplicate" : "late", late)
              .time("for", late.length())
              .number("rate", late.rate(), 0)
              .time("by", late.by());
      case Fault.Malformed malformed ->
          yaml.fault("malformed", malformed)
              .time("for", malformed.length())
              .number("rate", malformed.rate(), 0);
      case Fault.Disconnect stop ->
          yaml.fault(stop.rebalance() ? "rebalance" : "crash", stop)
              .time("for", stop.length())
              .word("resume", stop.resume(), Fault.Resume.TOKEN)
              .time("by", stop.by().equals(Fault.Disconnect.USUAL_REWIND) ? null : stop.by());
      case Fault.Slow slow ->
          yaml.fault("slow", slow)
              .time("for", slow.length())
              .time("takes", slow.takes())
              .number("factor", slow.takes() == null ? slow.factor() : 0, 0)
              .number("statement", slow.statement(), 0);
      case Fault.Flaky flaky ->
          yaml.fault("flaky", flaky)
              .time("for", flaky.length())
              .number("rate", flaky.rate(), 0)
              .number("statement", flaky.statement(), 1);
      case Fault.Suspend suspend -> yaml.fault("suspend", suspend).time("for", suspend.length());
      case Fault.Interleave early ->
          yaml.fault("interleave", early).number("statement", early.statement(), 1);
      case Fault.Skip skip -> yaml.fault("skip", skip).number("times", skip.times(), 1);
      case Fault.OfService service -> yaml.fault(wordFor(service.kind()), service);
      case Check.Same same ->
          yaml.text("name", same.name()).list("same", List.of(same.first(), same.second()));
      case Check.None none -> yaml.text("name", none.name()).text("none", none.query());
      case Check.Harmless(String name) -> yaml.flag("harmless", name, "true");
      case Check.Healthy(String name, boolean streams, boolean tasks) ->
          yaml.flag("healthy", name, !tasks ? "streams" : !streams ? "tasks" : "true");
      case Check.Fresh fresh ->
          yaml.text("name", fresh.name())
              .text("stream", fresh.stream())
              .time("max_lag", fresh.maxLag());
    };
  }

  /** The mapping under a key, which is made if there is none. */
  PartYaml mapping(String key) {
    return mappings.computeIfAbsent(key, _ -> new PartYaml());
  }

  static String wordFor(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  <E extends Enum<E>> PartYaml word(String key, @Nullable E choice, @Nullable E unwritten) {
    return text(key, choice == null || choice == unwritten ? null : wordFor(choice));
  }

  private PartYaml flag(String key, String name, String value) {
    return text("name", name.equals(key) ? null : name).text(key, value);
  }

  private PartYaml fault(String kind, Fault fault) {
    text("kind", kind);
    switch (fault) {
      case Fault.OfTask ofTask -> text("task", ofTask.task());
      case Fault.OfService service -> text(service.kind().key(), service.object());
      case Fault.OfFeed ofFeed -> text("feed", ofFeed.feed());
      case Fault.WarehouseOutage outage -> text("warehouse", outage.warehouse());
    }
    return time("at", fault.at());
  }

  PartYaml text(String key, @Nullable String text) {
    if (text != null) {
      values.put(key, YamlEdits.scalar(text));
    }
    return this;
  }

  PartYaml list(String key, List<String> items) {
    if (!items.isEmpty()) {
      values.put(key, items.stream().map(YamlEdits::scalar).collect(joining(", ", "[", "]")));
    }
    return this;
  }

  PartYaml time(String key, @Nullable Duration time) {
    return text(key, time == null ? null : Durations.format(time));
  }

  PartYaml number(String key, double number, double unwritten) {
    if (number != unwritten) {
      values.put(key, BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
    }
    return this;
  }

  /** Every key with its value on one line. */
  SequencedMap<String, String> entries() {
    SequencedMap<String, String> entries = new LinkedHashMap<>(values);
    mappings.forEach((key, mapping) -> entries.put(key, mapping.toLine()));
    return entries;
  }

  String toLine() {
    return YamlEdits.mapping(entries());
  }
}
