package dev.freshet.catalog;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Decides what a role may do. */
public final class Access {
  public static final String ACCOUNTADMIN = "ACCOUNTADMIN";
  public static final String PUBLIC = "PUBLIC";
  public static final String OWNERSHIP = "OWNERSHIP";
  public static final String USAGE = "USAGE";

  private final Catalog catalog;
  private final DeploymentRules rules;
  private final Map<String, Set<String>> heldRoles = new HashMap<>();
  private long heldRolesVersion;

  public Access(Catalog catalog, DeploymentRules rules) {
    this.catalog = catalog;
    this.rules = rules;
  }

  /** A role and all that were granted to it, however indirectly. */
  public Set<String> rolesOf(String role) {
    if (heldRolesVersion != catalog.permanentVersion()) {
      heldRoles.clear();
      heldRolesVersion = catalog.permanentVersion();
    }
    return heldRoles.computeIfAbsent(role, this::gatherRoles);
  }

  private Set<String> gatherRoles(String role) {
    Set<String> held = new LinkedHashSet<>(List.of(role, PUBLIC));
    List<CatalogObject> roles = catalog.live(ObjectKind.ROLE);
    boolean grew = true;
    while (grew) {
      grew = false;
      for (CatalogObject candidate : roles) {
        if (candidate.state().grants().stream().anyMatch(grant -> held.contains(grant.role()))) {
          grew |= held.add(candidate.name());
        }
      }
    }
    return Collections.unmodifiableSet(held);
  }

  public boolean has(String role, String privilege, CatalogObject object) {
    return holds(role, object, privilege::equals);
  }

  /** Whether a role may know that an object exists. Under lenient rules it may know of any. */
  public boolean sees(String role, CatalogObject object) {
    return rules.lenient() || holds(role, object, _ -> true);
  }

  /**
   * Fails as Snowflake does: a role with no privilege at all is told that there is no such object.
   */
  public void require(String role, String privilege, CatalogObject object) {
    if (has(role, privilege, object)) {
      return;
    }
    boolean visible = object.kind() == ObjectKind.ACCOUNT || holds(role, object, _ -> true);
    String keyword = object.kind().keyword();
    SqlException refusal =
        visible
            ? ErrorCode.INSUFFICIENT_PRIVILEGES.error(
                "Insufficient privileges to operate on "
                    + keyword.toLowerCase(Locale.ROOT)
                    + " '"
                    + object.name()
                    + "'")
            : Resolver.missing(object.kind(), object.fullName());
    String target =
        object.kind() == ObjectKind.ACCOUNT ? keyword : keyword + " " + object.fullName();
    rules.refuse(
        refusal.withHint(
            "GRANT "
                + privilege
                + " ON "
                + target
                + " TO ROLE "
                + Identifiers.quote(role)
                + " would allow it."));
  }

  private boolean holds(String role, CatalogObject object, Predicate<String> suffices) {
    if (role.equals(ACCOUNTADMIN) || role.equals(object.owner())) {
      return true;
    }
    Set<String> roles = rolesOf(role);
    return roles.contains(ACCOUNTADMIN)
        || roles.contains(object.owner())
        || object.state().grants().stream()
            .anyMatch(grant ->
                grant.future() == null
                    && roles.contains(grant.role())
                    && suffices.test(grant.privilege()));
  }
}
