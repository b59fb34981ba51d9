package dev.freshet.scenario.values;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.Column;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.value.SqlType;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generates SQL for a column that a feed does not specify, based on its type, its name and how the
 * pipeline uses it.
 */
public final class MadeUpValues {
  /** What a feed's SQL calls the count of its rows. */
  public static final String ROW_NUMBER = "METADATA$ROW_NUMBER";

  /** Each row draws its values for itself. */
  public static final MadeUpValues INDEPENDENT = new MadeUpValues(false);

  /** Keys follow the row number, so that the rows of feeds with the same rate join. */
  public static final MadeUpValues JOINING = new MadeUpValues(true);

  private static final int LARGEST_AMOUNT = 500;
  private static final int LARGEST_COUNT = 20;

  /** So large that two rows hardly ever share one, which would fail a MERGE. */
  private static final int LARGEST_ID = 999_999_999;

  /** A length of text that holds any made-up word. */
  private static final int ROOMY = 50;

  private static final int MOST_WORDS = 30;
  private static final String TIME_FORMAT = "YYYY-MM-DD HH24:MI:SS";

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
          new Guess("AT|TS|TIME|TIMESTAMP", now(TIME_FORMAT)),
          new Guess("JSON|PAYLOAD", "'{\"id\": ' || " + upTo(LARGEST_AMOUNT) + " || '}'"),
          new Guess("QUERY|SQL|STATEMENT", "'SELECT 1'"),
          new Guess("EMAIL|MAIL", "'user' || " + upTo(LARGEST_AMOUNT) + " || '@example.com'"),
          new Guess("STATUS|STATE", oneOfTexts("new", "active", "done")),
          new Guess("TIME_?ZONE|TZ", oneOfTexts("UTC", "Europe/Oslo", "America/Lima")),
          new Guess("CITY", oneOfTexts("Oslo", "Lima", "Accra", "Osaka", "Perth")),
          new Guess("COUNTRY", oneOfTexts("NO", "PE", "GH", "JP", "AU")),
          new Guess("REGION", oneOfTexts("north", "east", "south", "west")),
          new Guess("CURRENCY", oneOfTexts("EUR", "USD", "JPY")),
          new Guess(
              "NAME|CUSTOMER|USER",
              oneOfTexts("Ada", "Bo", "Chidi", "Dana", "Emil", "Farah", "Goro", "Hana")));

  private final boolean joins;

  private MadeUpValues(boolean joins) {
    this.joins = joins;
  }

  /**
   * A value of the column's type. Working out what the pipeline requires of it is slow, so that is
   * done lazily.
   */
  public String ofColumn(Column column, Supplier<Need> needed) {
    SqlType type = column.type();
    String name = column.name();
    if (joins
        && needed.get().key != null
        && type.kind() != SqlType.Kind.TEXT
        && !type.isSemiStructured()) {
      return needed.get().key;
    }
    return switch (type.kind()) {
      case NULL -> "NULL";
      case BINARY -> "TO_BINARY(TO_CHAR(UNIFORM(10, 99, RANDOM())), 'HEX')";
      case TIME -> "CURRENT_TIME()";
      case TEXT -> orNull(cut(asText(name, needed.get()), type), column, needed);
      case VARIANT, OBJECT, ARRAY -> {
        Need need = needed.get();
        boolean isScalar =
            type.kind() == SqlType.Kind.VARIANT
                && !need.type().isSemiStructured()
                && (!need.type().equals(SqlType.TEXT) || need.key != null);
        yield (need.isNested() || isScalar
                ? "(" + inside(name, need) + ")"
                : anything(type.kind() == SqlType.Kind.VARIANT ? need.type() : type))
            + "::"
            + type;
      }
      default -> orNull(joins ? passing(type, needed.get()) : typed(type), column, needed);
    };
  }

  private static String cut(String text, SqlType type) {
    return type.equals(SqlType.TEXT) ? text : "LEFT(" + text + ", " + type.precision() + ")";
  }

  private String orNull(String value, Column column, Supplier<Need> needed) {
    return joins && !column.notNull() ? orNull(value, needed.get()) : value;
  }

  private String orNull(String value, Need need) {
    return joins && need.isTestedForNull && !need.isRequired
        ? "IFF(" + upTo(2) + " = 1, " + value + ", NULL)"
        : value;
  }

  /**
   * Like {@link #typed}, but the value fits any narrower column downstream, and usually passes the
   * filters.
   */
  private String passing(SqlType type, Need need) {
    if (type.isTemporal()) {
      return need.isComparedWithThePast
          ? daysAgo("MOD(" + ROW_NUMBER + ", 3)") + "::" + type
          : typed(type);
    }
    SqlType narrowest =
        need.type().kind() == type.kind()
                && need.type().wholeDigits() < Math.min(3, type.wholeDigits())
            ? need.type()
            : type;
    return mostly(need, type, typed(narrowest));
  }

  private static String typed(SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> upTo(2) + " = 1";
      case NUMBER -> number(type);
      case FLOAT -> "(" + upTo(100 * LARGEST_AMOUNT) + " / 100)::FLOAT";
      case DATE -> "CURRENT_DATE()";
      default -> "CURRENT_TIMESTAMP()::" + type;
    };
  }

  /** A JSON value with every path that the pipeline reads from it, each of a suitable type. */
  public String inside(String name, Need need) {
    return need.encoding.isEmpty() ? decoded(name, need) : asText(name, need);
  }

  private String decoded(String name, Need need) {
    if (joins && need.kindOfRow != null) {
      return need.kinds.entrySet().stream()
          .map(kind ->
              Identifiers.literal(kind.getKey())
                  + ", "
                  + (kind.getValue().fields.isEmpty()
                      ? inside(name, kind.getValue())
                      : object(List.of(need, kind.getValue()))))
          .collect(
              joining(", ", "DECODE(" + need.kindOfRow + ", ", ", " + object(List.of(need)) + ")"));
    } else if (!need.fields.isEmpty() || !need.kinds.isEmpty()) {
      return object(Stream.concat(need.kinds.values().stream(), Stream.of(need)).toList());
    } else if (need.element != null) {
      String element = inside(name, need.element);
      // A second element would repeat a key, or square the size of a nested array.
      boolean single = element.contains("ARRAY_CONSTRUCT") || (joins && need.element.hasKey());
      return "ARRAY_CONSTRUCT(" + element + (single ? "" : ", " + element) + ")";
    }
    return orNull(scalar(name, need), need);
  }

  /** An object with the fields of several. Where two have a field, the later counts. */
  private String object(List<Need> objects) {
    Map<String, Need> fields = new LinkedHashMap<>();
    objects.forEach(object -> fields.putAll(object.fields));
    return fields.entrySet().stream()
        .map(field ->
            Identifiers.literal(field.getKey()) + ", " + inside(field.getKey(), field.getValue()))
        .collect(joining(", ", "OBJECT_CONSTRUCT(", ")"));
  }

  /** The same as text, which is JSON if the pipeline parses it. */
  public String asText(String name, Need need) {
    boolean isJson =
        need.isNested()
            || need.type().kind() == SqlType.Kind.OBJECT
            || need.type().kind() == SqlType.Kind.ARRAY;
    String text =
        isJson ? "TO_JSON(" + decoded(name, need) + ")" : "TO_CHAR(" + scalar(name, need) + ")";
    if (need.encoding.isEmpty()) {
      return text;
    }
    // Bytes that are shown in hex are an id or an address, whose column is narrow.
    boolean isShort = need.isWrittenInHex && !isJson && need.key == null;
    return need.encoding + "_ENCODE(" + (isShort ? "RIGHT(" + text + ", 3)" : text) + ")";
  }

  /** The present moment as text. */
  public static String now(String format) {
    return "TO_CHAR(CURRENT_TIMESTAMP(), " + Identifiers.literal(format) + ")";
  }

  private String scalar(String name, Need need) {
    boolean isKey = joins && need.key != null;
    if (!isKey
        && !need.parts.isEmpty()
        && need.type().kind() == SqlType.Kind.TEXT
        && (need.words.isEmpty() || !need.isPlain())) {
      return IntStream.rangeClosed(1, need.parts.lastKey())
          .mapToObj(number -> asText("ID", need.parts.getOrDefault(number, new Need())))
          .collect(joining(" || " + Identifiers.literal(need.delimiter) + " || "));
    }
    String value = isKey ? requireNonNull(need.key) : whole(name, need);
    return need.skippedCharacters > 0 && need.type().isNumeric()
        ? "'" + "0".repeat(need.skippedCharacters) + "' || " + value
        : value;
  }

  private String whole(String name, Need need) {
    SqlType type = need.type();
    if (need.takesOnlyItsWords) {
      return need.words.getFirst();
    } else if (type.isTemporal()
        && type.kind() != SqlType.Kind.TIME
        && joins
        && need.isComparedWithThePast) {
      return daysAgo("MOD(" + ROW_NUMBER + ", 3)", need);
    } else if (!need.format().isEmpty()) {
      return now(need.format());
    } else if (name.equalsIgnoreCase("id") && isRoomy(type) && need.words.isEmpty()) {
      return upTo(LARGEST_ID);
    }
    return switch (type.kind()) {
      case NUMBER ->
          mostly(
              need,
              type,
              name.matches("(?i).*id") && type.wholeDigits() > 2
                  ? upTo(LARGEST_AMOUNT)
                  : number(type));
      case FLOAT -> mostly(need, type, "UNIFORM(10, 99, RANDOM())");
      case BINARY -> "TO_CHAR(UNIFORM(10, 99, RANDOM()))";
      case BOOLEAN -> mostly(need, type, typed(type));
      case DATE -> text("DATE");
      case TIME -> "TO_CHAR(CURRENT_TIME())";
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> text("TIMESTAMP");
      case OBJECT, ARRAY -> anything(type);
      case TEXT, VARIANT, NULL -> {
        String words = mostly(need, type, text(name));
        yield type.kind() == SqlType.Kind.TEXT && type.precision() < ROOMY
            ? cut(words, type)
            : words;
      }
    };
  }

  private static boolean isRoomy(SqlType type) {
    return switch (type.kind()) {
      case NUMBER, TEXT -> type.wholeDigits() > 8;
      default -> type.kind() == SqlType.Kind.VARIANT;
    };
  }

  /** Mostly the words that the pipeline tests for, so that rows get past its filters. */
  private static String mostly(Need need, SqlType type, String otherwise) {
    List<String> words =
        need.words.stream().filter(word -> fits(word, type)).limit(MOST_WORDS).toList();
    if (need.isLookedUp && !words.isEmpty()) {
      return oneOf(words);
    }
    return words.isEmpty()
        ? otherwise
        : "IFF(" + upTo(4) + " = 1, " + otherwise + ", " + oneOf(words) + ")";
  }

  static boolean fits(String word, SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> word.matches("TRUE|FALSE");
      case NUMBER -> word.matches("-?\\d{1," + Math.max(1, type.wholeDigits()) + "}(\\.\\d+)?");
      case FLOAT -> word.matches("-?[\\d.]+");
      case TEXT -> word.startsWith("'") && word.length() - 2 <= type.precision();
      default -> type.kind() == SqlType.Kind.VARIANT && word.startsWith("'");
    };
  }

  /** A text or a number as SQL. */
  static Optional<String> literal(Term.Constant constant) {
    return switch (constant.value()) {
      case String text when !text.isEmpty() && text.length() < 10 * ROOMY ->
          Optional.of(Identifiers.literal(text));
      case Long number -> Optional.of(number.toString());
      case BigDecimal number -> Optional.of(number.toPlainString());
      case null, default -> Optional.empty();
    };
  }

  /** As text that the pipeline can read. */
  static String daysAgo(String days, Need need) {
    String usual = need.type().kind() == SqlType.Kind.DATE ? "YYYY-MM-DD" : TIME_FORMAT;
    return "TO_CHAR("
        + daysAgo(days)
        + ", "
        + Identifiers.literal(need.format().isEmpty() ? usual : need.format())
        + ")";
  }

  private static String daysAgo(String days) {
    return "DATEADD(day, -" + days + ", CURRENT_TIMESTAMP())";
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

  private static String oneOfTexts(String... texts) {
    return oneOf(Stream.of(texts).map(Identifiers::literal).toList());
  }

  private static String oneOf(List<String> words) {
    return words.size() == 1 ? words.getFirst() : decode(upTo(words.size()), words) + ")";
  }

  /** The start of a DECODE that picks a word by its number. */
  static String decode(String number, List<String> words) {
    return IntStream.range(0, words.size())
        .mapToObj(i -> (i + 1) + ", " + words.get(i))
        .collect(joining(", ", "DECODE(" + number + ", ", ""));
  }
}
