package dev.freshet.scenario;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.Column;
import dev.freshet.sql.Identifiers;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * SQL for the values of a column that a feed says nothing about, guessed from its type, its name
 * and its use.
 */
public final class PlausibleValues {
  private static final int LARGEST_AMOUNT = 500;
  private static final int LARGEST_COUNT = 20;

  /** So large that two rows hardly ever share one, which would fail a MERGE. */
  private static final int LARGEST_ID = 999_999_999;

  /** A length of text that holds any made-up word. */
  private static final int ROOMY = 50;

  private record Guess(String names, String sql) {}

  /** Raw tables often hold numbers and times as text, which the pipeline then casts. */
  private static final List<Guess> TEXTS =
      List.of(
          new Guess(
              "ID|KEY|NUMBER|NO|QTY|QUANTITY|COUNT|AGE|YEAR",
              "TO_CHAR(" + upTo(LARGEST_COUNT) + ")"),
          new Guess(
              "AMOUNT|PRICE|COST|TOTAL|BALANCE|SALARY",
              "TO_CHAR((" + upTo(100 * LARGEST_AMOUNT) + " / 100)::NUMBER(5, 2))"),
          new Guess("DATE|DAY|ON", "TO_CHAR(CURRENT_DATE(), 'YYYY-MM-DD')"),
          new Guess(
              "AT|TS|TIME|TIMESTAMP", "TO_CHAR(CURRENT_TIMESTAMP(), 'YYYY-MM-DD HH24:MI:SS')"),
          new Guess("JSON|PAYLOAD", "'{\"id\": ' || " + upTo(LARGEST_AMOUNT) + " || '}'"),
          new Guess("QUERY|SQL|STATEMENT", "'SELECT 1'"),
          new Guess("EMAIL|MAIL", "'user' || " + upTo(LARGEST_AMOUNT) + " || '@example.com'"),
          new Guess("STATUS|STATE", oneOf("new", "active", "done")),
          new Guess("TIME_?ZONE|TZ", oneOf("UTC", "Europe/Oslo", "America/Lima")),
          new Guess("CITY", oneOf("Oslo", "Lima", "Accra", "Osaka", "Perth")),
          new Guess("COUNTRY", oneOf("NO", "PE", "GH", "JP", "AU")),
          new Guess("REGION", oneOf("north", "east", "south", "west")),
          new Guess("CURRENCY", oneOf("EUR", "USD", "JPY")),
          new Guess(
              "NAME|CUSTOMER|USER",
              oneOf("Ada", "Bo", "Chidi", "Dana", "Emil", "Farah", "Goro", "Hana")));

  private PlausibleValues() {}

  public static String sqlFor(Column column, Supplier<ValueNeeds> needs) {
    SqlType type = column.type();
    String name = column.name();
    return switch (type.kind()) {
      case NULL -> "NULL";
      case BOOLEAN -> upTo(2) + " = 1";
      case NUMBER -> number(type);
      case FLOAT -> "(" + upTo(100 * LARGEST_AMOUNT) + " / 100)::FLOAT";
      case TEXT -> "LEFT(" + asText(name, needs.get().of(name)) + ", " + type.precision() + ")";
      case BINARY -> "TO_BINARY(TO_CHAR(UNIFORM(10, 99, RANDOM())), 'HEX')";
      case DATE -> "CURRENT_DATE()";
      case TIME -> "CURRENT_TIME()";
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> "CURRENT_TIMESTAMP()::" + type;
      case VARIANT, OBJECT, ARRAY -> {
        Need need = needs.get().of(name);
        yield (need.isNested() ? inside(name, need) : anything(type)) + "::" + type;
      }
    };
  }

  /** A value of JSON that has all that the pipeline reads from it, each of a kind that fits. */
  public static String inside(String name, Need need) {
    if (!need.fields().isEmpty()) {
      return need.fields().entrySet().stream()
          .map(field ->
              Identifiers.literal(field.getKey()) + ", " + inside(field.getKey(), field.getValue()))
          .collect(joining(", ", "OBJECT_CONSTRUCT(", ")"));
    }
    return need.element()
        .map(element -> inside(name, element))
        .map(sql ->
            "ARRAY_CONSTRUCT(" + sql + (sql.contains("ARRAY_CONSTRUCT") ? "" : ", " + sql) + ")")
        .orElseGet(() -> plain(name, need));
  }

