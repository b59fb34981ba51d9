package dev.freshet.scenario.feed;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.DirectTable;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes one channel's pending messages to its table, and counts them. */
final class ChannelFlusher {
  private static final String MALFORMED = "The record is not valid JSON.";

  private final FeedRoute.Channels route;
  private final MessageRows landing;
  private final DirectTable.Batch transaction;
  private final Function<ChannelPartition.Message, @Nullable VariantObject> metadata;
  private int passed;
  private long rows;
  private long bytes;
  private long rejected;
  private @Nullable Long oldest;
  private @Nullable String error;
  private boolean lastWasDropped;

  private record Made(@Nullable Object[] stored, long bytes) {}

  ChannelFlusher(
      FeedRoute.Channels route,
      MessageRows landing,
      DirectTable.Batch transaction,
      Function<ChannelPartition.Message, @Nullable VariantObject> metadata) {
    this.route = route;
    this.landing = landing;
    this.transaction = transaction;
    this.metadata = metadata;
  }

  /** Returns how many of the messages the client has finished with. */
  int land(List<ChannelPartition.Message> messages) {
    while (passed < messages.size()) {
      int end = passed + 1;
      while (route.onError() == FeedRoute.OnError.SKIP_BATCH
          && end < messages.size()
          && messages.get(end).createdAt() == messages.get(passed).createdAt()) {
        end++;
      }
      if (!landTogether(messages.subList(passed, end))) {
        if (route.onError() == FeedRoute.OnError.ABORT) {
          break;
        }
        rejected += end - passed;
      }
      passed = end;
    }
    return passed;
  }

  private boolean landTogether(List<ChannelPartition.Message> messages) {
    List<Made> made = new ArrayList<>(messages.size());
    for (ChannelPartition.Message message : messages) {
      if (message.content() == null) {
        error = MALFORMED;
        lastWasDropped = false;
        return false;
      }
      @Nullable Object[] input = {message.content(), metadata.apply(message)};
      try {
        made.add(
            new Made(
                transaction.make(landing.maker(), input), sizeOf(input[0]) + sizeOf(input[1])));
      } catch (SqlException refusal) {
        refusal.requireSnowflakes();
        error = refusal.getMessage();
        if (!route.serverValidates()) {
          return false;
        }
        // The client goes on, whatever its tolerance, and has nothing to send to a dead-letter
        // topic.
        transaction.logRefusal(refusal, landing.maker(), input);
        rejected++;
        lastWasDropped = true;
        return true;
      }
    }
    for (Made row : made) {
      transaction.insert(row.stored());
      bytes += row.bytes();
      rows++;
    }
    oldest = requireNonNullElse(oldest, messages.getFirst().createdAt());
    return true;
  }

  private static long sizeOf(@Nullable Object value) {
    return switch (value) {
      case null -> 0;
      case String text -> text.getBytes(StandardCharsets.UTF_8).length;
      case VariantArray array -> array.toList().stream().mapToLong(ChannelFlusher::sizeOf).sum();
      case VariantObject object -> {
        long size = 0;
        for (int i = 0; i < object.size(); i++) {
          size += sizeOf(object.valueAt(i));
        }
        yield size;
      }
      default -> value.toString().length();
    };
  }

  ChannelFlush.Load load(int scale) {
    String fate =
        rejected == 0 || route.topic() == null
            ? ""
            : route.deadLetters() == null || lastWasDropped
                ? " It is lost."
                : " It went to " + route.deadLetters() + ".";
    return new ChannelFlush.Load(
        rows * scale, bytes * scale, oldest, rejected * scale, error == null ? null : error + fate);
  }
}
