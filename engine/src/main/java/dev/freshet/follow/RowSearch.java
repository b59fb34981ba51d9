package dev.freshet.follow;

import dev.freshet.account.Account;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.storage.Change;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first replay. It finds the selected rows and the source rows that they were made from, so
 * that the second replay can trace those from the start.
 */
final class RowSearch extends Marking<RowSearch.RowKey> {
  static final int MOST_ROWS = 20;

  /** Identifies a row in a way that is the same in every replay. */
  record RowKey(long table, long row) {}

  private final Account account;
  private final RowSelector selector;
  private final ZoneId zone;
  private final SequencedMap<RowKey, List<RowKey>> found = new LinkedHashMap<>();
  private int bestFit = 1;
  private boolean leftSomeOut;

  RowSearch(Account account, RowSelector selector, ZoneId zone) {
    super(MOST_ROWS);
    this.account = account;
    this.selector = selector;
    this.zone = zone;
    for (CatalogObject table : RowEventRecorder.tablesOf(account)) {
      bestFit = Math.max(bestFit, selector.fit(table));
      account
          .storage()
          .table(table.id())
          .commits(0, Long.MAX_VALUE)
          .forEach(commit -> note(table, commit.changes()));
    }
  }

  Set<RowKey> rows() {
    return found.keySet();
  }

  Set<RowKey> origins() {
    return found.values().stream().flatMap(List::stream).collect(Collectors.toSet());
  }

  /** The origins that came through a stream, if there are any. The others were only looked up. */
  Set<RowKey> mainOrigins() {
    Set<Long> tracked =
        ChangeStream.all(account.catalog(), account.storage()).stream()
            .flatMap(stream -> stream.tables().stream())
            .map(CatalogObject::id)
            .collect(Collectors.toSet());
    Set<RowKey> streamed =
        origins().stream()
            .filter(origin -> tracked.contains(origin.table()))
            .collect(Collectors.toSet());
    return streamed.isEmpty() ? origins() : streamed;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (leftSomeOut) {
      notes.add("More rows match. The first " + MOST_ROWS + " are followed.");
    }
    if (found.values().stream().anyMatch(origins -> origins.size() >= MOST_ROWS)) {
      notes.add("Of the rows that it was made from, only " + MOST_ROWS + " are followed.");
    }
    return notes;
  }

  @Override
  public void wrote(Transaction transaction, Write write) {
    note(account.catalog().get(write.table().id()), write.changes());
  }

  @Override
  public void ended(Transaction transaction, boolean committed) {
    // A row that was rolled back has a story too.
  }

  private void note(CatalogObject table, List<Change> changes) {
    int fit = table.definition() instanceof TableDefinition ? selector.fit(table) : 0;
    if (fit > bestFit) {
      bestFit = fit;
      found.clear();
    }
    for (Change change : changes) {
      @Nullable Object[] after = change.after();
      if (after != null) {
        var key = new RowKey(table.id(), change.row().id());
        List<RowKey> inherited = union(marksOf(after), marksOf(change.before()));
        List<RowKey> origins = inherited.isEmpty() ? List.of(key) : inherited;
        mark(after, origins);
        if (fit == bestFit && selector.matches(table, after, zone)) {
          keep(key, origins);
        }
      }
    }
  }

  private void keep(RowKey key, List<RowKey> origins) {
    if (found.size() < MOST_ROWS || found.containsKey(key)) {
      found.put(key, origins);
    } else {
      leftSomeOut = true;
    }
  }
}
