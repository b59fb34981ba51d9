package dev.freshet.project;

import dev.freshet.diagnostic.Source;
import dev.freshet.project.jinja.Rendered;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rewrites the placeholders of SnowSQL, the Snowflake CLI and Flyway as {@code {{ name }}}. */
public final class PlaceholderForms {
  private static final String NAME = "([A-Za-z_][\\w.-]*)";

  /** A variable, as every rendered script has it. */
  public static final Pattern PLAIN = Pattern.compile("\\{\\{[ \t]*" + NAME + "[ \t]*}}");

  private static final String BRACES = "opening_braces";
  private static final Pattern BRACED =
      Pattern.compile(
          "\\{\\{-? *(?:(?:env_)?var\\( *['\"])?" + NAME + "(?:['\"][^}\n]*| *\\|[^}\n]*| *-?)}}");
  private static final Pattern OF_CLI = Pattern.compile("<% *" + NAME + " *%>");
  private static final Pattern MARKED =
      Pattern.compile(
          "(?<!&)&\\{ *" + NAME + " *}|(?<!&)&([A-Za-z_]\\w*)|\\$\\{([A-Za-z_]\\w*(?:[.:]\\w+)*)}");
  private static final Pattern DEFINED =
      Pattern.compile("(?im)^[ \t]*!define\\s+(\\w+)\\s*=\\s*['\"]?(.*?)['\"]?;?[ \t]*$");
  private static final Set<Token.Kind> OUTSIDE_TEXT =
      EnumSet.of(Token.Kind.INVALID, Token.Kind.WORD, Token.Kind.LOCATION);

  private final Map<String, String> values;
  private final boolean isFlyway;
  private final Set<String> marked = new HashSet<>();

  /** What {@code !define} says is added to the values. */
  PlaceholderForms(Map<String, String> values, boolean isFlyway) {
    this.values = values;
    this.isFlyway = isFlyway;
    marked.addAll(values.keySet());
  }

  public static String reference(String name) {
    return "{{ " + name + " }}";
  }

  /** A text with all that looks like a placeholder, in any form, as a plain one. */
  public static String withAllPlain(String text) {
    String result = text.replace("&{{", "{{");
    for (Pattern form : List.of(BRACED, OF_CLI, MARKED)) {
      result =
          form.matcher(result)
              .replaceAll(found -> reference(nameIn(found).replace("ctx.env.", "")));
    }
    return result;
  }

  /** As it was written, if that is a plain reference. */
  static String reference(String name, String written) {
    Matcher plain = PLAIN.matcher(written);
    return plain.matches() && plain.group(1).equals(name) ? written : reference(name);
  }

  /** A text that is no Jinja template, though it may have variables in braces. */
  static Rendered withoutJinja(Source source) {
    Rendered text = Rendered.plain(source);
    return text.with(
        BRACED
            .matcher(source.text())
            .results()
            .map(found ->
                text.change(
                    found.start(),
                    found.end(),
                    reference(found.group(1), found.group()),
                    found.group(1)))
            .toList());
  }

  List<OriginalScript> rewrite(List<OriginalScript> scripts) {
    scripts.forEach(script -> noteMarked(script.text()));
    return scripts.stream()
        .map(script -> script.with(rewrite(withRawBracesKept(script.rendered()))))
        .toList();
  }

  /** Text that only looks like a variable, as within {@code raw}, must not be filled in later. */
  private Rendered withRawBracesKept(Rendered script) {
    List<Rendered.Change> changes =
        PLAIN
            .matcher(script.text())
            .results()
            .filter(found ->
                values.containsKey(found.group(1))
                    && script.between(found.start(), found.end()).getFirst().copied())
            .map(
                found -> script.change(found.start(), found.start() + 2, reference(BRACES), BRACES))
            .toList();
    if (!changes.isEmpty()) {
      values.put(BRACES, "{{");
    }
    return script.with(changes);
  }

