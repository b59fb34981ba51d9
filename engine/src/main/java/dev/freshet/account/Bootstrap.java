package dev.freshet.account;

import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.Grant;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.sql.tree.ObjectKind;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Fills a new account with what every simulation starts from. */
final class Bootstrap {
  private static final String SYSADMIN = "SYSADMIN";
  private static final String SECURITYADMIN = "SECURITYADMIN";
  private static final String USERADMIN = "USERADMIN";

  private final Catalog catalog;

  private Bootstrap(Catalog catalog) {
    this.catalog = catalog;
  }

  static void populate(Catalog catalog, ZoneId zone) {
    CatalogObject account = catalog.createAccount("FRESHET", Access.ACCOUNTADMIN);
    catalog.update(
        account,
        account
            .state()
            .withProperties(Map.of(Setting.TIMEZONE.name(), zone.getId()))
            .withAccess(
                Access.ACCOUNTADMIN,
                List.of(
                    new Grant("CREATE DATABASE", SYSADMIN, null),
                    new Grant("CREATE WAREHOUSE", SYSADMIN, null),
                    new Grant("CREATE ROLE", USERADMIN, null),
                    new Grant("CREATE USER", USERADMIN, null),
                    new Grant("MANAGE GRANTS", SECURITYADMIN, null))));
    var bootstrap = new Bootstrap(catalog);
    bootstrap.role(Access.ACCOUNTADMIN, List.of());
    bootstrap.role(SYSADMIN, List.of(Access.ACCOUNTADMIN));
    bootstrap.role(SECURITYADMIN, List.of(Access.ACCOUNTADMIN));
    bootstrap.role(USERADMIN, List.of(SECURITYADMIN));
    bootstrap.role(Access.PUBLIC, List.of());
    bootstrap.owned(account, ObjectKind.WAREHOUSE, Account.WAREHOUSE);
    bootstrap.owned(
        bootstrap.owned(account, ObjectKind.DATABASE, Account.DATABASE),
        ObjectKind.SCHEMA,
        Account.SCHEMA);
  }

  private void role(String name, List<String> grantees) {
    ObjectState role =
        catalog.draft(
            catalog.account(), ObjectKind.ROLE, name, Access.ACCOUNTADMIN, new Definition.Plain());
    catalog.create(
        role.withAccess(
            Access.ACCOUNTADMIN,
            grantees.stream().map(grantee -> new Grant(Access.USAGE, grantee, null)).toList()),
        0);
  }

  private CatalogObject owned(CatalogObject parent, ObjectKind kind, String name) {
    return catalog.create(catalog.draft(parent, kind, name, SYSADMIN, new Definition.Plain()), 0);
  }
}
