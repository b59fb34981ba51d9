package dev.freshet.importing.standin;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What is known of a table, view or stream that is not defined. */
final class Sketch {
  /** A column. One that only VALUES fills has no name of its own. */
  record Column(String name, Slot slot) {}

  final ObjectId id;
  ObjectKind kind = ObjectKind.TABLE;

  /** Whether some statement changes its rows, so that it is no stream. */
  boolean written;

  private final Map<String, Slot> named = new LinkedHashMap<>();
  private List<Column> layout = List.of();

  Sketch(ObjectId id) {
    this.id = id;
    SampleData.columnsOf(id)
        .forEach(each -> named.put(each.name(), Slot.of(each.type(), Slot.Evidence.DECLARED)));
  }

  boolean has(String name) {
    return named.containsKey(name) || layout.stream().anyMatch(place -> place.name().equals(name));
  }

  Slot column(String name) {
    return named.computeIfAbsent(name, _ -> new Slot());
  }

  /** An INSERT without a column list, or a {@code *}, fixes how many columns there are. */
  void layOut(List<Column> columns) {
    layout = columns.size() >= layout.size() ? columns : layout;
  }

  /**
   * The names that are used elsewhere take the places in the layout that have none, and then those
   * whose name nothing uses. A place of the same kind of type goes first.
   */
  List<Column> columns() {
    List<String> names = new ArrayList<>();
    layout.forEach(place -> names.add(names.contains(place.name()) ? "" : place.name()));
    List<String> spare = new ArrayList<>(named.keySet());
    spare.removeAll(names);
    long excess = spare.size() - names.stream().filter(String::isEmpty).count();
    List<Integer> free =
        new ArrayList<>(
            IntStream.range(0, names.size())
                .filter(
                    i -> names.get(i).isEmpty() || (excess > 0 && !named.containsKey(names.get(i))))
                .boxed()
                .sorted(Comparator.comparing(i -> !names.get(i).isEmpty()))
                .toList());
    for (boolean picky : List.of(true, false)) {
      for (String name : List.copyOf(spare)) {
        free.stream()
            .filter(i -> !picky || ColumnTypes.areAlike(typeOf(name), layout.get(i).slot().type()))
            .findFirst()
            .ifPresent(i -> {
              names.set(i, name);
              free.removeIf(i::equals);
              spare.remove(name);
            });
      }
    }
    Map<String, Slot> columns = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i).isEmpty() ? "COLUMN" + (i + 1) : names.get(i);
      Slot slot = named.getOrDefault(name, new Slot());
      slot.match(layout.get(i).slot());
      columns.put(name, slot);
    }
    spare.forEach(name -> columns.put(name, column(name)));
    return columns.entrySet().stream()
        .map(each -> new Column(each.getKey(), each.getValue()))
        .toList();
  }

  /** So that a column of no known type takes that of one which it is compared with or stored in. */
  void guessTypesFromNames() {
    named.forEach((name, slot) -> {
      if (!ColumnTypes.byName(name).equals(ColumnTypes.TEXT)) {
        slot.suggest(ColumnTypes.byName(name), Slot.Evidence.NAME);
      }
    });
  }

  private String typeOf(String name) {
    String known = column(name).type();
    return known.isEmpty() ? ColumnTypes.byName(name) : known;
  }
}
