package dev.freshet.account.ingest;

import dev.freshet.account.history.Incident;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.clock.Phase;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.query.stage.Stage;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Commit;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.TableData;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Sets off what follows from a file that comes or goes: pipes, and automatic refreshes. */
public final class Ingestion {
  /** How long a notification takes to have its effect. */
  static final long DELAY_MILLIS = 30_000;

  private final AccountContext account;
  private final Map<CatalogObject, Pipe> pipes = new LinkedHashMap<>();
  private final Set<CatalogObject> registers = new LinkedHashSet<>();
  private final Set<CatalogObject> awaitingRefresh = new HashSet<>();
  private final Map<CatalogObject, FileRegister.Refreshed> refreshed = new HashMap<>();
  private LocalFiles localFiles = new LocalFiles(null);
  private boolean stopped;
  private Predicate<CatalogObject> failingLoads = _ -> false;

  public Ingestion(AccountContext account) {
    this.account = account;
  }

  /** Lets PUT and feeds read the files in a folder, and no others. */
  public void putFrom(Path folder) {
    localFiles = new LocalFiles(folder);
  }

  /** Lets a scenario or a hunt say, as a pipe is about to load, that this attempt fails. */
  public void interfere(Predicate<CatalogObject> fails) {
    failingLoads = fails;
  }

  boolean failsToLoad(CatalogObject pipe) {
    return failingLoads.test(pipe);
  }

  public LocalFiles localFiles() {
    return localFiles;
  }

  /**
   * Drops a file on a stage, internal or external, as a system outside Snowflake would. It takes
   * the place of any file at that path.
   */
  public void dropFile(CatalogObject stage, String path, byte[] content) {
    Stage.of(stage, "", account.storage()).put(path, content);
  }

  public Pipe pipe(CatalogObject object) {
    return pipes.computeIfAbsent(object, _ -> new Pipe(account, this, object));
  }

  Result refresh(CatalogObject object, String subpath, Session session) {
    return new FileRegister(object, session).refresh(subpath, refreshed);
  }

  public void objectChanged(CatalogObject object) {
    if (object.definition() instanceof Definition.Pipe) {
      pipe(object);
    } else if ((object.kind() == ObjectKind.STAGE || object.kind() == ObjectKind.EXTERNAL_TABLE)
        && object.holdsRows()) {
      registers.add(object);
    }
    // Any change may be what a pipe was waiting for: its table, its stage, or a privilege.
    pipes.values().forEach(Pipe::plan);
  }

  public void committed(TableData table, Commit commit) {
    if (!HiddenTable.FILES.includes(table.id()) && !HiddenTable.CLOUD.includes(table.id())) {
      return;
    }
    pipes.values().forEach(pipe -> pipe.filesChanged(table, commit));
    registers.removeIf(object -> object.state().droppedOn() != null);
    for (CatalogObject object : registers) {
      if (!awaitingRefresh.contains(object)) {
        withRegister(
            object,
            register -> {
              if (register.refreshesItself() && register.stage().isTouchedBy(table, commit)) {
                planRefresh(object);
              }
            });
      }
    }
  }

  /** Takes up a stored moment. An automatic refresh may have been due, so each is planned anew. */
  public void restore() {
    account.catalog().everything().forEach(this::objectChanged);
    registers.forEach(object ->
        withRegister(
            object,
            register -> {
              if (register.refreshesItself()) {
                planRefresh(object);
              }
            }));
  }

  public void stopStarting() {
    stopped = true;
  }

  boolean isStopped() {
    return stopped;
  }

  private void planRefresh(CatalogObject object) {
    awaitingRefresh.add(object);
    account
        .clock()
        .schedule(
            account.clock().now() + DELAY_MILLIS,
            Phase.FEED,
            object.name(),
            () -> {
              awaitingRefresh.remove(object);
              withRegister(object, register -> register.refresh("", refreshed));
            });
  }

  /** Nobody waits for an automatic refresh, so what keeps it from working is a warning. */
  private void withRegister(CatalogObject object, Consumer<FileRegister> work) {
    if (stopped || object.isDropped()) {
      return;
    }
    try (Session session = account.connect(Pace.INSTANT, NameContext.of(object), "files")) {
      work.accept(new FileRegister(object, session));
    } catch (SqlException error) {
      account.report(
          Incident.of(object.fullName(), object.fullName() + " cannot follow its files:", error));
    }
  }
}
