package dev.freshet.design.gesture.merge;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.DesignColumns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * A table or a view that a MERGE joins to its stream. A change with no partner there is kept, with
 * NULLs.
 *
 * @param condition SQL over the stream's columns and those of {@link #namesBeside}
 */
public record MergeLookup(ObjectId relation, String condition) {
  /** Joins on the relation's key. The condition is empty if the stream has nothing like it. */
  public static MergeLookup likely(Design design, ObjectId stream, ObjectId relation) {
    List<String> offered = DesignColumns.namesOf(design, stream);
    SequencedMap<String, String> names = new MergeLookup(relation, "").namesBeside(design, stream);
    List<String> declared = DesignColumns.keyOf(design, relation);
    List<String> key = declared.isEmpty() ? names.keySet().stream().limit(1).toList() : declared;
    List<String> tests =
        key.stream()
            .flatMap(column ->
                // CUSTOMER_ID means the ID of CUSTOMERS, where the stream's own ID does not.
                Stream.concat(
                        offered.stream()
                            .filter(own ->
                                own.endsWith("_" + column)
                                    && relation
                                        .name()
                                        .contains(
                                            own.substring(0, own.length() - column.length() - 1))),
                        offered.stream().filter(column::equals))
                    .limit(1)
                    .map(own ->
                        Scope.spell(own) + " = " + Scope.spell(requireNonNull(names.get(column)))))
            .toList();
    return new MergeLookup(relation, tests.size() == key.size() ? String.join(" AND ", tests) : "");
  }

  /**
   * What each of its columns is called. One that the stream has too starts with the relation's
   * name.
   */
  public SequencedMap<String, String> namesBeside(Design design, ObjectId stream) {
    List<String> own = DesignColumns.namesOf(design, relation);
    List<String> ofStream = DesignColumns.namesOf(design, stream);
    SequencedMap<String, String> names = new LinkedHashMap<>();
    for (String column : own) {
      String name = column;
      while (ofStream.contains(name)
          || names.containsValue(name)
          || (!name.equals(column) && own.contains(name))) {
        name = relation.name() + "_" + name;
      }
      names.put(column, name);
    }
    return names;
  }
}
