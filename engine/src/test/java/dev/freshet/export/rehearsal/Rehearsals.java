package dev.freshet.export.rehearsal;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Source;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.Releases;
import dev.freshet.verdict.Outcome;
import java.util.Map;

/** Rehearsals in small designs, told as short texts. */
final class Rehearsals {
  private Rehearsals() {}

  static Design design(String sql, String scenario) {
    return Design.of(
        Snapshot.of(Map.of(Snapshot.MAIN_FILE, sql, "scenarios/default.yaml", scenario)), null);
  }

  static RehearsalReport of(Design design, String script) {
    return of(
        Releases.ofScript(new ExportRequest(design, null, false), new Source("mine", script)));
  }

  static RehearsalReport of(Release release) {
    return new ScriptRehearsal(release, "default").run(null);
  }

  /** Each reason's kind and subject, with the line of the statement that it blames. */
  static String reasons(RehearsalReport report) {
    return report.verdict().reasons().stream()
        .map(reason ->
            reason.kind()
                + " "
                + reason.subject().replace("DEMO.PUBLIC.", "")
                + (reason.outcome() == Outcome.FAILED && reason.place() != null
                    ? "@" + reason.place().split(":")[1]
                    : ""))
        .collect(joining(", "));
  }
}
