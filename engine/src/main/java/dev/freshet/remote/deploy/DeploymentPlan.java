package dev.freshet.remote.deploy;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.migration.Migration;
import dev.freshet.export.output.Export;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.state.AccountBaseline;
import dev.freshet.remote.state.AccountReader;
import dev.freshet.remote.state.AccountState;
import dev.freshet.remote.state.Drift;
import dev.freshet.remote.state.LiveObject;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way from what an account has to a design. One thread rehearses it, and any other may cancel
 * that.
 */
public final class DeploymentPlan {
  private final AccountState before;
  private final Drift drift;
  private final AccountBaseline baseline;
  private final ExportRequest request;
  private final ExportJob job;

  /** Present if the account has nothing of the design yet, so that there is nothing to migrate. */
  private final @Nullable Simulation firstRun;

  private volatile List<String> doubts = List.of();

  /** What the user has allowed, and the scenario to rehearse in, if not the usual one. */
  public record Choices(boolean allowLoss, boolean prune, @Nullable String scenario) {}

  private DeploymentPlan(AccountState before, Design design, Choices choices) {
    this.before = before;
    this.drift = new Drift(design, before);
    this.baseline = new AccountBaseline(drift, choices.prune());
    this.request = baseline.request(choices.allowLoss());
    boolean isFirst =
        request.live().objects().stream()
            .noneMatch(object -> object.kind().livesInSchema() && !object.standIn());
    this.job =
        new ExportJob(isFirst ? ExportKind.SQL : ExportKind.MIGRATION, request, choices.scenario());
    this.firstRun =
        isFirst
            ? new Simulation(
                design,
                ScenarioFile.of(
                    design,
                    requireNonNullElse(choices.scenario(), design.snapshot().usualScenario())))
            : null;
  }

  /**
   * Reads the account. Throws an {@link InputException} if a migration has stopped halfway there.
   */
  public static DeploymentPlan of(AccountSession account, Design design, Choices choices) {
    AccountState state = AccountReader.readForMigration(account, design);
    state.objects().stream()
        .filter(DeploymentPlan::isNotesTable)
        .findFirst()
        .ifPresent(notes -> {
          throw new InputException(
              "A migration is running in "
                  + account.name()
                  + ", or has stopped halfway, since the "
                  + notes.describe()
                  + " is there. Finish it, with freshet deploy --resume if deploy began it. To give"
                  + " it up, resume what that table lists as started, and drop it.");
        });
    return new DeploymentPlan(state, design, choices);
  }

  static boolean isNotesTable(LiveObject object) {
    return object.kind() == ObjectKind.TABLE && Migration.isNotesTable(object.id());
  }

  /** The script, which is withheld if it did harm. It throws what {@link ExportJob#run} does. */
  public ExportJob.Outcome rehearse() {
    ExportJob.Outcome outcome = rehearsed();
    doubts = outcome.verdict().reasons().stream().map(Reason::text).toList();
    return outcome;
  }

  /** What the rehearsal could not judge. */
  List<String> doubts() {
    return doubts;
  }

  private ExportJob.Outcome rehearsed() {
    ExportJob.Outcome outcome = job.run();
    if (firstRun == null) {
      return outcome;
    }
    Verdict verdict;
    try {
      verdict = firstRun.run().verdict();
    } catch (DeploymentException refusal) {
      verdict = refusal.verdict();
    }
    Export script = outcome.export();
    return new ExportJob.Outcome(
        verdict.outcome() == Outcome.FAILED
            ? Export.withheld(script.text(), script.warnings())
            : Export.of(withoutWhatIsThere(script.text()), script.warnings()),
        verdict,
        null);
  }

  /** CREATE DATABASE needs its privilege even with IF NOT EXISTS, and few roles have that. */
  private String withoutWhatIsThere(String script) {
    var text = new StringBuilder();
    int done = 0;
    Scope scope = request.design().settings().scope();
    for (Statement statement : Parser.script(new Source("the script", script))) {
      if (statement instanceof Command.Use use) {
        scope = scope.after(use);
      } else if (statement instanceof Create create
          && create.header().mode() == Create.Mode.IF_NOT_EXISTS
          && !create.header().kind().livesInSchema()
          && before
              .find(scope.resolve(create.header().kind(), create.header().name()))
              .isPresent()) {
        text.append(script, done, statement.span().start());
        done = script.indexOf(";", statement.span().end()) + 1;
        done += script.startsWith("\n", done) ? 1 : 0;
      }
    }
    return text.append(script, done, script.length()).toString();
  }

  public double progress() {
    return firstRun == null ? job.progress() : firstRun.progress();
  }

  public void cancel() {
    job.cancel();
    Optional.ofNullable(firstRun).ifPresent(Simulation::cancel);
  }

  public AccountState before() {
    return before;
  }

  /** How it ends if the script is empty, which does not mean that nothing differs. */
  public AccountDeployment.Report withNothingToRun() {
    return new AccountDeployment.Report(
        drift.outcomeOfDesign(),
        Stream.concat(
                Stream.of("There is nothing to run on " + before.identity() + "."),
                drift.unsettled().stream())
            .toList());
  }

  public ExportRequest request() {
    return request;
  }

  /** What to know before it runs. */
  public List<String> notes() {
    return baseline.notes();
  }

  /** The objects that only the account has, and that it means to drop. */
  public List<LiveObject> dropped() {
    return baseline.dropped();
  }
}
