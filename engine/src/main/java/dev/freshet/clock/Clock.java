package dev.freshet.clock;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.HeapGuard;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The virtual clock, in epoch milliseconds, and the queue of what is due.
 *
 * <p>There is no scheduler thread. An activity that must wait works through the queue itself until
 * another activity is due, and a finished one lends its thread to the next. So a thread changes
 * only when activities really overlap.
 */
public final class Clock implements AutoCloseable {
  /** A deadline that never comes. */
  public static final long NEVER = Long.MAX_VALUE;

  private static final int SHORT_QUEUE = 32;
  private static final int MANY_THREAD_CHANGES = 50;
  private static final int ROWS_BETWEEN_LOOKS = 2048;

  private final PriorityQueue<Event> queue = new PriorityQueue<>();
  private final List<Activity> underWay = new ArrayList<>();
  private final Semaphore driverTurn = new Semaphore(0);
  private volatile long now;
  private volatile boolean stopping;
  private volatile @Nullable Runnable breaker;
  private long eventCount;
  private long threadChanges;
  private long rowsSinceLook;
  private int cancelledEvents;
  private boolean indivisible;
  private @Nullable Activity current;
  private @Nullable Activity foreground;
  private @Nullable Throwable failure;

  public Clock(long start) {
    this.now = start;
  }

  /** The virtual time. Any thread may read it, to show progress. */
  public long now() {
    return now;
  }

  /** Runs an action, which must not wait, at a time. */
  public Event schedule(long time, Phase phase, String name, Runnable action) {
    return enqueue(time, phase, name, action, null);
  }

  /** Starts work that may wait, at a time. */
  public Activity start(long time, Phase phase, String name, Runnable body) {
    var activity = new Activity(body);
    enqueue(time, phase, name, null, activity);
    return activity;
  }

  public void cancel(@Nullable Event event) {
    if (event == null || event.cancelled) {
      return;
    }
    event.cancelled = true;
    // Every attempt cancels a timeout that lies far ahead, and those would pile up.
    if (queue.size() < SHORT_QUEUE) {
      queue.remove(event);
    } else if (++cancelledEvents > queue.size() / 2) {
      queue.removeIf(queued -> queued.cancelled);
      cancelledEvents = 0;
    }
  }

  /** Does work that may wait. Called from outside, it drives the clock until the work is done. */
  public <T> T drive(Supplier<T> work) {
    if (foreground != null && failure == null) {
      return work.get();
    }
    rethrowFailure();
    var outcome = new FutureTask<T>(work::get);
    var activity = new Activity(outcome);
    foreground = activity;
    driveFrom(activity);
    foreground = null;
    rethrowFailure();
    if (outcome.state() == Future.State.FAILED) {
      throw unchecked(outcome.exceptionNow());
    }
    return outcome.resultNow();
  }

  /** Moves the clock to a time, running everything that is due until then. */
  public void runUntil(long time) {
    drive(() -> {
      sleepUntil(time);
      return true;
    });
  }

  public Activity currentActivity() {
    return requireNonNull(current, "only an activity can wait");
  }

  public void sleepUntil(long time) {
    do {
      pauseUntil(time);
    } while (now < time);
  }

  /** Waits until a deadline, or until {@link #wake}d. Callers test what they wait for in a loop. */
  public void pauseUntil(long deadline) {
    Activity self = currentActivity();
    throwInterruption(self);
    if (deadline != NEVER) {
      Event first = queue.peek();
      if (failure == null && (first == null || first.time() > Math.max(now, deadline))) {
        now = Math.max(now, deadline);
        return;
      }
      self.wakeUp =
          enqueue(deadline, self == foreground ? Phase.OBSERVE : Phase.CONTINUE, "", null, self);
    }
    Activity next = nextActivity();
    if (next != self) {
      if (++threadChanges == MANY_THREAD_CHANGES) {
        Carriers.manage();
      }
      handOverTo(next);
      self.awaitTurn();
    }
    throwInterruption(self);
  }

  /**
   * Pauses for a lock. The test says whether only an outside caller can release it, in which case a
   * {@link Mailbox} lets time stand still.
   */
  public void pauseForLock(long deadline, BooleanSupplier heldByIdleSession) {
    Activity self = currentActivity();
    self.heldByIdleSession = heldByIdleSession;
    try {
      pauseUntil(deadline);
    } finally {
      self.heldByIdleSession = null;
    }
  }

  /** Does work that is interrupted if it is still waiting after so many milliseconds. */
  public <T> T within(long millis, RuntimeException interruption, Supplier<T> work) {
    Activity self = currentActivity();
    self.timeout = schedule(now + millis, Phase.CONTINUE, "", () -> interrupt(self, interruption));
    try {
      return work.get();
    } finally {
      cancel(self.timeout);
      self.timeout = null;
    }
  }

  /** Equal for two clocks on which the same things are due at the same times. */
  public long digestOfQueue() {
    return queue.stream().filter(event -> !event.cancelled).mapToLong(Event::digest).sum();
  }

