package dev.freshet.clock;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Work that can wait for virtual time, such as a task's attempt. Only one runs at any moment. */
public final class Activity {
  final Runnable body;

  /** Present from its start to its end. */
  @Nullable Thread thread;

  @Nullable Event wakeUp;
  @Nullable Event timeout;
  @Nullable RuntimeException interruption;

  /** Set from any thread, to end work that never pauses. */
  volatile @Nullable RuntimeException abort;

  /** Present while it waits for a lock. See {@link Clock#pauseForLock}. */
  @Nullable BooleanSupplier heldByIdleSession;

  private volatile boolean hasTurn;

  Activity(Runnable body) {
    this.body = body;
  }

  /** Whether no passing of time would help it, short of a timeout. */
  boolean isStalled() {
    return interruption == null && heldByIdleSession != null && heldByIdleSession.getAsBoolean();
  }

  void giveTurn() {
    Thread waiting = thread;
    hasTurn = true;
    LockSupport.unpark(waiting);
  }

  void awaitTurn() {
    while (!hasTurn) {
      LockSupport.park();
    }
    hasTurn = false;
  }
}
