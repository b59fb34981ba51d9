package dev.freshet.bench;

import dev.freshet.account.Account;
import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Session;
import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.hunt.Hunt;
import dev.freshet.hunt.HuntFinding;
import dev.freshet.hunt.HuntReport;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import dev.freshet.verdict.Reason;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Freshet's side, from the SQL text on. */
final class FreshetWork {
  static final Path WORKSPACES = Path.of("benchmarks", "workspaces");

  private FreshetWork() {}

  /** Runs a scenario and stores it. The final rows are read back from what was stored. */
  static Work stored(String workspace, String scenario, String query) {
    return scratch -> {
      RunStore store = RunStore.in(scratch);
      Simulation.Stored stored = simulation(design(workspace), scenario).runInto(store);
      requireOk(stored.report());
      StoredRun run = stored.run();
      return () -> {
        if (query.isEmpty()) {
          return List.of();
        }
        try (Account account =
            Account.restore(
                run.setup().accountSettings(_ -> {}), store.image(run, run.result().end()))) {
          return rows(account, query);
        }
      };
    };
  }

  /**
   * Runs and stores a scenario in which every tick is skipped, so that no work is its only flaw.
   */
  static Work idle(String workspace, String scenario) {
    return scratch -> {
      List<Reason> reasons =
          simulation(design(workspace), scenario)
              .runInto(RunStore.in(scratch))
              .report()
              .verdict()
              .reasons();
      if (!reasons.stream().map(Reason::kind).toList().equals(List.of("no-work"))) {
        throw new IllegalStateException("The run is not idle: " + reasons);
      }
      return List::of;
    };
  }

  /** Replays a scenario as a hunt does: the text is parsed once, and nothing is stored. */
  static Work replays(String workspace, int times, String query) {
    return _ -> {
      Design design = design(workspace);
      ScenarioFile file = ScenarioFile.of(design, Scenario.DEFAULT_NAME);
      for (int i = 0; i < times; i++) {
        requireOk(new Simulation(design, file).run());
      }
      return () -> {
        List<String> rows = new ArrayList<>();
        new Simulation(design, file)
            .run(Journal.NONE, account -> rows.addAll(rows(account, query)));
        return rows;
      };
    };
  }

  /** The trials of a hunt, with the runs that they are compared with. It proves no cure. */
  static Work hunt(String workspace, int budget, int threads) {
    return _ -> {
      Design design = design(workspace);
      HuntReport report =
          new Hunt(design, ScenarioFile.of(design, Scenario.DEFAULT_NAME), budget, false, threads)
              .briefly()
              .run();
      return () -> report.findings().stream().map(HuntFinding::message).toList();
    };
  }

  /** A hunt at four trials a task, which must make them all and pass. */
  static Work hunt(ManyGraphs graphs) {
    return _ -> {
      int budget = 4 * graphs.tasks();
      HuntReport report = new Hunt(graphs.design(), graphs.scenario(), budget, false).run();
      if (!report.verdict().ok() || report.trials() != budget) {
        throw new IllegalStateException(report.headline() + ": " + report.verdict().reasons());
      }
      return List::of;
    };
  }

  private static Design design(String workspace) {
    return Workspace.open(WORKSPACES.resolve(workspace)).design();
  }

  private static Simulation simulation(Design design, String scenario) {
    return new Simulation(design, ScenarioFile.of(design, scenario));
  }

  private static void requireOk(RunReport report) {
    if (!report.verdict().ok()) {
      throw new IllegalStateException("The run is not ok: " + report.verdict().reasons());
    }
  }

  private static List<String> rows(Account account, String query) {
    try (Session session = account.connect()) {
      return session.execute(query).rows().stream().map(row -> String.valueOf(row[0])).toList();
    }
  }
}
