package dev.freshet.store;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * A connection to runs.db. Transactions are short and wait for each other, so that several programs
 * can share the file.
 */
final class Database implements AutoCloseable {
  private static final int FORMAT = 1;

  /** "Frsh" in ASCII. */
  private static final int APPLICATION_ID = 0x46727368;

  private static final int BUSY_TIMEOUT_MILLIS = 120_000;
  private static final int ROWS_IN_A_STATEMENT = 64;
  private static final int PRIMARY_CODE = 0xFF;

  private final Path file;
  private final Connection connection;

  /** Converts the columns of one row into a value. */
  @FunctionalInterface
  interface RowReader<T> {
    T read(RowColumns row) throws SQLException;
  }

  /** Work on the file, or on what was read from it. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws SQLException;
  }

  private Database(Path file) {
    this.file = file;
    var config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
    config.setGetGeneratedKeys(false);
    try {
      this.connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException error) {
      throw refusal(file, error);
    }
  }

  /**
   * Opens the file, and creates its schema if it is new. A file of another format is left
   * untouched.
   */
  static Database open(Path file) {
    return open(file, Database::prepare);
  }

  private static Database open(Path file, Consumer<Database> preparation) {
    var database = new Database(file);
    try {
      preparation.accept(database);
      return database;
    } catch (RuntimeException error) {
      database.close();
      throw error;
    }
  }

  /**
   * Opens the file for writing. Every page is checked first, so that a damaged one is left alone.
   */
  static Database openSound(Path file) {
    return open(
        file,
        database -> {
          database.prepare();
          String verdict = database.query("PRAGMA quick_check(1)", RowColumns::text).getFirst();
          if (!verdict.equals("ok")) {
            throw damaged(file, new SQLException(verdict));
          }
        });
  }

  private void prepare() {
    if (isBlank()) {
      execute("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL");
      write(() -> isBlank() && layOut());
    }
    if (number("PRAGMA application_id") != APPLICATION_ID) {
      throw new InputException(
          file + " is not a file of Freshet's runs. Move it away, and Freshet makes a new one.");
    }
    long format = number("PRAGMA user_version");
    if (format > FORMAT) {
      throw new InputException(
          file
              + " has format "
              + format
              + ", and this Freshet reads up to format "
              + FORMAT
              + ". Upgrade Freshet, or move the file away.");
    }
  }

  private boolean isBlank() {
    return number("SELECT COUNT(*) FROM sqlite_schema") == 0 && number("PRAGMA user_version") == 0;
  }

  private boolean layOut() {
    try (InputStream schema = requireNonNull(Database.class.getResourceAsStream("schema.sql"))) {
      execute(new String(schema.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    execute("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + FORMAT);
    return true;
  }

  <T> T write(Work<T> work) {
    return transaction("BEGIN IMMEDIATE", work);
  }

  /** Reads a consistent snapshot of the file, even if another program deletes runs meanwhile. */
  <T> T read(Work<T> work) {
    return transaction("BEGIN", work);
  }

  private <T> T transaction(String begin, Work<T> work) {
    execute(begin);
    try {
      T result = work.run();
      execute("COMMIT");
      return result;
    } catch (SQLException error) {
      rollBack(error);
      throw refusal(file, error);
    } catch (RuntimeException error) {
      rollBack(error);
      throw error;
    }
  }

  private void rollBack(Exception cause) {
    try {
      execute("ROLLBACK");
    } catch (InputException alreadyRolledBack) {
      cause.addSuppressed(alreadyRolledBack);
    }
  }

  <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, 0, arguments);
      List<T> found = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          found.add(reader.read(new ResultColumns(rows)));
        }
      }
      return found;
    } catch (SQLException error) {
      throw refusal(file, error);
    } catch (RuntimeException unreadableRow) {
      throw damaged(file, unreadableRow);
    }
  }

  /**
   * Decodes data that has been read. Any thread may call it, and a failure means that the file is
   * damaged.
   */
  <T> T decode(Work<T> work) {
    try {
      return work.run();
    } catch (SQLException | RuntimeException unreadable) {
      throw damaged(file, unreadable);
    }
  }

  long number(String sql, @Nullable Object... arguments) {
    return query(sql, RowColumns::number, arguments).getFirst();
  }

  /** Gives the number of rows that changed. */
  int update(String sql, @Nullable Object... arguments) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, 0, arguments);
      return statement.executeUpdate();
    } catch (SQLException error) {
      throw refusal(file, error);
    }
  }

  /** Inserts rows that hold a value for each of a table's columns. */
  void insert(String table, List<@Nullable Object[]> rows) throws SQLException {
    int rest = rows.size() % ROWS_IN_A_STATEMENT;
    insert(table, rows.subList(0, rows.size() - rest), ROWS_IN_A_STATEMENT);
    insert(table, rows.subList(rows.size() - rest, rows.size()), 1);
  }

  private void insert(String table, List<@Nullable Object[]> rows, int atOnce) throws SQLException {
    if (rows.isEmpty()) {
      return;
    }
    int width = rows.getFirst().length;
    String places =
        String.join(", ", Collections.nCopies(atOnce, "(?" + ", ?".repeat(width - 1) + ")"));
    // The transaction is rolled back whole, so OR FAIL spares SQLite a journal for each statement.
    try (PreparedStatement statement =
        connection.prepareStatement("INSERT OR FAIL INTO " + table + " VALUES " + places)) {
      for (int i = 0; i < rows.size(); i++) {
        bind(statement, i % atOnce * width, rows.get(i));
        if ((i + 1) % atOnce == 0) {
          statement.executeUpdate();
        }
      }
    }
  }

  long bytesInUse() {
    return (number("PRAGMA page_count") - number("PRAGMA freelist_count"))
        * number("PRAGMA page_size");
  }

  private static void bind(PreparedStatement statement, int skipped, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(
          skipped + i + 1, values[i] instanceof Enum<?> constant ? constant.name() : values[i]);
    }
  }

  private void execute(String script) {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    } catch (SQLException error) {
      throw refusal(file, error);
    }
  }

  private static InputException refusal(Path file, SQLException error) {
    return switch (SQLiteErrorCode.getErrorCode(error.getErrorCode() & PRIMARY_CODE)) {
      case SQLITE_BUSY, SQLITE_LOCKED ->
          new InputException(
              file + " is locked by another program. Close that, and try again.", error);
      case SQLITE_FULL ->
          new InputException(
              "There is no room left for " + file + ". Free some disk space.", error);
      case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_IOERR ->
          new InputException(
              "Cannot use "
                  + file
                  + ". Check that you may write to it and its folder, and that the disk has room.",
              error);
      case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR -> damaged(file, error);
      default -> new InputException(file + " cannot be used: " + error.getMessage(), error);
    };
  }

  private static InputException damaged(Path file, Exception cause) {
    return new InputException(
        file + " is damaged. It holds only past runs: move it away, and Freshet makes a new one.",
        cause);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException error) {
      throw refusal(file, error);
    }
  }
}
