package dev.freshet.clock;

import com.carrotsearch.hppc.BitMixer;
import org.jspecify.annotations.Nullable;

/** Something due at a time. Events of one instant go by phase, then by name, then as they came. */
public final class Event implements Comparable<Event> {
  private final long time;
  private final Phase phase;
  private final String name;
  private final long sequence;
  final @Nullable Runnable action;
  final @Nullable Activity activity;
  boolean cancelled;

  Event(
      long time,
      Phase phase,
      String name,
      long sequence,
      @Nullable Runnable action,
      @Nullable Activity activity) {
    this.time = time;
    this.phase = phase;
    this.name = name;
    this.sequence = sequence;
    this.action = action;
    this.activity = activity;
  }

  public long time() {
    return time;
  }

  long digest() {
    return BitMixer.mix64(BitMixer.mix64(time) + name.hashCode());
  }

  @Override
  public int compareTo(Event other) {
    if (time != other.time) {
      return Long.compare(time, other.time);
    }
    if (phase != other.phase) {
      return phase.compareTo(other.phase);
    }
    int byName = name.compareTo(other.name);
    return byName != 0 ? byName : Long.compare(sequence, other.sequence);
  }
}
