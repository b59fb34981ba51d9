package dev.freshet.account.ddl;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.Retention;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Carries out DROP and UNDROP. */
public final class Drops {
  private final Session session;
  private final Catalog catalog;

  public Drops(Session session) {
    this.session = session;
    this.catalog = session.catalog();
  }

  /** The check may refuse to let the object go. */
  public Result run(Ddl.Drop drop, Consumer<CatalogObject> check) {
    Optional<CatalogObject> found = Targets.find(drop.target(), drop.ifExists(), session);
    if (found.isEmpty()) {
      return Result.status(
          "Drop statement executed successfully (" + drop.target().name() + " already dropped).");
    }
    CatalogObject object = found.get();
    session.names().require(Access.OWNERSHIP, object);
    check.accept(object);
    drop(object);
    return Result.status(object.name() + " successfully dropped.");
  }

  public void drop(CatalogObject object) {
    session.dropping(object);
    switch (object.kind()) {
      case TASK -> new TaskLinks(catalog).cutBelow(object, session.clock().now());
      case DATABASE, SCHEMA -> leave(object);
      default -> {}
    }
    catalog.drop(object);
  }

  /** Takes the session out of a container. */
  private void leave(CatalogObject container) {
    NameContext context = session.context();
    if (container.kind() == ObjectKind.DATABASE && container.name().equals(context.database())) {
      session.use(context.in(null, null));
    } else if (container.name().equals(context.schema())
        && container.parent().name().equals(context.database())) {
      boolean hasPublic =
          !container.name().equals(Catalog.PUBLIC_SCHEMA)
              && !catalog
                  .find(container.parent(), ObjectKind.SCHEMA, Catalog.PUBLIC_SCHEMA, 0)
                  .isEmpty();
      session.use(context.in(context.database(), hasPublic ? Catalog.PUBLIC_SCHEMA : null));
    }
  }

  public Result undrop(Ddl.Undrop undrop) {
    ObjectKind kind = undrop.kind();
    if (!Set.of(
            ObjectKind.TABLE,
            ObjectKind.DYNAMIC_TABLE,
            ObjectKind.SCHEMA,
            ObjectKind.DATABASE,
            ObjectKind.TAG)
        .contains(kind)) {
      throw ErrorCode.COMPILATION.error(
          "A dropped " + kind.keyword().toLowerCase(Locale.ROOT) + " cannot be restored.");
    }
    List<String> name = session.name(undrop.name());
    CatalogObject container = session.names().container(kind, name);
    if (session.names().find(kind, name).isPresent()) {
      throw ErrorCode.ALREADY_EXISTS
          .error("Object '" + name.getLast() + "' already exists.")
          .withHint("Rename the newer one first.");
    }
    CatalogObject object =
        catalog.everything().stream()
            .filter(dropped ->
                dropped.kind() == kind
                    && dropped.parent() == container
                    && dropped.name().equals(name.getLast())
                    && isRestorable(dropped))
            .max(
                Comparator.comparing(
                        (CatalogObject dropped) -> requireNonNull(dropped.state().droppedOn()))
                    .thenComparingLong(CatalogObject::id))
            .orElseThrow(() ->
                ErrorCode.DOES_NOT_EXIST.error(
                    kind.keyword() + " " + name.getLast() + " did not exist or was purged."));
    session.names().require(Access.OWNERSHIP, object);
    catalog.update(object, object.state().withDroppedOn(null));
    return Result.status(object.name() + " successfully restored.");
  }

  private boolean isRestorable(CatalogObject object) {
    Long droppedOn = object.state().droppedOn();
    return droppedOn != null
        && session.clock().now() < droppedOn + Retention.millis(object)
        && (!object.isTemporary() || object.connection() == session.context().connection());
  }
}
