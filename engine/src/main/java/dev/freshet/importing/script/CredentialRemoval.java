package dev.freshet.importing.script;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.LikelyCredentials;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.PlaceholderForms;
import dev.freshet.project.jinja.Rendered;
import dev.freshet.sql.token.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the credentials out of scripts before they are imported, so that none reaches a file of the
 * workspace. Each becomes a variable with a made-up value, which no export accepts.
 */
public final class CredentialRemoval {
  private static final String BETWEEN_SCRIPTS = "\n;\n";
  private static final Pattern BEFORE_SESSION_VALUE =
      Pattern.compile("(?i)\\bSET\\s+\\w+\\s*=\\s*(?:'|\\$\\$)\\z");
  private static final int LOOK_BACK = 300;

  private final SortedMap<String, String> given;
  private final SortedMap<String, String> guesses;
  private final List<Diagnostic> problems;
  private final Set<String> taken;
  private final Map<String, String> namesByValue = new HashMap<>();

  private CredentialRemoval(OriginalScripts originals, Set<String> inUse) {
    given = new TreeMap<>(originals.variables());
    guesses = new TreeMap<>(originals.guesses());
    problems = new ArrayList<>(originals.problems());
    taken = new HashSet<>(Sets.union(inUse, Sets.union(given.keySet(), guesses.keySet())));
    for (OriginalScript script : originals.scripts()) {
      PlaceholderForms.PLAIN
          .matcher(script.text())
          .results()
          .forEach(use -> taken.add(use.group(1)));
    }
  }

  /** {@code inUse} are the variables that the workspace has already. */
  public static OriginalScripts from(OriginalScripts originals, Set<String> inUse) {
    return new CredentialRemoval(originals, inUse).clean(originals);
  }

  private OriginalScripts clean(OriginalScripts originals) {
    List<Template> templates =
        originals.scripts().stream()
            .map(script -> new Template(new Source(script.name(), script.text()), given))
            .toList();
    List<Credentials.Literal> shared = inSessionVariables(templates);
    List<OriginalScript> scripts = new ArrayList<>();
    int offset = 0;
    for (Template template : templates) {
      String text = template.filled().text();
      List<Credentials.Literal> found = new ArrayList<>(LikelyCredentials.in(text));
      for (Credentials.Literal each : shared) {
        if (each.start() >= offset && each.end() <= offset + text.length()) {
          found.add(
              new Credentials.Literal(each.setting(), each.start() - offset, each.end() - offset));
        }
      }
      scripts.add(
          without(Credentials.apart(found), originals.scripts().get(scripts.size()), template));
      offset += text.length() + BETWEEN_SCRIPTS.length();
    }
    Map.copyOf(given)
        .forEach((name, value) -> {
          if (LikelyCredentials.isOne(name, value)) {
            blankOut(name, value);
          } else {
            LikelyCredentials.in(value)
                .forEach(part -> blankOut(name, value.substring(part.start(), part.end())));
          }
        });
    return new OriginalScripts(scripts, given, guesses, problems, originals.passedOver());
  }

  /** One script may SET a variable that only another shows to be a credential. */
  private static List<Credentials.Literal> inSessionVariables(List<Template> templates) {
    String all =
        templates.stream().map(each -> each.filled().text()).collect(joining(BETWEEN_SCRIPTS));
    return Credentials.in(all).stream()
        .filter(literal ->
            BEFORE_SESSION_VALUE
                .matcher(all)
                .region(Math.max(0, literal.start() - LOOK_BACK), literal.start())
                .find())
        .toList();
  }

  private OriginalScript without(
      List<Credentials.Literal> found, OriginalScript script, Template template) {
    if (found.isEmpty()) {
      return script;
    }
    Rendered rendered = script.rendered();
    IntFunction<Token.Kind> kinds = PlaceholderForms.kinds(script.text());
    List<Rendered.Change> changes = new ArrayList<>();
    for (Credentials.Literal literal : found) {
      Span filled = template.filled().span(literal.start(), literal.end());
      Span place = template.toWritten(filled);
      Matcher variable = PlaceholderForms.PLAIN.matcher(place.text());
      String outcome;
      if (variable.matches()) {
        blankOut(variable.group(1), filled.text());
        outcome = howToGive(variable.group(1));
      } else if (kinds.apply(place.start()) == Token.Kind.COMMENT) {
        changes.add(
            rendered.change(place.start(), place.end(), Credentials.stars(place.text()), null));
        outcome = "The comment has stars in its place.";
      } else {
        String name = namesByValue.computeIfAbsent(filled.text(), _ -> define(literal.setting()));
        changes.add(rendered.change(place.start(), place.end(), Variables.reference(name), name));
        outcome = howToGive(name);
      }
      problems.add(
          new Diagnostic(
              Diagnostic.Severity.WARNING,
              rendered.toWritten(place.start(), place.end()),
              "What looks like a credential was not copied. " + outcome,
              null));
    }
    return new OriginalScript(
        script.home(), rendered.with(changes), script.ordered(), script.guesses());
  }

  private static String howToGive(String name) {
    return "The variable %s stands for it. To export or deploy, pass --var %1$s=VALUE."
        .formatted(name);
  }

  private String define(String setting) {
    String wanted = setting.toLowerCase(Locale.ROOT).replaceFirst("^(?=\\d)", "_");
    String name = wanted;
    for (int number = 2; !taken.add(name); number++) {
      name = wanted + "_" + number;
    }
    guesses.put(name, LikelyCredentials.blank(name));
    return name;
  }

  /** The value may hold more than the secret, such as its quotes or the rest of a URL. */
  private void blankOut(String variable, String secret) {
    String value = given.containsKey(variable) ? given.remove(variable) : guesses.get(variable);
    if (value != null) {
      guesses.put(variable, value.replace(secret, LikelyCredentials.blank(variable)));
    }
  }
}
