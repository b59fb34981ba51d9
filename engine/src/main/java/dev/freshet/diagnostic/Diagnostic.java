package dev.freshet.diagnostic;

import org.jspecify.annotations.Nullable;

/** Something wrong at a place, with a way out where one is known. */
public record Diagnostic(Severity severity, Span span, String message, @Nullable String hint) {
  private static final int LONGEST_QUOTED_LINE = 200;

  /** How much a finding matters. */
  public enum Severity {
    ERROR,
    WARNING,
    HINT
  }

  public static Diagnostic error(Span span, String message) {
    return new Diagnostic(Severity.ERROR, span, message, null);
  }

  public Diagnostic withHint(@Nullable String wayOut) {
    return new Diagnostic(severity, span, message, wayOut);
  }

  /** At its place in the files that people edit. */
  public Diagnostic edited() {
    return new Diagnostic(severity, span.edited(), message, hint);
  }

  /** The place and the message, then the line with carets under the fault, for a terminal. */
  public String render() {
    if (!span.edited().equals(span)) {
      return edited().render();
    }
    String heading = span + ": " + message;
    String advice = hint == null ? "" : " " + hint;
    String line = span.source().shownLine(span.line()).replace('\t', ' ');
    if (line.isBlank() || line.length() > LONGEST_QUOTED_LINE) {
      return heading + advice;
    }
    int indent = Math.min(span.column() - 1, line.length());
    int width = Math.max(1, Math.min(span.end() - span.start(), line.length() - indent));
    String number = "  " + span.line();
    return heading
        + "\n"
        + number
        + " | "
        + line
        + "\n"
        + " ".repeat(number.length())
        + " | "
        + " ".repeat(indent)
        + "^".repeat(width)
        + advice;
  }
}
