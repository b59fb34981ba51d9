package dev.freshet.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ClockTest {
  @Test
  void overlappingActivitiesTakeTurnsInOrderOfTime() {
    List<String> log = new ArrayList<>();
    try (var clock = new Clock(0)) {
      for (int pace : List.of(3, 2)) {
        clock.start(
            0,
            Phase.TASK,
            "every " + pace,
            () -> {
              for (int step = 0; step < 3; step++) {
                clock.sleepUntil(clock.now() + pace);
                log.add(pace + " at " + clock.now());
              }
            });
      }
      clock.runUntil(20);
    }
    assertThat(log).containsExactly("2 at 2", "3 at 3", "2 at 4", "3 at 6", "2 at 6", "3 at 9");
  }

  /** None of them ends, or gives up its thread, before all have begun. */
  @Test
  @Timeout(60)
  void moreClocksThanCoresRunAtOnce() {
    int clocks = Runtime.getRuntime().availableProcessors() + 2;
    var begun = new AtomicInteger();
    Supplier<Integer> waitForAll =
        () -> {
          begun.incrementAndGet();
          while (begun.get() < clocks) {
            Thread.onSpinWait();
          }
          return begun.get();
        };
    try (var drivers = Executors.newCachedThreadPool()) {
      List<CompletableFuture<Integer>> seen =
          Stream.generate(() ->
                  CompletableFuture.supplyAsync(() -> new Clock(0).drive(waitForAll), drivers))
              .limit(clocks)
              .toList();
      assertThat(seen).extracting(CompletableFuture::join).containsOnly(clocks);
    }
  }
}
