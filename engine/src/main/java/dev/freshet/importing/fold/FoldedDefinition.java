package dev.freshet.importing.fold;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement that goes into the design: a definition as folded so far, or a grant or the like. */
public final class FoldedDefinition {
  public final ScriptStatement origin;

  /** The statements of the definitions that this one took the place of. */
  public final List<ScriptStatement> superseded = new ArrayList<>();

  /** The statement that it started from, and the ALTERs that have been folded into it. */
  public final List<ScriptStatement> statements = new ArrayList<>();

  public Scope scope;
  public String above;
  public String text;
  public Statement tree;

  /** Why it is kept only as a comment, if it is. */
  public @Nullable String refusal;

  /** For a clone or a CREATE TABLE AS, gives a definition that needs no other table. */
  @Nullable Supplier<Optional<Rewriter.Standalone>> standalone;

  /** Whether it is an edit of a graph object that no COMMIT follows. */
  public boolean uncommitted;

  /** Whether it alters what no script creates. */
  public boolean ofForeignObject;

  /** Whether the script dropped it in a closing teardown, so that another may define it anew. */
  boolean tornDown;

  /** How many statements came before it, or before the one that first made its object. */
  public int turn;

  public Activations.State state;

  /** What in it is only a guess, if anything is. */
  public @Nullable String guess;

  private final boolean readable;
  private @Nullable References found;
  private @Nullable Named named;

  private record Named(Statement tree, Scope scope, Optional<ObjectId> id) {}

  /** Finding them takes a walk of the whole tree, and folding asks often. */
  private record References(Statement tree, Scope scope, List<Reference> all) {}

  FoldedDefinition(ScriptStatement origin, Scope scope, String above) {
    this.origin = origin;
    statements.add(origin);
    this.readable = origin.fault().isEmpty();
    this.scope = scope;
    this.above = above + origin.above();
    this.text = origin.text();
    this.tree = origin.statement();
    this.guess = origin.guess();
    this.state =
        is(ObjectKind.TASK) || is(ObjectKind.TASK_GRAPH) || is(ObjectKind.ALERT)
            ? Activations.State.NEVER_RESUMED
            : Activations.State.RUNNING;
  }

  /** Whether the scripts' objects would not be what they make of them without this statement. */
  public boolean shapesDesign() {
    return switch (tree) {
      case Statement.Unreadable unreadable ->
          unreadable.header() != null
              && !unreadable.header().modifiers().contains(Create.Modifier.TEMPORARY);
      case Create create -> !create.header().modifiers().contains(Create.Modifier.TEMPORARY);
      case Statement.Unsupported other -> other.definesSomething();
      default -> tree instanceof Ddl && !ofForeignObject;
    };
  }

  public Optional<Create> definition() {
    return tree instanceof Create create && readable ? Optional.of(create) : Optional.empty();
  }

  /** What it defines. Routines of one name differ in their overload. */
  public Optional<ObjectId> id() {
    if (named == null || named.tree() != tree || !named.scope().equals(scope)) {
      named = new Named(tree, scope, definition().map(create -> idOf(create, scope)));
    }
    return named.id();
  }

  public boolean is(ObjectKind kind) {
    return definition().filter(create -> create.header().kind() == kind).isPresent();
  }

  public List<Reference> references() {
    if (found == null || found.tree() != tree || !found.scope().equals(scope)) {
      found = new References(tree, scope, Reference.in(tree, scope));
    }
    return found.all();
  }

  public static ObjectId idOf(Create create, Scope scope) {
    return RoutineSignature.identify(
        scope.resolve(create.header().kind(), create.header().name()), create);
  }

  public static ObjectId idOf(Ddl.Target target, Scope scope) {
    ObjectId id = scope.resolve(target);
    return target.signature() == null ? id : RoutineSignature.of(target.signature()).identify(id);
  }
}
