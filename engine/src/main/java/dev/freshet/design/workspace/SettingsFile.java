package dev.freshet.design.workspace;

import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What freshet.yaml says itself for one environment, or with none for all, and the edits of that.
 * An edit gives the new text, or throws an {@link InputException} if that would not be valid.
 */
public record SettingsFile(String text, @Nullable String environment) {
  private static final String ENVIRONMENTS = "environments";
  private static final String VARIABLES = "variables";

  /** Throws an {@link InputException} if the text is not valid. */
  public Settings settings() {
    return Settings.read(new Source(Snapshot.SETTINGS, text), environment);
  }

  /** The value as written, unless it is inherited. */
  public Optional<String> value(String key) {
    return at(path(key)).map(YamlNode::text);
  }

  public SequencedMap<String, String> variables() {
    SequencedMap<String, String> values = new LinkedHashMap<>();
    at(path(VARIABLES))
        .ifPresent(node ->
            node.entries().forEach(entry -> values.put(entry.key().text(), entry.value().text())));
    return values;
  }

  /** A blank value is inherited. */
  public String withValue(String key, String value) {
    return value.isBlank() ? without(path(key)) : with(path(key), YamlEdits.scalar(value.strip()));
  }

  public String withVariable(String name, String value) {
    if (!name.matches("[A-Za-z_][\\w.]*")) {
      throw new InputException(
          "A variable's name has letters, digits and _, and does not start with a digit.");
    }
    return with(path(VARIABLES, name), YamlEdits.scalar(value));
  }

  public String withoutVariable(String name) {
    return without(path(VARIABLES, name));
  }

  public String withEnvironment(String name) {
    if (!name.matches("\\w[\\w-]*")) {
      throw new InputException("An environment's name has letters, digits, _ and -.");
    } else if (settings().environments().contains(name)) {
      throw new InputException("There is an environment " + name + " already.");
    }
    return with(List.of(ENVIRONMENTS, name), "{}");
  }

  public String withoutEnvironment() {
    return checked(YamlEdits.removeAt(root(), path()).map(edit -> edit.applyTo(text)).orElse(text));
  }

  private String with(List<String> path, String value) {
    return checked(YamlEdits.setAt(root(), path, value).applyTo(text));
  }

  /** An environment outlasts its last key. */
  private String without(List<String> path) {
    var edited =
        new SettingsFile(
            YamlEdits.removeAt(root(), path).map(edit -> edit.applyTo(text)).orElse(text),
            environment);
    return environment != null && edited.at(path()).isEmpty()
        ? with(path(), "{}")
        : checked(edited.text);
  }

  private static String checked(String text) {
    Settings.read(new Source(Snapshot.SETTINGS, text), null);
    return text;
  }

  private List<String> path(String... keys) {
    return Stream.concat(
            environment == null ? Stream.empty() : Stream.of(ENVIRONMENTS, environment),
            Stream.of(keys))
        .toList();
  }

  private Optional<YamlNode> at(List<String> path) {
    Optional<YamlNode> node = Optional.of(root());
    for (String key : path) {
      node = node.flatMap(mapping -> mapping.get(key));
    }
    return node;
  }

  private YamlNode root() {
    return YamlNode.parse(new Source(Snapshot.SETTINGS, text));
  }
}
