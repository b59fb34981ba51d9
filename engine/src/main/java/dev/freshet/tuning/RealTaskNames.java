package dev.freshet.tuning;

import dev.freshet.catalog.ObjectId;
import dev.freshet.datafile.table.UserTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The names of tasks in a real history, each from the task up to as much of its place as is given.
 */
public final class RealTaskNames {
  private final List<Integer> columns = new ArrayList<>();

  public RealTaskNames(UserTable table) {
    columns.add(table.require("NAME"));
    table
        .column("SCHEMA_NAME")
        .ifPresent(schema -> {
          columns.add(schema);
          table.column("DATABASE_NAME").ifPresent(columns::add);
        });
  }

  public List<String> of(UserTable.Row row) {
    return columns.stream().map(column -> word(row, column)).toList();
  }

  /** A cell in capitals, without the spaces round it. */
  public static String word(UserTable.Row row, int column) {
    return Objects.toString(row.cell(column), "")
        .replaceAll("^\\h+|\\h+$", "")
        .toUpperCase(Locale.ROOT);
  }

  static List<String> of(ObjectId task) {
    return task.parts().reversed().stream().map(part -> part.toUpperCase(Locale.ROOT)).toList();
  }

  /**
   * The names that best match a task of the design. The database, and even the schema, may differ,
   * as they often do in production, but then the name must be no better match for another task.
   */
  public static List<List<String>> fitting(
      Collection<List<String>> names, ObjectId task, Collection<ObjectId> allTasks) {
    List<List<String>> own =
        names.stream()
            .filter(name ->
                allTasks.stream()
                    .filter(other -> other.name().equalsIgnoreCase(task.name()))
                    .allMatch(other -> shared(name, other) <= shared(name, task)))
            .toList();
    int most = own.stream().mapToInt(name -> shared(name, task)).max().orElse(0);
    return own.stream().filter(name -> most > 0 && shared(name, task) == most).toList();
  }

  private static int shared(List<String> name, ObjectId task) {
    List<String> wanted = of(task);
    return (int)
        IntStream.range(0, Math.min(name.size(), wanted.size()))
            .takeWhile(i -> name.get(i).equals(wanted.get(i)))
            .count();
  }
}
