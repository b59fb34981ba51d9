package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement that creates an object. */
public sealed interface Create extends Statement {
  Header header();

  /** What to do if the name is taken. */
  enum Mode {
    PLAIN,
    OR_REPLACE,
    OR_ALTER,
    IF_NOT_EXISTS
  }

  /** Words between CREATE and the kind, and the clauses that are only there or not. */
  enum Modifier {
    TEMPORARY,
    TRANSIENT,
    SECURE,
    RECURSIVE,
    ICEBERG,
    HYBRID,
    EVENT,
    COPY_GRANTS,
    /** WITH TAG. */
    TAGGED,
    /** IGNORE TABLES WITH INSUFFICIENT DATA RETENTION. */
    IGNORE_SHORT_RETENTION
  }

  /**
   * What every CREATE has.
   *
   * @param keywords the modifiers and the kind as written, such as {@code TRANSIENT TABLE}
   * @param properties wherever they stand; tags, contacts and CLUSTER BY are left out
   * @param span from CREATE to the end of the name
   */
  record Header(
      Mode mode,
      ObjectKind kind,
      Set<Modifier> modifiers,
      Span keywords,
      Name name,
      List<Property> properties,
      Span span) {
    public Optional<Property> property(String name) {
      return properties.stream().filter(p -> p.name().text().equals(name)).findFirst();
    }
  }

  /**
   * A table of any kind, dynamic and external ones included.
   *
   * @param clustering the brackets after CLUSTER BY
   * @param unsupported a clause that would change results, such as "row access policies"
   */
  record Table(
      Header header,
      List<ColumnDefinition> columns,
      List<Constraint> constraints,
      @Nullable Name like,
      @Nullable Query query,
      @Nullable Query template,
      @Nullable Expr frozen,
      @Nullable Span clustering,
      @Nullable String unsupported,
      Span span)
      implements Create {}

  /** {@code CREATE kind name CLONE source}. */
  record Clone(Header header, Name source, @Nullable TimePoint at, Span span) implements Create {}

  /** A view, materialized or not. {@code unsupported} is as for a table. */
  record View(
      Header header,
      List<Identifier> columns,
      Map<String, String> columnComments,
      Query query,
      @Nullable String unsupported,
      Span span)
      implements Create {}

  /** A stream. */
  record ChangeStream(
      Header header, ObjectKind sourceKind, Name source, @Nullable TimePoint at, Span span)
      implements Create {}

  /**
   * A task. FINALIZE is a property. A body that cannot be parsed is {@link Statement.Unreadable},
   * and the task around it survives.
   */
  record Task(
      Header header,
      @Nullable Clause<List<Name>> after,
      @Nullable Clause<Name> executeAs,
      @Nullable Clause<Expr> when,
      Span asKeyword,
      Statement body,
      Span span)
      implements Create {}

  /** A TASK GRAPH object. ROOTS and FINALIZER are properties. */
  record Graph(
      Header header,
      @Nullable Clause<List<Property>> defaults,
      @Nullable Clause<Expr> when,
      Span span)
      implements Create {
    public Optional<Property> taskDefault(String name) {
      return taskDefaults().stream().filter(p -> p.name().text().equals(name)).findFirst();
    }

    public List<Property> taskDefaults() {
      return defaults == null ? List.of() : defaults.value();
    }
  }

  /** The content of a clause, and its span from the keyword on. */
  record Clause<T>(T value, Span span) {}

  /** A pipe. Its statement should be a COPY, but may be anything. */
  record Pipe(Header header, Statement copy, Span span) implements Create {}

  /** An alert. */
  record Alert(Header header, Statement condition, Statement action, Span span) implements Create {
    /** FROM TEMPLATE stands for both the condition and the action. */
    public boolean isFromTemplate() {
      return condition.span().equals(action.span());
    }
  }

  /**
   * A procedure or a function.
   *
   * @param returns absent for RETURNS TABLE
   * @param language upper case; SQL unless named
   * @param strict whether it gives NULL, without running, if an argument is NULL
   * @param body for SQL only; the expression of a function is given as a SELECT of it
   * @param bodySpan the body as written, with its quotes
   */
  record Routine(
      Header header,
      List<Parameter> parameters,
      @Nullable TypeName returns,
      boolean notNull,
      List<ColumnDefinition> returnsTable,
      String language,
      boolean callersRights,
      boolean strict,
      @Nullable Statement body,
      @Nullable JavaScript javaScript,
      @Nullable Span bodySpan,
      Span span)
      implements Create {
    /** Its SQL body, or the statements that its JavaScript spells out. */
    public List<Statement> statements() {
      if (javaScript != null) {
        return javaScript.statements();
      }
      return body == null ? List.of() : List.of(body);
    }
  }

  /** A parameter of a routine. */
  record Parameter(Identifier name, TypeName type, boolean out, @Nullable Expr defaultValue) {}

  /**
   * An object that its properties describe, such as a schema, a warehouse or a stage. A sequence
   * has START and INCREMENT as properties, however they were spelt. Text after AS is passed over.
   */
  record Plain(Header header, Span span) implements Create {}
}
