package dev.freshet.scenario.compare;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.scenario.compare.Shape.Field;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the columns that get their values from the clock, a sequence or a random function in the
 * pipeline's SQL. It follows them through tables, streams, views, variables and calls, until a pass
 * over all the statements finds nothing new.
 */
final class VaryingColumns {
  private static final String RETURN_VALUE = "SYSTEM$GET_PREDECESSOR_RETURN_VALUE";
  private static final List<Field> METADATA =
      List.of(
          new Field("METADATA$ACTION", false),
          new Field("METADATA$ISUPDATE", false),
          new Field("METADATA$ROW_ID", true));

  private final PipelineSql sql;
  private final Map<ObjectId, List<String>> columns = new HashMap<>();
  private final Set<Place> varying = new HashSet<>();
  private final Set<Place> varyingDefaults = new HashSet<>();
  private final Set<String> varyingShared = new HashSet<>();
  private final Map<Place, Shape> rowVariables = new HashMap<>();
  private final Set<ObjectId> filled = new HashSet<>();
  private final Set<ObjectId> beingTraced = new HashSet<>();

  /** A column of a table, or a variable of a task or a procedure. */
  private record Place(ObjectId object, String name) {}

  /**
   * The tables are as a run left them. What feeds and steps write to those that are fed is data.
   */
  VaryingColumns(PipelineSql sql, Map<ObjectId, TableContents> tables, Set<ObjectId> fed) {
    this.sql = sql;
    tables.forEach(this::declare);
    settle();
    // Rows that came by a way that the text does not show may have taken any default.
    varyingDefaults.stream()
        .filter(place -> !filled.contains(place.object()) && !fed.contains(place.object()))
        .forEach(varying::add);
    settle();
  }

  boolean varies(ObjectId table, String column) {
    return varying.contains(new Place(table, column));
  }

  /** Takes a column as varying, and with it all that gets its values. */
  void add(ObjectId table, String column) {
    varying.add(new Place(table, column));
    settle();
  }

  private void declare(ObjectId id, TableContents table) {
    columns.put(id, table.definition().columnNames());
    for (Column column : table.definition().columns()) {
      Code value = column.defaultValue();
      if (column.identity() != null || (value != null && defaultVaries(value.expression()))) {
        varyingDefaults.add(new Place(id, column.name()));
      }
    }
  }

  private boolean defaultVaries(Expr value) {
    return !sql.entries().isEmpty()
        && new Tracer(this, sql.entries().getFirst().owner()).varies(value, List.of());
  }

  private void settle() {
    int before;
    do {
      before = facts();
      sql.entries().forEach(entry -> trace(entry.statement(), entry.owner()));
    } while (facts() != before);
  }

  private int facts() {
    return varying.size() + varyingDefaults.size() + varyingShared.size() + columns.size();
  }

  private void trace(Statement statement, DesignObject owner) {
    var tracer = new Tracer(this, owner);
    switch (statement) {
      case Dml dml -> dml(dml, owner, tracer);
      case Script script -> script(script, owner, tracer);
      case Create.Table table -> create(table, owner, tracer);
      case Create.Clone clone when clone.header().kind() == ObjectKind.TABLE ->
          fillAnew(
              sql.table(clone.header().name(), owner), shapeOf(sql.table(clone.source(), owner)));
      case Ddl.Alter alter -> alter(alter, owner);
      case Command.Call call -> call(call, owner, tracer);
      case Command.SetVariables set when tracer.varies(set.value(), List.of()) ->
          set.names().forEach(name -> varyingShared.add("$" + name.text()));
      case Command.ExecuteImmediate immediate -> {
        Shape given = tracer.row(immediate.using(), List.of());
        IntStream.range(0, immediate.using().size())
            .forEach(i -> mark(owner.id(), String.valueOf(i + 1), given.varies(i)));
      }
      case Query query -> {
        List<Identifier> into = intoOf(query);
        assign(owner, into, into.isEmpty() ? Shape.UNKNOWN : tracer.of(query, List.of()));
      }
      default -> {}
    }
    for (Expr expr : Trees.expressions(statement)) {
      if (expr instanceof Expr.Call call
          && call.function().last().equals("SYSTEM$SET_RETURN_VALUE")
          && tracer.varies(call, List.of())) {
        varyingShared.add(RETURN_VALUE);
      }
    }
  }

