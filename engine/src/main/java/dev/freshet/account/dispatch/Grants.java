package dev.freshet.account.dispatch;

import dev.freshet.account.ddl.Targets;
import dev.freshet.account.ingest.PipeDdl;
import dev.freshet.account.session.Session;
import dev.freshet.account.task.TaskDdl;
import dev.freshet.account.task.TaskScheduler;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Grant;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out GRANT and REVOKE. */
final class Grants {
  private final Session session;
  private final TaskScheduler tasks;
  private final Catalog catalog;

  Grants(Session session, TaskScheduler tasks) {
    this.tasks = tasks;
    this.session = session;
    this.catalog = session.catalog();
  }

  Result privileges(Ddl.Grant tree) {
    String role = session.object(ObjectKind.ROLE, tree.role()).name();
    if (tree.privileges().contains("IMPORTED PRIVILEGES")) {
      return Result.status(
          "Skipped a grant on a shared database, which changes nothing in a simulation.");
    }
    CatalogObject target = Targets.get(tree.target(), session);
    if (tree.reach() == Ddl.Reach.FUTURE) {
      change(target, tree.privileges(), role, tree.kind(), tree.revoke());
      return Result.success();
    }
    List<CatalogObject> objects =
        tree.reach() == Ddl.Reach.ONE
            ? List.of(target)
            : catalog.live(tree.kind()).stream()
                .filter(object -> object.parent() == target || object.parent().parent() == target)
                .toList();
    for (CatalogObject object : objects) {
      if (tree.privileges().contains(Access.OWNERSHIP) && !tree.revoke()) {
        transfer(object, role, tree.reach() == Ddl.Reach.ALL);
      } else {
        change(object, tree.privileges(), role, null, tree.revoke());
      }
    }
    return Result.success();
  }

  /** There is one user, who holds every role, so a grant to a user changes nothing. */
  Result role(Ddl.GrantRole tree) {
    CatalogObject role = session.object(ObjectKind.ROLE, tree.role());
    if (tree.granteeKind() == ObjectKind.ROLE) {
      String grantee = session.object(ObjectKind.ROLE, tree.grantee()).name();
      if (!tree.revoke()
          && !grantee.equals(Access.PUBLIC)
          && session.account().access().rolesOf(role.name()).contains(grantee)) {
        throw ErrorCode.COMPILATION.error("Grant would create a cycle of roles.");
      }
      change(role, List.of(Access.USAGE), grantee, null, tree.revoke());
    }
    return Result.success();
  }

  private void change(
      CatalogObject object,
      List<String> privileges,
      String role,
      @Nullable ObjectKind future,
      boolean revoke) {
    requireGrantor(object);
    Set<Grant> grants = new LinkedHashSet<>(object.state().grants());
    for (String privilege : privileges) {
      List<String> meant =
          privilege.equals("ALL")
              ? all(future == null ? object.kind() : future)
              : List.of(privilege);
      if (revoke) {
        grants.removeIf(grant ->
            grant.role().equals(role)
                && grant.future() == future
                && (privilege.equals("ALL") || meant.contains(grant.privilege())));
      } else {
        meant.forEach(single -> grants.add(new Grant(single, role, future)));
      }
    }
    catalog.update(object, object.state().withAccess(object.owner(), List.copyOf(grants)));
  }

  /** What ALL stands for, spelt out so that one privilege of them can be revoked later. */
  private static List<String> all(ObjectKind kind) {
    return switch (kind) {
      case TABLE ->
          List.of(
              "SELECT", "INSERT", "UPDATE", "DELETE", "TRUNCATE", "REFERENCES", "EVOLVE SCHEMA");
      case VIEW, MATERIALIZED_VIEW, EXTERNAL_TABLE, STREAM -> List.of("SELECT");
      case DYNAMIC_TABLE -> List.of("SELECT", "OPERATE", "MONITOR");
      case TASK, TASK_GRAPH, ALERT, PIPE -> List.of("OPERATE", "MONITOR");
      case WAREHOUSE -> List.of(Access.USAGE, "OPERATE", "MODIFY", "MONITOR");
      case STAGE -> List.of(Access.USAGE, "READ", "WRITE");
      case DATABASE -> List.of(Access.USAGE, "MODIFY", "MONITOR", "CREATE SCHEMA");
      case SCHEMA ->
          Stream.concat(
                  Stream.of(Access.USAGE, "MODIFY", "MONITOR"),
                  Arrays.stream(ObjectKind.values())
                      .filter(ObjectKind::livesInSchema)
                      .map(ObjectKind::privilegeToCreate)
                      .distinct())
              .toList();
      case ACCOUNT ->
          List.of(
              "CREATE DATABASE",
              "CREATE WAREHOUSE",
              "CREATE ROLE",
              "CREATE USER",
              "CREATE INTEGRATION",
              "MANAGE GRANTS",
              "EXECUTE TASK",
              "EXECUTE MANAGED TASK",
              "EXECUTE ALERT",
              "EXECUTE MANAGED ALERT",
              "MONITOR EXECUTION");
      default -> List.of(Access.USAGE);
    };
  }

  private void transfer(CatalogObject object, String role, boolean withItsWholeSchema) {
    requireGrantor(object);
    if (object.kind() == ObjectKind.TASK && withItsWholeSchema) {
      tasks.suspend(object, "GRANT_OWNERSHIP");
    } else if (object.kind() == ObjectKind.TASK) {
      new TaskDdl(session).beforeTransfer(object);
    } else if (object.kind() == ObjectKind.TASK_GRAPH) {
      tasks.suspend(object, "GRANT_OWNERSHIP");
    } else if (object.kind() == ObjectKind.PIPE && !object.owner().equals(role)) {
      PipeDdl.beforeTransfer(object, session);
    }
    catalog.update(object, object.state().withAccess(role, object.state().grants()));
  }

  private void requireGrantor(CatalogObject object) {
    if (!session
        .account()
        .access()
        .has(session.context().role(), "MANAGE GRANTS", catalog.account())) {
      session.names().require(Access.OWNERSHIP, object);
    }
  }
}
