package dev.freshet.sql.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a statement, which gathers what it reads, computes and holds. */
final class StatementContents {
  final List<Relation.Table> tables = new ArrayList<>();
  final List<Relation> relations = new ArrayList<>();
  final List<Query> queries = new ArrayList<>();
  final List<Expr> expressions = new ArrayList<>();
  final List<Statement> statements = new ArrayList<>();
  private final List<String> ctesInScope = new ArrayList<>();

  StatementContents(Expr expr) {
    expr(expr);
  }

  StatementContents(Statement statement) {
    switch (statement) {
      case Query query -> query(query);
      case Dml dml -> dml(dml);
      case Create create -> create(create);
      case Command command -> command(command);
      case Script script -> script(script);
      case Ddl.Alter alter -> alter.alterations().forEach(this::alteration);
      case Ddl _, Statement.Unsupported _, Statement.Unreadable _ -> {}
    }
  }

  private void expr(@Nullable Expr expr) {
    if (expr != null) {
      expressions.add(expr);
      for (Expr child : Trees.children(expr)) {
        expr(child);
      }
      Trees.subqueries(expr).forEach(this::query);
    }
  }

  private void held(@Nullable Statement statement) {
    if (statement != null) {
      statements.add(statement);
    }
  }

  private void query(@Nullable Query query) {
    if (query != null) {
      queries.add(query);
    }
    switch (query) {
      case null -> {}
      case Query.Select q -> {
        q.items().forEach(item -> expr(item.expr()));
        relation(q.from());
        expr(q.where());
        if (q.groupBy() != null) {
          q.groupBy().sets().stream().flatMap(List::stream).distinct().forEach(this::expr);
        }
        expr(q.having());
        expr(q.qualify());
        tail(q.tail());
      }
      case Query.SetOperation q -> {
        query(q.left());
        query(q.right());
      }
      case Query.Ordered q -> {
        query(q.query());
        tail(q.tail());
      }
      case Query.With q -> with(q);
      case Query.Values q -> q.rows().forEach(row -> row.forEach(this::expr));
    }
  }

  /** A CTE sees itself only from the second half of a UNION ALL; elsewhere the name is a table. */
  private void with(Query.With with) {
    int outer = ctesInScope.size();
    for (Query.Cte cte : with.ctes()) {
      if (cte.query() instanceof Query.SetOperation union
          && union.operator() == Query.SetOperator.UNION_ALL) {
        query(union.left());
        ctesInScope.add(cte.name().text());
        query(union.right());
      } else {
        query(cte.query());
        ctesInScope.add(cte.name().text());
      }
    }
    query(with.body());
    ctesInScope.subList(outer, ctesInScope.size()).clear();
  }

  private void tail(Query.Tail tail) {
    tail.orderBy().forEach(key -> expr(key.expr()));
    expr(tail.limit());
    expr(tail.offset());
  }

  private void relation(@Nullable Relation relation) {
    if (relation == null) {
      return;
    }
    relations.add(relation);
    switch (relation) {
      case Relation.Staged _, Relation.Directory _ -> {}
      case Relation.Boundary r -> relation(r.input());
      case Relation.Errors r -> relation(r.input());
      case Relation.Table r -> {
        if (r.name().parts().size() != 1 || !ctesInScope.contains(r.name().last())) {
          tables.add(r);
        }
        point(r.at());
        point(r.changes() == null ? null : r.changes().end());
      }
      case Relation.Derived r -> query(r.query());
      case Relation.TableFunction r -> expr(r.call());
      case Relation.Join r -> {
        relation(r.left());
        relation(r.right());
        expr(r.on());
        expr(r.match());
      }
      case Relation.Reshaped r -> {
        relation(r.input());
        r.expressions().forEach(this::expr);
      }
      case Relation.Sample r -> relation(r.input());
      case Relation.Unsupported r -> r.inputs().forEach(this::relation);
    }
  }

  private void point(@Nullable TimePoint point) {
    expr(point == null ? null : point.value());
  }

