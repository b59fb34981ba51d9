package dev.freshet.design.gesture;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.merge.MergeOptions;
import dev.freshet.design.gesture.merge.MergeWriter;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.sql.tree.ObjectKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a task reads and writes, as long as its body is still the one that Freshet generated.
 * Freshet rewrites such a body freely. Once the user has changed it, it is never replaced.
 */
record Wiring(@Nullable ObjectId input, @Nullable ObjectId target) {
  static final String IDLE_BODY = "SELECT 1";

  /** Empty if the user wrote the body. */
  static Optional<Wiring> of(Design design, DesignObject task) {
    Wiring wiring =
        new Wiring(
            first(design, task, Reference.Use.READ, Reference.Use.READ_IN_DML),
            first(design, task, Reference.Use.ADD_ROWS, Reference.Use.CHANGE_ROWS));
    boolean ours =
        !task.broken()
            && task.body()
                .flatMap(
                    body -> wiring.body(design, task).filter(sql -> SqlText.same(body.span(), sql)))
                .isPresent();
    return ours ? Optional.of(wiring) : Optional.empty();
  }

  private static @Nullable ObjectId first(
      Design design, DesignObject task, Reference.Use one, Reference.Use other) {
    return design.references(task.id()).stream()
        .filter(r -> r.use() == one || r.use() == other)
        .map(Reference::target)
        .findFirst()
        .orElse(null);
  }

  /** Runs a change to tables or streams, then brings the bodies that Freshet wrote up to date. */
  static void keepUpWith(Draft draft, Runnable change) {
    Map<ObjectId, Wiring> wired = new LinkedHashMap<>();
    for (DesignObject task : draft.design().objects(ObjectKind.TASK)) {
      of(draft.design(), task).ifPresent(wiring -> wired.put(task.id(), wiring));
    }
    change.run();
    wired.forEach((task, wiring) ->
        wiring
            .body(draft.design(), draft.object(task))
            .filter(sql -> !SqlText.same(draft.task(task).body().span(), sql))
            .ifPresent(new Clauses(draft, task)::writeBody));
  }

  Wiring without(ObjectId id) {
    return new Wiring(id.equals(input) ? null : input, id.equals(target) ? null : target);
  }

  /** Makes this the task's body. */
  void write(Draft draft, ObjectId task) {
    new Clauses(draft, task).writeBody(statement(draft, task));
  }

  /** The SQL for this wiring, once a target that was never edited has the input's columns. */
  String statement(Draft draft, ObjectId task) {
    if (input != null && target != null && !isStage(input) && !isStage(target)) {
      ColumnEdits.adoptIfUntouched(draft, input, target, task);
    }
    Refusal.when(
        isStage(input) && isStage(target), "Files go from stage to stage only through a table.");
    return body(draft.design(), draft.object(task))
        .orElseThrow(() ->
            new Refusal(
                requireNonNull(target).name()
                    + " has no column in common with "
                    + requireNonNull(input).name()
                    + ". Give it one, or map the columns in a MERGE of your own."));
  }

  private static boolean isStage(@Nullable ObjectId id) {
    return id != null && id.family() == ObjectKind.STAGE;
  }

  /** Empty if input and target have nothing in common. */
  private Optional<String> body(Design design, DesignObject task) {
    Scope scope = task.innerScope();
    if (target != null && isStage(target)) {
      return isStage(input)
          ? Optional.empty()
          : Optional.of(FileLinks.unload(design, scope, input, target));
    } else if (input != null && isStage(input)) {
      return Optional.of(
          target == null
              ? "SELECT COUNT(*) AS n FROM @" + scope.nameOf(input)
              : FileLinks.load(design, scope, input, target));
    } else if (input == null) {
      return Optional.of(
          target == null ? IDLE_BODY : "DELETE FROM " + scope.nameOf(target) + " WHERE FALSE");
    }
    DesignObject stream =
        design.find(input).filter(object -> object.kind() == ObjectKind.STREAM).orElse(null);
    if (target == null) {
      String count = "SELECT COUNT(*) AS n FROM " + scope.nameOf(input);
      return Optional.of(
          stream == null
              ? count
              : "CREATE OR REPLACE TEMPORARY TABLE discarded_changes AS\n" + count);
    }
    MergeOptions options = MergeOptions.mirror(design, input, target);
    if (options.mapping().isEmpty()) {
      return Optional.empty();
    }
    // Merging events on a key that is only a guess would drop rows.
    boolean keyed =
        options.keys().equals(List.of("ID"))
            || !DesignColumns.keyOf(design, input).isEmpty()
            || !DesignColumns.keyOf(design, target).isEmpty();
    if (stream != null && (keyed || !stream.appendOnly())) {
      return Optional.of(MergeWriter.write(design, scope, input, target, options));
    }
    String columns = String.join(", ", options.mapping().values());
    return Optional.of(
        "INSERT "
            + (stream == null ? "OVERWRITE " : "")
            + "INTO "
            + scope.nameOf(target)
            + " ("
            + columns
            + ")\nSELECT "
            + columns
            + " FROM "
            + scope.nameOf(input));
  }
}
