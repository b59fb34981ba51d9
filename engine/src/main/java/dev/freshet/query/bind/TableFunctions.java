package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.StandInFunctions;
import dev.freshet.query.bind.expression.UserFunctions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Functions;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.plan.Flatten;
import dev.freshet.query.plan.Project;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.SystemRelation;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a function in FROM. */
final class TableFunctions {
  private final Expr.Call call;
  private final QueryContext context;
  private final ExpressionBinder binder;
  private final List<String> name;

  TableFunctions(Expr.Call call, QueryContext context) {
    this.call = call;
    this.context = context;
    this.binder = new ExpressionBinder(context, ColumnScope.EMPTY);
    this.name = context.name(call.function());
  }

  /** Its rows are worked out once, so the plan serves only once. */
  static BoundRelation system(
      SystemRelation relation, List<String> qualifier, QueryContext context) {
    context.requireUntracked("system views or table functions");
    context.binding().markSingleUse();
    if (relation.unconfirmedName() != null) {
      context.binding().systemView = relation.unconfirmedName();
    }
    Execution.Cell<List<@Nullable Object[]>> kept = context.binding().newCell();
    return new BoundRelation(
        execution -> {
          List<@Nullable Object[]> rows = execution.get(kept);
          if (rows == null) {
            rows = relation.rows().get();
            execution.set(kept, rows);
          }
          return rows;
        },
        ColumnScope.of(qualifier, relation.columns()));
  }

  BoundRelation bind() {
    context.requireUntracked(name.getLast());
    return switch (String.join(".", name)) {
      case "FLATTEN" -> flatten();
      case "GENERATOR" -> generator();
      case "INFER_SCHEMA" ->
          InferSchema.bind(named(InferSchema.PARAMETERS.toArray(String[]::new)), context);
      case "GETNEXTVAL" -> throw SqlException.unsupported("the table function GETNEXTVAL");
      case "SPLIT_TO_TABLE" -> split("SPLIT");
      case "STRTOK_SPLIT_TO_TABLE" -> split("STRTOK_TO_ARRAY");
      default -> other();
    };
  }

  private BoundRelation other() {
    SystemRelation system = context.host().systemFunction(name, this::constantArguments);
    if (system != null) {
      return system(system, List.of(), context);
    }
    if (Functions.isSnowflakes(name)) {
      return StandInFunctions.table(String.join(".", name), call, this::positional, context);
    } else if (name.contains("INFORMATION_SCHEMA")
        || Functions.isKnownToSnowflake(name.getLast())) {
      throw SqlException.unsupported("the table function " + name.getLast());
    }
    if (context.names().findAll(ObjectKind.FUNCTION, name).isEmpty()
        && !context.names().findAll(ObjectKind.PROCEDURE, name).isEmpty()) {
      throw SqlException.unsupported("a procedure called in FROM");
    }
    return UserFunctions.table(name, call, positional(), context);
  }

  private Arguments constantArguments() {
    return new Arguments(
        name.getLast(),
        call.arguments().stream()
            .map(argument ->
                new Arguments.Entry(nameOf(argument), context.constant(argument.value())))
            .toList());
  }

  private BoundRelation flatten() {
    Map<String, Expr> arguments = named("INPUT", "PATH", "OUTER", "RECURSIVE", "MODE");
    Expr given = arguments.get("INPUT");
    if (given == null) {
      throw ErrorCode.TOO_FEW_ARGUMENTS.error("FLATTEN needs an INPUT.");
    }
    Operand input = binder.bind(given);
    if (!Set.of(SqlType.VARIANT, SqlType.OBJECT, SqlType.ARRAY, SqlType.NULL)
        .contains(input.type())) {
      throw ErrorCode.ARGUMENT_TYPES.at(
          given.span(), "invalid type [" + input.type() + "] for parameter 'INPUT'");
    }
    String path = String.valueOf(option(arguments.get("PATH"), SqlType.TEXT, ""));
    if (!path.isEmpty()) {
      input = builtIn("GET_PATH", List.of(input, Operand.constant(SqlType.TEXT, path)));
    }
    String mode =
        String.valueOf(option(arguments.get("MODE"), SqlType.TEXT, "BOTH"))
            .toUpperCase(Locale.ROOT);
    if (!mode.matches("OBJECT|ARRAY|BOTH")) {
      throw ErrorCode.INVALID_VALUE.error(
          "Bad flattening mode '" + mode + "' (not 'BOTH', 'ARRAY', or 'OBJECT')");
    }
    var plan =
        new Flatten(
            input,
            path,
            option(arguments.get("OUTER"), SqlType.BOOLEAN, false).equals(true),
            option(arguments.get("RECURSIVE"), SqlType.BOOLEAN, false).equals(true),
            Flatten.Mode.valueOf(mode));
    return new BoundRelation(
        plan,
        ColumnScope.of(
                List.of("FLATTEN"),
                List.of(
                    new Result.Heading("SEQ", SqlType.INTEGER),
                    new Result.Heading("KEY", SqlType.TEXT),
                    new Result.Heading("PATH", SqlType.TEXT),
                    new Result.Heading("INDEX", SqlType.INTEGER),
                    new Result.Heading("VALUE", SqlType.VARIANT),
                    new Result.Heading("THIS", SqlType.VARIANT)))
            .computedBy("FLATTEN", List.of(input.term())));
  }

