package dev.freshet.project;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.jinja.Jinja;
import dev.freshet.project.jinja.Rendered;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the scripts that a tool would run, and renders them. */
final class ProjectReader {
  private static final Pattern JINJA_TAG =
      Pattern.compile(
          "\\{%[-+]?\\s*(?:if|for|set|macro|import|from|include|extends|raw|with|call|filter|block)\\b");

  private final Map<String, String> files;
  private final String prefix;
  private final ProjectOptions options;
  private final Map<String, Source> sources = new HashMap<>();
  private final SortedMap<String, String> values = new TreeMap<>();
  private final SortedMap<String, String> guesses = new TreeMap<>();
  private final List<Diagnostic> problems = new ArrayList<>();

  /** The files that others run or import, which then do not run on their own. */
  private final Set<String> used = new HashSet<>();

  private final Map<String, Object> variables = new LinkedHashMap<>();
  private final Map<String, String> guessedNow = new TreeMap<>();
  private final Map<Span, String> guessPlaces = new LinkedHashMap<>();
  private ToolSettings settings = ToolSettings.unstated(Tool.PLAIN);

  ProjectReader(Map<String, String> files, String prefix, ProjectOptions options) {
    this.files = files;
    this.prefix = prefix;
    this.options = options;
  }

  Set<String> paths() {
    return files.keySet();
  }

  Source source(String path) {
    return sources.computeIfAbsent(
        path, _ -> new Source(prefix + path, files.getOrDefault(path, "")));
  }

  /** What the user gave a name. The environment of the process is never asked. */
  Optional<String> given(String name) {
    return Optional.ofNullable(options.variables().get(name)).map(String::valueOf);
  }

  void noteGuess(String name, String value) {
    if (given(name).isEmpty()) {
      guesses.put(name, value);
    }
  }

  void note(Span place, String message, String hint) {
    problems.add(new Diagnostic(Diagnostic.Severity.HINT, place, message, hint));
  }

  ScriptProject readAll() {
    return new ScriptProject(
        settings,
        render(List.copyOf(files.keySet())),
        values,
        guesses,
        problems,
        List.of(),
        List.of());
  }

  ScriptProject read(ToolSettings found) {
    settings = found;
    List<String> foreign = files.keySet().stream().filter(ProjectFiles::isForeign).toList();
    List<String> dbt =
        foreign.stream().filter(ProjectFiles::isDbt).map(ProjectFiles::folderOf).toList();
    List<String> paths =
        files.keySet().stream()
            .filter(this::isRun)
            .filter(
                path -> ScriptOrder.isMigration(path) || dbt.stream().noneMatch(path::startsWith))
            .toList();
    List<OriginalScript> scripts = ScriptOrder.of(List.of(render(paths)));
    reportSharedVersions(scripts);
    List<Diagnostic> passedOver = passedOver();
    problems.addAll(passedOver);
    Map<String, ScriptProject.Unread> unread = new TreeMap<>();
    for (String path : foreign) {
      String tool = ProjectFiles.isDbt(path) ? "dbt" : "Terraform";
      if (options.folders().isEmpty() || isInFolders(path)) {
        unread.putIfAbsent(tool, new ScriptProject.Unread(tool, prefix + path));
      }
    }
    return new ScriptProject(
        settings, scripts, values, guesses, problems, List.copyOf(unread.values()), passedOver);
  }

  private boolean isInFolders(String path) {
    return settings.folders().stream().anyMatch(path::startsWith);
  }

  private boolean isAmongScripts(String path) {
    return ProjectFiles.isScript(path)
        && isInFolders(path)
        && !ScriptOrder.isUndo(path)
        && !path.startsWith(settings.templates().getOrDefault("modules/", "/"));
  }

  /** With no settings to go by, a folder's other scripts are taken to be run by hand, first. */
  private boolean isRun(String path) {
    return isAmongScripts(path)
        && (settings.file() == null
            || !settings.tool().hasVersions()
            || ScriptOrder.isRunBy(settings.tool(), path));
  }

  private List<Diagnostic> passedOver() {
    return files.keySet().stream()
        .filter(path -> isAmongScripts(path) && !isRun(path) && !used.contains(path))
        .filter(ScriptOrder::seemsMeantToRun)
        .map(path -> {
          Span place = source(path).whole().firstLine();
          return settings.tool() == Tool.FLYWAY && ScriptOrder.isCallback(path)
              ? new Diagnostic(
                  Diagnostic.Severity.WARNING,
                  place,
                  "Of Flyway's callbacks Freshet runs only afterMigrate, so this one is left out.",
                  "Review it by hand.")
              : new Diagnostic(
                  Diagnostic.Severity.WARNING,
                  place,
                  "This script is left out, since it is not named as "
                      + settings.tool().title()
                      + "'s scripts are.",
                  "Name it like V1.2__what.sql or R__what.sql, with two underscores.");
        })
        .toList();
  }

  private void reportSharedVersions(List<OriginalScript> scripts) {
    Map<String, OriginalScript> seen = new TreeMap<>(ScriptOrder.VERSIONS);
    for (OriginalScript script : settings.file() == null ? List.<OriginalScript>of() : scripts) {
      ScriptOrder.versionOf(script.home())
          .map(version -> seen.putIfAbsent(version, script))
          .ifPresent(other ->
              problems.add(
                  Diagnostic.error(
                          script.rendered().source().whole().firstLine(),
                          other.name()
                              + " has the same version, so "
                              + settings.tool().title()
                              + " would refuse to run.")
                      .withHint("Give the newer script a version of its own.")));
    }
  }

