package dev.freshet.remote.state;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.importing.script.OriginalScripts;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.jinja.Rendered;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.ResultRow;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An account's objects as scripts to import, one for each. */
public final class AccountScripts {
  private static final Pattern BRACES = Pattern.compile("\\{\\{[ \t]*([A-Za-z_][\\w.-]*)[ \t]*}}");

  private AccountScripts() {}

  /** Throws an {@link InputException} if a schema is not to be seen, or none has anything in it. */
  public static OriginalScripts read(AccountSession account, List<String> schemaNames) {
    List<ObjectId> schemas =
        schemaNames.stream().map(AccountScripts::schemaNamed).distinct().toList();
    AccountState state = AccountReader.read(account, schemas);
    String role = state.identity().role();
    for (ObjectId schema : schemas) {
      if (state.find(schema).isEmpty()) {
        throw new InputException(
            "The role "
                + role
                + " sees no schema "
                + schema
                + " in "
                + account.name()
                + ". Check its name, and that the role has USAGE on it and its database.");
      }
    }
    List<LiveObject> objects =
        state.objects().stream().filter(object -> !object.sql().isEmpty()).toList();
    if (objects.isEmpty()) {
      throw new InputException(
          "The role "
              + role
              + " can read no object in "
              + Words.list(schemaNames)
              + ". Use a role that owns them, or may SELECT from and MONITOR them.");
    }
    boolean oneOwner =
        objects.stream().map(LiveObject::owner).filter(owner -> !owner.isEmpty()).distinct().count()
            <= 1;
    List<OriginalScript> scripts = new ArrayList<>();
    Set<String> paths = new HashSet<>();
    // Braces in an account's text are text, so each stands for itself.
    SortedMap<String, String> braces = new TreeMap<>();
    for (ObjectId schema : schemas) {

      scripts.add(
          script(
              freePath(Stream.concat(schema.parts().stream(), Stream.of("schema")), paths),
              definitionOf(schema, state)));
    }
    for (LiveObject object : objects) {
      String text =
          (oneOwner || object.owner().isEmpty()
                  ? ""
                  : "USE ROLE " + Identifiers.quote(object.owner()) + ";\n")
              + object.script()
              + object.stateScript();
      List<String> parts = object.id().parts();
      scripts.add(
          script(
              freePath(
                  Stream.of(
                      parts.get(0), parts.get(1), object.kind().keyword() + "s", parts.get(2)),
                  paths),
              text));
      BRACES
          .matcher(text)
          .results()
          .forEach(found -> braces.putIfAbsent(found.group(1), found.group()));
    }
    return new OriginalScripts(scripts, braces, new TreeMap<>(), notesOn(state), List.of());
  }

  /** From its listing, since GET_DDL would give all that it holds too. */
  private static String definitionOf(ObjectId schema, AccountState state) {
    ResultRow shown = state.find(schema).orElseThrow().shown();
    String retention = shown.text("retention_time");
    boolean isInherited =
        retention.isEmpty()
            || schema
                .container()
                .flatMap(state::find)
                .filter(database -> database.shown().text("retention_time").equals(retention))
                .isPresent();
    return "CREATE "
        + (shown.text("options").contains("TRANSIENT") ? "TRANSIENT " : "")
        + "SCHEMA IF NOT EXISTS "
        + schema
        + (shown.text("options").contains("MANAGED ACCESS") ? " WITH MANAGED ACCESS" : "")
        + (isInherited ? "" : "\n  DATA_RETENTION_TIME_IN_DAYS = " + retention)
        + (shown.text("comment").isEmpty()
            ? ""
            : "\n  COMMENT = " + Identifiers.literal(shown.text("comment")))
        + ";\n";
  }

  private static List<Diagnostic> notesOn(AccountState state) {
    Span place = new Source(state.identity().connection(), "").whole();
    List<Diagnostic> notes = new ArrayList<>();
    for (AccountState.Gap gap : state.gaps()) {
      // Not every account has graph objects, or materialized views.
      boolean isOptional =
          gap.subject().family() == ObjectKind.SCHEMA
              && (gap.kind() == ObjectKind.TASK_GRAPH
                  || gap.kind() == ObjectKind.MATERIALIZED_VIEW);
      notes.add(
          new Diagnostic(
              isOptional ? Diagnostic.Severity.HINT : Diagnostic.Severity.ERROR,
              place,
              gap.message(),
              null));
    }
    if (!state.seesAll()) {
      notes.add(
          new Diagnostic(
              Diagnostic.Severity.HINT,
              place,
              "The role "
                  + state.identity().role()
                  + " is shown only the objects that it has a privilege on, so there may be more.",
              null));
    }
    return notes;
  }

  private static ObjectId schemaNamed(String written) {
    try {
      List<String> parts = Parser.name(written).texts();
      if (parts.size() == 2) {
        return ObjectId.of(ObjectKind.SCHEMA, parts);
      }
    } catch (SqlException _) {
      // The same message serves.
    }
    throw new InputException(
        "'"
            + written
            + "' is not the name of a schema. Write it with its database, as in SHOP.SALES.");
  }

  private static OriginalScript script(String path, String text) {
    return new OriginalScript(path, Rendered.plain(new Source(path, text)), false, List.of());
  }

  private static String freePath(Stream<String> parts, Set<String> taken) {
    String stem =
        parts
            .map(part ->
                Ascii.truncate(
                    part.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_-]", "_"), 100, ""))
            .collect(joining("/"));
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> stem + (number == 1 ? "" : "_" + number) + ".sql")
        .filter(taken::add)
        .findFirst()
        .orElseThrow();
  }
}
