package dev.freshet.account.session;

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

/** Leads from a session to the features of its account, which lie above it. */
public interface Dispatcher {
  Result create(Create create, Session session, RunningStatement running);

  Result run(Ddl ddl, Session session);

  Result run(Command command, Session session);

  Result run(Script.Block block, Session session);

  /** Lets the features stop what depends on an object that is about to be dropped. */
  void dropping(CatalogObject object);

  /** Hears that a person's statement ran on a warehouse. */
  void warehouseUsed(CatalogObject warehouse);

  /** As {@link Host#sessionFunction}. */
  @Nullable Operand function(String name, List<Operand> arguments);

  FunctionRunner scriptedFunctions(Session session);

  /** As {@link Host#systemFunction}. */
  @Nullable SystemRelation tableFunction(
      List<String> name, Supplier<Arguments> arguments, Session session);

  /** As {@link Host#systemView}. */
  @Nullable SystemRelation view(List<String> name, Session session);
}