  private static List<Identifier> intoOf(Query query) {
    return switch (query) {
      case Query.Select select -> select.into();
      case Query.With with -> intoOf(with.body());
      default -> List.of();
    };
  }

  private void dml(Dml dml, DesignObject owner, Tracer tracer) {
    switch (dml) {
      case Dml.Insert insert -> {
        ObjectId table = sql.table(insert.table(), owner);
        insert(table, insert.columns(), tracer.of(insert.source(), List.of()));
        if (insert.source() instanceof Query.Values values) {
          values.rows().forEach(row -> insert(table, insert.columns(), row, tracer, List.of()));
        }
      }
      case Dml.MultiInsert insert -> {
        Shape source = tracer.of(insert.source(), List.of());
        Stream.concat(
                insert.branches().stream().flatMap(branch -> branch.targets().stream()),
                insert.otherwise().stream())
            .forEach(into -> {
              ObjectId table = sql.table(into.table(), owner);
              if (into.values().isEmpty()) {
                insert(table, into.columns(), source);
              } else {
                insert(table, into.columns(), into.values(), tracer, List.of(source));
              }
            });
      }
      case Dml.Update update -> {
        List<Shape> from = update.from() == null ? List.of() : tracer.of(update.from(), List.of());
        update(
            sql.table(update.target().name(), owner),
            update.assignments(),
            tracer,
            Tracer.concat(tracer.of(update.target(), List.of()), from));
      }
      case Dml.Merge merge -> merge(merge, sql.table(merge.target().name(), owner), tracer);
      case Dml.Load load -> {
        if (load.transform() != null) {
          insert(
              sql.table(load.table(), owner),
              load.columns(),
              tracer.of(load.transform(), List.of()));
        }
      }
      case Dml.Delete _, Dml.Truncate _, Dml.Unload _ -> {}
    }
  }

  private void merge(Dml.Merge merge, ObjectId table, Tracer tracer) {
    List<Shape> source = tracer.of(merge.source(), List.of());
    List<Shape> both = Tracer.concat(source, tracer.of(merge.target(), List.of()));
    for (Dml.MergeClause clause : merge.clauses()) {
      switch (clause) {
        case Dml.MergeUpdate update when !update.assignments().isEmpty() ->
            update(table, update.assignments(), tracer, both);
        case Dml.MergeInsert insert when !insert.values().isEmpty() ->
            insert(table, insert.columns(), insert.values(), tracer, source);
        case Dml.MergeDelete _ -> {}
        default -> source.forEach(shape -> copyByName(shape, table));
      }
    }
  }

  private void update(
      ObjectId table, List<Dml.Assignment> assignments, Tracer tracer, List<Shape> scope) {
    assignments.forEach(set -> write(table, set.column().last(), set.value(), tracer, scope));
  }

  private void write(ObjectId table, String column, Expr value, Tracer tracer, List<Shape> scope) {
    mark(
        table,
        column,
        value instanceof Expr.Default
            ? varyingDefaults.contains(new Place(table, column))
            : tracer.varies(value, scope));
  }

  private void insert(
      ObjectId table,
      List<Identifier> listed,
      List<Expr> values,
      Tracer tracer,
      List<Shape> scope) {
    List<String> targets = insert(table, listed, Shape.UNKNOWN);
    for (int i = 0; i < Math.min(targets.size(), values.size()); i++) {
      write(table, targets.get(i), values.get(i), tracer, scope);
    }
  }

