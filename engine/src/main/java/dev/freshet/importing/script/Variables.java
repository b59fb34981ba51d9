package dev.freshet.importing.script;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rewrites the scripts' variables, of whatever tool, as {@code {{ name }}}, and values them. */
public final class Variables {
  private static final String NAME = "([A-Za-z_][\\w.-]*)";
  private static final String QUOTED = "['\"]([^'\"\n]*)['\"]";
  private static final Pattern RAW =
      Pattern.compile("\\{%-?\\s*raw\\s*-?%}(.*?)\\{%-?\\s*endraw\\s*-?%}", Pattern.DOTALL);
  private static final Pattern LOOKED_UP =
      Pattern.compile(
          "\\{\\{-? *(?:env_)?var\\( *['\"]"
              + NAME
              + "['\"] *(?:, *"
              + QUOTED
              + ")? *\\)[^}\n]*}}");
  private static final Pattern FILTERED =
      Pattern.compile("\\{\\{-? *" + NAME + " *(?:\\|[^}\n]*|-)}}");
  private static final Pattern OF_CLI = Pattern.compile("<% *" + NAME + " *%>");
  private static final Pattern MARKED =
      Pattern.compile(
          "(?<!&)&\\{ *" + NAME + " *}|(?<!&)&([A-Za-z_]\\w*)|\\$\\{([A-Za-z_]\\w*(?:\\.\\w+)*)}");
  private static final Pattern DEFINED =
      Pattern.compile("(?im)^[ \t]*!define\\s+(\\w+)\\s*=\\s*['\"]?(.*?)['\"]?;?[ \t]*$");
  private static final Pattern PLAIN = Pattern.compile("\\{\\{[ \t]*" + NAME + "[ \t]*}}");

  private static final Set<Token.Kind> OUTSIDE_TEXT =
      EnumSet.of(Token.Kind.INVALID, Token.Kind.WORD, Token.Kind.LOCATION);

  /** Every variable so far. */
  public final SortedMap<String, String> values = new TreeMap<>();

  /** Those whose values are made up. */
  public final SortedMap<String, String> placeholders = new TreeMap<>();

  private final Map<List<String>, String> namesOfGuesses = new HashMap<>();
  private final Set<String> marked = new HashSet<>();
  private final Set<String> given;
  private final JinjaComments jinja;

  public Variables(Map<String, String> given, List<Remark> unreadable) {
    this.given = Set.copyOf(given.keySet());
    values.putAll(given);
    jinja = new JinjaComments(values, unreadable);
  }

  /** The scripts with their variables rewritten. No line moves. */
  public List<OriginalScript> rewrite(List<OriginalScript> scripts) {
    scripts.forEach(script -> noteMarked(script.text()));
    return scripts.stream()
        .map(old -> new OriginalScript(old.name(), old.home(), rewrite(old), old.ordered()))
        .toList();
  }

  private String rewrite(OriginalScript script) {
    String text = script.text();
    Source source = new Source(script.name(), text);
    StringBuilder result = new StringBuilder();
    List<Span> literal = new ArrayList<>();
    int copied = 0;
    for (Matcher raw = RAW.matcher(text); raw.find(); copied = raw.end()) {
      result.append(withPlainVariables(source.span(copied, raw.start())));
      literal.add(source.span(result.length(), result.length() + raw.group(1).length()));
      result.append(raw.group(1));
    }
    result.append(withPlainVariables(source.span(copied, text.length())));
    giveValues(result.toString(), literal);
    return result.toString();
  }

  private String withPlainVariables(Span part) {
    String text = jinja.withoutTags(part.source().name(), part.line(), part.text());
    text =
        LOOKED_UP
            .matcher(text)
            .replaceAll(found -> {
              if (found.group(2) != null) {
                values.putIfAbsent(found.group(1), found.group(2));
              }
              return reference(found.group(1));
            });
    text = FILTERED.matcher(text).replaceAll(found -> reference(found.group(1)));
    text =
        OF_CLI.matcher(text).replaceAll(found -> reference(found.group(1).replace("ctx.env.", "")));
    NavigableMap<Integer, Token> tokens = tokens(text);
    return MARKED
        .matcher(text)
        .replaceAll(found ->
            isVariable(found, kindAt(tokens, found.start()))
                ? reference(nameIn(found))
                : Matcher.quoteReplacement(found.group()));
  }

