package dev.freshet.server;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.sun.net.httpserver.HttpServer;
import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.history.Journal;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.NameContext;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.run.ServedRun;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import dev.freshet.value.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A simulated account that Snowflake's drivers can connect to. Any thread may use it. */
public final class Server implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  private static final int BACKLOG = 256;
  private static final long STACK_BYTES = 32 << 20;
  private static final int SECONDS_TO_WIND_DOWN = 10;

  private final ServerSettings settings;
  private final HttpServer http;
  private final ExecutorService handlers = Executors.newCachedThreadPool(threads("client"));
  private final CompletableFuture<ServedAccount> opened = new CompletableFuture<>();
  private final CompletableFuture<Optional<Simulation.Stored>> ended = new CompletableFuture<>();
  private final Cancellation cancellation = new Cancellation();
  private volatile @Nullable ServedRun run;

  private Server(ServerSettings settings) {
    this.settings = settings;
    try {
      http =
          HttpServer.create(
              new InetSocketAddress(InetAddress.ofLiteral(HOST), settings.port()), BACKLOG);
    } catch (IOException error) {
      throw new InputException(
          "Cannot listen on port "
              + settings.port()
              + ". Another program may have it, so choose another.",
          error);
    }
    http.setExecutor(handlers);
  }

  /** Serves a new, empty account. */
  public static Server ofEmptyAccount(ServerSettings settings, AccountSettings terms) {
    var server = new Server(settings);
    return server.start(() -> {
      try (Account account = Account.create(terms, Journal.NONE)) {
        return server.cancellation.run(
            account.clock()::stop,
            () -> {
              server.serve(account, Account.DATABASE, Account.SCHEMA, () -> {});
              return Optional.empty();
            });
      }
    });
  }

  /**
   * Serves a deployed design under its scenario, and stores what happens as a run. It throws as a
   * {@link Simulation} does if that cannot start.
   */
  public static Server of(ServerSettings settings, Simulation simulation, RunStore store) {
    var server = new Server(settings);

    return server.start(() ->
        Optional.of(
            server.cancellation.run(
                simulation::cancel,
                () ->
                    simulation.serveInto(
                        store,
                        run -> {
                          server.run = run;
                          server.serve(
                              run.account(),
                              run.setup().database(),
                              run.setup().schema(),
                              run::keepAlive);
                        }))));
  }

  private Server start(Supplier<Optional<Simulation.Stored>> life) {
    http.start();
    threads("account")
        .newThread(() -> {
          try {
            Optional<Simulation.Stored> stored;
            try {
              stored = life.get();
            } finally {
              stopListening();
            }
            ended.complete(stored);
          } catch (RuntimeException | Error problem) {
            opened.completeExceptionally(problem);
            ended.completeExceptionally(problem);
          }
        })
        .start();
    outcomeOf(opened);
    return this;
  }

  private void serve(Account account, String database, String schema, Runnable betweenSteps) {
    try (var served =
        new ServedAccount(
            account, new NameContext(database, schema, Access.ACCOUNTADMIN, 0), settings)) {
      http.createContext("/", new Endpoints(served, settings));
      opened.complete(served);
      served.run(betweenSteps);
    }
  }

  /** Requests that are open get a moment to send their last reply. */
  private void stopListening() {
    http.stop(1);
    handlers.shutdownNow();
  }

  private static ThreadFactory threads(String name) {
    return Thread.ofPlatform()
        .daemon()
        .stackSize(STACK_BYTES)
        .name("freshet-" + name + "-", 1)
        .factory();
  }

  public int port() {
    return http.getAddress().getPort();
  }

  /** The URL for Snowflake's JDBC driver, with the settings that keep it from calling out. */
  public String jdbcUrl() {
    return "jdbc:snowflake://"
        + HOST
        + ":"
        + port()
        + "/?ssl=off&account=local&disablePlatformDetection=true&disableOCSPChecks=true";
  }

  /** An entry for a connections.toml, which Snowflake's JDBC and Python drivers both read. */
  public String connectionEntry(String name) {
    return """
    [%s]
    account = "local"
    host = "%s"
    port = "%s"
    protocol = "http"
    ssl = "off"
    user = "freshet"
    password = %s
    disablePlatformDetection = "true"
        disableOCSPChecks = "true"
    """
        .formatted(name, HOST, port(), Json.write(settings.password(), ZoneOffset.UTC));
  }

  /**
   * The run as far as it has come, readable in its store. Empty if there is no design, if the
   * server has stopped, or if its clock still stands at the time given.
   */
  public Optional<StoredRun> runSince(long time) {
    ServedRun served = run;
    try {
      return served == null || served.account().clock().now() == time
          ? Optional.empty()
          : Optional.of(outcomeOf(opened).ask(served::soFar));
    } catch (SqlException stopped) {
      return Optional.empty();
    }
  }

  /** Lets virtual time pass, as SYSTEM$WAIT does, and returns at once. */
  public void advance(Duration length) {
    outcomeOf(opened).advance(length);
  }

  /** Waits until the server has ended, and gives the run that it stored, if it had a design. */
  public Optional<Simulation.Stored> await() {
    return outcomeOf(ended);
  }

  /** Ends every session, which rolls back, and then the run. */
  public Optional<Simulation.Stored> stop() {
    beginToStop();
    return await();
  }

  /** The same without waiting. If the account's own work does not end soon, the run is given up. */
  public void beginToStop() {
    outcomeOf(opened).shutDown();
    ended
        .copy()
        .orTimeout(SECONDS_TO_WIND_DOWN, TimeUnit.SECONDS)
        .exceptionally(_ -> {
          if (outcomeOf(opened).isServing()) {
            cancellation.cancel();
          }
          return Optional.empty();
        });
  }

  @Override
  public void close() {
    stop();
  }

  private static <T> T outcomeOf(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException wrapped) {
      Throwables.throwIfUnchecked(requireNonNull(wrapped.getCause()));
      throw wrapped;
    }
  }
}
