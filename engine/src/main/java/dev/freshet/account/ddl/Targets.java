package dev.freshet.account.ddl;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the existing object that a statement names. */
public final class Targets {
  private Targets() {}

  public static CatalogObject get(Ddl.Target target, Session session) {
    Name name = target.name();
    try {
      if (name == null) {
        return current(target.kind(), session);
      }
      List<String> parts = session.name(name);
      List<CatalogObject> found =
          session.names().findAll(target.kind(), parts).stream()
              .filter(object ->
                  hasSignature(
                      object,
                      target.signature() == null ? null : RoutineSignature.of(target.signature())))
              .toList();
      if (found.isEmpty()) {
        throw session.names().notFound(target.kind(), parts);
      }
      Resolver.requireKind(target.kind(), found.getFirst());
      return found.getFirst();
    } catch (SqlException error) {
      throw name == null ? error : error.at(name.span());
    }
  }

  /** The object, or nothing if IF EXISTS was given and it, or what would hold it, is missing. */
  public static Optional<CatalogObject> find(Ddl.Target target, boolean ifExists, Session session) {
    try {
      return Optional.of(get(target, session));
    } catch (SqlException error) {
      if (ifExists && error.code().equals(ErrorCode.DOES_NOT_EXIST.code())) {
        return Optional.empty();
      }
      throw error;
    }
  }

  public static SqlException inapplicable(CatalogObject object) {
    return ErrorCode.COMPILATION.error(
        "This ALTER does not apply to a " + object.kind().keyword().toLowerCase(Locale.ROOT) + ".");
  }

  /** With no signature given, any will do. */
  static boolean hasSignature(CatalogObject object, @Nullable RoutineSignature signature) {
    return signature == null
        || !(object.definition() instanceof Definition.Routine routine)
        || routine.signature().equals(signature);
  }

  private static CatalogObject current(ObjectKind kind, Session session) {
    String name =
        switch (kind) {
          case ACCOUNT -> "";
          case DATABASE -> session.context().database();
          case SCHEMA -> session.context().schema();
          case WAREHOUSE -> session.state().warehouse();
          default -> null;
        };
    if (name == null) {
      throw ErrorCode.NO_CURRENT_SCHEMA.error(
          "This session does not have a current " + kind.keyword().toLowerCase(Locale.ROOT) + ".");
    }
    return kind == ObjectKind.ACCOUNT
        ? session.catalog().account()
        : session.names().get(kind, List.of(name));
  }
}
