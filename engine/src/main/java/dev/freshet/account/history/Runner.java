package dev.freshet.account.history;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.sql.token.Identifiers;
import org.jspecify.annotations.Nullable;

/** A task or an alert as it was when it ran. History outlives the object. */
public record Runner(
    long id,
    String database,
    String schema,
    String name,
    String owner,
    String body,
    @Nullable String condition) {
  public static Runner of(CatalogObject object, Code body, @Nullable Code condition) {
    return new Runner(
        object.id(),
        object.parent().parent().name(),
        object.parent().name(),
        object.name(),
        object.owner(),
        body.text(),
        condition == null ? null : condition.text());
  }

  /** A TASK GRAPH object, which has no body. */
  public static Runner ofGraph(CatalogObject graph, @Nullable Code condition) {
    return of(graph, new Code(""), condition);
  }

  public String fullName() {
    return Identifiers.quote(database)
        + "."
        + Identifiers.quote(schema)
        + "."
        + Identifiers.quote(name);
  }
}
