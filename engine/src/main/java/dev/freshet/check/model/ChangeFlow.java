package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.query.function.Functions;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one kind of row from a stream through filters, joins, CTEs and views. */
public final class ChangeFlow {
  public static final String ACTION = "METADATA$ACTION";
  public static final String IS_UPDATE = "METADATA$ISUPDATE";

  /** The kinds of row that a stream returns. */
  public enum Change {
    INSERTED("INSERT", false),
    DELETED("DELETE", false),
    NEW_HALF("INSERT", true),
    OLD_HALF("DELETE", true);

    private final String action;
    private final boolean isUpdate;

    Change(String action, boolean isUpdate) {
      this.action = action;
      this.isUpdate = isUpdate;
    }
  }

  /**
   * The row, where it comes out.
   *
   * @param known the columns whose values follow from the kind of change
   * @param actionSeen whether a query on the way looked at its METADATA$ACTION
   */
  public record Row(Map<String, Object> known, boolean actionSeen) {
    public Partial partial() {
      return new Partial(
          expr -> expr instanceof Expr.Column column ? known.get(column.name().last()) : null);
    }

    /** Whether a condition lets it pass, given suitable data. One too clever to follow does not. */
    public boolean passes(@Nullable Expr condition) {
      return condition == null
          || partial().isTrue(condition)
          || (!partial().isFalse(condition)
              && Trees.expressions(condition).stream().noneMatch(this::hidesATest));
    }

    private boolean hidesATest(Expr expr) {
      return !Trees.subqueries(expr).isEmpty()
          || (expr instanceof Expr.Call && partial().value(expr) == null && isDrawnOnBy(expr));
    }

    /** Whether an expression uses a column that tells the kind of change. */
    public boolean isDrawnOnBy(Expr expr) {
      return Trees.expressions(expr).stream()
          .anyMatch(part -> part instanceof Expr.Column && partial().value(part) != null);
    }
  }

  /** What names mean at a point of a query. */
  private record Names(Scope scope, Map<String, List<Row>> ctes) {}

  private final Inventory inventory;
  private final ObjectId stream;
  private final Change change;
  private final Map<ObjectId, List<Row>> views = new HashMap<>();

  private ChangeFlow(Inventory inventory, ObjectId stream, Change change) {
    this.inventory = inventory;
    this.stream = stream;
    this.change = change;
  }

  /**
   * The rows that surely reach an INSERT or a MERGE for one change, one to one. There are none if
   * it is filtered out, and none if the query groups or picks rows, since then the text cannot
   * tell.
   */
  public static List<Row> reaching(
      BodyStep step, ObjectId stream, Change change, Inventory inventory) {
    var flow = new ChangeFlow(inventory, stream, change);
    var names = new Names(step.scope(), Map.of());
    return step.statement() instanceof Dml.Merge merge
        ? flow.relation(merge.source(), names)
        : step.source().map(source -> flow.query(source, List.of(), names)).orElse(List.of());
  }

  /** Whether a SELECT makes one row of several, or ranks them. */
  public static boolean combinesRows(Query.Select select) {
    return select.distinct()
        || select.groupBy() != null
        || select.qualify() != null
        || select.items().stream()
            .flatMap(item -> Trees.expressions(item.expr()).stream())
            .anyMatch(expr ->
                expr instanceof Expr.Call call
                    && (call.options().over() != null
                        || Functions.aggregate(call.function().last()) != null));
  }

  private List<Row> query(Query query, List<String> columns, Names names) {
    return switch (query) {
      case Query.Select select when select.from() != null && !combinesRows(select) ->
          relation(select.from(), names).stream()
              .map(row -> project(select, columns, row))
              .flatMap(Optional::stream)
              .toList();
      case Query.SetOperation union when union.operator() == Query.SetOperator.UNION_ALL ->
          Stream.concat(
                  query(union.left(), columns, names).stream(),
                  query(union.right(), columns.isEmpty() ? columnsOf(union.left()) : columns, names)
                      .stream())
              .distinct()
              .toList();
      case Query.Ordered ordered -> query(ordered.query(), columns, names);
      case Query.With with -> {
        var inner = new Names(names.scope(), new HashMap<>(names.ctes()));
        with.ctes()
            .forEach(cte ->
                inner
                    .ctes()
                    .put(cte.name().text(), query(cte.query(), texts(cte.columns()), inner)));
        yield query(with.body(), columns, inner);
      }
      default -> List.of();
    };
  }

