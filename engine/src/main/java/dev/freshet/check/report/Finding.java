package dev.freshet.check.report;

import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that the checker found.
 *
 * @param diagnostic its place in a file as written, what will happen, and as its hint what to do
 */
public record Finding(Rule rule, Diagnostic diagnostic, @Nullable Fix fix) {
  /**
   * A way to mend the text.
   *
   * @param edits to be applied in order, to the texts that were checked
   */
  public record Fix(String label, List<TextEdit> edits) {}

  public Diagnostic.Severity severity() {
    return diagnostic.severity();
  }

  public Span span() {
    return diagnostic.span();
  }

  public String message() {
    return diagnostic.message();
  }
}
