package dev.freshet.design;

import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.project.ConfigValues;
import dev.freshet.project.ProjectOptions;
import dev.freshet.project.ScriptProject;
import dev.freshet.project.Tool;
import dev.freshet.project.jinja.Rendered;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The key {@code project} of freshet.yaml, which says that the folder is a team's own. */
public final class ProjectSettings {
  public static final String KEY = "project";

  /** The settings of a project that has no freshet.yaml. */
  public static final String UNSTATED = "format: " + Settings.FORMAT + "\n" + KEY + ": {}\n";

  static final List<String> KEYS = List.of("kind", "folders", "variables");

  private ProjectSettings() {}

  /** The settings, for an environment that may instead be a target of a DCM project. */
  public static Settings settingsOf(Snapshot files, @Nullable String environment) {
    Source source = files.source(Snapshot.SETTINGS);
    Settings usual = Settings.read(source, null);
    return environment != null && usual.environments().contains(environment)
        ? Settings.read(source, environment)
        : usual;
  }

  /** Reads and renders the scripts. Throws an {@link InputException} if there are none to read. */
  public static ScriptProject scriptsOf(Snapshot files, @Nullable String environment) {
    Settings settings = settingsOf(files, environment);
    YamlNode node =
        YamlNode.parse(files.source(Snapshot.SETTINGS))
            .get(KEY)
            .orElse(YamlNode.parse(new Source("", "")));
    Map<String, Object> variables =
        new LinkedHashMap<>(
            ConfigValues.ofYaml(Rendered.plain(files.source(Snapshot.SETTINGS)))
                .under(KEY)
                .under("variables")
                .values());
    variables.putAll(settings.variables());
    List<String> folders =
        node.get("folders").map(YamlNode::items).orElse(List.of()).stream()
            .map(YamlNode::text)
            .toList();
    Map<String, String> texts = new LinkedHashMap<>(files.texts());
    texts.keySet().removeIf(Snapshot::isOwn);
    ScriptProject project =
        ScriptProject.of(
            texts,
            "",
            new ProjectOptions(
                node.get("kind").map(ProjectSettings::tool).orElse(null),
                folders,
                variables,
                environment));
    List<String> known =
        Stream.concat(settings.environments().stream(), project.settings().targets().stream())
            .toList();
    if (environment != null
        && !settings.environments().contains(environment)
        && project.settings().targets().stream().noneMatch(environment::equalsIgnoreCase)) {
      throw new InputException(
          "The project has no environment '"
              + environment
              + "'. "
              + (known.isEmpty()
                  ? "Define it under environments in freshet.yaml."
                  : "It has " + String.join(", ", known) + "."));
    }
    return project;
  }

  private static Tool tool(YamlNode node) {
    return Stream.of(Tool.values())
        .filter(tool -> tool.id().equalsIgnoreCase(node.text()))
        .findFirst()
        .orElseThrow(() ->
            node.error(
                "Unknown kind of project '" + node.text() + "'.",
                "Use schemachange, flyway, dcm or plain."));
  }

  /** With values that outrank those of freshet.yaml, in whichever environment. */
  public static Snapshot withVariables(
      Snapshot files, Map<String, String> values, @Nullable String environment) {
    Snapshot result = files;
    boolean declared =
        environment != null
            && Settings.read(files.source(Snapshot.SETTINGS), null)
                .environments()
                .contains(environment);
    for (Map.Entry<String, String> value : values.entrySet()) {
      List<String> path =
          declared
              ? List.of(
                  "environments", Objects.requireNonNull(environment), "variables", value.getKey())
              : List.of("variables", value.getKey());
      result =
          result.edited(
              List.of(
                  YamlEdits.setAt(
                      YamlNode.parse(result.source(Snapshot.SETTINGS)),
                      path,
                      YamlEdits.scalar(value.getValue()))));
    }
    return result;
  }
}
