package dev.freshet.importing.standin;

import dev.freshet.scenario.values.Need;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the type of a stand-in's column from how the column is used, or else from its name. */
final class ColumnTypes {
  static final SqlType DECIMAL = SqlType.number(18, 2);

  private record Guess(String names, SqlType type) {}

  private static final List<Guess> BY_NAME =
      List.of(
          new Guess("(IS|HAS)_.*|.*_FLAG", SqlType.BOOLEAN),
          new Guess("(.*_)?(AT|TS|TIME|TIMESTAMP|DATETIME|DTTM)", SqlType.TIMESTAMP_NTZ),
          new Guess(".*DATE|.*_(ON|DT)|DAY", SqlType.DATE),
          new Guess("(.*_)?(ID|NO|QTY|QUANTITY|COUNT|AGE|YEAR)|.*KEY", SqlType.INTEGER),
          new Guess(".*(AMOUNT|PRICE|COST|TOTAL|BALANCE|SALARY)", DECIMAL),
          new Guess("RECORD_(CONTENT|METADATA)", SqlType.VARIANT));

  private ColumnTypes() {}

  /**
   * The type that a column's uses need.
   *
   * @param stored the types of the values that go into it, or that it lines up with
   * @param written whether the pipeline fills it, so that it must hold whatever comes
   */
  static SqlType suiting(String name, Need need, List<SqlType> stored, boolean written) {
    List<SqlType> known = stored.stream().filter(type -> !type.equals(SqlType.NULL)).toList();
    SqlType wanted = need.type();
    SqlType type;
    if (need.isReadByPath()) {
      type = SqlType.VARIANT;
    } else if (need.mustBeText() || (!need.format().isEmpty() && (known.isEmpty() || !written))) {
      // Only text is read by a format.
      type = SqlType.TEXT;
    } else if (!known.isEmpty()) {
      type =
          known.stream()
              .filter(each -> areAlike(each, known.getFirst()))
              .reduce(Types::common)
              .orElseThrow();
    } else if (wanted.isSemiStructured() || need.isNested()) {
      type = SqlType.VARIANT;
    } else if (wanted.kind() != SqlType.Kind.TEXT || need.isUsedAsText()) {
      type =
          areAlike(wanted, byName(name)) && (wanted.isTemporal() || wanted.equals(SqlType.INTEGER))
              ? byName(name)
              : wanted;
    } else {
      type = byName(name);
    }
    return written ? widened(type) : type;
  }

  private static SqlType widened(SqlType type) {
    return switch (type.kind()) {
      case TEXT -> SqlType.TEXT;
      case NUMBER -> SqlType.number(SqlType.MAX_PRECISION, type.scale());
      case TIMESTAMP_LTZ -> SqlType.TIMESTAMP_NTZ;
      default -> type;
    };
  }

  private static SqlType byName(String column) {
    return BY_NAME.stream()
        .filter(guess -> column.matches("(?i)" + guess.names()))
        .map(Guess::type)
        .findFirst()
        .orElse(SqlType.TEXT);
  }

  /** Whether two types are both numbers, both times, and so on. One that is not known is text. */
  static boolean areAlike(SqlType one, SqlType other) {
    return Stream.<Predicate<SqlType>>of(
            SqlType::isNumeric,
            type -> type.isTimestamp() || type.equals(SqlType.DATE),
            type -> type.kind() == SqlType.Kind.TIME,
            SqlType::isSemiStructured,
            SqlType.BOOLEAN::equals,
            type -> type.kind() == SqlType.Kind.BINARY)
        .allMatch(kind -> kind.test(one) == kind.test(other));
  }
}
