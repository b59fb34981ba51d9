package dev.freshet.check.report;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Create;

/** A change to the parsed text, which the report carries over to the file as it is written. */
public record SourceEdit(Span span, String text) {
  public static SourceEdit remove(Span span) {
    return new SourceEdit(span, "");
  }

  public static SourceEdit before(Span span, String text) {
    return new SourceEdit(span.source().span(span.start(), span.start()), text);
  }

  public static SourceEdit after(Span span, String text) {
    return new SourceEdit(span.source().span(span.end(), span.end()), text);
  }

  public static SourceEdit statementBefore(Span statement, String text) {
    return before(statement, text + ";" + separator(statement));
  }

  /** The new statement takes over the semicolon of the old one, which may have none. */
  public static SourceEdit statementAfter(Span statement, String text) {
    return after(statement, ";" + separator(statement) + text);
  }

  public static SourceEdit removeStatement(Span statement) {
    boolean closed = statement.source().text().startsWith(";", statement.end());
    return remove(statement.source().span(statement.start(), statement.end() + (closed ? 1 : 0)));
  }

  /** Sets a property, in place of the one that is there or else after a part of the statement. */
  public static SourceEdit property(
      Create.Header header, Span otherwiseAfter, String name, String value) {
    return header
        .property(name)
        .map(property -> new SourceEdit(property.value().span(), value))
        .orElseGet(() -> after(otherwiseAfter, " " + name + " = " + value));
  }

  /** A new line indented as the span is, or a space if other text stands before it. */
  public static String separator(Span span) {
    String before = span.source().span(span.source().startOfLine(span.line()), span.start()).text();
    return before.isBlank() ? "\n" + before : " ";
  }
}
