package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/** A statement. Its span runs from its first token to its last, without the closing semicolon. */
public sealed interface Statement
    permits Query, Dml, Create, Ddl, Command, Script, Statement.Unreadable, Statement.Unsupported {
  Span span();

  /**
   * Text that could not be parsed.
   *
   * @param header what it set out to create, if it got that far
   */
  record Unreadable(Diagnostic problem, Create.@Nullable Header header, Span span)
      implements Statement {}

  /**
   * A valid statement with no node of its own.
   *
   * @param feature names it in a refusal or a note, as in "COPY FILES" or "CREATE SHARE"
   * @param harmless whether skipping it cannot change any result
   */
  record Unsupported(String feature, boolean harmless, Span span) implements Statement {
    /** Whether it makes an object or changes a right, and so is part of a design. */
    public boolean definesSomething() {
      return span.text().matches("(?is)(CREATE|GRANT|REVOKE)\\b.*");
    }
  }
}
