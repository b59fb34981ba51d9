package dev.freshet.clock;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * How callers on other threads reach a running clock. Time moves only while their work needs it to,
 * or else at a steady speed.
 */
public final class Mailbox {
  /** The most real time that passes between two looks at the clock. */
  private static final long LOOK_MILLIS = 50;

  private final Clock clock;
  private final double speed;
  private final LongSupplier realMillis;
  private final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();
  private final Set<Activity> underWay = new LinkedHashSet<>();
  private final Map<Event, Long> realDeadlines = new IdentityHashMap<>();
  private boolean closed;

  /**
   * A mailbox for a clock, which {@link #serve} then drives.
   *
   * @param speed the virtual seconds that pass in a real one while no caller waits
   */
  public Mailbox(Clock clock, double speed, LongSupplier realMillis) {
    this.clock = clock;
    this.speed = speed;
    this.realMillis = realMillis;
  }

  /** Has an action run on the clock's thread. It must not wait. Any thread may call this. */
  public void post(Runnable action) {
    posted.add(action);
  }

  /** Starts a caller's work, which may wait. Only the clock's thread may call this. */
  public Activity start(Runnable work) {
    Activity activity =
        clock.start(
            clock.now(),
            Phase.STEP,
            "",
            () -> {
              try {
                work.run();
              } finally {
                underWay.remove(clock.currentActivity());
              }
            });
    underWay.add(activity);
    return activity;
  }

  /** Makes {@link #serve} return once the work under way has ended. Any thread may call this. */
  public void close() {
    post(() -> closed = true);
  }

  /** Drives the clock until it is closed. The action runs between steps, many times a second. */
  public void serve(Runnable betweenSteps) {
    // Empty mail wakes it. A wait with a timeout would cost each statement one more change of
    // thread.
    try (ScheduledExecutorService ticker =
        Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory())) {
      var _ =
          ticker.scheduleWithFixedDelay(
              () -> post(() -> {}), LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
      drive(betweenSteps);
    }
  }

  private void drive(Runnable betweenSteps) {
    clock.drive(() -> {
      long lastLook = realMillis.getAsLong();
      double owed = 0;
      while (!closed || !underWay.isEmpty()) {
        long look = realMillis.getAsLong();
        // A machine that cannot keep up falls behind, and does not owe ever more.
        owed = Math.min(owed + (look - lastLook) * speed, Math.max(1, 1000 * speed));
        lastLook = look;
        long before = clock.now();
        long due = Math.max(before + (long) owed, timeoutDue(look));
        if (needsTime()) {
          // A whole millisecond, so that a short statement is over before more mail is read.
          clock.sleepUntil(Math.max(before + 1, clock.nextDue()));
        } else if (due > before) {
          clock.sleepUntil(Math.clamp(clock.nextDue(), before + 1, due));
        }
        owed = Math.max(0, owed - (clock.now() - before));
        betweenSteps.run();
        read(!closed && !needsTime() && clock.now() >= due);
      }
      return true;
    });
  }

  private boolean needsTime() {
    for (Activity activity : underWay) {
      if (!activity.isStalled()) {
        return clock.nextDue() != Clock.NEVER;
      }
    }
    return false;
  }

  /**
   * While callers wait for each other's locks, time stands still. It moves to a wait's deadline
   * once the caller has really waited that long.
   */
  private long timeoutDue(long realNow) {
    realDeadlines.keySet().removeIf(wakeUp -> wakeUp.cancelled);
    long due = clock.now();
    for (Activity activity : underWay) {
      Event wakeUp =
          activity.timeout != null
                  && activity.wakeUp != null
                  && activity.timeout.time() < activity.wakeUp.time()
              ? activity.timeout
              : activity.wakeUp;
      if (wakeUp != null
          && activity.isStalled()
          && realNow
              >= realDeadlines.computeIfAbsent(
                  wakeUp, _ -> realNow + wakeUp.time() - clock.now())) {
        due = Math.max(due, wakeUp.time());
      }
    }
    return due;
  }

  private void read(boolean mayWait) {
    try {
      Runnable first = mayWait ? posted.take() : posted.poll();
      if (first != null) {
        List<Runnable> mail = new ArrayList<>(List.of(first));
        posted.drainTo(mail);
        mail.forEach(Runnable::run);
      }
    } catch (InterruptedException _) {
      clock.stop();
    }
    clock.checkpoint();
  }
}
