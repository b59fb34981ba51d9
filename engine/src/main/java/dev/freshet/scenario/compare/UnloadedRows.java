package dev.freshet.scenario.compare;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.UnloadedFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Collects the files that a run unloads, so that each stage can be compared as a table is. */
public final class UnloadedRows {
  private final SequencedMap<String, UnloadedFile> files = new LinkedHashMap<>();

  public void add(UnloadedFile file) {
    files.putLast(file.key(), file);
  }

  /** The rows of the files that are still there. A row has NULL in the columns of other files. */
  public SequencedMap<ObjectId, TableContents> byStage() {
    SequencedMap<ObjectId, List<Result>> parts = new LinkedHashMap<>();
    for (UnloadedFile file : files.values()) {
      parts
          .computeIfAbsent(file.stage(), _ -> new ArrayList<>())
          .add(file.exists().getAsBoolean() ? file.rows() : RowBag.emptied(file.rows()));
    }
    SequencedMap<ObjectId, TableContents> stages = new LinkedHashMap<>();
    parts.forEach((stage, results) -> stages.put(stage, joined(results)));
    return stages;
  }

  private static TableContents joined(List<Result> results) {
    SequencedMap<List<Object>, Column> columns = new LinkedHashMap<>();
    List<int[]> slots = new ArrayList<>();
    for (Result result : results) {
      List<String> names = result.columnNames();
      int[] places = new int[names.size()];
      for (int i = 0; i < places.length; i++) {
        // A query may give two columns one name, and two queries one name to different types.
        Result.Heading heading = result.columns().get(i);
        List<Object> key =
            List.of(
                heading.name(),
                heading.type().kind(),
                Collections.frequency(names.subList(0, i), heading.name()));
        if (!columns.containsKey(key)) {
          boolean taken =
              columns.keySet().stream().anyMatch(k -> k.getFirst().equals(heading.name()));
          String name = taken ? heading.name() + "_" + columns.size() : heading.name();
          columns.put(key, Column.plain(name, heading.type(), columns.size()));
        }
        places[i] = requireNonNull(columns.get(key)).slot();
      }
      slots.add(places);
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int part = 0; part < results.size(); part++) {
      for (@Nullable Object[] row : results.get(part).rows()) {
        @Nullable Object[] wide = new Object[columns.size()];
        for (int i = 0; i < row.length; i++) {
          wide[slots.get(part)[i]] = row[i];
        }
        rows.add(wide);
      }
    }
    return new TableContents(
        TableDefinition.of(List.copyOf(columns.values()), TableDefinition.Persistence.PERMANENT, 0),
        new Result(
            columns.values().stream()
                .map(each -> new Result.Heading(each.name(), each.type()))
                .toList(),
            rows));
  }
}
