package dev.freshet.export.rehearsal;

import dev.freshet.design.Settings;
import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** SQL to rehearse, with the way back to its text as written. */
public final class ReleaseScript {
  private final Template template;
  private final List<Statement> statements;

  private ReleaseScript(Template template) {
    this.template = template;
    this.statements = Parser.script(template.filled());
  }

  /** One that Freshet wrote, in which braces are only text. */
  public static ReleaseScript exported(Source text) {
    return new ReleaseScript(new Template(withoutCredentials(text), Map.of()));
  }

  /**
   * One of the user's, with its variables filled in as a pipeline file's are. Throws an {@link
   * InputException} if one that stands outside comments and strings has no value.
   */
  public static ReleaseScript written(Source text, Settings settings) {
    Map<String, String> variables = new HashMap<>(settings.variables());
    Credentials.variablesIn(text.text())
        .keySet()
        .forEach(name ->
            variables.computeIfPresent(name, (_, value) -> value.replaceAll("[^'\\s]", "*")));
    var template = new Template(withoutCredentials(text), variables);
    for (Template.Unknown unknown : template.unknowns()) {
      if (Lexer.tokens(template.filled()).stream()
          .noneMatch(token ->
              token.span().contains(unknown.span().start())
                  && (token.isString() || token.kind() == Token.Kind.COMMENT))) {
        throw new InputException(
            new Diagnostic(
                Diagnostic.Severity.ERROR,
                template.toWritten(unknown.span()),
                "The variable '" + unknown.name() + "' has no value.",
                "Give it one under variables in freshet.yaml, or choose an environment that has"
                    + " one."));
      }
    }
    return new ReleaseScript(template);
  }

  private static Source withoutCredentials(Source text) {
    String hidden = Credentials.hide(text.text());
    return hidden.equals(text.text())
        ? text
        : text.rewritten(hidden, span -> text.span(span.start(), span.end()));
  }

  public String name() {
    return template.written().name();
  }

  public List<Statement> statements() {
    return statements;
  }

  /** Where a statement stands in the text as written, if it is this script's. */
  Optional<Span> placeOf(Statement statement) {
    return Optional.of(statement.span())
        .filter(span -> span.source() == template.filled())
        .map(template::toWritten);
  }
}
