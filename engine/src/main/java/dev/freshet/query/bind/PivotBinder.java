package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ChangeStream;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.CallBinder;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.Grouping;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.SelectList;
import dev.freshet.query.bind.expression.Windowing;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Functions;
import dev.freshet.query.function.declare.AggregateFunction;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.plan.Distinct;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.plan.aggregate.AggregateCall;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Pivot;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds PIVOT, which groups by the columns that it does not name. */
final class PivotBinder {
  private final Pivot pivot;
  private final QueryContext context;
  private final BoundRelation input;
  private final ExpressionBinder binder;
  private final boolean inputIsStable;

  /** A value that becomes a column, and that column's name. */
  private record Heading(Operand value, String name) {}

  PivotBinder(Pivot pivot, QueryContext context) {
    context.requireUntracked(pivot.keyword());
    this.pivot = pivot;
    this.context = context;
    int before = context.instability();
    this.input = RelationBinder.bind(pivot.input(), context);
    this.inputIsStable = context.instability() == before;
    this.binder = new ExpressionBinder(context, input.scope());
  }

  BoundRelation bind() {
    AggregateFunction function = Functions.aggregate(pivot.aggregate().function().toString());
    if (function == null || pivot.aggregate().options().over() != null) {
      throw ErrorCode.COMPILATION.at(
          pivot.aggregate().span(), "PIVOT needs an aggregate function, such as SUM.");
    }
    AggregateCall all = new CallBinder(pivot.aggregate(), binder).aggregateCall(function, binder);
    Operand column = binder.bind(pivot.column());
    List<Field> keys = keys();
    var grouping =
        new Grouping(
            List.of(
                keys.stream()
                    .<SelectList.Output>map(key -> new SelectList.Copied(key.name(), key))
                    .toList()),
            binder);
    List<Operand> values = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (Field key : keys) {
      fields.add(key.inSlot(values.size()));
      values.add(binder.atStage(grouping, null).field(key));
    }
    List<Term> tested = new ArrayList<>(List.of(column.term()));
    for (Heading heading : headings(column)) {
      Operand test = Operators.binary(Expr.Operator.NOT_DISTINCT, column, heading.value());
      Operand total =
          grouping.aggregate(
              "value " + values.size(), pivot.aggregate(), () -> all.onlyWhere(test));
      Operand value = orDefault(total);
      fields.add(
          Field.plain(input.scope().sharedQualifier(), heading.name(), value.type(), values.size())
              .withTerm(new Term.Named(heading.name(), total.term())));
      values.add(value);
      tested.add(heading.value().term());
    }
    context.binding().recorder().condition(Term.Call.of(Term.Call.IN, tested, SqlType.BOOLEAN));
    return new BoundRelation(
            new Project(grouping.over(input.plan(), false), values),
            new ColumnScope(fields, values.size()),
            new RowSource.Group(input.rows(), grouping.keyTerms()))
        .aliased(pivot.alias());
  }

  private List<Field> keys() {
    List<Field> keys = new ArrayList<>(input.scope().visible());
    for (Expr part :
        Stream.concat(Trees.expressions(pivot.aggregate()).stream(), Stream.of(pivot.column()))
            .toList()) {
      if (part instanceof Expr.Column column) {
        keys.remove(input.scope().find(context.name(column.name())));
      } else if (part instanceof Expr.Positional positional) {
        keys.remove(binder.positional(positional));
      }
    }
    return keys;
  }

  private Operand orDefault(Operand value) {
    if (pivot.otherwise() == null) {
      return value;
    }
    Operand otherwise = new ExpressionBinder(context, ColumnScope.EMPTY).bind(pivot.otherwise());
    return requireNonNull(Functions.scalar("COALESCE")).bind(List.of(value, otherwise));
  }

  private List<Heading> headings(Operand column) {
    return switch (pivot.values()) {
      case Pivot.Listed listed -> listed.items().stream().map(this::listed).toList();
      case Pivot.Any any -> {
        List<Sort.Key> order = new ArrayList<>(Windowing.sortKeys(any.orderBy(), binder));
        order.add(new Sort.Key(column, false, false));
        yield found(new Sort(input.plan(), order), column, inputIsStable);
      }
      case Pivot.Queried queried -> {
        int before = context.instability();
        BoundRelation query = QueryBinder.bind(queried.subquery().query(), context);
        if (query.scope().visible().size() != 1) {
          throw ErrorCode.COMPILATION.at(
              queried.subquery().span(), "The subquery of a PIVOT must give one column.");
        }
        yield found(
            query.plan(),
            query.scope().visible().getFirst().operand(),
            context.instability() == before);
      }
    };
  }

  private Heading listed(Query.Item item) {
    Operand value = new ExpressionBinder(context, ColumnScope.EMPTY).bind(item.expr());
    if (item.alias() != null) {
      return new Heading(value, suffixed(item.alias().text()));
    }
    return item.expr() instanceof Expr.Literal literal && literal.kind() == Expr.LiteralKind.TEXT
        ? new Heading(value, "'" + suffixed(literal.text()) + "'")
        : new Heading(value, suffixed(item.expr().span().text().toUpperCase(Locale.ROOT)));
  }

  /** The columns depend on the rows, so those are read now, and the plan serves only once. */
  private List<Heading> found(Plan plan, Operand column, boolean stable) {
    if (context.binding().isTolerant()) {
      // A draft has no rows to tell the columns by, so it may have any.
      return List.of(
          new Heading(Operand.unknown(new Term.Unknown(column.type())), ColumnId.UNLISTED));
    } else if (!stable) {
      throw SqlException.unsupported("a PIVOT whose columns depend on an outer row");
    }
    Binding binding = context.binding();
    binding.markSingleUse();
    binding.streams().forEach(ChangeStream::requireReadable);
    Host host = context.host();
    Execution execution =
        Binding.start(binding.inputs(), binding.cellCount(), host, host.readingTransaction());
    List<Heading> headings = new ArrayList<>();
    for (@Nullable Object[] row :
        new Distinct(new Project(plan, List.of(column)), 1).rows(execution)) {
      Object value = row[0];
      String name =
          suffixed(
              value == null
                  ? "NULL"
                  : String.valueOf(Values.display(value, column.type(), host.zone())));
      boolean bare = value == null || value instanceof Number || value instanceof Boolean;
      headings.add(
          new Heading(Operand.constant(column.type(), value), bare ? name : "'" + name + "'"));
    }
    return headings;
  }

  private String suffixed(String name) {
    return pivot.suffix() == null ? name : name + "_" + pivot.suffix().text();
  }
}
