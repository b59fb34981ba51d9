package dev.freshet.importing;

import dev.freshet.account.Account;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.fold.Fold;
import dev.freshet.importing.fold.FoldedDefinition;
import dev.freshet.importing.fold.Rewriter;
import dev.freshet.importing.fold.SettingsText;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.importing.script.CredentialRemoval;
import dev.freshet.importing.script.OriginalScripts;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.importing.script.Variables;
import dev.freshet.importing.standin.StandIns;
import dev.freshet.project.ScriptProject;
import dev.freshet.project.Tool;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Takes scripts into a workspace's texts. It reads and writes no file. */
public final class Importer {
  private static final String OTHER_SCENARIO = "imported";

  private final List<Remark> unreadable = new ArrayList<>();
  private final List<Remark> notes = new ArrayList<>();
  private final Spellings spellings = new Spellings();
  private final Design existing;

  private Importer(Snapshot base) {
    existing = Design.of(base, null);
  }

  /** Makes the texts of a new workspace. */
  public static Imported asWorkspace(String name, OriginalScripts originals) {
    String settings = SettingsText.with("format: " + Settings.FORMAT + "\n", "name", name);
    return into(Snapshot.of(Map.of(Snapshot.SETTINGS, settings)), originals);
  }

  /** Adds to a workspace. What it defines already stays as it is, but for stand-ins. */
  public static Imported into(Snapshot base, OriginalScripts originals) {
    var importer = new Importer(base);
    return importer.take(
        CredentialRemoval.from(originals, importer.existing.settings().variables().keySet()));
  }

  /**
   * Folds a project for use where it is. The builder makes a design of the texts that it comes to.
   */
  static InPlace inPlace(
      Snapshot base, ScriptProject project, BiFunction<Snapshot, PipelineText, Design> builder) {
    var importer = new Importer(base);
    OriginalScripts originals = OriginalScripts.of(project);
    Variables variables = importer.variablesOf(originals);
    Fold fold = importer.fold(originals, variables, true);
    // The scripts must start where they do for their tool, so that a new one can be rehearsed.
    String settings = importer.settings(fold.home(), variables, true);
    var assembly =
        new Assembly(
            importer.withRoomFor(fold).with(Snapshot.SETTINGS, settings),
            fold,
            importer.spellings,
            importer.notes,
            builder);
    return new InPlace(
        project,
        fold,
        assembly,
        importer.spellings,
        importer.unreadable,
        project.tool() == Tool.DCM ? fold.redefinitions : List.of());
  }

  /** Some of a project's scripts, folded by themselves. */
  record Part(
      ScriptProject scripts,
      List<ScriptStatement> statements,
      Fold fold,
      Spellings spellings,
      List<Remark> unreadable) {}

  /** Folds them from where the whole project was found to start. */
  static Part part(Snapshot base, ScriptProject some, Scope home) {
    var importer = new Importer(base);
    OriginalScripts originals = OriginalScripts.of(some);
    Variables variables = importer.variablesOf(originals);
    List<List<ScriptStatement>> scripts = importer.read(originals, variables, true);
    var fold = new Fold(scripts, new Rewriter(variables, importer.spellings), home, false);
    return new Part(
        some,
        scripts.stream().flatMap(List::stream).toList(),
        fold,
        importer.spellings,
        importer.unreadable);
  }

  private Variables variablesOf(OriginalScripts originals) {
    Map<String, String> given = new HashMap<>(originals.variables());
    given.putAll(existing.settings().variables());
    Map<String, String> guesses = new HashMap<>(originals.guesses());
    guesses.keySet().removeAll(existing.settings().variables().keySet());
    var variables = new Variables(given, guesses);
    originals.scripts().forEach(variables::complete);
    return variables;
  }

  private List<List<ScriptStatement>> read(
      OriginalScripts originals, Variables variables, boolean isInPlace) {
    List<List<ScriptStatement>> scripts;
    try (var reader = new ScriptReader(variables, spellings, unreadable)) {
      List<List<ScriptStatement>> read = originals.scripts().stream().map(reader::read).toList();
      scripts =
          SetUpCalls.expanded(read, existing.settings().scope(), false, reader, spellings, notes);
    }
    if (isInPlace) {
      // A live project goes on, so its latest migration is no closing teardown, whatever it drops.
      scripts = Stream.concat(scripts.stream(), Stream.of(List.<ScriptStatement>of())).toList();
    }
    return scripts;
  }

