package dev.freshet.importing;

import dev.freshet.design.Snapshot;
import dev.freshet.importing.script.Remark;
import dev.freshet.sql.tree.ObjectKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.SortedMap;

/**
 * What an import gives.
 *
 * @param snapshot the workspace's texts with the scripts taken in
 * @param objects how many of each kind the scripts define, without stand-ins
 * @param standIns the objects that they use but never create, as in "table DEMO.PUBLIC.ORDERS"
 * @param placeholders the variables whose values are made up
 * @param suspended the tasks and alerts that the scripts leave suspended, by their full names
 * @param unreadable what Snowflake could not read either: kept as a comment, or mended
 * @param notes what else was left out or changed
 * @param scenario the name of the scenario that was written
 */
public record Imported(
    Snapshot snapshot,
    SortedMap<ObjectKind, Integer> objects,
    List<String> standIns,
    SortedMap<String, String> placeholders,
    List<String> suspended,
    List<Remark> unreadable,
    List<Remark> notes,
    String scenario) {

  /** As in "3 tables, 1 stream and 2 tasks". */
  public String summary() {
    List<String> counts =
        objects.entrySet().stream().map(entry -> count(entry.getKey(), entry.getValue())).toList();
    if (counts.size() < 2) {
      return counts.isEmpty() ? "no objects" : counts.getFirst();
    }
    return String.join(", ", counts.subList(0, counts.size() - 1)) + " and " + counts.getLast();
  }

  /** What the user should look at, under headings. */
  public SequencedMap<String, List<String>> sections() {
    SequencedMap<String, List<String>> sections = new LinkedHashMap<>();
    sections.put(
        "Could not be read as written", unreadable.stream().map(Remark::toString).toList());
    sections.put(
        "Variables with made-up values, in freshet.yaml (an export needs the real ones)",
        placeholders.entrySet().stream()
            .map(each -> each.getKey() + ": " + each.getValue())
            .toList());
    sections.put("Left suspended, as the scripts leave them, in freshet.yaml", suspended);
    sections.put("Stand-ins for what the scripts never create, in " + Snapshot.STAND_INS, standIns);
    sections.put("Notes", notes.stream().map(Remark::toString).toList());
    sections.values().removeIf(List::isEmpty);
    return sections;
  }

  private static String count(ObjectKind kind, int count) {
    String noun = kind.keyword().toLowerCase(Locale.ROOT);
    return count + " " + (count == 1 ? noun : noun.replaceFirst("y$", "ie") + "s");
  }
}
