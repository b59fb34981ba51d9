package dev.freshet.design.workspace;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.LikelyCredentials;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.PlaceholderForms;
import dev.freshet.project.ProjectFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The credentials of a workspace: those in its SQL, and the variables that stand for one. */
public final class WorkspaceCredentials {
  private static final Pattern SECRET =
      Pattern.compile("(?i)password|passphrase|secret$|token$|private.?key$");
  private static final String QUOTED = "\"[^\"\\n]*\"|'[^'\\n]*'";
  private static final String BARE = "[^\\s{\\[|>#][^\\s,}&]*+(?=[ \\t]*(?:[,}&#\\n]|$))";
  private static final Pattern SETTING =
      Pattern.compile(
          "(?<![\\w-])([\\w-]++)([ \\t]*=[ \\t]*|:[ \\t]+)(" + QUOTED + "|" + BARE + ")");

  private record Hidden(Optional<Design> design) {}

  private WorkspaceCredentials() {}

  /**
   * The design with its credentials replaced by asterisks. This is what Freshet runs and stores.
   */
  public static Design hiddenIn(Design design) {
    Hidden hidden =
        design.derived(
            Hidden.class,
            same ->
                new Hidden(
                    Optional.of(hiddenIn(same.snapshot()))
                        .filter(texts -> !texts.hasPipelineOf(same.snapshot()))
                        .map(same::after)));
    return hidden
        .design()
        .map(same ->
            same.after(hiddenIn(design.snapshot()))
                .resuming(
                    design.objects().stream()
                        .map(DesignObject::id)
                        .filter(id -> !design.isSuspended(id))
                        .toList()))
        .orElse(design);
  }

  public static Snapshot hiddenIn(Snapshot snapshot) {
    return replaced(snapshot, (_, value) -> Credentials.stars(value));
  }

  /** The function is given each credential's setting and value. */
  public static Snapshot replaced(Snapshot snapshot, BinaryOperator<String> replacement) {
    SortedMap<String, String> texts = new TreeMap<>();
    Map<String, String> variables = new HashMap<>();
    boolean isProject = snapshot.isProject();
    snapshot
        .texts()
        .forEach((path, text) -> {
          texts.put(path, Credentials.replace(text, replacement));
          variables.putAll(
              Credentials.variablesIn(isProject ? PlaceholderForms.withAllPlain(text) : text));
        });
    if (isProject) {
      texts.replaceAll((path, text) ->
          ProjectFiles.isSettings(path) || path.equals(Snapshot.SETTINGS)
              ? inToolSettings(text, variables.keySet(), replacement)
              : text);
    }
    var replaced = new Snapshot(texts);
    if (replaced.texts().getOrDefault(Snapshot.SETTINGS, "").contains("<")) {
      // An import has marked these, and only it can tell what they stand for.
      entriesOf(replaced).stream()
          .filter(
              entry -> entry.value().text().contains(LikelyCredentials.blank(entry.key().text())))
          .forEach(entry ->
              variables.putIfAbsent(
                  entry.key().text(),
                  entry.key().text().toUpperCase(Locale.ROOT).replaceAll("\\W", "_")));
    }
    if (variables.isEmpty()) {
      return replaced;
    }
    List<TextEdit> edits = new ArrayList<>();
    for (YamlNode.Entry entry : entriesOf(replaced)) {
      String setting = variables.get(entry.key().text());
      if (setting != null) {
        String value = entry.value().text();
        int quote = value.matches("(?s)'.*'") ? 1 : 0;
        int end = value.length() - quote;
        String other =
            value.substring(0, quote)
                + replacement.apply(setting, value.substring(quote, end))
                + value.substring(end);
        Span place = entry.value().span();
        edits.add(
            TextEdit.replace(
                place, YamlEdits.scalar(other) + (place.text().endsWith("\n") ? "\n" : "")));
      }
    }
    return replaced.edited(TextEdit.fromLastToFirst(edits));
  }

  /** Another tool's settings hold its own login, and the values of variables. */
  private static String inToolSettings(
      String text, Set<String> variables, BinaryOperator<String> replacement) {
    Set<String> names =
        variables.stream()
            .map(name -> name.substring(name.lastIndexOf('.') + 1))
            .collect(Collectors.toSet());
    return SETTING
        .matcher(text)
        .replaceAll(found -> {
          String key = found.group(1);
          String value = found.group(3);
          if (!names.contains(key)
              && (!SECRET.matcher(key).find() || value.matches("(?i)\\d{1,4}|true|false"))) {
            return Matcher.quoteReplacement(found.group());
          }
          boolean quoted = value.startsWith("'") || value.startsWith("\"");
          String quote = quoted ? value.substring(0, 1) : found.group(2).contains(":") ? "'" : "";
          return Matcher.quoteReplacement(
              key
                  + found.group(2)
                  + quote
                  + replacement.apply(key, quoted ? value.substring(1, value.length() - 1) : value)
                  + quote);
        });
  }

  /** What gives a variable a value, in any environment. */
  private static List<YamlNode.Entry> entriesOf(Snapshot snapshot) {
    try {
      YamlNode root = YamlNode.parse(snapshot.source(Snapshot.SETTINGS));
      return Stream.of("variables", "environments", Settings.MADE_UP)
          .flatMap(key -> root.get(key).stream())
          .flatMap(WorkspaceCredentials::textsUnder)
          .toList();
    } catch (InputException _) {
      // Nothing is run or exported with settings that cannot be read.
      return List.of();
    }
  }

  private static Stream<YamlNode.Entry> textsUnder(YamlNode node) {
    return node.isMapping()
        ? node.entries().stream()
            .flatMap(entry -> entry.value().isText() ? Stream.of(entry) : textsUnder(entry.value()))
        : Stream.empty();
  }
}
