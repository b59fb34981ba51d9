package dev.freshet.designer.editor;

import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import java.util.Iterator;
import java.util.List;

/** The part of a file that an editor shows. It maps places and edits between the two. */
public record Excerpt(String file, String fileText, Range range) {
  public static Excerpt whole(String file, String text) {
    return new Excerpt(file, text, new Range(0, text.length()));
  }

  public static Excerpt of(Span span) {
    return new Excerpt(
        span.source().name(), span.source().text(), new Range(span.start(), span.end()));
  }

  public String shown() {
    return range.of(fileText);
  }

  /** The number in the file of the first line shown. */
  public int firstLine() {
    return 1 + new Range(0, range.start()).lineEndsIn(fileText);
  }

  /** Whether a span of the file as it is now starts within this. */
  public boolean holds(Span span) {
    return span.source().name().equals(file)
        && range.start() <= span.start()
        && span.start() <= range.end();
  }

  /** The offset in the file of a place in the editor. */
  public int toFile(int shownOffset) {
    return range.start() + shownOffset;
  }

  /** A range in the editor, as a span of the file. */
  public Span toFile(Range shown) {
    return new Source(file, fileText).span(toFile(shown.start()), toFile(shown.end()));
  }

  /** An edit in the editor, as an edit of the file. */
  public TextEdit toFile(Replacement typed) {
    return new TextEdit(
        file, toFile(typed.range().start()), toFile(typed.range().end()), typed.text());
  }

  /** As much of a span of the file as the editor shows. */
  public Range toShown(Span span) {
    int length = range.end() - range.start();
    return new Range(
        Math.clamp(span.start() - range.start(), 0, length),
        Math.clamp(span.end() - range.start(), 0, length));
  }

  /** With the comments, if any, that stand between its end and the statement's semicolon. */
  Excerpt withClosingComments() {
    int end = range.end();
    Iterator<Token> rest = Lexer.reading(new Source(file, fileText).span(end, fileText.length()));
    while (rest.hasNext()) {
      Token token = rest.next();
      if (token.kind() != Token.Kind.COMMENT) {
        return token.is(";") ? new Excerpt(file, fileText, new Range(range.start(), end)) : this;
      }
      end = token.span().end();
    }
    return this;
  }

  /**
   * Adds a line break after the text, if a comment at its end would otherwise comment out text that
   * is not shown.
   */
  Excerpt sealed() {
    if (range.end() == fileText.length() || fileText.charAt(range.end()) == '\n') {
      return this;
    }
    List<Token> tokens = Lexer.tokens(new Source(file, shown() + ";"));
    boolean swallows = tokens.getLast().kind() == Token.Kind.COMMENT;
    return swallows
        ? new Excerpt(
            file, new TextEdit(file, range.end(), range.end(), "\n").applyTo(fileText), range)
        : this;
  }

  /** This excerpt after an edit of the file within it. */
  public Excerpt after(TextEdit edit) {
    String next = edit.applyTo(fileText);
    return new Excerpt(
        file, next, new Range(range.start(), range.end() + next.length() - fileText.length()));
  }
}
