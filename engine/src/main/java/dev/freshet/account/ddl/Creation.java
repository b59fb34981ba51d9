package dev.freshet.account.ddl;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What every CREATE goes through: where the object will live, and what if its name is taken. */
public final class Creation {
  private final Session session;
  private final Create.Header header;
  private final CatalogObject container;
  private final String name;
  private final @Nullable CatalogObject existing;
  private final long connection;

  public Creation(Session session, Create.Header header) {
    this(session, header, header.modifiers().contains(Create.Modifier.TEMPORARY));
  }

  public Creation(Session session, Create.Header header, boolean temporary) {
    this(session, header, temporary, null);
  }

  /** Tells a routine from its overloads. */
  public static Creation of(Create create, Session session) {
    return new Creation(
        session,
        create.header(),
        create.header().modifiers().contains(Create.Modifier.TEMPORARY),
        RoutineSignature.ofAny(create).orElse(null));
  }

  private Creation(
      Session session,
      Create.Header header,
      boolean temporary,
      @Nullable RoutineSignature signature) {
    this.session = session;
    this.header = header;
    this.connection = temporary ? session.context().connection() : 0;
    try {
      List<String> parts = session.name(header.name());
      this.container = session.names().container(header.kind(), parts);
      this.name = parts.getLast();
      this.existing =
          session.catalog().find(container, header.kind(), name, connection).stream()
              .filter(object -> Targets.hasSignature(object, signature))
              .findFirst()
              .orElse(null);
      check(temporary);
    } catch (SqlException error) {
      throw error.at(header.name().span());
    }
  }

  private void check(boolean temporary) {
    if (!temporary) {
      session.names().require(header.kind().privilegeToCreate(), container);
    }
    if (header.mode() == Create.Mode.OR_ALTER
        && header.modifiers().contains(Create.Modifier.TAGGED)
        && (header.kind() == ObjectKind.TASK || header.kind() == ObjectKind.ALERT)) {
      throw ErrorCode.COMPILATION
          .error("CREATE OR ALTER " + header.kind().keyword() + " cannot set tags.")
          .withHint("Set them with ALTER ... SET TAG.");
    }
    if (existing == null) {
      return;
    }
    if (header.mode() == Create.Mode.PLAIN || existing.kind() != header.kind()) {
      String as = existing.kind() == header.kind() ? "." : " as " + existing.kind().keyword();
      throw ErrorCode.ALREADY_EXISTS.error("Object '" + name + "' already exists" + as);
    }
    if (header.mode() != Create.Mode.IF_NOT_EXISTS) {
      session.names().require(Access.OWNERSHIP, existing);
    }
  }

  public CatalogObject container() {
    return container;
  }

  public String name() {
    return name;
  }

  /** The object that this statement would replace or alter. */
  public @Nullable CatalogObject existing() {
    return existing;
  }

  /** The object that OR ALTER changes in place. */
  public @Nullable CatalogObject altered() {
    return header.mode() == Create.Mode.OR_ALTER ? existing : null;
  }

  public Map<String, String> settings() {
    return PropertyReader.read(header.properties(), session, header.kind());
  }

  /** Does the work of the statement, unless IF NOT EXISTS finds the object there already. */
  public Result unlessPresent(Runnable work) {
    if (existing != null && header.mode() == Create.Mode.IF_NOT_EXISTS) {
      return Result.status(name + " already exists, statement succeeded.");
    }
    work.run();
    String keyword = header.kind().keyword();
    return altered() != null
        ? Result.success()
        : Result.status(
            keyword.charAt(0)
                + keyword.substring(1).toLowerCase(Locale.ROOT)
                + " "
                + name
                + " successfully created.");
  }

  /** Makes the object, in place of the one that it replaces, or for OR ALTER changes that one. */
  public CatalogObject finish(Definition definition, Map<String, String> properties) {
    return finish(definition, properties, null);
  }

  /** The same for a copy of a model, whose grants COPY GRANTS takes if nothing is replaced. */
  public CatalogObject finish(
      Definition definition, Map<String, String> properties, @Nullable CatalogObject model) {
    Catalog catalog = session.catalog();
    CatalogObject altered = altered();
    if (altered != null) {
      catalog.update(
          altered, altered.state().withDefinition(definition).withProperties(properties));
      return altered;
    }
    ObjectState draft =
        catalog
            .draft(container, header.kind(), name, session.context().role(), definition)
            .withProperties(properties);
    CatalogObject granted = existing == null ? model : existing;
    if (granted != null && header.modifiers().contains(Create.Modifier.COPY_GRANTS)) {
      draft = draft.withAccess(draft.owner(), granted.state().grants());
    }
    if (existing != null) {
      new Drops(session).drop(existing);
    }
    if (connection != 0) {
      session.state().noteTemporaryObject();
    }
    return catalog.create(draft, connection);
  }
}
