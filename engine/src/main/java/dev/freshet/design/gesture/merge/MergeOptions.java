package dev.freshet.design.gesture.merge;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a stream's changes are applied to a table.
 *
 * @param keys the target's columns that tell which row is meant; each must be mapped
 * @param mapping for each column of the target to fill, SQL over the columns of the inputs
 * @param deduplicate whether an append-only stream may bring a key twice; from a standard stream
 *     one change for each key is always taken
 * @param latestBy the stream's column whose highest value wins among rows of one key
 * @param history whether to keep every version of a row (SCD type 2), in {@link #VALID_FROM},
 *     {@link #VALID_TO} and {@link #IS_CURRENT}; a delete, unless ignored, then ends the last one
 * @param untracked with history, the columns whose changes overwrite the current version
 * @param businessTime with history, the input's column that says when a version starts
 * @param surrogateKey the target's column for a hash of the key, and of a version's start
 */
public record MergeOptions(
    List<String> keys,
    SequencedMap<String, String> mapping,
    Deletes deletes,
    boolean deduplicate,
    @Nullable String latestBy,
    boolean history,
    Set<String> untracked,
    @Nullable String businessTime,
    @Nullable String surrogateKey,
    @Nullable MergeLookup lookup) {
  public static final String IS_DELETED = "IS_DELETED";
  public static final String VALID_FROM = "VALID_FROM";
  public static final String VALID_TO = "VALID_TO";
  public static final String IS_CURRENT = "IS_CURRENT";

  /** The business time of the newest row that a version has taken in, which tells a late row. */
  public static final String VALID_AS_OF = "VALID_AS_OF";

  /** What a deleted row does to the target. */
  public enum Deletes {
    HARD,
    /** Sets {@link MergeOptions#IS_DELETED}. */
    SOFT,
    IGNORE
  }

  /**
   * From one input, with every column tracked, by the time of loading, and with no surrogate key.
   */
  public MergeOptions(
      List<String> keys,
      SequencedMap<String, String> mapping,
      Deletes deletes,
      boolean deduplicate,
      @Nullable String latestBy,
      boolean history) {
    this(keys, mapping, deletes, deduplicate, latestBy, history, Set.of(), null, null, null);
  }

  /** A mirror: columns of the same name are copied, by the declared key or the likeliest. */
  public static MergeOptions mirror(Design design, ObjectId stream, ObjectId target) {
    List<String> offered = DesignColumns.namesOf(design, stream);
    SequencedMap<String, String> mapping = new LinkedHashMap<>();
    for (TableColumn column : DesignColumns.of(design, target)) {
      if (offered.isEmpty() || offered.contains(column.name())) {
        mapping.put(column.name(), Scope.spell(column.name()));
      }
    }
    List<String> keys =
        Stream.of(
                DesignColumns.keyOf(design, target),
                DesignColumns.keyOf(design, stream),
                List.of("ID"),
                mapping.keySet().stream().filter(name -> name.endsWith("_ID")).limit(1).toList())
            .filter(key -> !key.isEmpty() && mapping.keySet().containsAll(key))
            .findFirst()
            .orElse(mapping.keySet().stream().limit(1).toList());
    return new MergeOptions(keys, mapping, Deletes.HARD, true, null, false);
  }

  /** The columns that the MERGE keeps up itself, which the target must have. */
  public List<TableColumn> bookkeeping() {
    List<TableColumn> columns = new ArrayList<>();
    if (surrogateKey != null) {
      columns.add(column(surrogateKey, "VARCHAR"));
    }
    if (history) {
      columns.addAll(
          List.of(
              column(VALID_FROM, "TIMESTAMP_LTZ"),
              column(VALID_TO, "TIMESTAMP_LTZ"),
              column(IS_CURRENT, "BOOLEAN")));
    } else if (deletes == Deletes.SOFT) {
      columns.add(column(IS_DELETED, "BOOLEAN"));
    }
    if (history && businessTime != null) {
      columns.add(column(VALID_AS_OF, "TIMESTAMP_LTZ"));
    }
    return columns;
  }

  private static TableColumn column(String name, String type) {
    return new TableColumn(name, type, false, false);
  }
}
