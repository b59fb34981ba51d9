package dev.freshet.server;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.freshet.account.Account;
import dev.freshet.account.session.Clients;
import dev.freshet.account.session.Interruption;
import dev.freshet.catalog.NameContext;
import dev.freshet.clock.Activity;
import dev.freshet.clock.Clock;
import dev.freshet.clock.Mailbox;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.server.wire.LoginReply;
import dev.freshet.server.wire.QueryRequest;
import dev.freshet.server.wire.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * An account and the sessions of its clients. Requests come from any thread, and reach the account
 * through its mailbox.
 */
final class ServedAccount implements Clients, AutoCloseable {
  private static final long MILLIS_BETWEEN_CHORES = 200;

  private final Account account;
  private final NameContext home;
  private final ServerSettings settings;
  private final Mailbox mailbox;
  private final FileTransfers transfers = new FileTransfers();
  private final ClientRequests requests = new ClientRequests();
  private final Map<String, ClientSession> byToken = new ConcurrentHashMap<>();
  private final Set<Consumer<SqlException>> unanswered = ConcurrentHashMap.newKeySet();
  private final List<Activity> waits = new ArrayList<>();
  private volatile boolean serving = true;
  private volatile boolean shuttingDown;
  private long lastChores;

  /** The home is where a session starts if its client names no database. */
  ServedAccount(Account account, NameContext home, ServerSettings settings) {
    this.account = account;
    this.home = home;
    this.settings = settings;
    this.mailbox = new Mailbox(account.clock(), settings.speed(), ServedAccount::realMillis);
    account.serve(this);
  }

  static long realMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  /** Drives the account until {@link #shutDown}. The action runs a few times a second. */
  void run(Runnable chore) {
    mailbox.serve(() -> {
      long now = realMillis();
      if (now - lastChores >= MILLIS_BETWEEN_CHORES) {
        lastChores = now;
        for (ClientSession session : byToken.values()) {
          if (session.isIdleSince(now - settings.idleLimit().toMillis())) {
            end(session);
          }
        }
        transfers.takeInSettled();
        chore.run();
      }
    });
  }

  boolean isServing() {
    return serving;
  }

  ClientRequests requests() {
    return requests;
  }

  /** Gives the session's token and its first state. */
  LoginReply logIn(Login login) {
    return ask(() -> {
      if (shuttingDown) {
        throw stopped();
      }
      var session =
          new ClientSession(
              login.open(account, home), mailbox, transfers, requests, settings.bugs());
      byToken.put(session.token(), session);
      return new LoginReply(session.token(), session.id(), settings.idleLimit(), session.status());
    });
  }

  /** The session of a token, which counts as used. */
  Optional<ClientSession> session(String token) {
    Optional<ClientSession> session = Optional.ofNullable(byToken.get(token));
    session.ifPresent(ClientSession::touch);
    return session;
  }

  /** Runs a request, unless it is a retry of one that has come before. */
  ClientRequest submit(ClientSession session, String requestId, QueryRequest query) {
    var fresh = new ClientRequest(session.id(), requestId, query);
    ClientRequest request = requests.add(fresh);
    if (request == fresh) {
      mailbox.post(() -> session.submit(request));
      if (!serving) {
        requests.finish(request, new Reply.Failure(request.id(), stopped()));
      }
    }
    return request;
  }

  void cancel(ClientRequest request) {
    request.abort(account.clock());
    mailbox.post(() -> request.interrupt(account.clock()));
  }

  void logOut(ClientSession session) {
    requests.unfinished(session.id()).forEach(this::cancel);
    ask(() -> end(session));
  }

  private boolean end(ClientSession session) {
    byToken.remove(session.token());
    requests.unfinished(session.id()).forEach(request -> request.interrupt(account.clock()));
    session.close();
    return true;
  }

  @Override
  public boolean cancel(String queryId) {
    Optional<ClientRequest> running =
        requests.withId(queryId).filter(request -> !request.isFinished());
    running.ifPresent(request -> request.interrupt(account.clock()));
    return running.isPresent();
  }

  @Override
  public int cancelAll(long session) {
    List<ClientRequest> others =
        requests.unfinished(session).stream()
            .filter(request -> !request.isRunBy(account.clock().currentActivity()))
            .toList();
    others.forEach(request -> request.interrupt(account.clock()));
    return others.size();
  }

  @Override
  public boolean abort(long id) {
    return byToken.values().stream()
        .filter(session -> session.id() == id)
        .findAny()
        .map(this::end)
        .orElse(false);
  }

  void advance(Duration length) {
    Clock clock = account.clock();
    mailbox.post(() ->
        waits.add(
            mailbox.start(() -> {
              try {
                clock.sleepUntil(clock.now() + length.toMillis());
              } catch (Interruption _) {
                // The server stops.
              }
              waits.remove(clock.currentActivity());
            })));
  }

  void shutDown() {
    shuttingDown = true;
    mailbox.post(
        () -> waits.forEach(wait -> account.clock().interrupt(wait, ClientRequest.interruption())));
    byToken.values().forEach(session -> requests.unfinished(session.id()).forEach(this::cancel));
    mailbox.post(() -> List.copyOf(byToken.values()).forEach(this::end));
    mailbox.close();
  }

  /** Does work that takes no time on the account's thread. */
  <T> T ask(Supplier<T> work) {
    var answer = new CompletableFuture<T>();
    Consumer<SqlException> refuse = answer::completeExceptionally;
    unanswered.add(refuse);
    try {
      if (!serving) {
        throw stopped();
      }
      return answer.completeAsync(work, mailbox::post).join();
    } catch (CompletionException wrapped) {
      Throwables.throwIfUnchecked(requireNonNull(wrapped.getCause()));
      throw wrapped;
    } finally {
      unanswered.remove(refuse);
    }
  }

  private static SqlException stopped() {
    return ErrorCode.CANCELLED.error("The server has stopped.");
  }

  @Override
  public void close() {
    serving = false;
    account.serve(Clients.NONE);
    unanswered.forEach(refuse -> refuse.accept(stopped()));
    requests.failAll(stopped());
    transfers.close();
  }
}
