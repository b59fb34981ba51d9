package dev.freshet.scenario;

import static java.util.Objects.requireNonNullElseGet;

import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Relation;
import dev.freshet.value.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the incoming value that an expression of one statement stands for, and notes its use. */
final class Places {
  private static final Pattern KEEPS_VALUE =
      Pattern.compile(
          "[LR]?TRIM|UPPER|LOWER|NULLIF|COALESCE|NVL|IFNULL|REPLACE|MIN|MAX|ANY_VALUE|(TRY_)?PARSE_JSON|TO_VARIANT|STRIP_NULL_VALUE");
  private static final Pattern CONVERTS =
      Pattern.compile(
          "(?:TRY_)?(?:TO_|AS_)?(DATE|TIME|TIMESTAMP(?:_.TZ|_TZ)?|NUMBER|DECIMAL|NUMERIC|INTEGER|DOUBLE|BOOLEAN)");
  private static final Pattern TAKES_NUMBER =
      Pattern.compile("SUM|AVG|ROUND|ABS|FLOOR|CEIL|MOD|MEDIAN|ZEROIFNULL|DIV0");
  private static final Pattern TAKES_TIME =
      Pattern.compile(
          "(DATE|TIME|TIMESTAMP)_?(ADD|DIFF|TRUNC|PART)|CONVERT_TIMEZONE|YEAR|QUARTER|MONTH(NAME)?|WEEK|DAY(NAME|OF.*)?|HOUR|MINUTE");
  private static final Pattern STEP = Pattern.compile("\\[(\\d+)]|([^.:\\[\\]\"']+)");
  private static final int MOST_FIELDS = 4096;

  private final Function<String, Need> columns;
  private final IntFunction<Need> positions;

  /** What VALUE means after each alias, and under no name what it means on its own. */
  private final Map<String, Need> values = new HashMap<>();

  Places(Function<String, Need> columns, IntFunction<Need> positions) {
    this.columns = columns;
    this.positions = positions;
  }

  /** Makes VALUE mean a file's record, as it does in an external table, and gives that. */
  Need valueIsFirstField() {
    return values.computeIfAbsent("", _ -> positions.apply(1));
  }

  /** What FLATTEN gives is called VALUE, and stands for an element of its input. */
  void note(Relation relation) {
    if (relation instanceof Relation.TableFunction(Expr.Call call, Relation.Alias alias, _)
        && call.function().last().equals("FLATTEN")
        && !call.arguments().isEmpty()) {
      Need input = of(call.arguments().getFirst().value()).orElseGet(Need::new);
      for (Expr.Argument argument : call.arguments()) {
        if (argument.name() != null && argument.name().text().equals("PATH")) {
          input = along(input, textOf(argument.value()));
        }
      }
      values.put("", input.anyElement());
      values.put(alias == null ? "" : alias.name().text(), input.anyElement());
    }
  }

  void note(Expr expr) {
    switch (expr) {
      case Expr.Cast cast ->
          convert(cast.operand(), ValueNeeds.typeOf(cast.type().span().text()), "");
      case Expr.Call call when !call.arguments().isEmpty() -> noteCall(call);
      case Expr.InList list -> list.items().forEach(item -> compare(list.operand(), item));
      case Expr.Case choice when choice.operand() != null -> {
        for (Expr.When when : choice.whens()) {
          compare(choice.operand(), when.test());
        }
      }
      case Expr.Binary(Expr.Operator operator, Expr left, Expr right, _) -> {
        switch (operator) {
          case MULTIPLY, DIVIDE, MODULO ->
              List.of(left, right).forEach(side -> convert(side, SqlType.INTEGER, ""));
          case EQUAL -> compare(left, right);
          case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> compareAsNumber(left, right);
          case ADD, SUBTRACT -> {
            if (isNumber(right) || of(right).isPresent()) {
              List.of(left, right).forEach(side -> convert(side, SqlType.INTEGER, ""));
            }
          }
          default -> {}
        }
      }
      default -> of(expr);
    }
  }