  private Rendered rewrite(Rendered script) {
    if (script.text().indexOf('&') < 0
        && !script.text().contains("${")
        && !script.text().contains("<%")) {
      return script;
    }
    List<Rendered.Change> changes = new ArrayList<>();
    for (Rendered.Piece piece : script.pieces()) {
      if (piece.variable() != null
          && script.text().startsWith("&{{", piece.start() - 1)
          && !isFlyway) {
        int end = script.text().indexOf("}}", piece.start()) + 2;
        boolean inAddress =
            piece.start() > 1
                && Character.isLetterOrDigit(script.text().charAt(piece.start() - 2))
                && kinds(script.text()).apply(piece.start()) == Token.Kind.STRING;
        if (!inAddress) {
          changes.add(
              script.change(piece.start() - 1, end, reference(piece.variable()), piece.variable()));
        }
      }
    }
    Rendered text =
        replaced(
            script.with(changes),
            OF_CLI,
            found -> Optional.of(found.group(1).replace("ctx.env.", "")));
    IntFunction<Token.Kind> kinds = kinds(text.text());
    return replaced(
        text,
        MARKED,
        found ->
            Optional.of(nameIn(found)).filter(_ -> isVariable(found, kinds.apply(found.start()))));
  }

  private static Rendered replaced(
      Rendered text, Pattern pattern, Function<MatchResult, Optional<String>> variable) {
    return text.with(
        pattern
            .matcher(text.text())
            .results()
            .flatMap(found ->
                variable
                    .apply(found)
                    .map(name -> text.change(found.start(), found.end(), reference(name), name))
                    .stream())
            .toList());
  }

  /** In a string, {@code R&D} and JavaScript's {@code ${name}} are only text. */
  private boolean isVariable(MatchResult found, Token.Kind place) {
    if (isFlyway) {
      return found.group(3) != null
          && place != Token.Kind.COMMENT
          && (place != Token.Kind.DOLLAR_STRING || marked.contains(nameIn(found)));
    }
    return switch (place) {
      case COMMENT -> false;
      case DOLLAR_STRING ->
          found.group(1) != null
              || ((found.group(2) != null || nameIn(found).contains("."))
                  && marked.contains(nameIn(found)));
      case STRING, QUOTED_NAME -> found.group(1) != null || marked.contains(nameIn(found));
      default -> marked.contains(nameIn(found));
    };
  }

  private void noteMarked(String text) {
    for (Matcher defined = DEFINED.matcher(text.indexOf('!') < 0 ? "" : text); defined.find(); ) {
      values.putIfAbsent(defined.group(1), defined.group(2));
      marked.add(defined.group(1));
    }
    if (text.indexOf('&') < 0 && !text.contains("${")) {
      return;
    }
    IntFunction<Token.Kind> kinds = kinds(text);
    for (Matcher found = MARKED.matcher(text); found.find(); ) {
      Token.Kind place = kinds.apply(found.start());
      char before = found.start() == 0 ? ' ' : text.charAt(found.start() - 1);
      // Prose has Q&A, and a string that starts with & is hardly text.
      boolean certain =
          place == Token.Kind.STRING
              ? found.group(2) != null && before == '\''
              : OUTSIDE_TEXT.contains(place)
                  && (found.group(2) == null || !Character.isLetter(before));
      if (certain) {
        marked.add(nameIn(found));
      }
    }
  }

  private static String nameIn(MatchResult found) {
    return IntStream.rangeClosed(1, found.groupCount())
        .mapToObj(found::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow()
        .replace(':', '.');
  }

  /** The kind of the token at each offset of a text. */
  public static IntFunction<Token.Kind> kinds(String text) {
    NavigableMap<Integer, Token.Kind> kinds = new TreeMap<>(Map.of(0, Token.Kind.END));
    Lexer.tokens(new Source("", text))
        .forEach(token -> kinds.put(token.span().start(), token.kind()));
    return offset -> Objects.requireNonNull(kinds.floorEntry(offset)).getValue();
  }
}
