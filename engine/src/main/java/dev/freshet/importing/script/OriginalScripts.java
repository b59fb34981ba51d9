package dev.freshet.importing.script;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.ProjectFiles;
import dev.freshet.project.ProjectOptions;
import dev.freshet.project.ScriptOrder;
import dev.freshet.project.ScriptProject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The scripts to import, in the order in which they would run.
 *
 * @param variables the values that their projects give
 * @param guesses the values that were made up so that a template could go on
 * @param passedOver the files that are not scripts, or that their tool would not run
 */
public record OriginalScripts(
    List<OriginalScript> scripts,
    SortedMap<String, String> variables,
    SortedMap<String, String> guesses,
    List<Diagnostic> problems,
    List<String> passedOver) {
  public static final OriginalScripts NONE = of(List.of(), List.of(), List.of());

  public static OriginalScripts of(ScriptProject project) {
    return of(project.scripts(), List.of(project), List.of());
  }

  private static OriginalScripts of(
      List<OriginalScript> scripts, List<ScriptProject> projects, List<String> passedOver) {
    var all =
        new OriginalScripts(
            scripts,
            new TreeMap<>(),
            new TreeMap<>(),
            projects.stream().flatMap(project -> project.problems().stream()).toList(),
            passedOver);
    for (ScriptProject project : projects) {
      all.variables.putAll(project.variables());
      all.guesses.putAll(project.guesses());
    }
    return all;
  }

  /** With SQL that has no file, which runs last. */
  public OriginalScripts withPasted(String sql) {
    String text = TextFile.of(sql.getBytes(StandardCharsets.UTF_8), "The pasted text").text();
    OriginalScripts pasted = of(ScriptProject.ofScripts(new TreeMap<>(Map.of("pasted.sql", text))));
    pasted.variables.putAll(variables);
    pasted.guesses.putAll(guesses);
    return new OriginalScripts(
        Stream.concat(scripts.stream(), pasted.scripts.stream()).toList(),
        pasted.variables,
        pasted.guesses,
        Stream.concat(problems.stream(), pasted.problems.stream()).toList(),
        passedOver);
  }

  /** Reads files and folders. A file that is named is a script, whatever its name ends in. */
  public static OriginalScripts read(List<Path> paths) {
    SequencedMap<String, String> named = new LinkedHashMap<>();
    paths.stream()
        .filter(path -> !Files.isDirectory(path))
        .forEach(file -> named.put(file.toString(), TextFile.read(file).text()));
    ScriptProject loose = ScriptProject.ofScripts(named);
    List<ScriptProject> projects = new ArrayList<>(List.of(loose));
    List<List<OriginalScript>> groups = new ArrayList<>();
    List<String> passedOver = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path path : paths) {
      List<OriginalScript> group;
      if (Files.isDirectory(path)) {
        projects.add(readFolder(path, passedOver));
        group = projects.getLast().scripts();
      } else {
        String home = String.valueOf(path.getFileName());
        group =
            loose.scripts().stream()
                .filter(script -> script.name().equals(path.toString()))
                .map(script ->
                    new OriginalScript(
                        home, script.rendered(), ScriptOrder.isNumbered(home), script.guesses()))
                .toList();
      }
      groups.add(
          group.stream()
              .filter(script -> seen.add(Path.of(script.name()).toAbsolutePath().normalize()))
              .toList());
    }
    OriginalScripts all = of(ScriptOrder.of(groups), projects, List.copyOf(passedOver));
    if (all.scripts.isEmpty()) {
      throw projects.stream()
          .flatMap(project -> project.errors().stream())
          .findFirst()
          .map(InputException::new)
          .orElseGet(() ->
              new InputException(
                  "There is no .sql file in "
                      + paths.stream().map(Path::toString).collect(Collectors.joining(", "))
                      + ". Name the scripts themselves, or a folder that holds them."
                      + projects.stream()
                          .flatMap(project -> project.unread().stream())
                          .map(unread -> " " + unread.reason().message())
                          .collect(Collectors.joining())));
    }
    return all;
  }

  private static ScriptProject readFolder(Path folder, List<String> passedOver) {
    var files = new ProjectFiles(folder);
    String prefix = folder.toString().isEmpty() ? "" : folder + "/";
    ScriptProject project = ScriptProject.of(files.read(), prefix, ProjectOptions.NONE);
    Set<String> read = new HashSet<>();
    for (OriginalScript script : project.scripts()) {
      read.add(script.name());
      script.rendered().pieces().forEach(piece -> read.add(piece.written().source().name()));
    }
    files.all().stream()
        .filter(path -> !path.equals(project.settings().file()))
        .map(path -> prefix + path)
        .filter(name -> !read.contains(name))
        .forEach(passedOver::add);
    return project;
  }
}
