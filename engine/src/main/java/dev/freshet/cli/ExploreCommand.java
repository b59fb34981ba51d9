package dev.freshet.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.option.JunitOption;
import dev.freshet.cli.option.ScenarioOptions;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.JunitReport;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.TextTable;
import dev.freshet.cli.output.VerdictPrinter;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.inplace.ProjectEdits;
import dev.freshet.export.migration.GitRevisions;
import dev.freshet.hunt.Condition;
import dev.freshet.hunt.Cure;
import dev.freshet.hunt.Hunt;
import dev.freshet.hunt.HuntFinding;
import dev.freshet.hunt.HuntReport;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Reason;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "explore", description = "Hunt for faults that lose, double or strand data.")
final class ExploreCommand extends Subcommand {

  @Mixin private DesignOptions workspace = new DesignOptions();

  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Where to save each finding's scenario (default: .freshet/findings in the workspace).")
  private @Nullable Path out;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description =
          "The most trials to make (default: "
              + Hunt.USUAL_BUDGET
              + ", or three for every two tasks if that is more).")
  private @Nullable Integer budget;

  @Option(
      names = "--cures",
      description = "Look for cures even in a large design. Each takes another hunt to prove.")
  private boolean cures;

  @Option(
      names = "--storms",
      paramLabel = "N",
      description =
          "Also make N runs with several faults at once, judged by the scenario's checks.")
  private int storms;

  @Mixin private JunitOption junit = new JunitOption();

  @Mixin private FormatOption format = new FormatOption();

  /** Where each finding so far was saved. */
  private final List<Optional<Path>> saved = new ArrayList<>();

  @Override
  public Integer call() {
    if (budget != null && budget < 0) {
      throw new InputException("--budget is a number of trials, and cannot be " + budget + ".");
    }
    if (storms < 0 || storms > Hunt.MOST_STORMS) {
      throw new InputException("--storms is a number of runs, from 0 to " + Hunt.MOST_STORMS + ".");
    }
    if (out != null && Files.exists(out) && !Files.isDirectory(out)) {
      throw new InputException("--out must be a folder, and " + out + " is a file.");
    }
    Design design = workspace.design();
    junit.check(workspace.folder);
    var hunt =
        new Hunt(
                design,
                ScenarioFile.of(design, scenario.name),
                requireNonNullElse(budget, Hunt.defaultBudget(design)),
                scenario.lenient)
            .withStorms(storms)
            .editingProjectBy(wanted -> carriedOver(design, wanted))
            .reportingTo(this::announce);
    if (cures) {
      hunt.withAllCures();
    }
    try {
      return Progress.watchAndLog(
          "Hunting", hunt::progress, hunt::cancel, console(), () -> finish(hunt));
    } catch (DeploymentException refusal) {
      return DeploymentErrorPrinter.report(
          refusal, console(), format.isJson(), junit, scenario.name);
    }
  }

  /** Outside git, any script may have run. */
  private Design carriedOver(Design project, Design wanted) {
    Set<String> deployed =
        GitRevisions.committed(workspace.folder).orElse(project.snapshot().texts().keySet());
    return ProjectEdits.carriedOver(project, wanted, deployed::contains);
  }

  /** After Ctrl+C, Java halts as soon as this returns. */
  private int finish(Hunt hunt) {
    try {
      HuntReport report = hunt.run();
      conclude(report);
      return ExitStatus.of(report.verdict());
    } catch (CancellationException _) {
      hunt.interrupted().ifPresent(this::conclude);
      return ExitStatus.INTERRUPTED;
    }
  }

  private void announce(HuntFinding finding) {
    Progress.clear(console());
    saved.add(trySave(finding));
    if (!format.isJson()) {
      print(finding, saved.getLast(), console().out());
      console().out().flush();
    }
  }

  private void conclude(HuntReport report) {
    Progress.clear(console());
    if (format.isJson()) {
      json(report, saved).printLine(console().out());
    } else {
      print(report, console().out());
    }
    console().out().flush();
    junit.write(() -> junitOf(report));
  }

  private JunitReport junitOf(HuntReport report) {
    List<CheckResult> findings =
        report.findings().stream()
            .map(finding ->
                CheckResult.failed(
                    finding.scenario().name(),
                    finding.message() + ".",
                    finding.columns(),
                    finding.rows()))
            .toList();
    return new JunitReport(
        scenario.name,
        report.verdict(),
        "the hunt tries every task",
        findings,
        ExploreCommand::isFinding);
  }

  private static boolean isFinding(Reason reason) {
    return reason.kind().equals(HuntFinding.KIND);
  }

  /** A finding is still reported if its file cannot be saved. */
  private Optional<Path> trySave(HuntFinding finding) {
    try {
      return Optional.of(save(finding));
    } catch (InputException refusal) {
      console()
          .say(
              "warning: A finding was not saved. "
                  + refusal.getMessage()
                  + " --out names another folder.");
      return Optional.empty();
    }
  }

  /** Never writes over another scenario, since the folder may be the user's own. */
  private Path save(HuntFinding finding) {
    Path folder =
        out != null ? out : Workspace.open(workspace.folder).privateFolder().resolve("findings");
    Function<String, Path> pathOf = name -> folder.resolve(name + ".yaml");
    String name =
        finding.nameAmong(taken ->
            Files.exists(pathOf.apply(taken))
                ? Optional.of(TextFile.read(pathOf.apply(taken)).text())
                : Optional.empty());
    AtomicFiles.write(
        pathOf.apply(name), finding.scenario().text().getBytes(StandardCharsets.UTF_8));
    return pathOf.apply(name);
  }

  private static JsonObject json(HuntReport report, List<Optional<Path>> saved) {
    return new VerdictPrinter(report.verdict())
        .addTo(new JsonObject())
        .put("trials", report.trials())
        .put(
            "findings",
            IntStream.range(0, saved.size())
                .mapToObj(i -> json(report.findings().get(i), saved.get(i)))
                .toList())
        .put("conditions", report.conditions().stream().map(ExploreCommand::json).toList())
        .put("tried", report.tried())
        .put("compared", report.compared())
        .put("left_out", report.leftOut());
  }

  private static JsonObject json(Condition condition) {
    return new JsonObject()
        .put("kind", condition.kind())
        .put("source", condition.source())
        .put("message", condition.message());
  }

  private static JsonObject json(HuntFinding finding, Optional<Path> saved) {
    return new JsonObject()
        .put("table", finding.table())
        .put("message", finding.message())
        .put("scenario", saved.map(Path::toString).orElse(null))
        .put("scenario_text", finding.scenario().text())
        .put("place", finding.place())
        .put(
            "cure",
            Optional.ofNullable(finding.cure())
                .map(cure -> new JsonObject().put("advice", cure.advice()).put("diff", cure.diff()))
                .orElse(null))
        .put("columns", finding.columns())
        .put("rows", TextTable.evidenceAsJson(finding.rows()));
  }

  private static void print(HuntFinding finding, Optional<Path> saved, PrintWriter out) {
    out.println((finding.place() == null ? "" : finding.place() + ": ") + finding.message() + ".");
    TextTable.printEvidence(finding.columns(), finding.rows(), out, "    ");
    out.println(
        saved
            .map(path -> "    Saved as " + path)
            .orElseGet(() ->
                "    This scenario shows it:\n"
                    + finding.scenario().text().indent(6).stripTrailing()));
    out.println();
  }

  private static void printCures(List<HuntFinding> findings, PrintWriter out) {
    SequencedMap<Cure, List<String>> cured = new LinkedHashMap<>();
    for (HuntFinding finding : findings) {
      if (finding.cure() != null) {
        cured
            .computeIfAbsent(finding.cure(), _ -> new ArrayList<>())
            .add(finding.scenario().name());
      }
    }
    cured.forEach((cure, names) -> {
      out.println("Cure     " + cure.advice());
      cure.diff().forEach(line -> out.println("    " + line));
      out.println("    A hunt with this edit no longer finds " + Words.list(names) + ".");
      out.println();
    });
  }

  private static void print(HuntReport report, PrintWriter out) {
    printCures(report.findings(), out);
    out.println("Tried    " + report.tried());
    out.println(
        "Compared "
            + (report.compared().isEmpty()
                ? "no table"
                : report.compared().stream().map(ObjectId::name).collect(joining(", "))));
    report.leftOut().forEach(note -> out.println("Left out " + note));
    report.conditions().forEach(condition -> out.println("Only if  " + condition.message()));
    var verdict = new VerdictPrinter(report.verdict());
    verdict.printCoverage(out);
    verdict.printResult(out, report.headline(), reason -> !isFinding(reason));
  }
}
