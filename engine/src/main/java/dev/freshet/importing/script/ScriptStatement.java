package dev.freshet.importing.script;

import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a script, with the comments that belong to it.
 *
 * @param template the text that holds it; the statement points into the filled text
 * @param line where it starts in the original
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
    return new Remark(script.name(), line, message);
  }

  /** The first fault in it or in a body that it holds. */
  public Optional<Diagnostic> fault() {
    return Trees.walk(statement).stream()
        .flatMap(each ->
            each instanceof Statement.Unreadable bad ? Stream.of(bad.problem()) : Stream.empty())
        .findFirst();
  }
}
