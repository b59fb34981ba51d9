package dev.freshet.importing;

import dev.freshet.design.Design;
import dev.freshet.design.FoldedProject;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.importing.fold.SettingsText;
import dev.freshet.scenario.model.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gives a team's own folder the files in which Freshet is told about it. */
public final class ProjectSetup {
  private ProjectSetup() {}

  /** Writes down what Freshet has assumed so far, for the team to correct. Gives the new paths. */
  public static List<String> init(Path root) {
    if (Workspace.isWorkspace(root)) {
      throw new InputException(root + " has a freshet.yaml already.");
    }
    Design design = Design.of(Workspace.read(root), null, root);
    design.blockers().stream()
        .findFirst()
        .ifPresent(blocker -> {
          throw new InputException(blocker);
        });
    FoldedProject project = design.project().orElseThrow();
    SortedMap<String, String> files = new TreeMap<>();
    design
        .snapshot()
        .texts()
        .forEach((path, text) -> {
          if (Snapshot.isBesidePipeline(path)) {
            files.put(Snapshot.OWN_FOLDER + path, text);
          }
        });
    if (design.snapshot().scenarioNames().isEmpty()) {
      files.put(
          Snapshot.OWN_FOLDER + design.snapshot().scenarioFile(Scenario.DEFAULT_NAME),
          project.firstScenario());
    }
    design.files().stream()
        .filter(file -> file.path().startsWith(Snapshot.STAND_INS))
        .map(file -> file.written().whole().edited().source())
        .forEach(file -> files.put(file.name(), file.text()));
    files.keySet().stream()
        .map(root::resolve)
        .filter(Files::exists)
        .findFirst()
        .ifPresent(taken -> {
          throw new InputException(
              taken + " is in the way. Move it, or write freshet.yaml by hand.");
        });
    SequencedMap<String, String> all = new LinkedHashMap<>(files);
    all.put(Snapshot.SETTINGS, settings(design, project));
    Workspace.addTo(root, all);
    return List.copyOf(all.keySet());
  }

  private static String settings(Design design, FoldedProject project) {
    String text =
        design
            .snapshot()
            .text(Snapshot.SETTINGS)
            .replace(
                ProjectSettings.KEY + ": {}",
                ProjectSettings.KEY + ":\n  kind: " + project.scripts().tool().id());

    SortedMap<String, String> guesses = new TreeMap<>(design.settings().variables());
    guesses.keySet().retainAll(design.settings().madeUp());
    return SettingsText.withMadeUp(SettingsText.withVariables(text, guesses), guesses);
  }
}
