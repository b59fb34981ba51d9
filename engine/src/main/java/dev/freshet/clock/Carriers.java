package dev.freshet.clock;

import java.lang.management.ManagementFactory;
import jdk.management.VirtualThreadSchedulerMXBean;
import org.jspecify.annotations.Nullable;

/**
 * Keeps as many of Java's carrier threads at work as there are clocks being driven. With one to
 * spare, each change of activity wakes it, and a run with overlapping tasks takes half as much CPU
 * again. With one too few, a console would wait for a long run to end. No result depends on this.
 */
final class Carriers {
  private static @Nullable VirtualThreadSchedulerMXBean scheduler;
  private static int drivenClocks;

  private Carriers() {}

  /** Starts to keep the count. It takes some milliseconds, which a short command is spared. */
  static synchronized void manage() {
    if (scheduler == null) {
      scheduler = ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
      count(0);
    }
  }

  /** Notes that a clock is being driven, or with -1 that it no longer is. */
  static synchronized void count(int change) {
    drivenClocks += change;
    if (drivenClocks > 1) {
      manage();
    }
    if (scheduler != null) {
      scheduler.setParallelism(Math.max(1, drivenClocks));
    }
  }
}
