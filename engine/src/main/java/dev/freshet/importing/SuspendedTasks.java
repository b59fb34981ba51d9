package dev.freshet.importing;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.importing.fold.Activations;
import dev.freshet.importing.fold.Fold;
import dev.freshet.importing.fold.FoldedDefinition;
import dev.freshet.importing.fold.SettingsText;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Which tasks and alerts an import leaves suspended, and which of them its scenario resumes. */
final class SuspendedTasks {
  private final Fold fold;
  private final Spellings spellings;

  /** Those that fail to resume. */
  private final Set<FoldedDefinition> stuck = new HashSet<>();

  SuspendedTasks(Fold fold, Spellings spellings) {
    this.fold = fold;
    this.spellings = spellings;
  }

  /** Gives whether that is news. */
  boolean cannotResume(FoldedDefinition task) {
    return stuck.add(task);
  }

  /** All that stay suspended. One that only EXECUTE TASK can start is never resumed anyway. */
  List<ObjectId> all(Design design) {
    return where(design, kept -> kept.state != Activations.State.RUNNING || stuck.contains(kept));
  }

  /** Those that the scripts did not retire. */
  List<ObjectId> toTry(Design design) {
    return where(
        design,
        kept ->
            !stuck.contains(kept)
                && (kept.state == Activations.State.NEVER_RESUMED
                    || kept.state == Activations.State.CLEANED_UP));
  }

  private List<ObjectId> where(Design design, Predicate<FoldedDefinition> test) {
    return fold.kept.stream()
        .filter(kept ->
            (kept.is(ObjectKind.TASK)
                    || kept.is(ObjectKind.TASK_GRAPH)
                    || kept.is(ObjectKind.ALERT))
                && kept.refusal == null
                && test.test(kept))
        .flatMap(kept -> design.find(kept.id().orElseThrow()).stream())
        .filter(object -> object.kind() == ObjectKind.ALERT || object.canStart())
        .filter(object -> design.graphObjectOf(object.id()).isEmpty())
        .map(DesignObject::id)
        .toList();
  }

  /** The names keep their variables, so that they still hold once those have other values. */
  String addTo(String settings, Design design) {
    List<String> names =
        all(design).stream()
            .map(id -> {
              List<String> parts = id.parts();
              return parts
                  .subList(
                      parts.size() - Parser.name(design.shortName(id)).parts().size(), parts.size())
                  .stream()
                  .map(spellings::of)
                  .collect(joining("."));
            })
            .toList();
    return SettingsText.withSuspended(settings, names);
  }

  /** SQL that starts the dynamic tables and the pipes again which a closing clean-up stopped. */
  String restarts(Design design) {
    return fold.kept.stream()
        .filter(kept -> kept.state == Activations.State.CLEANED_UP && kept.refusal == null)
        .filter(kept -> kept.is(ObjectKind.DYNAMIC_TABLE) || kept.is(ObjectKind.PIPE))
        .map(kept ->
            (kept.is(ObjectKind.PIPE)
                    ? "ALTER PIPE %s SET PIPE_EXECUTION_PAUSED = FALSE;\n"
                    : "ALTER DYNAMIC TABLE %s RESUME;\n")
                .formatted(design.settings().scope().nameOf(kept.id().orElseThrow())))
        .collect(joining());
  }
}
