package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A task as the last statement about it left it. A script may alter one that it never creates. */
public final class CheckedTask {
  private final ObjectId id;
  private final Scope scope;
  private final Span place;
  final List<ObjectId> parents = new ArrayList<>();
  Create.@Nullable Task tree;
  @Nullable Statement code;
  @Nullable Expr when;
  @Nullable ObjectId finalizes;
  @Nullable ObjectId graphObject;
  @Nullable BodyStep resumedBy;
  @Nullable BodyStep suspendedBy;
  @Nullable BodyStep orphanedBy;
  int changedAt = -1;
  Body body = Body.UNKNOWN;

  CheckedTask(ObjectId id, Scope scope, Span place) {
    this.id = id;
    this.scope = scope.inside(id);
    this.place = place;
  }

  /** What the statements have made of it so far. */
  CheckedTask copy() {
    var copy = new CheckedTask(id, scope, place);
    copy.parents.addAll(parents);
    copy.tree = tree;
    copy.code = code;
    copy.when = when;
    copy.changedAt = changedAt;
    return copy;
  }

  public ObjectId id() {
    return id;
  }

  public String name() {
    return id.name();
  }

  /** Where its body looks names up. */
  public Scope scope() {
    return scope;
  }

  /** Its name, in the statement that creates it or else in the first that alters it. */
  public Span place() {
    return place;
  }

  public Optional<Create.Task> tree() {
    return Optional.ofNullable(tree);
  }

  public Optional<Statement> code() {
    return Optional.ofNullable(code);
  }

  public Optional<Expr> when() {
    return Optional.ofNullable(when);
  }

  public Body body() {
    return body;
  }

  public List<ObjectId> parents() {
    return Collections.unmodifiableList(parents);
  }

  /** The TASK GRAPH object whose settings and state it has been given. */
  public Optional<ObjectId> graphObject() {
    return Optional.ofNullable(graphObject);
  }

  public boolean isFinalizer() {
    return finalizes != null;
  }

  public boolean isRoot() {
    return parents.isEmpty() && finalizes == null;
  }

  /** The statement of a script that resumed it, unless it was suspended again. */
  public Optional<BodyStep> resumedBy() {
    return Optional.ofNullable(resumedBy);
  }

  /** The statement of a script that suspended it, unless it was created or resumed since. */
  public Optional<BodyStep> suspendedBy() {
    return Optional.ofNullable(suspendedBy);
  }

  /** The statement of a script that dropped a parent and left this task behind. */
  public Optional<BodyStep> orphanedBy() {
    return Optional.ofNullable(orphanedBy);
  }

  /** The index of the last statement that created or altered it, or -1. */
  public int changedAt() {
    return changedAt;
  }

  /** The stream that an expression asks SYSTEM$STREAM_HAS_DATA about. */
  public static Optional<Name> streamTestedBy(Expr expr) {
    return expr instanceof Expr.Call call
            && call.function().last().equals("SYSTEM$STREAM_HAS_DATA")
            && call.arguments().size() == 1
            && call.arguments().getFirst().value() instanceof Expr.Literal literal
        ? Parser.nameInString(literal.text(), literal.span())
        : Optional.empty();
  }

  /** The streams that its WHEN tests, as written. */
  public List<Name> tested() {
    return when().stream()
        .flatMap(condition -> Trees.expressions(condition).stream())
        .flatMap(expr -> streamTestedBy(expr).stream())
        .toList();
  }

  /** Whether its WHEN asks what a predecessor returned, or how it ended. */
  public boolean asksPredecessors() {
    return when().stream()
        .flatMap(condition -> Trees.expressions(condition).stream())
        .anyMatch(expr ->
            expr instanceof Expr.Call call
                && call.function().last().matches("SYSTEM\\$.*(PREDECESSOR|COMPLETION_STATE).*"));
  }
}
