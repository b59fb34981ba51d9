package dev.freshet.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.history.Journal;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.importing.script.OriginalScripts;
import dev.freshet.importing.script.Remark;
import dev.freshet.project.ProjectOptions;
import dev.freshet.project.ScriptProject;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.verdict.Outcome;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An import of some scripts, which tests look into and simulate. */
public record Result(Imported imported) {
  /** Imports files, given as name and text in turn. */
  public static Result of(String... namesAndTexts) {
    Map<String, String> files = new TreeMap<>();
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      files.put(namesAndTexts[i], namesAndTexts[i + 1]);
    }
    var originals = OriginalScripts.of(ScriptProject.of(files, "", ProjectOptions.NONE));
    return new Result(Importer.asWorkspace("test", originals));
  }

  public static Result ofSheet(String sql) {
    return of("sheet.sql", sql);
  }

  Design design() {
    Design design = Design.of(imported.snapshot(), null);
    assertThat(design.blockers()).isEmpty();
    return design;
  }

  String text(String file) {
    return imported.snapshot().text(file);
  }

  /** The names of the objects that are no stand-ins. */
  public List<String> names() {
    return design().objects().stream()
        .filter(each -> !each.standIn())
        .map(DesignObject::name)
        .toList();
  }

  /** An object's statement as it is written, on one line. */
  public String definition(String name) {
    Design design = design();
    return design.objects().stream()
        .filter(object -> object.name().equalsIgnoreCase(name))
        .map(object -> design.inFile(object.span()).text().replaceAll("\\s+", " "))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + name + " in " + imported.snapshot().texts()));
  }

  List<Integer> unreadableLines() {
    return imported.unreadable().stream().map(Remark::line).toList();
  }

  public List<String> notes() {
    return imported.notes().stream().map(Remark::message).toList();
  }

  /** The number that a query gives at the end of the default scenario, which must run well. */
  public long finalCount(String query) {
    Design design = runsWell().design();
    long[] count = new long[1];
    new Simulation(design, ScenarioFile.of(design, "default"))
        .run(
            Journal.NONE,
            account -> count[0] = account.connect().execute(query).firstValue().asLong("a count"));
    return count[0];
  }

  /** Runs the default scenario, in which every task must succeed and none fail. */
  Result runsWell() {
    Design design = design();
    RunReport report = new Simulation(design, ScenarioFile.of(design, "default")).run();
    assertThat(report.verdict().reasons(Outcome.FAILED))
        .as("%s", imported.snapshot().texts())
        .isEmpty();
    assertThat(report.tasks())
        .as("%s", imported.snapshot().texts())
        .isNotEmpty()
        .allMatch(task -> task.succeeded() > 0 && task.failed() + task.unsupported() == 0);
    return this;
  }
}
