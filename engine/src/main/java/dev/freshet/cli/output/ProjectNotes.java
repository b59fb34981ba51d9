package dev.freshet.cli.output;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FoldedProject;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import java.util.ArrayList;
import java.util.List;

/** The notes that are printed with a run of a team's own project. */
public final class ProjectNotes {
  private static final int NAMED = 6;

  private ProjectNotes() {}

  public static List<String> of(Design design) {
    List<String> notes = new ArrayList<>();
    List<String> standIns =
        design.objects().stream().filter(DesignObject::standIn).map(DesignObject::name).toList();
    List<Span> leftOut =
        design.project().map(FoldedProject::leftOut).orElse(List.of()).stream()
            .map(Diagnostic::span)
            .toList();
    if (design.snapshot().scenarioNames().isEmpty()) {
      notes.add(
          "The project has no scenario, so one was generated. "
              + (design.snapshot().text(Snapshot.SETTINGS).equals(ProjectSettings.UNSTATED)
                  ? "freshet init writes it out."
                  : "Your own go in freshet/scenarios."));
    }
    if (!design.settings().madeUp().isEmpty()) {
      notes.add(
          "Values were made up for "
              + Words.some(List.copyOf(design.settings().madeUp()), NAMED)
              + ". Give the real ones with --var, or in freshet.yaml.");
    }
    if (!standIns.isEmpty()) {
      notes.add("No script creates " + Words.some(standIns, NAMED) + ", so the run has stand-ins.");
    }
    if (!leftOut.isEmpty()) {
      notes.add(
          "The run goes without what cannot be deployed, at "
              + Words.some(leftOut.stream().map(Span::toString).toList(), NAMED)
              + ". freshet check tells why.");
    }
    return notes;
  }
}
