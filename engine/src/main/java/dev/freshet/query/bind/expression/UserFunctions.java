package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.FunctionInfo;
import dev.freshet.query.function.Functions;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.join.LateralJoin;
import dev.freshet.query.plan.join.TableFunctionRows;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.FunctionStandIn;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.JavaScript;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds calls of a user's functions. A body that is a query becomes a subquery whose outer row
 * holds the arguments. Any other is run by the session's {@link FunctionRunner}.
 */
public final class UserFunctions {
  private UserFunctions() {}

  /** A function, and the arguments of a call in the order and the types of its parameters. */
  private record Invocation(
      String fullName, Create.Routine tree, List<Operand> arguments, QueryContext inside) {
    InlinedFunction inline(Query body) {
      List<String> names =
          tree.parameters().stream().map(parameter -> parameter.name().text()).toList();
      return InlinedFunction.bind(body, names, arguments, inside);
    }

    void requireRunnable() {
      if (tree.javaScript() == null && tree.body() == null) {
        throw SqlException.unsupported("the " + tree.language() + " function " + fullName)
            .withHint(StandInFunctions.WAY_OUT);
      }
    }
  }

  static Operand scalar(
      List<String> name, Expr.Call call, List<Operand> arguments, QueryContext context) {
    context.requireUntracked("user-defined functions");
    Invocation invocation = invoke(name, call, arguments, context);
    TypeName returns = invocation.tree().returns();
    if (returns == null) {
      throw ErrorCode.COMPILATION
          .error(call.function() + " returns a table.")
          .withHint("Read it with FROM TABLE(...).");
    }
    SqlType declared = Overloads.typeOf(returns);
    FunctionStandIn standIn = context.host().functions().standIn(invocation.fullName());
    Operand value;
    if ((standIn != null ? standIn.body() : invocation.tree().body()) instanceof Query body) {
      Operand own = invocation.inline(body).asValue(name.getLast());
      value = keepsItsOwnType(returns, declared, own) ? own : converted(own, declared);
    } else if (standIn != null) {
      value = Operand.constant(declared, null);
    } else {
      invocation.requireRunnable();
      value =
          scripted(invocation.tree(), invocation.arguments(), declared)
              .withTerm(context.binding().terms().call(call, kindOf(invocation.tree()), declared));
    }
    return StandInFunctions.noted(invocation.fullName(), value, context);
  }

  private static Term.Kind kindOf(Create.Routine function) {
    JavaScript script = function.javaScript();
    if (script != null && script.readsChance()) {
      return Term.Kind.CHANCE;
    }
    return script != null && script.readsClock() ? Term.Kind.CLOCK : Term.Kind.PLAIN;
  }

  private static Operand converted(Operand value, SqlType type) {
    return Coercions.cast(value, type)
        .withTerm(Term.Call.of(Term.Call.CAST, List.of(value.term()), type));
  }

  private static List<Term> termsOf(List<Operand> operands) {
    return operands.stream().map(Operand::term).toList();
  }

  private static Operand scripted(Create.Routine tree, List<Operand> arguments, SqlType declared) {
    return new Operand(
        declared,
        (row, environment) -> {
          List<TypedValue> values = RowOperations.typedValues(arguments, row, environment);
          Execution execution = Execution.of(environment);
          return tree.strict() && TypedValue.anyIsNull(values)
              ? null
              : execution.host().functions().call(tree, values, execution);
        });
  }

  public static BoundRelation table(
      List<String> name, Expr.Call call, List<Operand> arguments, QueryContext context) {
    Invocation invocation = invoke(name, call, arguments, context);
    List<ColumnDefinition> declared = invocation.tree().returnsTable();
    if (declared.isEmpty() || declared.stream().anyMatch(column -> column.type() == null)) {
      throw undeclaredTable(call);
    }
    List<Result.Heading> headings = Overloads.tableOf(invocation.tree());
    FunctionStandIn standIn = context.host().functions().standIn(invocation.fullName());
    if ((standIn != null ? standIn.body() : invocation.tree().body()) instanceof Query body) {
      return inlinedTable(invocation.inline(body), headings, call);
    } else if (standIn != null) {
      return StandInFunctions.noRows(invocation.fullName(), headings);
    }
    return new BoundRelation(
        handlerRows(invocation, call.options().over(), context),
        ColumnScope.of(List.of(), headings)
            .computedBy(name.getLast(), termsOf(invocation.arguments())));
  }

