package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.FileFormats;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The links of stages, file formats, pipes, external tables and dynamic tables. */
final class FileLinks {
  static final String NO_SOURCE = Scope.spell(DesignObject.NO_SOURCE);
  static final String NO_TARGET = Scope.spell(DesignObject.NO_TARGET);
  static final String SELECT_ALL = "SELECT * FROM ";
  static final String DIRECTORY = "(ENABLE = TRUE AUTO_REFRESH = TRUE)";

  private static final String BY_NAME = " MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE";
  private static final String FORMAT = "FILE_FORMAT";

  private FileLinks() {}

  /** As {@link Links#plan}. Null if the link is not one of these. */
  static @Nullable Runnable plan(Draft draft, DesignObject from, DesignObject to) {
    if (to.definition() instanceof Create.Clone) {
      return null;
    } else if (from.kind() == ObjectKind.FILE_FORMAT) {
      return format(draft, from, to);
    } else if (from.kind() == ObjectKind.STAGE && to.kind() == ObjectKind.PIPE) {
      Span stage = stageOf(to);
      requireNew(draft, from, to);
      return () -> rewire(draft, to.id(), stage, to.innerScope().nameOf(from.id()));
    } else if (from.kind() == ObjectKind.PIPE && to.kind() == ObjectKind.TABLE) {
      Span table = copyOf(from).table().span();
      requireNew(draft, from, to);
      return () -> rewire(draft, from.id(), table, from.innerScope().nameOf(to.id()));
    } else if (from.kind() == ObjectKind.STAGE && to.kind() == ObjectKind.EXTERNAL_TABLE) {
      Refusal.when(
          from.property(Setting.URL).isEmpty(),
          "An external table needs an external stage. Give " + from.name() + " a URL.");
      requireNew(draft, from, to);
      return () ->
          new Clauses(draft, to.id()).set("LOCATION", "@" + to.innerScope().nameOf(from.id()));
    } else if (from.id().family() == ObjectKind.TABLE
        && to.kind() == ObjectKind.DYNAMIC_TABLE
        && from != to) {
      return derive(draft, from, to);
    }
    return null;
  }

  private static @Nullable Runnable format(Draft draft, DesignObject format, DesignObject user) {
    if (user.kind() != ObjectKind.STAGE
        && user.kind() != ObjectKind.EXTERNAL_TABLE
        && user.kind() != ObjectKind.PIPE) {
      return null;
    }
    requireNew(draft, format, user);
    String value = "(FORMAT_NAME = " + user.innerScope().nameOf(format.id()) + ")";
    if (user.kind() != ObjectKind.PIPE) {
      return () -> Wiring.keepUpWith(draft, () -> new Clauses(draft, user.id()).set(FORMAT, value));
    }
    Dml.Load copy = copyOf(user);
    return () ->
        formatOf(copy)
            .ifPresentOrElse(
                old -> draft.replace(old.value().span(), value),
                () -> draft.insertAfter(copy.span(), " " + FORMAT + " = " + value));
  }

  private static Runnable derive(Draft draft, DesignObject source, DesignObject table) {
    Refusal.when(
        source.kind() == ObjectKind.STREAM || source.kind() == ObjectKind.EXTERNAL_TABLE,
        "A dynamic table cannot read this " + source.noun() + ". Connect a table or a view.");
    Span query =
        table
            .body()
            .map(Statement::span)
            .filter(span -> SqlText.same(span, SELECT_ALL + NO_SOURCE))
            .orElseThrow(() ->
                new Refusal(
                    table.name() + " has a query already. Name " + source.name() + " in its SQL."));
    return () ->
        Wiring.keepUpWith(
            draft, () -> draft.replace(query, SELECT_ALL + table.innerScope().nameOf(source.id())));
  }

  /** Changes one end of a pipe. A COPY that has no options yet gets those that its ends need. */
  private static void rewire(Draft draft, ObjectId id, Span end, String name) {
    draft.replace(end, name);
    Design design = draft.design();
    Dml.Load copy = copyOf(draft.object(id));
    if (copy.transform() == null && copy.options().isEmpty()) {
      for (ObjectId stage : design.before(id, Edge.Kind.READ)) {
        design.beyond(id, Edge.Kind.WRITE).stream()
            .filter(table -> needsMatching(design, stage, table))
            .forEach(_ -> draft.insertAfter(copy.span(), BY_NAME));
      }
    }
  }

  /** The COPY that loads a stage's files into a table. */
  static String load(Design design, Scope scope, ObjectId stage, ObjectId table) {
    return "COPY INTO "
        + scope.nameOf(table)
        + " FROM @"
        + scope.nameOf(stage)
        + (needsMatching(design, stage, table) ? BY_NAME : "");
  }

