package dev.freshet.importing.standin;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.Account;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Function;
import java.util.stream.IntStream;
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
  private final List<PipelineFile.Entry> entries;
  private final Function<ObjectId, String> spelling;
  private final FileUses files;
  private final Missing missing;

  private StandIns(
      Design design, List<PipelineFile.Entry> entries, Function<ObjectId, String> spelling) {
    this.design = design;
    this.entries = entries;
    this.spelling = spelling;
    this.files = new FileUses(design);
    this.missing = new Missing(design, entries);
  }

  /**
   * Infers the stand-ins.
   *
   * @param examples statements outside the design that tell of the columns of missing tables
   * @param spelling writes a full name
   */
  public static List<StandIn> of(
      Design design, List<PipelineFile.Entry> examples, Function<ObjectId, String> spelling) {
    List<PipelineFile.Entry> entries =
        design.files().stream().flatMap(file -> file.entries().stream()).toList();
    var standIns = new StandIns(design, entries, spelling);
    SequencedSet<ObjectId> missing = new LinkedHashSet<>(standIns.missing.ids);
    List<StandIn> all = new ArrayList<>();
    missing.stream()
        .sorted(Comparator.comparing(ObjectId::family))
        .forEach(id ->
            standIns.definition(id).ifPresent(sql -> all.add(new StandIn(id, id.family(), sql))));
    missing.removeIf(id -> id.family() != ObjectKind.TABLE);
    TableUses.sketch(
            design,
            standIns.files,
            missing,
            Stream.concat(entries.stream(), examples.stream()).toList())
        .forEach(sketch -> all.add(new StandIn(sketch.id, sketch.kind, standIns.relation(sketch))));
    return List.copyOf(all);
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
          case FUNCTION -> create + parameters(id) + "\n  RETURNS VARCHAR AS 'NULL::VARCHAR'";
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

  /** As many as any call passes. */
  private String parameters(ObjectId routine) {
    int arguments =
        entries.stream()
            .flatMap(entry -> Trees.walk(entry.statement()).stream())
            .flatMap(each ->
                each instanceof Command.Call command
                    ? Stream.of(command.call())
                    : Trees.expressions(each).stream())
            .mapToInt(expr ->
                expr instanceof Expr.Call call && call.function().last().equals(routine.name())
                    ? call.arguments().size()
                    : 0)
            .max()
            .orElse(0);
    return IntStream.rangeClosed(1, arguments)
        .mapToObj(n -> "arg" + n + " VARCHAR DEFAULT NULL")
        .collect(joining(", ", "(", ")"));
  }

  private String relation(Sketch sketch) {
    String name = spelling.apply(sketch.id);
    String columns =
        columnList(
            sketch.columns().stream()
                .map(each -> new TableColumn(each.name(), each.slot().type(), false, false))
                .toList());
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
      case EXTERNAL_TABLE -> external(sketch);
      default -> "CREATE TABLE IF NOT EXISTS " + name + " " + columns;
    };
  }

  private String external(Sketch sketch) {
    String stage = spelling.apply(sketch.id.named(sketch.id.name() + "_FILES"));
    String columns =
        sketch.columns().stream()
            .filter(column -> !column.name().equals("VALUE"))
            .map(column -> {
              String type =
                  column.slot().type().isEmpty()
                      ? ColumnTypes.byName(column.name())
                      : column.slot().type();
              return "%1$s %2$s AS (VALUE:%1$s::%2$s)".formatted(Scope.spell(column.name()), type);
            })
            .collect(joining(",\n  "));
    return "CREATE STAGE IF NOT EXISTS "
        + stage
        + urlOf(sketch.id)
        + ";\nCREATE EXTERNAL TABLE IF NOT EXISTS "
        + spelling.apply(sketch.id)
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

  /** The columns in brackets. One with no type gets the one that its name suggests. */
  public static String columnList(List<TableColumn> columns) {
    return columns.stream()
        .map(column ->
            Scope.spell(column.name())
                + " "
                + (column.type().isEmpty() ? ColumnTypes.byName(column.name()) : column.type()))
        .collect(joining(",\n  ", "(\n  ", "\n)"));
  }
}
