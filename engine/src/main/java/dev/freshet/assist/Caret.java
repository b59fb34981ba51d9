package dev.freshet.assist;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The position of the caret in a file that is being edited, and the tokens of the statement around
 * it. It works from tokens, since text that is being typed seldom parses.
 */
public final class Caret {
  private final Design design;
  private final String file;
  private final int offset;
  private final List<Token> routine = new ArrayList<>();
  private final List<Token> tokens;
  private final @Nullable Token touched;

  /**
   * The design may lag behind the text, which is the file's as it is now.
   *
   * @param text starts with a statement, and is read only up to the end of the caret's
   */
  public Caret(Design design, Span text, int offset) {
    this.design = design;
    this.file = text.source().name();
    this.offset = offset;
    List<Token> all = new ArrayList<>();
    flatten(text, all);
    this.touched = all.stream().filter(this::touches).findFirst().orElse(null);
    List<Token> code = all.stream().filter(token -> token.kind() != Token.Kind.COMMENT).toList();
    int at = (int) code.stream().takeWhile(token -> token.span().end() <= offset).count();
    int start = at;
    while (start > 0 && !code.get(start - 1).is(";")) {
      start--;
    }
    int end = at;
    while (end < code.size() && !code.get(end).is(";")) {
      end++;
    }
    this.tokens = code.subList(start, end);
    for (Token token : code.subList(0, at)) {
      if (token.is("TASK") || token.is("PROCEDURE")) {
        routine.clear();
      }
      routine.add(token);
    }
  }

  private void flatten(Span text, List<Token> into) {
    for (Iterator<Token> lexed = Lexer.reading(text); lexed.hasNext(); ) {
      Token token = lexed.next();
      if (token.kind() == Token.Kind.DOLLAR_STRING && token.dollarBody().contains(offset)) {
        flatten(token.dollarBody(), into);
      } else {
        into.add(token);
      }
      if (token.is(";") && token.span().start() >= offset) {
        return;
      }
    }
  }

  private boolean touches(Token token) {
    boolean open =
        token.kind() == Token.Kind.WORD
            || token.kind() == Token.Kind.NUMBER
            || token.kind() == Token.Kind.INVALID
            || (token.kind() == Token.Kind.COMMENT && !token.span().text().startsWith("/*"));
    return token.span().start() < offset
        && (offset < token.span().end() || (open && offset == token.span().end()));
  }

  Design design() {
    return design;
  }

  int offset() {
    return offset;
  }

  /** The statement's tokens, without comments. In a block, that is up to the nearest semicolons. */
  List<Token> tokens() {
    return tokens;
  }

  /** The tokens from the start of the task or procedure up to the caret. */
  List<Token> routineSoFar() {
    return routine;
  }

  /** The token that the caret is in, or the word that it is at the end of. */
  Optional<Token> touched() {
    return Optional.ofNullable(touched);
  }

  /** The statement's tokens before the touched one, nearest first. */
  List<Token> behind() {
    int start = touched == null ? offset : touched.span().start();
    return tokens.stream().filter(token -> token.span().end() <= start).toList().reversed();
  }

  /** The dotted names just before the touched token. */
  List<String> qualifier() {
    List<Token> behind = behind();
    List<String> parts = new ArrayList<>();
    for (int i = 0;
        i + 1 < behind.size() && behind.get(i).is(".") && behind.get(i + 1).isName();
        i += 2) {
      parts.addFirst(behind.get(i + 1).text());
    }
    return parts;
  }

  /** Where names are looked up here. */
  Scope scope() {
    return design
        .objectAt(file, offset)
        .map(DesignObject::innerScope)
        .or(() -> design.file(file).map(PipelineFile::endScope))
        .orElse(design.settings().scope());
  }

  /** The object of a kind that a dotted name means here. */
  Optional<DesignObject> find(ObjectKind kind, List<String> parts) {
    Span nowhere = new Source(file, "").span(0, 0);
    return design.find(
        scope()
            .resolve(
                kind,
                new Name(
                    parts.stream().map(part -> new Identifier(part, nowhere)).toList(),
                    null,
                    nowhere)));
  }
}
