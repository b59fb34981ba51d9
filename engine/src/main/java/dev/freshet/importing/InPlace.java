package dev.freshet.importing;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.FoldedProject;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.importing.fold.Fold;
import dev.freshet.importing.fold.FoldedDefinition;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.project.ScriptProject;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.verdict.Reason;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A project that has been folded where it is. */
final class InPlace implements FoldedProject {
  /** Without one of these, a run is not one of the project's pipeline. */
  private static final Set<ObjectKind> RUNNING =
      EnumSet.of(ObjectKind.TASK, ObjectKind.PIPE, ObjectKind.DYNAMIC_TABLE, ObjectKind.ALERT);

  private final ScriptProject scripts;
  private final Fold fold;
  private final Assembly assembly;
  private final Spellings spellings;
  private final Design runnable;
  private final List<Diagnostic> problems = new ArrayList<>();
  private final List<Diagnostic> leftOut = new ArrayList<>();
  private final List<Reason> doubts = new ArrayList<>();

  private @Nullable String firstScenario;

  InPlace(
      ScriptProject scripts,
      Fold fold,
      Assembly assembly,
      Spellings spellings,
      List<Remark> unreadable,
      List<Remark> redefinitions) {
    this.scripts = scripts;
    this.fold = fold;
    this.assembly = assembly;
    this.spellings = spellings;
    runnable = assembly.deployable();
    problems.addAll(scripts.problems());
    unreadable.forEach(remark -> problems.add(Diagnostic.error(remark.place(), remark.message())));
    redefinitions.forEach(
        remark -> leftOut.add(Diagnostic.error(remark.place().firstLine(), remark.message())));
    problems.addAll(leftOut);
    scripts.unread().forEach(unread -> doubts.add(unread.reason()));
    for (FoldedDefinition kept : fold.kept) {

      Create.Header header =
          kept.tree instanceof Create create
              ? create.header()
              : kept.tree instanceof Statement.Unreadable bad ? bad.header() : null;
      if (kept.refusal != null && !kept.ofForeignObject) {
        leftOut.add(Diagnostic.error(kept.origin.place().firstLine(), kept.refusal));
      }
      if (kept.uncommitted) {
        Span place = kept.statements.getLast().place();
        String message = "This edit is left out: " + kept.refusal;
        String hint = "COMMIT the graph, or REVERT it.";
        problems.add(new Diagnostic(Diagnostic.Severity.WARNING, place.firstLine(), message, hint));
        doubts.add(
            Reason.inconclusive("left-out", place.toString(), message, hint).at(place.toString()));
      } else if (kept.refusal != null && header != null && RUNNING.contains(header.kind())) {
        String name =
            header.name().parts().isEmpty() ? header.kind().keyword() : header.name().last();
        doubts.add(
            Reason.inconclusive(
                    "left-out",
                    name,
                    name + " was left out of the run: " + Words.sentence(kept.refusal),
                    "Correct it. freshet check tells more.")
                .at(kept.origin.place().toString()));
      }
    }
  }

  @Override
  public ScriptProject scripts() {
    return scripts;
  }

  Fold fold() {
    return fold;
  }

  @Override
  public Optional<FoldedProject> sketch(Snapshot before, Snapshot after) {
    return ProjectSketch.of(this, before, after);
  }

  @Override
  public Design runnable() {
    return runnable;
  }

  @Override
  public Design whole() {
    return assembly.whole();
  }

  @Override
  public List<Diagnostic> problems() {
    return problems;
  }

  @Override
  public List<Diagnostic> leftOut() {
    return leftOut;
  }

  @Override
  public List<Reason> doubts() {
    return doubts;
  }

  @Override
  public synchronized String firstScenario() {
    if (firstScenario == null) {
      firstScenario = assembly.firstScenario(Scenario.DEFAULT_NAME).text();
    }
    return firstScenario;
  }

  @Override
  public List<ScriptPlace> historyOf(ObjectId object) {
    return placesOf(object, kept -> kept.statements);
  }

  @Override
  public List<ScriptPlace> earlierOf(ObjectId object) {
    return placesOf(object, kept -> kept.superseded);
  }

  private List<ScriptPlace> placesOf(
      ObjectId object, Function<FoldedDefinition, List<ScriptStatement>> statements) {
    Span defined = runnable.find(object).map(found -> runnable.inFile(found.span())).orElse(null);
    return Optional.ofNullable(defined)
        .flatMap(assembly::definitionAt)
        .map(statements)
        .orElse(List.of())
        .stream()
        .map(InPlace::placeOf)
        .toList();
  }

  static ScriptPlace placeOf(ScriptStatement statement) {
    Span span = statement.inScript(statement.template().toWritten(statement.statement().span()));
    return new ScriptPlace(statement.script(), span.start(), span.end());
  }

  @Override
  public String withVariables(String sql) {
    return spellings.respelled(sql);
  }
}
