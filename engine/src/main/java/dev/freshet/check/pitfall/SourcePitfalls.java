package dev.freshet.check.pitfall;

import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.ChangeRow;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What is done to a table, that a stream on it cannot follow. */
final class SourcePitfalls {
  private SourcePitfalls() {}

  static void sourceReplaced(Pipeline pipeline, Report report) {
    pipeline.bodies().forEach(body -> sourceReplaced(body, false, pipeline, report));
    sourceReplaced(pipeline.script(), true, pipeline, report);
  }

  private static void sourceReplaced(
      Body body, boolean isScript, Pipeline pipeline, Report report) {
    for (BodyStep step : body.steps()) {
      for (ObjectId table : lost(step, pipeline.inventory())) {
        for (ObjectId stream : pipeline.streamsOn(table)) {
          List<BodyStep> creations =
              body.steps().stream().filter(other -> other.creates(stream)).toList();
          if (creations.stream().allMatch(creation -> creation.index() < step.index())) {
            if (!isScript
                || creations.stream()
                    .anyMatch(creation -> creation.span().source() == step.span().source())) {
              replaced(step, table, stream, "This", report);
            }
          } else if (isScript && !step.runsOnce() && body.keepsOnSecondRun(creations)) {
            replaced(step, table, stream, "On a second deployment this", report);
          }
        }
      }
    }
  }

  /** The names that no longer mean the same table after a step. */
  private static List<ObjectId> lost(BodyStep step, Inventory inventory) {
    ObjectId subject = step.subject().filter(id -> id.family() == ObjectKind.TABLE).orElse(null);
    if (subject == null) {
      return List.of();
    }
    return switch (step.statement()) {
      case Create _ when step.creates(Create.Mode.OR_REPLACE) && !step.createsTemporary() ->
          List.of(subject);
      case Ddl.Drop _ -> List.of(subject);
      case Ddl.Alter alter
          when alter.alterations().getFirst() instanceof Alteration.Swap(Name other) ->
          List.of(subject, step.scope().resolve(ObjectKind.TABLE, other));
      case Ddl.Alter alter
          when alter.alterations().getFirst() instanceof Alteration.Rename
              && inventory.find(subject).isPresent() ->
          List.of(subject);
      default -> List.of();
    };
  }

  private static void replaced(
      BodyStep step, ObjectId table, ObjectId stream, String opening, Report report) {
    String effect =
        step.statement() instanceof Ddl.Alter
            ? "puts another table under the name %s. %s follows the old one, and sees no more"
                + " changes."
            : "drops %s, which breaks %s. Its changes are lost, and every read of it fails.";
    Report.Entry entry =
        report.add(
            Rule.SOURCE_REPLACED,
            step.opening(),
            opening + " " + effect.formatted(table.name(), stream.name()),
            "Keep the table: fill it with INSERT OVERWRITE, and change it with CREATE OR ALTER.");
    if (step.statement()
        instanceof
        Create.Table(Create.Header header, _, _, _, Query query, _, _, _, _, Span span)) {
      if (query == null) {
        entry.fix("Use IF NOT EXISTS", ScriptPitfalls.keepIfExists(header, report));
      } else {
        entry.fix(
            "Use INSERT OVERWRITE",
            new SourceEdit(
                span.source().span(span.start(), query.span().start()),
                "INSERT OVERWRITE INTO "
                    + report.written(header.name().span())
                    + SourceEdit.separator(query.span())));
      }
    }
  }

  static void sourceReloaded(Pipeline pipeline, Report report) {
    Set<ObjectId> mirrored = new HashSet<>();
    pipeline
        .steps()
        .forEach(step ->
            step.consumes().stream()
                .filter(stream -> appliesDeletes(step, stream, pipeline.inventory()))
                .forEach(mirrored::add));
    for (Body body : pipeline.bodies()) {
      for (BodyStep step : body.steps()) {
        for (ObjectId table :
            step.statement() instanceof Dml ? step.writes() : Set.<ObjectId>of()) {
          boolean refilled =
              step.fills(table) || body.after(step).anyMatch(later -> later.fills(table));
          if (step.empties(table) || (step.statement() instanceof Dml.Delete && refilled)) {
            pipeline.streamsOn(table).stream()
                .filter(mirrored::contains)
                .findFirst()
                .ifPresent(stream ->
                    report.add(
                        Rule.SOURCE_RELOADED,
                        step.opening(),
                        "Emptying %s makes %s report each key as deleted, and again as inserted if it is loaded anew. The MERGE that reads it then fails, or deletes live rows."
                            .formatted(table.name(), stream.name()),
                        "Keep one row for each key in the MERGE, the INSERT if there is one, or use"
                            + " an append-only stream."));
          }
        }
      }
    }
  }

  private static boolean appliesDeletes(BodyStep step, ObjectId stream, Inventory inventory) {
    return step.statement() instanceof Dml.Merge merge
        && inventory.isStandardStream(stream)
        && ChangeRow.reaching(step, stream, StreamRow.DELETED).stream()
            .anyMatch(row -> ChangePitfalls.matchedClause(step, merge, row).isPresent());
  }

  static void updatesMissed(Pipeline pipeline, Report report) {
    Inventory inventory = pipeline.inventory();
    pipeline
        .bodiesAndScript()
        .forEach(body -> {
          for (BodyStep step : body.steps()) {
            ObjectId table = updates(step) ? step.writes().iterator().next() : null;
            List<ObjectId> streams = table == null ? List.of() : pipeline.streamsOn(table);
            if (table == null || streams.stream().anyMatch(inventory::isStandardStream)) {
              continue;
            }
            // A consumer may well mark the rows that it has taken.
            streams.stream()
                .filter(stream ->
                    !body.consumed().contains(stream) && !isCreatedAfter(step, stream, body))
                .filter(
                    stream -> inventory.find(stream).filter(DesignObject::appendOnly).isPresent())
                .findFirst()
                .ifPresent(stream ->
                    report.add(
                        Rule.UPDATES_MISSED,
                        step.opening(),
                        "This updates %s, but %s is append-only, so the corrections never reach its consumer."
                            .formatted(table.name(), stream.name()),
                        "Use a standard stream, and apply it with a MERGE."));
          }
        });
  }

  private static boolean isCreatedAfter(BodyStep step, ObjectId stream, Body body) {
    return body.after(step).anyMatch(later -> later.creates(stream));
  }

  static boolean updates(BodyStep step) {
    return step.statement() instanceof Dml.Update
        || (step.statement() instanceof Dml.Merge merge
            && merge.clauses().stream().anyMatch(Dml.MergeUpdate.class::isInstance));
  }
}
