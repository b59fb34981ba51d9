package dev.freshet.check.compile;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.scripting.Frame;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds every statement of a body, on every branch, with its variables declared. */
final class DryRun {
  private static final List<String> BUILT_IN_VARIABLES =
      List.of(
          "SQLROWCOUNT",
          "SQLFOUND",
          "SQLNOTFOUND",
          "ACTIVITY_COUNT",
          "SQLID",
          "SQLERRM",
          "SQLSTATE",
          "SQLCODE");

  private final Session session;
  private final EngineErrors refusals;

  DryRun(Session session, EngineErrors refusals) {
    this.session = session;
    this.refusals = refusals;
  }

  void body(Statement body) {
    statement(body, new HashMap<>());
  }

  void condition(Expr condition) {
    expression(condition, Map.of());
  }

  void procedure(Create.Routine routine) {
    Map<String, TypedValue> variables = new HashMap<>();
    routine
        .parameters()
        .forEach(parameter -> declare(parameter.name(), parameter.type(), variables));
    statement(requireNonNull(routine.body()), variables);
  }

  /** A view is bound again at the end, since its tables may have changed under it. */
  void view(Create.View view) {
    if (!view.header().modifiers().contains(Create.Modifier.RECURSIVE)) {
      body(view.query());
    }
  }

  private void statement(Statement statement, Map<String, TypedValue> variables) {
    switch (statement) {
      case Script script -> script(script, variables);
      case Command.ExecuteImmediate immediate -> {
        expression(immediate.text(), variables);
        immediate.using().forEach(value -> expression(value, variables));
        Trees.nested(immediate).forEach(inner -> statement(inner, numbered(inner, Map.of())));
      }
      case Query query -> bind(statement, variables, () -> Prepared.query(query, session));
      case Dml dml -> bind(statement, variables, () -> Prepared.dml(dml, session));
      case Command.Call call -> bind(statement, variables, () -> call(call.call()));
      case Create.Table _, Create.View _, Create.Clone _, Command.Use _ ->
          define(statement, variables);
      case Ddl.Alter alter
          when alter.alterations().stream().anyMatch(Alteration.AddColumn.class::isInstance) ->
          define(statement, variables);
      case Create.Plain plain
          when plain.header().kind() == ObjectKind.STAGE
              || plain.header().kind() == ObjectKind.FILE_FORMAT ->
          define(statement, variables);
      case Statement.Unsupported other when !other.harmless() ->
          refusals.report(SqlException.unsupported(other.feature()), other.span());
      default -> {}
    }
  }

  private void script(Script script, Map<String, TypedValue> variables) {
    switch (script) {
      case Script.Block block -> {
        Map<String, TypedValue> inner = new HashMap<>(variables);
        BUILT_IN_VARIABLES.forEach(name -> inner.putIfAbsent(name, TypedValue.NULL));
        Trees.nested(block).forEach(each -> statement(each, inner));
      }
      case Script.DeclareVariable variable -> {
        parts(variable, variables);
        declare(variable.name(), variable.type(), variables);
      }
      case Script.DeclareCursor cursor -> parts(cursor, numbered(cursor, variables));
      case Script.Declaration other -> {
        parts(other, variables);
        variables.put(other.name().text(), TypedValue.NULL);
      }
      case Script.Assign(_, Script.Computed(Expr.Subquery rows), _) ->
          statement(rows.query(), variables);
      case Script.ForRange range -> {
        Map<String, TypedValue> inner = new HashMap<>(variables);
        inner.put(range.counter().text(), TypedValue.integer(null));
        parts(range, inner);
      }
      case Script.ForRows loop -> {
        Map<String, TypedValue> inner = new HashMap<>(variables);
        expressionsIn(loop)
            .forEach(expr -> {
              if (expr instanceof Expr.Column(Name name, _)
                  && name.texts().indexOf(loop.row().text()) == 0) {
                inner.put(name.toString(), TypedValue.NULL);
              }
            });
        parts(loop, inner);
      }
      default -> parts(script, new HashMap<>(variables));
    }
  }

