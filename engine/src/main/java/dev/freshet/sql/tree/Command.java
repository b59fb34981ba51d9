package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that acts on the session, lists things or sets something running. */
public sealed interface Command extends Statement {
  /** BEGIN TRANSACTION, in any spelling. */
  record Begin(Span span) implements Command {}

  /** COMMIT. */
  record Commit(Span span) implements Command {}

  /** ROLLBACK. */
  record Rollback(Span span) implements Command {}

  /** USE. A bare USE is of a database if the name has one part, else of a schema. */
  record Use(ObjectKind kind, Name name, Span span) implements Command {}

  /** {@code SET a = x}, or {@code SET (a, b) = ...}, whose value is a tuple or a subquery. */
  record SetVariables(List<Identifier> names, Expr value, Span span) implements Command {}

  /** UNSET of SQL variables. */
  record UnsetVariables(List<Identifier> names, Span span) implements Command {}

  /** ALTER SESSION, which sets or unsets. */
  record AlterSession(Alteration alteration, Span span) implements Command {}

  /**
   * SHOW.
   *
   * @param what upper case, words joined by one space, such as "TASKS" or "PARAMETERS"
   * @param in the object after IN, FOR, ON or TO; a bare name is a schema if dotted, else a
   *     database
   */
  record Show(
      String what,
      boolean terse,
      @Nullable String like,
      Ddl.@Nullable Target in,
      @Nullable String startsWith,
      boolean rootOnly,
      @Nullable Integer limit,
      @Nullable String from,
      Span span)
      implements Command {}

  /** DESCRIBE. */
  record Describe(Ddl.Target target, Span span) implements Command {}

  /** DESCRIBE RESULT, of the statement with an id. */
  record DescribeResult(Expr id, Span span) implements Command {}

  /** CALL, with or without {@code INTO :variable}. */
  record Call(Expr.Call call, @Nullable Identifier into, Span span) implements Command {}

  /** {@code WITH name AS PROCEDURE ... CALL name(...)}. */
  record AnonymousCall(Create.Routine procedure, Call call, Span span) implements Command {}

  /**
   * EXECUTE IMMEDIATE.
   *
   * @param parsed the statement, if the text is a literal; it may be {@link Statement.Unreadable}
   */
  record ExecuteImmediate(Expr text, List<Expr> using, @Nullable Statement parsed, Span span)
      implements Command {}

  /** EXECUTE TASK or EXECUTE TASK GRAPH, with an optional CONFIG. */
  record ExecuteTask(ObjectKind kind, Name task, @Nullable Expr config, boolean await, Span span)
      implements Command {}

  /** EXECUTE TASK with RETRY GRAPH RUN GROUP, or with no group RETRY LAST. */
  record RetryTask(ObjectKind kind, Name task, @Nullable Expr group, Span span)
      implements Command {}

  /** EXECUTE ALERT. */
  record ExecuteAlert(Name alert, Span span) implements Command {}

  /** What can be done with staged files, beside loading them. */
  enum FileVerb {
    PUT,
    GET,
    LIST,
    REMOVE
  }

  /** A command on staged files. The local path is what follows {@code file://}, or else empty. */
  record OnFiles(FileVerb verb, Location stage, String localPath, List<Property> options, Span span)
      implements Command {}

  /** EXPLAIN. */
  record Explain(Statement statement, Span span) implements Command {}

  /** Statements joined by {@code ->>}. */
  record Pipe(List<Statement> statements, Span span) implements Command {}
}