  private BoundRelation split(String splitter) {
    String delimiter = splitter.equals("SPLIT") ? "DELIMITER" : "DELIMITER_LIST";
    Map<String, Expr> given = named("STRING", delimiter);
    Operand parts =
        builtIn(
            splitter,
            binder.bindAll(
                Stream.of("STRING", delimiter)
                    .takeWhile(given::containsKey)
                    .map(given::get)
                    .toList()));
    var pieces = new Flatten(parts, "", false, false, Flatten.Mode.ARRAY);
    Operand index =
        Operators.binary(
            Expr.Operator.ADD,
            Operand.slot(SqlType.INTEGER, 3),
            Operand.constant(SqlType.INTEGER, 1L));
    return new BoundRelation(
        new Project(
            pieces,
            List.of(Operand.slot(SqlType.INTEGER, 0), index, Operand.slot(SqlType.TEXT, 4))),
        ColumnScope.of(
                name,
                List.of(
                    new Result.Heading("SEQ", SqlType.INTEGER),
                    new Result.Heading("INDEX", SqlType.INTEGER),
                    new Result.Heading("VALUE", SqlType.TEXT)))
            .computedBy("FLATTEN", List.of(parts.term())));
  }

  private BoundRelation generator() {
    Map<String, Expr> arguments = named("ROWCOUNT", "TIMELIMIT");
    Expr given = arguments.get("ROWCOUNT");
    if (given == null && arguments.containsKey("TIMELIMIT")) {
      throw SqlException.unsupported("GENERATOR with only a TIMELIMIT");
    }
    Operand count = given == null ? Operand.constant(SqlType.INTEGER, 0L) : binder.bind(given);
    return new BoundRelation(
        execution -> {
          long rows =
              Math.max(
                  0,
                  new TypedValue(count.type(), count.evaluate(Execution.NO_ROW, execution))
                      .asLong("ROWCOUNT"));
          execution.checkSize(rows);
          return Collections.nCopies((int) rows, Execution.NO_ROW);
        },
        ColumnScope.EMPTY);
  }

  private Object option(@Nullable Expr given, SqlType type, Object otherwise) {
    return given == null
        ? otherwise
        : requireNonNullElse(
            context.constant(given).castTo(type, context.host().zone()).value(), otherwise);
  }

  private List<Operand> positional() {
    return call.arguments().stream().map(argument -> binder.bind(argument.value())).toList();
  }

  private Map<String, Expr> named(String... parameters) {
    Map<String, Expr> arguments = new HashMap<>();
    for (Expr.Argument argument : call.arguments()) {
      arguments.put(
          Arguments.parameterOf(
              name.getLast(), nameOf(argument), arguments.size(), List.of(parameters)),
          argument.value());
    }
    return arguments;
  }

  private static @Nullable String nameOf(Expr.Argument argument) {
    return argument.name() == null ? null : argument.name().text();
  }

  private static Operand builtIn(String function, List<Operand> arguments) {
    Operand result = requireNonNull(Functions.scalar(function)).bind(arguments);
    return result.withTerm(
        Term.Call.of(function, arguments.stream().map(Operand::term).toList(), result.type()));
  }
}
