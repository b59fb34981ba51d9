package dev.freshet.account.system;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.session.Listing;
import dev.freshet.query.run.Result;
import dev.freshet.sql.Parser;
import java.util.List;

/** The views of SNOWFLAKE.ACCOUNT_USAGE that tell what Snowpipe Streaming clients sent. */
final class StreamingListings {
  private StreamingListings() {}

  static Result clients(List<ChannelFlush> flushes) {
    return new Listing<ChannelFlush>()
        .text("CLIENT_NAME", flush -> flush.channel().client())
        .text("SNOWFLAKE_PROVIDED_ID", flush -> flush.channel().client())
        .time("EVENT_TIMESTAMP", ChannelFlush::time)
        .text("EVENT_TYPE", _ -> "BLOB_PERSIST")
        .number("BLOB_SIZE_BYTES", flush -> flush.load().bytes())
        .of(sentBy(ChannelFlush.Sdk.CLASSIC, flushes));
  }

  static Result channels(List<ChannelFlush> flushes) {
    return new Listing<ChannelFlush>()
        .time("CREATED_ON", ChannelFlush::time)
        .text("CHANNEL_NAME", flush -> flush.channel().name())
        .text("END_OFFSET", flush -> flush.token() == null ? null : flush.token().toString())
        .number("TABLE_ID", flush -> flush.channel().tableId())
        .text("TABLE_NAME", flush -> tableName(flush).get(2))
        .text("TABLE_SCHEMA_NAME", flush -> tableName(flush).get(1))
        .text("TABLE_DATABASE_NAME", flush -> tableName(flush).get(0))
        .text("PIPE_NAME", flush -> tableName(flush).get(2) + "-STREAMING")
        .text("LAST_ERROR_MESSAGE", flush -> flush.load().error())
        .number("ROWS_INSERTED", flush -> flush.load().rows())
        .number("ROWS_PARSED", flush -> flush.load().rows() + flush.load().rejected())
        .number("ROW_ERROR_COUNT", flush -> flush.load().rejected())
        .of(sentBy(ChannelFlush.Sdk.HIGH_PERFORMANCE, flushes));
  }

  private static List<ChannelFlush> sentBy(ChannelFlush.Sdk sdk, List<ChannelFlush> flushes) {
    return flushes.stream()
        .filter(flush ->
            flush.channel().sdk() == sdk && flush.load().rows() + flush.load().rejected() > 0)
        .toList();
  }

  private static List<String> tableName(ChannelFlush flush) {
    return Parser.name(flush.channel().table()).texts();
  }
}
