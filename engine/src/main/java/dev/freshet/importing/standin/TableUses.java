package dev.freshet.importing.standin;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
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
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through a design's SQL to sketch the tables that it uses but does not define. */
final class TableUses {
  private static final int PASSES = 5;
  private static final Shape CHANGE_COLUMNS =
      declared("METADATA$ACTION VARCHAR", "METADATA$ISUPDATE BOOLEAN", "METADATA$ROW_ID VARCHAR");
  private static final Shape FLATTENED =
      declared(
          "SEQ NUMBER",
          "KEY VARCHAR",
          "PATH VARCHAR",
          "INDEX NUMBER",
          "VALUE VARIANT",
          "THIS VARIANT");

  private final Design design;
  private final FileUses files;
  private final Map<ObjectId, Sketch> sketches = new LinkedHashMap<>();
  private final Map<ObjectId, Shape> madeByBodies = new HashMap<>();
  private final Map<ObjectId, Shape> defined = new HashMap<>();
  private final Set<ObjectId> missing;
  private boolean mayGuess;

  private TableUses(Design design, FileUses files, Set<ObjectId> missing) {
    this.design = design;
    this.files = files;
    this.missing = missing;
  }

  /** Each pass hands what the one before learnt along one more statement. */
  static List<Sketch> sketch(
      Design design, FileUses files, Set<ObjectId> missing, List<PipelineFile.Entry> entries) {
    TableUses uses = new TableUses(design, files, missing);
    for (int pass = 0; pass < PASSES && !missing.isEmpty(); pass++) {
      uses.mayGuess = pass > 0;
      uses.defined.clear();
      entries.forEach(uses::entry);
      if (pass == PASSES - 3) {
        missing.stream()
            .map(uses::sketchOf)
            .filter(sketch -> sketch.columns().isEmpty())
            .forEach(sketch -> {
              sketch.column("ID");
              sketch.column("VALUE");
            });
      } else if (pass == PASSES - 2) {
        uses.sketches.values().forEach(Sketch::guessTypesFromNames);
      }
    }
    return missing.stream().map(uses::sketchOf).toList();
  }

  private static Shape declared(String... columns) {
    return Shape.declared(
        Stream.of(columns)
            .map(each -> each.split(" ", -1))
            .map(each -> new TableColumn(each[0], each[1], false, false)));
  }

  private Sketch sketchOf(ObjectId id) {
    return sketches.computeIfAbsent(id, Sketch::new);
  }

  private void entry(PipelineFile.Entry entry) {
    Scope scope = entry.scope();
    Set<String> parameters = new HashSet<>();
    if (entry.statement() instanceof Create create) {
      ObjectId id = scope.resolve(create.header().kind(), create.header().name());
      if (create instanceof Create.ChangeStream stream) {
        ObjectId source = scope.resolve(stream.sourceKind(), stream.source());
        if (missing.contains(source)) {
          sketchOf(source).kind = stream.sourceKind();
        }
      }
      if (id.family() == ObjectKind.TABLE) {
        shapeOf(id);
        return;
      } else if (create instanceof Create.Routine routine) {
        routine.parameters().forEach(parameter -> parameters.add(parameter.name().text()));
      }
      scope = scope.inside(id);
    }
    entry.references().stream()
        .filter(
            use -> use.use() == Reference.Use.ADD_ROWS || use.use() == Reference.Use.CHANGE_ROWS)
        .filter(use -> missing.contains(use.target()))
        .forEach(use -> sketchOf(use.target()).written = true);
    entry.references().stream()
        .filter(use -> use.use() == Reference.Use.TEST && missing.contains(use.target()))
        .forEach(use -> sketchOf(use.target()).kind = ObjectKind.STREAM);
    for (Statement each : Trees.walk(entry.statement())) {
      scope = each instanceof Command.Use use ? scope.after(use) : scope;
      statement(each, Sight.in(scope, parameters));
    }
  }

  private void statement(Statement statement, Sight sight) {
    switch (statement) {
      case Query query -> query(query, sight);
      case Dml.Insert insert ->
          Transfers.store(
              table(insert.table(), sight), insert.columns(), query(insert.source(), sight));
      case Dml.MultiInsert insert -> multiInsert(insert, sight);
      case Dml.Update update -> {
        Sight.Input target = input(update.target(), sight);
        ExpressionUses uses = uses(sight.seeing(plus(inputs(update.from(), sight), target)));
        assign(target.shape(), update.assignments(), uses);
        uses.condition(update.where());
      }
      case Dml.Delete delete ->
          uses(sight.seeing(plus(inputs(delete.using(), sight), input(delete.target(), sight))))
              .condition(delete.where());
      case Dml.Merge merge -> merge(merge, sight);
      case Ddl.Alter alter when alter.target().name() != null -> {
        ObjectId id = sight.scope().resolve(alter.target().kind(), alter.target().name());
        if (missing.contains(id) && alter.target().kind() != ObjectKind.TABLE) {
          sketchOf(id).kind = alter.target().kind();
        }
      }
      case Dml.Load load -> load(load, sight);
      case Dml.Unload unload -> query(unload.source(), sight);
      case Create create
          when create.header().kind().livesInSchema()
              && !(create instanceof Create.Task
                  || create instanceof Create.Routine
                  || create instanceof Create.Alert) ->
          madeByBodies.put(
              sight.scope().resolve(create.header().kind(), create.header().name()),
              shapeOf(create, sight));
      default ->
          Trees.expressions(statement).stream()
              .flatMap(expr -> Trees.subqueries(expr).stream())
              .forEach(query -> query(query, sight));
    }
  }

