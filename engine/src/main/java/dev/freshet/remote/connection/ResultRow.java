package dev.freshet.remote.connection;

import java.util.List;
import java.util.SequencedMap;

/** A row from the user's account, as text. Its columns go by their names in lower case. */
public record ResultRow(SequencedMap<String, String> cells) {
  /** Empty for a NULL, and for a column that the account does not give. */
  public String text(String column) {
    return cells.getOrDefault(column, "");
  }

  public List<String> values() {
    return List.copyOf(cells.values());
  }
}
