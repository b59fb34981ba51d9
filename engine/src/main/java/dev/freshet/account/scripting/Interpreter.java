package dev.freshet.account.scripting;

import dev.freshet.account.session.Session;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a block: its branches, its loops and its handlers. */
public final class Interpreter {
  private static final long MAX_LOOP_ROUNDS = 5_000_000;

  private final Session session;
  private final Script.Block block;
  private final Frame root;
  private final ChildJobs jobs;
  private final SimpleStatements steps;
  private @Nullable RaisedError beingHandled;
  private long loopRounds;
  private @Nullable SqlType returnType;

  /** A block's handlers, and the frame of its DECLARE, which is all that they see. */
  private static final class Guard {
    final List<Script.Handler> handlers;
    final Frame declared;

    /** Set once a handler has failed, since a block does not catch its handlers' errors. */
    boolean spent;

    Guard(List<Script.Handler> handlers, Frame declared) {
      this.handlers = handlers;
      this.declared = declared;
    }

    Script.@Nullable Handler handlerFor(RaisedError thrown) {
      return spent
          ? null
          : handlers.stream()
              .filter(handler -> thrown.isCaughtBy(handler, declared))
              .findFirst()
              .orElse(null);
    }
  }

  public Interpreter(Session session, Script.Block block) {
    this(session, block, null);
  }

  Interpreter(Session session, Script.Block block, @Nullable Frame arguments) {
    this.session = session;
    this.block = block;
    this.root = new Frame(arguments);
    this.jobs = new ChildJobs(session);
    this.steps = new SimpleStatements(session, root, jobs);
    for (String name : List.of("SQLERRM", "SQLSTATE")) {
      root.set(name, TypedValue.text(null));
    }
    root.set("SQLCODE", TypedValue.integer(0L));
  }

  /** Makes it the body of a procedure that RETURNS a type. */
  Interpreter returning(@Nullable SqlType type) {
    returnType = type;
    return this;
  }

  public Result runAnonymous() {
    return switch (run()) {
      case Jump.ReturnedTable(Result rows) -> rows;
      case Jump.Returned(TypedValue value) -> Result.single("anonymous block", value);
      case null, default -> Result.single("anonymous block", TypedValue.text(null));
    };
  }

  /** How the block returned, or null if it ran to its end. */
  @Nullable Jump run() {
    try {
      Jump flow = block(block, root);
      if (flow instanceof Jump.Jumped(Script.Jump jump)) {
        throw ErrorCode.COMPILATION.at(
            jump.span(), "'" + jump.span().text() + "' stands in no loop that it could mean.");
      }
      return flow;
    } catch (RaisedError thrown) {
      throw thrown.uncaught(block.span());
    } finally {
      jobs.cancelAll();
    }
  }

  private @Nullable Jump block(Script.Block nested, Frame outer) {
    var declared = new Frame(outer);
    nested.declarations().forEach(declaration -> steps.declare(declaration, declared));
    var guard = new Guard(nested.handlers(), declared);
    var frame = new Frame(declared);
    try {
      for (Statement statement : nested.body()) {
        Jump flow = resuming(guard, () -> statement(statement, frame, guard));
        if (flow != null) {
          return flow;
        }
      }
      return null;
    } catch (RaisedError thrown) {
      Script.Handler handler = guard.handlerFor(thrown);
      if (handler == null) {
        throw thrown;
      }
      return handle(handler, thrown, guard);
    }
  }

  /** Does work after which a CONTINUE handler lets things go on. */
  private @Nullable Jump resuming(Guard guard, Supplier<@Nullable Jump> work) {
    try {
      return work.get();
    } catch (RaisedError thrown) {
      Script.Handler handler = guard.handlerFor(thrown);
      if (handler == null || !handler.continues()) {
        throw thrown;
      }
      return handle(handler, thrown, guard);
    }
  }

  private @Nullable Jump handle(Script.Handler handler, RaisedError thrown, Guard guard) {
    var frame = new Frame(guard.declared);
    thrown.describeIn(frame);
    RaisedError before = beingHandled;
    beingHandled = thrown;
    guard.spent = true;
    try {
      Jump flow = statements(handler.body(), frame, guard);
      guard.spent = false;
      return flow;
    } finally {
      beingHandled = before;
    }
  }

  private @Nullable Jump statements(List<Statement> statements, Frame frame, Guard guard) {
    for (Statement statement : statements) {
      Jump flow = statement(statement, frame, guard);
      if (flow != null) {
        return flow;
      }
    }
    return null;
  }

  private @Nullable Jump statement(Statement statement, Frame frame, Guard guard) {
    if (!(statement instanceof Script script)) {
      steps.sql(statement, frame);
      return null;
    }
    return switch (script) {
      case Script.Block nested -> block(nested, frame);
      case Script.Conditional conditional ->
          statements(chosenBranch(conditional, frame), new Frame(frame), guard);
      case Script.ForRange range -> forRange(range, frame, guard);
      case Script.ForRows rows -> forRows(rows, frame, guard);
      case Script.Loop loop -> loop(loop, frame, guard);
      case Script.Jump jump -> new Jump.Jumped(jump);
      case Script.Return result -> new Jump.Returned(returned(result, frame));
      case Script.ReturnTable result ->
          new Jump.ReturnedTable(steps.rowsOf(result.source(), frame));
      case Script.Raise raise -> throw raised(raise, frame);
      case Script.Declaration declaration -> step(() -> steps.declare(declaration, frame));
      case Script.Assign assignment -> step(() -> steps.assign(assignment, frame));
      case Script.Open open ->
          step(() ->
              steps.open(
                  frame.get(open.cursor(), Frame.Cursor.class),
                  open.using().stream().map(value -> steps.evaluate(value, frame)).toList()));
      case Script.Fetch fetch -> step(() -> steps.fetch(fetch, frame));
      case Script.Close close ->
          step(() -> frame.get(close.cursor(), Frame.Cursor.class).rows = null);
      case Script.Async async -> step(() -> steps.start(async, frame));
      case Script.Await await -> step(() -> steps.await(await, frame));
      case Script.Cancel cancel -> step(() -> steps.cancel(cancel, frame));
      case Script.Evaluate evaluate -> step(() -> steps.evaluate(evaluate.call(), frame));
      case Script.Nothing _ -> null;
    };
  }

