package dev.freshet.remote.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a definition means, part by part, in a form that does not depend on how it is spelt. */
final class Meaning {
  static final String CLUSTERING = "clustering key";
  private static final int LONGEST_USUAL_TEXT = 16_777_216;

  private final SequencedMap<String, Part> parts = new LinkedHashMap<>();
  private final Design design;
  private final DesignObject object;

  /** A part as people read it, and as it is compared. */
  record Part(String text, Object essence) {
    /** What another text would be compared by, in this part's place. */
    Object essenceOf(String other) {
      return essence instanceof String ? other : wordsOf(new Source("part", other).whole());
    }
  }

  /** How much of its columns a definition states. */
  enum Columns {
    ALL,
    TYPES,
    NAMES;

    static Columns statedBy(DesignObject object) {
      if (object.kind() == ObjectKind.TABLE
          && object.definition() instanceof Create.Table table
          && table.query() == null) {
        return table.like() == null ? ALL : TYPES;
      }
      return object.definition() instanceof Create.Clone ? TYPES : NAMES;
    }
  }

  private Meaning(Design design, DesignObject object) {
    this.design = design;
    this.object = object;
  }

  /**
   * The parts of an object, by what they are called.
   *
   * @param alters what the design does to it after its CREATE
   * @param ordered whether the order of its columns counts
   */
  static SequencedMap<String, Part> of(
      Design design,
      DesignObject object,
      List<Alteration> alters,
      Columns stated,
      boolean ordered) {
    var meaning = new Meaning(design, object);
    meaning.header(alters);
    meaning.columns(alters, stated, ordered);
    meaning.rest();
    return meaning.parts;
  }

  private void put(String name, String text) {
    parts.put(name, new Part(text, text));
  }

  private void code(String name, @Nullable Span code) {
    if (code != null) {
      parts.put(name, new Part(code.text().strip(), wordsOf(code)));
    }
  }

  private static List<String> wordsOf(Span code) {
    List<String> words = Tokens.essence(code);
    return !words.isEmpty() && words.getLast().equals(";")
        ? words.subList(0, words.size() - 1)
        : words;
  }

  private void header(List<Alteration> alters) {
    Create.Header header = object.definition().header();
    put(
        "kind",
        Stream.concat(
                Stream.of(
                        Create.Modifier.TRANSIENT,
                        Create.Modifier.SECURE,
                        Create.Modifier.ICEBERG,
                        Create.Modifier.HYBRID,
                        Create.Modifier.EVENT)
                    .filter(modifier ->
                        header.modifiers().contains(modifier)
                            || (modifier == Create.Modifier.TRANSIENT && isInTransientContainer()))
                    .map(Enum::name),
                Stream.of(object.kind().keyword()))
            .collect(joining(" "))
            .toLowerCase(Locale.ROOT));
    List<Property> properties = new ArrayList<>(header.properties());
    for (Alteration alter : alters) {
      if (alter instanceof Alteration.SetProperties(List<Property> more)) {
        properties.addAll(more);
      }
    }
    SettingMeaning.of(properties, object.innerScope()).forEach(this::put);
    if (object.definition() instanceof Create.Table table) {
      Span key = table.clustering();
      for (Alteration alter : alters) {
        key = alter instanceof Alteration.Clustering(Span altered) ? altered : key;
      }
      code(CLUSTERING, key);
    }
  }

  private boolean isInTransientContainer() {
    return object.definition() instanceof Create.Table
        && design.objects().stream()
            .anyMatch(other ->
                !other.kind().livesInSchema()
                    && object.id().isWithin(other.id())
                    && other.definition().header().modifiers().contains(Create.Modifier.TRANSIENT));
  }