  private static Optional<Row> project(Query.Select select, List<String> columns, Row row) {
    List<String> names = columns.size() == select.items().size() ? columns : columnsOf(select);
    Map<String, Object> known = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      Expr expr = select.items().get(i).expr();
      Object value = row.partial().value(expr);
      if (expr instanceof Expr.Star star) {
        row.known()
            .forEach((name, carried) -> {
              if (!texts(star.exclude()).contains(name)) {
                known.put(name, carried);
              }
            });
      } else if (value != null) {
        known.put(names.get(i), value);
      } else if (row.isDrawnOnBy(expr)) {
        return Optional.empty();
      }
    }
    // WHERE sees the aliases of the select list too.
    Map<String, Object> visible = new HashMap<>(known);
    visible.putAll(row.known());
    boolean seen =
        row.actionSeen() || Trees.expressions(select).stream().anyMatch(ChangeFlow::isAction);
    return new Row(visible, seen).passes(select.where())
        ? Optional.of(new Row(known, seen))
        : Optional.empty();
  }

  public static boolean isAction(Expr expr) {
    return expr instanceof Expr.Column column && column.name().last().equals(ACTION);
  }

  private List<Row> relation(Relation relation, Names names) {
    return switch (relation) {
      case Relation.Table table -> table(table.name(), names);
      case Relation.Derived derived ->
          query(
              derived.query(),
              derived.alias() == null ? List.of() : texts(derived.alias().columns()),
              names);
      case Relation.Join join when isLookup(join.right(), names) ->
          joined(join, join.left(), names);
      case Relation.Join join when isLookup(join.left(), names) ->
          joined(join, join.right(), names);
      default -> List.of();
    };
  }

  private List<Row> joined(Relation.Join join, Relation side, Names names) {
    return relation(side, names).stream()
        .filter(row -> join.kind() != Relation.JoinKind.INNER || row.passes(join.on()))
        .toList();
  }

  /** Whether the other side of a join has nothing to do with the stream or with its source. */
  private boolean isLookup(Relation relation, Names names) {
    return relation instanceof Relation.TableFunction
        || (relation instanceof Relation.Table table
            && !names.ctes().containsKey(table.name().toString())
            && inventory.reads(List.of(table), names.scope()).stream()
                .noneMatch(id -> id.equals(stream) || inventory.under(stream).contains(id)));
  }

  private List<Row> table(Name name, Names names) {
    List<Row> cte = names.ctes().get(name.toString());
    if (cte != null) {
      return cte;
    }
    ObjectId id = inventory.relation(name, names.scope());
    if (id.equals(stream)) {
      return List.of(new Row(Map.of(ACTION, change.action, IS_UPDATE, change.isUpdate), false));
    }
    DesignObject object = inventory.find(id).orElse(null);
    if (object != null
        && object.definition() instanceof Create.View view
        && views.putIfAbsent(id, List.of()) == null) {
      views.put(
          id, query(view.query(), texts(view.columns()), new Names(object.innerScope(), Map.of())));
    }
    return views.getOrDefault(id, List.of());
  }

  private static List<String> columnsOf(Query query) {
    return switch (query) {
      case Query.Select select -> select.items().stream().map(ChangeFlow::nameOf).toList();
      case Query.SetOperation operation -> columnsOf(operation.left());
      default -> List.of();
    };
  }

  private static String nameOf(Query.Item item) {
    if (item.alias() != null) {
      return item.alias().text();
    }
    return item.expr() instanceof Expr.Column column
        ? column.name().last()
        : item.expr().span().text();
  }

  private static List<String> texts(List<Identifier> identifiers) {
    return identifiers.stream().map(Identifier::text).toList();
  }
}