  /** The COPY that writes a new file on each run. */
  static String unload(Design design, Scope scope, @Nullable ObjectId input, ObjectId stage) {
    String values =
        new FileFormats(design).typeOf(stage).equals("JSON") ? "OBJECT_CONSTRUCT(*)" : "*";
    String from = input == null ? "(SELECT 1 AS id) WHERE FALSE" : scope.nameOf(input);
    return "COPY INTO @"
        + scope.nameOf(stage)
        + " FROM (SELECT "
        + values
        + " FROM "
        + from
        + ")\nINCLUDE_QUERY_ID = TRUE";
  }

  /** JSON goes whole into a lone VARIANT, and into any other table field by field. */
  private static boolean needsMatching(Design design, ObjectId stage, ObjectId table) {
    List<TableColumn> columns = DesignColumns.of(design, table);
    return !new FileFormats(design).typeOf(stage).equals("CSV")
        && !(columns.size() == 1 && columns.getFirst().type().matches("(?i)VARIANT|OBJECT|ARRAY"));
  }

  /** Gives a stream, and its new source, the settings that Snowflake demands of the pair. */
  static void suit(Draft draft, ObjectId stream, DesignObject source) {
    var clauses = new Clauses(draft, stream);
    if (source.kind() == ObjectKind.EXTERNAL_TABLE) {
      clauses.set("INSERT_ONLY", "TRUE");
    } else if (!source.definition().header().modifiers().contains(Create.Modifier.ICEBERG)) {
      clauses.unset("INSERT_ONLY");
    }
    if (source.kind() != ObjectKind.TABLE && source.kind() != ObjectKind.VIEW) {
      clauses.unset("APPEND_ONLY");
    }
    if (source.kind() == ObjectKind.STAGE) {
      clauses.unset("SHOW_INITIAL_ROWS");
      if (source.option("DIRECTORY", "ENABLE").filter("TRUE"::equalsIgnoreCase).isEmpty()) {
        new Clauses(draft, source.id()).set("DIRECTORY", DIRECTORY);
      }
    }
  }

  /** Returns false if the link is not one of these, or is part of a query that the user wrote. */
  static boolean unlink(Draft draft, Edge edge) {
    DesignObject owner = draft.object(edge.owner());
    boolean ofFormat = edge.from().family() == ObjectKind.FILE_FORMAT;
    var clauses = new Clauses(draft, owner.id());
    switch (owner.kind()) {
      case STAGE -> Wiring.keepUpWith(draft, () -> clauses.unset(FORMAT));
      case EXTERNAL_TABLE ->
          clauses.set(ofFormat ? FORMAT : "LOCATION", ofFormat ? "(TYPE = CSV)" : "@" + NO_SOURCE);
      case PIPE -> {
        if (ofFormat) {
          Optional<Property> option = formatOf(copyOf(owner));
          option.ifPresent(found -> draft.removeItem(found.span(), owner));
          return option.isPresent();
        }
        boolean isTarget = edge.kind() == Edge.Kind.WRITE;
        draft.replace(
            isTarget ? copyOf(owner).table().span() : stageOf(owner),
            isTarget ? NO_TARGET : NO_SOURCE);
      }
      case DYNAMIC_TABLE -> {
        Optional<Span> query =
            owner
                .body()
                .map(Statement::span)
                .filter(span ->
                    SqlText.same(span, SELECT_ALL + owner.innerScope().nameOf(edge.from())));
        query.ifPresent(
            span -> Wiring.keepUpWith(draft, () -> draft.replace(span, SELECT_ALL + NO_SOURCE)));
        return query.isPresent();
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void requireNew(Draft draft, DesignObject from, DesignObject to) {
    Refusal.when(
        draft.design().graph().containsEdge(from.id(), to.id()),
        from.name() + " is connected to " + to.name() + " already.");
  }

  private static Dml.Load copyOf(DesignObject pipe) {
    if (pipe.body().orElse(null) instanceof Dml.Load copy) {
      return copy;
    }
    throw new Refusal(pipe.name() + " does not hold a COPY INTO a table. Mend that first.");
  }

  private static Span stageOf(DesignObject pipe) {
    Location from = copyOf(pipe).from();
    if (from.kind() != Location.Kind.STAGE || from.name() == null) {
      throw new Refusal(pipe.name() + " does not read a named stage. Change that in its SQL.");
    }
    return from.name().span();
  }

  private static Optional<Property> formatOf(Dml.Load copy) {
    return copy.options().stream()
        .filter(option -> option.name().text().equals(FORMAT))
        .findFirst();
  }
}
