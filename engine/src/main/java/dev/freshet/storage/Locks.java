package dev.freshet.storage;

import static java.util.Objects.requireNonNull;

import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.time.Duration;
import java.util.function.Supplier;

/** Grants locks in order of arrival, and makes the others wait in virtual time. */
final class Locks {
  private static final long IDLE_BLOCKER_LIMIT = Duration.ofMinutes(5).toMillis();

  private final Clock clock;

  Locks(Clock clock) {
    this.clock = clock;
  }

  void acquire(Lock lock, Transaction transaction, Supplier<String> subject, long timeoutMillis) {
    Transaction holder = lock.holder;
    if (holder == null) {
      grant(lock, transaction);
    } else if (holder != transaction) {
      if (waitsFor(holder, transaction)) {
        throw blocked(holder, subject, "Waiting for it would be a deadlock.");
      }
      await(lock, transaction, subject, clock.now() + timeoutMillis);
    }
  }

  void releaseAll(Transaction transaction) {
    for (Lock lock : transaction.locks) {
      lock.holder = null;
      Transaction next = lock.waiters.poll();
      if (next != null) {
        grant(lock, next);
        next.awaited = null;
        clock.wake(requireNonNull(next.waiter));
      }
    }
    transaction.locks.clear();
  }

  private void await(Lock lock, Transaction transaction, Supplier<String> subject, long deadline) {
    long since = clock.now();
    lock.waiters.add(transaction);
    transaction.awaited = lock;
    transaction.waiter = clock.currentActivity();
    try {
      while (lock.holder != transaction) {
        Transaction holder = requireNonNull(lock.holder);
        long idleLimit = Math.min(holder.idleSince, clock.now()) + IDLE_BLOCKER_LIMIT;
        if (clock.now() >= deadline) {
          throw blocked(holder, subject, "The wait has reached LOCK_TIMEOUT.");
        } else if (clock.now() >= idleLimit) {
          holder.rollback();
        } else {
          clock.pauseForLock(Math.min(deadline, idleLimit), () -> waitsForIdle(transaction));
        }
      }
    } finally {
      lock.waiters.remove(transaction);
      transaction.awaited = null;
      transaction.lockWaitMillis += clock.now() - since;
    }
  }

  private static void grant(Lock lock, Transaction transaction) {
    lock.holder = transaction;
    transaction.locks.add(lock);
  }

  /** Whether the last of the transactions that it waits for is running no statement. */
  private static boolean waitsForIdle(Transaction waiting) {
    Transaction last = waiting;
    while (last.awaited != null && last.awaited.holder != null) {
      last = last.awaited.holder;
    }
    return last != waiting && last.idleSince != Clock.NEVER;
  }

  private static boolean waitsFor(Transaction first, Transaction wanted) {
    for (Transaction link = first;
        link != null;
        link = link.awaited == null ? null : link.awaited.holder) {
      if (link == wanted) {
        return true;
      }
    }
    return false;
  }

  private static SqlException blocked(Transaction holder, Supplier<String> subject, String why) {
    return ErrorCode.LOCK_WAIT.error(
        "Statement '%s' has locked %s in transaction %s and this lock has not yet been released. %s"
            .formatted(QueryIds.text(holder.statement), subject.get(), holder.id(), why));
  }
}
