package dev.freshet.catalog;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds objects by their names, as someone in one context would. */
public record Resolver(Catalog catalog, Access access, NameContext context) {
  private static final String INFORMATION_SCHEMA = "INFORMATION_SCHEMA";
  private static final String SHARED_DATABASES = "SNOWFLAKE|SNOWFLAKE_SAMPLE_DATA";

  public static SqlException missing(ObjectKind kind, String name) {
    String keyword = kind.keyword();
    return missing(keyword.charAt(0) + keyword.substring(1).toLowerCase(Locale.ROOT), name);
  }

  public static SqlException missing(String what, String name) {
    return (what.equals("Table") || what.equals("Object")
            ? ErrorCode.MISSING_TABLE
            : ErrorCode.DOES_NOT_EXIST)
        .error(what + " '" + name + "' does not exist or not authorized.");
  }

  public Resolver inside(CatalogObject object) {
    return new Resolver(catalog, access, context.inside(object));
  }

  public void require(String privilege, CatalogObject object) {
    access.require(context.role(), privilege, object);
  }

  /** The schema, database or account that holds, or would hold, an object of that name. */
  public CatalogObject container(ObjectKind kind, List<String> name) {
    int depth = kind.livesInSchema() ? 3 : kind == ObjectKind.SCHEMA ? 2 : 1;
    if (name.size() > depth) {
      throw ErrorCode.COMPILATION.error(
          "The name '" + String.join(".", name) + "' has too many parts.");
    }
    if (depth == 1) {
      return catalog.account();
    }
    String databaseName = name.size() == depth ? name.getFirst() : context.database();
    CatalogObject database = enter(catalog.account(), ObjectKind.DATABASE, databaseName);
    return depth == 2
        ? database
        : enter(
            database,
            ObjectKind.SCHEMA,
            name.size() > 1 ? name.get(name.size() - 2) : context.schema());
  }

  /** The objects of a name in the namespace of a kind. A temporary one hides a permanent one. */
  public List<CatalogObject> findAll(ObjectKind kind, List<String> name) {
    if (isInInformationSchema(kind, name)) {
      return List.of();
    }
    CatalogObject container = container(kind, name);
    List<CatalogObject> temporary =
        catalog.find(container, kind, name.getLast(), context.connection());
    return temporary.isEmpty() ? catalog.find(container, kind, name.getLast(), 0) : temporary;
  }

  /** Every database has that schema, but the catalog does not hold it. */
  private boolean isInInformationSchema(ObjectKind kind, List<String> name) {
    return name.size() == 1
        && INFORMATION_SCHEMA.equals(context.schema())
        && kind.livesInSchema()
        && catalog.draftOf() == null;
  }

  public Optional<CatalogObject> find(ObjectKind kind, List<String> name) {
    List<CatalogObject> found = findAll(kind, name);
    return found.isEmpty() ? Optional.empty() : Optional.of(found.getFirst());
  }

  /** The object of exactly that kind. */
  public CatalogObject get(ObjectKind kind, List<String> name) {
    CatalogObject object = find(kind, name).orElseThrow(() -> notFound(kind, name));
    requireKind(kind, object);
    return object;
  }

  /** The table, view or stream of that name. */
  public CatalogObject relation(List<String> name) {
    return findRelation(name)
        .orElseThrow(() ->
            missing("Object", String.join(".", name)).withHint(suggestion(ObjectKind.TABLE, name)));
  }

  /** The same in a query, where a bare name is also looked for in the schema PUBLIC. */
  public CatalogObject relationOnSearchPath(List<String> name) {
    if (name.size() == 1 && find(ObjectKind.TABLE, name).isEmpty()) {
      List<String> inPublic = List.of(Catalog.PUBLIC_SCHEMA, name.getFirst());
      boolean isThere =
          catalog
              .find(container(ObjectKind.SCHEMA, name), ObjectKind.SCHEMA, Catalog.PUBLIC_SCHEMA, 0)
              .stream()
              .anyMatch(schema ->
                  access.has(context.role(), Access.USAGE, schema)
                      && find(ObjectKind.TABLE, inPublic).isPresent());
      return relation(isThere ? inPublic : name);
    }
    return relation(name);
  }

  /** In a draft there always is one. */
  public Optional<CatalogObject> findRelation(List<String> name) {
    Metadata draft = catalog.draftOf();
    Optional<CatalogObject> found = find(ObjectKind.TABLE, name);
    return found.isPresent() || draft == null
        ? found
        : Optional.of(draft.openTable(container(ObjectKind.TABLE, name), name.getLast()));
  }

  public static void requireKind(ObjectKind kind, CatalogObject object) {
    if (object.kind() != kind) {
      throw ErrorCode.WRONG_OBJECT_TYPE.error(
          "Object found is of type '" + object.kind() + "', not specified type '" + kind + "'.");
    }
  }

  public SqlException notFound(ObjectKind kind, List<String> name) {
    if (isInInformationSchema(kind, name)) {
      return missing(kind, Identifiers.quote(name.getLast()));
    }
    CatalogObject container = container(kind, name);
    String prefix = container.kind() == ObjectKind.ACCOUNT ? "" : container.fullName() + ".";
    return missing(kind, prefix + Identifiers.quote(name.getLast()))
        .withHint(suggestion(kind, name));
  }

  private @Nullable String suggestion(ObjectKind kind, List<String> name) {
    if (isInInformationSchema(kind, name)) {
      return "The current schema is INFORMATION_SCHEMA. Name the object with its own schema.";
    }
    List<String> neighbours =
        catalog.childrenOf(container(kind, name)).stream()
            .filter(object -> Catalog.namespaceOf(object.kind()) == Catalog.namespaceOf(kind))
            .map(CatalogObject::name)
            .toList();
    return Suggestions.didYouMean(name.getLast(), neighbours);
  }

  private CatalogObject enter(CatalogObject parent, ObjectKind kind, @Nullable String name) {
    if (name == null) {
      throw ErrorCode.NO_CURRENT_SCHEMA.error(
          "This session does not have a current %s. Call 'USE %s', or use a qualified name."
              .formatted(kind.name().toLowerCase(Locale.ROOT), kind));
    }
    List<CatalogObject> found = catalog.find(parent, kind, name, 0);
    if (found.isEmpty()) {
      if (kind == ObjectKind.DATABASE && name.matches(SHARED_DATABASES)) {
        throw SqlException.unsupported("this part of the shared database " + name);
      } else if (kind == ObjectKind.SCHEMA
          && name.equals(INFORMATION_SCHEMA)
          && name.equals(context.schema())) {
        throw ErrorCode.COMPILATION
            .error("INFORMATION_SCHEMA is read-only, and holds only Snowflake's own views.")
            .withHint("USE another schema, or name one.");
      }
      throw missing(
          kind,
          kind == ObjectKind.SCHEMA ? parent.fullName() + "." + Identifiers.quote(name) : name);
    }
    require(Access.USAGE, found.getFirst());
    return found.getFirst();
  }
}
