package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.CallBinder;
import dev.freshet.query.bind.expression.Conditions;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.Fingerprints;
import dev.freshet.query.bind.expression.Grouping;
import dev.freshet.query.bind.expression.OpenRelations;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.SelectList;
import dev.freshet.query.bind.expression.SelectList.Output;
import dev.freshet.query.bind.expression.Windowing;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.Distinct;
import dev.freshet.query.plan.Filter;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.plan.scan.AllRows;
import dev.freshet.query.plan.scan.ViewChanges;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.query.scope.RowLayout;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Hierarchy;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one SELECT, clause by clause in the order in which they act. */
final class SelectBinder {
  private final Query.Select select;
  private final QueryContext context;
  private final BoundRelation from;
  private final boolean fromIsStable;
  private final int unsteadyBefore;
  private final List<Output> outputs;
  private final ExpressionBinder inputBinder;

  SelectBinder(Query.Select select, QueryContext context) {
    this.select = select;
    this.context = context;
    this.unsteadyBefore = context.binding().unsteadyValues;
    int before = context.instability();
    this.from =
        switch (select.from()) {
          case null ->
              new BoundRelation(_ -> RowOperations.of(Execution.NO_ROW), ColumnScope.EMPTY);
          case Hierarchy tree ->
              HierarchyBinder.bind(tree, select.items(), select.where(), context);
          default -> RelationBinder.bind(select.from(), context);
        };
    this.fromIsStable = context.instability() == before;
    this.outputs = SelectList.of(select.items(), scopeOfStars());
    this.inputBinder = new ExpressionBinder(context, from.scope()).seeing(select.items());
  }

  /** A star's EXCLUDE, REPLACE and RENAME name columns too. */
  private ColumnScope scopeOfStars() {
    ColumnScope scope = from.scope();
    for (Query.Item item : select.items()) {
      if (item.expr() instanceof Expr.Star star) {
        List<String> qualifier = star.qualifier() == null ? List.of() : star.qualifier().texts();
        List<Identifier> named = new ArrayList<>(star.exclude());
        star.replace().forEach(replaced -> named.add(requireNonNull(replaced.alias())));
        star.rename().forEach(rename -> named.add(rename.from()));
        scope = OpenRelations.having(scope, qualifier, named, context.binding());
        for (Field field : scope.visible(qualifier)) {
          named.forEach(name ->
              context.binding().recorder().columnNamed(field.term(), name.text(), name.span()));
        }
      }
    }
    return scope;
  }

  BoundRelation bind() {
    List<Conjunct> where = Conditions.split(select.where(), inputBinder);
    Plan plan = Conditions.filter(from.plan(), where, fromIsStable, context.binding());
    Grouping grouping = grouping();
    boolean steady = context.binding().unsteadyValues == unsteadyBefore;
    RowLayout layout = grouping == null ? new RowLayout(from.scope().width()) : grouping.layout();
    var windowing = new Windowing(layout);
    ExpressionBinder binder = inputBinder.atStage(grouping, windowing);

    List<Operand> values = new ArrayList<>();
    List<Result.Heading> headings = new ArrayList<>();
    for (Output output : outputs) {
      values.add(output.bind(binder));
      headings.add(new Result.Heading(output.name(), values.getLast().type()));
    }
    ColumnScope scope = ColumnScope.of(List.of(), headings).withTerms(termsOf(values));
    if (context.tracking() != null) {
      values.add(
          ViewChanges.identityOf(from.scope().hidden().stream().map(Field::operand).toList()));
      scope = scope.withHiddenField();
    }
    Operand having =
        select.having() == null ? null : binder.atStage(grouping, null).filter(select.having());
    Operand qualify = select.qualify() == null ? null : binder.filter(select.qualify());
    List<Sort.Key> order = order(values, binder);
    if (qualify != null && windowing.isEmpty()) {
      throw ErrorCode.COMPILATION.at(select.span(), "found QUALIFY clause but no window function.");
    }

    if (context.binding().unsteadyValues != unsteadyBefore
        && grouping == null
        && windowing.isEmpty()
        && values.stream().anyMatch(SelectBinder::countsRows)) {
      plan = new AllRows(plan);
    }
    plan = filter(grouping == null ? plan : grouping.over(plan, steady), having);
    plan =
        Project.of(
            keepsFirstOfEach(binder, windowing)
                ? windowing.firstOfEach(plan, steady)
                : filter(windowing.over(plan), qualify),
            layout.width(),
            values);
    RowSource rows = from.rows().where(Conditions.termsOf(where));
    rows = grouping == null ? rows : new RowSource.Group(rows, grouping.keyTerms());
    rows = having == null ? rows : rows.where(List.of(having.term()));
    rows = qualify == null ? rows : new RowSource.Pick(rows);
    if (select.distinct()) {
      context.requireUntracked("DISTINCT");
      rows = new RowSource.Group(rows, scope.fields().stream().map(Field::term).toList());
      plan = new Distinct(plan, scope.width());
    }
    plan =
        QueryBinder.limit(order.isEmpty() ? plan : new Sort(plan, order), select.tail(), context);
    return new BoundRelation(
        Project.of(plan, values.size(), scope.fields().stream().map(Field::operand).toList()),
        scope,
        QueryBinder.limit(rows, select.tail()));
  }

