package dev.freshet.scenario.feed;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.scenario.model.Fault;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The messages of one channel in order of offset, and how far its client has got with them. */
final class ChannelPartition {
  private final int number;
  private final boolean rereads;
  private final List<Message> log = new ArrayList<>();
  private long firstKept;
  private long position;
  private boolean halted;
  private ChannelFlush.@Nullable Channel channel;
  private @Nullable Long token;

  /** One message. A malformed message has no content. */
  record Message(
      long offset, long createdAt, @Nullable String key, @Nullable VariantObject content) {}

  /** Unless a client {@code rereads} messages, they are forgotten once it has passed them. */
  ChannelPartition(int number, boolean rereads) {
    this.number = number;
    this.rereads = rereads;
  }

  int number() {
    return number;
  }

  long produced() {
    return firstKept + log.size();
  }

  void append(long time, @Nullable String key, @Nullable VariantObject content) {
    log.add(new Message(produced(), time, key, content));
  }

  List<Message> pending() {
    return log.subList((int) (position - firstKept), log.size());
  }

  boolean isHalted() {
    return halted;
  }

  /** Opens the channel on whichever table has the name now. A new table has no offset token. */
  void openOn(long tableId, Supplier<ChannelFlush.Channel> opener) {
    if (channel == null || channel.tableId() != tableId) {
      channel = opener.get();
      token = null;
    }
  }

  /**
   * Commits the offset token of the last of these pending messages. If any messages remain, one was
   * rejected.
   */
  void commit(int messages) {
    halted = messages < pending().size();
    position += messages;
    if (messages > 0) {
      token = position - 1;
    }
    if (!rereads) {
      log.subList(0, (int) (position - firstKept)).clear();
      firstKept = position;
    }
  }

  /**
   * Snowflake accepts whatever the client sends next, whether it is before or after the offset
   * token.
   */
  void reopen(Fault.Resume resume, long rewindTo) {
    halted = false;
    if (resume == Fault.Resume.LATEST) {
      position = produced();
    }
    while (resume == Fault.Resume.REWIND
        && position > firstKept
        && log.get((int) (position - firstKept - 1)).createdAt() >= rewindTo) {
      position--;
    }
  }

  ChannelFlush report(long time, boolean down, ChannelFlush.Load load) {
    return new ChannelFlush(time, requireNonNull(channel), produced(), token, down, load);
  }
}
