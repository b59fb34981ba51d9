package dev.freshet.query.function.text;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.CodePoints;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.value.SqlType;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A collation, as far as it tells which texts are equal. */
public final class Collation {
  private static final Pattern SPECIFIER =
      Pattern.compile("[a-z]{2}(_[a-z]{2})?|utf8|bin|upper|lower|[lr]?trim|");
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

  private Collation() {}

  /** A form of a text that equals that of any other which the collation takes for the same. */
  public static Operand key(Operand text, String specification) {
    List<String> specifiers = List.of(specification.toLowerCase(Locale.ROOT).split("-", -1));
    // Other languages have letters of their own, which are more than a base and an accent.
    boolean mapsLetters = specifiers.contains("ai") || specifiers.contains("ci");
    if (!specifiers.stream().allMatch(specifier -> SPECIFIER.matcher(specifier).matches())
        || specifiers.contains("pi")
        || (mapsLetters && !specifiers.getFirst().matches("en(_..)?"))) {
      throw SqlException.unsupported("the collation '" + specification + "'");
    }
    return Operators.strict(
        SqlType.TEXT,
        Coercions.cast(text, SqlType.TEXT),
        value -> {
          String key = (String) value;
          for (String specifier : specifiers) {
            key = apply(specifier, key);
          }
          return key;
        });
  }

  private static String apply(String specifier, String text) {
    return switch (specifier) {
      case "ci", "lower" -> text.toLowerCase(Locale.ROOT);
      case "upper" -> text.toUpperCase(Locale.ROOT);
      case "ai" -> ACCENTS.matcher(text).replaceAll("");
      case "trim" -> CodePoints.trimEnd(CodePoints.trimStart(text, " "), " ");
      case "ltrim" -> CodePoints.trimStart(text, " ");
      case "rtrim" -> CodePoints.trimEnd(text, " ");
      case "", "utf8", "bin" -> text;
      default -> Normalizer.normalize(text, Normalizer.Form.NFD);
    };
  }
}