  /** Binds the expressions of a Scripting statement, and then the statements that it holds. */
  private void parts(Script script, Map<String, TypedValue> variables) {
    Span bound = null;
    for (Expr expr : Trees.expressions(script)) {
      if (bound == null || expr.span().start() >= bound.end()) {
        bound = expr.span();
        expression(expr, variables);
      }
    }
    Trees.nested(script).forEach(inner -> statement(inner, variables));
  }

  private void declare(
      Identifier name, @Nullable TypeName type, Map<String, TypedValue> variables) {
    variables.put(name.text(), TypedValue.NULL);
    if (type != null) {
      refusals
          .attempt(
              type.span(),
              () -> variables.put(name.text(), new TypedValue(Overloads.typeOf(type), null)))
          .ifPresent(error -> refusals.report(error, type.span()));
    }
  }

  private void call(Expr.Call call) {
    if (call.function().last().startsWith("SYSTEM$")) {
      Prepared.expression(call, session);
      return;
    }
    List<SqlType> types =
        call.arguments().stream()
            .map(argument ->
                Prepared.expression(argument.value(), session).columns().getFirst().type())
            .toList();
    List<CatalogObject> candidates =
        session.names().findAll(ObjectKind.PROCEDURE, session.name(call.function()));
    if (!candidates.isEmpty()) {
      session.names().require(Access.USAGE, Overloads.choose(candidates, call, types).routine());
    }
  }

  /** The tables that a body makes are made, so that the statements after them can be bound. */
  private void define(Statement statement, Map<String, TypedValue> variables) {
    if (statement instanceof Create.Table table && table.query() != null) {
      statement(table.query(), variables);
    }
    refusals.attempt(
        statement.span(),
        () -> seeing(variables, () -> EmptyDefinitions.execute(statement, session)));
  }

  private void expression(Expr expr, Map<String, TypedValue> variables) {
    if (!needsARun(Trees.tablesRead(expr), Trees.expressions(expr))) {
      bind(expr.span(), variables, () -> Prepared.expression(expr, session));
    }
  }

  private void bind(Statement statement, Map<String, TypedValue> variables, Runnable binding) {
    if (!needsARun(Trees.tablesRead(statement), Trees.expressions(statement))
        && Trees.tablesWritten(statement).stream().allMatch(name -> name.computed() == null)) {
      bind(statement.span(), variables, binding);
    }
  }

  private void bind(Span place, Map<String, TypedValue> variables, Runnable binding) {
    refusals
        .attempt(place, () -> seeing(variables, binding))
        .filter(EngineErrors::isCertainWithoutValues)
        .ifPresent(error -> refusals.report(error, place));
  }

  private void seeing(Map<String, TypedValue> variables, Runnable work) {
    session.seeing(
        Frame.of(variables),
        () -> {
          work.run();
          return true;
        });
  }

  /** Whether what is read depends on the value of a variable, or on an earlier result. */
  private static boolean needsARun(List<Relation.Table> tables, List<Expr> expressions) {
    return tables.stream().anyMatch(table -> table.name().computed() != null || table.at() != null)
        || expressions.stream()
            .anyMatch(expr ->
                switch (expr) {
                  case Expr.Call call ->
                      call.function().computed() != null
                          || call.function().last().equals("RESULT_SCAN");
                  case Expr.Column column -> column.name().computed() != null;
                  default -> false;
                });
  }

  /** Adds the values that USING gives to {@code ?} and {@code :1}. */
  private static Map<String, TypedValue> numbered(
      Statement statement, Map<String, TypedValue> variables) {
    Map<String, TypedValue> all = new HashMap<>(variables);
    expressionsIn(statement)
        .forEach(expr -> {
          if (expr instanceof Expr.Bind(String name, _) && name.matches("\\d+")) {
            all.put(name, TypedValue.NULL);
          }
        });
    return all;
  }

  private static Stream<Expr> expressionsIn(Statement statement) {
    return Trees.walk(statement).stream().flatMap(each -> Trees.expressions(each).stream());
  }
}
