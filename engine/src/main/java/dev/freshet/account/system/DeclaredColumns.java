package dev.freshet.account.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.freshet.query.run.Result;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.Parser;
import dev.freshet.value.Casts;
import dev.freshet.value.SqlType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that {@code columns.txt} lists for one of Snowflake's own views or table functions.
 *
 * @param confirmed whether the list is known to be whole
 */
record DeclaredColumns(String name, List<Result.Heading> columns, boolean confirmed) {
  private static final String UNCONFIRMED = "unconfirmed";
  private static final String SAME_AS = "as ";

  /** Each entry's note and its columns, as text. They are read on first use. */
  private static final SortedMap<String, Entry> ENTRIES = readEntries();

  private record Entry(String note, String columns) {}

  /** A function's name ends in "()". */
  static Optional<DeclaredColumns> of(String name) {
    Entry entry = ENTRIES.get(name);
    if (entry == null) {
      return Optional.empty();
    } else if (entry.note().startsWith(SAME_AS)) {
      return of(entry.note().substring(SAME_AS.length()))
          .map(other -> new DeclaredColumns(name, other.columns, other.confirmed));
    }
    List<Result.Heading> columns =
        Stream.of(entry.columns().split(";")).map(DeclaredColumns::heading).toList();
    return Optional.of(new DeclaredColumns(name, columns, !entry.note().equals(UNCONFIRMED)));
  }

  /** The result of a SHOW or a DESCRIBE, in its declared columns if it has any. */
  static Result shaped(String statement, Result known, ZoneId zone) {
    return of(statement)
        .map(declared -> new Result(declared.columns, declared.rowsOf(known, zone)))
        .orElse(known);
  }

  /** The SHOW or DESCRIBE that gave a result, if its list of columns may not be whole. */
  static Optional<String> unconfirmedStatementOf(Result result) {
    return ENTRIES.keySet().stream()
        .filter(DeclaredColumns::isStatement)
        .flatMap(name -> of(name).stream())
        .filter(declared -> !declared.confirmed && declared.columns.equals(result.columns()))
        .map(DeclaredColumns::name)
        .findFirst();
  }

  /** Those of the views and the functions. */
  static List<String> names() {
    return ENTRIES.keySet().stream().filter(name -> !isStatement(name)).toList();
  }

  private static boolean isStatement(String name) {
    return name.contains(" ");
  }

  private static Result.Heading heading(String written) {
    String[] parts = written.split(":", 2);
    return new Result.Heading(
        parts[0].strip(),
        parts.length == 1 ? SqlType.TEXT : Overloads.typeOf(Parser.type(parts[1])));
  }

  private static SortedMap<String, Entry> readEntries() {
    try (InputStream in =
        requireNonNull(DeclaredColumns.class.getResourceAsStream("columns.txt"))) {
      SortedMap<String, Entry> entries = new TreeMap<>();
      for (String text : new String(in.readAllBytes(), UTF_8).split("\n(?! )", -1)) {
        if (!text.isBlank() && !text.startsWith("#")) {
          String[] lines = text.split("\n", 2);
          String[] head = lines[0].split(": ", 2);
          entries.put(
              head[0],
              new Entry(head.length == 1 ? "" : head[1], lines.length == 1 ? "" : lines[1]));
        }
      }
      return entries;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Rows in these columns, from a listing that has some of them by name. The rest are NULL. */
  List<@Nullable Object[]> rowsOf(Result known, ZoneId zone) {
    List<String> names = known.columnNames();
    List<@Nullable Object[]> rows = new ArrayList<>();
    known.rows().forEach(_ -> rows.add(new Object[columns.size()]));
    for (int column = 0; column < columns.size(); column++) {
      int source = names.indexOf(columns.get(column).name());
      if (source >= 0) {
        Casts.Converter converter =
            Casts.converter(known.columns().get(source).type(), columns.get(column).type());
        for (int row = 0; row < rows.size(); row++) {
          Object value = known.rows().get(row)[source];
          rows.get(row)[column] = value == null ? null : converter.convert(value, zone);
        }
      }
    }
    return rows;
  }
}
