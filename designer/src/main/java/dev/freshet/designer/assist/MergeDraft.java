package dev.freshet.designer.assist;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.MergeOptions;
import dev.freshet.design.gesture.MergeWriter;
import dev.freshet.designer.document.Labels;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The choices made so far in the MERGE builder, and the SQL that they give. */
final class MergeDraft {
  private final Design design;
  private final ObjectId task;
  private ObjectId stream;
  private ObjectId target;
  private final Set<String> keys = new HashSet<>();
  private final Map<String, String> values = new HashMap<>();
  private MergeOptions.Deletes deletes = MergeOptions.Deletes.HARD;
  private boolean deduplicate = true;
  private @Nullable String latestBy;
  private boolean history;

  /** Starts from what the task is joined to, or else from the first stream and table that fit. */
  MergeDraft(Design design, ObjectId task) {
    this.design = design;
    this.task = task;
    this.stream =
        Stream.of(
                design.before(task, Edge.Kind.CONSUME),
                design.before(task, Edge.Kind.TRIGGER),
                streams())
            .flatMap(List::stream)
            .filter(streams()::contains)
            .findFirst()
            .orElseThrow(
                () -> new InputException("A MERGE reads a stream. Add one, and give it a source."));
    List<ObjectId> sources = design.before(stream, Edge.Kind.SOURCE);
    this.target =
        Stream.concat(design.beyond(task, Edge.Kind.WRITE).stream(), targets().stream())
            .filter(table -> targets().contains(table) && !sources.contains(table))
            .findFirst()
            .orElseThrow(() -> new InputException("A MERGE needs a table to write to. Add one."));
    choose(stream, target);
    List<String> columns = DesignColumns.namesOf(design, target);
    history = columns.contains(MergeOptions.IS_CURRENT);
    deletes = columns.contains(MergeOptions.IS_DELETED) ? MergeOptions.Deletes.SOFT : deletes;
  }

  List<ObjectId> streams() {
    return design.objects(ObjectKind.STREAM).stream()
        .filter(object -> !object.lacksSource())
        .map(DesignObject::id)
        .toList();
  }

  List<ObjectId> targets() {
    return design.objects(ObjectKind.TABLE).stream().map(DesignObject::id).toList();
  }

  /** Sets the stream and the target table, and maps their columns by name again. */
  void choose(ObjectId newStream, ObjectId newTarget) {
    stream = newStream;
    target = newTarget;
    MergeOptions mirror = MergeOptions.mirror(design, stream, target);
    keys.clear();
    keys.addAll(mirror.keys());
    values.clear();
    values.putAll(mirror.mapping());
    latestBy = null;
  }

  ObjectId stream() {
    return stream;
  }

  ObjectId target() {
    return target;
  }

  /** The target's columns, less those that the MERGE keeps up itself. */
  List<String> columns() {
    List<String> kept =
        options(new LinkedHashMap<>()).bookkeeping().stream().map(TableColumn::name).toList();
    return DesignColumns.of(design, target).stream()
        .map(TableColumn::name)
        .filter(column -> !kept.contains(column))
        .toList();
  }

  List<String> streamColumns() {
    return DesignColumns.namesOf(design, stream);
  }

  boolean isAppendOnly() {
    return design.find(stream).filter(DesignObject::appendOnly).isPresent();
  }

  boolean isKey(String column) {
    return keys.contains(column);
  }

  void setKey(String column, boolean isKey) {
    if (isKey) {
      keys.add(column);
    } else {
      keys.remove(column);
    }
  }

  /** SQL over the stream's columns, or nothing if the column is left out. */
  String valueOf(String column) {
    return values.getOrDefault(column, "");
  }

  void setValue(String column, String sql) {
    values.put(column, sql.strip());
  }

  void setDeletes(MergeOptions.Deletes effect) {
    deletes = effect;
  }

  void setDeduplicate(boolean on) {
    deduplicate = on;
  }

  void setLatestBy(@Nullable String column) {
    latestBy = column;
  }

  void setHistory(boolean on) {
    history = on;
  }

  MergeOptions options() {
    SequencedMap<String, String> mapping = new LinkedHashMap<>();
    columns().stream()
        .filter(column -> !valueOf(column).isEmpty())
        .forEach(column -> mapping.put(column, valueOf(column)));
    return options(mapping);
  }

  /** The MERGE. Fails with an {@link InputException} that says what is missing. */
  String sql() {
    MergeOptions options = options();
    options.mapping().forEach(MergeDraft::requireExpression);
    return MergeWriter.write(
        design, design.find(task).orElseThrow().innerScope(), stream, target, options);
  }

  private MergeOptions options(SequencedMap<String, String> mapping) {
    List<String> ordered =
        DesignColumns.of(design, target).stream()
            .map(TableColumn::name)
            .filter(keys::contains)
            .toList();
    return new MergeOptions(ordered, mapping, deletes, deduplicate, latestBy, history);
  }

  private static void requireExpression(String column, String sql) {
    try {
      Parser.expression(new Source(column, sql));
    } catch (SqlException error) {
      throw new InputException(
          "The value of " + Labels.name(column) + " is not an expression: " + error.getMessage(),
          error);
    }
  }
}
