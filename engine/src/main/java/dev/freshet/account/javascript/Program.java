package dev.freshet.account.javascript;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.JavaScript;
import java.util.Optional;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.jspecify.annotations.Nullable;

/** A routine's JavaScript as GraalJS takes it, and the way back to the user's text. */
final class Program {
  private static final Pattern NAME = Pattern.compile("[A-Z_][A-Z0-9_$]*");

  private static final String BUILT_IN =
      "(?:Math|JSON|Intl|Reflect|Date|Object|Array|String|Number|Boolean|BigInt|RegExp|Symbol|Promise|Proxy|"
          + "(?:[A-Z][a-z]+)?Error|Map|Set|console|snowflake|parseInt|parseFloat|isNaN|isFinite|(?:un)?escape|"
          + "(?:en|de)codeURI\\w*)";

  /**
   * Text that reaches a prototype, assigns to a built-in or its members, or hands one on. It errs
   * on the side of yes, which costs only time.
   */
  private static final Pattern CHANGES_BUILT_INS =
      Pattern.compile(
          String.join(
              "|",
              "[pP]rototype|__proto__|globalThis|\\.constructor\\b|\\bFunction\\b",
              "\\bdelete\\s+" + BUILT_IN,
              "\\b" + BUILT_IN + "\\s*(?:\\.\\w+|\\[[^\\]]*\\])?\\s*(?:\\|\\||\\?\\?)?=(?!=)",
              "[(=,]\\s*(?:Math|JSON|Date|Object|Array|console|snowflake)\\s*[,;)\\r\\n]"));

  private final Create.Routine tree;
  private final JavaScript body;
  private final String opening;
  private final Source source;
  private final boolean mayChangeBuiltIns;

  Program(Create.Routine tree) {
    this.tree = tree;
    this.body = requireNonNull(tree.javaScript());
    String parameters =
        tree.parameters().stream().map(parameter -> parameter.name().text()).collect(joining(", "));
    boolean tabular = tree.returns() == null;
    this.opening =
        tabular
            ? "(function () { return (\n"
            : "(function %s(%s) {\n"
                .formatted(NAME.matcher(name()).matches() ? name() : "", parameters);
    String code = body.code().text();
    this.source =
        SharedEngine.body(
            opening + (tabular ? code.replaceFirst(";\\s*\\z", "") + "\n); })" : code + "\n})"));
    this.mayChangeBuiltIns = CHANGES_BUILT_INS.matcher(code).find();
  }

  Create.Routine tree() {
    return tree;
  }

  String name() {
    return tree.header().name().last();
  }

  JavaScript body() {
    return body;
  }

  Source source() {
    return source;
  }

  /** If so, its context cannot serve another call. */
  boolean mayChangeBuiltIns() {
    return mayChangeBuiltIns;
  }

  /** Where a place in the running code stands in the body, if it is in this one. */
  Optional<Span> locate(@Nullable SourceSection section) {
    if (section == null || !section.isAvailable() || !section.getSource().equals(source)) {
      return Optional.empty();
    }
    Span code = body.code();
    int shift = code.start() - opening.length();
    int start = Math.clamp(section.getCharIndex() + shift, code.start(), code.end());
    int end = Math.clamp(section.getCharEndIndex() + shift, start, code.end());
    return Optional.of(code.source().span(start, end).firstLine());
  }
}
