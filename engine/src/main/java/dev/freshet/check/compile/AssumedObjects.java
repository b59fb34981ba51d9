package dev.freshet.check.compile;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Grant;
import dev.freshet.catalog.ObjectId;
import dev.freshet.check.model.BodyStep;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Supplies the schemas, warehouses, roles and integrations that loose scripts take for granted. */
final class AssumedObjects {
  private final Session admin;
  private final Set<ObjectId> seen = new HashSet<>();
  private final Set<ObjectId> created = new HashSet<>();

  AssumedObjects(Session admin) {
    this.admin = admin;
  }

  void prepareFor(BodyStep step) {
    Scope scope = step.scope();
    Optional<ObjectId> made = step.subject().filter(_ -> step.statement() instanceof Create);
    made.ifPresent(created::add);
    provide(ObjectId.of(ObjectKind.ROLE, List.of(scope.role())));
    provide(ObjectId.of(ObjectKind.SCHEMA, List.of(scope.database(), scope.schema())));
    made.flatMap(ObjectId::container).ifPresent(this::provide);
    if (step.statement() instanceof Create create
        && (create instanceof Create.Task || create instanceof Create.Graph)) {
      Stream.of("ERROR_INTEGRATION", "SUCCESS_INTEGRATION")
          .flatMap(name -> create.header().property(name).stream())
          .forEach(
              named -> provide(ObjectId.of(ObjectKind.INTEGRATION, List.of(named.value().text()))));
    }
    if (step.statement() instanceof Ddl.Drop) {
      seen.clear();
    } else {
      Reference.in(step.statement(), scope).forEach(reference -> provide(reference.target()));
    }
  }

  private void provide(ObjectId id) {
    id.container().ifPresent(this::provide);
    if (created.contains(id) || !seen.add(id)) {
      return;
    }
    switch (id.family()) {
      case DATABASE, SCHEMA -> {
        create(id);
        admin.execute("GRANT ALL ON " + id.family() + " " + id + " TO ROLE PUBLIC");
      }
      case WAREHOUSE -> create(id);
      case INTEGRATION ->
          admin.execute("CREATE NOTIFICATION INTEGRATION IF NOT EXISTS " + id + " TYPE = QUEUE");
      case ROLE -> {
        create(id);
        empower(id.name());
      }
      default -> {}
    }
  }

  private void create(ObjectId id) {
    admin.execute("CREATE " + id.family() + " IF NOT EXISTS " + id);
  }

  /** What a role from elsewhere may do is not known, so it may do anything. */
  private void empower(String role) {
    if (!role.equals(Access.PUBLIC) && !role.equals(Access.ACCOUNTADMIN)) {
      CatalogObject top =
          admin.catalog().findInAccount(ObjectKind.ROLE, Access.ACCOUNTADMIN).orElseThrow();
      List<Grant> grants = new ArrayList<>(top.state().grants());
      grants.add(new Grant(Access.USAGE, role, null));
      admin.catalog().update(top, top.state().withAccess(top.owner(), grants));
    }
  }
}
