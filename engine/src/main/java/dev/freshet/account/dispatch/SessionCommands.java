package dev.freshet.account.dispatch;

import dev.freshet.account.alert.AlertDdl;
import dev.freshet.account.ddl.PropertyReader;
import dev.freshet.account.ingest.FileCommands;
import dev.freshet.account.scripting.Frame;
import dev.freshet.account.scripting.Procedures;
import dev.freshet.account.scripting.RoutineRuntime;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionParameters;
import dev.freshet.account.system.Describe;
import dev.freshet.account.system.Services;
import dev.freshet.account.system.Show;
import dev.freshet.account.system.SystemTables;
import dev.freshet.account.task.TaskCommands;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Runs the statements that act on the session, list things, or set something running. */
public final class SessionCommands {
  private final Session session;
  private final Services services;
  private final RoutineRuntime routines;

  SessionCommands(Session session, Services services, RoutineRuntime routines) {
    this.services = services;
    this.routines = routines;
    this.session = session;
  }

  Result run(Command command) {
    return switch (command) {
      case Command.Begin _ -> done(session.transactions()::begin);
      case Command.Commit _ -> done(session.transactions()::commit);
      case Command.Rollback _ -> done(session.transactions()::rollback);
      case Command.Use use -> done(() -> use(use));
      case Command.SetVariables set -> done(() -> set(set));
      case Command.UnsetVariables unset -> done(() -> unset.names().forEach(this::unset));
      case Command.AlterSession alter -> done(() -> alter(alter.alteration()));
      case Command.Show show -> Show.run(show, session, services);
      case Command.Describe describe -> Describe.run(describe.target(), session, services);
      case Command.DescribeResult describe ->
          Describe.result(session.evaluate(describe.id()), session);
      case Command.Call call -> new Procedures(session, routines).call(call.call());
      case Command.AnonymousCall call -> new Procedures(session, routines).call(call);
      case Command.ExecuteImmediate immediate -> immediate(immediate);
      case Command.ExecuteTask execute ->
          new TaskCommands(session, services.tasks()).execute(execute);
      case Command.RetryTask retry -> new TaskCommands(session, services.tasks()).retry(retry);
      case Command.ExecuteAlert execute ->
          new AlertDdl(session).execute(execute, services.alerts());
      case Command.OnFiles files ->
          new FileCommands(files, session, services.ingestion().localFiles()).run();
      case Command.Explain explain -> explain(explain.statement());
      case Command.Pipe pipe -> session.runner().pipe(pipe);
    };
  }

  private static Result done(Runnable action) {
    action.run();
    return Result.success();
  }

  /** Freshet's plans are not Snowflake's, so it only compiles the statement. */
  private Result explain(Statement statement) {
    Prepared plan =
        switch (statement) {
          case Query query -> Prepared.query(query, session);
          case Dml dml -> Prepared.dml(dml, session);
          default -> throw SqlException.unsupported("EXPLAIN of this statement");
        };
    plan.streams().forEach(ChangeStream::requireReadable);
    return Result.status("The statement compiles. Freshet does not show Snowflake's plan.");
  }

  private void use(Command.Use use) {
    session.state().requireCallersRights("USE");
    List<String> name = session.name(use.name());
    boolean isSchema =
        use.kind() == ObjectKind.SCHEMA || (use.kind() == ObjectKind.DATABASE && name.size() == 2);
    Optional<NameContext> own =
        isSchema || use.kind() == ObjectKind.DATABASE
            ? SystemTables.contextOf(isSchema, name, session)
            : Optional.empty();
    if (own.isPresent()) {
      session.use(own.get());
      return;
    }
    CatalogObject object = session.names().get(isSchema ? ObjectKind.SCHEMA : use.kind(), name);
    if (object.kind() == ObjectKind.ROLE) {
      session.use(session.context().withRole(object.name()));
    } else {
      session.names().require(Access.USAGE, object);
      session.makeCurrent(object);
    }
  }

  private void set(Command.SetVariables set) {
    List<TypedValue> values;
    if (set.value() instanceof Expr.Subquery subquery && set.names().size() > 1) {
      Result row =
          Prepared.query(subquery.query(), session)
              .run(session, session.transactions().forStatement())
              .result();
      if (row.rows().size() != 1) {
        throw ErrorCode.SUBQUERY_ROWS.error(
            "SET needs exactly one row, but got " + row.rows().size() + ".");
      }
      values =
          IntStream.range(0, row.columns().size())
              .mapToObj(column -> row.valueAt(0, column))
              .toList();
    } else {
      List<Expr> items =
          set.value() instanceof Expr.Tuple tuple ? tuple.items() : List.of(set.value());
      values = items.stream().map(session::evaluate).toList();
    }
    if (values.size() != set.names().size()) {
      throw ErrorCode.COMPILATION.error(
          "SET names "
              + set.names().size()
              + " variables, but gives "
              + values.size()
              + " values.");
    }
    for (int i = 0; i < values.size(); i++) {
      session.state().variables().put(set.names().get(i).text(), values.get(i));
    }
  }

  private void unset(Identifier name) {
    session.sessionVariable(name.text());
    session.state().variables().remove(name.text());
  }

  private void alter(Alteration alteration) {
    session.state().requireCallersRights("ALTER SESSION");
    Map<String, String> changed =
        PropertyReader.altered(session.state().parameters(), alteration, session, null);
    changed.forEach(SessionParameters::requireSimulated);
    if (PropertyReader.touches(alteration, Setting.AUTOCOMMIT)) {
      if (session.state().isInProcedure()) {
        throw ErrorCode.EXECUTION
            .error("A stored procedure cannot change AUTOCOMMIT.")
            .withHint("Use BEGIN TRANSACTION.");
      }
      session.transactions().commit();
    }
    session.state().setParameters(new TreeMap<>(changed));
  }

  /** The text sees only what USING binds, not the variables round it. */
  private Result immediate(Command.ExecuteImmediate immediate) {
    Statement statement = immediate.parsed();
    if (statement == null || statement instanceof Statement.Unreadable) {
      String text = session.evaluate(immediate.text()).asText(session.zone());
      if (text == null) {
        throw ErrorCode.INVALID_VALUE
            .error("EXECUTE IMMEDIATE was given NULL.")
            .withHint("Text joined with a NULL is NULL.");
      }
      Source source = Source.built(text, _ -> immediate.span());
      try {
        statement = statement != null ? statement : Parser.statement(source);
      } catch (SqlException error) {
        Parser.requireOneStatement(source);
        throw error;
      }
      if (statement instanceof Statement.Unreadable) {
        Parser.requireOneStatement(source);
      }
    }
    Statement chosen = statement;
    return session.seeing(
        Frame.numbered(immediate.using().stream().map(session::evaluate).toList()),
        () -> session.runner().run(chosen));
  }
}
