package dev.freshet.designer.scenario;

import dev.freshet.design.TableColumn;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;

/** The kinds of delivery that the form offers for a feed's rows. */
enum FeedWay {
  DIRECT("Made-up changes"),
  KAFKA("Kafka messages"),
  CHANNELS("Snowpipe Streaming"),
  REPLAY("A replay of a file"),
  MADE_UP_FILES("Made-up files"),
  COPIED_FILES("Files of the workspace");

  private final String words;

  FeedWay(String words) {
    this.words = words;
  }

  static FeedWay of(Feed feed) {
    return switch (feed.route()) {
      case FeedRoute.Direct _ -> DIRECT;
      case FeedRoute.Replay _ -> REPLAY;
      case FeedRoute.Files files -> files.copy() == null ? MADE_UP_FILES : COPIED_FILES;
      case FeedRoute.Channels client -> client.topic() == null ? CHANNELS : KAFKA;
    };
  }

  static List<FeedWay> into(ObjectKind kind) {
    return kind == ObjectKind.STAGE
        ? List.of(MADE_UP_FILES, COPIED_FILES)
        : List.of(DIRECT, KAFKA, CHANNELS, REPLAY);
  }

  /** A default route of this kind, with names that suit the feed's target. */
  FeedRoute routeFor(Feed feed, List<TableColumn> columns) {
    String name =
        Parser.name(feed.into()).last().toLowerCase(Locale.ROOT).replaceAll("[^\\w.-]", "_");
    String time =
        columns.stream()
            .filter(column -> column.type().matches("(?i)(TIMESTAMP|DATE).*"))
            .map(TableColumn::name)
            .findFirst()
            .orElse("time");
    return switch (this) {
      case DIRECT -> FeedRoute.DIRECT;
      case KAFKA -> FeedRoute.Channels.of(name);
      case CHANNELS -> FeedRoute.Channels.of(null);
      case REPLAY ->
          new FeedRoute.Replay(
              "data/" + name + ".csv", time.toLowerCase(Locale.ROOT), 1, null, null);
      case MADE_UP_FILES -> FeedRoute.Files.MADE_UP;
      case COPIED_FILES ->
          new FeedRoute.Files(
              FeedRoute.Files.COPIED_NAME, null, false, ',', "data/*.csv", null, null);
    };
  }

  void addFields(KeyForm form) {
    switch (this) {
      case DIRECT ->
          form.field("Share of inserts", "", "mix", "insert")
              .field("Updates", "0", "mix", "update")
              .field("Deletes", "0", "mix", "delete");
      case KAFKA ->
          addClient(
                  form.wide("Topic", "", "kafka", "topic")
                      .field("Partitions", "1", "kafka", "partitions"),
                  "kafka")
              .choice(
                  "Tolerate bad records",
                  "all with a dead-letter topic, else none",
                  List.of("none", "all"),
                  "kafka",
                  "tolerance")
              .choice("Validation", "client_side", List.of("server_side"), "kafka", "validation")
              .wide("Dead-letter topic", "none", "kafka", "dead_letters");
      case CHANNELS ->
          addClient(form.field("Channels", "1", "channels", "count"), "channels")
              .choice(
                  "On a bad row",
                  "continue",
                  List.of("skip_batch", "abort"),
                  "channels",
                  "on_error");
      case REPLAY ->
          form.wide("CSV, JSON Lines, Parquet or Avro file", "", "replay", "file")
              .field("Time column", "", "replay", "time")
              .field("Speed", "1", "replay", "speed")
              .choice(
                  "Dates such as 01/02/2026",
                  "as the file shows",
                  List.of("day_first", "month_first"),
                  "replay",
                  "dates")
              .choice(
                  "Decimal mark",
                  "as the file shows",
                  List.of("point", "comma"),
                  "replay",
                  "decimal");
      case MADE_UP_FILES ->
          form.wide("Path on the stage", FeedRoute.Files.MADE_UP_NAME, "files", "name")
              .wide("Columns like those of table", "none", "files", "like")
              .choice(
                  "Format",
                  "as the path ends",
                  List.of("csv", "json", "parquet", "avro", "orc", "xml"),
                  "files",
                  "format")
              .choice("Header row", "false", List.of("true"), "files", "header")
              .field("Delimiter", ",", "files", "delimiter")
              .field("XML root", "none", "files", "root");
      case COPIED_FILES ->
          form.wide("Files, one for each batch", "", "files", "copy")
              .wide("Path on the stage", FeedRoute.Files.COPIED_NAME, "files", "name");
    }
  }

  private static KeyForm addClient(KeyForm form, String key) {
    return form.field("Chosen by field", "in turn", key, "by")
        .field("Flush every", "usual", key, "flush")
        .choice("Kind of client", "high_performance", List.of("classic"), key, "sdk");
  }

  @Override
  public String toString() {
    return words;
  }
}
