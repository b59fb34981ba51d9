package dev.freshet.importing.standin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.Account;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.importing.standin.TableSketch.Position;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Coercions;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a definition for each object that a design uses but does not define. */
public final class StandIns {
  /** One or two statements, without the last semicolon, that make an object. */
  public record StandIn(ObjectId id, ObjectKind kind, String sql) {
    @Override
    public String toString() {
      return kind.keyword().toLowerCase(Locale.ROOT) + " " + id;
    }
  }

  private final Design design;
  private final DesignAnalysis analysis;
  private final Function<ObjectId, String> spelling;
  private final FileUses files;
  private final MissingObjects missing;

  private StandIns(
      DesignAnalysis analysis, Function<ObjectId, String> spelling, Set<ObjectId> leftOut) {
    this.design = analysis.design();
    this.analysis = analysis;
    this.spelling = spelling;
    this.files = new FileUses(analysis);
    this.missing = new MissingObjects(analysis, leftOut);
  }

  /**
   * Infers the stand-ins.
   *
   * @param spelling writes a full name
   * @param analyser analyses the design with some stand-ins added
   * @param leftOut what the scripts define and the design lacks
   */
  public static List<StandIn> of(
      Function<List<StandIn>, DesignAnalysis> analyser,
      Function<ObjectId, String> spelling,
      Set<ObjectId> leftOut) {
    DesignAnalysis analysis = analyser.apply(List.of());
    var standIns = new StandIns(analysis, spelling, leftOut);
    List<StandIn> all = new ArrayList<>();
    standIns.missing.ids.stream()
        .sorted(Comparator.comparing(ObjectId::family))
        .forEach(id ->
            standIns.definition(id).ifPresent(sql -> all.add(new StandIn(id, id.family(), sql))));
    List<ObjectId> tables =
        standIns.missing.ids.stream().filter(id -> id.family() == ObjectKind.TABLE).toList();
    if (!tables.isEmpty()) {
      // What a COPY tells of its table can be seen only once its stage and its format are there.
      boolean filesMissing =
          all.stream()
                  .anyMatch(each ->
                      each.kind() == ObjectKind.STAGE || each.kind() == ObjectKind.FILE_FORMAT)
              && analysis.statements().stream()
                  .anyMatch(each ->
                      each.statement() instanceof Dml.Load
                          && !each.openTables().isEmpty()
                          && !each.analysis().errors().isEmpty());
      all.addAll(standIns.relations(tables, filesMissing ? analyser.apply(all) : analysis));
    }
    return List.copyOf(all);
  }

  /** The columns in brackets that the design's SQL needs of a missing table, if it tells of any. */
  public static Optional<String> columnsNeeded(Design design, ObjectId table) {
    DesignAnalysis analysis = DesignAnalysis.of(design);
    var standIns = new StandIns(analysis, ObjectId::toString, Set.of());
    var sketches =
        new TableSketches(
            Stream.concat(
                    Stream.of(table),
                    standIns.missing.ids.stream().filter(id -> id.family() == ObjectKind.TABLE))
                .distinct()
                .toList(),
            analysis);
    Map<ObjectId, List<Position>> columns = standIns.columnsOf(sketches, analysis);
    return sketches.all().stream()
        .filter(sketch -> sketch.id.equals(table) && !sketch.isBlank())
        .findFirst()
        .map(sketch -> columnList(typed(requireNonNull(columns.get(sketch.id)))));
  }

  private List<StandIn> relations(List<ObjectId> ids, DesignAnalysis analysis) {
    var sketches = new TableSketches(ids, analysis);
    Map<ObjectId, List<Position>> columns = columnsOf(sketches, analysis);
    return sketches.all().stream()
        .map(sketch ->
            new StandIn(
                sketch.id, sketch.kind, relation(sketch, requireNonNull(columns.get(sketch.id)))))
        .toList();
  }

  private Map<ObjectId, List<Position>> columnsOf(TableSketches sketches, DesignAnalysis analysis) {
    for (TableSketch sketch : sketches.all()) {
      List<Column> known = missing.knownColumns.getOrDefault(sketch.id, List.of());
      sketch.layOut(
          known.stream()
              .filter(column -> !column.name().equals(ColumnId.UNLISTED))
              .map(column -> new Position(column.name(), column.type()))
              .toList(),
          false);
    }
    Map<ObjectId, List<Position>> columns = new HashMap<>();
    sketches.all().forEach(sketch -> columns.put(sketch.id, sketches.columnsOf(sketch)));
    Set<ObjectId> streams =
        sketches.all().stream()
            .filter(sketch -> sketch.kind == ObjectKind.STREAM)
            .map(sketch -> sketch.id)
            .collect(Collectors.toSet());
    TypeRepair.mend(columns, streams, analysis);
    return columns;
  }

  private static List<TableColumn> typed(List<Position> columns) {
    return columns.stream()
        .map(each -> new TableColumn(each.name(), DesignColumns.spell(each.type()), false, false))
        .toList();
  }

