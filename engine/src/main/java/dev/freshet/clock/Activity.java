package dev.freshet.clock;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Work that can wait for virtual time, such as a task's attempt. Only one runs at any moment. */
public final class Activity {
  final Runnable body;

  /** Present from its start to its end. */
  @Nullable Thread thread;

  @Nullable Event wakeUp;
  @Nullable RuntimeException interruption;

  private volatile boolean hasTurn;

  Activity(Runnable body) {
    this.body = body;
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
