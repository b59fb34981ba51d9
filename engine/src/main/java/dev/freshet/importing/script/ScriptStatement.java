package dev.freshet.importing.script;

import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.OriginalScript;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a script, with the comments that belong to it.
 *
 * @param template the text that holds it; the statement points into the filled text
 * @param line where it starts in the rendered script
 * @param above the comments before it, each ending its line
 * @param beside the comment after it on its last line, if any
 * @param guess what in it is only a guess, if anything is
 */
public record ScriptStatement(
    OriginalScript script,
    int line,
    Statement statement,
    Template template,
    String above,
    String beside,
    @Nullable String guess) {
  public ScriptStatement(
      OriginalScript script,
      int line,
      Statement statement,
      Template template,
      String above,
      String beside) {
    this(script, line, statement, template, above, beside, null);
  }

  public ScriptStatement withGuess(@Nullable String newGuess) {
    return new ScriptStatement(script, line, statement, template, above, beside, newGuess);
  }

  /** The statement as it is written, variables and all. */
  public String text() {
    return written(statement.span());
  }

  public String written(Span span) {
    return template.toWritten(span).text();
  }

  public ScriptStatement withComments(String newAbove, String newBeside) {
    return new ScriptStatement(script, line, statement, template, newAbove, newBeside, guess);
  }

  /** All its comments, for putting above another statement. */
  public String comments() {
    return above + (beside.isEmpty() ? "" : beside.strip() + "\n");
  }

  public Remark remark(String message) {
    return new Remark(place(), message);
  }

  /** Where it stands in the files that people edit. */
  public Span place() {
    return placeOf(template.toWritten(statement.span()));
  }

  /** Whether it stands in the rendered script just so, and was neither mended nor built. */
  public boolean isAsRendered() {
    return template.written().text().equals(script.text());
  }

  /** Where a part of the text that holds it stands in the files that people edit. */
  public Span placeOf(Span part) {
    Span rendered = inScript(part);
    return script.rendered().toWritten(rendered.start(), rendered.end());
  }

  /**
   * Where such a part stands in the rendered script, or else the line that it most likely is on.
   */
  public Span inScript(Span part) {
    if (isAsRendered()) {
      return part;
    }
    Source all = new Source("", script.text());
    int below = part.line() - template.toWritten(statement.span()).line();
    int wanted = Math.clamp((long) line + below, 1, all.lineOf(script.text().length()));
    String text = all.line(wanted);
    String words = part.firstLine().text();
    int at = text.indexOf(words);
    int start =
        all.startOfLine(wanted) + (at < 0 ? text.length() - text.stripLeading().length() : at);
    return all.span(
        start, at < 0 ? all.startOfLine(wanted) + text.length() : start + words.length());
  }

  /** The first fault in it or in a body that it holds. */
  public Optional<Diagnostic> fault() {
    return Trees.walk(statement).stream()
        .flatMap(each ->
            each instanceof Statement.Unreadable bad ? Stream.of(bad.problem()) : Stream.empty())
        .findFirst();
  }
}
