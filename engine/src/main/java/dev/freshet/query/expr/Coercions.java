package dev.freshet.query.expr;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Casts;
import dev.freshet.value.Conventions;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.SqlType.Kind;
import dev.freshet.value.Types;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Explicit and implicit casts of bound expressions. */
public final class Coercions {
  private Coercions() {}

  public static Operand cast(Operand operand, SqlType type) {
    if (Casts.changesNothing(operand.type(), type)) {
      return operand.type().equals(type) ? operand : new Operand(type, operand.evaluator());
    }
    return convert(operand, type, converter(operand.type(), type), UnaryOperator.identity());
  }

  private static Casts.Converter converter(SqlType from, SqlType to) {
    Casts.Converter plain = Casts.converter(from, to);
    if (!LastResult.pays(from, to)) {
      return plain;
    }
    var last = new LastResult();
    return (value, zone) -> last.of(new Object[] {value, zone}, _ -> plain.convert(value, zone));
  }

  /** TRY_CAST, which gives NULL for text that cannot be converted. */
  public static Operand tryCast(Operand operand, SqlType type) {
    Kind source = operand.type().kind();
    if (source != Kind.TEXT && source != Kind.NULL && source != type.kind()) {
      throw cannotTry(operand.type(), type);
    }
    return convert(operand, type, converter(operand.type(), type), Coercions::orNull);
  }

  private static Casts.Converter orNull(Casts.Converter converter) {
    return (value, zone) -> {
      try {
        return converter.convert(value, zone);
      } catch (SqlException notConvertible) {
        return null;
      }
    };
  }

  /** The error for a TRY_ conversion of anything but text. */
  public static SqlException cannotTry(SqlType from, SqlType to) {
    return ErrorCode.COMPILATION
        .error("Function TRY_CAST cannot be used with arguments of types " + from + " and " + to)
        .withHint("Cast the value to VARCHAR first.");
  }

  /** The cast on the way into a column or a variable. */
  public static Operand assign(Operand operand, SqlType type) {
    if (!isImplicit(operand.type(), type)) {
      throw typeMismatch(operand.type(), type);
    }
    return cast(operand, type);
  }

  public static SqlException typeMismatch(SqlType given, SqlType column) {
    return ErrorCode.COLUMN_TYPE.error(
        "Expression type does not match column data type, expecting "
            + column
            + " but got "
            + given);
  }

  /** Whether DML and CALL make this cast. They never drop a timestamp's own offset. */
  public static boolean isAssignable(SqlType from, SqlType to) {
    boolean dropsOffset =
        from.kind() == Kind.TIMESTAMP_TZ && to.isTimestamp() && to.kind() != from.kind();
    return !dropsOffset && isImplicit(from, to);
  }

  /** Whether Snowflake makes this cast without being asked. */
  public static boolean isImplicit(SqlType from, SqlType to) {
    Kind source = from.kind();
    if (source == to.kind() || source == Kind.NULL || source == Kind.VARIANT) {
      return true;
    }
    return switch (to.kind()) {
      case TEXT -> source != Kind.BINARY && !from.isSemiStructured();
      case VARIANT -> source == Kind.BOOLEAN || from.isNumeric() || from.isSemiStructured();
      case ARRAY -> false;
      case NUMBER, FLOAT -> source == Kind.TEXT || from.isNumeric();
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          source != Kind.NUMBER && Casts.exists(from, to);
      default -> Casts.exists(from, to);
    };
  }

  public static Operand condition(Operand operand) {
    if (!isImplicit(operand.type(), SqlType.BOOLEAN)) {
      throw ErrorCode.COMPILATION.error("Invalid data type [" + operand.type() + "] for predicate");
    }
    return cast(operand, SqlType.BOOLEAN);
  }

  /** The operands, all in their common type. */
  public static List<Operand> unify(List<Operand> operands) {
    boolean anyNumber = operands.stream().anyMatch(operand -> operand.type().kind() == Kind.NUMBER);
    List<Operand> read =
        anyNumber ? operands.stream().map(Coercions::numberIfSpelled).toList() : operands;
    SqlType common = read.stream().map(Operand::type).reduce(SqlType.NULL, Types::common);
    return read.stream().map(operand -> cast(operand, common)).toList();
  }

  /**
   * Both sides of a comparison, such that {@code Values.compare} and {@code Values.key} agree with
   * it.
   */
  public static List<Operand> comparable(Operand left, Operand right) {
    return List.of(comparableWith(left, right.type()), comparableWith(right, left.type()));
  }

  /** A text constant that spells a number as that number, and anything else as it is. */
  public static Operand numberIfSpelled(Operand operand) {
    if (operand.type().kind() != Kind.TEXT || !(operand.constantValue() instanceof String text)) {
      return operand;
    }
    try {
      Object number = Numbers.parseLiteral(text);
      return Operand.constant(Types.of(number), number);
    } catch (SqlException notANumber) {
      return operand;
    }
  }

  private static Operand comparableWith(Operand operand, SqlType other) {
    Kind kind = operand.type().kind();
    if (kind == other.kind() || other.kind() == Kind.NULL) {
      return operand;
    }
    // Exact numbers compare at any scale, so none is rounded to fit the other side.
    if (kind == Kind.NUMBER && (other.kind() == Kind.TEXT || other.kind() == Kind.VARIANT)) {
      return operand;
    }
    if (other.kind() == Kind.NUMBER && (kind == Kind.TEXT || kind == Kind.VARIANT)) {
      return convert(
          operand, SqlType.VARIANT, Coercions::unroundedNumber, UnaryOperator.identity());
    }
    if (kind == Kind.VARIANT && (other.kind() == Kind.BOOLEAN || other.kind() == Kind.FLOAT)) {
      return cast(operand, other);
    }
    SqlType common = Types.common(other, operand.type());
    return common.kind() == kind ? operand : cast(operand, common);
  }

  private static @Nullable Object unroundedNumber(Object value, ZoneId zone) {
    return switch (value) {
      case Number _ -> value;
      case String text -> Numbers.parseLiteral(text);
      default -> Casts.cast(value, SqlType.VARIANT, SqlType.INTEGER, zone);
    };
  }

  /** The usual conversion gives way to the session's own. Either is used as {@code manner} says. */
  private static Operand convert(
      Operand operand, SqlType type, Casts.Converter usual, UnaryOperator<Casts.Converter> manner) {
    Casts.Converter converter = manner.apply(usual);
    boolean formatted = Conventions.affect(operand.type(), type);
    Operand converted =
        new Operand(
            type,
            (row, environment) -> {
              Object value = operand.evaluate(row, environment);
              if (value == null) {
                return null;
              } else if (formatted && !environment.conventions().areDefault()) {
                return manner
                    .apply(environment.conventions().converter(operand.type(), type))
                    .convert(value, environment.zone());
              }
              return converter.convert(value, environment.zone());
            });
    return ConstantFolding.isFolded(operand) && !Casts.needsZone(operand.type(), type)
        ? ConstantFolding.fold(converted)
        : converted;
  }
}
