package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of a routine in JavaScript.
 *
 * @param code the text between the quotes: in place, unless it had escapes to read
 * @param literals the strings that it hands to Snowflake as SQL, in the order of the text
 */
public record JavaScript(Span code, List<Literal> literals) {
  /** Stands in a literal's text for each value that the script joins in as it runs. */
  public static final String GAP = "?";

  private static final Pattern CLOCK =
      Pattern.compile("\\bDate\\s*(\\.\\s*now\\b|\\(\\s*\\))|\\bnew\\s+Date\\b(?!\\s*\\()");

  /**
   * SQL as the script spells it out.
   *
   * @param text with a {@link #GAP} between each two pieces; its origin is the script
   * @param statement absent if it cannot be read until its gaps are filled
   */
  public record Literal(List<String> pieces, Span text, @Nullable Statement statement) {
    /** The source of SQL that the script has built, if this literal can have given it. */
    public Optional<Source> asOriginOf(String sql) {
      int[] starts = new int[pieces.size()];
      int end = 0;
      for (int i = 0; i < starts.length; i++) {
        String piece = pieces.get(i);
        starts[i] =
            i == 0
                ? 0
                : i == starts.length - 1 ? sql.length() - piece.length() : sql.indexOf(piece, end);
        if (starts[i] < end || !sql.startsWith(piece, starts[i])) {
          return Optional.empty();
        }
        end = starts[i] + piece.length();
      }
      return end < sql.length()
          ? Optional.empty()
          : Optional.of(
              Source.built(
                  sql,
                  span ->
                      text.source()
                          .span(offsetOf(span.start(), starts), offsetOf(span.end(), starts))));
    }

    private int offsetOf(int built, int[] starts) {
      int before = 0;
      int piece = 0;
      while (piece + 1 < starts.length && starts[piece + 1] <= built) {
        before += pieces.get(piece++).length() + GAP.length();
      }
      return before + Math.min(built - starts[piece], pieces.get(piece).length());
    }
  }

  /** Whether its text asks for the present time. */
  public boolean readsClock() {
    String text = code.text();
    return text.contains("Date") && CLOCK.matcher(text).find();
  }

  /** Whether its text asks for a random number. */
  public boolean readsChance() {
    return code.text().contains("Math.random");
  }

  /** The statements that can be seen without running it. */
  public List<Statement> statements() {
    return literals.stream().flatMap(literal -> Stream.ofNullable(literal.statement())).toList();
  }
}
