package dev.freshet.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
        TaskDefinition,
        GraphDefinition {
  /** An object that its properties describe whole, such as a schema or a warehouse. */
  record Plain() implements Definition {}

  /** An object that exists, but that cannot be read or written since a feature is not simulated. */
  record Unsupported(String feature) implements Definition {}

  /** A view, with the columns that it was created with. If it has none, the query names them. */
  record View(Code query, List<String> columns, Map<String, String> columnComments, boolean secure)
      implements Definition {
    public View withComment(String column, @Nullable String text) {
      Map<String, String> comments = new TreeMap<>(columnComments);
      comments.compute(column, (_, _) -> text);
      return new View(query, columns, comments, secure);
    }
  }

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

  /**
   * A pipe.
   *
   * @param stage the named stage that it was made for
   * @param pausedAt since when it has been paused, if it is
   * @param transferred whether it has changed its owner since then
   */
  record Pipe(Code copy, @Nullable StageLink stage, @Nullable Long pausedAt, boolean transferred)
      implements Definition {
    public Pipe withPause(@Nullable Long since, boolean hasNewOwner) {
      return new Pipe(copy, stage, since, hasNewOwner);
    }
  }

  /** A stage as it was when a pipe was made. The URL of an internal one is empty. */
  record StageLink(long id, String name, String url) {
    public static StageLink of(CatalogObject stage) {
      return new StageLink(
          stage.id(), stage.name(), requireNonNullElse(stage.property(Setting.URL), ""));
    }
  }

  /** An alert. */
  record Alert(Code condition, Code action, Activation activation) implements Definition {
    /** Its condition is then only the words FROM TEMPLATE and a name. */
    public boolean isFromTemplate() {
      return Lexer.reading(new Source("condition", condition.text()).whole()).next().is("FROM");
    }

    public Alert withActivation(Activation newActivation) {
      return new Alert(condition, action, newActivation);
    }
  }
}
