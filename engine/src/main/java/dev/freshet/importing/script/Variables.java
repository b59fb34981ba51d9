package dev.freshet.importing.script;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.project.OriginalScript;
import dev.freshet.project.PlaceholderForms;
import dev.freshet.project.Placeholders;
import dev.freshet.sql.token.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of the scripts' variables, with one made up for each that has none. */
public final class Variables {
  private static final Pattern PLAIN = PlaceholderForms.PLAIN;

  /** Every variable so far. */
  public final SortedMap<String, String> values = new TreeMap<>();

  /** Those whose values are made up. */
  public final SortedMap<String, String> placeholders = new TreeMap<>();

  private final Map<List<String>, String> namesOfGuesses = new HashMap<>();

  private final Set<String> given;

  /** The guesses are those that templates have computed with already. */
  public Variables(Map<String, String> given, Map<String, String> guesses) {
    this.given = Set.copyOf(given.keySet());
    values.putAll(guesses);
    values.putAll(given);
    placeholders.putAll(guesses);
  }

  /** Makes up the values that a script lacks. Braces that it has as mere text need none. */
  public void complete(OriginalScript script) {
    String text = script.text();
    IntFunction<Token.Kind> kinds = null;
    for (Matcher found = PLAIN.matcher(text); found.find(); ) {
      String name = found.group(1);
      if (isOpen(name)
          && !script.rendered().between(found.start(), found.end()).getFirst().copied()) {
        kinds = kinds == null ? PlaceholderForms.kinds(text) : kinds;
        if (kinds.apply(found.start()) != Token.Kind.COMMENT) {
          guess(name, Placeholders.suiting(text, found.start(), found.end()));
        }
      }
    }
  }

  private boolean isOpen(String name) {
    return !values.containsKey(name) || Placeholders.name(name).equals(placeholders.get(name));
  }

  /** A place that demands a number or a schedule wins over those that any name would suit. */
  public void guess(String name, Optional<String> demanded) {
    String usual = Placeholders.name(name);
    if (isOpen(name)) {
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
    return PlaceholderForms.reference(name);
  }
}
