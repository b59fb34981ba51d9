package dev.freshet.store;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The columns of one row, taken from left to right. */
interface RowColumns {
  long number() throws SQLException;

  double real() throws SQLException;

  byte[] blob() throws SQLException;

  @Nullable String optionalText() throws SQLException;

  @Nullable Long optionalNumber() throws SQLException;

  default int count() throws SQLException {
    return (int) number();
  }

  default boolean flag() throws SQLException {
    return number() != 0;
  }

  default String text() throws SQLException {
    return requireNonNull(optionalText());
  }
}