  private List<OriginalScript> render(List<String> paths) {
    variables.putAll(settings.variables());
    variables.putAll(options.variables());
    ConfigValues.flatten("", variables, values);
    var jinja = new Jinja(new Templates(), macroFiles());
    Map<String, OriginalScript> scripts = new LinkedHashMap<>();
    Map<String, List<Diagnostic>> found = new HashMap<>();
    Map<String, Map<String, String>> guessed = new HashMap<>();
    var inclusions =
        new Inclusions(this, (path, more) -> rendered(jinja, path, more), used, problems);
    for (String path : paths) {
      guessedNow.clear();
      guessPlaces.clear();
      List<Diagnostic> own = found.computeIfAbsent(path, _ -> new ArrayList<>());
      try {
        Rendered text = rendered(jinja, path, Map.of());
        if (settings.tool() == Tool.DCM) {
          text = DcmStatements.checked(text, own);
        } else if (settings.file() == null) {
          text = DcmStatements.asCreates(text);
        }
        text = inclusions.expanded(path, text).withValues(this::reopened);
        guessPlaces.forEach((place, name) ->
            own.add(
                new Diagnostic(
                    Diagnostic.Severity.WARNING,
                    place,
                    "The variable '"
                        + name
                        + "' has no value, so '"
                        + guessedNow.get(name)
                        + "' is assumed here.",
                    "Give it one under variables in freshet.yaml, or with --var.")));
        guessed.put(path, Map.copyOf(guessedNow));
        scripts.put(
            path,
            new OriginalScript(
                path,
                text,
                ScriptOrder.isNumbered(path),
                guessPlaces.values().stream().distinct().toList()));
      } catch (InputException e) {
        own.add(e.diagnostic().orElseThrow(() -> e));
      }
    }
    for (String path : paths) {
      if (used.contains(path) && !ScriptOrder.isMigration(path)) {
        scripts.remove(path);
      } else {
        found.getOrDefault(path, List.of()).stream()
            .filter(problem -> !problems.contains(problem))
            .forEach(problems::add);
        guesses.putAll(guessed.getOrDefault(path, Map.of()));
      }
    }
    return new PlaceholderForms(values, settings.tool() == Tool.FLYWAY)
        .rewrite(List.copyOf(scripts.values()));
  }

  private List<Source> macroFiles() {
    String folder =
        ProjectFiles.folderOf(Objects.requireNonNullElse(settings.file(), "")) + "sources/macros/";
    return files.keySet().stream()
        .filter(path ->
            settings.tool() == Tool.DCM && path.startsWith(folder) && ProjectFiles.isScript(path))
        .map(this::source)
        .toList();
  }

  /** Where no tool is known to run Jinja, braces that are no template are only text. */
  private Rendered rendered(Jinja jinja, String path, Map<String, Object> more) {
    Source source = source(path);
    if (!Jinja.isTemplate(source.text())) {
      return Rendered.plain(source);
    } else if (settings.tool() == Tool.FLYWAY) {
      return Rendered.plain(source);
    }
    Map<String, Object> all = new LinkedHashMap<>(variables);
    all.putAll(more);
    try {
      return jinja.render(source, all);
    } catch (InputException e) {
      if (settings.file() != null || JINJA_TAG.matcher(source.text()).find()) {
        throw e;
      }
      return PlaceholderForms.withoutJinja(source);
    }
  }

  /** A value that is merely printed stays a variable, so that an edit or an import keeps it one. */
  private String reopened(Rendered.Piece piece, String text) {
    String name = piece.variable();
    if (name != null && text.equals(values.get(name))) {
      return PlaceholderForms.reference(name, piece.written().text());
    }
    for (Map.Entry<Span, String> guess : guessPlaces.entrySet()) {
      Span place = guess.getKey();
      if (place.source() == piece.written().source()
          && piece.written().contains(place.start())
          && text.equals(guessedNow.get(guess.getValue()))) {
        return PlaceholderForms.reference(Objects.requireNonNull(guessPlaces.remove(place)), "");
      }
    }
    return text;
  }

  private final class Templates implements Jinja.Host {
    @Override
    public Optional<Source> file(String name, Span place) {
      if (settings.tool() == Tool.DCM) {
        throw new InputException(
            Diagnostic.error(place, "A DCM project can neither import nor include.")
                .withHint("Every file sees the macros in sources/macros."));
      }
      String here = ProjectFiles.folderOf(place.source().name().substring(prefix.length()));
      Optional<String> path =
          Stream.concat(
                  settings.templates().entrySet().stream()
                      .sorted(Map.Entry.comparingByKey())
                      .filter(root -> name.startsWith(root.getKey()))
                      .map(root ->
                          ProjectFiles.resolve(
                              root.getValue(), name.substring(root.getKey().length()))),
                  Stream.of(ProjectFiles.resolve(here, name)).filter(_ -> settings.file() == null))
              .flatMap(Optional::stream)
              .filter(found -> files.containsKey(found) && !ProjectFiles.isSettings(found))
              .findFirst();
      path.ifPresent(used::add);
      return path.map(ProjectReader.this::source);
    }

    @Override
    public Optional<String> environmentVariable(String name) {
      return given(name);
    }

    @Override
    public boolean leavesOpen() {
      return true;
    }

    @Override
    public Optional<String> instead(String variable, Span place) {
      if (values.containsKey(variable)) {
        return Optional.ofNullable(values.get(variable));
      }
      String text = place.source().text();
      int start = text.lastIndexOf("{{", place.start());
      int end = start < 0 ? -1 : text.indexOf("}}", start);
      Optional<String> suiting =
          end < place.start() ? Optional.empty() : Placeholders.suiting(text, start, end + 2);
      guessPlaces.put(place, variable);
      return Optional.of(
          guessedNow.computeIfAbsent(variable, _ -> suiting.orElse(Placeholders.name(variable))));
    }
  }
}