  private void load(Dml.Load load, Sight sight) {
    Shape table = table(load.table(), sight);
    load.columns().forEach(column -> table.require(column.text()));
    boolean values = files.readsValues(load);
    Sketch.Column record = new Sketch.Column("", Slot.of(ColumnTypes.VARIANT, Slot.Evidence.PATH));
    if (load.transform() instanceof Query.Select select) {
      List<Sketch.Column> columns = new ArrayList<>();
      for (Query.Item item : select.items()) {
        String name = item.alias() == null ? loadedName(item.expr()) : item.alias().text();
        boolean whole =
            values && (item.expr() instanceof Expr.Positional || item.expr() instanceof Expr.Star);
        columns.add(new Sketch.Column(name, whole ? record.slot() : uses(sight).of(item.expr())));
      }
      Transfers.store(table, load.columns(), Shape.closed(columns));
    } else if (values) {
      Transfers.store(table, load.columns(), Shape.closed(List.of(record)));
    }
  }

  /** A column that COPY fills is called after the field or the metadata that goes into it. */
  private static String loadedName(Expr expr) {
    return switch (expr) {
      case Expr.Cast cast -> loadedName(cast.operand());
      case Expr.Call call
          when call.function().last().equals("GET")
              && call.arguments().getLast().value() instanceof Expr.Literal step
              && step.kind() == Expr.LiteralKind.TEXT ->
          step.text().toUpperCase(Locale.ROOT);
      default -> nameOf(expr).replace("METADATA$", "");
    };
  }

  private void multiInsert(Dml.MultiInsert insert, Sight sight) {
    Shape source = query(insert.source(), sight);
    ExpressionUses uses = uses(sight.seeing(List.of(new Sight.Input("", source))));
    insert.branches().forEach(branch -> uses.condition(branch.condition()));
    Stream.concat(
            insert.branches().stream().flatMap(branch -> branch.targets().stream()),
            insert.otherwise().stream())
        .forEach(into ->
            Transfers.store(
                table(into.table(), sight),
                into.columns(),
                into.values().isEmpty() ? source : row(into.values(), uses)));
  }

  private void merge(Dml.Merge merge, Sight sight) {
    Sight.Input target = input(merge.target(), sight);
    List<Sight.Input> source = inputs(merge.source(), sight);
    ExpressionUses both = uses(sight.seeing(plus(source, target)));
    ExpressionUses unmatched = uses(sight.seeing(source));
    both.condition(merge.on());
    for (Dml.MergeClause clause : merge.clauses()) {
      (clause instanceof Dml.MergeInsert ? unmatched : both).condition(clause.condition());
      if (clause instanceof Dml.MergeUpdate update) {
        assign(target.shape(), update.assignments(), both);
      } else if (clause instanceof Dml.MergeInsert insert) {
        Transfers.store(
            target.shape(),
            insert.columns(),
            insert.values().isEmpty()
                ? source.getFirst().shape()
                : row(insert.values(), unmatched));
      }
    }
  }

  private static void assign(Shape target, List<Dml.Assignment> assignments, ExpressionUses uses) {
    assignments.forEach(each -> target.require(each.column().last()).match(uses.of(each.value())));
  }

  private static Shape row(List<Expr> values, ExpressionUses uses) {
    return Shape.closed(
        values.stream().map(value -> new Sketch.Column(nameOf(value), uses.of(value))).toList());
  }

  private Shape query(Query query, Sight sight) {
    return switch (query) {
      case Query.Select select -> select(select, sight);
      case Query.Ordered ordered -> query(ordered.query(), sight);
      case Query.Values values -> row(values.rows().getFirst(), uses(sight));
      case Query.SetOperation operation -> {
        Shape left = query(operation.left(), sight);
        Transfers.unite(left, query(operation.right(), sight));
        yield left;
      }
      case Query.With with -> {
        Sight inner = sight;
        for (Query.Cte cte : with.ctes()) {
          inner =
              inner.withCte(cte.name().text(), query(cte.query(), inner).renamed(cte.columns()));
        }
        yield query(with.body(), inner);
      }
    };
  }

  private Shape select(Query.Select select, Sight outer) {
    Sight sight = outer.seeing(inputs(select.from(), outer));
    ExpressionUses uses = uses(sight);
    Shape shape = Shape.UNKNOWN;
    for (Query.Item item : select.items()) {
      if (item.expr() instanceof Expr.Star star) {
        shape = shape.and(expand(star, sight));
        continue;
      }
      String name = item.alias() == null ? nameOf(item.expr()) : item.alias().text();
      shape = shape.and(Shape.closed(List.of(new Sketch.Column(name, uses.of(item.expr())))));
      sight.aliases().add(name);
    }
    Stream.of(select.where(), select.having(), select.qualify()).forEach(uses::condition);
    if (select.groupBy() != null) {
      select.groupBy().sets().forEach(set -> set.forEach(uses::of));
    }
    select.tail().orderBy().forEach(key -> uses.of(key.expr()));
    return shape;
  }

