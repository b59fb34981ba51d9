package dev.freshet.account.scripting;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.VisibleVariables;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Script;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that one block, loop or call declares. It hides those of the frames round it. */
public final class Frame implements VisibleVariables {
  private final @Nullable Frame outer;
  private final Map<String, Entry> entries = new HashMap<>();

  /** What a name stands for. */
  sealed interface Entry permits Variable, Cursor, ResultSet, DeclaredException, LoopRow {}

  /** A variable. Its type is fixed when it is declared. */
  static final class Variable implements Entry {
    TypedValue value;

    /** False if it took its type from its first value. */
    final boolean typed;

    Variable(TypedValue value, boolean typed) {
      this.value = value;
      this.typed = typed;
    }
  }

  /** A cursor. Its rows are fixed when it is opened. */
  static final class Cursor implements Entry {
    final Script.DeclareCursor declaration;
    final Frame frame;
    @Nullable Result rows;
    int next;

    Cursor(Script.DeclareCursor declaration, Frame frame) {
      this.declaration = declaration;
      this.frame = frame;
    }
  }

  /** A RESULTSET, empty until a statement is assigned to it. */
  static final class ResultSet implements Entry {
    @Nullable Result rows;
    @Nullable ChildJob job;
  }

  record DeclaredException(String name, int number, String message) implements Entry {}

  record LoopRow(Result rows, int index) implements Entry {}

  Frame(@Nullable Frame outer) {
    this.outer = outer;
  }

  /** A frame with values for {@code ?} and {@code :1}, and nothing else. */
  public static Frame numbered(List<TypedValue> values) {
    return new Frame(null).withNumbered(values);
  }

  /** A frame with these variables, and nothing else. */
  public static Frame of(Map<String, TypedValue> variables) {
    var frame = new Frame(null);
    variables.forEach(frame::set);
    return frame;
  }

  /** A frame with a routine's arguments, which are in the order of its parameters. */
  static Frame of(Create.Routine routine, List<TypedValue> arguments) {
    var frame = new Frame(null);
    for (int i = 0; i < arguments.size(); i++) {
      frame.set(routine.parameters().get(i).name().text(), arguments.get(i));
    }
    return frame;
  }

  /** The frame that a session's statement runs in, if any. */
  static @Nullable Frame seenBy(Session session) {
    return session.visibleVariables() instanceof Frame frame ? frame : null;
  }

  /** A frame whose variables keep the values that they have now. */
  Frame snapshot() {
    var copy = new Frame(outer == null ? null : outer.snapshot());
    entries.forEach((name, entry) ->
        copy.declare(
            name,
            entry instanceof Variable variable
                ? new Variable(variable.value, variable.typed)
                : entry));
    return copy;
  }

  Frame withNumbered(List<TypedValue> values) {
    var frame = new Frame(this);
    for (int i = 0; i < values.size(); i++) {
      frame.set(String.valueOf(i + 1), values.get(i));
    }
    return frame;
  }

  @Override
  public @Nullable TypedValue valueOf(String name) {
    if (find(name) instanceof Variable variable) {
      return variable.value;
    }
    int dot = name.indexOf('.');
    if (dot > 0 && find(name.substring(0, dot)) instanceof LoopRow(Result rows, int index)) {
      int column = rows.columnNames().indexOf(name.substring(dot + 1));
      return column < 0 ? null : rows.valueAt(index, column);
    }
    return null;
  }

  @Nullable Entry find(String name) {
    Entry entry = entries.get(name);
    return entry != null || outer == null ? entry : outer.find(name);
  }

  /** The variable that an expression is, if it is nothing more. */
  Optional<Variable> variableIn(Expr expr) {
    String name =
        switch (expr) {
          case Expr.Bind bind -> bind.name();
          case Expr.Column column -> column.name().toString();
          default -> "";
        };
    return find(name) instanceof Variable variable ? Optional.of(variable) : Optional.empty();
  }

  <T extends Entry> T get(Identifier name, Class<T> kind) {
    Entry entry = find(name.text());
    if (!kind.isInstance(entry)) {
      throw ErrorCode.INVALID_IDENTIFIER
          .at(name.span(), "invalid identifier '" + name.text() + "'")
          .withHint(
              entry == null
                  ? "Declare it in DECLARE or with LET."
                  : "It is declared as something else.");
    }
    return kind.cast(entry);
  }

  void declare(String name, Entry entry) {
    entries.put(name, entry);
  }

  void set(String name, TypedValue value) {
    declare(name, new Variable(value, true));
  }

  void assign(Identifier name, TypedValue value, Host host) {
    Variable variable = get(name, Variable.class);
    variable.value = value.castTo(variable.value.type(), host);
  }
}
