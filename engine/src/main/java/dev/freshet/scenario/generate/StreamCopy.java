package dev.freshet.scenario.generate;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table that one task fills, row for row, from one stream on another table. SQL with an
 * aggregate, a join or a filter on the data does not count, since no check is known to be true of
 * its result.
 *
 * @param writes all those into the target, of which just one inserts
 */
record StreamCopy(
    Design design,
    ObjectId source,
    DesignObject stream,
    ObjectId target,
    ObjectId task,
    List<Analysis.Write> writes) {

  static List<StreamCopy> allOf(DesignAnalysis analysis) {
    Map<ObjectId, List<AnalysedStatement>> writers = new LinkedHashMap<>();
    for (AnalysedStatement statement : analysis.statements()) {
      if (statement.runner().family() != ObjectKind.PROCEDURE) {
        statement.analysis().writes().stream()
            .map(Analysis.Write::target)
            .distinct()
            .forEach(
                table -> writers.computeIfAbsent(table, _ -> new ArrayList<>()).add(statement));
      }
    }
    return writers.entrySet().stream()
        .flatMap(table -> of(analysis.design(), table.getKey(), table.getValue()).stream())
        .toList();
  }

  private static Optional<StreamCopy> of(
      Design design, ObjectId target, List<AnalysedStatement> writers) {
    ObjectId task = writers.getFirst().runner();
    List<Analysis.Write> writes =
        writers.stream()
            .flatMap(writer -> writer.analysis().writes().stream())
            .filter(write -> write.target().equals(target))
            .toList();
    List<ObjectId> scanned =
        writes.stream().flatMap(write -> scans(write).stream()).distinct().toList();
    if (task.family() != ObjectKind.TASK
        || !isTable(design, target)
        || !writers.stream()
            .allMatch(writer -> writer.runner().equals(task) && isPlain(writer, design))
        || writes.stream().filter(write -> write.action() == Analysis.Action.INSERT).count() != 1
        || writes.stream().anyMatch(write -> scans(write).isEmpty())
        || scanned.size() != 1) {
      return Optional.empty();
    }
    return design
        .find(scanned.getFirst())
        .filter(stream -> stream.kind() == ObjectKind.STREAM)
        .flatMap(stream ->
            design.before(stream.id(), Edge.Kind.SOURCE).stream()
                .filter(source -> isTable(design, source) && !source.equals(target))
                .map(source -> new StreamCopy(design, source, stream, target, task, writes))
                .findFirst())
        .filter(copy -> copy.takes(copy.insert(), StreamRow.INSERTED) && !copy.columns().isEmpty());
  }

  /** Whether it is a table that starts empty, so that a stream sees all of its rows. */
  private static boolean isTable(Design design, ObjectId id) {
    return design
        .find(id)
        .filter(object ->
            object.kind() == ObjectKind.TABLE
                && object.definition() instanceof Create.Table table
                && table.query() == null)
        .isPresent();
  }

  /** Whether it is DML that its task executes on every run. */
  private static boolean isPlain(AnalysedStatement writer, Design design) {
    return writer.statement() instanceof Dml
        && !(writer.statement() instanceof Dml.MultiInsert)
        && !writer.built()
        && Stream.of(writer.runner(), writer.owner())
            .flatMap(id -> design.find(id).flatMap(DesignObject::body).stream())
            .flatMap(body -> Trees.walk(body).stream())
            .noneMatch(each ->
                each instanceof Script.Conditional
                    || each instanceof Script.Loop
                    || each instanceof Script.ForRows
                    || each instanceof Script.ForRange);
  }

  private static List<ObjectId> scans(Analysis.Write write) {
    return write.rows().parts().stream()
        .flatMap(
            part -> part instanceof RowSource.Scan(ObjectId id) ? Stream.of(id) : Stream.empty())
        .filter(id -> !id.equals(write.target()))
        .toList();
  }

  Analysis.Write insert() {
    return writes(Analysis.Action.INSERT).getFirst();
  }

  List<Analysis.Write> writes(Analysis.Action action) {
    return writes.stream().filter(write -> write.action() == action).toList();
  }

  /** Whether it only ever adds each row that it is given. */
  boolean appends() {
    return writes.size() == 1
        && insert().rows().parts().stream()
            .allMatch(part -> part instanceof RowSource.Scan || part instanceof RowSource.Filter);
  }

  /** The target's columns that get a column of the source as it is, each with that column. */
  SequencedMap<String, String> columns() {
    return copiedBy(insert());
  }

  SequencedMap<String, String> copiedBy(Analysis.Write write) {
    SequencedMap<String, String> copied = new LinkedHashMap<>();
    for (TableColumn column : DesignColumns.of(design, target)) {
      write.values().stream()
          .filter(output -> output.name().equals(column.name()))
          .map(Analysis.Output::value)
          .filter(value -> holds(DesignColumns.typeNamed(column.type()), value.type()))
          .flatMap(value -> sourceColumn(value).stream())
          .forEach(name -> copied.put(column.name(), name));
    }
    return copied;
  }

  private static boolean holds(SqlType column, SqlType value) {
    return column.kind() == value.kind() && column.scale() >= value.scale();
  }

  private Optional<String> sourceColumn(Term value) {
    if (!(value.unnamed() instanceof Term.Column column)) {
      return Optional.empty();
    }
    ObjectId owner = column.id().object();
    return owner.equals(stream.id()) || owner.equals(source)
        ? Optional.of(column.id().name()).filter(DesignColumns.namesOf(design, source)::contains)
        : Optional.ofNullable(column.definition()).flatMap(this::sourceColumn);
  }

  /**
   * Whether a write acts on every stream row of a kind, apart from those that its join does not
   * match.
   */
  boolean takes(Analysis.Write write, StreamRow row) {
    boolean pairs = write.action() != Analysis.Action.INSERT;
    return write.rows().parts().stream()
            .allMatch(part ->
                switch (part) {
                  case RowSource.Scan _, RowSource.Filter _, RowSource.Pick _ -> true;
                  case RowSource.Join join -> pairs || join.kind() == Relation.JoinKind.LEFT;
                  default -> false;
                })
        && scans(write).size() == 1
        && conditions(write, pairs)
            .allMatch(test -> row.evaluator().isTrue(test) || (pairs && readsTarget(test)));
  }

  /** Whether a write acts on no row of a kind. */
  boolean ignores(Analysis.Write write, StreamRow row) {
    return conditions(write, write.action() != Analysis.Action.INSERT)
        .anyMatch(row.evaluator()::isFalse);
  }

  /** The source's columns that decide which row of the target a source row matches. */
  Set<String> pairedBy() {
    return writes.stream()
        .flatMap(write -> conditions(write, true))
        .filter(this::readsTarget)
        .flatMap(test -> test.parts().stream())
        .flatMap(part -> sourceColumn(part).stream())
        .collect(Collectors.toSet());
  }

  /** The target's columns that the writes test. */
  Set<String> tested() {
    return writes.stream()
        .flatMap(write -> conditions(write, true))
        .flatMap(test -> test.columns().stream())
        .filter(column -> column.object().equals(target))
        .map(ColumnId::name)
        .collect(Collectors.toSet());
  }

  private boolean readsTarget(Term test) {
    return test.columns().stream().anyMatch(column -> column.object().equals(target));
  }

  private static Stream<Term> conditions(Analysis.Write write, boolean ofJoinsToo) {
    return write.rows().parts().stream()
        .flatMap(part ->
            switch (part) {
              case RowSource.Filter filter -> filter.conditions().stream();
              case RowSource.Join join when ofJoinsToo -> join.conditions().stream();
              default -> Stream.empty();
            });
  }
}
