package dev.freshet.scenario.values;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.analysis.Term.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the tables that hold several kinds of record. In such a table one column gives the kind,
 * each kind is routed to its own tables, and so each kind has its own fields in the table's JSON.
 */
final class RecordKinds {
  private static final int FEWEST_KINDS = 3;

  /** The column that tells the kind, for each such table. */
  private final Map<ObjectId, ColumnId> markers = new HashMap<>();

  /** The rows of a table that are of one kind. */
  record Kind(ColumnId marker, String word) {}

  RecordKinds(DesignAnalysis analysis) {
    Map<ColumnId, Map<ObjectId, Set<String>>> wordsByTarget = new LinkedHashMap<>();
    for (AnalysedStatement statement : analysis.statements()) {
      for (Analysis.Write write : statement.analysis().writes()) {
        for (Kind kind : testedBy(write.rows())) {
          wordsByTarget
              .computeIfAbsent(kind.marker(), _ -> new HashMap<>())
              .computeIfAbsent(write.target(), _ -> new HashSet<>())
              .add(kind.word());
        }
      }
    }
    wordsByTarget.forEach((column, words) -> {
      if (Set.copyOf(words.values()).size() >= FEWEST_KINDS) {
        markers.putIfAbsent(column.object(), column);
      }
    });
  }

  Optional<ColumnId> markerOf(Object table) {
    return Optional.ofNullable(markers.get(table));
  }

  /** The one kind that some rows are of, if their filters leave only one. */
  Optional<Kind> of(RowSource rows) {
    List<Kind> kinds =
        markers.isEmpty()
            ? List.of()
            : testedBy(rows).stream()
                .filter(kind -> markers.containsValue(kind.marker()))
                .distinct()
                .toList();
    return kinds.size() == 1 ? Optional.of(kinds.getFirst()) : Optional.empty();
  }

  private static List<Kind> testedBy(RowSource rows) {
    List<Kind> kinds = new ArrayList<>();
    for (RowSource part : rows.parts()) {
      for (Term test :
          part instanceof RowSource.Filter filter ? filter.conditions() : List.<Term>of()) {
        if (test instanceof Call call
            && call.function().equals("EQUAL")
            && call.inputs().getLast() instanceof Term.Constant(String word, _)) {
          storedColumn(call.inputs().getFirst())
              .ifPresent(column -> kinds.add(new Kind(column, word)));
        }
      }
    }
    return kinds;
  }

  private static Optional<ColumnId> storedColumn(Term value) {
    if (!(value.unnamed() instanceof Term.Column column)
        || column.id().name().startsWith("METADATA$")) {
      return Optional.empty();
    }
    return column.definition() == null
        ? Optional.of(column.id())
        : storedColumn(column.definition());
  }
}
