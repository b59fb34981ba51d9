package dev.freshet.scenario.model;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.datafile.FileType;
import dev.freshet.datafile.table.DateOrder;
import dev.freshet.datafile.table.DecimalMark;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** How a feed's batches get into the account. */
public sealed interface FeedRoute {
  FeedRoute DIRECT = new Direct();

  /** Made-up changes, written straight to a table. */
  record Direct() implements FeedRoute {}

  /**
   * The rows of a file in the workspace, each written to a table when its time has come.
   *
   * @param time the column that says when
   * @param speed how many times as fast as it was recorded
   */
  record Replay(
      String file,
      String time,
      double speed,
      @Nullable DateOrder dates,
      @Nullable DecimalMark decimal)
      implements FeedRoute {}

  /**
   * A file on a stage for each batch.
   *
   * @param name its path there, with placeholders
   * @param like the table whose columns the made-up rows have
   * @param copy the files in the workspace to take in turn, in place of made-up ones
   * @param format the type of the made-up files, where their name does not tell it
   * @param root the element that holds the rows of an XML file, which else are documents
   */
  record Files(
      String name,
      @Nullable String like,
      boolean header,
      char delimiter,
      @Nullable String copy,
      @Nullable FileType format,
      @Nullable String root)
      implements FeedRoute {
    public static final String MADE_UP_NAME = "batch-{n}.csv";
    public static final String COPIED_NAME = "{name}";
    public static final Files MADE_UP = new Files(MADE_UP_NAME, null, false, ',', null, null, null);

    /** The name of a field that is a line of JSON by itself, and not a part of an object. */
    public static final String WHOLE_LINE = "$1";

    public Files like(@Nullable String table) {
      return new Files(name, table, header, delimiter, copy, format, root);
    }

    public FileType type() {
      return format != null ? format : FileType.ofFileName(name).orElse(FileType.CSV);
    }

    /** A path with its placeholders filled, but for a copied file's name. */
    public static String path(String name, String number, LocalDateTime time) {
      String moment = time.toString();
      return name.replace("{n}", number)
          .replace("{date}", moment.substring(0, 10))
          .replace("{year}", moment.substring(0, 4))
          .replace("{month}", moment.substring(5, 7))
          .replace("{day}", moment.substring(8, 10))
          .replace("{hour}", moment.substring(11, 13));
    }

    public static boolean isPath(String name, boolean copied) {
      return path(
              copied ? name.replace(COPIED_NAME, "x") : name, "1", LocalDate.EPOCH.atStartOfDay())
          .matches("[^{}/]([^{}]*[^{}/])?");
    }

    public static boolean canMakeUp(String name) {
      return !name.matches("(?i).*\\.(br|zip)(\\.gz)?");
    }

    public static boolean isDelimiter(String text) {
      return text.length() == 1 && !"\"\r\n".contains(text);
    }
  }

  /**
   * Snowpipe Streaming.
   *
   * @param topic present if the client is the Kafka connector, which has a channel for each
   *     partition
   * @param flush absent for the usual lag of that client
   * @param by the field whose value chooses the channel; without one they take turns
   * @param deadLetters the topic for the records that are rejected
   * @param validation who finds that the table refuses a record of the Kafka connector
   */
  record Channels(
      @Nullable String topic,
      int count,
      ChannelFlush.Sdk sdk,
      @Nullable Duration flush,
      @Nullable String by,
      OnError onError,
      @Nullable String deadLetters,
      Validation validation)
      implements FeedRoute {
    public static final Duration DEFAULT_EVERY = Duration.ofSeconds(1);

    /** One channel, with all the defaults. */
    public static Channels of(@Nullable String topic) {
      return new Channels(
          topic,
          1,
          ChannelFlush.Sdk.HIGH_PERFORMANCE,
          null,
          null,
          topic == null ? OnError.CONTINUE : OnError.ABORT,
          null,
          Validation.CLIENT_SIDE);
    }

    /**
     * Whether a row that the table refuses reaches Snowflake, so that the client never learns of
     * it.
     */
    public boolean serverValidates() {
      return topic == null
          ? sdk == ChannelFlush.Sdk.HIGH_PERFORMANCE
          : validation == Validation.SERVER_SIDE;
    }

    public Duration lag() {
      return flush != null
          ? flush
          : Duration.ofSeconds(
              sdk == ChannelFlush.Sdk.HIGH_PERFORMANCE ? 5 : topic == null ? 1 : 30);
    }
  }

  /** The Kafka connector's {@code snowflake.validation}. */
  enum Validation {
    CLIENT_SIDE,
    SERVER_SIDE
  }

  /**
   * What is lost along with a bad record: nothing, its batch, or everything after it in its
   * channel.
   */
  enum OnError {
    CONTINUE,
    SKIP_BATCH,
    ABORT
  }
}