  private Optional<String> definition(ObjectId id) {
    String create = "CREATE " + id.family().keyword() + " IF NOT EXISTS " + spelling.apply(id);
    return Optional.ofNullable(
        switch (id.family()) {
          case DATABASE, ROLE, USER, SEQUENCE -> create;
          case SCHEMA -> id.name().equals(Account.SCHEMA) ? null : create;
          case WAREHOUSE ->
              create + " WAREHOUSE_SIZE = XSMALL AUTO_SUSPEND = 60 INITIALLY_SUSPENDED = TRUE";
          case INTEGRATION ->
              "CREATE NOTIFICATION INTEGRATION IF NOT EXISTS "
                  + spelling.apply(id)
                  + " TYPE = "
                  + (missing.mailers.contains(id) ? "EMAIL" : "QUEUE")
                  + " ENABLED = TRUE";
          case STAGE ->
              create
                  + urlOf(id)
                  + "\n  DIRECTORY = (ENABLE = TRUE AUTO_REFRESH = TRUE)"
                  + files
                      .ofStage(id)
                      .map(options -> "\n  FILE_FORMAT = (" + options + ")")
                      .orElse("");
          case FILE_FORMAT -> create + " " + files.ofFormat(id);
          case TASK -> create + " " + startOf(id) + " AS SELECT 1";
          case PROCEDURE ->
              create
                  + parameters(id)
                  + "\n  RETURNS VARCHAR LANGUAGE SQL AS $$ BEGIN RETURN 'stand-in'; END $$";
          case FUNCTION -> create + parameters(id) + "\n  RETURNS VARIANT AS 'NULL::VARIANT'";
          default -> null;
        });
  }

  /** A graph has one root, so a missing parent follows its child's other parents, if it has any. */
  private String startOf(ObjectId task) {
    return design.beyond(task, Edge.Kind.AFTER).stream()
        .flatMap(child -> design.before(child, Edge.Kind.AFTER).stream())
        .filter(parent ->
            design.find(parent).isPresent() || parent.toString().compareTo(task.toString()) < 0)
        .findFirst()
        .map(parent -> "AFTER " + spelling.apply(parent))
        .orElse("SCHEDULE = '10 MINUTES'");
  }

  /** As many as any call passes by position, and then all that any call names. */
  private String parameters(ObjectId routine) {
    List<Expr.Call> calls =
        missing.entries.stream()
            .flatMap(entry -> Trees.walk(entry.statement()).stream())
            .flatMap(each -> Trees.expressions(each).stream())
            .flatMap(expr ->
                expr instanceof Expr.Call call && call.function().last().equals(routine.name())
                    ? Stream.of(call)
                    : Stream.empty())
            .toList();
    Map<String, SqlType> positional = new LinkedHashMap<>();
    Map<String, SqlType> named = new LinkedHashMap<>();
    for (Expr.Call call : calls) {
      int position = 0;
      for (Expr.Argument argument : call.arguments()) {
        Identifier name = argument.name();
        (name == null ? positional : named)
            .merge(
                name == null ? "arg" + ++position : Scope.spell(name.text()),
                typeTaking(argument.value()),
                (one, other) -> one.equals(SqlType.TEXT) ? other : one);
      }
    }
    positional.putAll(named);
    return positional.entrySet().stream()
        .map(each -> each.getKey() + " " + DesignColumns.spell(each.getValue()) + " DEFAULT NULL")
        .collect(joining(", ", "(", ")"));
  }

  /** Text, unless CALL does not cast the argument to that. */
  private SqlType typeTaking(Expr argument) {
    return analysis.statements().stream()
        .flatMap(each -> Stream.ofNullable(each.analysis().terms().get(argument)))
        .map(Term::type)
        .filter(type -> !Coercions.isAssignable(type, SqlType.TEXT))
        .findFirst()
        .orElse(SqlType.TEXT);
  }

  private String relation(TableSketch sketch, List<Position> guessed) {
    String name = spelling.apply(sketch.id);
    List<TableColumn> typed = typed(guessed);
    String columns = columnList(typed);
    String rows = spelling.apply(sketch.id.named(sketch.id.name() + "_ROWS"));
    String under = "CREATE TABLE IF NOT EXISTS " + rows + " " + columns + ";\n";
    return switch (sketch.kind) {
      case STREAM -> under + "CREATE STREAM IF NOT EXISTS " + name + " ON TABLE " + rows;
      case VIEW -> under + "CREATE VIEW IF NOT EXISTS " + name + " AS SELECT * FROM " + rows;
      case DYNAMIC_TABLE ->
          under
              + "CREATE DYNAMIC TABLE IF NOT EXISTS "
              + name
              + " TARGET_LAG = '5 MINUTES' WAREHOUSE = "
              + Account.WAREHOUSE
              + "\n  AS SELECT * FROM "
              + rows;
      case EXTERNAL_TABLE -> external(sketch.id, typed);
      default -> "CREATE TABLE IF NOT EXISTS " + name + " " + columns;
    };
  }

  private String external(ObjectId table, List<TableColumn> typed) {
    String stage = spelling.apply(table.named(table.name() + "_FILES"));
    String columns =
        typed.stream()
            .filter(column -> !column.name().equals("VALUE"))
            .map(column ->
                "%1$s %2$s AS (VALUE:%1$s::%2$s)"
                    .formatted(Scope.spell(column.name()), column.type()))
            .collect(joining(",\n  "));
    return "CREATE STAGE IF NOT EXISTS "
        + stage
        + urlOf(table)
        + ";\nCREATE EXTERNAL TABLE IF NOT EXISTS "
        + spelling.apply(table)
        + (columns.isEmpty() ? "" : " (\n  " + columns + "\n)")
        + " LOCATION = @"
        + stage
        + " AUTO_REFRESH = TRUE FILE_FORMAT = (TYPE = JSON)";
  }

  /** Stages with one URL would share their files. */
  private static String urlOf(ObjectId id) {
    return " URL = 's3://stand-in/"
        + id.name().toLowerCase(Locale.ROOT).replaceAll("\\W", "_")
        + "/'";
  }

  /**
   * The columns in brackets. One whose type is not known holds text, as one made from NULL does.
   */
  public static String columnList(List<TableColumn> columns) {
    return columns.stream()
        .map(column ->
            Scope.spell(column.name())
                + " "
                + (column.type().isEmpty() ? "VARCHAR" : column.type()))
        .collect(joining(",\n  ", "(\n  ", "\n)"));
  }
}
