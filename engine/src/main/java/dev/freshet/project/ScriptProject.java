package dev.freshet.project;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.verdict.Reason;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.regex.Matcher;

/**
 * A team's folder, read as its tool would read it.
 *
 * @param scripts in the order in which they run on an empty account
 * @param variables the values that the scripts' {@code {{ names }}} stand for, as far as known
 * @param guesses the values that were made up so that a template could go on
 * @param problems at places in the files. After an error the scripts are not whole
 * @param unread the files that define a part of the pipeline in a form that Freshet does not read
 * @param passedOver the problems that tell of a script which seems meant to run, and does not
 */
public record ScriptProject(
    ToolSettings settings,
    List<OriginalScript> scripts,
    SortedMap<String, String> variables,
    SortedMap<String, String> guesses,
    List<Diagnostic> problems,
    List<Unread> unread,
    List<Diagnostic> passedOver) {
  /** Terraform or dbt files. */
  public record Unread(String tool, String file) {
    public Reason reason() {
      return Reason.inconclusive(
          "not-read",
          file,
          "Freshet does not read " + tool + " files, such as " + file + ".",
          "Export what they define as SQL, or list the folders to read under project in"
              + " freshet.yaml.");
    }
  }

  /**
   * Reads texts, by their paths within the folder. Throws an {@link InputException} if the tool's
   * settings cannot be read.
   *
   * @param prefix stands before each path in reports
   */
  public static ScriptProject of(Map<String, String> files, String prefix, ProjectOptions options) {
    var reader = new ProjectReader(files, prefix, options);
    return reader.read(new SettingsReader(reader, options).read());
  }

  /** Reads scripts that belong to no folder, and keeps their order. */
  public static ScriptProject ofScripts(SequencedMap<String, String> scripts) {
    return new ProjectReader(scripts, "", ProjectOptions.NONE).readAll();
  }

  public Tool tool() {
    return settings.tool();
  }

  /** Some of a script with its variables filled in, which is how the tools compare scripts. */
  public String filled(String text) {
    return PlaceholderForms.PLAIN
        .matcher(text)
        .replaceAll(found ->
            Matcher.quoteReplacement(variables.getOrDefault(found.group(1), found.group())))
        .strip();
  }

  public List<Diagnostic> errors() {
    return problems.stream()
        .filter(problem -> problem.severity() == Diagnostic.Severity.ERROR)
        .toList();
  }

  /** Whether a script is what its file says, with no template and no other script in it. */
  public boolean isPlainText() {
    return tool() == Tool.PLAIN
        && problems.isEmpty()
        && unread.isEmpty()
        && scripts.stream()
            .allMatch(script -> script.rendered().isWhole(0, script.text().length()));
  }
}
