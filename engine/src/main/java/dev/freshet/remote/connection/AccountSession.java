package dev.freshet.remote.connection;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session in the user's own account. One thread uses it, and any other may cancel. */
public final class AccountSession implements AutoCloseable {
  private final String name;
  private final Connection connection;
  private volatile @Nullable Statement running;

  /** Who is connected, and to what. */
  public record Identity(String connection, String account, String user, String role) {
    @Override
    public String toString() {
      return "the account %s (connection %s), as %s with the role %s"
          .formatted(account, connection, user, role);
    }
  }

  AccountSession(String name, Connection connection) {
    this.name = name;
    this.connection = connection;
  }

  /** The name of its entry in connections.toml. */
  public String name() {
    return name;
  }

  public Identity identity() {
    List<String> values =
        require(
                "SELECT CURRENT_ORGANIZATION_NAME() AS o, CURRENT_ACCOUNT_NAME() AS a,"
                    + " CURRENT_USER() AS u, CURRENT_ROLE() AS r")
            .getFirst()
            .values();
    return new Identity(name, values.get(0) + "-" + values.get(1), values.get(2), values.get(3));
  }

  /** Runs one statement, and gives its rows if it has any. */
  public List<ResultRow> run(String sql) throws AccountError {
    try (Statement statement = connection.createStatement()) {
      running = statement;
      return statement.execute(sql) ? rowsOf(statement.getResultSet()) : List.of();
    } catch (SQLException e) {
      throw new AccountError(e);
    } finally {
      running = null;
    }
  }

  /** The same, for a statement without which the work cannot go on. */
  public List<ResultRow> require(String sql) {
    try {
      return run(sql);
    } catch (AccountError e) {
      throw stoppedBy(e);
    }
  }

  /** The same, for a statement that may be refused. A lost connection is never taken for that. */
  public Optional<List<ResultRow>> attempt(String sql, Consumer<String> refusal) {
    try {
      return Optional.of(run(sql));
    } catch (AccountError e) {
      if (e.isUnanswered()) {
        throw stoppedBy(e);
      }
      refusal.accept(Words.sentence(String.valueOf(e.getMessage())));
      return Optional.empty();
    }
  }

  private InputException stoppedBy(AccountError error) {
    return new InputException(
        (error.isUnanswered()
                ? "The connection to " + name + " was lost: "
                : name + " refused a statement: ")
            + error.getMessage(),
        error);
  }

  private static List<ResultRow> rowsOf(ResultSet result) throws SQLException {
    List<ResultRow> rows = new ArrayList<>();
    ResultSetMetaData columns = result.getMetaData();
    while (result.next()) {
      SequencedMap<String, String> cells = new LinkedHashMap<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        cells.put(
            columns.getColumnLabel(i).toLowerCase(Locale.ROOT),
            Objects.toString(result.getString(i), ""));
      }
      rows.add(new ResultRow(cells));
    }
    return rows;
  }

  /** Asks the account to stop the statement that is running, if one is. */
  public void cancel() {
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException _) {
      // It has ended by itself, or its own thread is about to hear that the connection is lost.
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException _) {
      // A session that cannot be reached ends by itself.
    }
  }
}
