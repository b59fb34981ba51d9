package dev.freshet.account.ddl;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.sql.tree.Alteration;
import java.util.List;

/**
 * Carries out RENAME TO and SWAP WITH. An object keeps its id, and so its streams and its links.
 */
public final class Renames {
  private Renames() {}

  public static void rename(CatalogObject object, Alteration.Rename rename, Session session) {
    List<String> name = session.name(rename.to());
    CatalogObject container = session.names().container(object.kind(), name);
    RoutineSignature signature =
        object.definition() instanceof Definition.Routine routine ? routine.signature() : null;
    if (session
        .catalog()
        .find(container, object.kind(), name.getLast(), object.connection())
        .stream()
        .anyMatch(namesake -> Targets.hasSignature(namesake, signature))) {
      throw ErrorCode.ALREADY_EXISTS.error("Object '" + name.getLast() + "' already exists.");
    }
    session.catalog().update(object, object.state().movedTo(container.id(), name.getLast()));
  }

  public static void swap(CatalogObject one, Alteration.Swap swap, Session session) {
    CatalogObject other = session.object(one.kind(), swap.with());
    session.names().require(Access.OWNERSHIP, other);
    if (one.isTemporary() != other.isTemporary()) {
      throw ErrorCode.COMPILATION.error(
          "A temporary table can be swapped only with another temporary table.");
    }
    ObjectState first = one.state();
    session.catalog().update(one, first.movedTo(other.state().parent(), other.name()));
    session.catalog().update(other, other.state().movedTo(first.parent(), first.name()));
  }
}
