package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Walks through a body as a run would, and notes each step with its transaction and branches. */
final class BodyTracer {
  /** Procedures that each call the next twice would otherwise double the walk at every level. */
  private static final int MOST_CALLS = 500;

  private final Inventory inventory;
  private final Consumer<BodyStep> listener;
  private final List<BodyStep> steps = new ArrayList<>();
  private final List<Body.Guard> guards = new ArrayList<>();
  private final Set<ObjectId> called = new HashSet<>();
  private final Deque<ObjectId> calling = new ArrayDeque<>();
  private Scope scope;
  private int calls;
  private int numbers;
  private int transaction;
  private int callersTransaction;
  private boolean opaque;

  BodyTracer(Inventory inventory, Scope scope, Consumer<BodyStep> listener) {
    this.inventory = inventory;
    this.scope = scope;
    this.listener = listener;
  }

  void trace(Statement statement) {
    statement(statement, new BodyStep.Place(null, List.of(), false));
  }

  Body body() {
    return new Body(
        steps.stream().filter(step -> !step.place().inHandler()).toList(),
        steps.stream().filter(step -> step.place().inHandler()).toList(),
        List.copyOf(guards),
        opaque);
  }

  Set<ObjectId> called() {
    return called;
  }

  private void statement(Statement statement, BodyStep.Place place) {
    var inside = new BodyStep.Place(statement.span(), place.branches(), place.inHandler());
    switch (statement) {
      case Script.Block block -> block(block, inside);
      case Script.Conditional conditional -> {
        step(conditional, place);
        conditional(conditional, inside);
      }
      case Command.Call call -> {
        step(call, place);
        call(call.call(), inside);
      }
      case Command.AnonymousCall call when call.procedure().body() == null -> {
        opaque = true;
        step(call, place);
      }
      case Script _, Command.ExecuteImmediate _, Command.Pipe _, Command.AnonymousCall _ -> {
        opaque |= statement instanceof Command.ExecuteImmediate run && run.parsed() == null;
        step(statement, place);
        statements(Trees.nested(statement), inside);
      }
      default -> step(statement, place);
    }
  }

  private void statements(List<? extends Statement> statements, BodyStep.Place place) {
    statements.forEach(statement -> statement(statement, place));
  }

  private void block(Script.Block block, BodyStep.Place place) {
    int first = steps.size();
    statements(block.declarations(), place);
    statements(block.body(), place);
    List<BodyStep> guarded = since(first);
    int open = transaction;
    for (Script.Handler handler : block.handlers()) {
      int start = steps.size();
      statements(handler.body(), new BodyStep.Place(handler.span(), place.branches(), true));
      if (!place.inHandler()) {
        guards.add(new Body.Guard(handler, guarded, since(start)));
      }
      transaction = open;
    }
  }

  private void conditional(Script.Conditional conditional, BodyStep.Place place) {
    List<List<Statement>> arms = new ArrayList<>();
    conditional.branches().forEach(branch -> arms.add(branch.body()));
    arms.add(conditional.otherwise());
    int before = transaction;
    int after = 0;
    for (List<Statement> arm : arms) {
      boolean leaves =
          !arm.isEmpty()
              && (arm.getLast() instanceof Script.Return
                  || arm.getLast() instanceof Script.Raise
                  || arm.getLast() instanceof Script.Jump);
      List<BodyStep.Branch> branches = new ArrayList<>(place.branches());
      branches.add(new BodyStep.Branch(++numbers, leaves));
      transaction = before;
      statements(arm, new BodyStep.Place(place.block(), branches, place.inHandler()));
      after = leaves ? after : Math.max(after, transaction);
    }
    transaction = after;
  }

  private void call(Expr.Call call, BodyStep.Place place) {
    if (call.function().last().startsWith("SYSTEM$")) {
      return;
    }
    DesignObject procedure = inventory.procedure(call, scope).orElse(null);
    if (procedure == null
        || procedure.standIn()
        || !(procedure.definition() instanceof Create.Routine routine)
        || routine.body() == null
        || ++calls > MOST_CALLS) {
      opaque = true;
    } else if (!calling.contains(procedure.id())) {
      Scope callers = scope;
      int outer = callersTransaction;
      called.add(procedure.id());
      calling.push(procedure.id());
      scope = routine.callersRights() ? scope : procedure.innerScope();
      callersTransaction = transaction;
      statement(routine.body(), place);
      transaction = transaction == 0 ? 0 : callersTransaction;
      callersTransaction = outer;
      scope = routine.callersRights() ? scope : callers;
      calling.pop();
    }
  }

  private void step(Statement statement, BodyStep.Place place) {
    List<Relation.Table> tables =
        statement instanceof Create.View ? List.of() : Trees.tablesRead(statement);

    Set<ObjectId> writes = new LinkedHashSet<>();
    Trees.tablesWritten(statement)
        .forEach(name -> writes.add(scope.resolve(ObjectKind.TABLE, name)));
    if (statement instanceof Create.Table || statement instanceof Create.Clone) {
      Create.Header header = ((Create) statement).header();
      writes.add(scope.resolve(header.kind(), header.name()));
    }

    opaque |=
        statement instanceof Statement.Unreadable
            || statement instanceof Command.ExecuteTask
            || (statement instanceof Statement.Unsupported other && !other.harmless())
            || tables.stream().anyMatch(table -> table.name().computed() != null);
    var step = new BodyStep(steps.size(), statement, scope, inventory, writes, transaction, place);
    steps.add(step);
    listener.accept(step);
    advance(step);
  }

  private void advance(BodyStep step) {
    switch (step.statement()) {
      case Command.Begin _ when transaction == callersTransaction || transaction == 0 ->
          transaction = ++numbers;
      case Command.Commit _, Command.Rollback _ -> transaction = callersTransaction;
      case Command.Use use -> scope = scope.after(use);
      case Create.Plain(Create.Header header, Span span)
          when header.kind() == ObjectKind.DATABASE || header.kind() == ObjectKind.SCHEMA ->
          scope = scope.after(new Command.Use(header.kind(), header.name(), span));
      default -> {}
    }
    if (Trees.commits(step.statement())) {
      transaction = 0;
    }
  }

  private List<BodyStep> since(int index) {
    return List.copyOf(steps.subList(index, steps.size()));
  }
}
