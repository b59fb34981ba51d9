package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.FunctionInfo;
import dev.freshet.query.function.Functions;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.Rows;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds calls of SQL functions. A body is a subquery whose outer row holds the arguments. */
final class UserFunctions {
  private UserFunctions() {}

  private record Invocation(
      Create.Routine tree, List<Operand> arguments, Correlation parameters, Bound body) {
    List<@Nullable Object[]> rows(@Nullable Object[] row, Execution execution) {
      execution.set(parameters.cell(), Rows.evaluate(arguments, row, execution));
      return body.plan().rows(execution);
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
    var value =
        new Operand(
            invocation.body().scope().visible().getFirst().type(),
            (row, environment) -> Subqueries.only(invocation.rows(row, Execution.of(environment))));
    SqlType declared = Overloads.typeOf(returns);
    Term result =
        new Term.Named(name.getLast(), invocation.body().scope().visible().getFirst().term());
    return keepsItsOwnType(returns, declared, value)
        ? value.withTerm(result)
        : converted(value.withTerm(result), declared);
  }

  private static Operand converted(Operand value, SqlType type) {
    return Coercions.cast(value, type)
        .withTerm(Term.Call.of(Term.Call.CAST, List.of(value.term()), type));
  }

  static Bound table(
      List<String> name, Expr.Call call, List<Operand> arguments, QueryContext context) {
    Invocation invocation = invoke(name, call, arguments, context);
    List<ColumnDefinition> declared = invocation.tree().returnsTable();
    List<Field> fields = invocation.body().scope().visible();
    if (declared.size() != fields.size()
        || declared.stream().anyMatch(column -> column.type() == null)) {
      throw ErrorCode.COMPILATION.error(
          call.function() + " does not declare the table that its body gives.");
    }
    List<Operand> values = new ArrayList<>();
    List<Result.Heading> headings = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      SqlType type = Overloads.typeOf(requireNonNull(declared.get(i).type()));
      values.add(converted(fields.get(i).operand(), type));
      headings.add(new Result.Heading(declared.get(i).name().text(), type));
    }
    return new Bound(
        new Project(execution -> invocation.rows(Execution.NO_ROW, execution), values),
        Scope.of(List.of(), headings).withTerms(values.stream().map(Operand::term).toList()),
        invocation.body().rows());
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
          .withHint(
              Suggestions.didYouMean(
                  name.getLast(), Functions.all().stream().map(FunctionInfo::name).toList()));
    }
    Overloads.Match match =
        Overloads.choose(candidates, call, given.stream().map(Operand::type).toList());
    context.names().require(Access.USAGE, match.routine());
    context.noteRead(match.routine(), call.function().span());
    Create.Routine tree = match.tree();
    if (!(tree.body() instanceof Query body)) {
      String language = tree.language().equals("SQL") ? "Scripting" : tree.language();
      throw SqlException.unsupported("the " + language + " function " + match.routine().fullName());
    }
    QueryContext inside = context.inside(match.routine());
    List<Operand> arguments = new ArrayList<>();
    List<Result.Heading> parameters = new ArrayList<>();
    for (Create.Parameter parameter : tree.parameters()) {
      int position = match.argumentOf().get(arguments.size());
      Operand value =
          position >= 0
              ? given.get(position)
              : new ExpressionBinder(inside, Scope.EMPTY)
                  .bind(requireNonNull(parameter.defaultValue()));
      SqlType type = Overloads.typeOf(parameter.type());
      arguments.add(converted(value, type));
      parameters.add(new Result.Heading(parameter.name().text(), type));
    }
    var correlation =
        new Correlation(
            new ExpressionBinder(
                inside,
                Scope.of(List.of(), parameters)
                    .withTerms(arguments.stream().map(Operand::term).toList())));
    return new Invocation(
        tree, arguments, correlation, QueryBinder.bind(body, inside.within(correlation)));
  }
}
