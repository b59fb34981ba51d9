package dev.freshet.server;

import com.google.common.cache.CacheBuilder;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Mailbox;
import dev.freshet.diagnostic.Source;
import dev.freshet.server.wire.Reply;
import dev.freshet.server.wire.SessionStatus;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One client's session. Its requests run in the order in which they came, but for asynchronous
 * ones, which run beside them. Only the account's thread may use it, unless a method says
 * otherwise.
 */
final class ClientSession {
  private static final int SCRIPTS_KEPT = 64;
  private static final int LONGEST_KEPT = 10_000;

  private final Session session;
  private final Mailbox mailbox;
  private final FileTransfers transfers;
  private final ClientRequests requests;
  private final Consumer<Throwable> bugs;
  private final long id;
  private final String token = ServerSettings.newSecret();
  private final Deque<ClientRequest> waiting = new ArrayDeque<>();
  private final Map<String, List<Statement>> parsed =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(SCRIPTS_KEPT)
          .<String, List<Statement>>build()
          .asMap();
  private volatile long lastUsed = ServedAccount.realMillis();
  private int running;
  private boolean busy;
  private boolean closed;

  ClientSession(
      Session session,
      Mailbox mailbox,
      FileTransfers transfers,
      ClientRequests requests,
      Consumer<Throwable> bugs) {
    this.session = session;
    this.mailbox = mailbox;
    this.transfers = transfers;
    this.requests = requests;
    this.bugs = bugs;
    this.id = session.context().connection();
  }

  /** For any thread. */
  long id() {
    return id;
  }

  /** For any thread. */
  String token() {
    return token;
  }

  /** For any thread. */
  void touch() {
    lastUsed = ServedAccount.realMillis();
  }

  /**
   * For any thread. The same text gives the same statements, so that their plans are used again.
   */
  List<Statement> parse(String sql) {
    Function<String, List<Statement>> parser = text -> Parser.script(new Source("sql", text));
    return sql.length() > LONGEST_KEPT ? parser.apply(sql) : parsed.computeIfAbsent(sql, parser);
  }

  boolean isIdleSince(long time) {
    return running == 0 && lastUsed < time;
  }

  SessionStatus status() {
    return SessionStatus.of(session);
  }

  void submit(ClientRequest request) {
    if (closed) {
      request.interrupt(session.clock());
    }
    if (!busy
        && request.query().mayRunBeside()
        && session.transactions().current() == null
        && session.isEnabled(Setting.AUTOCOMMIT)) {
      Session side = session.sideBySide();
      start(request, side, side.transactions()::rollbackAll);
    } else {
      waiting.add(request);
      startNext();
    }
  }

  private void startNext() {
    if (!busy && !waiting.isEmpty()) {
      busy = true;
      start(
          waiting.remove(),
          session,
          () -> {
            busy = false;
            startNext();
          });
    }
  }

  private void start(ClientRequest request, Session in, Runnable afterwards) {
    running++;
    request.runAs(
        mailbox.start(() -> {
          Reply reply = new RequestRunner(in, request, requests, transfers, bugs).run();
          session
              .clock()
              .indivisibly(() -> {
                running--;
                afterwards.run();
                touch();
                if (closed) {
                  close();
                }
              });
          requests.finish(request, reply);
        }));
  }

  /** Rolls back and drops what is temporary, as soon as no request runs. */
  void close() {
    closed = true;
    if (running == 0) {
      transfers.finishUploadsOf(id);
      session.close();
    }
  }
}