  private static Shape expand(Expr.Star star, Sight sight) {
    Set<String> excluded =
        star.exclude().stream().map(Identifier::text).collect(Collectors.toSet());
    Shape all =
        sight.inputs().stream()
            .filter(
                input -> star.qualifier() == null || input.name().equals(star.qualifier().last()))
            .map(Sight.Input::shape)
            .reduce(Shape.UNKNOWN, Shape::and);
    excluded.stream().filter(name -> !name.startsWith("METADATA$")).sorted().forEach(all::require);
    return new Shape(
        all.columns().stream().filter(each -> !excluded.contains(each.name())).toList(),
        all.open(),
        all.beforeOpen());
  }

  private static String nameOf(Expr expr) {
    return expr instanceof Expr.Column column ? column.name().last() : "";
  }

  private List<Sight.Input> inputs(@Nullable Relation relation, Sight sight) {
    return switch (relation) {
      case Relation.Table table -> List.of(input(table, sight));
      case Relation.Derived derived ->
          List.of(aliased("", query(derived.query(), sight), derived.alias()));
      case Relation.Sample sample -> inputs(sample.input(), sight);
      case Relation.TableFunction function -> {
        uses(sight).of(function.call());
        boolean flattens = function.call().function().last().equals("FLATTEN");
        yield List.of(aliased("", flattens ? FLATTENED : Shape.UNKNOWN, function.alias()));
      }
      case Relation.Join join -> {
        List<Sight.Input> both = new ArrayList<>(inputs(join.left(), sight));
        boolean lateral = join.right() instanceof Relation.TableFunction;
        both.addAll(inputs(join.right(), lateral ? sight.seeing(List.copyOf(both)) : sight));
        for (Identifier key : join.using()) {
          both.getFirst()
              .shape()
              .require(key.text())
              .match(both.getLast().shape().require(key.text()));
        }
        uses(sight.seeing(both)).condition(join.on());
        yield both;
      }
      case null, default -> List.of();
    };
  }

  private Sight.Input input(Relation.Table table, Sight sight) {
    Shape shape = table(table.name(), sight);
    return aliased(
        table.name().last(),
        table.changes() == null ? shape : shape.and(CHANGE_COLUMNS),
        table.alias());
  }

  private static Sight.Input aliased(String name, Shape shape, Relation.@Nullable Alias alias) {
    return alias == null
        ? new Sight.Input(name, shape)
        : new Sight.Input(alias.name().text(), shape.renamed(alias.columns()));
  }

  private Shape table(Name name, Sight sight) {
    Shape cte = sight.ctes().get(name.toString());
    return cte != null ? cte : shapeOf(sight.scope().resolve(ObjectKind.TABLE, name));
  }

  private Shape shapeOf(ObjectId id) {
    if (missing.contains(id)) {
      Sketch sketch = sketchOf(id);
      return sketch.kind == ObjectKind.STREAM
          ? Shape.of(sketch).and(CHANGE_COLUMNS)
          : Shape.of(sketch);
    }
    DesignObject object = design.find(id).orElse(null);
    if (object == null) {
      return madeByBodies.getOrDefault(id, Shape.UNKNOWN);
    }
    // A view that reads itself finds this.
    Shape known = defined.putIfAbsent(id, Shape.UNKNOWN);
    if (known == null) {
      Scope scope = object.kind() == ObjectKind.VIEW ? object.innerScope() : object.scope();
      known = shapeOf(object.definition(), Sight.in(scope, Set.of()));
      defined.put(id, known);
    }
    return known;
  }

  private Shape shapeOf(Create create, Sight sight) {
    return switch (create) {
      case Create.ChangeStream stream -> table(stream.source(), sight).and(CHANGE_COLUMNS);
      case Create.Clone clone -> table(clone.source(), sight);
      case Create.View view -> query(view.query(), sight).renamed(view.columns());
      case Create.Table table when table.like() != null -> table(table.like(), sight);
      case Create.Table table when table.query() != null -> {
        Shape rows = query(table.query(), sight);
        if (!table.columns().isEmpty()) {
          Transfers.store(Shape.declaredBy(table), List.of(), rows);
        }
        yield rows.renamed(table.columns().stream().map(ColumnDefinition::name).toList());
      }
      case Create.Table table -> Shape.declaredBy(table);
      default -> Shape.UNKNOWN;
    };
  }

  private ExpressionUses uses(Sight sight) {
    return new ExpressionUses(sight, this::query, mayGuess);
  }

  private static List<Sight.Input> plus(List<Sight.Input> inputs, Sight.Input last) {
    return Stream.concat(inputs.stream(), Stream.of(last)).toList();
  }
}
