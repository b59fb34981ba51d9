package dev.freshet.query.bind;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.OpenRelations;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.Tracking;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Distinct;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.SetOperation;
import dev.freshet.query.plan.scan.ViewChanges;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Query.SetOperator;
import dev.freshet.storage.TableData;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Binds UNION, INTERSECT and EXCEPT. */
final class SetOperations {
  private SetOperations() {}

  static BoundRelation bind(Query.SetOperation operation, QueryContext context) {
    if (operation.operator() != SetOperator.UNION_ALL) {
      context.requireUntracked(operation.operator().name());
    }
    Tracking tracking = context.tracking();
    List<TableData> scans = tracking == null ? List.of() : tracking.tables();
    int first = scans.size();
    BoundRelation left = QueryBinder.bind(operation.left(), context);
    int middle = scans.size();
    BoundRelation right = QueryBinder.bind(operation.right(), context);

    var union = new RowSource.Union(left.rows(), right.rows());
    if (tracking == null && (left.scope().isOpen() || right.scope().isOpen())) {
      OpenRelations.lineUp(
          left.scope().outputs(), true, right.scope().outputs(), context.binding());
      return new BoundRelation(left.plan(), left.scope(), union);
    }
    List<String> names = columnNames(operation, left.scope(), right.scope());
    List<Term> terms = new ArrayList<>();
    List<Operand> leftValues = new ArrayList<>();
    List<Operand> rightValues = new ArrayList<>();
    List<Result.Heading> headings = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      List<Operand> given =
          List.of(column(operation, left, names, i), column(operation, right, names, i));
      requireSameZoning(given.getFirst(), given.getLast(), operation, context);
      List<Operand> pair = Coercions.unify(given);
      terms.add(termOf(operation, given, pair.getFirst().type(), union, context));
      leftValues.add(pair.getFirst());
      rightValues.add(pair.getLast());
      headings.add(new Result.Heading(names.get(i), pair.getFirst().type()));
    }
    ColumnScope scope = ColumnScope.of(List.of(), headings).withTerms(terms);
    if (tracking != null) {
      context.binding().trackedUnions++;
      return new BoundRelation(
          new ViewChanges.Union(
              new ViewChanges.Branch(branch(left, leftValues, 1), first, middle),
              new ViewChanges.Branch(branch(right, rightValues, 2), middle, scans.size()),
              tracking.pass()),
          scope.withHiddenField(),
          union);
    }
    Plan plan =
        new SetOperation(
            operation.operator(),
            Project.of(left.plan(), left.scope().width(), leftValues),
            Project.of(right.plan(), right.scope().width(), rightValues));
    return switch (operation.operator()) {
      case UNION_ALL -> new BoundRelation(plan, scope, union);
      case UNION ->
          new BoundRelation(
              new Distinct(plan, scope.width()), scope, new RowSource.Group(union, terms));
      case INTERSECT, EXCEPT ->
          new BoundRelation(
              new Distinct(plan, scope.width()), scope, new RowSource.Other(union.inputs()));
    };
  }

  /** A time with no zone cannot stand under a first branch that has one. */
  private static void requireSameZoning(
      Operand above, Operand below, Query.SetOperation operation, QueryContext context) {
    Term first = above.term();
    while (first instanceof Term.Choice choice && choice.union() != null) {
      first = choice.inputs().getFirst();
    }
    if (below.type().kind() == SqlType.Kind.TIMESTAMP_NTZ
        && first.type().isTimestamp()
        && first.type().kind() != SqlType.Kind.TIMESTAMP_NTZ) {
      context
          .binding()
          .tolerate(
              ErrorCode.BRANCH_TYPE
                  .at(
                      operation.right().span(),
                      "inconsistent data type for result columns for set operator input branches,"
                          + " expected "
                          + first.type()
                          + ", got "
                          + below.type())
                  .withHint("Cast both to one kind of timestamp."));
    }
  }

  /** The right side of an EXCEPT only takes rows away. */
  private static Term termOf(
      Query.SetOperation operation,
      List<Operand> sides,
      SqlType type,
      RowSource.Union union,
      QueryContext context) {
    List<Term> both = sides.stream().map(Operand::term).toList();
    if (operation.operator() != SetOperator.EXCEPT) {
      return new Term.Choice(both, type, union);
    }
    context
        .binding()
        .recorder()
        .condition(Term.Call.of(Expr.Operator.DISTINCT.name(), both, SqlType.BOOLEAN));
    return both.getFirst().type().equals(type)
        ? both.getFirst()
        : Term.Call.of(Term.Call.CAST, both.subList(0, 1), type);
  }

  static SqlException widthMismatch(int expected, int given) {
    return ErrorCode.BRANCH_WIDTH.error(
        "invalid number of result columns for set operator input branches, expected "
            + expected
            + ", got "
            + given);
  }

  private static List<String> columnNames(
      Query.SetOperation operation, ColumnScope left, ColumnScope right) {
    if (operation.byName()) {
      return Stream.concat(left.visible().stream(), right.visible().stream())
          .map(Field::name)
          .distinct()
          .toList();
    }
    if (left.visible().size() != right.visible().size()) {
      throw widthMismatch(left.visible().size(), right.visible().size());
    }
    return left.visible().stream().map(Field::name).toList();
  }

  private static Operand column(
      Query.SetOperation operation, BoundRelation side, List<String> names, int index) {
    Field field =
        operation.byName()
            ? side.scope().find(List.of(names.get(index)))
            : side.scope().visible().get(index);
    return field == null ? Operand.constant(SqlType.NULL, null) : field.operand();
  }

  /** The same base row is a different row of the view in each branch. */
  private static Plan branch(BoundRelation side, List<Operand> values, long number) {
    values.add(ViewChanges.identityInBranch(side.scope().hidden().getFirst().operand(), number));
    return new Project(side.plan(), values);
  }
}
