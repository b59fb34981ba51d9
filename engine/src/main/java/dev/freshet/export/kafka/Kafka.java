package dev.freshet.export.kafka;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.sql.token.Identifiers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A JSON array with one connector for each topic, as Kafka Connect's REST interface takes it. */
public final class Kafka {
  private static final String PACKAGE = "com.snowflake.kafka.connector.";
  private static final long LONGEST_LAG_SECONDS = 600;

  private Kafka() {}

  public static Export of(Design design, List<TopicFeed> feeds) {
    DeployableDesign.requireClear(design);
    if (feeds.isEmpty()) {
      throw new InputException("The design has no source table for Kafka to fill.");
    }
    List<String> warnings =
        new ArrayList<>(
            List.of(
                "Fill in what stands in <ANGLE_BRACKETS>, and check the topics. Keep the private"
                    + " key out of git."));
    ArrayNode connectors = JsonMapper.shared().createArrayNode();
    for (TopicFeed feed : feeds) {
      ObjectNode connector = connectors.addObject();
      boolean shared =
          feeds.stream().filter(other -> other.table().equals(feed.table())).count() > 1;
      connector.put(
          "name",
          plain(String.join("-", feed.table().parts()) + (shared ? "-" + feed.topic() : "")));
      configure(connector.putObject("config"), feed);
      if (!feed.table().parts().stream().allMatch(Identifiers::isBare)) {
        warnings.add(
            feed.table() + " needs quotes, which not every version of the connector reads.");
      }
    }
    var indenter = new DefaultIndenter("  ", "\n");
    var printer =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    return Export.of(
        JsonMapper.shared().writer().with(printer).writeValueAsString(connectors) + "\n", warnings);
  }

  private static void configure(ObjectNode config, TopicFeed feed) {
    List<String> name = feed.table().parts().stream().map(Identifiers::quote).toList();
    Duration lag = feed.flushLag();
    config
        .put(
            "connector.class",
            PACKAGE + (lag == null ? "SnowflakeStreamingSinkConnector" : "SnowflakeSinkConnector"))
        .put("topics", feed.topic())
        .put("tasks.max", String.valueOf(feed.partitions()))
        .put("key.converter", "org.apache.kafka.connect.storage.StringConverter")
        .put("value.converter", "org.apache.kafka.connect.json.JsonConverter")
        .put("value.converter.schemas.enable", "false")
        .put("snowflake.url.name", "<ACCOUNT>.snowflakecomputing.com:443")
        .put("snowflake.user.name", "<USER>")
        .put("snowflake.private.key", "<PRIVATE_KEY>")
        .put("snowflake.role.name", "<ROLE>")
        .put("snowflake.database.name", name.get(0))
        .put("snowflake.schema.name", name.get(1))
        .put("snowflake.topic2table.map", feed.topic() + ":" + name.get(2))
        .put("snowflake.enable.schematization", String.valueOf(feed.schematized()));
    if (lag == null) {
      config.put("snowflake.streaming.validate.compatibility.with.classic", "false");
      // By default version 4 drops a record that the table refuses, whatever errors.tolerance says.
      config.put("snowflake.validation", feed.validation().name().toLowerCase(Locale.ROOT));
    } else {
      config
          .put("snowflake.ingestion.method", "SNOWPIPE_STREAMING")
          .put(
              "snowflake.streaming.max.client.lag",
              String.valueOf(Math.clamp(lag.toSeconds(), 1, LONGEST_LAG_SECONDS)));
    }
    config.put("errors.tolerance", feed.tolerant() ? "all" : "none");
    if (feed.deadLetterTopic() != null) {
      config.put("errors.deadletterqueue.topic.name", feed.deadLetterTopic());
    }
  }

  /** A name in the few characters that Kafka allows. */
  static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9._-]", "_");
  }
}
