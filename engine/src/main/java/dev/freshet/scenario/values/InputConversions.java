package dev.freshet.scenario.values;

import dev.freshet.query.analysis.Term;
import dev.freshet.query.analysis.Term.Call;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which types a call converts its inputs to, explicitly or implicitly. */
final class InputConversions {
  private static final Pattern CONVERTS =
      Pattern.compile(
          "(TRY_)?(CAST|(TO_|AS_)?(DATE|TIME|TIMESTAMP(_.TZ|_TZ)?|NUMBER|DECIMAL|NUMERIC|INTEGER|DOUBLE|BOOLEAN)|TO_(VAR)?CHAR)");
  private static final Pattern TAKES_NUMBER =
      Pattern.compile(
          "SUM|AVG|ROUND|ABS|FLOOR|CEIL|MEDIAN|ZEROIFNULL|STDDEV.*|VAR.*|SQRT|LN|EXP|SIGN|NEGATE");
  private static final Pattern TAKES_NUMBERS =
      Pattern.compile("MULTIPLY|DIVIDE|MODULO|MOD|DIV0.*|POW(ER)?|.*_FROM_PARTS");
  private static final Pattern TAKES_TIME_LAST =
      Pattern.compile(
          "(DATE|TIME|TIMESTAMP)_?(ADD|DIFF|TRUNC|PART)|CONVERT_TIMEZONE|YEAR.*|QUARTER|MONTH(NAME)?|WEEK.*|DAY(NAME|OF.*)?|HOUR|MINUTE|SECOND");
  private static final Pattern TAKES_TIME_FIRST =
      Pattern.compile("LAST_DAY|NEXT_DAY|PREVIOUS_DAY|ADD_MONTHS|TIME_SLICE");

  /** An input, and the type that it must have or convert to. */
  record Conversion(Term input, SqlType type, String format) {
    Conversion(Term input, SqlType type) {
      this(input, type, "");
    }
  }

  private InputConversions() {}

  static boolean isConversion(Call call) {
    return CONVERTS.matcher(call.function()).matches();
  }

  static List<Conversion> in(Call call) {
    List<Term> inputs = call.inputs();
    if (inputs.isEmpty()) {
      return List.of();
    }
    String name = call.function();
    if (isConversion(call)) {
      return List.of(conversion(call));
    } else if (name.endsWith("PARSE_JSON")) {
      return all(inputs, SqlType.OBJECT);
    } else if (name.matches("ARRAY_(SIZE|TO_STRING|SLICE|DISTINCT|COMPACT)")) {
      return all(inputs.subList(0, 1), SqlType.ARRAY);
    } else if (name.matches("OBJECT_(KEYS|INSERT|DELETE|PICK)")) {
      return all(inputs.subList(0, 1), SqlType.OBJECT);
    } else if (name.matches(
        "UPPER|LOWER|[LR]?TRIM|INITCAP|I?LIKE|SPLIT.*|SUBSTR.*|REGEXP_.*|REPLACE")) {
      return all(inputs.subList(0, 1), SqlType.TEXT);
    } else if (TAKES_NUMBER.matcher(name).matches()) {
      return all(inputs.subList(0, 1), SqlType.INTEGER);
    } else if (TAKES_NUMBERS.matcher(name).matches()
        && !(name.endsWith("PARTS") && inputs.size() == 2)) {
      return all(inputs, SqlType.INTEGER);
    } else if (TAKES_TIME_FIRST.matcher(name).matches()) {
      return all(inputs.subList(0, 1), SqlType.TIMESTAMP_NTZ);
    } else if (TAKES_TIME_LAST.matcher(name).matches()) {
      SqlType middle =
          name.endsWith("ADD")
              ? SqlType.INTEGER
              : name.endsWith("DIFF") ? SqlType.TIMESTAMP_NTZ : SqlType.NULL;
      return List.of(
          new Conversion(inputs.getLast(), SqlType.TIMESTAMP_NTZ),
          new Conversion(inputs.get(inputs.size() / 2), middle));
    }
    return switch (name) {
      case "ADD", "SUBTRACT" -> sum(inputs.getFirst(), inputs.getLast());
      case "AND", "OR", Call.NOT -> all(inputs, SqlType.BOOLEAN);
      case "IFF", "COUNT_IF" ->
          alike(Origins.resultsOf(call), new Conversion(inputs.getFirst(), SqlType.BOOLEAN));
      default -> alike(isComparison(call) ? inputs : Origins.resultsOf(call));
    };
  }

  static boolean isComparison(Call call) {
    return call.function()
        .matches("(NOT_)?(EQUAL|DISTINCT)|(LESS|GREATER)(_OR_EQUAL)?|BETWEEN|IN|EQUAL_NULL");
  }

  private static Conversion conversion(Call call) {
    Term input = call.inputs().getFirst();
    String format =
        call.inputs().size() == 2
                && call.inputs().getLast() instanceof Term.Constant(String text, _)
                && !text.equalsIgnoreCase("AUTO")
            ? text
            : "";
    if (call.type().kind() == SqlType.Kind.TEXT && !format.isEmpty()) {
      return new Conversion(
          input, format.matches("(?i).*(YY|MM|DD|HH).*") ? SqlType.TIMESTAMP_NTZ : SqlType.INTEGER);
    }
    return new Conversion(input, call.type(), call.type().isTemporal() ? format : "");
  }

  private static List<Conversion> sum(Term left, Term right) {
    // An interval is a constant of no type.
    if (right instanceof Term.Constant(String _, SqlType type) && type.equals(SqlType.NULL)) {
      return all(List.of(left), SqlType.TIMESTAMP_NTZ);
    }
    return left.type().isTemporal() || right.type().isTemporal()
        ? List.of()
        : all(List.of(left, right), SqlType.INTEGER);
  }

  /** Values that are compared, or chosen among, take the type of the first one that is not text. */
  static List<Conversion> alike(List<Term> values, Conversion... others) {
    Optional<SqlType> shared =
        values.stream()
            .map(Term::type)
            .filter(type -> type.isNumeric() || type.isTemporal() || type.equals(SqlType.BOOLEAN))
            .findFirst()
            .map(type ->
                type.kind() == SqlType.Kind.NUMBER
                    ? SqlType.number(SqlType.MAX_PRECISION, type.scale())
                    : type)
            .or(() ->
                values.stream()
                    .filter(value -> value.type().kind() == SqlType.Kind.TEXT)
                    .findFirst()
                    .map(InputConversions::spelled));
    return Stream.concat(
            shared.stream().flatMap(type -> all(values, type).stream()), Stream.of(others))
        .toList();
  }

  /** Text that is compared with a quoted date must itself be a date or a time. */
  private static SqlType spelled(Term text) {
    return text instanceof Term.Constant(String value, _)
            && value.matches("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:.*)?")
        ? SqlType.TIMESTAMP_NTZ
        : SqlType.TEXT;
  }

  private static List<Conversion> all(List<Term> inputs, SqlType type) {
    return inputs.stream().map(input -> new Conversion(input, type)).toList();
  }
}
