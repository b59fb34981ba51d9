package dev.freshet.query.stage;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.storage.Change;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.Storage;
import dev.freshet.storage.TableData;
import dev.freshet.storage.TableView;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files that a table or a pipe has loaded. Entries are only added, so loads never collide. */
public record LoadMemory(TableData data) {
  private static final int[] BY_KEY = {0};

  /** One load of a file. */
  public record Entry(String md5, long time) {}

  public static LoadMemory of(CatalogObject object, Storage storage) {
    return new LoadMemory(storage.table(HiddenTable.LOADED.of(object.id())));
  }

  /** Finds the loads of a file by its key, oldest first, as a transaction sees them. */
  public Function<String, List<Entry>> seenBy(Transaction transaction) {
    TableView.Finder finder = transaction.view(data).finder(BY_KEY);
    return key -> {
      List<Entry> entries = new ArrayList<>(1);
      finder.forEachWith(key, (_, stored) -> entries.add(entryOf(stored)));
      return entries;
    };
  }

  /** Whether anything was loaded before a time. */
  public boolean startsBefore(long time) {
    List<Entry> older = new ArrayList<>();
    data.forEachRow((_, stored) -> {
      if (older.isEmpty() && entryOf(stored).time < time) {
        older.add(entryOf(stored));
      }
    });
    return !older.isEmpty();
  }

  public Write remembering(Stage stage, List<StagedFile> files, long time) {
    return new Write(
        data,
        Write.Kind.UPDATE,
        files.stream()
            .map(file -> Change.insert(new Object[] {stage.keyOf(file.path()), file.md5(), time}))
            .toList());
  }

  public Write forgetting(Transaction transaction) {
    List<Change> changes = new ArrayList<>();
    transaction.view(data).forEachRow((row, stored) -> changes.add(new Change(row, stored, null)));
    return new Write(data, Write.Kind.DELETE, changes);
  }

  private static Entry entryOf(@Nullable Object[] stored) {
    return new Entry((String) requireNonNull(stored[1]), (Long) requireNonNull(stored[2]));
  }
}
