package dev.freshet.account.system;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.query.run.Result;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** What SHOW CHANNELS tells. A channel lasts as long as its table, unless it falls idle. */
final class ChannelListing {
  private static final long IDLE_MILLIS = Duration.ofDays(30).toMillis();

  private ChannelListing() {}

  static Result of(List<CatalogObject> tables, Predicate<String> like, Session session) {
    Map<Long, CatalogObject> byId = new HashMap<>();
    tables.forEach(table -> byId.put(table.id(), table));
    Map<ChannelFlush.Channel, ChannelFlush> latest = new LinkedHashMap<>();
    session.account().history().flushes().forEach(flush -> latest.put(flush.channel(), flush));
    Function<ChannelFlush, CatalogObject> table =
        flush -> requireNonNull(byId.get(flush.channel().tableId()));
    Predicate<ChannelFlush> piped =
        flush -> flush.channel().sdk() == ChannelFlush.Sdk.HIGH_PERFORMANCE;
    return new Listing<ChannelFlush>()
        .time("created_on", flush -> flush.channel().openedAt())
        .text("name", flush -> flush.channel().name())
        .text("database_name", flush -> table.apply(flush).parent().parent().name())
        .text("schema_name", flush -> table.apply(flush).parent().name())
        .text("table_name", flush -> table.apply(flush).name())
        .text("offset_token", flush -> flush.token() == null ? null : flush.token().toString())
        .text("parent_domain", flush -> piped.test(flush) ? "PIPE" : "TABLE")
        .text(
            "parent_name",
            flush -> table.apply(flush).name() + (piped.test(flush) ? "-STREAMING" : ""))
        .of(
            latest.values().stream()
                .filter(flush ->
                    byId.containsKey(flush.channel().tableId())
                        && like.test(flush.channel().name()))
                .filter(flush -> session.clock().now() - flush.time() <= IDLE_MILLIS)
                .sorted(Comparator.comparing(flush -> flush.channel().name()))
                .toList());
  }
}
