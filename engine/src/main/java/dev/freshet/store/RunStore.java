package dev.freshet.store;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.AccountImage;
import dev.freshet.account.history.BuiltStatement;
import dev.freshet.account.history.StatementRun;
import dev.freshet.account.history.TaskRun;
import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one workspace. It holds nothing open, and any thread may use it. Whatever is wrong
 * with the file comes as an {@link InputException}.
 */
public final class RunStore {
  /** Past this size, the oldest runs that are not pinned make room for a new one. */
  private static final long SIZE_LIMIT = 1L << 30;

  /** A run that is still incomplete after so long belongs to a program that was killed. */
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

  private final Path file;
  private final Path workspace;
  private final boolean scratch;
  private final long sizeLimit;

  private RunStore(Path workspace, Path folder, boolean scratch, long sizeLimit) {
    this.sizeLimit = sizeLimit;
    this.file = folder.resolve("runs.db");
    this.workspace = workspace.toAbsolutePath().normalize();
    this.scratch = scratch;
  }

  /** The store of a workspace folder. Nothing is created before the first run. */
  public static RunStore in(Path workspace) {
    Path folder = workspace.resolve(".freshet");
    for (Path path : List.of(folder, folder.resolve("runs.db"), folder.resolve(".gitignore"))) {
      if (Files.isSymbolicLink(path)) {
        throw new InputException(path + " is a link, which could lead anywhere. Delete it.");
      }
    }
    return new RunStore(workspace, folder, false, SIZE_LIMIT);
  }

  static RunStore scratch(Path workspace, Path folder) {
    return new RunStore(workspace, folder, true, SIZE_LIMIT);
  }

  /** The same store with another size limit. */
  RunStore limitedTo(long bytes) {
    return new RunStore(workspace, folder(), scratch, bytes);
  }

  long sizeLimit() {
    return sizeLimit;
  }

  /** Whether it belongs to {@link ScratchRuns}, whose runs are never listed. */
  public boolean isScratch() {
    return scratch;
  }

  Path folder() {
    return requireNonNull(file.getParent());
  }

  /** The workspace that these are the runs of. */
  public Path workspace() {
    return workspace;
  }

  /** Starts to store a run of these files, given by their paths in the workspace. */
  public RunWriter begin(RunSetup setup, Map<String, String> files) {
    Path ignore = file.resolveSibling(".gitignore");
    try {
      Files.createDirectories(file.getParent());
      if (!Files.exists(ignore) || Files.size(ignore) == 0) {
        Files.writeString(ignore, "*\n");
      }
    } catch (IOException error) {
      throw new InputException(
          "Runs cannot be stored in "
              + file.getParent()
              + ". Check that it is a folder that you may write to, and that the disk has room.",
          error);
    }
    return new RunWriter(this, Database.openSound(file), setup, files);
  }

  /** The complete runs, oldest first. */
  public List<StoredRun> list() {
    if (!Files.exists(file)) {
      return List.of();
    }
    return read(database ->
        database.query(
            """
            SELECT id, created_at, name, pinned, bytes, scenario, environment, seed, timezone, lenient, default_database,
              default_schema, starts_at, settles_at, scale, cost_model, id, ok, failed_attempts, unsupported_attempts, ends_at, digest, credits
            FROM runs WHERE complete ORDER BY id
            """,
            row ->
                new StoredRun(
                    row.number(),
                    Instant.parse(row.text()),
                    row.optionalText(),
                    row.flag(),
                    row.number(),
                    new RunSetup(
                        row.text(),
                        row.optionalText(),
                        row.number(),
                        ZoneId.of(row.text()),
                        row.flag(),
                        row.text(),
                        row.text(),
                        row.number(),
                        row.number(),
                        row.count(),
                        CostRows.model(row.text())),
                    result(row, database))));
  }

  private static RunResult result(RowColumns row, Database database) throws SQLException {
    var run = new RunReader(database, row.number());
    boolean ok = row.flag();
    long failed = row.number();
    long unsupported = row.number();
    return new RunResult(
        row.number(),
        VerdictRows.read(run, ok, failed, unsupported),
        row.text(),
        row.real(),
        failed,
        unsupported,
        run.dataFiles());
  }

