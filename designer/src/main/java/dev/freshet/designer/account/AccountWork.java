package dev.freshet.designer.account;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.ExportJob;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.Connector;
import dev.freshet.remote.deploy.AccountDeployment;
import dev.freshet.remote.deploy.DeploymentPlan;
import dev.freshet.remote.deploy.RemoteScript;
import dev.freshet.remote.deploy.UnfinishedScript;
import dev.freshet.remote.history.AccountHistory;
import dev.freshet.remote.history.RealHistory;
import dev.freshet.remote.state.AccountDifference;
import dev.freshet.remote.state.AccountReader;
import dev.freshet.remote.state.Drift;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the window does with the user's account. Each method connects, and so runs in the
 * background.
 */
record AccountWork(Connector connector, String connection, Path workspace, Design design) {
  /**
   * What came of it.
   *
   * @param style that of the headline's callout
   * @param next a deployment that the user may now agree to
   */
  record Finding(
      String headline, String style, List<String> notes, String text, @Nullable Offer next) {
    static Finding problem(String headline, List<String> notes) {
      return new Finding(headline, "error", notes, "", null);
    }
  }

  /** A script for an account. With no plan it is the rest of one that stopped. */
  record Offer(AccountSession.Identity identity, String script, @Nullable DeploymentPlan plan) {}

  Finding compare() {
    try (AccountSession account = connector.open(connection)) {
      var drift = new Drift(design, AccountReader.readFor(account, design));
      return new Finding(
          "Compared with " + drift.state().identity() + ". " + drift.summary(),
          styleOf(drift.outcome()),
          List.of(),
          drift.differences().stream().map(AccountDifference::text).collect(joining("\n")),
          null);
    }
  }

  Finding rehearse(DeploymentPlan.Choices choices, Consumer<DeploymentPlan> started) {
    UnfinishedScript unfinished = UnfinishedScript.of(workspace, connection);
    DeploymentPlan plan;
    try (AccountSession account = connector.open(connection)) {
      if (Files.exists(unfinished.file())) {
        String rest = unfinished.read();
        return new Finding(
            "An earlier deployment stopped halfway. This is the rest of it.",
            "warning",
            List.of("If you have finished it by hand, delete " + unfinished.file() + "."),
            rest,
            new Offer(account.identity(), rest, null));
      }
      plan = DeploymentPlan.of(account, design, choices);
    }
    started.accept(plan);
    ExportJob.Outcome outcome = plan.rehearse();
    String script = outcome.export().text();
    List<String> notes =
        Stream.of(
                outcome.verdict().reasons().stream().map(Reason::text),
                plan.notes().stream(),
                outcome.export().warnings().stream())
            .flatMap(part -> part)
            .toList();
    AccountSession.Identity identity = plan.before().identity();
    if (outcome.export().withheld()) {
      return new Finding(
          outcome.verdict().ok()
              ? "This cannot be deployed, since it needs a change that loses data."
              : "This cannot be deployed, since it did harm in its rehearsal.",
          "error",
          notes,
          script,
          null);
    } else if (RemoteScript.isEmpty(script)) {
      return findingOf(plan.withNothingToRun(), notes, "");
    }
    String dropped =
        plan.dropped().stream()
            .map(object ->
                ("To make the " + object.describe() + " again, you would need:\n" + object.sql())
                    .lines()
                    .map(line -> "-- " + line + "\n")
                    .collect(joining()))
            .collect(joining("\n"));
    return new Finding(
        (outcome.verdict().ok() ? "The rehearsal passed." : "The rehearsal is inconclusive.")
            + " This script is for "
            + identity
            + ".",
        styleOf(outcome.verdict().outcome()),
        notes,
        script + dropped,
        new Offer(identity, script, plan));
  }

  Finding deploy(Offer offer, Consumer<RemoteScript> started, RemoteScript.Watcher watcher) {
    try (AccountSession account = connector.open(connection)) {
      if (!account.identity().equals(offer.identity())) {
        throw new InputException(
            "Nothing was deployed, since "
                + connection
                + " now leads to "
                + account.identity()
                + ".");
      }
      var deployment =
          new AccountDeployment(
              connector, account, UnfinishedScript.of(workspace, connection), offer.script());
      started.accept(deployment.script());
      AccountDeployment.Report report =
          offer.plan() == null
              ? deployment.resume(design, watcher)
              : deployment.run(offer.plan(), watcher);
      return findingOf(report, List.of(), offer.script());
    }
  }

  private static Finding findingOf(
      AccountDeployment.Report report, List<String> notes, String script) {
    return new Finding(
        report.sentences().getFirst(),
        switch (report.outcome()) {
          case PASSED -> "passed";
          case INCONCLUSIVE -> "warning";
          case FAILED -> "error";
        },
        Stream.concat(report.sentences().stream().skip(1), notes.stream()).toList(),
        script,
        null);
  }

  RealHistory history() {
    try (AccountSession account = connector.open(connection)) {
      return new RealHistory(
          design,
          AccountHistory.read(account, design, AccountHistory.MOST_DAYS),
          "the connection " + connection);
    }
  }

  private static String styleOf(Outcome outcome) {
    return outcome == Outcome.PASSED ? "passed" : "warning";
  }
}