  /** Gives the columns that the values go to. */
  private List<String> insert(ObjectId table, List<Identifier> listed, Shape values) {
    List<String> all = columns.getOrDefault(table, List.of());
    List<String> targets = listed.isEmpty() ? all : listed.stream().map(Identifier::text).toList();
    filled.add(table);
    for (int i = 0; i < targets.size(); i++) {
      mark(table, targets.get(i), values.varies(i));
    }
    all.stream()
        .filter(column -> !targets.contains(column))
        .forEach(column -> mark(table, column, varyingDefaults.contains(new Place(table, column))));
    return targets;
  }

  private void create(Create.Table create, DesignObject owner, Tracer tracer) {
    ObjectId table = sql.table(create.header().name(), owner);
    List<Identifier> named = create.columns().stream().map(ColumnDefinition::name).toList();
    if (create.query() != null) {
      fillAnew(table, tracer.of(create.query(), List.of()).as("", named));
    } else if (create.like() != null) {
      ObjectId model = sql.table(create.like(), owner);
      List<String> names = columns.getOrDefault(model, List.of());
      columns.put(table, names);
      names.stream()
          .filter(name -> varyingDefaults.contains(new Place(model, name)))
          .forEach(name -> varyingDefaults.add(new Place(table, name)));
    } else {
      columns.put(table, named.stream().map(Identifier::text).toList());
      for (ColumnDefinition column : create.columns()) {
        if (column.identity() != null
            || (column.defaultValue() != null && defaultVaries(column.defaultValue()))) {
          varyingDefaults.add(new Place(table, column.name().text()));
        }
      }
    }
  }

  private void fillAnew(ObjectId table, Shape rows) {
    if (!rows.fields().isEmpty()) {
      columns.put(table, rows.fields().stream().map(Field::name).toList());
    }
    copyByName(rows, table);
  }

  private void alter(Ddl.Alter alter, DesignObject owner) {
    Name name = alter.target().name();
    for (Alteration alteration : alter.alterations()) {
      if (name != null && alteration instanceof Alteration.Swap swap) {
        ObjectId first = sql.table(name, owner);
        ObjectId second = sql.table(swap.with(), owner);
        copyByName(shapeOf(first), second);
        copyByName(shapeOf(second), first);
      } else if (name != null && alteration instanceof Alteration.Rename rename) {
        copyByName(shapeOf(sql.table(name, owner)), sql.table(rename.to(), owner));
      }
    }
  }

  private void copyByName(Shape source, ObjectId table) {
    source.fields().forEach(field -> mark(table, field.name(), field.varies()));
  }

  private void call(Command.Call command, DesignObject owner, Tracer tracer) {
    List<Expr.Argument> arguments = command.call().arguments();
    for (DesignObject procedure : sql.routines(ObjectKind.PROCEDURE, command.call().function())) {
      List<Create.Parameter> parameters =
          procedure.definition() instanceof Create.Routine routine
              ? routine.parameters()
              : List.of();
      for (int i = 0; i < Math.min(arguments.size(), parameters.size()); i++) {
        Expr.Argument argument = arguments.get(i);
        String parameter = requireNonNullElse(argument.name(), parameters.get(i).name()).text();
        mark(procedure.id(), parameter, tracer.varies(argument.value(), List.of()));
        if (argument.value() instanceof Expr.Bind out && parameters.get(i).out()) {
          mark(owner.id(), out.name(), variableVaries(procedure, parameter));
        }
      }
    }
    if (command.into() != null) {
      mark(owner.id(), command.into().text(), resultVaries(command.call().function()));
    }
  }

