package dev.freshet.cli.output;

import dev.freshet.diagnostic.CancelledStatement;
import dev.freshet.scenario.run.Simulation;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Shows a person how far a simulation or a hunt has come, and lets Ctrl+C end it tidily. */
public final class Progress {
  private static final long REDRAW_MILLIS = 200;
  private static final long TIDY_UP_MILLIS = 10_000;
  private static final long LOG_MILLIS = 10_000;
  private static final String BLANK_LINE = "\r" + " ".repeat(20) + "\r";

  private Progress() {}

  public static <T> T watch(Simulation simulation, Console console, Supplier<T> run) {
    return watch("Simulating", simulation::progress, simulation::cancel, console, run);
  }

  /** Makes room on a terminal for a result that comes while the work goes on. */
  public static void clear(Console console) {
    if (console.terminal()) {
      console.err().append(BLANK_LINE).flush();
    }
  }

  /** As {@link #watch}, but a log that is no terminal also gets a line now and then. */
  public static <T> T watchAndLog(
      String doing, DoubleSupplier progress, Runnable cancel, Console console, Supplier<T> run) {
    var ended = new CountDownLatch(1);
    if (!console.terminal()) {
      Thread.ofPlatform()
          .daemon()
          .start(() -> {
            while (!endsWithin(ended, LOG_MILLIS)) {
              console.err().append(line(doing, progress) + System.lineSeparator()).flush();
            }
          });
    }
    try {
      return watch(doing, progress, cancel, console, run);
    } finally {
      ended.countDown();
    }
  }

  private static String line(String doing, DoubleSupplier progress) {
    return doing + "... " + (int) (100 * progress.getAsDouble()) + "%";
  }

  public static <T> T watch(
      String doing, DoubleSupplier progress, Runnable cancel, Console console, Supplier<T> run) {
    var ended = new CountDownLatch(1);
    onInterrupt(cancel, ended);
    if (console.terminal()) {
      Thread.ofPlatform()
          .daemon()
          .start(() -> {
            while (!endsWithin(ended, REDRAW_MILLIS)) {
              draw(console, ended, "\r" + line(doing, progress));
            }
          });
    }
    try {
      return run.get();
    } catch (CancelledStatement cancelled) {
      // Java halts as soon as the hook ends, so this cannot be left to the caller.
      draw(console, ended, BLANK_LINE);
      console.say(String.valueOf(cancelled.getMessage()));
      console.err().flush();
      throw cancelled;
    } finally {
      synchronized (ended) {
        draw(console, ended, BLANK_LINE);
        ended.countDown();
      }
    }
  }

  /** Does work that goes on until Ctrl+C stops it, and lets it finish before Java halts. */
  public static <T> T untilInterrupted(Runnable stop, Supplier<T> work) {
    var ended = new CountDownLatch(1);
    onInterrupt(stop, ended);
    try {
      return work.get();
    } finally {
      ended.countDown();
    }
  }

  private static void onInterrupt(Runnable stop, CountDownLatch ended) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              if (ended.getCount() > 0) {
                stop.run();
                endsWithin(ended, TIDY_UP_MILLIS);
              }
            }));
  }

  private static void draw(Console console, CountDownLatch ended, String text) {
    synchronized (ended) {
      if (console.terminal() && ended.getCount() > 0) {
        console.err().append(text).flush();
      }
    }
  }

  private static boolean endsWithin(CountDownLatch ended, long millis) {
    try {
      return ended.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return true;
    }
  }
}
