package dev.freshet.design;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.freshet.account.cost.CostModel;
import dev.freshet.design.text.Template;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What freshet.yaml says, for one environment. Names are folded as SQL folds them.
 *
 * @param name the title, which is empty if none is given
 * @param madeUp the variables that still have the value which an import made up
 * @param suspended the tasks to leave suspended, each where it is written
 * @param environments the names of all that the file defines
 */
public record Settings(
    String name,
    ZoneId timezone,
    String database,
    String schema,
    String role,
    SortedMap<String, String> variables,
    Set<String> madeUp,
    List<Name> suspended,
    boolean lenient,
    List<String> environments,
    CostModel costs) {
  public static final int FORMAT = 1;
  public static final String DEFAULT_ROLE = "ACCOUNTADMIN";

  /** The key that lists the values which an import made up. */
  public static final String MADE_UP = "made_up";

  private static final List<String> OVERRIDABLE =
      List.of(
          "name",
          "timezone",
          "database",
          "schema",
          "role",
          "variables",
          "suspended",
          "lenient",
          "prices",
          "durations");
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of("format", "environments", MADE_UP, ProjectSettings.KEY),
              OVERRIDABLE.stream())
          .toList();

  /** Reads the file, checking every environment and applying the one named. */
  public static Settings read(Source source, @Nullable String environment) {
    YamlNode root = YamlNode.parse(source).requireFormat(FORMAT).allowOnly(KEYS);
    root.get(ProjectSettings.KEY).ifPresent(project -> project.allowOnly(ProjectSettings.KEYS));
    List<YamlNode.Entry> environments =
        root.get("environments").map(YamlNode::entries).orElse(List.of());
    List<String> names = environments.stream().map(entry -> entry.key().text()).toList();
    Settings usual =
        new Settings(
            "",
            ZoneId.of("UTC"),
            "DEMO",
            "PUBLIC",
            DEFAULT_ROLE,
            new TreeMap<>(),
            Set.of(),
            List.of(),
            false,
            names,
            CostModel.USUAL);
    Settings base = usual.overriddenBy(root, root);
    List<Settings> all =
        environments.stream()
            .map(entry -> base.overriddenBy(entry.value().allowOnly(OVERRIDABLE), root))
            .toList();
    if (environment == null) {
      return base;
    } else if (names.contains(environment)) {
      return all.get(names.indexOf(environment));
    }
    String known =
        names.isEmpty()
            ? "Define it under the key environments."
            : "It has " + String.join(", ", names) + ".";
    throw new InputException(
        source.name()
            + " has no environment '"
            + environment
            + "'. "
            + requireNonNullElse(Suggestions.didYouMean(environment, names), known));
  }

  /** Where a pipeline file starts. */
  public Scope scope() {
    return new Scope(database, schema, role, null);
  }

  private Settings overriddenBy(YamlNode node, YamlNode root) {
    Map<String, String> given = texts(node, "variables");
    SortedMap<String, String> values = new TreeMap<>(variables);
    values.putAll(given);
    // Any other value is a real one, and so is whatever an environment gives.
    SortedSet<String> guesses = new TreeSet<>(madeUp);
    guesses.removeAll(given.keySet());
    texts(node, MADE_UP)
        .forEach((variable, guess) -> {
          if (guess.equals(given.get(variable))) {
            guesses.add(variable);
          }
        });
    List<YamlNode> stopped =
        node.get("suspended")
            .or(() -> root.get("suspended"))
            .map(YamlNode::items)
            .orElse(List.of());
    String newDatabase = node.get("database").map(Settings::identifier).orElse(database);
    String newSchema = node.get("schema").map(Settings::identifier).orElse(schema);
    var scope = new Scope(newDatabase, newSchema, role, null);
    return new Settings(
        node.get("name").map(YamlNode::text).orElse(name),
        node.get("timezone").map(Settings::zone).orElse(timezone),
        newDatabase,
        newSchema,
        node.get("role").map(Settings::identifier).orElse(role),
        Collections.unmodifiableSortedMap(values),
        Collections.unmodifiableSet(guesses),
        stopped.stream()
            .map(item ->
                sqlName(item, new Template(new Source("", item.text()), values).filled().text()))
            .toList(),
        node.get("lenient").map(YamlNode::bool).orElse(lenient),
        environments,
        CostSettings.read(
            node, costs, task -> scope.resolve(ObjectKind.TASK, sqlName(task)).toString()));
  }

  private static Map<String, String> texts(YamlNode node, String key) {
    return node.get(key).map(YamlNode::entries).orElse(List.of()).stream()
        .collect(toMap(entry -> entry.key().text(), entry -> entry.value().text()));
  }

  private static ZoneId zone(YamlNode node) {
    SortedSet<String> known = new TreeSet<>(ZoneId.getAvailableZoneIds());
    String hint = "Use an IANA name, such as Europe/Paris.";
    return known.stream()
        .filter(node.text()::equalsIgnoreCase)
        .findFirst()
        .map(ZoneId::of)
        .orElseThrow(() ->
            node.error(
                "Unknown time zone '" + node.text() + "'.",
                requireNonNullElse(Suggestions.didYouMean(node.text(), known), hint)));
  }

  private static String identifier(YamlNode node) {
    Name name = sqlName(node);
    if (name.parts().size() > 1) {
      throw node.error(
          "Expected a name without dots.",
          "Give the database and the schema each under its own key.");
    }
    return name.last();
  }

  private static Name sqlName(YamlNode node) {
    return sqlName(node, node.text());
  }

  private static Name sqlName(YamlNode node, String text) {
    try {
      return new Name(Parser.name(text).parts(), null, node.span());
    } catch (SqlException e) {
      throw node.error(
          "'" + node.text() + "' is not a name in SQL.",
          "If it needs double quotes, write '\"" + node.text() + "\"'.");
    }
  }
}
