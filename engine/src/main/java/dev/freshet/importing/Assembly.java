package dev.freshet.importing;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.importing.fold.Fold;
import dev.freshet.importing.fold.FoldedDefinition;
import dev.freshet.importing.fold.SettingsText;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.importing.fold.TestRows;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.standin.StandIns;
import dev.freshet.scenario.ScenarioFile;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts folded scripts, their stand-ins and their settings together as a design that deploys. */
final class Assembly {
  private static final String STAND_IN_HEADING =
      """
      -- Stand-ins for what the imported scripts use but never create, guessed from that use.
      -- They are simulated and never exported. Correct them, or move them out of this folder.
      """;
  private static final int MOST_ROUNDS = 20;

  private final Snapshot base;
  private final Fold fold;
  private final Spellings spellings;
  private final Set<ObjectId> refusedStandIns = new HashSet<>();
  private final List<Remark> notes;
  private List<StandIns.StandIn> standIns = List.of();
  private List<ObjectId> leftSuspended = List.of();
  private final SuspendedTasks suspended;
  private final String settings;
  private final BiFunction<Snapshot, PipelineText, Design> builder;
  private @Nullable Design whole;
  private @Nullable Design deployable;
  private @Nullable Settled settled;

  /** A design that deploys, but for the lenience that it may need. */
  private record Settled(
      Design design, PipelineText text, List<ObjectId> resumed, boolean brokeRules) {}

  /**
   * Finding them takes a while, so it is done again only if something that is used was set aside.
   */
  private boolean lacksStandIns = true;

  Assembly(
      Snapshot base,
      Fold fold,
      Spellings spellings,
      List<Remark> notes,
      BiFunction<Snapshot, PipelineText, Design> builder) {
    this.builder = builder;
    this.base = base;
    this.fold = fold;
    this.spellings = spellings;
    this.notes = notes;
    this.suspended = new SuspendedTasks(fold, spellings);
    this.settings = base.text(Snapshot.SETTINGS);
  }

  List<StandIns.StandIn> standIns() {
    return standIns;
  }

  List<ObjectId> leftSuspended() {
    return leftSuspended;
  }

  /** The texts of a workspace, with a first scenario. */
  Snapshot withScenario(String name) {
    Settled last = settle();
    Design design = last.design().resuming(last.resumed());
    try (TrialImport trial = new TrialImport(design)) {
      ScenarioFile file = firstScenario(name, design, trial);
      return withLenience(last.design(), !trial.brokenRules.isEmpty())
          .snapshot()
          .with(file.path(), file.text());
    }
  }

  /** The design, less what Snowflake would refuse. */
  Design deployable() {
    if (deployable == null) {
      deployable = withLenience(settle().design(), settle().brokeRules());
    }
    return deployable;
  }

  /** The design before anything was set aside. */
  Design whole() {
    Design last = deployable();
    Design first = Objects.requireNonNull(whole);
    if (first.snapshot().differences(last.snapshot()).stream()
        .allMatch(Snapshot.SETTINGS::equals)) {
      return last;
    }
    return first.after(
        first.snapshot().with(Snapshot.SETTINGS, last.snapshot().text(Snapshot.SETTINGS)));
  }

  Optional<FoldedDefinition> definitionAt(Span place) {
    return settle().text().at(place);
  }

  ScenarioFile firstScenario(String name) {
    Design design = settle().design().resuming(settle().resumed());
    try (TrialImport trial = new TrialImport(design)) {
      return firstScenario(name, design, trial);
    }
  }

  private ScenarioFile firstScenario(String name, Design design, TrialImport trial) {
    var scenario = new FirstScenario(design);
    scenario.restart(suspended.restarts(design));
    scenario.take(fold.testRows.actions(), trial, notes);
    return scenario.write(name, settle().resumed());
  }

  private Design withLenience(Design design, boolean brokeRules) {
    return needsLenience(design, brokeRules)
        ? design.after(
            design
                .snapshot()
                .with(
                    Snapshot.SETTINGS,
                    suspended.addTo(SettingsText.with(settings, "lenient", "true"), design)))
        : design;
  }

  /** What Snowflake would refuse is set aside, a round at a time, until the rest deploys. */
  private Settled settle() {
    for (int round = 1; settled == null; round++) {
      Scope home = Settings.read(base.source(Snapshot.SETTINGS), null).scope();
      var text = new PipelineText(fold.kept, home, spellings, base);
      Design own = builder.apply(text.addTo(base), text);
      if (lacksStandIns) {
        findStandIns(own);
      }
      Design all = with(own, standIns);
      whole = whole == null ? all : whole;
      if (round < MOST_ROUNDS && setAsideBlockers(all, text)) {
        continue;
      }
      List<ObjectId> resumed = suspended.toTry(all);
      Design design =
          all.after(all.snapshot().with(Snapshot.SETTINGS, suspended.addTo(settings, all)));
      try (TrialImport trial = new TrialImport(design.resuming(resumed))) {
        if (round == MOST_ROUNDS || !setAsideFailures(trial, design, text)) {
          noteUnsupported(trial, text);
          leftSuspended = suspended.all(all);
          settled = new Settled(design, text, resumed, !trial.brokenRules.isEmpty());
        }
      }
    }
    return settled;
  }

