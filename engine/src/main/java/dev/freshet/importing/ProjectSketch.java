package dev.freshet.importing;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.FoldedProject;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.importing.fold.FoldedDefinition;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.ProjectFiles;
import dev.freshet.project.ScriptProject;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Statement;
import dev.freshet.verdict.Reason;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A large project after an edit, good enough to look at until it has been folded again. Only the
 * scripts that define or alter what the edited ones name are folded, and their definitions take the
 * place of the old ones. Nothing is deployed, and no stand-in is made.
 */
final class ProjectSketch implements FoldedProject {
  /** Beyond this many scripts, a sketch would take nearly as long as the fold. */
  private static final int MOST_SCRIPTS = 1000;

  private final InPlace base;
  private final Importer.Part part;
  private final Set<String> edited;
  private final Map<ObjectId, FoldedDefinition> fresh = new LinkedHashMap<>();
  private final Design runnable;

  private ProjectSketch(InPlace base, Importer.Part part, Set<String> edited, Set<String> names) {
    this.base = base;
    this.part = part;
    this.edited = edited;
    for (FoldedDefinition kept : part.fold().objects()) {
      kept.id()
          .filter(id -> kept.refusal == null && names.contains(id.name()))
          .ifPresent(id -> fresh.put(id, kept));
    }
    Design old = base.runnable();
    var added =
        new PipelineText(fresh.values(), old.settings().scope(), part.spellings(), old.snapshot());
    Snapshot rest = old.snapshot().edited(blanks(old, names));
    runnable =
        old.after(
            added.addTo(rest),
            file ->
                old.file(file.name())
                    .map(same ->
                        file.shownAs(
                            span -> same.written().span(span.start(), span.end()).edited()))
                    .orElseGet(() -> added.shown(file)));
  }

  /** Gives nothing if more than scripts have changed, such as settings or a macro. */
  static Optional<FoldedProject> of(InPlace base, Snapshot before, Snapshot after) {
    Set<String> edited =
        before.differences(after).stream()
            .filter(file -> !Snapshot.isBesidePipeline(file))
            .collect(toSet());
    Set<String> run = base.scripts().scripts().stream().map(OriginalScript::name).collect(toSet());
    if (edited.size() > MOST_SCRIPTS
        || base.fold().isOneSession()
        || !edited.stream()
            .allMatch(file ->
                run.contains(file)
                    || (ProjectFiles.isScript(file)
                        && !Snapshot.isOwn(file)
                        && !before.texts().containsKey(file)))) {
      return Optional.empty();
    }
    Set<String> names = new HashSet<>();
    for (Snapshot version : List.of(before, after)) {
      fold(base, version, run, edited)
          .statements()
          .forEach(each -> nameIn(each.statement()).ifPresent(names::add));
    }
    Set<String> related = new HashSet<>(edited);
    for (FoldedDefinition kept : base.fold().objects()) {
      if (kept.id().filter(id -> names.contains(id.name())).isPresent()) {
        Stream.concat(kept.superseded.stream(), kept.statements.stream())
            .forEach(each -> related.add(each.script().name()));
      }
    }
    return related.size() > MOST_SCRIPTS
        ? Optional.empty()
        : Optional.of(new ProjectSketch(base, fold(base, after, run, related), edited, names));
  }

  /** Folds some of the scripts that are run, beside all files that are not. */
  private static Importer.Part fold(
      InPlace base, Snapshot files, Set<String> run, Set<String> wanted) {
    NavigableMap<String, String> texts = new TreeMap<>();
    files
        .texts()
        .forEach((file, text) -> {
          if (wanted.contains(file) || !run.contains(file)) {
            texts.put(file, text);
          }
        });
    Design old = base.runnable();
    Snapshot settings =
        Snapshot.of(Map.of(Snapshot.SETTINGS, old.snapshot().text(Snapshot.SETTINGS)));
    ScriptProject some =
        wanted.stream().anyMatch(texts::containsKey)
            ? ProjectSettings.scriptsOf(new Snapshot(texts), old.environment().orElse(null))
            : ScriptProject.ofScripts(new LinkedHashMap<>());
    return Importer.part(settings, some, base.fold().home());
  }

  private static Optional<String> nameIn(Statement statement) {
    Name name =
        switch (statement) {
          case Create create -> create.header().name();
          case Statement.Unreadable(_, Create.Header header, _) when header != null ->
              header.name();
          case Ddl.Alter alter -> alter.target().name();
          case Ddl.Drop drop -> drop.target().name();
          default -> null;
        };
    return Optional.ofNullable(name).filter(found -> !found.parts().isEmpty()).map(Name::last);
  }

  /**
   * Spaces take the place of each old definition, so that the rest of its file stays where it is.
   */
  private List<TextEdit> blanks(Design old, Set<String> names) {
    return old.objects().stream()
        .filter(object ->
            object.standIn() ? fresh.containsKey(object.id()) : names.contains(object.name()))
        .map(object -> old.inFile(object.span()))
        .map(span -> TextEdit.replace(span, " ".repeat(span.end() - span.start())))
        .toList();
  }

  @Override
  public Design runnable() {
    return runnable;
  }

  @Override
  public List<Diagnostic> problems() {
    return Stream.concat(
            base.problems().stream().filter(problem -> !isEdited(problem)),
            Stream.concat(
                    part.scripts().problems().stream(),
                    part.unreadable().stream()
                        .map(remark -> Diagnostic.error(remark.place(), remark.message())))
                .filter(this::isEdited))
        .toList();
  }

  private boolean isEdited(Diagnostic problem) {
    return edited.contains(problem.span().source().name());
  }

  @Override
  public List<ScriptPlace> historyOf(ObjectId object) {
    FoldedDefinition kept = fresh.get(object);
    return kept == null
        ? base.historyOf(object)
        : kept.statements.stream().map(InPlace::placeOf).toList();
  }

  @Override
  public List<ScriptPlace> earlierOf(ObjectId object) {
    FoldedDefinition kept = fresh.get(object);
    return kept == null
        ? base.earlierOf(object)
        : kept.superseded.stream().map(InPlace::placeOf).toList();
  }

  @Override
  public boolean isSketch() {
    return true;
  }

  @Override
  public Optional<FoldedProject> sketch(Snapshot before, Snapshot after) {
    return Optional.empty();
  }

  @Override
  public ScriptProject scripts() {
    return base.scripts();
  }

  @Override
  public Design whole() {
    return runnable;
  }

  @Override
  public List<Diagnostic> leftOut() {
    return base.leftOut();
  }

  @Override
  public List<Reason> doubts() {
    throw new IllegalStateException("A sketch is only to be shown, and never run.");
  }

  @Override
  public String firstScenario() {
    return base.firstScenario();
  }

  @Override
  public String withVariables(String sql) {
    return base.withVariables(sql);
  }
}
