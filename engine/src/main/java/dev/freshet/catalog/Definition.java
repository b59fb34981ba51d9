package dev.freshet.catalog;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an object is, beyond its name, owner and properties. */
public sealed interface Definition
    permits Definition.Plain,
        Definition.Unsupported,
        Definition.View,
        Definition.Routine,
        Definition.Alert,
        Definition.Pipe,
        TableDefinition,
        StreamDefinition,
        TaskDefinition {
  /** An object that its properties describe whole, such as a schema or a warehouse. */
  record Plain() implements Definition {}

  /** An object that exists, but that cannot be read or written since a feature is not simulated. */
  record Unsupported(String feature) implements Definition {}

  /** A view, with the columns that it was created with. If it has none, the query names them. */
  record View(Code query, List<String> columns, boolean secure) implements Definition {}

  /** A procedure or a function. */
  record Routine(Code declaration, RoutineSignature signature) implements Definition {
    public static Routine of(Create.Routine tree) {
      return new Routine(Code.of(tree), RoutineSignature.of(tree));
    }

    public Create.Routine tree() {
      return (Create.Routine) declaration.statement();
    }

    /** The body without the quotes around it, if it has a body. */
    public @Nullable String bodyText() {
      Span body = tree().bodySpan();
      if (body == null) {
        return null;
      }
      Token first = Lexer.reading(body).next();
      return first.isString() ? first.text() : body.text();
    }
  }

  /** A pipe, and since when it has been paused if it is. */
  record Pipe(Code copy, @Nullable Long pausedAt) implements Definition {}

  /** An alert. */
  record Alert(Code condition, Code action, Activation activation) implements Definition {
    public Alert withActivation(Activation newActivation) {
      return new Alert(condition, action, newActivation);
    }
  }
}
