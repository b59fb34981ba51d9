package dev.freshet.export.kafka;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one topic fills a table.
 *
 * @param flushLag how long rows may wait before they show, if the classic connector is to hold them
 * @param schematized whether a message's fields become columns
 * @param tolerant whether the connector goes on after a bad record
 * @param deadLetterTopic where those then go
 */
public record TopicFeed(
    ObjectId table,
    String topic,
    int partitions,
    @Nullable Duration flushLag,
    boolean schematized,
    boolean tolerant,
    @Nullable String deadLetterTopic,
    FeedRoute.Validation validation) {

  /** The topics of the scenarios, the default one first, or else a guess. */
  public static List<TopicFeed> of(Design design) {
    Map<List<Object>, TopicFeed> found = new LinkedHashMap<>();
    List<String> names =
        design.snapshot().scenarioNames().stream()
            .sorted(Comparator.comparing(name -> !name.equals(Scenario.DEFAULT_NAME)))
            .toList();
    for (String name : names) {
      for (Feed feed : ScenarioFile.of(design, name).scenario().feeds()) {
        if (feed.route() instanceof FeedRoute.Channels kafka && kafka.topic() != null) {
          String topic = kafka.topic();
          design
              .find(ObjectKind.TABLE, Parser.name(feed.into()))
              .ifPresent(table ->
                  found.putIfAbsent(
                      List.of(table.id(), topic),
                      new TopicFeed(
                          table.id(),
                          topic,
                          kafka.count(),
                          kafka.sdk() == ChannelFlush.Sdk.CLASSIC ? kafka.lag() : null,
                          !has(design, table, "RECORD_CONTENT"),
                          kafka.onError() == FeedRoute.OnError.CONTINUE,
                          kafka.deadLetters(),
                          kafka.validation())));
        }
      }
    }
    return found.isEmpty() ? guessed(design) : List.copyOf(found.values());
  }

  /** A topic for each table that has the connector's columns, or else for each source table. */
  private static List<TopicFeed> guessed(Design design) {
    List<DesignObject> shaped =
        design.objects(ObjectKind.TABLE).stream()
            .filter(table -> has(design, table, "RECORD_METADATA"))
            .filter(table -> design.before(table.id(), Edge.Kind.WRITE).isEmpty())
            .toList();
    return (shaped.isEmpty() ? design.sourceTables() : shaped)
        .stream()
            .map(table ->
                new TopicFeed(
                    table.id(),
                    Kafka.plain(table.name()),
                    1,
                    null,
                    !has(design, table, "RECORD_CONTENT"),
                    false,
                    null,
                    FeedRoute.Validation.CLIENT_SIDE))
            .toList();
  }

  private static boolean has(Design design, DesignObject table, String column) {
    return DesignColumns.of(design, table.id()).stream()
        .map(TableColumn::name)
        .anyMatch(column::equals);
  }
}