  /** The present moment as text. */
  static String now(String format) {
    return "TO_CHAR(CURRENT_TIMESTAMP(), " + Identifiers.literal(format) + ")";
  }

  static String asText(String name, Need need) {
    if (need.isNested() || need.type().isSemiStructured()) {
      return "TO_JSON(" + (need.isNested() ? inside(name, need) : anything(need.type())) + ")";
    }
    return "TO_CHAR(" + plain(name, need) + ")";
  }

  private static String plain(String name, Need need) {
    SqlType type = need.type();
    if (!need.format().isEmpty()) {
      return now(need.format());
    } else if (name.equalsIgnoreCase("id") && isRoomy(type) && need.words().isEmpty()) {
      return upTo(LARGEST_ID);
    } else if (type.kind() == SqlType.Kind.VARIANT && need.words().isEmpty()) {
      return anything(type);
    }
    return switch (type.kind()) {
      case NUMBER ->
          name.matches("(?i).*id") && type.wholeDigits() > 2 ? upTo(LARGEST_AMOUNT) : number(type);
      case FLOAT -> "UNIFORM(10, 99, RANDOM())";
      case BINARY -> "TO_CHAR(UNIFORM(10, 99, RANDOM()))";
      case BOOLEAN -> upTo(2) + " = 1";
      case DATE -> text("DATE");
      case TIME -> "TO_CHAR(CURRENT_TIME())";
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> text("TIMESTAMP");
      case OBJECT, ARRAY -> anything(type);
      case TEXT, VARIANT, NULL -> {
        String words = need.words().isEmpty() ? text(name) : mostly(need.words(), text(name));
        yield type.kind() == SqlType.Kind.TEXT && type.precision() < ROOMY
            ? "LEFT(" + words + ", " + type.precision() + ")"
            : words;
      }
    };
  }

  private static boolean isRoomy(SqlType type) {
    return switch (type.kind()) {
      case NUMBER, TEXT -> type.precision() - type.scale() > 8;
      default -> type.kind() == SqlType.Kind.VARIANT;
    };
  }

  /** Mostly the words that the pipeline tests for, so that rows get past its filters. */
  private static String mostly(List<String> words, String otherwise) {
    return "IFF("
        + upTo(4)
        + " = 1, "
        + otherwise
        + ", "
        + oneOf(words.toArray(String[]::new))
        + ")";
  }

  private static String anything(SqlType type) {
    return type.kind() == SqlType.Kind.ARRAY
        ? "ARRAY_CONSTRUCT(" + upTo(LARGEST_COUNT) + ", " + upTo(LARGEST_COUNT) + ")"
        : "OBJECT_CONSTRUCT('id', "
            + upTo(LARGEST_AMOUNT)
            + ", 'value', "
            + upTo(LARGEST_COUNT)
            + ")";
  }

  private static String number(SqlType type) {
    int decimals = Math.min(2, type.scale());
    long unit = Math.powExact(10L, decimals);
    long usual = decimals == 0 ? LARGEST_COUNT : LARGEST_AMOUNT * unit;
    long largest = Math.min(usual, (long) Math.pow(10, type.wholeDigits() + decimals) - 1);
    return decimals == 0 ? upTo(largest) : "(" + upTo(largest) + " / " + unit + ")::" + type;
  }

  private static String text(String name) {
    return TEXTS.stream()
        .filter(guess -> name.matches("(?i)(.*_)?(" + guess.names() + ")"))
        .map(Guess::sql)
        .findFirst()
        .orElse(
            Identifiers.literal(name.toLowerCase(Locale.ROOT) + " ")
                + " || "
                + upTo(LARGEST_COUNT));
  }

  private static String upTo(long largest) {
    return "UNIFORM(1, " + largest + ", RANDOM())";
  }

  private static String oneOf(String... words) {
    return IntStream.range(0, words.length)
        .mapToObj(i -> (i + 1) + ", " + Identifiers.literal(words[i]))
        .collect(joining(", ", "DECODE(" + upTo(words.length) + ", ", ")"));
  }
}