  /** The numbers of the runs that are under way, or whose programs were killed. */
  public List<Long> incomplete() {
    return Files.exists(file)
        ? read(database ->
            database.query(
                "SELECT id FROM runs WHERE NOT complete ORDER BY id", RowColumns::number))
        : List.of();
  }

  public StoredRun get(long number) {
    return list().stream()
        .filter(run -> run.number() == number)
        .findFirst()
        .orElseThrow(() -> missing(number));
  }

  /** The design and the scenario as they were, by their paths in the workspace. */
  public SortedMap<String, String> files(StoredRun run) {
    return read(run, RunReader::files);
  }

  /** The account after all that happened up to and including a virtual time. */
  public AccountImage image(StoredRun run, long time) {
    return read(run, reader -> reader.image(time));
  }

  public Timeline timeline(StoredRun run) {
    return read(run, reader -> new TimelineReader(reader).timeline(run));
  }

  public Appraisal appraisal(StoredRun run) {
    return read(run, CostRows::read);
  }

  /** The statements that an attempt ran. A timeline leaves them out, to open quickly. */
  public List<StatementRun> statements(StoredRun run, TaskRun attempt) {
    return read(run, reader -> reader.statements(attempt.id()));
  }

  /** The SQL that tasks built as they ran: one statement of each form. */
  public List<BuiltStatement> builtStatements(StoredRun run) {
    return read(run, RunReader::builtStatements);
  }

  /** Names a run, or with null takes its name away. */
  public void rename(StoredRun run, @Nullable String name) {
    write(database -> database.update("UPDATE runs SET name = ? WHERE id = ?", name, run.number()));
  }

  /** A pinned run is never pruned. */
  public void pin(StoredRun run, boolean pinned) {
    write(database ->
        database.update("UPDATE runs SET pinned = ? WHERE id = ?", pinned, run.number()));
  }

  public void delete(StoredRun run) {
    write(database -> delete(database, run.number()));
  }

  static int delete(Database database, long number) {
    for (Table table : Table.values()) {
      if (!table.isPaged()) {
        database.update("DELETE FROM " + table + " WHERE run = ?", number);
      }
    }
    return database.update("DELETE FROM runs WHERE id = ?", number);
  }

  /**
   * Deletes the oldest runs until the rest fit in a size, but never a pinned one or the newest.
   * Gives their numbers.
   */
  static List<Long> prune(Database database, long bytes) {
    String longAgo = Instant.now().minus(ABANDONED_AFTER).toString();
    List<Long> deleted =
        new ArrayList<>(
            database.query(
                "SELECT id FROM runs WHERE NOT complete AND created_at < ?",
                RowColumns::number,
                longAgo));
    deleted.forEach(number -> delete(database, number));
    List<Long> dispensable =
        database.query(
            "SELECT id FROM runs WHERE complete AND NOT pinned AND id < (SELECT MAX(id) FROM runs"
                + " WHERE complete) ORDER BY id",
            RowColumns::number);
    for (long number : dispensable) {
      if (database.number("SELECT SUM(bytes) FROM runs") <= bytes) {
        break;
      }
      delete(database, number);
      deleted.add(number);
    }
    return deleted.stream().sorted().toList();
  }

  private <T> T read(StoredRun run, Function<RunReader, T> work) {
    return read(database -> {
      if (database.number("SELECT COUNT(*) FROM runs WHERE id = ?", run.number()) == 0) {
        throw missing(run.number());
      }
      return work.apply(new RunReader(database, run.number()));
    });
  }

  private <T> T read(Function<Database, T> work) {
    try (Database database = Database.open(file)) {
      return database.read(() -> work.apply(database));
    }
  }

  private <T> void write(Function<Database, T> work) {
    try (Database database = Database.openSound(file)) {
      database.write(() -> work.apply(database));
    }
  }

  private InputException missing(long number) {
    return new InputException(
        "There is no run "
            + number
            + " in "
            + file
            + ". 'freshet runs' lists those that there are.");
  }
}
