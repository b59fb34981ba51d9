package dev.freshet.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.migration.Migration;
import dev.freshet.export.output.Export;
import dev.freshet.export.rehearsal.RehearsalReport;
import dev.freshet.export.rehearsal.ScriptRehearsal;
import dev.freshet.export.script.Schemachange;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes the export that the user gets. A migration is rehearsed first, and withheld if it does
 * harm. One thread runs it, and any other may cancel it.
 */
public final class ExportJob {
  private final ExportKind kind;
  private final ExportRequest request;
  private final @Nullable String scenario;
  private volatile @Nullable ScriptRehearsal rehearsal;
  private volatile boolean cancelled;

  /**
   * What came of it.
   *
   * @param verdict why it is withheld or promises less, if its rehearsal is the reason
   * @param rehearsal absent unless a migration was run
   */
  public record Outcome(Export export, Verdict verdict, @Nullable RehearsalReport rehearsal) {}

  /** With no scenario named, a migration is rehearsed in the live design's default or first one. */
  public ExportJob(ExportKind kind, ExportRequest request, @Nullable String scenario) {
    this.kind = kind;
    this.request = request;
    this.scenario = scenario;
  }

  public double progress() {
    ScriptRehearsal running = rehearsal;
    return running == null ? 0 : running.progress();
  }

  /** Makes {@link #run} end with a {@link CancellationException}, if it rehearses. */
  public void cancel() {
    cancelled = true;
    Optional.ofNullable(rehearsal).ifPresent(ScriptRehearsal::cancel);
  }

  /**
   * Throws an {@link ExportRefusal} if the export would hold a made-up value or lack an object, or
   * if the design of a migration cannot be deployed.
   */
  public Outcome run() {
    List<Diagnostic> obstacles = ExportGate.obstacles(kind, request);
    if (!obstacles.isEmpty()) {
      throw new ExportRefusal(obstacles);
    }
    if (request.from() == null
        || (kind != ExportKind.MIGRATION && kind != ExportKind.SCHEMACHANGE)) {
      return new Outcome(kind.export(request), Verdict.of(), null);
    }
    Outcome script = migration();
    return kind == ExportKind.MIGRATION
        ? script
        : new Outcome(
            Schemachange.of(script.export(), request.present()),
            script.verdict(),
            script.rehearsal());
  }

  private Outcome migration() {
    var migration =
        new Migration(request.live(), request.design(), request.allowLoss(), request.bystanders());
    Export planned = migration.export("", false);
    if (planned.withheld() || migration.isEmpty()) {
      return new Outcome(planned, Verdict.of(), null);
    }
    var running =
        new ScriptRehearsal(
            Releases.ofExported(request, ExportKind.MIGRATION, planned),
            requireNonNullElse(scenario, request.live().snapshot().usualScenario()));
    rehearsal = running;
    if (cancelled) {
      running.cancel();
    }
    RehearsalReport report;
    try {
      report = running.run(null);
    } catch (DeploymentException refusal) {
      Verdict verdict = Verdict.of(undeployable(refusal));
      return new Outcome(migration.export(notRehearsed(verdict, null), false), verdict, null);
    }
    Verdict verdict = report.verdict();
    Export export =
        switch (verdict.outcome()) {
          case PASSED ->
              migration.export(
                  "Freshet rehearsed it in its simulator, in the scenario "
                      + report.scenario()
                      + ", and saw no harm.",
                  true);
          case INCONCLUSIVE -> migration.export(notRehearsed(verdict, report), false);
          case FAILED -> Export.withheld(planned.text(), planned.warnings());
        };
    return new Outcome(export, verdict, report);
  }

  /** The live design runs in Snowflake, whatever the simulator says of it. The new one may not. */
  private Reason undeployable(DeploymentException refusal) {
    Diagnostic problem = refusal.diagnostic();
    if (requireNonNull(rehearsal).ranLiveDesign()
        && refusal.kind() != SqlException.Kind.UNSUPPORTED) {
      throw new ExportRefusal(List.of(problem));
    }
    return Reason.inconclusive(
        "not-deployed",
        problem.span().toString(),
        "Nothing was rehearsed, since Freshet could not deploy "
            + problem.span()
            + ": "
            + Words.sentence(problem.message()),
        "Make both designs simulate, or review the whole script by hand.");
  }

  /** A statement is quoted, since these very lines move it. */
  private static String notRehearsed(Verdict verdict, @Nullable RehearsalReport report) {
    return "NOT FULLY REHEARSED. Freshet saw no harm, but promises nothing for what it could not"
        + " see:"
        + verdict.reasons().stream()
            .map(reason ->
                "\n  * "
                    + Optional.ofNullable(report)
                        .flatMap(
                            made -> Optional.ofNullable(reason.place()).flatMap(made::statementAt))
                        .map(statement -> statement.firstLine().text().strip() + " ... ")
                        .orElse("")
                    + reason.message())
            .distinct()
            .collect(joining());
  }
}