  private void noteCall(Expr.Call call) {
    Expr first = call.arguments().getFirst().value();
    Matcher conversion = CONVERTS.matcher(call.function().last());
    if (conversion.matches()) {
      SqlType type = ValueNeeds.typeOf(conversion.group(1));
      boolean formatted = type.isTemporal() && call.arguments().size() == 2;
      String format = formatted ? textOf(call.arguments().getLast().value()) : "";
      convert(first, type, format.equalsIgnoreCase("AUTO") ? "" : format);
    } else if (TAKES_NUMBER.matcher(call.function().last()).matches()) {
      convert(first, SqlType.INTEGER, "");
    } else if (TAKES_TIME.matcher(call.function().last()).matches()) {
      int times = call.function().last().endsWith("DIFF") ? 2 : 1;
      call.arguments().reversed().stream()
          .limit(times)
          .forEach(time -> convert(time.value(), SqlType.TIMESTAMP_NTZ, ""));
    } else {
      of(call);
    }
  }

  private void convert(Expr expr, SqlType type, String format) {
    of(expr).ifPresent(need -> need.convertsTo(type, format));
  }

  private void compare(Expr expr, Expr other) {
    compareAsNumber(expr, other);
    if (!textOf(other).isEmpty()) {
      of(expr).ifPresent(need -> need.comparedWith(textOf(other)));
    }
  }

  private void compareAsNumber(Expr expr, Expr other) {
    if (isNumber(other)) {
      convert(expr, SqlType.INTEGER, "");
    }
  }

  private static boolean isNumber(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.kind() == Expr.LiteralKind.NUMBER;
  }

  /** Like {@link #of}, but also through a conversion to any type. */
  Optional<Need> converted(Expr expr) {
    return switch (expr) {
      case Expr.Cast cast -> converted(cast.operand());
      case Expr.Call call
          when !call.arguments().isEmpty() && CONVERTS.matcher(call.function().last()).matches() ->
          converted(call.arguments().getFirst().value());
      default -> of(expr);
    };
  }

  /** Absent if the expression makes a value of its own. */
  Optional<Need> of(Expr expr) {
    return switch (expr) {
      case Expr.Column(Name name, _) when name.last().equals("VALUE") && !values.isEmpty() -> {
        String qualifier = name.parts().size() > 1 ? name.texts().reversed().get(1) : "";
        yield Optional.of(
            requireNonNullElseGet(values.get(qualifier), () -> columns.apply("VALUE")));
      }
      case Expr.Column column -> Optional.of(columns.apply(column.name().last()));
      case Expr.Positional field when field.position() <= MOST_FIELDS ->
          Optional.of(positions.apply(field.position()));
      case Expr.Cast cast
          when cast.type().name().matches("VARIANT|OBJECT|ARRAY|STRING|TEXT|.*CHAR.*") ->
          of(cast.operand());
      case Expr.Call call when !call.arguments().isEmpty() -> ofCall(call);
      case Expr.Case choice ->
          Stream.concat(
                  choice.whens().stream().map(Expr.When::result),
                  Stream.ofNullable(choice.otherwise()))
              .flatMap(result -> of(result).stream())
              .findFirst();
      default -> Optional.empty();
    };
  }

  private Optional<Need> ofCall(Expr.Call call) {
    String function = call.function().last();
    Expr first = call.arguments().getFirst().value();
    if (function.equals("XMLGET") && call.arguments().size() > 1) {
      return of(first).map(need -> need.field(textOf(call.arguments().get(1).value())));
    }
    if (KEEPS_VALUE.matcher(function).matches()) {
      if (function.endsWith("PARSE_JSON")) {
        convert(first, SqlType.VARIANT, "");
      }
      return of(first);
    } else if (function.equals("IFF")) {
      return call.arguments().stream()
          .skip(1)
          .flatMap(branch -> of(branch.value()).stream())
          .findFirst();
    }
    if (call.arguments().size() != 2
        || !(call.arguments().getLast().value() instanceof Expr.Literal step)) {
      return Optional.empty();
    }
    return switch (function) {
      case "GET", "GET_IGNORE_CASE" ->
          of(first)
              .map(need ->
                  step.kind() == Expr.LiteralKind.TEXT
                      ? need.field(step.text())
                      : need.anyElement());
      case "GET_PATH", "JSON_EXTRACT_PATH_TEXT" -> of(first).map(need -> along(need, step.text()));
      default -> Optional.empty();
    };
  }

  private static Need along(Need start, String path) {
    Need need = start;
    for (Matcher step = STEP.matcher(path); step.find(); ) {
      need = step.group(1) != null ? need.anyElement() : need.field(step.group(2));
    }
    return need;
  }

  private static String textOf(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.kind() == Expr.LiteralKind.TEXT
        ? literal.text()
        : "";
  }
}