  private Fold fold(OriginalScripts originals, Variables variables, boolean isInPlace) {
    List<List<ScriptStatement>> scripts = read(originals, variables, isInPlace);
    var rewriter = new Rewriter(variables, spellings);
    Scope usual = existing.settings().scope();
    Fold fold = HomeSchema.bestFold(scripts, rewriter, usual);
    if (!fold.home().equals(usual) || fold.isOneSession()) {
      // A call may find its procedure only from the schema that the scripts turn out to start in.
      try (var reader = new ScriptReader(variables, spellings, unreadable)) {
        List<List<ScriptStatement>> fuller =
            SetUpCalls.expanded(
                scripts, fold.home(), fold.isOneSession(), reader, spellings, notes);
        if (!fuller.equals(scripts)) {
          fold = HomeSchema.bestFold(fuller, rewriter, usual);
        }
      }
    }
    BulkGrants.pin(fold, rewriter, spellings);
    notes.addAll(fold.notes);
    return fold;
  }

  private Imported take(OriginalScripts originals) {
    for (Diagnostic problem : originals.problems()) {
      (problem.severity() == Diagnostic.Severity.ERROR ? unreadable : notes)
          .add(new Remark(problem.span(), problem.message()));
    }
    Variables variables = variablesOf(originals);
    Fold fold = fold(originals, variables, false);
    Snapshot base = withRoomFor(fold);
    base =
        base.with(
            Snapshot.SETTINGS, settings(HomeSchema.busiest(fold, spellings), variables, false));
    var assembly = new Assembly(base, fold, spellings, notes, (texts, _) -> Design.of(texts, null));
    String scenario = freeScenarioName();
    Snapshot snapshot = assembly.withScenario(scenario);
    SortedMap<ObjectKind, Integer> counts = new TreeMap<>();
    fold.kept.stream()
        .flatMap(kept -> kept.definition().stream())
        .forEach(create -> counts.merge(create.header().kind(), 1, Integer::sum));
    Comparator<Remark> byPlace = Comparator.comparing(Remark::file).thenComparingInt(Remark::line);
    return new Imported(
        snapshot,
        counts,
        assembly.standIns().stream().map(StandIns.StandIn::toString).toList(),
        variables.placeholders,
        assembly.leftSuspended().stream().map(ObjectId::toString).toList(),
        unreadable.stream().sorted(byPlace).toList(),
        notes.stream().distinct().sorted(byPlace).toList(),
        scenario);
  }

  private String settings(Scope home, Variables variables, boolean isInPlace) {
    String text = existing.snapshot().text(Snapshot.SETTINGS);

    Scope usual = existing.settings().scope();
    boolean isNew =
        isInPlace || (existing.objects().isEmpty() && usual.database().equals(Account.DATABASE));
    if (isNew
        && !(home.database().equals(usual.database()) && home.schema().equals(usual.schema()))) {
      text = SettingsText.with(text, "database", Scope.spell(home.database()));
      text = SettingsText.with(text, "schema", Scope.spell(home.schema()));
    }
    return SettingsText.withMadeUp(
        SettingsText.withVariables(text, variables.values), variables.placeholders);
  }

  /** A real definition takes the place of a stand-in, but not of another real one. */
  private Snapshot withRoomFor(Fold fold) {
    List<TextEdit> removals = new ArrayList<>();
    for (FoldedDefinition kept : fold.objects()) {
      ObjectId id = kept.id().orElseThrow();
      DesignObject old = existing.find(ObjectId.of(id.family(), id.parts())).orElse(null);
      if (old != null && old.standIn()) {
        Span span = existing.inFile(old.span());
        int semicolon = span.source().text().startsWith(";", span.end()) ? 1 : 0;
        removals.add(TextEdit.remove(span.source().span(span.start(), span.end() + semicolon)));
      } else if (old != null) {
        fold.kept.remove(kept);
        notes.add(kept.origin.remark(id + " is left as " + old.file() + " defines it."));
      }
    }
    return existing.snapshot().edited(TextEdit.fromLastToFirst(removals));
  }

  private String freeScenarioName() {
    List<String> taken = existing.snapshot().scenarioNames();
    String name = taken.isEmpty() ? Scenario.DEFAULT_NAME : OTHER_SCENARIO;
    for (int number = 2; taken.contains(name); number++) {
      name = OTHER_SCENARIO + "-" + number;
    }
    return name;
  }
}
