package dev.freshet.export.rehearsal;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;

/** Gives a rehearsal's account what the wanted design expects to find there, and never deploys. */
final class Prerequisites {
  private Prerequisites() {}

  /** Makes the warehouses and the stand-ins that only the wanted design has. */
  static void provide(Release release, Account account) {
    Design wanted = release.wanted();
    for (String warehouse : wanted.deployment().assumedWarehouses()) {
      if (!release.live().deployment().assumedWarehouses().contains(warehouse)) {
        String name = Identifiers.quote(warehouse);
        run(account, wanted.settings().scope(), "CREATE WAREHOUSE IF NOT EXISTS " + name);
        run(
            account,
            wanted.settings().scope(),
            "GRANT USAGE ON WAREHOUSE " + name + " TO ROLE PUBLIC");
      }
    }
    for (Deployment.Step step : wanted.deployment().steps()) {
      DesignObject object = step.object();
      if (object != null && object.standIn() && release.live().find(object.id()).isEmpty()) {
        object
            .id()
            .container()
            .ifPresent(container -> {
              container
                  .container()
                  .ifPresent(database ->
                      run(account, step.scope(), "CREATE DATABASE IF NOT EXISTS " + database));
              run(
                  account,
                  step.scope(),
                  "CREATE " + container.family().keyword() + " IF NOT EXISTS " + container);
            });
        run(account, step.scope(), Spelling.create(object, Create.Mode.IF_NOT_EXISTS));
      }
    }
  }

  private static void run(Account account, Scope scope, String sql) {
    try (Session session =
        account.connect(
            Pace.INSTANT,
            new NameContext(scope.database(), scope.schema(), Settings.DEFAULT_ROLE, 0),
            "prerequisites")) {
      session.execute(sql);
    } catch (SqlException _) {
      // It needs what the script has yet to make. Whatever uses it then fails, and says so.
    }
  }
}