  private void dml(Dml dml) {
    switch (dml) {
      case Dml.Insert s -> query(s.source());
      case Dml.MultiInsert s -> {
        for (Dml.Branch branch : s.branches()) {
          expr(branch.condition());
          branch.targets().forEach(into -> into.values().forEach(this::expr));
        }
        s.otherwise().forEach(into -> into.values().forEach(this::expr));
        query(s.source());
      }
      case Dml.Update s -> {
        s.assignments().forEach(assignment -> expr(assignment.value()));
        relation(s.from());
        expr(s.where());
      }
      case Dml.Delete s -> {
        relation(s.using());
        expr(s.where());
      }
      case Dml.Merge s -> {
        relation(s.source());
        expr(s.on());
        s.clauses().forEach(this::mergeClause);
      }
      case Dml.Truncate _ -> {}
      case Dml.Load s -> query(s.transform());
      case Dml.Unload s -> {
        query(s.source());
        expr(s.partition());
      }
    }
  }

  private void mergeClause(Dml.MergeClause clause) {
    expr(clause.condition());
    switch (clause) {
      case Dml.MergeUpdate c -> c.assignments().forEach(assignment -> expr(assignment.value()));
      case Dml.MergeInsert c -> c.values().forEach(this::expr);
      case Dml.MergeDelete _ -> {}
    }
  }

  private void create(Create create) {
    switch (create) {
      case Create.Table s -> {
        s.columns().forEach(column -> expr(column.defaultValue()));
        s.constraints().forEach(constraint -> expr(constraint.check()));
        query(s.template());
        query(s.query());
      }
      case Create.View s -> query(s.query());
      case Create.Graph s -> expr(s.when() == null ? null : s.when().value());
      case Create.Task s -> {
        expr(s.when() == null ? null : s.when().value());
        held(s.body());
      }
      case Create.Alert s ->
          statements.addAll(
              s.isFromTemplate() ? List.of(s.action()) : List.of(s.condition(), s.action()));
      case Create.Routine s -> statements.addAll(s.statements());
      case Create.ChangeStream s -> point(s.at());
      case Create.Clone s -> point(s.at());
      case Create.Pipe s -> held(s.copy());
      case Create.Plain _ -> {}
    }
  }

  private void alteration(Alteration alteration) {
    switch (alteration) {
      case Alteration.ModifyBody a -> held(a.body());
      case Alteration.ModifyCondition a -> held(a.condition());
      case Alteration.ModifyWhen a -> expr(a.condition());
      default -> {}
    }
  }

  private void command(Command command) {
    switch (command) {
      case Command.SetVariables s -> expr(s.value());
      case Command.Call s -> expr(s.call());
      case Command.DescribeResult s -> expr(s.id());
      case Command.AnonymousCall s -> {
        s.call().call().arguments().forEach(argument -> expr(argument.value()));
        statements.addAll(s.procedure().statements());
      }
      case Command.ExecuteImmediate s -> {
        expr(s.text());
        s.using().forEach(this::expr);
        held(s.parsed());
      }
      case Command.Explain s -> held(s.statement());
      case Command.Pipe s -> statements.addAll(s.statements());
      default -> {}
    }
  }

  private void script(Script script) {
    switch (script) {
      case Script.Block s -> {
        statements.addAll(s.declarations());
        statements.addAll(s.body());
        s.handlers().forEach(handler -> statements.addAll(handler.body()));
      }
      case Script.DeclareVariable s -> value(s.value());
      case Script.DeclareCursor s -> held(s.query());
      case Script.DeclareResultSet s -> held(s.statement());
      case Script.Assign s -> value(s.value());
      case Script.Conditional s -> {
        expr(s.operand());
        for (Script.Branch branch : s.branches()) {
          expr(branch.test());
          statements.addAll(branch.body());
        }
        statements.addAll(s.otherwise());
      }
      case Script.ForRange s -> {
        expr(s.from());
        expr(s.to());
        statements.addAll(s.body());
      }
      case Script.ForRows s -> {
        expr(s.sourceName() == null ? s.source() : null);
        statements.addAll(s.body());
      }
      case Script.Loop s -> {
        expr(s.whileTrue());
        expr(s.until());
        statements.addAll(s.body());
      }
      case Script.Async s -> held(s.statement());
      case Script.Evaluate s -> expr(s.call());
      case Script.Return s -> expr(s.value());
      case Script.Open s -> s.using().forEach(this::expr);
      default -> {}
    }
  }

  private void value(Script.@Nullable Value value) {
    switch (value) {
      case null -> {}
      case Script.Computed v -> expr(v.expr());
      case Script.Executed v -> held(v.statement());
    }
  }
}
