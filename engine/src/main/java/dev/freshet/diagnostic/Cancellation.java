package dev.freshet.diagnostic;

import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets any thread stop some work, whether that is under way or has yet to start. */
public final class Cancellation {
  private final Set<Runnable> stops = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;

  public void cancel() {
    cancelled = true;
    stops.forEach(Runnable::run);
  }

  /** Throws a {@link CancellationException} if the work is cancelled. */
  public void check() {
    if (cancelled) {
      throw new CancellationException();
    }
  }

  /**
   * Does some work, which {@code stop} can end from another thread. Throws a {@link
   * CancellationException} in its place if it is cancelled already.
   */
  public <T> T run(Runnable stop, Supplier<T> work) {
    stops.add(stop);
    try {
      check();
      return work.get();
    } finally {
      stops.remove(stop);
    }
  }
}
