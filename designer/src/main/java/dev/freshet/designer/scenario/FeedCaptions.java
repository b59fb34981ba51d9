package dev.freshet.designer.scenario;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Collections;
import java.util.Locale;
import java.util.stream.Stream;

/** The two lines of words on a feed's card. */
final class FeedCaptions {
  private FeedCaptions() {}

  static String pace(Feed feed) {
    String every = " every " + Durations.format(feed.every());
    if (!feed.volume().rates().isEmpty()) {
      var peak = new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT));
      return (feed.volume().rates().size() > 1 ? "up to " : "")
          + peak.format(Collections.max(feed.volume().rates().values()))
          + " a second";
    }
    return switch (feed.route()) {
      case FeedRoute.Direct _ -> Widgets.count(feed.rows(), "change") + every;
      case FeedRoute.Channels _ -> Widgets.count(feed.rows(), "row") + every;
      case FeedRoute.Files _ -> "a file" + every;
      case FeedRoute.Replay _ -> "replayed" + every;
    };
  }

  static String manner(Feed feed) {
    return switch (feed.route()) {
      case FeedRoute.Direct _ -> kindsOf(feed.mix());
      case FeedRoute.Channels client ->
          client.topic() == null
              ? Widgets.count(client.count(), "channel")
              : "Kafka, " + Widgets.count(client.count(), "partition");
      case FeedRoute.Files files -> requireNonNullElse(files.copy(), files.name());
      case FeedRoute.Replay replay -> replay.file();
    };
  }

  private static String kindsOf(Feed.Mix mix) {
    return Stream.of(
            mix.insert() > 0 ? "inserts" : "",
            mix.update() > 0 ? "updates" : "",
            mix.delete() > 0 ? "deletes" : "")
        .filter(kind -> !kind.isEmpty())
        .collect(joining(", "));
  }
}
