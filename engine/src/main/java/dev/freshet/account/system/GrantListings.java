package dev.freshet.account.system;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the views of privileges and roles. Freshet does not keep who granted one, or when.
 */
final class GrantListings {
  /** A privilege that a role holds. */
  record Held(CatalogObject object, String privilege, String role) {}

  private GrantListings() {}

  /** Those on the objects that are not dropped, their ownership included. */
  static List<Held> heldOn(List<CatalogObject> objects) {
    List<Held> held = new ArrayList<>();
    for (CatalogObject object : objects) {
      if (!object.isDropped()) {
        held.add(new Held(object, Access.OWNERSHIP, object.owner()));
        object.state().grants().stream()
            .filter(grant -> grant.future() == null)
            .forEach(grant -> held.add(new Held(object, grant.privilege(), grant.role())));
      }
    }
    return held;
  }

  static Result privileges(List<CatalogObject> objects, Predicate<String> wanted) {
    return new Listing<Held>()
        .text("GRANTOR", held -> held.object().owner())
        .alsoAs("GRANTED_BY")
        .text("GRANTED_BY_ROLE_TYPE", _ -> "ROLE")
        .alsoAs("GRANTED_TO")
        .text("GRANTEE", Held::role)
        .alsoAs("GRANTEE_NAME")
        .text("PRIVILEGE", Held::privilege)
        .alsoAs("PRIVILEGE_TYPE")
        .text("GRANTED_ON", held -> held.object().kind().name())
        .alsoAs("OBJECT_TYPE")
        .text("NAME", held -> held.object().name())
        .alsoAs("OBJECT_NAME", "TABLE_NAME")
        .text("TABLE_SCHEMA", held -> nameOfEnclosing(ObjectKind.SCHEMA, held.object()))
        .alsoAs("OBJECT_SCHEMA")
        .text("TABLE_CATALOG", held -> nameOfEnclosing(ObjectKind.DATABASE, held.object()))
        .alsoAs("OBJECT_CATALOG")
        .flag("GRANT_OPTION", held -> held.privilege().equals(Access.OWNERSHIP))
        .yesOrNo("IS_GRANTABLE", held -> held.privilege().equals(Access.OWNERSHIP))
        .time("CREATED_ON", held -> held.object().state().createdOn())
        .alsoAs("MODIFIED_ON", "CREATED")
        .of(heldOn(objects).stream().filter(held -> wanted.test(held.privilege())).toList());
  }

  private static @Nullable String nameOfEnclosing(ObjectKind kind, CatalogObject object) {
    return object.kind() == kind
        ? object.name()
        : object.kind() == ObjectKind.ACCOUNT ? null : nameOfEnclosing(kind, object.parent());
  }

  static Result enabledRoles(Session session) {
    return new Listing<CatalogObject>()
        .text("ROLE_NAME", CatalogObject::name)
        .text("ROLE_OWNER", CatalogObject::owner)
        .of(rolesInUse(session));
  }

  static Result applicableRoles(Session session) {
    Set<String> inUse = session.account().access().rolesOf(session.context().role());
    return new Listing<Held>()
        .text("GRANTEE", Held::role)
        .text("ROLE_NAME", held -> held.object().name())
        .text("ROLE_OWNER", held -> held.object().owner())
        .yesOrNo("IS_GRANTABLE", _ -> false)
        .of(
            heldOn(rolesInUse(session)).stream()
                .filter(
                    held -> held.privilege().equals(Access.USAGE) && inUse.contains(held.role()))
                .toList());
  }

  private static List<CatalogObject> rolesInUse(Session session) {
    Set<String> inUse = session.account().access().rolesOf(session.context().role());
    return session.catalog().live(ObjectKind.ROLE).stream()
        .filter(role -> inUse.contains(role.name()))
        .toList();
  }
}
