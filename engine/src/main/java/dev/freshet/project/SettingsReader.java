package dev.freshet.project;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.project.jinja.Jinja;
import dev.freshet.project.jinja.Rendered;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognises a project's tool from its files, and reads what that tool is told. */
final class SettingsReader {
  private final ProjectReader project;
  private final ProjectOptions options;

  SettingsReader(ProjectReader project, ProjectOptions options) {
    this.project = project;
    this.options = options;
  }

  ToolSettings read() {
    List<String> files =
        project.paths().stream()
            .filter(ProjectFiles::isSettings)
            .filter(path ->
                toolOf(path) != Tool.PLAIN
                    && (options.tool() == null || options.tool() == toolOf(path)))
            .sorted(Comparator.comparingInt(path -> ProjectFiles.folderOf(path).length()))
            .toList();
    ToolSettings found;
    if (files.isEmpty()) {
      boolean versioned =
          project.paths().stream()
              .anyMatch(path -> ProjectFiles.isScript(path) && ScriptOrder.isMigration(path));
      found =
          ToolSettings.unstated(
              Objects.requireNonNullElse(
                  options.tool(), versioned ? Tool.SCHEMACHANGE : Tool.PLAIN));
    } else {
      String top = ProjectFiles.folderOf(files.getFirst());
      if (!files.stream().allMatch(path -> path.startsWith(top))) {
        throw new InputException(
            "This folder holds several projects: "
                + Words.some(files.stream().map(path -> project.source(path).name()).toList(), 4)
                + ". Name the folder of one.");
      }
      found = read(files.getFirst());
    }
    return options.folders().isEmpty()
        ? found
        : found.in(options.folders().stream().map(SettingsReader::statedFolder).toList());
  }

  private static String statedFolder(String folder) {
    return folderAt("", folder)
        .orElseThrow(() ->
            new InputException(
                "The folder " + folder + " is outside the project. Freshet reads nothing there."));
  }

  private static Optional<String> folderAt(String base, String path) {
    return ProjectFiles.resolve(base, path).map(found -> found.isEmpty() ? "" : found + "/");
  }

  private Tool toolOf(String path) {
    String name = ProjectFiles.nameOf(path);
    if (name.startsWith("manifest")) {
      return project.source(path).text().toUpperCase(Locale.ROOT).contains("DCM_PROJECT")
          ? Tool.DCM
          : Tool.PLAIN;
    }
    return name.startsWith("flyway") ? Tool.FLYWAY : Tool.SCHEMACHANGE;
  }

  private ToolSettings read(String path) {
    Source source = project.source(path);
    return switch (toolOf(path)) {
      case DCM -> dcm(path, ConfigValues.ofYaml(Rendered.plain(source)));
      case FLYWAY -> flyway(path, ConfigValues.ofProperties(source));
      default -> schemachange(path);
    };
  }

  /** The tools take a path from where they are run, which is that file's folder or one above it. */
  private String folder(String file, ConfigValues config, String written) {
    String home = ProjectFiles.folderOf(file);
    List<String> parts = List.of(written.split("/"));
    return Stream.concat(
            Stream.of(folderAt(home, written), folderAt("", written)),
            IntStream.rangeClosed(1, parts.size())
                .filter(_ -> !parts.contains(".."))
                .mapToObj(skipped ->
                    folderAt(home, String.join("/", parts.subList(skipped, parts.size())))))
        .flatMap(Optional::stream)
        .filter(folder -> project.paths().stream().anyMatch(path -> path.startsWith(folder)))
        .findFirst()
        .or(() -> folderAt(home, written))
        .orElseThrow(() ->
            config.error(
                written,
                "This folder is outside the project. Name the folder that holds both it and this"
                    + " file."));
  }

  private ToolSettings schemachange(String path) {
    Map<String, String> guessed = new HashMap<>();
    ConfigValues all =
        ConfigValues.ofYaml(
            new Jinja(
                    new Jinja.Host() {
                      @Override
                      public Optional<String> environmentVariable(String name) {
                        return project.given(name);
                      }

                      @Override
                      public Optional<String> instead(String variable, Span place) {
                        return Optional.of(guessed.computeIfAbsent(variable, Placeholders::name));
                      }
                    })
                .render(project.source(path), Map.of()));
    // The second version of the file has a section for each of the two programs.
    ConfigValues config =
        all.values().containsKey("schemachange") ? all.under("schemachange") : all;
    Map<String, Object> variables = new LinkedHashMap<>(config.under("vars").values());
    variables.values().removeIf(guessed::containsValue);
    Map<String, String> flat = new HashMap<>();
    ConfigValues.flatten("", variables, flat);
    flat.forEach((name, value) -> {
      if (guessed.entrySet().stream().anyMatch(guess -> value.contains(guess.getValue()))) {
        project.noteGuess(name, value);
      }
    });
    String home = ProjectFiles.folderOf(path);
    String root = folder(path, config, config.text("root-folder", "root_folder").orElse("."));
    Map<String, String> templates = new HashMap<>(Map.of("", root));
    config
        .text("modules-folder", "modules_folder")
        .ifPresent(modules -> templates.put("modules/", folder(path, config, modules)));
    if (options.folders().isEmpty() && continuesOutside(root, home)) {
      project.note(
          config.placeOf("root-folder"),
          "Scripts outside this folder have versions between those in it, so they are read too.",
          "To read only some, list their folders under project in freshet.yaml.");
      root = home;
    }
    Function<String, Optional<String>> connection =
        key ->
            config
                .text("snowflake-" + key)
                .or(() -> all.under("snowflake").text(key))
                .filter(value -> guessed.values().stream().noneMatch(value::contains));
    return new ToolSettings(
        Tool.SCHEMACHANGE,
        path,
        List.of(root),
        templates,
        variables,
        connection.apply("database").orElse(null),
        connection.apply("schema").orElse(null),
        List.of());
  }

