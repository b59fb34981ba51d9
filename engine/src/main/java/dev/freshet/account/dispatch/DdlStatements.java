package dev.freshet.account.dispatch;

import dev.freshet.account.alert.AlertDdl;
import dev.freshet.account.ddl.Creation;
import dev.freshet.account.ddl.Drops;
import dev.freshet.account.dynamic.DynamicDdl;
import dev.freshet.account.ingest.FileDdl;
import dev.freshet.account.scripting.RoutineCreation;
import dev.freshet.account.session.RunningStatement;
import dev.freshet.account.session.Session;
import dev.freshet.account.stream.StreamDdl;
import dev.freshet.account.system.Services;
import dev.freshet.account.table.TableCreation;
import dev.freshet.account.table.TableTemplates;
import dev.freshet.account.table.ViewCreation;
import dev.freshet.account.task.GraphDdl;
import dev.freshet.account.task.TaskDdl;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;

/**
 * Sends each DDL statement to what carries it out, after committing the open transaction if it does
 * so.
 */
public final class DdlStatements {
  private final Session session;
  private final Services services;

  DdlStatements(Session session, Services services) {
    this.session = session;
    this.services = services;
  }

  Result create(Create create, RunningStatement running) {
    if (session.transactions().current() != null && isRelation(create.header().kind())) {
      requireNames(create);
    }
    boolean makesNothing =
        create.header().kind() == ObjectKind.TABLE
            && create.header().mode() == Create.Mode.IF_NOT_EXISTS
            && session.transactions().current() != null
            && new Creation(session, create.header()).existing() != null;
    if (makesNothing) {
      return new Creation(session, create.header()).unlessPresent(() -> {});
    } else if (create instanceof Create.Table table
        && table.query() != null
        && table.header().kind() == ObjectKind.TABLE) {
      return new TableCreation(session, table).asSelect(table.query(), running);
    }
    if (Trees.commits(create)) {
      session.transactions().commit();
    } else if (session.transactions().current() != null) {
      session.assume(Assumption.DDL_IN_TRANSACTION);
    }
    return switch (create) {
      case Create.Table table when table.template() != null ->
          new Creation(session, table.header())
              .unlessPresent(() -> create(TableTemplates.expanded(table, session), running));
      case Create.Table table when table.header().kind() == ObjectKind.EXTERNAL_TABLE ->
          new FileDdl(session).externalTable(table);
      case Create.Table table when table.header().kind() == ObjectKind.DYNAMIC_TABLE ->
          new DynamicDdl(session, services.dynamicTables()).create(table);
      case Create.Table table -> new TableCreation(session, table).empty();
      case Create.Pipe pipe -> new FileDdl(session).pipe(pipe);
      case Create.Clone clone -> new Clones(session, services.dynamicTables()).create(clone);
      case Create.View view -> new ViewCreation(session).create(view);
      case Create.ChangeStream stream -> new StreamDdl(session).create(stream);
      case Create.Task task -> new TaskDdl(session).create(task);
      case Create.Graph graph -> new GraphDdl(session, services.tasks()).create(graph);
      case Create.Alert alert -> new AlertDdl(session).create(alert);
      case Create.Routine routine -> RoutineCreation.run(routine, session);
      case Create.Plain plain ->
          switch (plain.header().kind()) {
            case STAGE -> new FileDdl(session).stage(plain.header());
            case FILE_FORMAT -> new FileDdl(session).format(plain.header());
            default -> new PlainObjects(session, services.warehouses()).create(plain.header());
          };
    };
  }

  Result run(Ddl ddl) {
    if (ddl instanceof Ddl.Alter alter
        && alter.target().kind() == ObjectKind.DYNAMIC_TABLE
        && alter.alterations().getFirst() instanceof Alteration.Refresh
        && session.transactions().current() != null) {
      throw ErrorCode.COMPILATION.error(
          "A dynamic table cannot be refreshed inside a transaction.");
    }
    if (session.transactions().current() != null) {
      requireNames(ddl);
    }
    if (Trees.commits(ddl)) {
      session.transactions().commit();
    } else if (session.transactions().current() != null
        && ddl instanceof Ddl.Alter alter
        && isRelation(alter.target().kind())) {
      session.assume(Assumption.DDL_IN_TRANSACTION);
    }
    return switch (ddl) {
      case Ddl.Alter alter -> new Alters(session, services).run(alter);
      case Ddl.Drop drop -> new Drops(session).run(drop, this::requireDroppable);
      case Ddl.Undrop undrop -> new Drops(session).undrop(undrop);
      case Ddl.Grant grant -> new Grants(session, services.tasks()).privileges(grant);
      case Ddl.GrantRole grant -> new Grants(session, services.tasks()).role(grant);
    };
  }

  /** A table or a view that is refused for its names leaves the transaction as it was. */
  private void requireNames(Statement statement) {
    switch (statement) {
      case Create create -> {
        if (Creation.of(create, session).existing() == null
            || create.header().mode() != Create.Mode.IF_NOT_EXISTS) {
          Name model =
              create instanceof Create.Clone clone && clone.at() == null
                  ? clone.source()
                  : create instanceof Create.Table table ? table.like() : null;
          if (model != null) {
            session.names().relation(session.name(model));
          }
        }
      }
      case Ddl.Alter alter when isRelation(alter.target().kind()) && !alter.ifExists() ->
          requirePresent(alter.target());
      case Ddl.Drop drop when isRelation(drop.target().kind()) && !drop.ifExists() ->
          requirePresent(drop.target());
      default -> {}
    }
  }

  private void requirePresent(Ddl.Target target) {
    Name name = target.name();
    if (name != null && session.names().find(target.kind(), session.name(name)).isEmpty()) {
      throw session.names().notFound(target.kind(), session.name(name)).at(name.span());
    }
  }

  private static boolean isRelation(ObjectKind kind) {
    return kind == ObjectKind.TABLE || kind == ObjectKind.VIEW;
  }

  private void requireDroppable(CatalogObject object) {
    if (object.kind() == ObjectKind.TASK) {
      new TaskDdl(session).requireDroppable(object);
    } else if (object.kind() == ObjectKind.TASK_GRAPH) {
      GraphDdl.requireSuspended(object, "drop");
    }
  }
}
