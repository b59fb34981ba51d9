package dev.freshet.scenario.feed;

import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.TableData;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Generates keys, continuing from the highest that a table has ever had, whoever wrote it. */
final class KeyCounter {
  private static final Pattern LAST_DIGITS = Pattern.compile("\\d{1,18}$");
  private static final long LARGEST_COUNTED = Long.MAX_VALUE / 2;

  private @Nullable TableData seenTable;
  private long seenCommit;
  private long highest;

  /** Looks only at what was committed since the last call, so a batch costs no scan. */
  void catchUp(TableData table, int slot, long latestCommit) {
    if (table != seenTable || !table.remembers(seenCommit)) {
      table.readRows((_, row) -> note(row, slot));
      seenCommit = 0;
    }
    for (Commit commit : table.commits(seenCommit, latestCommit)) {
      for (Change change : commit.changes()) {
        note(change.after(), slot);
      }
    }
    seenTable = table;
    seenCommit = latestCommit;
  }

  long next() {
    return ++highest;
  }

  private void note(@Nullable Object @Nullable [] row, int slot) {
    Object key = row == null || slot >= row.length ? null : row[slot];
    if (key instanceof Number number && number.doubleValue() < LARGEST_COUNTED) {
      highest = Math.max(highest, number.longValue());
    } else if (key instanceof String text) {
      Matcher digits = LAST_DIGITS.matcher(text);
      highest = digits.find() ? Math.max(highest, Long.parseLong(digits.group())) : highest;
    }
  }
}