  /** When the next event is due. */
  long nextDue() {
    Event first = queue.peek();
    return first == null ? NEVER : first.time();
  }

  /** Ends an activity's pause now. */
  public void wake(Activity activity) {
    if (activity != current && activity.thread != null) {
      cancel(activity.wakeUp);
      activity.wakeUp = enqueue(now, Phase.CONTINUE, "", null, activity);
    }
  }

  /** Makes an activity's present or next pause throw. */
  public void interrupt(Activity activity, RuntimeException interruption) {
    activity.interruption = interruption;
    wake(activity);
  }

  /** Makes an activity throw even if it never pauses. Any thread may call it. */
  public void abort(Activity activity, RuntimeException interruption) {
    activity.abort = interruption;
    Runnable action = breaker;
    if (action != null && current == activity) {
      action.run();
    }
  }

  /** Does work that no {@link #abort} may leave half done. It must not pause. */
  public void indivisibly(Runnable work) {
    boolean before = indivisible;
    indivisible = true;
    try {
      work.run();
    } finally {
      indivisible = before;
    }
  }

  /** Asks, from any thread, for the simulation to end with a {@link CancellationException}. */
  public void stop() {
    stopping = true;
    Runnable action = breaker;
    if (action != null) {
      action.run();
    }
  }

  /**
   * Sets what {@link #stop} does to end work that reaches no checkpoint. Clear it before a pause.
   */
  public void breakWith(@Nullable Runnable action) {
    breaker = action;
    if (action != null && (stopping || (current != null && current.abort != null))) {
      action.run();
    }
  }

  /** Lets long loops notice {@link #stop}, and that memory runs out. */
  public void checkpoint() {
    checkpoint(1);
  }

  /** The same, after work on some rows. */
  public void checkpoint(long rows) {
    if (stopping) {
      throw new CancellationException("The simulation was cancelled.");
    }
    rowsSinceLook += rows;
    if (rowsSinceLook > ROWS_BETWEEN_LOOKS) {
      rowsSinceLook = 0;
      HeapGuard.require();
    }
    Activity self = current;
    RuntimeException abort = self == null ? null : self.abort;
    if (self != null && abort != null && !indivisible) {
      self.abort = null;
      throw abort;
    }
  }

  /** Unwinds the activities that still wait, so that their threads end. */
  @Override
  public void close() {
    stopping = true;
    for (Activity activity : List.copyOf(underWay)) {
      driveFrom(activity);
    }
    queue.clear();
  }

  private Event enqueue(
      long time, Phase phase, String name, @Nullable Runnable action, @Nullable Activity activity) {
    var event = new Event(Math.max(time, now), phase, name, eventCount++, action, activity);
    queue.add(event);
    return event;
  }

  /** Runs actions until an activity is due. Gives null if the simulation cannot go on. */
  private @Nullable Activity nextActivity() {
    current = null;
    try {
      while (failure == null) {
        checkpoint();
        Event event = requireNonNull(queue.poll(), "everything waits, and nothing is due");
        if (event.cancelled) {
          continue;
        }
        event.cancelled = true;
        now = event.time();
        if (event.activity != null) {
          current = event.activity;
          return current;
        }
        requireNonNull(event.action).run();
      }
    } catch (RuntimeException | Error problem) {
      failure = problem;
    }
    return null;
  }

  private void handOverTo(@Nullable Activity next) {
    current = next;
    if (next == null) {
      driverTurn.release();
    } else if (next.thread != null) {
      next.giveTurn();
    } else {
      Thread.startVirtualThread(() -> runFrom(next));
    }
  }

  private void runFrom(Activity first) {
    Activity activity = first;
    do {
      activity.thread = Thread.currentThread();
      underWay.add(activity);
      try {
        activity.body.run();
      } catch (RuntimeException | Error problem) {
        failure = requireNonNullElse(failure, problem);
      }
      underWay.remove(underWay.lastIndexOf(activity));
      activity.thread = null;
      activity = activity == foreground ? null : nextActivity();
    } while (activity != null && activity.thread == null);
    handOverTo(activity);
  }

  private void throwInterruption(Activity self) {
    checkpoint();
    RuntimeException interruption = self.interruption;
    if (interruption != null) {
      self.interruption = null;
      throw interruption;
    }
  }

  /** Gives an activity its turn, and waits until the turn comes back to the driver. */
  private void driveFrom(Activity activity) {
    Carriers.count(1);
    try {
      handOverTo(activity);
      driverTurn.acquire();
    } catch (InterruptedException interrupted) {
      stop();
      driverTurn.acquireUninterruptibly();
      Thread.currentThread().interrupt();
    } finally {
      Carriers.count(-1);
    }
  }

  private void rethrowFailure() {
    if (failure != null) {
      throw unchecked(failure);
    }
  }

  private static RuntimeException unchecked(Throwable problem) {
    if (problem instanceof Error error) {
      throw error;
    }
    return (RuntimeException) problem;
  }
}
