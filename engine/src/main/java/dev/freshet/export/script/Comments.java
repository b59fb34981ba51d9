package dev.freshet.export.script;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import dev.freshet.design.PipelineFile;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The comments between a design's statements. Each goes above the statement that it stood before or
 * beside, since some clients fail on a comment after the last semicolon.
 */
final class Comments {
  private final IdentityHashMap<Statement, StringBuilder> above = new IdentityHashMap<>();

  Comments(Design design) {
    design.deployment().steps().forEach(step -> above.put(step.statement(), new StringBuilder()));
    design.files().forEach(this::assign);
  }

  /** The comments of a statement, each on lines of its own. */
  String of(Statement statement) {
    return above.getOrDefault(statement, new StringBuilder()).toString();
  }

  private void assign(PipelineFile file) {
    Source source = file.filled();
    List<Token> waiting = new ArrayList<>();
    Statement previous = null;
    int gap = 0;
    for (PipelineFile.Entry entry : file.entries()) {
      Statement statement = entry.statement();
      for (Token comment : commentsIn(source.span(gap, statement.span().start()))) {
        if (previous != null && comment.span().line() == source.lineOf(previous.span().end())) {
          attach(List.of(comment), previous);
        } else {
          waiting.add(comment);
        }
      }
      gap = statement.span().end();
      if (above.containsKey(statement)) {
        attach(waiting, statement);
        waiting.clear();
        previous = statement;
      }
    }
    if (previous != null) {
      waiting.addAll(commentsIn(source.span(gap, source.text().length())));
      attach(waiting, previous);
    }
  }

  private void attach(List<Token> comments, Statement statement) {
    comments.forEach(
        comment -> requireNonNull(above.get(statement)).append(comment.text()).append('\n'));
  }

  private static List<Token> commentsIn(Span gap) {
    return Lexer.tokens(gap).stream().filter(token -> token.kind() == Token.Kind.COMMENT).toList();
  }
}
