package dev.freshet.check;

import dev.freshet.check.compile.TrialDeployment;
import dev.freshet.check.model.DeployedObjects;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.pitfall.CredentialPitfalls;
import dev.freshet.check.pitfall.Pitfalls;
import dev.freshet.check.report.CheckedTexts;
import dev.freshet.check.report.Finding;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FoldedProject;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.ScriptProject;
import dev.freshet.project.Tool;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a design or loose scripts. It may be called on any thread, and throws nothing. */
public final class Checker {
  /** What only the order of a project's scripts shows, and their fold does not. */
  private static final Set<Rule> OF_ORDER =
      EnumSet.of(
          Rule.CREATED_TOO_LATE,
          Rule.GRAPH_NOT_SUSPENDED,
          Rule.STREAM_REPLACED,
          Rule.LEFT_SUSPENDED,
          Rule.ORPHANED_TASK,
          Rule.FIRST_ROWS_MISSED);

  private static final int MOST_REPLAYED = 2_000;

  private Checker() {}

  /** The findings by file and place, the design's own problems among them. */
  public static List<Finding> check(Design design, boolean lenient) {
    return design
        .project()
        .map(project -> check(design, project, lenient))
        .orElseGet(() -> checkTexts(design, lenient));
  }

  /** A fix stays one of the folded texts, as a gesture's edits do. */
  private static List<Finding> check(Design design, FoldedProject project, boolean lenient) {
    Design whole = project.whole();
    boolean fixesFit = whole.snapshot().hasPipelineOf(project.runnable().snapshot());
    // The checker finds the fold's own problems again, each under its rule.
    Set<String> ofFold =
        project.runnable().problems().stream()
            .map(problem -> problem.span() + problem.message())
            .collect(Collectors.toSet());
    Stream<Finding> ofScripts =
        design.problems().stream()
            .filter(problem -> !ofFold.contains(problem.span() + problem.message()))
            .map(problem -> new Finding(Rule.DESIGN, problem, null));
    Set<List<Object>> seen = new HashSet<>();
    return Stream.of(
            ofScripts,
            checkTexts(whole, lenient).stream()
                .map(finding ->
                    new Finding(
                        finding.rule(),
                        finding.diagnostic().edited(),
                        fixesFit ? finding.fix() : null)),
            ofOrder(design, project.scripts()))
        .flatMap(Function.identity())
        .filter(finding ->
            seen.add(List.of(finding.rule(), finding.span().toString(), finding.message())))
        .sorted(
            Comparator.comparing((Finding finding) -> finding.span().source().name())
                .thenComparingInt(finding -> finding.span().start()))
        .toList();
  }

  private static Stream<Finding> ofOrder(Design design, ScriptProject project) {
    List<OriginalScript> scripts = project.scripts();
    if (project.tool() == Tool.DCM) {
      return Stream.empty();
    } else if (scripts.size() > MOST_REPLAYED) {
      return Stream.of(
          new Finding(
              Rule.NOT_SIMULATED,
              new Diagnostic(
                  Diagnostic.Severity.HINT,
                  scripts.getLast().rendered().source().whole().firstLine(),
                  "With more than 2,000 scripts, only what they come to is checked, and not their"
                      + " order.",
                  "freshet rehearse --from-git runs the new ones."),
              null));
    }
    Scope home = design.settings().scope();
    Stream<Source> start =
        Stream.of(
            new Source(
                Snapshot.SETTINGS,
                "USE SCHEMA " + Scope.spell(home.database()) + "." + Scope.spell(home.schema())));
    List<Source> filled =
        Stream.concat(
                start,
                scripts.stream()
                    .map(script ->
                        new Template(script.source(), design.settings().variables()).filled()))
            .toList();
    return check(filled, true).stream()
        .filter(finding -> OF_ORDER.contains(finding.rule()))
        .map(finding -> new Finding(finding.rule(), finding.diagnostic().edited(), null));
  }

  private static List<Finding> checkTexts(Design design, boolean lenient) {
    CheckedTexts texts = CheckedTexts.of(design);
    var report = new Report(texts);
    Span start = design.snapshot().source(Snapshot.SETTINGS).span(0, 0);
    report.guard(start, () -> reportProblems(design, texts, report));
    report.guard(
        start,
        () ->
            examine(
                DeployedObjects.of(design), lenient || design.settings().lenient(), start, report));
    texts.filled().forEach(text -> CredentialPitfalls.find(text, report));
    return report.findings();
  }

  /** The findings in scripts that are run in the order given, in one session. */
  public static List<Finding> check(List<Source> scripts, boolean lenient) {
    if (scripts.isEmpty()) {
      return List.of();
    }
    Settings defaults = Design.ofSql("").settings();
    CheckedTexts texts = CheckedTexts.of(scripts, defaults);
    var report = new Report(texts);
    Span start = scripts.getFirst().span(0, 0);
    texts
        .statements()
        .forEach(
            statement -> report.guard(statement.span(), () -> reportSyntax(statement, report)));
    report.guard(
        start,
        () ->
            examine(
                DeployedObjects.of(texts.statements(), defaults.scope()), lenient, start, report));
    texts.filled().forEach(text -> CredentialPitfalls.find(text, report));
    return report.findings();
  }

  /** Whether a design has any statement that can be checked. */
  public static boolean readsAnyOf(Design design) {
    return CheckedTexts.of(design).statements().stream().anyMatch(Checker::isRead);
  }

  public static boolean readsAnyOf(Source script) {
    return CheckedTexts.of(List.of(script), Design.ofSql("").settings()).statements().stream()
        .anyMatch(Checker::isRead);
  }

  private static boolean isRead(Statement statement) {
    return !(statement instanceof Statement.Unreadable)
        && !(statement instanceof Statement.Unsupported);
  }

  private static void examine(
      DeployedObjects deployed, boolean lenient, Span start, Report report) {
    report.guard(start, () -> TrialDeployment.run(deployed, lenient, report));
    var pipeline = new Pipeline(deployed);
    Pitfalls.ALL.forEach(pitfall -> report.guard(start, () -> pitfall.accept(pipeline, report)));
  }

  private static void reportProblems(Design design, CheckedTexts texts, Report report) {
    Map<Span, Rule> rules = new HashMap<>();
    for (DesignObject object : design.objects()) {
      design.references(object.id()).stream()
          .filter(reference -> design.find(reference.target()).isEmpty())
          .forEach(reference -> rules.put(texts.locate(reference.span()), Rule.UNDEFINED_OBJECT));
    }
    texts.statements().stream()
        .flatMap(Checker::unreadableIn)
        .forEach(unreadable -> rules.put(texts.locate(unreadable.problem().span()), Rule.SYNTAX));
    for (Diagnostic problem : design.problems()) {
      report.add(
          rules.getOrDefault(problem.span(), Rule.DESIGN),
          problem.severity(),
          problem.span(),
          problem.message(),
          problem.hint());
    }
  }

  private static void reportSyntax(Statement statement, Report report) {
    unreadableIn(statement)
        .forEach(unreadable -> {
          Diagnostic problem = unreadable.problem();
          if (report.hasPlaceholder(problem.span())) {
            report.add(
                Rule.NOT_SIMULATED,
                problem.span(),
                "This statement was not checked, since it depends on a placeholder.",
                null);
          } else {
            report.add(Rule.SYNTAX, problem.span(), problem.message(), problem.hint());
          }
        });
  }

  private static Stream<Statement.Unreadable> unreadableIn(Statement statement) {
    return Trees.walk(statement).stream()
        .filter(Statement.Unreadable.class::isInstance)
        .map(Statement.Unreadable.class::cast);
  }
}
