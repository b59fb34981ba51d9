package dev.freshet.design;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The database, schema, role and warehouse that are current at a statement. The warehouse is known
 * only after USE WAREHOUSE.
 */
public record Scope(String database, String schema, String role, @Nullable String warehouse) {
  /** The object that a name means here. */
  public ObjectId resolve(ObjectKind kind, Name name) {
    List<String> written = name.parts().isEmpty() ? List.of(name.last()) : name.texts();
    int depth = kind.livesInSchema() ? 3 : kind == ObjectKind.SCHEMA ? 2 : 1;
    List<String> parts =
        new ArrayList<>(List.of(database, schema).subList(0, Math.max(0, depth - written.size())));
    parts.addAll(written);
    return ObjectId.of(kind, parts);
  }

  /** What a GRANT or an ALTER is about. One that names nothing is about the account. */
  public ObjectId resolve(Ddl.Target target) {
    return target.name() == null
        ? ObjectId.of(ObjectKind.ACCOUNT, List.of("ACCOUNT"))
        : resolve(target.kind(), target.name());
  }

  /** Where the SQL inside an object looks names up. */
  public Scope inside(ObjectId object) {
    return object.parts().size() < 3
        ? this
        : new Scope(object.parts().get(0), object.parts().get(1), role, warehouse);
  }

  /** The shortest name that means an object here, in lower case where that is the same. */
  public String nameOf(ObjectId object) {
    List<String> parts = object.parts();
    int shared = 0;
    if (parts.size() > 1 && parts.get(0).equals(database)) {
      shared = parts.size() > 2 && parts.get(1).equals(schema) ? 2 : 1;
    }
    return parts.stream().skip(shared).map(Scope::spell).collect(joining("."));
  }

  /** One part of a name, as Freshet writes it in a pipeline file. */
  public static String spell(String name) {
    return Identifiers.isBare(name) ? name.toLowerCase(Locale.ROOT) : Identifiers.quote(name);
  }

  /** What is current after a statement of a script: a new database or schema becomes so too. */
  public Scope after(Statement statement) {
    return switch (statement) {
      case Command.Use use -> after(use);
      case Create create
          when create.header().kind() == ObjectKind.DATABASE
              || create.header().kind() == ObjectKind.SCHEMA ->
          after(new Command.Use(create.header().kind(), create.header().name(), create.span()));
      default -> this;
    };
  }

  public Scope after(Command.Use use) {
    List<String> parts = resolve(use.kind(), use.name()).parts();
    return switch (use.kind()) {
      case DATABASE -> new Scope(parts.getFirst(), "PUBLIC", role, warehouse);
      case SCHEMA -> new Scope(parts.getFirst(), parts.getLast(), role, warehouse);
      case ROLE -> new Scope(database, schema, parts.getLast(), warehouse);
      default -> new Scope(database, schema, role, parts.getLast());
    };
  }
}
