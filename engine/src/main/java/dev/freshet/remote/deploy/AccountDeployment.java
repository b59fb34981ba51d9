package dev.freshet.remote.deploy;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.Connector;
import dev.freshet.remote.state.AccountChanges;
import dev.freshet.remote.state.AccountReader;
import dev.freshet.remote.state.Drift;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.verdict.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a migration that the user has agreed to, and deals with a stop halfway. */
public final class AccountDeployment {
  private final Connector connector;
  private final AccountSession account;
  private final UnfinishedScript unfinished;
  private final RemoteScript script;

  /**
   * How it ended.
   *
   * @param outcome passed only if all of it was rehearsed and ran, and the account is now as the
   *     design has it
   * @param sentences what was done, what state the account is in, and what to do next
   */
  public record Report(Outcome outcome, List<String> sentences) {
    private Report despite(List<String> doubts) {
      return new Report(
          outcome == Outcome.PASSED && !doubts.isEmpty() ? Outcome.INCONCLUSIVE : outcome,
          Stream.concat(sentences.stream(), doubts.stream().map(doubt -> "not rehearsed: " + doubt))
              .toList());
    }
  }

  public AccountDeployment(
      Connector connector, AccountSession account, UnfinishedScript unfinished, String script) {
    this.connector = connector;
    this.account = account;
    this.unfinished = unfinished;
    this.script = new RemoteScript(account, script);
  }

  public RemoteScript script() {
    return script;
  }

  /**
   * Throws an {@link InputException}, having run nothing, if the account is no longer as the plan
   * found it.
   */
  public Report run(DeploymentPlan plan, RemoteScript.Watcher watcher) {
    return carryOut(plan, watcher).despite(plan.doubts());
  }

  private Report carryOut(DeploymentPlan plan, RemoteScript.Watcher watcher) {
    Design design = plan.request().design();
    if (!new AccountChanges(plan.before(), AccountReader.readFor(account, design)).isEmpty()) {
      throw new InputException(
          "Nothing was deployed, since "
              + account.name()
              + " has changed after the rehearsal. Deploy again.");
    }
    Optional<RemoteScript.Stop> stop =
        script.run(watcher, rest -> unfinished.write(rest, plan.doubts()));
    if (stop.isEmpty()) {
      return finished(design, plan.before().identity());
    }
    List<String> sentences = told(stop.get());
    try (AccountSession other = stop.get().unanswered() ? connector.open(account.name()) : null) {
      Recovery.Result result =
          new Recovery(other == null ? account : other, plan).recover(script.done());
      if (!result.resumed().isEmpty()) {
        sentences.add(
            "Resumed, since nothing that they use has changed: "
                + Words.list(result.resumed())
                + ".");
      }
      if (result.asItWas()) {
        unfinished.delete();
        sentences.add(
            "Nothing that the account had has changed. Remove the cause, and deploy again.");
        return new Report(Outcome.FAILED, sentences);
      } else if (!result.suspended().isEmpty()) {
        sentences.add(
            "Left suspended, since the change is half made: "
                + Words.list(result.suspended())
                + ".");
      }
      unfinished.write(result.pauseAgain() + script.rest(), plan.doubts());
    } catch (InputException e) {
      sentences.add(
          "No task could be put back, and those that the script suspended are still so. "
              + Words.sentence(String.valueOf(e.getMessage())));
    }
    sentences.add(howToGoOn());
    return new Report(Outcome.FAILED, sentences);
  }

  /** Runs what an earlier deployment left. */
  public Report resume(Design design, RemoteScript.Watcher watcher) {
    AccountSession.Identity identity = account.identity();
    List<String> doubts = unfinished.doubts();
    return script
        .run(watcher, rest -> unfinished.write(rest, doubts))
        .map(stop ->
            new Report(
                Outcome.FAILED,
                Stream.concat(told(stop).stream(), Stream.of(howToGoOn())).toList()))
        .orElseGet(() -> finished(design, identity))
        .despite(doubts);
  }

  private Report finished(Design design, AccountSession.Identity identity) {
    unfinished.delete();
    List<String> sentences = new ArrayList<>(List.of("Deployed to " + identity + "."));
    try {
      account.require("USE ROLE " + Identifiers.quote(identity.role()));
      var drift = new Drift(design, AccountReader.readFor(account, design));
      sentences.addAll(drift.unsettled());
      return new Report(drift.outcomeOfDesign(), sentences);
    } catch (InputException e) {
      sentences.add(
          "The result could not be compared with the design. "
              + Words.sentence(String.valueOf(e.getMessage())));
      return new Report(Outcome.INCONCLUSIVE, sentences);
    }
  }

  private static List<String> told(RemoteScript.Stop stop) {
    List<String> sentences =
        new ArrayList<>(
            List.of("Stopped at statement " + stop.number() + ": " + stop.summary(), stop.error()));
    sentences.add(
        (stop.number() == 1
                ? "Nothing ran before it"
                : "The " + Words.count(stop.number() - 1L, "statement") + " before it ran")
            + (stop.unanswered()
                ? ". The connection was lost, so this one may have run too."
                : ", and none after it."));
    return sentences;
  }

  private String howToGoOn() {
    return "The rest of the script is in "
        + unfinished.file()
        + ". Remove the cause, and run it with freshet deploy --resume.";
  }
}
