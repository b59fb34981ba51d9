package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.Conditions;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.HierarchyOperators;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.join.HierarchyWalk;
import dev.freshet.query.plan.join.Join;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Hierarchy;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds CONNECT BY, and the operators that read a row's ancestors. */
final class HierarchyBinder {
  private static final String LEVEL = "LEVEL";

  private HierarchyBinder() {}

  /** The conditions may name the aliases of the select list, and the WHERE may hold a join. */
  static BoundRelation bind(
      Hierarchy tree, List<Query.Item> items, @Nullable Expr where, QueryContext context) {
    context.requireUntracked(tree.keyword());
    BoundRelation input = RelationBinder.bind(tree.input(), context);
    int width = input.scope().width();
    Plan joined = input.plan();
    for (Expr test : conjuncts(where)) {
      if (joins(test, input.scope())) {
        joined = joined.where(Conditions.split(test, new ExpressionBinder(context, input.scope())));
      }
    }
    List<Field> fields = new ArrayList<>(input.scope().fields());
    if (fields.stream().noneMatch(field -> field.name().equals(LEVEL))) {
      fields.add(
          Field.byNameOnly(LEVEL, SqlType.INTEGER, width)
              .withTerm(Term.Call.of(LEVEL, List.of(), SqlType.INTEGER)));
    }
    fields.add(Field.byNameOnly(HierarchyOperators.PARENT, SqlType.NULL, width + 1));
    var scope = new ColumnScope(fields, width + 2);
    ExpressionBinder binder = new ExpressionBinder(context, scope).seeing(items);
    List<Operand> keys = new ArrayList<>();
    List<Operand> priorKeys = new ArrayList<>();
    List<Operand> tests = new ArrayList<>();
    for (Conjunct link : Conditions.split(tree.connectBy(), binder)) {
      List<Conjunct.Side> sides =
          link.oriented(
              usage -> usage.isWithin(0, width), usage -> usage.isWithin(width + 1, width + 2));
      if (sides.isEmpty()) {
        tests.add(link.test());
      } else {
        keys.add(sides.getFirst().value());
        priorKeys.add(sides.getLast().value());
      }
    }
    List<Operand> startTests =
        Conditions.split(tree.startWith(), binder).stream().map(Conjunct::test).toList();
    boolean byRowsAlone =
        Trees.expressions(tree.connectBy()).stream()
            .noneMatch(part -> mayReadPath(part, input.scope()));
    return new BoundRelation(
        new HierarchyWalk(
            new Join.Input(joined, width), startTests, keys, priorKeys, tests, byRowsAlone),
        scope,
        new RowSource.Other(List.of(input.rows())));
  }

  private static List<Expr> conjuncts(@Nullable Expr condition) {
    if (condition instanceof Expr.Binary both && both.operator() == Expr.Operator.AND) {
      return Stream.concat(conjuncts(both.left()).stream(), conjuncts(both.right()).stream())
          .toList();
    }
    return condition == null ? List.of() : List.of(condition);
  }

  /** A test that compares two tables is applied before the hierarchy is built. */
  private static boolean joins(Expr test, ColumnScope input) {
    Set<List<String>> tables = new HashSet<>();
    for (Expr part : Trees.expressions(test)) {
      if (mayReadPath(part, input)
          || (part instanceof Expr.Call call
              && HierarchyOperators.isOperator(call.function().toString()))) {
        return false;
      } else if (part instanceof Expr.Column column) {
        tables.add(requireNonNull(input.find(column.name().texts())).qualifier());
      }
    }
    return tables.size() > 1;
  }

  /** A name that is no column of the input is LEVEL, or an alias for who knows what. */
  private static boolean mayReadPath(Expr part, ColumnScope input) {
    return switch (part) {
      case Expr.Column column ->
          column.name().parts().isEmpty() || input.find(column.name().texts()) == null;
      case Expr.Call call -> call.function().toString().equals(HierarchyOperators.PATH);
      default -> false;
    };
  }
}
