package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dotted name. The empty middle part of {@code db..table} is given as PUBLIC.
 *
 * @param computed the argument of {@code IDENTIFIER(...)} or {@code TABLE(...)} when that is a
 *     variable, in which case {@code parts} is empty; a literal argument is read into the parts
 */
public record Name(List<Identifier> parts, @Nullable Expr computed, Span span) {
  public List<String> texts() {
    // The binder asks for every name, and most have one or two parts.
    return switch (parts.size()) {
      case 1 -> List.of(parts.get(0).text());
      case 2 -> List.of(parts.get(0).text(), parts.get(1).text());
      default -> parts.stream().map(Identifier::text).toList();
    };
  }

  /** The last part, or the text as written if the name is computed. */
  public String last() {
    return parts.isEmpty() ? span.text() : parts.getLast().text();
  }

  @Override
  public String toString() {
    return parts.isEmpty() ? span.text() : String.join(".", texts());
  }
}