  private void columns(List<Alteration> alters, Columns stated, boolean ordered) {
    if (object.id().family() != ObjectKind.TABLE || object.kind() == ObjectKind.STREAM) {
      return;
    }
    List<TableColumn> columns = DesignColumns.of(design, object.id());
    if (stated == Columns.ALL && object.definition() instanceof Create.Table table) {
      List<Constraint> constraints = new ArrayList<>(table.constraints());
      for (Alteration alter : alters) {
        if (alter instanceof Alteration.AddConstraint(Constraint added)) {
          constraints.add(added);
        } else if (alter instanceof Alteration.DropKey drop) {
          constraints.removeIf(key ->
              key.kind() == drop.kind()
                  && (drop.columns().isEmpty()
                      || namesOf(key.columns()).equals(namesOf(drop.columns()))));
        }
      }
      table.columns().forEach(column -> column(column, constraints, alters));
      constraints.forEach(constraint -> put(partOf(constraint, object), ""));
    } else {
      columns.forEach(column ->
          put(
              "column " + Identifiers.quote(column.name()),
              stated == Columns.NAMES ? "" : typeOf(column.type())));
      if (object.definition() instanceof Create.View || object.kind() == ObjectKind.DYNAMIC_TABLE) {
        commentsOn(alters)
            .forEach((name, text) -> put("comment on " + Identifiers.quote(name), text));
      }
    }
    if (ordered) {
      put("order of columns", columns.stream().map(TableColumn::name).collect(joining(", ")));
    }
  }

  private void column(
      ColumnDefinition column, List<Constraint> constraints, List<Alteration> alters) {
    String name = column.name().text();
    boolean isKey =
        constraints.stream()
            .anyMatch(key ->
                key.kind() == Constraint.Kind.PRIMARY_KEY
                    && key.columns().stream().anyMatch(part -> part.text().equals(name)));
    String comment = commentsOn(alters).get(name);
    String collation = collationOf(column);
    put(
        "column " + Identifiers.quote(name),
        (column.type() == null ? "" : typeOf(column.type().span().text()))
            + (collation.isEmpty() ? "" : " COLLATE " + Identifiers.literal(collation))
            + (column.notNull() || isKey ? " NOT NULL" : "")
            + (column.defaultValue() == null
                ? ""
                : " DEFAULT " + valueOf(column.defaultValue(), column.type(), object.innerScope()))
            + (column.computed() == null
                ? ""
                : " AS " + valueOf(column.computed(), column.type(), object.innerScope()))
            + (column.identity() == null ? "" : " AUTOINCREMENT BY " + column.identity().step())
            + (comment == null ? "" : " COMMENT " + Identifiers.literal(comment)));
  }

  /** The comments that are not empty, by their columns. */
  private Map<String, String> commentsOn(List<Alteration> alters) {
    Map<String, String> comments = new TreeMap<>();
    if (object.definition() instanceof Create.View view) {
      comments.putAll(view.columnComments());
    } else if (object.definition() instanceof Create.Table table) {
      table
          .columns()
          .forEach(column -> comments.compute(column.name().text(), (_, _) -> column.comment()));
    }
    for (Alteration alter : alters) {
      if (alter instanceof Alteration.ColumnComment(Identifier column, String text)) {
        comments.compute(column.text(), (_, _) -> text);
      }
    }
    comments.values().removeIf(String::isEmpty);
    return comments;
  }

  /** An account writes out the collation that a text has from its table, schema or database. */
  private String collationOf(ColumnDefinition column) {
    String collation = column.collation();
    if (collation == null
        && column.type() != null
        && column.computed() == null
        && DesignColumns.typeNamed(column.type().span().text()).kind() == SqlType.Kind.TEXT) {
      collation =
          Stream.iterate(
                  Optional.of(object.id()),
                  Optional::isPresent,
                  id -> id.flatMap(ObjectId::container))
              .flatMap(id ->
                  id
                      .flatMap(design::find)
                      .flatMap(holder -> holder.property(Setting.DEFAULT_DDL_COLLATION))
                      .stream())
              .findFirst()
              .orElse(null);
    }
    return requireNonNullElse(collation, "").toLowerCase(Locale.ROOT);
  }

  /**
   * Snowflake adds brackets to a default, a cast to the type that holds it, and the full name to
   * its sequence.
   */
  static String valueOf(Expr value, @Nullable TypeName holder, Scope scope) {
    if (value instanceof Expr.Cast cast) {
      return holder != null && addsNothing(cast, holder)
          ? valueOf(cast.operand(), holder, scope)
          : "%sCAST(%s AS %s)"
              .formatted(
                  cast.lenient() ? "TRY_" : "",
                  valueOf(cast.operand(), cast.type(), scope),
                  typeOf(cast.type().span().text()));
    } else if (value instanceof Expr.Column(Name name, _)
        && name.parts().size() > 1
        && name.last().equals("NEXTVAL")) {
      return scope.resolve(
              ObjectKind.SEQUENCE,
              new Name(name.parts().subList(0, name.parts().size() - 1), null, name.span()))
          + ".NEXTVAL";
    }
    return Tokens.of(value.span()).stream()
        .map(token -> token.isString() ? Identifiers.literal(token.text()) : token.text())
        .collect(joining(" "))
        .replace(" ( )", "");
  }

