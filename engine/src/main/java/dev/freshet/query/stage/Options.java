package dev.freshet.query.stage;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.function.text.Patterns;
import dev.freshet.query.run.Host;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Property;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The {@code NAME = value} options of a statement, a stage or a format, as text. */
public record Options(Map<String, String> values) {
  public static final Options NONE = new Options(Map.of());

  public static Options of(List<Property> properties, Host host) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Property property : properties) {
      String value = text(property.value(), host);
      String earlier = values.put(property.name().text(), value);
      // Teams have shipped file formats that say the same thing twice.
      if (earlier != null && !earlier.equals(value)) {
        throw ErrorCode.INVALID_PROPERTY.at(
            property.span(), "duplicate property '" + property.name().text() + "'");
      }
    }
    return new Options(values);
  }

  public static Options of(CatalogObject object) {
    return new Options(object.state().properties());
  }

  /** A value as an object keeps it. A name keeps the quotes that it needs. */
  public static String text(Property.Value value, Host host) {
    return switch (value) {
      case Property.Variable variable ->
          String.valueOf(host.constant(variable.expr()).asText(host.zone()));
      case Property.Word word ->
          host.name(word.name()).stream()
              .map(part -> part.matches("[A-Z_][A-Z0-9_$]*") ? part : Identifiers.quote(part))
              .collect(joining("."));
      default -> value.text();
    };
  }

  /** These options, and where they are silent some others. */
  public Options over(Options defaults) {
    Map<String, String> both = new LinkedHashMap<>(defaults.values);
    both.putAll(values);
    return new Options(both);
  }

  /** Fails for an option that is not among some names, which have spaces between them. */
  public Options allowing(String names) {
    List<String> known = List.of(names.strip().split("\\s+"));
    for (String name : values.keySet()) {
      if (!known.contains(name)) {
        throw ErrorCode.INVALID_PROPERTY
            .error("invalid parameter '" + name + "'")
            .suggesting(name, known);
      }
    }
    return this;
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public @Nullable String text(String name) {
    return values.get(name);
  }

  public String text(String name, String otherwise) {
    return values.getOrDefault(name, otherwise);
  }

  /** A keyword in upper case, which must match a pattern. */
  public String word(String name, String otherwise, String pattern) {
    String word = text(name, otherwise).toUpperCase(Locale.ROOT);
    if (!word.matches(pattern)) {
      throw invalid(name);
    }
    return word;
  }

  public boolean flag(String name, boolean otherwise) {
    return word(name, String.valueOf(otherwise), "TRUE|FALSE").equals("TRUE");
  }

  public long number(String name, long otherwise) {
    return has(name) ? Long.parseLong(word(name, "", "\\d{1,18}")) : otherwise;
  }

  /** The values in brackets, or a lone value. */
  public List<String> list(String name, List<String> otherwise, Host host) {
    String text = text(name);
    if (text == null) {
      return otherwise;
    }
    return bracketed(name)
        .map(group -> group.items().stream().map(item -> text(item, host)).toList())
        .orElse(List.of(text));
  }

  /** The options in brackets, or none. */
  public Options group(String name, Host host) {
    if (!has(name)) {
      return NONE;
    }
    return of(bracketed(name).orElseThrow(() -> invalid(name)).properties(), host);
  }

  Optional<Property.Group> bracketed(String name) {
    String text = text(name, "");
    return text.startsWith("(") && Parser.value(text) instanceof Property.Group group
        ? Optional.of(group)
        : Optional.empty();
  }

  /** Tests whole paths against PATTERN, if it is given. */
  public Predicate<String> pattern() {
    String regex = text("PATTERN");
    return regex == null ? _ -> true : Patterns.compile(regex, 0)::matches;
  }

  public SqlException invalid(String name) {
    return ErrorCode.INVALID_VALUE.error(
        "invalid value [" + text(name) + "] for parameter '" + name + "'");
  }
}
