package dev.freshet.sql.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Questions about a syntax tree. */
public final class Trees {
  private static final Set<ObjectKind> MADE_WITHOUT_COMMIT =
      EnumSet.of(
          ObjectKind.STREAM,
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.PIPE,
          ObjectKind.STAGE,
          ObjectKind.FILE_FORMAT,
          ObjectKind.SEQUENCE,
          ObjectKind.FUNCTION,
          ObjectKind.PROCEDURE,
          ObjectKind.SCHEMA,
          ObjectKind.TAG,
          ObjectKind.MASKING_POLICY,
          ObjectKind.ROW_ACCESS_POLICY);

  private Trees() {}

  /** The direct sub-expressions, those of a window included. Subqueries are not entered. */
  public static List<Expr> children(Expr expr) {
    List<Expr> found = new ArrayList<>();
    switch (expr) {
      case Expr.Not e -> found.add(e.operand());
      case Expr.Negate e -> found.add(e.operand());
      case Expr.IsNull e -> found.add(e.operand());
      case Expr.Cast e -> found.add(e.operand());
      case Expr.Quantified e -> found.add(e.operand());
      case Expr.Binary e -> Collections.addAll(found, e.left(), e.right());
      case Expr.Between e -> Collections.addAll(found, e.operand(), e.low(), e.high());
      case Expr.Tuple e -> found.addAll(e.items());
      case Expr.InList e -> {
        found.add(e.operand());
        found.addAll(e.items());
      }
      case Expr.Case e -> {
        addIfPresent(found, e.operand());
        e.whens().forEach(when -> Collections.addAll(found, when.test(), when.result()));
        addIfPresent(found, e.otherwise());
      }
      case Expr.Call e -> addParts(found, e);
      case Expr.Lambda e -> found.add(e.body());
      case Expr.Star e -> e.replace().forEach(item -> found.add(item.expr()));
      case Expr.Literal _,
          Expr.Column _,
          Expr.Positional _,
          Expr.SessionVariable _,
          Expr.Bind _ -> {}
      case Expr.Exists _, Expr.Subquery _, Expr.Interval _, Expr.Default _, Expr.Unsupported _ -> {}
    }
    return found;
  }

  private static void addParts(List<Expr> found, Expr.Call call) {
    call.arguments().forEach(argument -> found.add(argument.value()));
    call.options().withinGroup().forEach(key -> found.add(key.expr()));
    Expr.Window window = call.options().over();
    if (window != null) {
      found.addAll(window.partitionBy());
      window.orderBy().forEach(key -> found.add(key.expr()));
      if (window.frame() != null) {
        addIfPresent(found, window.frame().start().distance());
        addIfPresent(found, window.frame().end().distance());
      }
    }
  }

  /** The query that an expression holds directly, if any. */
  public static List<Query> subqueries(Expr expr) {
    return switch (expr) {
      case Expr.Subquery e -> List.of(e.query());
      case Expr.Exists e -> List.of(e.query());
      case Expr.Quantified e -> List.of(e.query());
      default -> List.of();
    };
  }

  /**
   * The tables, views and streams that a statement itself reads, subqueries included. CTEs, the
   * targets of DML and the statements of {@link #nested} are left out.
   */
  public static List<Relation.Table> tablesRead(Statement statement) {
    return new StatementContents(statement).tables;
  }

  /** The tables that an expression's subqueries read. */
  public static List<Relation.Table> tablesRead(Expr expr) {
    return new StatementContents(expr).tables;
  }

  /** All that stands in the FROM clauses of a statement itself, at any depth. */
  public static List<Relation> relations(Statement statement) {
    return new StatementContents(statement).relations;
  }

  /** Every query of a statement itself, at any depth, and the statement if it is one. */
  public static List<Query> queries(Statement statement) {
    return new StatementContents(statement).queries;
  }

  /** Every expression of a statement itself, at any depth, subqueries included. */
  public static List<Expr> expressions(Statement statement) {
    return new StatementContents(statement).expressions;
  }

  /** An expression and every one inside it, subqueries included. */
  public static List<Expr> expressions(Expr expr) {
    return new StatementContents(expr).expressions;
  }

  /** The statements that a statement holds directly: bodies, branches, handlers and the like. */
  public static List<Statement> nested(Statement statement) {
    return new StatementContents(statement).statements;
  }

  /** A statement and all that are nested in it, at any depth, in the order of the text. */
  public static List<Statement> walk(Statement statement) {
    List<Statement> all = new ArrayList<>(List.of(statement));
    nested(statement).forEach(inner -> all.addAll(walk(inner)));
    return all;
  }

  /**
   * Whether a statement is DDL that commits the open transaction. A CREATE TABLE IF NOT EXISTS does
   * so only if it makes the table.
   */
  public static boolean commits(Statement statement) {
    return switch (statement) {
      case Create create ->
          create.header().mode() == Create.Mode.OR_ALTER
              || !MADE_WITHOUT_COMMIT.contains(create.header().kind());
      case Ddl.Alter alter when renamesRelation(alter) -> false;
      case Ddl.Alter alter ->
          (alter.target().kind() != ObjectKind.STAGE
                  && alter.target().kind() != ObjectKind.FILE_FORMAT)
              || alter.span().text().regionMatches(true, 0, "COMMENT", 0, "COMMENT".length());
      default -> statement instanceof Ddl;
    };
  }

  private static boolean renamesRelation(Ddl.Alter alter) {
    return (alter.target().kind() == ObjectKind.TABLE || alter.target().kind() == ObjectKind.VIEW)
        && alter.alterations().stream()
            .allMatch(each ->
                each instanceof Alteration.Rename || each instanceof Alteration.RenameColumn);
  }

  /** The tables that a statement itself writes rows to. */
  public static List<Name> tablesWritten(Statement statement) {
    return switch (statement) {
      case Dml.Insert s -> List.of(s.table());
      case Dml.Update s -> List.of(s.target().name());
      case Dml.Delete s -> List.of(s.target().name());
      case Dml.Merge s -> List.of(s.target().name());
      case Dml.Truncate s -> s.ofErrors() ? List.of() : List.of(s.table());
      case Dml.MultiInsert s ->
          Stream.concat(
                  s.branches().stream().flatMap(branch -> branch.targets().stream()),
                  s.otherwise().stream())
              .map(Dml.Into::table)
              .toList();
      case Dml.Load s -> List.of(s.table());
      default -> List.of();
    };
  }

  private static void addIfPresent(List<Expr> found, @Nullable Expr expr) {
    if (expr != null) {
      found.add(expr);
    }
  }
}
