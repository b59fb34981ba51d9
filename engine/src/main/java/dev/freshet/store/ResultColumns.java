package dev.freshet.store;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The row at which a result set stands. */
final class ResultColumns implements RowColumns {
  private final ResultSet row;
  private int taken;

  ResultColumns(ResultSet row) {
    this.row = row;
  }

  @Override
  public long number() throws SQLException {
    return row.getLong(++taken);
  }

  @Override
  public double real() throws SQLException {
    return row.getDouble(++taken);
  }

  @Override
  public byte[] blob() throws SQLException {
    return requireNonNullElse(row.getBytes(++taken), new byte[0]);
  }

  @Override
  public @Nullable String optionalText() throws SQLException {
    return row.getString(++taken);
  }

  @Override
  public @Nullable Long optionalNumber() throws SQLException {
    long value = number();
    return value == 0 && row.wasNull() ? null : value;
  }
}
