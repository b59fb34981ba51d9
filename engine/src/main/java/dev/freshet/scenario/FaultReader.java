package dev.freshet.scenario;

import static dev.freshet.scenario.ScenarioReader.amount;
import static dev.freshet.scenario.ScenarioReader.count;
import static dev.freshet.scenario.ScenarioReader.duration;
import static dev.freshet.scenario.ScenarioReader.optionalDuration;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one item of a scenario's faults. */
final class FaultReader {
  private static final List<String> KINDS =
      List.of(
          "error",
          "kill",
          "hang",
          "flaky",
          "slow",
          "suspend",
          "interleave",
          "skip",
          "refresh_error",
          "rebuild",
          "load_error",
          "warehouse_outage",
          "feed_outage",
          "burst",
          "late",
          "duplicate",
          "malformed",
          "crash",
          "rebalance");
  private static final List<String> KEYS =
      List.of(
          "kind",
          "task",
          "warehouse",
          "feed",
          "table",
          "pipe",
          "at",
          "times",
          "statement",
          "for",
          "takes",
          "factor",
          "rate",
          "by",
          "resume");
  private static final int LARGEST_FACTOR = 1_000_000;
  private static final int LARGEST_BURST = 10_000;

  private final YamlNode node;
  private final Duration at;
  private final @Nullable Duration length;

  private FaultReader(YamlNode node) {
    this.node = node.allowOnly(KEYS);
    this.at = duration(node, "at", Duration.ZERO);
    this.length = optionalDuration(node, "for");
  }

  static Fault read(YamlNode node) {
    return new FaultReader(node).fault();
  }

  private Fault fault() {
    YamlNode kind = node.require("kind");
    return switch (kind.text()) {
      case "error", "kill" ->
          new Fault.Strike(
              kind.text().equals("kill"),
              victim("task", "times", "statement"),
              at,
              number("times"),
              number("statement"));
      case "hang" ->
          new Fault.Hang(
              victim("task", "times", "statement"), at, number("times"), number("statement"));
      case "flaky" ->
          new Fault.Flaky(
              victim("task", "for", "rate", "statement"), at, length, rate(), number("statement"));
      case "slow" -> slow(victim("task", "for", "takes", "factor", "statement"));
      case "suspend" -> new Fault.Suspend(victim("task", "for"), at, length);
      case "interleave" ->
          new Fault.Interleave(victim("task", "statement"), at, number("statement"));
      case "skip" -> new Fault.Skip(victim("task", "times"), at, number("times"));
      case "refresh_error", "rebuild", "load_error" -> {
        Fault.Service service = Fault.Service.valueOf(kind.text().toUpperCase(Locale.ROOT));
        yield new Fault.OfService(service, victim(service.key()), at);
      }
      case "warehouse_outage" -> new Fault.WarehouseOutage(victim("warehouse", "for"), at, length);
      case "feed_outage" -> new Fault.FeedOutage(victim("feed", "for"), at, length);
      case "burst" -> new Fault.Burst(victim("feed", "for", "factor"), at, length, burst());
      case "late", "duplicate" ->
          new Fault.Late(
              kind.text().equals("duplicate"),
              victim("feed", "for", "rate", "by"),
              at,
              length,
              rate(),
              duration(node.require("by")));
      case "malformed" -> new Fault.Malformed(victim("feed", "for", "rate"), at, length, rate());
      case "crash" -> disconnect(false, victim("feed", "for", "resume", "by"), length);
      case "rebalance" ->
          disconnect(
              true,
              victim("feed", "for"),
              requireNonNullElse(length, Fault.Disconnect.USUAL_REBALANCE));
      default ->
          throw kind.error(
              "Unknown kind of fault '" + kind.text() + "'.",
              requireNonNullElse(
                  Suggestions.didYouMean(kind.text(), KINDS),
                  "The kinds are " + String.join(", ", KINDS) + "."));
    };
  }

  /**
   * Reads the name of the fault's target from a key, and refuses any key that this kind of fault
   * does not have.
   */
  private String victim(String key, String... others) {
    node.allowOnly(Stream.concat(Stream.of("kind", key, "at"), Stream.of(others)).toList());
    return EmbeddedSql.readName(node.require(key));
  }

  private int number(String key) {
    return count(node, key, 1, Integer.MAX_VALUE);
  }

  private Fault disconnect(boolean rebalance, String feed, @Nullable Duration lasts) {
    Fault.Resume resume =
        ScenarioReader.choice(node, "resume", Fault.Resume.class).orElse(Fault.Resume.TOKEN);
    if (resume != Fault.Resume.REWIND && node.get("by").isPresent()) {
      throw node.require("by")
          .error("Only a client that rewinds has a use for 'by'.", "Add 'resume: rewind'.");
    }
    return new Fault.Disconnect(
        rebalance, feed, at, lasts, resume, duration(node, "by", Fault.Disconnect.USUAL_REWIND));
  }

  private int burst() {
    node.require("factor");
    return count(node, "factor", 1, LARGEST_BURST);
  }

  private Fault slow(String task) {
    if (node.get("takes").isPresent() == node.get("factor").isPresent()) {
      throw node.error(
          "A slow fault needs either 'takes' or 'factor'.",
          "Write one, as in 'takes: 150s' or 'factor: 10'.");
    }
    double factor = node.get("factor").map(ScenarioReader::amount).orElse(1.0);
    if (factor == 0 || factor > LARGEST_FACTOR) {
      throw node.require("factor")
          .error("Expected a factor above 0, up to " + LARGEST_FACTOR + ".", null);
    }
    int statement = node.get("statement").isPresent() ? number("statement") : 0;
    if (statement > 0 && node.get("factor").isPresent()) {
      throw node.require("statement")
          .error("A factor slows every statement.", "Write 'takes' to slow just one.");
    }
    return new Fault.Slow(task, at, length, optionalDuration(node, "takes"), factor, statement);
  }

  private double rate() {
    YamlNode written = node.require("rate");
    double rate = amount(written);
    if (rate == 0 || rate > 1) {
      throw written.error("Expected a rate above 0, up to 1.", "For one in five, write 0.2.");
    }
    return rate;
  }
}
