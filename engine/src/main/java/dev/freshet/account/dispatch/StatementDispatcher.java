package dev.freshet.account.dispatch;

import dev.freshet.account.function.SystemFunctions;
import dev.freshet.account.scripting.Interpreter;
import dev.freshet.account.scripting.RoutineRuntime;
import dev.freshet.account.scripting.ScriptedFunctions;
import dev.freshet.account.session.Dispatcher;
import dev.freshet.account.session.RunningStatement;
import dev.freshet.account.session.Session;
import dev.freshet.account.system.Services;
import dev.freshet.account.system.SystemTables;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.FunctionRunner;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.SystemRelation;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Script;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows every feature of an account, so that sessions and the features need not. */
public final class StatementDispatcher implements Dispatcher {
  private final Supplier<Services> services;
  private final RoutineRuntime routines;
  private @Nullable SystemFunctions functions;

  /** The services are made later, since they need the account that needs this. */
  public StatementDispatcher(Supplier<Services> services, RoutineRuntime routines) {
    this.services = services;
    this.routines = routines;
  }

  @Override
  public Result create(Create create, Session session, RunningStatement running) {
    return new DdlStatements(session, services.get()).create(create, running);
  }

  @Override
  public Result run(Ddl ddl, Session session) {
    return new DdlStatements(session, services.get()).run(ddl);
  }

  @Override
  public Result run(Command command, Session session) {
    return new SessionCommands(session, services.get(), routines).run(command);
  }

  @Override
  public Result run(Script.Block block, Session session) {
    return session.transactions().inScope(() -> new Interpreter(session, block).runAnonymous());
  }

  @Override
  public void dropping(CatalogObject object) {
    switch (object.kind()) {
      case WAREHOUSE -> services.get().warehouses().dropped(object);
      case DATABASE, SCHEMA -> services.get().tasks().suspendAllIn(object);
      default -> {}
    }
  }

  @Override
  public void warehouseUsed(CatalogObject warehouse) {
    services.get().warehouses().touch(warehouse);
  }

  @Override
  public @Nullable Operand function(String name, List<Operand> arguments) {
    return functions().bind(name, arguments);
  }

  public SystemFunctions functions() {
    if (functions == null) {
      functions = new SystemFunctions(services.get());
    }
    return functions;
  }

  @Override
  public FunctionRunner scriptedFunctions(Session session) {
    return new ScriptedFunctions(session, routines);
  }

  @Override
  public @Nullable SystemRelation tableFunction(
      List<String> name, Supplier<Arguments> arguments, Session session) {
    return SystemTables.function(name, arguments, session, services.get());
  }

  @Override
  public @Nullable SystemRelation view(List<String> name, Session session) {
    return SystemTables.view(name, session, services.get());
  }
}