  /**
   * A lateral join. If a handler gives its right side, that sees the left a partition at a time.
   */
  public static Plan partitioned(LateralJoin join, Relation right, ColumnScope left) {
    if (!(join.right().plan() instanceof TableFunctionRows handler
        && right instanceof Relation.TableFunction function)) {
      return join;
    }
    Expr.Window over = function.call().options().over();
    List<Integer> slots = new ArrayList<>();
    for (Expr key : over == null ? List.<Expr>of() : over.partitionBy()) {
      Field field = key instanceof Expr.Column column ? left.find(column.name().texts()) : null;
      if (field != null) {
        slots.add(field.slot());
      }
    }
    return handler.within(join, slots);
  }

  private static BoundRelation inlinedTable(
      InlinedFunction inlined, List<Result.Heading> headings, Expr.Call call) {
    List<Field> fields = inlined.body().scope().visible();
    if (headings.size() != fields.size()) {
      throw undeclaredTable(call);
    }
    List<Operand> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      values.add(converted(fields.get(i).operand(), headings.get(i).type()));
    }
    return new BoundRelation(
        new Project(execution -> inlined.rows(Execution.NO_ROW, execution), values),
        ColumnScope.of(List.of(), headings).withTerms(termsOf(values)),
        inlined.body().rows());
  }

  private static Plan handlerRows(
      Invocation invocation, Expr.@Nullable Window over, QueryContext context) {
    invocation.requireRunnable();
    var binder = new ExpressionBinder(context, ColumnScope.EMPTY);
    binder.noteVolatile();
    return new TableFunctionRows(
        invocation.tree(),
        invocation.arguments(),
        over == null ? List.of() : over.partitionBy().stream().map(binder::bind).toList(),
        over == null ? List.of() : Windowing.sortKeys(over.orderBy(), binder));
  }

  private static SqlException undeclaredTable(Expr.Call call) {
    return ErrorCode.COMPILATION.error(
        call.function() + " does not declare the table that its body gives.");
  }

  /** A SQL function is inlined, so a bare NUMBER in RETURNS does not round what the body gives. */
  private static boolean keepsItsOwnType(TypeName written, SqlType declared, Operand value) {
    return written.arguments().isEmpty() && declared.kind() == value.type().kind();
  }

  private static Invocation invoke(
      List<String> name, Expr.Call call, List<Operand> given, QueryContext context) {
    List<CatalogObject> candidates = context.names().findAll(ObjectKind.FUNCTION, name);
    if (candidates.isEmpty()) {
      throw ErrorCode.UNKNOWN_FUNCTION
          .error("Unknown function " + String.join(".", name))
          .suggesting(name.getLast(), Functions.all().stream().map(FunctionInfo::name).toList());
    }
    Overloads.Match match =
        Overloads.choose(candidates, call, given.stream().map(Operand::type).toList());
    context.names().require(Access.USAGE, match.routine());
    context.noteRead(match.routine(), call.function().span());
    QueryContext inside = context.inside(match.routine());
    List<Operand> arguments = new ArrayList<>();
    for (Create.Parameter parameter : match.tree().parameters()) {
      int position = match.argumentOf().get(arguments.size());
      Operand value =
          position >= 0
              ? given.get(position)
              : new ExpressionBinder(inside, ColumnScope.EMPTY)
                  .bind(requireNonNull(parameter.defaultValue()));
      arguments.add(converted(value, Overloads.typeOf(parameter.type())));
    }
    return new Invocation(match.routine().fullName(), match.tree(), arguments, inside);
  }
}
