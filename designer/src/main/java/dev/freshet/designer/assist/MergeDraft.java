package dev.freshet.designer.assist;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.merge.MergeLookup;
import dev.freshet.design.gesture.merge.MergeOptions;
import dev.freshet.design.gesture.merge.MergeWriter;
import dev.freshet.designer.document.Labels;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The choices made so far in the MERGE builder, and the SQL that they give. */
final class MergeDraft {
  private final Design design;
  private final ObjectId task;
  private ObjectId stream;
  private ObjectId target;
  private final Set<String> keys = new HashSet<>();
  private final Set<String> untracked = new HashSet<>();
  private final Map<String, String> values = new HashMap<>();
  private MergeOptions.Deletes deletes = MergeOptions.Deletes.HARD;
  private boolean deduplicate = true;
  private @Nullable String latestBy;
  private boolean history;
  private @Nullable String businessTime;
  private String surrogateKey = "";
  private @Nullable MergeLookup lookup;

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
    design.before(task, Edge.Kind.READ).stream()
        .filter(read -> lookups().contains(read) && !sources.contains(read))
        .findFirst()
        .ifPresent(this::setLookup);
    recallFromBody();
  }

  /** The lineage of the present body says what its surrogate key and its business time are. */
  private void recallFromBody() {
    for (AnalysedStatement statement : DesignAnalysis.of(design).runBy(task)) {
      recallTracking(statement);
      statement.assignments().stream()
          .filter(assignment -> assignment.target().object().equals(target))
          .forEach(assignment -> {
            String column = assignment.target().name();
            if (column.equals(MergeOptions.VALID_AS_OF)) {
              statement.sourcesOf(assignment.value()).stream()
                  .map(ColumnId::name)
                  .filter(timeColumns()::contains)
                  .findFirst()
                  .ifPresent(this::setBusinessTime);
            } else if (valueOf(column).isEmpty()
                && assignment.value().unnamed() instanceof Term.Call call
                && call.function().equals("MD5")) {
              surrogateKey = Scope.spell(column);
            }
          });
    }
  }

  /**
   * A column is not tracked if the body overwrites it, and does not hash it to tell versions apart.
   */
  private void recallTracking(AnalysedStatement statement) {
    if (!history || !(statement.statement() instanceof Dml.Merge)) {
      return;
    }
    Set<String> overwritten =
        statement.analysis().writes().stream()
            .filter(
                write -> write.action() == Analysis.Action.UPDATE && write.target().equals(target))
            .flatMap(write -> write.values().stream())
            .map(Analysis.Output::name)
            .collect(Collectors.toSet());
    statement.analysis().terms().keySet().stream()
        .flatMap(expr ->
            expr instanceof Expr.Call call && call.function().last().equals("HASH")
                ? call.arguments().stream()
                : Stream.empty())
        .forEach(argument -> {
          if (argument.value() instanceof Expr.Column column) {
            overwritten.remove(column.name().last());
          }
        });
    untracked.addAll(overwritten);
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

  /**
   * What can be joined. A second stream cannot, since it would lose the changes that find no
   * partner.
   */
  List<ObjectId> lookups() {
    return design.objects().stream()
        .filter(object ->
            object.id().family() == ObjectKind.TABLE
                && object.kind() != ObjectKind.STREAM
                && !object.id().equals(target))
        .map(DesignObject::id)
        .toList();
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
    untracked.clear();
    latestBy = null;
    businessTime = null;
    lookup = null;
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
    return DesignColumns.namesOf(design, target).stream()
        .filter(column -> !kept.contains(column))
        .toList();
  }

  List<String> streamColumns() {
    return DesignColumns.namesOf(design, stream);
  }

  List<String> timeColumns() {
    return DesignColumns.of(design, stream).stream()
        .filter(column -> {
          SqlType type = DesignColumns.typeNamed(column.type());
          return type.isTimestamp() || type.equals(SqlType.DATE);
        })
        .map(TableColumn::name)
        .toList();
  }

  /** The lookup's columns, as a value must name them. */
  Collection<String> lookupColumns() {
    return lookup == null ? List.of() : lookup.namesBeside(design, stream).values();
  }

  /** Joins a table or a view, or none. It fills the columns of its names that are left out. */
  void setLookup(@Nullable ObjectId relation) {
    values.values().removeAll(lookupColumns().stream().map(Scope::spell).toList());
    lookup = relation == null ? null : MergeLookup.likely(design, stream, relation);
    lookupColumns().stream()
        .filter(column -> valueOf(column).isEmpty())
        .forEach(column -> values.put(column, Scope.spell(column)));
  }

  void setJoinCondition(String sql) {
    lookup = lookup == null ? null : new MergeLookup(lookup.relation(), sql.strip());
  }

  boolean isAppendOnly() {
    return design.find(stream).filter(DesignObject::appendOnly).isPresent();
  }

  boolean isKey(String column) {
    return keys.contains(column);
  }

  void setKey(String column, boolean isKey) {
    mark(keys, column, isKey);
  }

  boolean isTracked(String column) {
    return !untracked.contains(column);
  }

  void setTracked(String column, boolean isTracked) {
    mark(untracked, column, !isTracked);
  }

  /** A copy of that time would start a version with every row, so it is not tracked. */
  void setBusinessTime(@Nullable String column) {
    businessTime = column;
    if (column != null) {
      columns().stream()
          .filter(copy -> valueOf(copy).equals(Scope.spell(column)))
          .forEach(untracked::add);
    }
  }

  /** The column's name as typed, or nothing. */
  String surrogateKey() {
    return surrogateKey;
  }

  void setSurrogateKey(String typed) {
    surrogateKey = typed.strip();
  }

  /** SQL over the columns of the inputs, or nothing if the column is left out. */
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
    options
        .mapping()
        .forEach((column, sql) -> requireExpression("The value of " + Labels.name(column), sql));
    if (lookup != null && lookup.condition().isEmpty()) {
      throw new InputException("Say what " + Labels.name(lookup.relation()) + " is joined on.");
    } else if (lookup != null) {
      requireExpression("The join's condition", lookup.condition());
    }
    if (!surrogateKey.isEmpty() && surrogateColumn().isEmpty()) {
      throw new InputException(
          "The surrogate key needs a column's name of its own, such as row_key.");
    }
    return MergeWriter.write(
        design, design.find(task).orElseThrow().innerScope(), stream, target, options);
  }

  private MergeOptions options(SequencedMap<String, String> mapping) {
    List<String> ordered =
        DesignColumns.namesOf(design, target).stream().filter(keys::contains).toList();
    return new MergeOptions(
        ordered,
        mapping,
        deletes,
        deduplicate,
        latestBy,
        history,
        Set.copyOf(untracked),
        businessTime,
        surrogateColumn().orElse(null),
        lookup);
  }

  private Optional<String> surrogateColumn() {
    try {
      return Optional.of(Parser.name(surrogateKey))
          .filter(name -> name.parts().size() == 1)
          .map(Name::last)
          .filter(name ->
              valueOf(name).isEmpty()
                  && !name.matches("VALID_(FROM|TO|AS_OF)|IS_(CURRENT|DELETED)"));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  private static void mark(Set<String> columns, String column, boolean on) {
    if (on) {
      columns.add(column);
    } else {
      columns.remove(column);
    }
  }

  private static void requireExpression(String what, String sql) {
    try {
      Parser.expression(new Source("value", sql));
    } catch (SqlException error) {
      throw new InputException(what + " is not an expression: " + error.getMessage(), error);
    }
  }
}
