package dev.freshet.importing.standin;

import dev.freshet.catalog.ObjectId;
import dev.freshet.scenario.values.ValueNeeds;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the SQL tells of a table, view or stream that is not defined: its kind and its columns. */
final class TableSketch {
  private static final int CHANGE_COLUMNS = 3;

  final ObjectId id;
  ObjectKind kind = ObjectKind.TABLE;

  /** Whether some statement changes its rows, so that it is no stream. */
  boolean written;

  /** The columns that are named, each with the types of the values that are written to it. */
  private final SequencedMap<String, List<SqlType>> named = new LinkedHashMap<>();

  private List<Position> layout = List.of();
  private boolean layoutIsRead;

  /** A place among the columns, with the name and the type of what is on the other side. */
  record Position(String name, SqlType type) {}

  TableSketch(ObjectId id) {
    this.id = id;
    SampleData.columnsOf(id).forEach(column -> name(column.name()));
  }

  boolean isBlank() {
    return named.isEmpty() && layout.isEmpty();
  }

  boolean has(String column) {
    return named.containsKey(column)
        || layout.stream().anyMatch(place -> place.name().equals(column));
  }

  void name(String column) {
    named.computeIfAbsent(column, _ -> new ArrayList<>());
  }

  void write(String column, SqlType type) {
    named.computeIfAbsent(column, _ -> new ArrayList<>()).add(type);
  }

  /** An INSERT without a column list, or a star, fixes how many columns there are. */
  void layOut(List<Position> positions, boolean isRead) {
    if (positions.size() >= layout.size()) {
      layout = positions;
      layoutIsRead = isRead;
    }
  }

  /**
   * The names that are used elsewhere take the places in the layout that have none, and then those
   * whose name nothing uses. A place of the same kind of type goes first.
   */
  List<Position> columns(ValueNeeds needs) {
    // A star over a stream also gives the columns that describe the change.
    int hidden =
        kind == ObjectKind.STREAM && layoutIsRead && layout.size() > CHANGE_COLUMNS
            ? CHANGE_COLUMNS
            : 0;
    List<Position> places = layout.subList(0, layout.size() - hidden);
    List<String> names = new ArrayList<>();
    places.forEach(place -> names.add(names.contains(place.name()) ? "" : place.name()));
    List<String> spare = new ArrayList<>(named.keySet());
    spare.removeAll(names);
    boolean crowded = spare.size() > names.stream().filter(String::isEmpty).count();
    List<Integer> free =
        IntStream.range(0, names.size())
            .filter(i -> names.get(i).isEmpty() || (crowded && !named.containsKey(names.get(i))))
            .boxed()
            .sorted(Comparator.comparing(i -> !names.get(i).isEmpty()))
            .collect(Collectors.toCollection(ArrayList::new));
    for (boolean picky : List.of(true, false)) {
      for (String name : List.copyOf(spare)) {
        free.stream()
            .filter(i ->
                !picky
                    || ColumnTypes.areAlike(
                        typeOf(name, SqlType.NULL, needs), places.get(i).type()))
            .findFirst()
            .ifPresent(i -> {
              names.set(i, name);
              free.removeIf(i::equals);
              spare.remove(name);
            });
      }
    }
    List<Position> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i).isEmpty() ? "COLUMN" + (i + 1) : names.get(i);
      columns.add(new Position(name, typeOf(name, places.get(i).type(), needs)));
    }
    (columns.isEmpty() && spare.isEmpty() ? List.of("ID", "VALUE") : spare)
        .forEach(name -> columns.add(new Position(name, typeOf(name, SqlType.NULL, needs))));
    return columns;
  }

  private SqlType typeOf(String column, SqlType inLayout, ValueNeeds needs) {
    Optional<SqlType> sample =
        SampleData.columnsOf(id).stream()
            .filter(each -> each.name().equals(column))
            .map(Position::type)
            .findFirst();
    List<SqlType> stored = new ArrayList<>(named.getOrDefault(column, List.of()));
    stored.add(inLayout);
    return sample.orElseGet(
        () -> ColumnTypes.suiting(column, needs.of(id, column), stored, written));
  }
}