  /** Whether it changes no value more than the type that then holds it does. */
  private static boolean addsNothing(Expr.Cast cast, TypeName holder) {
    SqlType to = DesignColumns.typeNamed(cast.type().span().text());
    SqlType held = DesignColumns.typeNamed(holder.span().text());
    return !cast.lenient()
        && to.kind() == held.kind()
        && to.scale() >= held.scale()
        && Math.min(held.precision(), LONGEST_USUAL_TEXT) <= to.precision();
  }

  /** An account names the constraints that have no name, so names are not compared. */
  static String partOf(Constraint constraint, DesignObject object) {
    return constraint.kind().name().replace('_', ' ')
        + " ("
        + (constraint.check() == null
            ? namesOf(constraint.columns())
            : valueOf(constraint.check(), null, object.innerScope()))
        + ")"
        + (constraint.target() == null
            ? ""
            : " REFERENCES "
                + object.innerScope().resolve(ObjectKind.TABLE, constraint.target().table()));
  }

  private static String namesOf(List<Identifier> columns) {
    return columns.stream().map(Identifier::text).collect(joining(", "));
  }

  private static String typeOf(String written) {
    SqlType type = DesignColumns.typeNamed(written);
    return type.kind() == SqlType.Kind.TEXT && type.precision() >= LONGEST_USUAL_TEXT
        ? "VARCHAR"
        : type.toString();
  }

  private void rest() {
    object.condition().ifPresent(condition -> code("WHEN", condition.span()));
    switch (object.definition()) {
      case Create.Task task -> {
        if (task.after() != null) {
          put(
              "AFTER",
              task.after().value().stream()
                  .map(name -> object.innerScope().resolve(ObjectKind.TASK, name).name())
                  .sorted()
                  .collect(joining(", ")));
        }
        code("body", unsealed(task.body()));
      }
      case Create.Graph graph ->
          SettingMeaning.of(graph.taskDefaults(), object.innerScope())
              .forEach((name, value) -> put("default " + name, value));
      case Create.Alert alert -> {
        code("condition", unsealed(alert.condition()));
        code("action", unsealed(alert.action()));
      }
      case Create.ChangeStream _ ->
          put(
              "source",
              design.before(object.id(), Edge.Kind.SOURCE).stream()
                  .map(ObjectId::toString)
                  .collect(joining()));
      case Create.Routine routine -> routine(routine);
      case Create.Table _ when object.kind() == ObjectKind.TABLE -> {}
      default -> object.body().ifPresent(body -> code("query", body.span()));
    }
  }

  /** A deployment puts a block in quotes, for clients that cut scripts at semicolons. */
  private static Span unsealed(Statement body) {
    return body instanceof Command.ExecuteImmediate sealed
            && sealed.using().isEmpty()
            && sealed.parsed() != null
        ? unsealed(sealed.parsed())
        : body.span();
  }

  private void routine(Create.Routine routine) {
    put(
        "parameters",
        routine.parameters().stream()
            .map(parameter ->
                parameter.name().text()
                    + " "
                    + DesignColumns.typeNamed(parameter.type().span().text()).kind()
                    + (parameter.defaultValue() == null
                        ? ""
                        : " DEFAULT "
                            + valueOf(
                                parameter.defaultValue(), parameter.type(), object.innerScope())))
            .collect(joining(", ")));
    put(
        "result",
        routine.returns() != null
            ? typeOf(routine.returns().span().text())
            : routine.returnsTable().stream()
                .map(column ->
                    column.name().text()
                        + " "
                        + typeOf(requireNonNull(column.type()).span().text()))
                .collect(joining(", ", "TABLE (", ")")));
    put("language", routine.language());
    put("rights", routine.callersRights() ? "the caller's" : "the owner's");
    put("result for NULL", routine.strict() ? "NULL" : "computed");
    if (routine.body() != null) {
      code("body", routine.body().span());
    } else if (routine.bodySpan() != null) {
      put("body", Tokens.of(routine.bodySpan()).getFirst().text().strip());
    }
  }
}
