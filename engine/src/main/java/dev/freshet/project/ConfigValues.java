package dev.freshet.project;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.jinja.Rendered;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A mapping in another tool's file of settings. What Freshet has no use for is passed over. */
public record ConfigValues(Source source, Map<String, Object> values) {
  private static final Pattern SECTION = Pattern.compile("\\s*\\[([\\w.]+)].*");
  private static final Pattern SETTING =
      Pattern.compile("(?m)^[ \t]*(\\[[\\w.]+].*)|^[ \t]*([\\w.-]+)[ \t]*=[ \t]*(\\[[^\\]]*]|.*)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

  public static ConfigValues ofYaml(Rendered yaml) {
    Source source = yaml.source();
    var settings =
        LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setAllowDuplicateKeys(true)
            .setBufferSize(yaml.text().length() + 1)
            .build();
    try {
      return new ConfigValues(source, Map.of())
          .mapping(new Load(settings).loadFromString(yaml.text()), "");
    } catch (MarkedYamlEngineException e) {
      int at = yaml.text().offsetByCodePoints(0, e.getProblemMark().map(Mark::getIndex).orElse(0));
      throw new InputException(
          Diagnostic.error(
              yaml.toWritten(at, at), "This is not valid YAML: " + e.getProblem() + "."));
    } catch (YamlEngineException | StackOverflowError _) {
      throw new InputException(
          Diagnostic.error(
              source.span(0, 0),
              "This is not YAML that Freshet can read. Look for a stray character, or an alias that"
                  + " holds itself."));
    }
  }

  /** Flyway's two formats, as full names with dots. A list has commas between its items. */
  static ConfigValues ofProperties(Source source) {
    Map<String, Object> values = new LinkedHashMap<>();
    String section = "";
    for (Matcher line = SETTING.matcher(source.text()); line.find(); ) {
      if (line.group(1) != null) {
        section = SECTION.matcher(line.group(1)).replaceFirst("$1.");
      } else if (source.name().endsWith(".toml") && line.group(3).matches("(?s)[\\[\"'].*")) {
        values.put(
            section + line.group(2),
            QUOTED
                .matcher(line.group(3))
                .results()
                .limit(line.group(3).startsWith("[") ? Long.MAX_VALUE : 1)
                .map(item -> Objects.requireNonNullElse(item.group(1), item.group(2)))
                .collect(Collectors.joining(",")));
      } else {
        values.put(section + line.group(2), line.group(3).strip());
      }
    }
    return new ConfigValues(source, values);
  }

  private ConfigValues mapping(@Nullable Object value, String key) {
    if (value != null && !(value instanceof Map<?, ?>)) {
      throw error(key, "Expected keys with values here.");
    }
    Map<String, Object> entries = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((name, item) -> entries.put(String.valueOf(name), item));
    }
    return new ConfigValues(source, entries);
  }

  public ConfigValues under(String key) {
    return mapping(values.get(key), key);
  }

  /** The value of the first of these keys that has one. */
  Optional<String> text(String... keys) {
    return Stream.of(keys)
        .map(values::get)
        .filter(Objects::nonNull)
        .findFirst()
        .map(String::valueOf);
  }

  /** The key that is this name, in any letter case. */
  Optional<String> keyLike(String name) {
    return values.keySet().stream().filter(name::equalsIgnoreCase).findFirst();
  }

  Span placeOf(String word) {
    int at = source.text().indexOf(word);
    return at < 0 ? source.span(0, 0) : source.span(at, at + word.length());
  }

  InputException error(String word, String message) {
    return new InputException(Diagnostic.error(placeOf(word), message));
  }

  /** Adds each value that is neither a list nor a map, under its names with dots between them. */
  static void flatten(String prefix, Map<?, ?> values, Map<String, String> into) {
    if (prefix.length() > 500 || into.size() > 100_000) {
      throw new InputException(
          "The variables are too many or too deeply nested. Look for a YAML alias that holds"
              + " itself.");
    }
    values.forEach((key, value) -> {
      if (value instanceof Map<?, ?> inner) {
        flatten(prefix + key + ".", inner, into);
      } else if (value != null
          && !(value instanceof List<?>)
          && (prefix + key).matches("[A-Za-z_][\\w.-]*")) {
        into.put(
            prefix + key,
            value instanceof Boolean truth ? (truth ? "True" : "False") : value.toString());
      }
    });
  }
}