  private void script(Script script, DesignObject owner, Tracer tracer) {
    switch (script) {
      case Script.DeclareVariable variable when variable.value() != null ->
          assign(owner, variable.name(), variable.value(), tracer);
      case Script.Assign assign -> assign(owner, assign.name(), assign.value(), tracer);
      case Script.DeclareResultSet set when set.statement() instanceof Query query ->
          holdRows(owner, set.name(), tracer.of(query, List.of()));
      case Script.DeclareCursor cursor when cursor.query() != null ->
          holdRows(owner, cursor.name(), tracer.of(cursor.query(), List.of()));
      case Script.DeclareCursor cursor when cursor.resultSet() != null ->
          holdRows(owner, cursor.name(), rowsOf(owner, cursor.resultSet().text()));
      case Script.ForRows loop -> holdRows(owner, loop.row(), rowsOf(owner, loop.source().text()));
      case Script.Fetch fetch -> assign(owner, fetch.into(), rowsOf(owner, fetch.cursor().text()));
      case Script.Return result
          when result.value() != null && tracer.varies(result.value(), List.of()) ->
          varyingShared.add(owner.name());
      default -> {}
    }
  }

  private void assign(DesignObject owner, Identifier name, Script.Value value, Tracer tracer) {
    if (value instanceof Script.Computed(Expr expr)) {
      mark(owner.id(), name.text(), tracer.varies(expr, List.of()));
      if (expr instanceof Expr.Subquery subquery) {
        holdRows(owner, name, tracer.of(subquery.query(), List.of()));
      }
    } else if (value instanceof Script.Executed(Command.Call call)) {
      mark(owner.id(), name.text(), resultVaries(call.call().function()));
    }
  }

  private void assign(DesignObject owner, List<Identifier> variables, Shape row) {
    for (int i = 0; i < variables.size(); i++) {
      mark(owner.id(), variables.get(i).text(), row.varies(i));
    }
  }

  private void holdRows(DesignObject owner, Identifier name, Shape rows) {
    rowVariables.put(new Place(owner.id(), name.text()), rows);
  }

  private void mark(ObjectId object, String name, boolean varies) {
    if (varies) {
      varying.add(new Place(object, name));
    }
  }

  boolean variableVaries(DesignObject owner, String name) {
    return varies(owner.id(), name);
  }

  boolean sharedVaries(String name) {
    return varyingShared.contains(name);
  }

  Shape rowsOf(DesignObject owner, String variable) {
    return rowVariables.getOrDefault(new Place(owner.id(), variable), Shape.UNKNOWN);
  }

  boolean resultVaries(Name routine) {
    return varyingShared.contains(routine.last())
        || sql.routines(ObjectKind.FUNCTION, routine).stream()
            .anyMatch(function -> shapeOf(function).anyVaries());
  }

  Shape shapeOf(Relation.Table table, DesignObject owner) {
    Shape shape = shapeOf(sql.table(table.name(), owner));
    return table.changes() == null ? shape : withMetadata(shape);
  }

  private Shape shapeOf(ObjectId relation) {
    List<String> names = columns.get(relation);
    return names == null
        ? sql.design().find(relation).map(this::shapeOf).orElse(Shape.UNKNOWN)
        : new Shape(
            "",
            names.stream().map(name -> new Field(name, varies(relation, name))).toList(),
            false);
  }

  /** That of a stream, a view or a function. */
  private Shape shapeOf(DesignObject object) {
    if (!beingTraced.add(object.id())) {
      return Shape.UNKNOWN;
    }
    Shape shape = Shape.UNKNOWN;
    if (object.definition() instanceof Create.ChangeStream stream) {
      shape = withMetadata(shapeOf(object.scope().resolve(ObjectKind.TABLE, stream.source())));
    } else if (object.body().orElse(null) instanceof Query query) {
      shape =
          new Tracer(this, object)
              .of(query, List.of())
              .as("", object.definition() instanceof Create.View view ? view.columns() : List.of());
    }
    beingTraced.remove(object.id());
    return shape;
  }

  private static Shape withMetadata(Shape shape) {
    return new Shape(
        "", Stream.concat(shape.fields().stream(), METADATA.stream()).toList(), shape.othersVary());
  }
}
