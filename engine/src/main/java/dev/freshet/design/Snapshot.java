package dev.freshet.design;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.project.ProjectFiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The texts of a workspace at one moment, which is what a run stores.
 *
 * @param texts by path within the workspace, with forward slashes; line ends are plain
 */
public record Snapshot(SortedMap<String, String> texts) {
  public static final String DATA = "data";
  public static final String SETTINGS = "freshet.yaml";
  public static final String DEFAULT_SCENARIO = "default";
  public static final String LAYOUT = "layout.json";
  public static final String MAIN_FILE = "pipeline/main.sql";
  public static final String STAND_INS = "pipeline/stand-ins/";

  /** In a team's own project, the folder of scenarios, stand-ins, data and the layout. */
  public static final String OWN_FOLDER = "freshet/";

  public static final String OWN_STAND_INS = OWN_FOLDER + "stand-ins/";

  private static final Pattern PROJECT = Pattern.compile("(?m)^" + ProjectSettings.KEY + ":");
  private static final Pattern PIPELINE =
      Pattern.compile("pipeline/(?:[^./][^/]*/)*[^./][^/]*\\.(?i:sql)");
  private static final Pattern SCENARIO = Pattern.compile("scenarios/([^./][^/]*)\\.ya?ml");

  private static final Pattern TEST = Pattern.compile("tests(/[^./][^/]*)+\\.ya?ml");

  public Snapshot {
    texts = Collections.unmodifiableSortedMap(new TreeMap<>(texts));
  }

  public static Snapshot of(Map<String, String> texts) {
    return new Snapshot(new TreeMap<>(texts));
  }

  /** Whether a workspace holds the file at this path as a document. */
  public static boolean isDocument(String file) {
    return !file.contains("\\")
        && (file.equals(SETTINGS) || PIPELINE.matcher(file).matches() || isBesidePipeline(file));
  }

  /** Whether these are the files of a team's own project, with Freshet's own among them. */
  public boolean isProject() {
    return PROJECT.matcher(text(SETTINGS)).find();
  }

  /** Whether a document of a project is Freshet's, and not the team's tool's. */
  public static boolean isOwn(String file) {
    return file.equals(SETTINGS) || isBesidePipeline(file) || file.startsWith(OWN_FOLDER);
  }

  /** Whether a document is the layout, a scenario or a test. */
  public static boolean isBesidePipeline(String file) {
    return file.equals(LAYOUT)
        || (file.startsWith("scenarios/") && SCENARIO.matcher(file).matches())
        || isTest(file);
  }

  public static boolean isTest(String file) {
    return file.startsWith("tests/") && TEST.matcher(file).matches();
  }

  /** Whether these texts could hold a document at this path. */
  public boolean canHold(String file) {
    return isProject()
        ? file.equals(SETTINGS) || isBesidePipeline(file) || ProjectFiles.isRead(file)
        : isDocument(file);
  }

  /** With the layout and the scenarios of another. */
  public Snapshot besideThatOf(Snapshot other) {
    return taking(
        Stream.concat(texts.keySet().stream(), other.texts.keySet().stream())
            .filter(Snapshot::isBesidePipeline)
            .toList(),
        other);
  }

  /** The text of a document, which is empty if there is none. */
  public String text(String file) {
    return texts.getOrDefault(file, "");
  }

  public Source source(String file) {
    return new Source(file, text(file));
  }

  public List<String> pipelineFiles() {
    return texts.keySet().stream()
        .filter(isProject() ? ProjectFiles::isScript : PIPELINE.asMatchPredicate())
        .toList();
  }

  public List<String> scenarioNames() {
    return texts.keySet().stream()
        .map(SCENARIO::matcher)
        .filter(Matcher::matches)
        .map(found -> found.group(1))
        .distinct()
        .toList();
  }

  public List<String> testFiles() {
    return texts.keySet().stream().filter(Snapshot::isTest).toList();
  }

  /** The scenario to use where none is named: the default one, or else the first. */
  public String usualScenario() {
    List<String> names = scenarioNames();
    return names.isEmpty() || names.contains(DEFAULT_SCENARIO)
        ? DEFAULT_SCENARIO
        : names.getFirst();
  }

  /** The path that a scenario has, or would have. */
  public String scenarioFile(String name) {
    String usual = "scenarios/" + name + ".yaml";
    String brief = "scenarios/" + name + ".yml";
    return !texts.containsKey(usual) && texts.containsKey(brief) ? brief : usual;
  }

  /** With a document's text replaced, or for null with the document gone. */
  public Snapshot with(String file, @Nullable String text) {
    SortedMap<String, String> changed = new TreeMap<>(texts);
    changed.compute(file, (_, _) -> text);
    return new Snapshot(changed);
  }

  public Snapshot edited(List<TextEdit> edits) {
    SortedMap<String, String> changed = new TreeMap<>(texts);
    edits.forEach(
        edit -> changed.put(edit.file(), edit.applyTo(changed.getOrDefault(edit.file(), ""))));
    return new Snapshot(changed);
  }

  /** The documents that only one of the two has, or whose texts differ. */
  public List<String> differences(Snapshot other) {
    if (other == this) {
      return List.of();
    }
    // A project has tens of thousands, so the two sorted lists are walked side by side.
    List<String> files = new ArrayList<>();
    PeekingIterator<Map.Entry<String, String>> theirs =
        Iterators.peekingIterator(other.texts.entrySet().iterator());
    texts.forEach((file, text) -> {
      while (theirs.hasNext() && theirs.peek().getKey().compareTo(file) < 0) {
        files.add(theirs.next().getKey());
      }
      if (!theirs.hasNext()
          || !theirs.peek().getKey().equals(file)
          || !theirs.next().getValue().equals(text)) {
        files.add(file);
      }
    });
    theirs.forEachRemaining(entry -> files.add(entry.getKey()));
    return List.copyOf(files);
  }

  /** Whether the two differ at most in their layouts and scenarios. */
  public boolean hasPipelineOf(Snapshot other) {
    return differences(other).stream().allMatch(Snapshot::isBesidePipeline);
  }

  /** The edits that turn these texts into the others. */
  public List<TextEdit> editsTo(Snapshot after) {
    return differences(after).stream()
        .map(file -> TextEdit.between(file, text(file), after.text(file)))
        .toList();
  }

  /** With some documents as another snapshot has, or lacks, them. */
  public Snapshot taking(List<String> files, Snapshot other) {
    SortedMap<String, String> changed = new TreeMap<>(texts);
    files.forEach(file -> changed.compute(file, (_, _) -> other.texts.get(file)));
    return new Snapshot(changed);
  }
}
