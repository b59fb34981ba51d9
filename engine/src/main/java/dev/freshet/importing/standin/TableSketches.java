package dev.freshet.importing.standin;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Reference;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.AnalysedStatement.Assignment;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.importing.standin.TableSketch.Position;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.scenario.values.ValueNeeds;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sketches the tables that a design uses but does not define, from what binding took for granted.
 */
final class TableSketches {
  private final Map<ObjectId, TableSketch> sketches = new LinkedHashMap<>();

  /** For each table that a star fills from open ones, those open ones. */
  private final Map<ObjectId, List<ObjectId>> copiedFrom = new HashMap<>();

  private final ValueNeeds needs;

  TableSketches(Collection<ObjectId> missing, DesignAnalysis analysis) {
    this.needs = new ValueNeeds(analysis);
    missing.forEach(id -> sketches.put(id, new TableSketch(id)));
    analysis.design().files().stream()
        .flatMap(file -> file.entries().stream())
        .forEach(this::readKinds);
    analysis.statements().forEach(statement -> readWrites(statement, analysis.design()));
    List<Analysis.Guess> guesses =
        analysis.statements().stream().flatMap(each -> each.analysis().guesses().stream()).toList();
    // What is certain goes first, and then settles what could be meant in several ways.
    Map<Boolean, List<Analysis.Guess>> byCertainty =
        guesses.stream().collect(Collectors.partitioningBy(TableSketches::isCertain));
    Stream.of(true, false)
        .flatMap(certain -> byCertainty.getOrDefault(certain, List.of()).stream())
        .forEach(this::apply);
  }

  Collection<TableSketch> all() {
    return sketches.values();
  }

  List<Position> columnsOf(TableSketch sketch) {
    return sketch.columns(needs);
  }

  private void readKinds(PipelineFile.Entry entry) {
    for (Reference use : entry.references()) {
      if (use.use() == Reference.Use.TEST) {
        sketchOf(use.target()).ifPresent(sketch -> sketch.kind = ObjectKind.STREAM);
      }
    }
    if (entry.statement() instanceof Create.ChangeStream stream) {
      sketchOf(entry.scope().resolve(stream.sourceKind(), stream.source()))
          .ifPresent(sketch -> sketch.kind = stream.sourceKind());
    }
    for (Statement each : Trees.walk(entry.statement())) {
      if (each instanceof Ddl.Alter(Ddl.Target(ObjectKind kind, Name name, _), _, _, _)
          && name != null
          && kind != ObjectKind.TABLE) {
        sketchOf(entry.scope().resolve(kind, name)).ifPresent(sketch -> sketch.kind = kind);
      }
    }
  }

  private void readWrites(AnalysedStatement statement, Design design) {
    statement
        .analysis()
        .targets()
        .forEach(table -> sketchOf(ObjectId.of(table)).ifPresent(sketch -> sketch.written = true));
    for (Assignment assignment : statement.assignments()) {
      ColumnId target = assignment.target();
      if (target.standsForUnlisted()) {
        assignment
            .value()
            .columns()
            .forEach(star ->
                copiedFrom
                    .computeIfAbsent(target.object(), _ -> new ArrayList<>())
                    .add(star.object()));
      } else {
        sketchOf(target.object())
            .ifPresent(sketch -> sketch.write(target.name(), assignment.value().type()));
      }
    }
    for (FileRead read : FileRead.in(statement, design)) {
      if (read.isDirect()
          && !read.matchesByName()
          && !read.format(design).getOrDefault("TYPE", "CSV").equalsIgnoreCase("CSV")) {
        read.target()
            .flatMap(this::sketchOf)
            .ifPresent(sketch -> sketch.layOut(List.of(new Position("", SqlType.VARIANT)), false));
      }
    }
  }

  private static boolean isCertain(Analysis.Guess guess) {
    return switch (guess) {
      case Analysis.HasColumn column -> column.candidates().size() == 1;
      case Analysis.LinesUpWith layout ->
          layout.others().stream().noneMatch(Analysis.Output::standsForUnlisted);
    };
  }