  /** RETURNS converts only a plain value that the outermost block itself returns. */
  private TypedValue returned(Script.Return result, Frame frame) {
    Expr value = result.value();
    if (value == null) {
      return TypedValue.text(null);
    }
    return returnType != null
            && isPlain(value, frame)
            && block.body().stream().anyMatch(statement -> statement == result)
        ? steps.evaluate(value, returnType, frame)
        : steps.evaluate(value, frame);
  }

  private static boolean isPlain(Expr value, Frame frame) {
    return switch (value) {
      case Expr.Literal _, Expr.Cast _ -> true;
      case Expr.Negate negative -> negative.operand() instanceof Expr.Literal;
      default -> frame.variableIn(value).filter(variable -> variable.typed).isPresent();
    };
  }

  private static @Nullable Jump step(Runnable action) {
    action.run();
    return null;
  }

  private RuntimeException raised(Script.Raise raise, Frame frame) {
    if (raise.exception() != null) {
      return RaisedError.raised(
          frame.get(raise.exception(), Frame.DeclaredException.class), raise.span());
    }
    return beingHandled != null
        ? beingHandled
        : ErrorCode.COMPILATION.at(
            raise.span(), "RAISE without a name can stand only in a handler.");
  }

  private List<Statement> chosenBranch(Script.Conditional conditional, Frame frame) {
    TypedValue operand =
        conditional.operand() == null ? null : steps.evaluate(conditional.operand(), frame);
    for (Script.Branch branch : conditional.branches()) {
      if (operand == null
          ? steps.holds(branch.test(), frame)
          : steps.equal(operand, branch.test(), frame)) {
        return branch.body();
      }
    }
    return conditional.otherwise();
  }

  private @Nullable Jump forRange(Script.ForRange range, Frame frame, Guard guard) {
    if (!(steps.evaluate(range.from(), SqlType.INTEGER, frame).value() instanceof Long from)
        || !(steps.evaluate(range.to(), SqlType.INTEGER, frame).value() instanceof Long to)) {
      return null;
    }
    return repeat(
        range,
        range.body(),
        range.label(),
        frame,
        guard,
        (round, inner) -> {
          inner.set(
              range.counter().text(),
              TypedValue.integer(range.reverse() ? to - round : from + round));
          return round <= to - from;
        });
  }

  private @Nullable Jump forRows(Script.ForRows loop, Frame frame, Guard guard) {
    Identifier source = loop.sourceName();
    if (source == null || frame.find(source.text()) instanceof Frame.Variable) {
      return forElements(loop, frame, guard);
    }
    Result rows = steps.rowsOf(source, frame);
    return repeat(
        loop,
        loop.body(),
        loop.label(),
        frame,
        guard,
        (round, inner) -> {
          inner.declare(loop.row().text(), new Frame.LoopRow(rows, round));
          return round < rows.rows().size();
        });
  }

  private @Nullable Jump forElements(Script.ForRows loop, Frame frame, Guard guard) {
    List<@Nullable Object> elements = steps.elementsOf(loop.source(), frame);
    return repeat(
        loop,
        loop.body(),
        loop.label(),
        frame,
        guard,
        (round, inner) -> {
          if (round == elements.size()) {
            return false;
          }
          inner.set(loop.row().text(), new TypedValue(SqlType.VARIANT, elements.get(round)));
          return true;
        });
  }

  private @Nullable Jump loop(Script.Loop loop, Frame frame, Guard guard) {
    return repeat(
        loop,
        loop.body(),
        loop.label(),
        frame,
        guard,
        (round, _) ->
            (loop.whileTrue() == null || steps.holds(loop.whileTrue(), frame))
                && (round == 0 || loop.until() == null || !steps.holds(loop.until(), frame)));
  }

  /** Runs rounds for as long as {@code begins}, which also fills each round's frame, says so. */
  private @Nullable Jump repeat(
      Script loop,
      List<Statement> body,
      @Nullable Identifier label,
      Frame outer,
      Guard guard,
      BiPredicate<Integer, Frame> begins) {
    for (int round = 0; ; round++) {
      var frame = new Frame(outer);
      if (!begins.test(round, frame)) {
        return null;
      }
      session.clock().checkpoint();
      if (++loopRounds > MAX_LOOP_ROUNDS) {
        throw SqlException.unsupported(
                "more than " + MAX_LOOP_ROUNDS / 1_000_000 + " million loop rounds in one block")
            .withHint("Check that this loop ends.")
            .at(loop.span());
      }
      Jump flow = resuming(guard, () -> statements(body, frame, guard));
      if (flow instanceof Jump.Jumped(Script.Jump jump) && isFor(jump, label)) {
        if (!jump.continues()) {
          return null;
        }
      } else if (flow != null) {
        return flow;
      }
    }
  }

  private static boolean isFor(Script.Jump jump, @Nullable Identifier label) {
    return jump.label() == null || (label != null && label.text().equals(jump.label().text()));
  }
}
