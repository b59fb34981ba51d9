package dev.freshet.importing.script;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.Placeholders;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Mends the slips that leave no doubt about what was meant. */
public final class Repairs {
  /** A statement's text after a repair, and what to tell the user of it. */
  public record Repair(String text, String message) {}

  public static final Pattern BLANK = Pattern.compile("<([A-Za-z][\\w -]*)>");
  private static final Pattern EMPTY_PROPERTY =
      Pattern.compile(
          "\\b(\\w+)[ \t]*=(?=\\s*(?:--.*\\s*)?(?:\\w+\\s*=|(?i:AS|AFTER|WHEN)\\b|\\z))");

  private static final Pattern SEVERAL_AT_ONCE =
      Pattern.compile("(?is)(\\bEXECUTE\\s+IMMEDIATE\\s+\\$\\$)(.*;\\s*)(\\$\\$)");

  private final Variables variables;

  public Repairs(Variables variables) {
    this.variables = variables;
  }

  /** What is worth trying on a statement that cannot be read. */
  public List<Supplier<Repair>> of(String text) {
    return List.of(
        () ->
            new Repair(
                text, "A semicolon is missing after this statement. It was imported with one."),
        () ->
            new Repair(
                outsideText(text, Pattern.compile("[‘’“”]"), Repairs::straight),
                "This statement has curly quotes. It was imported with straight ones."),
        () ->
            new Repair(
                withBlanksFilled(text),
                "This statement has a blank to fill in. It was imported with a variable there."),
        () ->
            new Repair(
                SEVERAL_AT_ONCE.matcher(text).replaceFirst("$1 BEGIN$2END $3"),
                "EXECUTE IMMEDIATE runs one statement. These were imported between BEGIN and"
                    + " END."));
  }

  private static String straight(MatchResult quote) {
    return "‘’".contains(quote.group()) ? "'" : "\"";
  }

  private String withBlanksFilled(String text) {
    String named =
        outsideText(
            text, BLANK, blank -> variable(blank.group(1), text, blank.start(), blank.end()));
    return outsideText(
        named,
        EMPTY_PROPERTY,
        empty -> empty.group() + " " + variable(empty.group(1), named, empty.end(), empty.end()));
  }

  private String variable(String words, String text, int start, int end) {
    String name = words.strip().toLowerCase(Locale.ROOT).replaceAll("\\W+", "_");
    variables.guess(name, Placeholders.suiting(text, start, end));
    return Variables.reference(name);
  }

  /** Replaces matches that start outside strings and comments. */
  private static String outsideText(
      String text, Pattern pattern, Function<MatchResult, String> replacement) {
    List<Span> quoted =
        Lexer.tokens(new Source("", text)).stream()
            .filter(token -> token.isString() || token.kind() == Token.Kind.COMMENT)
            .map(Token::span)
            .toList();
    return pattern
        .matcher(text)
        .replaceAll(found ->
            Matcher.quoteReplacement(
                quoted.stream()
                        .anyMatch(
                            span -> span.start() <= found.start() && found.start() < span.end())
                    ? found.group()
                    : replacement.apply(found)));
  }

  /** The text of a task whose properties all stand before AFTER, if some did not. */
  public static Optional<String> propertiesFirst(ScriptStatement passage) {
    if (!(passage.statement() instanceof Create.Task task) || task.after() == null) {
      return Optional.empty();
    }
    Span after = passage.template().toWritten(task.after().span());
    return task.header().properties().stream()
        .map(property -> passage.template().toWritten(property.span()))
        .filter(property -> property.start() > after.start())
        .findFirst()
        .map(late -> {
          Span whole = passage.template().toWritten(task.span());
          String text = whole.source().text();
          return text.substring(whole.start(), after.start())
              + late.text()
              + text.substring(after.end(), late.start())
              + after.text()
              + text.substring(late.end(), whole.end());
        });
  }
}
