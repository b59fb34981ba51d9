package dev.freshet.scenario;

import static dev.freshet.scenario.ScenarioReader.amount;
import static dev.freshet.scenario.ScenarioReader.choice;
import static dev.freshet.scenario.ScenarioReader.count;
import static dev.freshet.scenario.ScenarioReader.duration;
import static dev.freshet.scenario.ScenarioReader.optionalDuration;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.datafile.FileType;
import dev.freshet.datafile.table.DateOrder;
import dev.freshet.datafile.table.DecimalMark;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.scenario.model.Volume;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one item of a scenario's feeds. */
final class FeedReader {
  private static final List<String> KEYS =
      List.of(
          "into",
          "every",
          "rows",
          "rate",
          "scale",
          "from",
          "until",
          "key",
          "mix",
          "columns",
          "replay",
          "files",
          "channels",
          "kafka");
  private static final List<String> ROUTES = List.of("replay", "files", "channels", "kafka");
  private static final int MOST_ROWS = 10_000_000;
  private static final int LARGEST_SCALE = 1_000_000;
  private static final int MOST_CHANNELS = 256;
  private static final Duration LONGEST_FLUSH = Duration.ofMinutes(10);

  private FeedReader() {}

  static Feed read(YamlNode node) {
    FeedRoute route = route(node.allowOnly(KEYS));
    Duration every =
        duration(
            node,
            "every",
            route instanceof FeedRoute.Channels
                ? FeedRoute.Channels.DEFAULT_EVERY
                : Feed.DEFAULT_EVERY);
    if (every.isZero()) {
      throw node.require("every")
          .error(
              "A feed needs some time between its batches.",
              "For one batch, make it as long as the duration.");
    }
    Duration from = duration(node, "from", Duration.ZERO);
    Duration until = optionalDuration(node, "until");
    if (until != null && until.compareTo(from) <= 0) {
      throw node.require("until")
          .error(
              "The feed ends before its first batch.",
              "Both 'from' and 'until' count from the start of the run.");
    }
    SequencedMap<String, String> columns = new LinkedHashMap<>();
    for (YamlNode.Entry column : node.get("columns").map(YamlNode::entries).orElse(List.of())) {
      columns.put(EmbeddedSql.readName(column.key()), EmbeddedSql.readExpression(column.value()));
    }
    return new Feed(
        EmbeddedSql.readName(node.require("into")),
        every,
        count(node, "rows", Feed.DEFAULT_ROWS, MOST_ROWS),
        from,
        until,
        name(node, "key"),
        node.get("mix").map(FeedReader::mix).orElse(Feed.Mix.INSERTS),
        Collections.unmodifiableSequencedMap(columns),
        volume(node, every),
        route);
  }

  private static Feed.Mix mix(YamlNode node) {
    node.allowOnly(List.of("insert", "update", "delete"));
    Function<String, Double> share = key -> node.get(key).map(ScenarioReader::amount).orElse(0.0);
    var mix = new Feed.Mix(share.apply("insert"), share.apply("update"), share.apply("delete"));
    if (mix.insert() + mix.update() + mix.delete() == 0) {
      throw node.error(
          "This mix holds no change.", "Give insert, update or delete a share above 0.");
    }
    return mix;
  }

  private static Volume volume(YamlNode feed, Duration every) {
    int scale = count(feed, "scale", 1, LARGEST_SCALE);
    Map<Duration, Double> rates = new HashMap<>();
    feed.get("rate")
        .ifPresent(rate -> {
          refuse(feed, "a rate", "rows");
          if (rate.isMapping()) {
            rate.entries().forEach(step -> rates.put(duration(step.key()), amount(step.value())));
          } else {
            rates.put(Duration.ZERO, amount(rate));
          }
          if (rates.values().stream()
              .anyMatch(each -> each * every.toMillis() / 1000 / scale > MOST_ROWS)) {
            throw rate.error(
                "At this rate a batch has more than " + MOST_ROWS + " rows.",
                "Let one row stand for many, as in 'scale: 1000'.");
          }
        });
    return new Volume(scale, Collections.emptyNavigableMap()).withRates(rates);
  }

  private static FeedRoute route(YamlNode feed) {
    List<YamlNode.Entry> given =
        feed.entries().stream().filter(entry -> ROUTES.contains(entry.key().text())).toList();
    if (given.isEmpty()) {
      return FeedRoute.DIRECT;
    } else if (given.size() > 1) {
      throw given
          .getLast()
          .key()
          .error("A feed can have only one of " + String.join(", ", ROUTES) + ".", null);
    }
    String kind = given.getFirst().key().text();
    YamlNode node = given.getFirst().value();
    refuse(feed, "'" + kind + "'", "mix");
    return switch (kind) {
      case "replay" -> replay(feed, node);
      case "files" -> files(feed, node);
      case "kafka" -> kafka(node);
      default -> channels(node);
    };
  }

  private static FeedRoute replay(YamlNode feed, YamlNode node) {
    refuse(feed, "'replay'", "rows", "rate", "key");
    node.allowOnly(List.of("file", "time", "speed", "dates", "decimal"));
    double speed = node.get("speed").map(ScenarioReader::amount).orElse(1.0);
    if (speed == 0) {
      throw node.require("speed")
          .error("Expected a speed above 0.", "For an hour in a minute, write 60.");
    }
    return new FeedRoute.Replay(
        node.require("file").text(),
        node.require("time").text(),
        speed,
        choice(node, "dates", DateOrder.class).orElse(null),
        choice(node, "decimal", DecimalMark.class).orElse(null));
  }

