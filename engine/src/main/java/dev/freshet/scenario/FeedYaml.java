package dev.freshet.scenario;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import java.time.Duration;
import java.util.Locale;
import java.util.NavigableMap;

/** Writes a feed as YAML keys. */
final class FeedYaml {
  private FeedYaml() {}

  static PartYaml of(Feed feed) {
    PartYaml yaml = new PartYaml().text("into", feed.into()).time("every", feed.every());
    if (!feed.volume().rates().isEmpty()) {
      yaml.values.put("rate", rates(feed.volume().rates()));
    } else if (feed.makesUpRows()) {
      yaml.number("rows", feed.rows(), 0);
    }
    yaml.number("scale", feed.volume().scale(), 1)
        .time("from", feed.from().isZero() ? null : feed.from())
        .time("until", feed.until())
        .text("key", feed.key());
    Feed.Mix mix = feed.mix();
    if (!mix.equals(Feed.Mix.INSERTS)) {
      yaml.mapping("mix")
          .number("insert", mix.insert(), 0)
          .number("update", mix.update(), 0)
          .number("delete", mix.delete(), 0);
    }
    addRoute(yaml, feed.route());
    feed.columns().forEach((column, sql) -> yaml.mapping("columns").text(column, sql));
    return yaml;
  }

  private static String rates(NavigableMap<Duration, Double> rates) {
    var steps = new PartYaml();
    rates.forEach((from, rate) -> steps.number(Durations.format(from), rate, -1));
    return rates.lastKey().isZero() ? steps.values.firstEntry().getValue() : steps.toLine();
  }

  private static void addRoute(PartYaml feed, FeedRoute route) {
    switch (route) {
      case FeedRoute.Direct _ -> {}
      case FeedRoute.Replay replay ->
          feed.mapping("replay")
              .text("file", replay.file())
              .text("time", replay.time())
              .number("speed", replay.speed(), 1)
              .word("dates", replay.dates(), null)
              .word("decimal", replay.decimal(), null);
      case FeedRoute.Files files ->
          feed.mapping("files")
              .text("name", files.name())
              .text("like", files.like())
              .text("header", files.header() ? "true" : null)
              .text(
                  "delimiter", files.delimiter() == ',' ? null : String.valueOf(files.delimiter()))
              .text("copy", files.copy())
              .text(
                  "format",
                  files.format() == null ? null : files.format().name().toLowerCase(Locale.ROOT))
              .text("root", files.root());
      case FeedRoute.Channels client when client.topic() == null ->
          addClient(feed.mapping("channels").number("count", client.count(), 0), client)
              .word("on_error", client.onError(), FeedRoute.OnError.CONTINUE);
      case FeedRoute.Channels kafka ->
          addClient(
                  feed.mapping("kafka")
                      .text("topic", kafka.topic())
                      .number("partitions", kafka.count(), 1),
                  kafka)
              .text(
                  "tolerance",
                  kafka.onError() == FeedRoute.OnError.CONTINUE && kafka.deadLetters() == null
                      ? "all"
                      : null)
              .text("dead_letters", kafka.deadLetters())
              .word("validation", kafka.validation(), FeedRoute.Validation.CLIENT_SIDE);
    }
  }

  private static PartYaml addClient(PartYaml yaml, FeedRoute.Channels client) {
    return yaml.word("sdk", client.sdk(), ChannelFlush.Sdk.HIGH_PERFORMANCE)
        .time("flush", client.flush())
        .text("by", client.by());
  }
}
