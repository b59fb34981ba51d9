package dev.freshet.check.pitfall;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.design.DesignObject;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What is done to a table, that a view or a dynamic table over it does not survive. */
final class TablePitfalls {
  private TablePitfalls() {}

  static void starViewOutgrown(Pipeline pipeline, Report report) {
    for (Body body : pipeline.bodiesAndScript()) {
      for (BodyStep step : body.steps()) {
        ObjectId table = changesColumns(step) ? step.subject().orElse(null) : null;
        for (DesignObject view :
            table == null ? List.<DesignObject>of() : pipeline.inventory().all(ObjectKind.VIEW)) {
          boolean isThereBefore =
              body != pipeline.script()
                  || body.before(step).anyMatch(earlier -> earlier.creates(view.id()));
          if (takesAllOf(view, requireNonNull(table))
              && isThereBefore
              && body.after(step).noneMatch(later -> later.creates(view.id()))) {
            report.add(
                Rule.STAR_VIEW_OUTGROWN,
                step.opening(),
                "This changes the columns of %s, of which %s selects *. Every read of the view then fails."
                    .formatted(table.name(), view.name()),
                "Name the view's columns, or create the view again after this.");
          }
        }
      }
    }
  }

  private static boolean changesColumns(BodyStep step) {
    return step.statement() instanceof Ddl.Alter alter
        && alter.alterations().stream()
            .anyMatch(change ->
                change instanceof Alteration.AddColumn || change instanceof Alteration.DropColumn);
  }

  private static boolean takesAllOf(DesignObject view, ObjectId table) {
    return view.definition() instanceof Create.View tree
        && tree.query() instanceof Query.Select select
        && select.from() instanceof Relation.Table from
        && view.innerScope().resolve(ObjectKind.TABLE, from.name()).equals(table)
        && select.items().stream().anyMatch(item -> item.expr() instanceof Expr.Star);
  }

  /** A refresh does not turn change tracking on for a table that takes the place of its source. */
  static void baseTableReplaced(Pipeline pipeline, Report report) {
    Inventory inventory = pipeline.inventory();
    for (Body body : pipeline.bodies()) {
      for (BodyStep step : body.steps()) {
        if (step.statement() instanceof Create.Table tree
            && step.creates(Create.Mode.OR_REPLACE)
            && !step.createsTemporary()
            && tree.header().kind() == ObjectKind.TABLE
            && tree.header().property(Setting.CHANGE_TRACKING.name()).isEmpty()) {
          ObjectId table = step.subject().orElseThrow();
          inventory.all(ObjectKind.DYNAMIC_TABLE).stream()
              .filter(reader -> inventory.analyses().readBy(reader.id()).contains(table))
              .filter(reader -> inventory.analyses().isIncremental(reader.id()))
              .filter(_ ->
                  body.after(step)
                      .noneMatch(
                          later -> later.statement() instanceof Ddl.Alter && later.isAbout(table)))
              .findFirst()
              .ifPresent(reader ->
                  report.add(
                      Rule.SOURCE_REPLACED,
                      step.opening(),
                      "The new %s does not track its changes, so every later refresh of %s fails."
                          .formatted(table.name(), reader.name()),
                      "Fill the table with INSERT OVERWRITE, or create it with CHANGE_TRACKING ="
                          + " TRUE."));
        }
      }
    }
  }

  static void errorsUnread(Pipeline pipeline, Report report) {
    Inventory inventory = pipeline.inventory();
    Set<String> watched =
        Stream.concat(
                pipeline.steps().map(BodyStep::statement),
                inventory.all().stream()
                    .flatMap(object -> Trees.walk(object.definition()).stream()))
            .flatMap(statement -> Trees.relations(statement).stream())
            .flatMap(relation ->
                relation instanceof Relation.Errors errors
                    ? Stream.of(errors.input().name().last())
                    : Stream.empty())
            .collect(toSet());
    for (Body body : pipeline.bodies()) {
      for (BodyStep step : body.consumers()) {
        step.writes().stream()
            .filter(table -> inventory.logsErrors(table) && !watched.contains(table.name()))
            .forEach(table ->
                report.add(
                    Rule.ERRORS_UNREAD,
                    step.opening(),
                    "%s sets bad rows aside while this succeeds and moves the offset, and nothing reads them."
                        .formatted(table.name()),
                    "Add an alert on ERROR_TABLE(" + table.name() + ")."));
      }
    }
  }
}
