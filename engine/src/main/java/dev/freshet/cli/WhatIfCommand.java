package dev.freshet.cli;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.cost.CostModel;
import dev.freshet.catalog.ObjectId;
import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.option.ScenarioOptions;
import dev.freshet.cli.output.CostSummary;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.TextTable;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.appraise.Figures;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.Appraisal;
import dev.freshet.tuning.Alternative;
import dev.freshet.tuning.Choices;
import dev.freshet.tuning.WhatIf;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "what-if", description = "Weigh lag against cost over other schedules and sizes.")
final class WhatIfCommand extends Subcommand {
  @Mixin private DesignOptions workspace = new DesignOptions();
  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Option(
      names = "--vary",
      paramLabel = "NAME",
      description =
          "A task of the graph to vary, or a dynamic table (default: the first graph that consumes"
              + " a stream).")
  private @Nullable String subject;

  @Option(
      names = "--schedules",
      paramLabel = "LIST",
      description = "Such as 1m,15m,triggered (default: those that fit the scenario).")
  private @Nullable String schedules;

  @Option(
      names = "--sizes",
      paramLabel = "LIST",
      description = "Such as xsmall,medium,serverless (default: those near the present size).")
  private @Nullable String sizes;

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    Design design = workspace.design();
    ScenarioFile file = ScenarioFile.of(design, scenario.name);
    Choices choices = Choices.usual(design, file.scenario(), subjectIn(file.appliedTo(design)));
    choices = schedules == null ? choices : choices.withStarts(schedules);
    choices = sizes == null ? choices : choices.withCompute(sizes);
    var whatIf = new WhatIf(design, file, choices, scenario.lenient);
    List<Alternative> all;
    try {
      all = Progress.watch("Weighing", whatIf::progress, whatIf::cancel, console(), whatIf::run);
    } catch (DeploymentException refusal) {
      return DeploymentErrorPrinter.report(refusal, console(), format.isJson());
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    }
    CostModel costs = design.settings().costs();
    if (format.isJson()) {
      new JsonObject()
          .put("varied", choices.subject())
          .put("estimated", true)
          .put("currency", costs.currency())
          .put("alternatives", all.stream().map(each -> json(each, all)).toList())
          .printLine(console().out());
    } else {
      console().out().println("Ways to run " + choices.subject() + " in scenario " + file.name());
      print(all, costs, console().out());
    }
    return ExitStatus.OK;
  }

  private ObjectId subjectIn(Design design) {
    List<ObjectId> subjects = Choices.subjects(design);
    if (subjects.isEmpty()) {
      throw new InputException(
          "The design has no started task and no dynamic table with a lag, so there is nothing to"
              + " vary.");
    }
    return subject == null
        ? subjects.getFirst()
        : named(design, subject)
            .filter(subjects::contains)
            .orElseThrow(() ->
                new InputException(
                    "--vary cannot be "
                        + subject
                        + ". Choose from "
                        + subjects.stream().map(ObjectId::toString).collect(joining(", "))
                        + "."));
  }

  private static Optional<ObjectId> named(Design design, String written) {
    try {
      Name name = Parser.name(written);
      return design
          .find(ObjectKind.TASK, name)
          .or(() -> design.find(ObjectKind.TASK_GRAPH, name))
          .flatMap(task -> design.graphOf(task.id()))
          .map(TaskGraph::root)
          .or(() -> design.find(ObjectKind.TABLE, name).map(DesignObject::id));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  private static JsonObject json(Alternative alternative, List<Alternative> all) {
    var json = new JsonObject().put("label", alternative.label());
    Appraisal appraisal = alternative.appraisal();
    if (appraisal != null) {
      CostSummary.amounts(json, appraisal.total(), appraisal.month())
          .put("idle_share", appraisal.idleShare().map(CostSummary::rounded).orElse(null));
    }
    return json.put("lag", alternative.lag() == null ? null : CostSummary.json(alternative.lag()))
        .put("best", alternative.isBestAmong(all))
        .put("troubles", alternative.troubles())
        .put("caveat", alternative.caveat())
        .put("changes", alternative.changes());
  }

  private static void print(List<Alternative> all, CostModel costs, PrintWriter out) {
    var table =
        new TextTable("", "Choice", costs.currency() + " a month", "Idle", "Median lag", "95%", "")
            .alignRight(2, 3, 4, 5);
    for (Alternative each : all) {
      Optional<Appraisal> appraisal = Optional.ofNullable(each.appraisal());
      Optional<Appraisal.Lag> lag = Optional.ofNullable(each.lag());
      table.add(
          each.isBestAmong(all) ? "*" : "",
          each.label(),
          appraisal.map(_ -> Figures.money(each.money())).orElse(""),
          appraisal.flatMap(Appraisal::idleShare).map(Figures::percent).orElse(""),
          lag.map(Appraisal.Lag::p50).map(Figures::time).orElse(""),
          lag.map(Appraisal.Lag::p95).map(Figures::time).orElse(""),
          String.join("; ", each.troubles()));
    }
    out.println();
    table.print(out, "");
    out.println();
    out.println("* Nothing that works is both cheaper and sooner.");
    out.println(Alternative.basis(all, costs));
    out.println();
    out.println("What each choice changes");
    all.stream()
        .filter(each -> !each.changes().isEmpty())
        .forEach(
            each -> out.println("  " + each.label() + ": " + String.join(" ", each.changes())));
  }
}