  private void apply(Analysis.Guess guess) {
    switch (guess) {
      case Analysis.HasColumn(String name, List<ObjectId> candidates) ->
          addColumn(name, behind(candidates));
      case Analysis.LinesUpWith layout ->
          behind(List.of(layout.relation())).forEach(sketch -> layOut(sketch, layout));
    }
  }

  private void addColumn(String name, List<TableSketch> candidates) {
    if (name.matches("METADATA\\$(ACTION|ISUPDATE|ROW_ID)")) {
      if (candidates.stream().noneMatch(sketch -> sketch.kind == ObjectKind.STREAM)) {
        candidates.stream()
            .filter(sketch -> !sketch.written)
            .findFirst()
            .ifPresent(sketch -> sketch.kind = ObjectKind.STREAM);
      }
    } else if (!name.startsWith("METADATA$") && !name.startsWith("$")) {
      String prefix = name.split("_", -1)[0];
      Stream.<Predicate<TableSketch>>of(
              sketch -> sketch.has(name), sketch -> sketch.id.name().startsWith(prefix), _ -> true)
          .flatMap(test -> candidates.stream().filter(test))
          .findFirst()
          .ifPresent(sketch -> sketch.name(name));
    }
  }

  private void layOut(TableSketch sketch, Analysis.LinesUpWith layout) {
    List<Position> positions = new ArrayList<>();
    for (Analysis.Output other : layout.others()) {
      if (!other.standsForUnlisted()) {
        positions.add(new Position(nameOf(other), other.value().type()));
        continue;
      }
      for (TableSketch twin :
          behind(other.value().columns().stream().map(ColumnId::object).toList())) {
        // Two open tables that line up have the columns that either is known to have.
        if (layout.others().size() == 1 && twin != sketch) {
          sketch.columns(needs).stream()
              .filter(column -> sketch.has(column.name()))
              .forEach(column -> twin.write(column.name(), column.type()));
        }
        positions.addAll(twin.columns(needs));
      }
    }
    sketch.layOut(positions, layout.isRead());
  }

  /**
   * A column with no name of its own is called after the field or the metadata that goes into it.
   */
  private static String nameOf(Analysis.Output column) {
    if (Identifiers.isBare(column.name())) {
      return column
          .name()
          .replaceFirst("^METADATA\\$(?=ACTION|ISUPDATE|ROW_ID)", "CHANGE_")
          .replace("METADATA$", "");
    }
    return switch (column.value()) {
      case Term.Named(String name, Term value) -> nameOf(new Analysis.Output(name, value));
      case Term.Column source when Identifiers.isBare(source.id().name()) ->
          nameOf(new Analysis.Output(source.id().name(), source));
      case Term.Call call when call.function().equals(Term.Call.CAST) ->
          nameOf(new Analysis.Output("", call.inputs().getFirst()));
      case Term.Call call
          when call.function().equals("GET")
              && call.inputs().getLast() instanceof Term.Constant(String field, _) ->
          field.toUpperCase(Locale.ROOT);
      default -> "";
    };
  }

  /** The sketches of some open tables, or of those that they are copies of. */
  private List<TableSketch> behind(List<ObjectId> open) {
    List<ObjectId> tables = new ArrayList<>(open);
    for (int i = 0; i < tables.size(); i++) {
      if (!sketches.containsKey(tables.get(i))) {
        copiedFrom.getOrDefault(tables.get(i), List.of()).stream()
            .filter(source -> !tables.contains(source))
            .toList()
            .forEach(tables::add);
      }
    }
    return tables.stream().distinct().flatMap(id -> sketchOf(id).stream()).toList();
  }

  private Optional<TableSketch> sketchOf(ObjectId id) {
    return Optional.ofNullable(sketches.get(id));
  }
}