  /** Only a column that is selected as it is keeps its identity, since a rename would reach it. */
  private List<Term> termsOf(List<Operand> values) {
    List<Term> terms = new ArrayList<>();
    for (Output output : outputs) {
      Term term = values.get(terms.size()).term();
      boolean keepsName =
          switch (output) {
            case SelectList.Copied copied -> copied.name().equals(copied.field().name());
            case SelectList.Computed computed ->
                select.items().stream()
                    .anyMatch(item -> item.expr() == computed.expr() && item.alias() == null);
          };
      terms.add(keepsName ? term : new Term.Named(output.name(), term));
    }
    return terms;
  }

  private boolean keepsFirstOfEach(ExpressionBinder binder, Windowing windowing) {
    return select.qualify()
            instanceof Expr.Binary(Expr.Operator test, Expr rank, Expr.Literal one, _)
        && (test == Expr.Operator.EQUAL || test == Expr.Operator.LESS_OR_EQUAL)
        && one.text().equals("1")
        && windowing.isOnlyRowNumber(binder.bind(rank));
  }

  private static boolean countsRows(Operand value) {
    return !(value.evaluator() instanceof Operand.Slot) && value.term().calls(Term.Kind.CHANCE);
  }

  private static Plan filter(Plan plan, @Nullable Operand test) {
    return test == null ? plan : new Filter(plan, List.of(test));
  }

  private @Nullable Grouping grouping() {
    Query.GroupBy groupBy = select.groupBy();
    if (groupBy == null) {
      if (laterClauses().noneMatch(SelectBinder::hasAggregate)) {
        return null;
      }
      context.requireUntracked("aggregate functions");
      return new Grouping(List.of(List.of()), inputBinder);
    }
    context.requireUntracked("GROUP BY");
    if (groupBy.all()) {
      return new Grouping(
          List.of(outputs.stream().filter(this::isGroupedByAll).toList()), inputBinder);
    }
    return new Grouping(
        groupBy.sets().stream().map(set -> set.stream().map(this::groupKey).toList()).toList(),
        inputBinder);
  }

  private Stream<Expr> laterClauses() {
    return Stream.of(
            select.items().stream().map(Query.Item::expr),
            Stream.ofNullable(select.having()),
            Stream.ofNullable(select.qualify()),
            select.tail().orderBy().stream().map(Query.Ordering::expr))
        .flatMap(Function.identity());
  }

  private static boolean hasAggregate(Expr expr) {
    return CallBinder.isAggregate(expr)
        || Trees.children(expr).stream().anyMatch(SelectBinder::hasAggregate);
  }

  private boolean isGroupedByAll(Output output) {
    return !(output instanceof SelectList.Computed computed)
        || !needsGroups(computed.expr(), computed.aliases());
  }

  /** Whether an expression holds an aggregate or a window function, itself or through an alias. */
  private boolean needsGroups(Expr expr, List<Query.Item> aliases) {
    if (expr instanceof Expr.Column column) {
      List<String> name = context.name(column.name());
      int alias = from.scope().find(name) == null ? inputBinder.seeing(aliases).aliasOf(name) : -1;
      return alias >= 0 && needsGroups(aliases.get(alias).expr(), aliases.subList(0, alias));
    }
    return CallBinder.isAggregate(expr)
        || (expr instanceof Expr.Call call && call.options().over() != null)
        || Trees.children(expr).stream().anyMatch(child -> needsGroups(child, aliases));
  }

  private Output groupKey(Expr expr) {
    int position = QueryBinder.position(expr, outputs.size(), "group by");
    return position >= 0
        ? outputs.get(position)
        : new SelectList.Computed("", expr, select.items());
  }

  /** The sort keys, as columns of the projected row. One that is no output is added to it. */
  private List<Sort.Key> order(List<Operand> values, ExpressionBinder binder) {
    List<Sort.Key> keys = new ArrayList<>();
    for (Query.Ordering ordering : select.tail().orderBy()) {
      int index = outputMeantBy(ordering.expr());
      if (index >= 0 && ordering.expr() instanceof Expr.Column column) {
        context
            .binding()
            .recorder()
            .columnNamed(termsOf(values).get(index), column.name().last(), column.name().span());
      } else if (index < 0) {
        requireSelectedIfDistinct(ordering.expr(), binder);
        index = values.size();
        values.add(binder.bind(ordering.expr()));
      }
      keys.add(
          new Sort.Key(
              Operand.slot(values.get(index).type(), index),
              ordering.descending(),
              ordering.nullsFirst()));
    }
    return keys;
  }

  /** After DISTINCT, only what was selected is left to sort by. */
  private void requireSelectedIfDistinct(Expr expr, ExpressionBinder binder) {
    if (!select.distinct()
        || outputs.stream()
            .anyMatch(output -> output.fingerprint(binder).equals(Fingerprints.of(expr, binder)))) {
      return;
    }
    if (expr instanceof Expr.Column column
        && from.scope().find(context.name(column.name())) != null) {
      throw ErrorCode.COMPILATION.at(
          expr.span(), "[" + column.name() + "] is not a valid order by expression");
    }
    Trees.children(expr).forEach(child -> requireSelectedIfDistinct(child, binder));
  }

  /** In ORDER BY, unlike anywhere else, an output's name wins over an input column's. */
  private int outputMeantBy(Expr expr) {
    if (expr instanceof Expr.Column column && column.name().parts().size() == 1) {
      return outputs.stream().map(Output::name).toList().indexOf(column.name().last());
    }
    return QueryBinder.position(expr, outputs.size(), "order by");
  }
}