  /** One sequence of versions across both shows that the command line names a wider folder. */
  private boolean continuesOutside(String root, String home) {
    NavigableSet<String> inside = new TreeSet<>(ScriptOrder.VERSIONS);
    List<String> outside = new ArrayList<>();
    for (String path : project.paths()) {
      if (path.startsWith(home) && ProjectFiles.isScript(path)) {
        ScriptOrder.versionOf(path).ifPresent(path.startsWith(root) ? inside::add : outside::add);
      }
    }
    return outside.stream().noneMatch(inside::contains)
        && outside.stream()
            .anyMatch(version -> inside.lower(version) != null && inside.higher(version) != null);
  }

  private ToolSettings flyway(String path, ConfigValues config) {
    Map.of(
            "sqlMigrationPrefix",
            "V",
            "repeatableSqlMigrationPrefix",
            "R",
            "sqlMigrationSeparator",
            "__",
            "placeholderPrefix",
            "${",
            "placeholderSuffix",
            "}")
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(usual -> {
          if (config
              .text("flyway." + usual.getKey())
              .filter(value -> !value.equals(usual.getValue()))
              .isPresent()) {
            throw config.error(
                usual.getKey(),
                "Freshet reads only Flyway's usual "
                    + usual.getKey()
                    + ", which is "
                    + usual.getValue()
                    + ".");
          }
        });
    Map<String, Object> variables = new LinkedHashMap<>();
    config
        .values()
        .forEach((key, value) -> {
          // Flyway takes a value such as ${NAME} from the environment.
          if (key.startsWith("flyway.placeholders.") && !value.toString().contains("${")) {
            variables.put(key.substring("flyway.placeholders.".length()), value);
          }
        });
    List<String> folders =
        Stream.of(config.text("flyway.locations").orElse(".").split(","))
            .map(
                location -> location.strip().replaceFirst("^\\w+:", "").replaceFirst("/?\\*.*", ""))
            .map(location -> folder(path, config, location))
            .toList();
    String url = config.text("flyway.url", "environments.default.url").orElse("");
    String database =
        Optional.of(url.replaceFirst("(?i)^(?:.*[?&](?:db|database)=(\\w+).*|.*)$", "$1"))
            .filter(name -> !name.isEmpty())
            .orElse(null);
    String schema =
        config
            .text("flyway.defaultSchema", "flyway.schemas", "environments.default.schemas")
            .map(names -> names.replaceFirst(",.*", "").strip())
            .filter(name -> !name.contains("${"))
            .orElse(null);
    Optional.ofNullable(database).ifPresent(name -> variables.put("flyway.database", name));
    Optional.ofNullable(schema).ifPresent(name -> variables.put("flyway.defaultSchema", name));
    return new ToolSettings(
        Tool.FLYWAY, path, folders, Map.of(), variables, database, schema, List.of());
  }

  private ToolSettings dcm(String path, ConfigValues manifest) {
    if (manifest
        .text("manifest_version")
        .filter(version -> version.matches("2(\\.0)?"))
        .isEmpty()) {
      throw manifest.error(
          "manifest_version",
          "Freshet reads a DCM manifest of version 2. Write manifest_version: 2.");
    }
    ConfigValues targets = manifest.under("targets");
    ConfigValues templating = manifest.under("templating");
    Map<String, Object> variables = new LinkedHashMap<>(templating.under("defaults").values());
    Optional<String> usual =
        manifest
            .text("default_target")
            .map(name ->
                targets
                    .keyLike(name)
                    .orElseThrow(() ->
                        manifest.error("default_target", "There is no target " + name + ".")));
    Optional.ofNullable(options.target())
        .flatMap(targets::keyLike)
        .or(() -> usual)
        .or(() -> targets.values().keySet().stream().findFirst())
        .flatMap(target -> targets.under(target).text("templating_config"))
        .ifPresent(name -> {
          ConfigValues configurations = templating.under("configurations");
          variables.putAll(
              configurations
                  .under(
                      configurations
                          .keyLike(name)
                          .orElseThrow(() ->
                              manifest.error(
                                  "templating_config",
                                  "There is no configuration " + name + " under templating.")))
                  .values());
        });
    String home = ProjectFiles.folderOf(path);
    return new ToolSettings(
        Tool.DCM,
        path,
        List.of(home + "sources/definitions/"),
        Map.of(),
        variables,
        null,
        null,
        List.copyOf(targets.values().keySet()));
  }
}