  /** In a string, {@code R&D} and JavaScript's {@code ${name}} are only text. */
  private boolean isVariable(MatchResult found, Token.Kind place) {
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
    for (Matcher defined = DEFINED.matcher(text); defined.find(); ) {
      values.putIfAbsent(defined.group(1), defined.group(2));
      marked.add(defined.group(1));
    }
    NavigableMap<Integer, Token> tokens = tokens(text);
    for (Matcher found = MARKED.matcher(text); found.find(); ) {
      Token.Kind place = kindAt(tokens, found.start());
      char before = found.start() == 0 ? ' ' : text.charAt(found.start() - 1);
      // Prose has Q&A, and a string that starts with & is hardly text.
      boolean certain =
          place == Token.Kind.STRING
              ? found.group(2) != null && before == '\''
              : OUTSIDE_TEXT.contains(place) && !Character.isLetter(before);
      if (certain) {
        marked.add(nameIn(found));
      }
    }
  }

  private void giveValues(String text, List<Span> literal) {
    NavigableMap<Integer, Token> tokens = tokens(text);
    for (Matcher found = PLAIN.matcher(text); found.find(); ) {
      int start = found.start();
      if (kindAt(tokens, start) != Token.Kind.COMMENT
          && literal.stream().noneMatch(span -> span.start() <= start && start < span.end())) {
        guess(found.group(1), Placeholders.suiting(text, start, found.end()));
      }
    }
  }

  /** A place that demands a number or a schedule wins over those that any name would suit. */
  public void guess(String name, Optional<String> demanded) {
    String usual = Placeholders.name(name);
    if (!values.containsKey(name) || usual.equals(placeholders.get(name))) {
      placeholders.put(name, demanded.orElse(usual));
      values.put(name, demanded.orElse(usual));
    }
  }

  /** Defines a variable, under another name if this one has another value, and gives the name. */
  public String define(String wanted, String value) {
    String name = wanted;
    for (int number = 2;
        placeholders.containsKey(name) || !values.getOrDefault(name, value).equals(value);
        number++) {
      name = wanted + "_" + number;
    }
    values.put(name, value);
    return name;
  }

  /** A variable of its own for each thing that is guessed, since each has its own real value. */
  public String nameForGuess(String wanted, String origin) {
    String name = wanted;
    for (int number = 2; values.containsKey(name) && !given.contains(name); number++) {
      name = wanted + "_" + number;
    }
    return requireNonNullElse(namesOfGuesses.putIfAbsent(List.of(wanted, origin), name), name);
  }

  public boolean usesMadeUp(String written) {
    return PLAIN
        .matcher(written)
        .results()
        .anyMatch(found -> placeholders.containsKey(found.group(1)));
  }

  /**
   * The made-up variable of some scripts whose value stands in a text as a word, if there is one.
   */
  public Optional<String> madeUpValueIn(String text, String scripts) {
    return PLAIN
        .matcher(scripts)
        .results()
        .map(found -> found.group(1))
        .filter(name -> placeholders.containsKey(name))
        .distinct()
        .filter(name ->
            Pattern.compile(
                    "(?i)(?<!\\p{Alnum})"
                        + Pattern.quote(
                            requireNonNull(placeholders.get(name)).replaceAll("^['_]|'$", ""))
                        + "(?!\\p{Alnum})")
                .matcher(PLAIN.matcher(text).replaceAll(""))
                .find())
        .findFirst();
  }

  /** SQL that was built from made-up names, with their variables in their place again. */
  public String withoutMadeUpNames(String sql) {
    String text = sql;
    for (Map.Entry<String, String> madeUp : placeholders.entrySet()) {
      if (madeUp.getValue().startsWith(Placeholders.NAME_PREFIX)) {
        text =
            text.replaceAll(
                "(?i)\\b" + Pattern.quote(madeUp.getValue()) + "\\b", reference(madeUp.getKey()));
      }
    }
    return text;
  }

  public static String reference(String name) {
    return "{{ " + name + " }}";
  }

  private static String nameIn(MatchResult found) {
    return IntStream.rangeClosed(1, found.groupCount())
        .mapToObj(found::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  private static NavigableMap<Integer, Token> tokens(String text) {
    NavigableMap<Integer, Token> tokens = new TreeMap<>();
    Lexer.tokens(new Source("", text)).forEach(token -> tokens.put(token.span().start(), token));
    return tokens;
  }

  private static Token.Kind kindAt(NavigableMap<Integer, Token> tokens, int offset) {
    return requireNonNull(tokens.floorEntry(offset)).getValue().kind();
  }
}
