package dev.freshet.account.task;

import dev.freshet.account.session.AccountContext;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Resolver;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a task's owner must hold for the task to run. */
final class TaskPrivileges {
  private TaskPrivileges() {}

  /** Checks them, and gives the warehouse, if the task has one. */
  static @Nullable CatalogObject require(
      AccountContext account, String owner, Map<String, String> properties) {
    String warehouseName = properties.get("WAREHOUSE");
    Optional.ofNullable(properties.get(TaskDdl.EXECUTE_AS_USER))
        .flatMap(user -> account.catalog().findInAccount(ObjectKind.USER, user))
        .ifPresent(user -> account.access().require(owner, "IMPERSONATE", user));
    requireOnAccount(account, owner, "EXECUTE TASK");
    if (warehouseName == null) {
      requireOnAccount(account, owner, "EXECUTE MANAGED TASK");
      return null;
    }
    CatalogObject warehouse =
        account
            .catalog()
            .findInAccount(ObjectKind.WAREHOUSE, warehouseName)
            .orElseThrow(() -> Resolver.missing(ObjectKind.WAREHOUSE, warehouseName));
    if (!account.access().has(owner, Access.USAGE, warehouse)) {
      account
          .rules()
          .refuse(
              ErrorCode.NO_EXECUTE_TASK.error(
                  "Cannot execute task, USAGE privilege on the task's warehouse must be granted to"
                      + " owner role"));
    }
    return warehouse;
  }

  private static void requireOnAccount(AccountContext account, String owner, String privilege) {
    if (!account.access().has(owner, privilege, account.catalog().account())) {
      account
          .rules()
          .refuse(
              ErrorCode.NO_EXECUTE_TASK
                  .error(
                      "Cannot execute task, "
                          + privilege
                          + " privilege must be granted to owner role")
                  .withHint(
                      "GRANT "
                          + privilege
                          + " ON ACCOUNT TO ROLE "
                          + Identifiers.quote(owner)
                          + " would allow it."));
    }
  }
}
