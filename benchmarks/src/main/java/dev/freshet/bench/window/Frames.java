package dev.freshet.bench.window;

import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/** Times the window's frames from another thread. A frame starts once the one before is painted. */
final class Frames {
  private static final double NANOS_IN_A_MILLI = 1e6;
  private static final int WARM_UP = 150;
  private static final int TIMED = 200;

  private Frames() {}

  /** The mean time of a frame in milliseconds, with some input in each. It is given their count. */
  static double mean(IntConsumer input) {
    run(WARM_UP, input);
    return run(TIMED, input) / TIMED;
  }

  /** The milliseconds from some input until what it changed is painted. */
  static double untilPainted(Runnable input) {
    return run(
        2,
        frame -> {
          if (frame == 0) {
            input.run();
          }
        });
  }

  /** The milliseconds from some input until a condition holds, and that is painted. */
  static double untilPainted(Runnable input, BooleanSupplier condition) {
    long start = System.nanoTime();
    onWindowThread(Executors.callable(input));
    await(condition);
    untilPainted(() -> {});
    return (System.nanoTime() - start) / NANOS_IN_A_MILLI;
  }

  /**
   * The longest that the window keeps an event waiting, in milliseconds, while it is being used.
   */
  static double longestStall(Runnable use) {
    return longestGap(use, System::nanoTime);
  }

  /** The same in the CPU time of the window's thread, which other programs cannot disturb. */
  static double longestHold(Runnable use) {
    return longestGap(use, ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
  }

  private static double longestGap(Runnable use, Callable<Long> clock) {
    long last = onWindowThread(clock);
    var used = CompletableFuture.runAsync(use, task -> Thread.ofPlatform().start(task));
    long longest = 0;
    while (!used.isDone()) {
      LockSupport.parkNanos((long) NANOS_IN_A_MILLI);
      long now = onWindowThread(clock);
      longest = Math.max(longest, now - last);
      last = now;
    }
    used.join();
    return longest / NANOS_IN_A_MILLI;
  }

  static void await(BooleanSupplier condition) {
    while (!onWindowThread(condition::getAsBoolean)) {
      LockSupport.parkNanos((long) NANOS_IN_A_MILLI);
    }
  }

  static <T> T onWindowThread(Callable<T> work) {
    var result = new CompletableFuture<T>();
    Platform.runLater(() -> {
      try {
        result.complete(work.call());
      } catch (Exception failure) {
        result.completeExceptionally(failure);
      }
    });
    return result.join();
  }

  private static double run(int frames, IntConsumer input) {
    var elapsed = new CompletableFuture<Long>();
    var timer =
        new AnimationTimer() {
          private int frame;
          private long start;

          @Override
          public void handle(long pulse) {
            start = frame == 0 ? System.nanoTime() : start;
            if (frame < frames) {
              input.accept(frame++);
            } else {
              stop();
              elapsed.complete(System.nanoTime() - start);
            }
          }
        };
    Platform.runLater(timer::start);
    return elapsed.join() / NANOS_IN_A_MILLI;
  }
}