  /** What a role may do is mostly granted outside the scripts. */
  private static boolean needsLenience(Design design, boolean brokeRules) {
    return !design.settings().lenient()
        && (brokeRules
            || design.objects().stream()
                .anyMatch(object -> !object.scope().role().equals(Settings.DEFAULT_ROLE)));
  }

  private void findStandIns(Design design) {
    lacksStandIns = false;
    List<DesignAnalysis.Setup> examples =
        fold.testRows.actions().stream().map(TestRows.Action::asSetup).toList();
    standIns =
        StandIns.of(
                added -> DesignAnalysis.after(examples, with(design, added)),
                spellings::fullName,
                fold.kept.stream()
                    .filter(kept -> kept.refusal != null)
                    .flatMap(kept -> kept.id().stream())
                    .collect(toSet()))
            .stream()
            .filter(standIn -> !refusedStandIns.contains(standIn.id()))
            .toList();
  }

  private static Design with(Design design, List<StandIns.StandIn> standIns) {
    if (standIns.isEmpty()) {
      return design;
    }
    String file = Snapshot.STAND_INS + "imported.sql";
    String before = design.snapshot().text(file);
    String text =
        (before.isBlank() ? STAND_IN_HEADING : before)
            + standIns.stream()
                .map(standIn ->
                    (standIn.sql().contains("\n") || standIn == standIns.getFirst() ? "\n" : "")
                        + standIn.sql()
                        + ";\n")
                .collect(joining());
    return design.after(design.snapshot().with(file, text));
  }

  private boolean setAsideBlockers(Design design, PipelineText text) {
    boolean changed = false;
    for (Diagnostic blocker : design.blockers()) {
      changed |= setAside(blocker.span(), blocker.message(), design, text);
    }
    return changed;
  }

  /** A statement that failed for want of one that failed before it gets another chance. */
  private boolean setAsideFailures(TrialImport trial, Design design, PipelineText text) {
    Set<ObjectId> failed = new HashSet<>();
    boolean changed = false;
    for (TrialImport.Failure failure : trial.failures) {
      Optional<DesignObject> object =
          design.objectAt(failure.place().source().name(), failure.place().start());
      boolean follows =
          text.at(failure.place()).stream()
                  .flatMap(kept -> kept.references().stream())
                  .anyMatch(use -> failed.stream().anyMatch(use.target()::isWithin))
              || object.filter(it -> failed.stream().anyMatch(it.id()::isWithin)).isPresent();
      object.ifPresent(it -> failed.add(it.id()));
      if (failure.resumes()) {
        changed = changed || leaveSuspended(failure, object, text);
      } else if (!follows
          && (failure.error().kind() == SqlException.Kind.SNOWFLAKE
              || text.at(failure.place()).isEmpty())) {
        changed |= setAside(failure.place(), failure.error().getMessage(), design, text);
      }
    }
    return changed;
  }

  private boolean leaveSuspended(
      TrialImport.Failure failure, Optional<DesignObject> task, PipelineText text) {
    Optional<FoldedDefinition> kept = text.at(failure.place());
    if (task.isEmpty()
        || kept.isEmpty()
        || failure.error().is(ErrorCode.DOES_NOT_EXIST)
        || !suspended.cannotResume(kept.get())) {
      return false;
    }
    notes.add(
        kept.get()
            .origin
            .remark(
                task.get().name()
                    + " is left suspended. "
                    + oneLine(failure.error().getMessage())));
    return true;
  }

  private boolean setAside(Span place, String reason, Design design, PipelineText text) {
    FoldedDefinition kept = text.at(place).orElse(null);
    if (kept == null) {
      return design
          .objectAt(place.source().name(), place.start())
          .filter(DesignObject::standIn)
          .map(standIn -> {
            lacksStandIns = true;
            return refusedStandIns.add(standIn.id());
          })
          .orElse(false);
    } else if (kept.refusal != null) {
      return false;
    }
    kept.refusal = oneLine(reason);
    lacksStandIns |= kept.id().filter(id -> isNamedByOthers(id, kept)).isPresent();
    notes.add(
        kept.origin.remark(
            "This statement cannot be deployed, and is kept as a comment. " + kept.refusal));
    return true;
  }

  /** The text is searched, since a body may build its SQL at run time. */
  private boolean isNamedByOthers(ObjectId id, FoldedDefinition definition) {
    var name = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(id.name()) + "(?!\\w)");
    return !id.family().livesInSchema()
        || spellings.of(id.name()).contains("{{")
        || fold.kept.stream()
            .anyMatch(other -> other != definition && name.matcher(other.text).find());
  }

  private void noteUnsupported(TrialImport trial, PipelineText text) {
    for (TrialImport.Failure failure : trial.failures) {
      if (failure.error().kind() == SqlException.Kind.UNSUPPORTED) {
        text.at(failure.place())
            .ifPresent(
                kept -> notes.add(kept.origin.remark(oneLine(failure.error().getMessage()))));
      }
    }
  }

  private static String oneLine(String message) {
    return message.replaceAll("\\s*\n\\s*", " ");
  }
}
