package dev.freshet.check.pitfall;

import static java.util.stream.Collectors.toCollection;

import dev.freshet.account.Account;
import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.CheckedTask;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Names that mean nothing, or nothing in a task's own session. */
final class NamePitfalls {
  private NamePitfalls() {}

  /** A workspace's design reports these itself. */
  static void undefinedObject(Pipeline pipeline, Report report) {
    if (!pipeline.isLoose()) {
      return;
    }
    Set<ObjectId> settled =
        pipeline.bodies().stream()
            .flatMap(body -> body.steps().stream())
            .filter(step -> step.statement() instanceof Create)
            .flatMap(step -> step.subject().stream())
            .collect(toCollection(HashSet::new));
    Inventory inventory = pipeline.inventory();
    for (DesignObject user : inventory.all()) {
      boolean runsAlone =
          user.kind() == ObjectKind.TASK
              || (user.definition() instanceof Create.Routine routine && !routine.callersRights());
      for (Reference written : Reference.in(user.definition(), user.scope())) {
        Reference reference = written.among(id -> inventory.find(id).isPresent());
        ObjectId id = reference.target();
        if (reference.use() == Reference.Use.MENTION || settled.contains(id)) {
          continue;
        }
        DesignObject found =
            inventory.namesakes(id).stream()
                .filter(object -> object.id().parts().equals(id.parts()))
                .findFirst()
                .orElse(null);
        if (found == null) {
          settled.add(id);
          missing(reference, user, runsAlone, inventory, report);
        } else if (user.kind() == ObjectKind.TASK || isCalledByATask(user, pipeline)) {
          temporary(reference, found, report);
        }
      }
    }
  }

  private static boolean isCalledByATask(DesignObject procedure, Pipeline pipeline) {
    return procedure.kind() == ObjectKind.PROCEDURE
        && pipeline.tasks().stream()
            .flatMap(task -> task.body().steps().stream())
            .anyMatch(step ->
                step.statement() instanceof Command.Call call
                    && call.call().function().last().equals(procedure.name()));
  }

  private static void temporary(Reference reference, DesignObject found, Report report) {
    if (found.definition().header().modifiers().contains(Create.Modifier.TEMPORARY)) {
      report.add(
          Rule.WORKSHEET_STATE,
          reference.span(),
          "%s is temporary, so it ends with the session that runs this script, and every run of the task fails."
              .formatted(found.name()),
          "Make it a permanent " + found.noun() + ", or create it in the body.");
    }
  }

  private static void missing(
      Reference reference,
      DesignObject user,
      boolean runsAlone,
      Inventory inventory,
      Report report) {
    ObjectId id = reference.target();
    Span span = reference.span();
    boolean bare = span.start() == 0 || span.source().text().charAt(span.start() - 1) != '.';
    DesignObject elsewhere =
        inventory.namesakes(id).stream()
            .filter(other -> !mayShareASchema(id, other.id(), inventory))
            .findFirst()
            .orElse(null);
    DesignObject similar =
        inventory.all().stream()
            .filter(other ->
                other.id().family() == id.family() && other.id().container().equals(id.container()))
            .filter(other -> !other.id().equals(user.id()) && isSlipFor(id.name(), other.name()))
            .findFirst()
            .orElse(null);
    if (runsAlone && bare && elsewhere != null) {
      String meant = user.innerScope().nameOf(elsewhere.id());
      report
          .add(
              Rule.WORKSHEET_STATE,
              span,
              "%s looks for %s in its own schema, where there is none, so every run fails."
                  .formatted(user.name(), id.name()),
              "Write " + meant + ".")
          .fix("Change to " + meant, new SourceEdit(span, meant));
    } else if (similar != null) {
      report
          .add(
              Rule.UNDEFINED_OBJECT,
              span,
              "No script defines " + id.name() + ".",
              "Did you mean " + similar.name() + "?")
          .fix(
              "Change to " + Scope.spell(similar.name()),
              new SourceEdit(span, Scope.spell(similar.name())));
    } else if (inventory.namesakes(id).isEmpty()) {
      report.add(
          Rule.UNDEFINED_OBJECT,
          Severity.HINT,
          span,
          "No script defines "
              + id.name()
              + ", so the statements that use it were checked only in part.",
          null);
    }
  }

  /** The schema that a script starts in may be any that the script does not create. */
  private static boolean mayShareASchema(ObjectId first, ObjectId second, Inventory inventory) {
    List<String> start = List.of(Account.DATABASE, Account.SCHEMA);
    for (int i = 0; i < start.size(); i++) {
      String mine = first.parts().get(i);
      String theirs = second.parts().get(i);
      ObjectId named = mine.equals(start.get(i)) ? second : first;
      ObjectId place =
          ObjectId.of(
              i == 0 ? ObjectKind.DATABASE : ObjectKind.SCHEMA, named.parts().subList(0, i + 1));
      boolean oneIsAssumed = mine.equals(start.get(i)) || theirs.equals(start.get(i));
      if (!mine.equals(theirs) && (!oneIsAssumed || inventory.find(place).isPresent())) {
        return false;
      }
    }
    return true;
  }

  /** Whether one letter was left out or added, or two were swapped. */
  private static boolean isSlipFor(String written, String meant) {
    TextEdit edit = TextEdit.between("", written, meant);
    String removed = written.substring(edit.start(), edit.end());
    String both = removed + edit.replacement();
    return both.matches("[A-Z]") || (removed.length() == 2 && both.matches("([A-Z])([A-Z])\\2\\1"));
  }

  static void sessionVariable(Pipeline pipeline, Report report) {
    for (CheckedTask task : pipeline.tasks()) {
      Set<String> known = new HashSet<>();
      for (BodyStep step : task.body().steps()) {
        for (Expr expr :
            step.isDdl() && step.source().isEmpty() ? List.<Expr>of() : expressionsOf(step)) {
          if (expr instanceof Expr.SessionVariable(String name, Span span) && known.add(name)) {
            report.add(
                Rule.WORKSHEET_STATE,
                span,
                "A task runs in a new session, where $%s is not set, so every run of %s fails."
                    .formatted(name, task.name()),
                "Write the value out, or pass it in the task's CONFIG.");
          }
        }
        if (step.statement() instanceof Command.SetVariables set) {
          set.names().forEach(name -> known.add(name.text()));
        }
      }
    }
  }

  private static List<Expr> expressionsOf(BodyStep step) {
    Stream<Name> tables =
        Stream.concat(
            Trees.tablesRead(step.statement()).stream().map(Relation.Table::name),
            Trees.tablesWritten(step.statement()).stream());
    return Stream.concat(
            Trees.expressions(step.statement()).stream(),
            tables.flatMap(name -> Stream.ofNullable(name.computed())))
        .toList();
  }

  static void whenTestsNoStream(Pipeline pipeline, Report report) {
    for (CheckedTask task : pipeline.tasks()) {
      for (Name name : task.tested()) {
        pipeline
            .inventory()
            .find(task.scope().resolve(ObjectKind.STREAM, name))
            .filter(object -> object.kind() != ObjectKind.STREAM)
            .ifPresent(object ->
                report.add(
                    Rule.INVALID_STATEMENT,
                    name.span(),
                    "%s is a %s and not a stream, so every test of this WHEN fails."
                        .formatted(object.name(), object.noun()),
                    "Name a stream on it."));
      }
    }
  }
}
