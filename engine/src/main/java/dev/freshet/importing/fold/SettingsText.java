package dev.freshet.importing.fold;

import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Source;
import java.util.List;
import java.util.Map;

/** Edits to the text of freshet.yaml. What it already says is kept. */
public final class SettingsText {
  private SettingsText() {}

  public static String with(String text, String key, String value) {
    return YamlEdits.set(parse(text), key, YamlEdits.scalar(value)).applyTo(text);
  }

  public static String withSuspended(String text, List<String> tasks) {
    if (parse(text).get("suspended").isEmpty()) {
      return withBlock(
          text, "suspended", tasks.stream().map(task -> "- " + YamlEdits.scalar(task)).toList());
    }
    String result = text;
    for (String task : tasks) {
      result = YamlEdits.append(parse(result), "suspended", YamlEdits.scalar(task)).applyTo(result);
    }
    return result;
  }

  public static String withVariables(String text, Map<String, String> values) {
    return withEntries(text, "variables", values);
  }

  public static String withMadeUp(String text, Map<String, String> values) {
    return withEntries(text, Settings.MADE_UP, values)
        .replaceFirst(
            "(?m)^" + Settings.MADE_UP + ":$",
            "$0 # Nothing is exported with these values. Give the real ones under variables.");
  }

  private static String withEntries(String text, String key, Map<String, String> values) {
    if (parse(text).get(key).isEmpty()) {
      return withBlock(
          text,
          key,
          values.entrySet().stream()
              .map(entry -> entry.getKey() + ": " + YamlEdits.scalar(entry.getValue()))
              .toList());
    }
    String result = text;
    for (Map.Entry<String, String> entry : values.entrySet()) {
      YamlNode known = parse(result).require(key);
      if (known.get(entry.getKey()).isEmpty()) {
        result =
            YamlEdits.set(known, entry.getKey(), YamlEdits.scalar(entry.getValue()))
                .applyTo(result);
      }
    }
    return result;
  }

  /** Adds a key that is missing or empty, with all its lines at once. */
  private static String withBlock(String text, String key, List<String> lines) {
    if (lines.isEmpty()) {
      return text;
    }
    String withoutKey =
        YamlEdits.remove(parse(text), key).map(edit -> edit.applyTo(text)).orElse(text);
    return withoutKey.stripTrailing() + "\n" + key + ":\n" + String.join("\n", lines).indent(2);
  }

  private static YamlNode parse(String text) {
    return YamlNode.parse(new Source(Snapshot.SETTINGS, text));
  }
}
