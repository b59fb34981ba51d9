package dev.freshet.importing;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.script.Repairs;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.importing.script.Variables;
import dev.freshet.project.OriginalScript;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Cuts scripts into passages, mending and unwrapping statements where that is safe. */
final class ScriptReader implements AutoCloseable {
  private final Variables variables;
  private final SessionVariables sessionVariables;
  private final Repairs repairs;
  private final Spellings spellings;
  private final List<Remark> unreadable;

  ScriptReader(Variables variables, Spellings spellings, List<Remark> unreadable) {
    this.variables = variables;
    this.sessionVariables = new SessionVariables(variables);
    this.repairs = new Repairs(variables);
    this.spellings = spellings;
    this.unreadable = unreadable;
  }

  List<ScriptStatement> read(OriginalScript script) {
    List<ScriptStatement> statements = settle(cut(script, script.text(), 1));
    String guess =
        "its template computed with the made-up value of " + Words.list(script.guesses());
    return script.guesses().isEmpty()
        ? statements
        : statements.stream().map(each -> each.withGuess(guess)).toList();
  }

  /**
   * Statements that are not in the script, and count as standing where one of its own does.
   *
   * @param builders the text of the scripts' statements that built them
   */
  List<ScriptStatement> readInPlaceOf(ScriptStatement old, String text, String builders) {
    List<ScriptStatement> parts =
        cut(old.script(), variables.withoutMadeUpNames(text), old.line()).stream()
            .map(part ->
                new ScriptStatement(
                    old.script(), old.line(), part.statement(), part.template(), part.above(), ""))
            .toList();
    return settle(parts).stream()
        .map(part ->
            part.withGuess(
                variables
                    .madeUpValueIn(part.text(), builders)
                    .map(name -> "this was built from the made-up value of " + name)
                    .orElse(null)))
        .toList();
  }

  private List<ScriptStatement> settle(List<ScriptStatement> passages) {
    List<ScriptStatement> settled = new ArrayList<>();
    passages.forEach(passage -> settled.addAll(settle(passage)));
    return settled;
  }

  private List<ScriptStatement> settle(ScriptStatement passage) {
    Statement statement = passage.statement();
    if (statement instanceof Command.SetVariables set) {
      sessionVariables.set(set, passage.text());
      return List.of(passage);
    }
    String fixed = sessionVariables.rewrite(passage.text());
    if (!fixed.equals(passage.text())) {
      return settle(inPlaceOf(passage, fixed));
    } else if (passage.fault().isPresent()) {
      return mended(passage);
    }
    Optional<String> ordered = Repairs.propertiesFirst(passage);
    if (ordered.isPresent()) {
      unreadable.add(
          passage.remark("Snowflake refuses a property after AFTER. It was moved ahead."));
      return settle(inPlaceOf(passage, ordered.get()));
    }
    return unwrapped(passage)
        .map(inner -> settle(inPlaceOf(passage, inner)))
        .orElse(List.of(passage));
  }

  private List<ScriptStatement> mended(ScriptStatement passage) {
    Map<String, String> before = Map.copyOf(variables.values);
    for (Supplier<Repairs.Repair> attempt : repairs.of(passage.text())) {
      Repairs.Repair repair = attempt.get();
      List<ScriptStatement> result = inPlaceOf(passage, repair.text());
      if (result.size() == 1 && result.getFirst().fault().isEmpty()) {
        unreadable.add(passage.remark(repair.message()));
        return settle(result);
      }
    }
    variables.values.keySet().retainAll(before.keySet());
    variables.placeholders.keySet().retainAll(before.keySet());
    Diagnostic fault = passage.fault().orElseThrow();
    Span whole = passage.statement().span();
    Span place =
        fault.span().source() == whole.source()
            ? passage.placeOf(passage.template().toWritten(fault.span()))
            : passage.place();
    unreadable.add(
        new Remark(place, fault.message() + (fault.hint() == null ? "" : " " + fault.hint())));
    return List.of(passage);
  }

  /** The SQL inside EXECUTE IMMEDIATE or a plain block, if it defines or changes an object. */
  private static Optional<String> unwrapped(ScriptStatement passage) {
    if (Trees.walk(passage.statement()).stream().noneMatch(ScriptReader::isLastingDdl)) {
      return Optional.empty();
    }
    return switch (passage.statement()) {
      case Command.ExecuteImmediate(Expr.Literal text, List<Expr> using, _, _)
          when using.isEmpty() ->
          Optional.of(Lexer.tokens(passage.template().toWritten(text.span())).getFirst().text());
      case Script.Block block
          when block.declarations().isEmpty()
              && block.body().stream()
                  .allMatch(s -> !(s instanceof Script) || s instanceof Script.Return) ->
          Optional.of(
              block.body().stream()
                  .filter(inner -> !(inner instanceof Script))
                  .map(inner -> passage.written(inner.span()) + ";\n")
                  .collect(joining()));
      default -> Optional.empty();
    };
  }

  private static boolean isLastingDdl(Statement statement) {
    return statement instanceof Ddl
        || (statement instanceof Create create
            && !create.header().modifiers().contains(Create.Modifier.TEMPORARY));
  }

  private List<ScriptStatement> inPlaceOf(ScriptStatement old, String text) {
    List<ScriptStatement> parts = new ArrayList<>(cut(old.script(), text, old.line()));
    if (!parts.isEmpty()) {
      ScriptStatement first = parts.getFirst();
      parts.set(0, first.withComments(old.above() + first.above(), old.beside()));
    }
    return parts;
  }

  private List<ScriptStatement> cut(OriginalScript script, String text, int firstLine) {
    Template template = new Template(new Source(script.name(), text), variables.values);
    spellings.learn(template);
    List<Statement> statements = Parser.script(template.filled());
    List<ScriptStatement> passages = new ArrayList<>();
    int gap = 0;
    for (int i = 0; i < statements.size(); i++) {
      Span span = template.toWritten(statements.get(i).span());
      boolean last = i == statements.size() - 1;
      int next = last ? text.length() : template.toWritten(statements.get(i + 1).span()).start();
      String above = comments(span.source().span(Math.min(gap, span.start()), span.start()));
      List<Token> after = commentsIn(span.source().span(span.end(), Math.max(span.end(), next)));
      boolean sameLine =
          !after.isEmpty() && after.getFirst().span().line() == span.source().lineOf(span.end());
      gap = sameLine ? after.getFirst().span().end() : span.end();
      String beside = sameLine ? " " + after.getFirst().text() : "";
      if (last) {
        String closing = comments(span.source().span(gap, text.length())).stripTrailing();
        beside += closing.isEmpty() ? "" : "\n\n" + closing;
      }
      passages.add(
          new ScriptStatement(
              script, firstLine + span.line() - 1, statements.get(i), template, above, beside));
    }
    return passages;
  }

  /** The comments in a gap between statements, with the blank lines between and after them. */
  private static String comments(Span gap) {
    StringBuilder text = new StringBuilder();
    for (Token comment : commentsIn(gap)) {
      String rest = gap.source().text().substring(comment.span().end(), gap.end());
      text.append(comment.text()).append(rest.matches("(?s)[ \t]*\n[ \t]*\n.*") ? "\n\n" : "\n");
    }
    return text.toString();
  }

  private static List<Token> commentsIn(Span gap) {
    return Lexer.tokens(gap).stream().filter(token -> token.kind() == Token.Kind.COMMENT).toList();
  }

  @Override
  public void close() {
    sessionVariables.close();
  }
}
