package dev.freshet.server;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.RunState;
import dev.freshet.account.session.Interruption;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.server.wire.QueryRequest;
import dev.freshet.server.wire.Reply;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A request to run SQL, from when it comes until it is forgotten. */
final class ClientRequest {
  private static final long SPIN_NANOS = 200_000;

  private final long session;
  private final String requestId;
  private final boolean async;
  private final CompletableFuture<String> started = new CompletableFuture<>();
  private final CompletableFuture<Reply> reply = new CompletableFuture<>();

  /** What a client polls with until the account has given the statement its id. */
  private final String ticket = UUID.randomUUID().toString();

  private volatile @Nullable QueryRequest query;
  private volatile @Nullable Activity activity;
  private volatile boolean cancelled;

  ClientRequest(long session, String requestId, QueryRequest query) {
    this.session = session;
    this.requestId = requestId;
    this.query = query;
    this.async = query.async();
  }

  long session() {
    return session;
  }

  String requestId() {
    return requestId;
  }

  String ticket() {
    return ticket;
  }

  String id() {
    return started.getNow(ticket);
  }

  /** What was asked, which is kept only until it is answered. */
  QueryRequest query() {
    return requireNonNull(query);
  }

  void runAs(Activity runner) {
    activity = runner;
  }

  boolean isRunBy(Activity runner) {
    return activity == runner;
  }

  void startedAs(String queryId) {
    started.complete(queryId);
  }

  /** Says whether this is its first reply, which is the one that counts. */
  boolean answer(Reply answer) {
    query = null;
    boolean first = reply.complete(answer);
    started.complete(answer.id());
    return first;
  }

  boolean isFinished() {
    return reply.isDone();
  }

  Optional<Reply> reply() {
    return isFinished() ? Optional.of(reply.join()) : Optional.empty();
  }

  /** The reply to the request itself. An asynchronous one gets only its id. */
  Reply firstReply(Duration patience) {
    if (!async) {
      return awaitReply(patience);
    }
    await(started, patience);
    return new Reply.Running(id(), true);
  }

  Reply awaitReply(Duration patience) {
    await(reply, patience);
    return reply().orElseGet(() -> new Reply.Running(id(), false));
  }

  private static void await(CompletableFuture<?> future, Duration patience) {
    // Most statements end sooner than a sleeping thread can be woken.
    long until = System.nanoTime() + SPIN_NANOS;
    while (!future.isDone() && System.nanoTime() < until) {
      Thread.onSpinWait();
    }
    try {
      future.get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } catch (TimeoutException | ExecutionException _) {
      // The client is told to ask again.
    }
  }

  boolean isCancelled() {
    return cancelled;
  }

  /** Cancels it if it is computing. Any thread may call this. */
  void abort(Clock clock) {
    cancelled = true;
    Activity runner = activity;
    if (runner != null && !isFinished()) {
      clock.abort(runner, interruption());
    }
  }

  /** Cancels it if it is waiting, or has yet to start. Only the account's thread may call this. */
  void interrupt(Clock clock) {
    cancelled = true;
    Activity runner = activity;
    if (runner != null && !isFinished()) {
      clock.interrupt(runner, interruption());
    }
  }

  static Interruption interruption() {
    return new Interruption(
        RunState.CANCELLED, ErrorCode.CANCELLED.error("SQL execution canceled"));
  }
}