  private static FeedRoute files(YamlNode feed, YamlNode node) {
    node.allowOnly(List.of("name", "like", "header", "delimiter", "copy", "format", "root"));
    String copy = node.get("copy").map(YamlNode::text).orElse(null);
    if (copy != null) {
      refuse(feed, "'copy'", "rows", "rate", "key", "columns");
      refuse(node, "'copy'", "like", "header", "delimiter", "format", "root");
    }
    String name =
        node.get("name")
            .map(YamlNode::text)
            .orElse(copy == null ? FeedRoute.Files.MADE_UP_NAME : FeedRoute.Files.COPIED_NAME);
    if (!FeedRoute.Files.isPath(name, copy != null)) {
      throw node.require("name")
          .error(
              "This is not a path for a file.",
              "Write one such as orders/{date}/{n}.csv.gz. With 'copy' it may hold {name}.");
    } else if (copy == null && !FeedRoute.Files.canMakeUp(name)) {
      throw node.require("name")
          .error(
              "Freshet cannot make files of this type.",
              "It packs files as .gz, .bz2, .zst or .deflate.");
    }
    String delimiter = node.get("delimiter").map(YamlNode::text).orElse(",");
    if (!FeedRoute.Files.isDelimiter(delimiter)) {
      throw node.require("delimiter")
          .error(
              "A delimiter is one character, and no quote or line end.",
              "For a tab, write \"\\t\".");
    }
    String root = node.get("root").map(YamlNode::text).orElse(null);
    if (root != null && !root.matches("[A-Za-z_][\\w.-]*")) {
      throw node.require("root")
          .error("This is not a name for an XML element.", "Write one such as orders.");
    }
    return new FeedRoute.Files(
        name,
        name(node, "like"),
        node.get("header").map(YamlNode::bool).orElse(false),
        delimiter.charAt(0),
        copy,
        choice(node, "format", FileType.class).orElse(null),
        root);
  }

  private static FeedRoute channels(YamlNode node) {
    node.allowOnly(List.of("count", "sdk", "flush", "by", "on_error"));
    FeedRoute.OnError onError =
        choice(node, "on_error", FeedRoute.OnError.class).orElse(FeedRoute.OnError.CONTINUE);
    if (onError != FeedRoute.OnError.CONTINUE && sdk(node) != ChannelFlush.Sdk.CLASSIC) {
      throw node.require("on_error")
          .error("The high-performance SDK always goes on after a bad row.", "Add 'sdk: classic'.");
    }
    return new FeedRoute.Channels(
        null,
        count(node, "count", 1, MOST_CHANNELS),
        sdk(node),
        flush(node),
        name(node, "by"),
        onError,
        null,
        FeedRoute.Validation.CLIENT_SIDE);
  }

  private static FeedRoute kafka(YamlNode node) {
    node.allowOnly(
        List.of(
            "topic",
            "partitions",
            "sdk",
            "flush",
            "by",
            "tolerance",
            "dead_letters",
            "validation"));
    FeedRoute.Validation validation =
        choice(node, "validation", FeedRoute.Validation.class)
            .orElse(FeedRoute.Validation.CLIENT_SIDE);
    if (validation == FeedRoute.Validation.SERVER_SIDE && sdk(node) == ChannelFlush.Sdk.CLASSIC) {
      throw node.require("validation")
          .error("The classic connector always checks a record itself.", "Remove 'sdk: classic'.");
    }
    String deadLetters = node.get("dead_letters").map(FeedReader::topic).orElse(null);
    String tolerance =
        node.get("tolerance").map(YamlNode::text).orElse(deadLetters == null ? "none" : "all");
    if (!tolerance.matches(deadLetters == null ? "none|all" : "all")) {
      throw node.require("tolerance")
          .error(
              "Expected none or all here.", "Only with all do records reach a dead-letter topic.");
    }
    return new FeedRoute.Channels(
        topic(node.require("topic")),
        count(node, "partitions", 1, MOST_CHANNELS),
        sdk(node),
        flush(node),
        name(node, "by"),
        tolerance.equals("all") ? FeedRoute.OnError.CONTINUE : FeedRoute.OnError.ABORT,
        deadLetters,
        validation);
  }

  private static String topic(YamlNode node) {
    if (!node.text().matches("[\\w.-]{1,249}")) {
      throw node.error(
          "Kafka has no such name for a topic.", "Use letters, digits, '.', '_' and '-'.");
    }
    return node.text();
  }

  private static ChannelFlush.Sdk sdk(YamlNode node) {
    return choice(node, "sdk", ChannelFlush.Sdk.class).orElse(ChannelFlush.Sdk.HIGH_PERFORMANCE);
  }

  private static @Nullable Duration flush(YamlNode node) {
    Duration flush = optionalDuration(node, "flush");
    if (flush != null && (flush.toSeconds() < 1 || flush.compareTo(LONGEST_FLUSH) > 0)) {
      throw node.require("flush").error("A client flushes every 1s to 10m.", null);
    }
    return flush;
  }

  private static @Nullable String name(YamlNode mapping, String key) {
    return mapping.get(key).map(EmbeddedSql::readName).orElse(null);
  }

  private static void refuse(YamlNode mapping, String reason, String... keys) {
    for (String key : keys) {
      if (mapping.get(key).isPresent()) {
        throw mapping
            .require(key)
            .error(
                "A feed with " + reason + " has no use for '" + key + "'.",
                "Remove one of the two.");
      }
    }
  }
}
