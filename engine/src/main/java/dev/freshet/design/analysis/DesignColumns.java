package dev.freshet.design.analysis;

import dev.freshet.account.ingest.FileRegister;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Analyzer;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a design's tables, views and streams, as far as a draft can tell them. */
public final class DesignColumns {
  private final Design design;
  private final Map<ObjectId, List<TableColumn>> known = new HashMap<>();
  private @Nullable DraftAccount draft;

  private DesignColumns(Design design) {
    this.design = design;
  }

  /** A stream's are those of its source, without the metadata. */
  public static List<TableColumn> of(Design design, ObjectId relation) {
    return design.derived(DesignColumns.class, DesignColumns::new).columnsOf(relation);
  }

  public static List<TableColumn> of(Design design, Query query, Scope scope) {
    return design
        .derived(DesignColumns.class, DesignColumns::new)
        .analysed(scope, session -> Analyzer.of(query, session));
  }

  public static List<String> namesOf(Design design, ObjectId relation) {
    return of(design, relation).stream().map(TableColumn::name).toList();
  }

  /** The declared primary or unique key, which is empty if there is none. */
  public static List<String> keyOf(Design design, ObjectId relation) {
    return of(design, relation).stream().filter(TableColumn::key).map(TableColumn::name).toList();
  }

  /** A type as people write it, or nothing if it is not known. */
  public static String spell(SqlType type) {
    if (type.equals(SqlType.NULL)) {
      return "";
    }
    String name = type.toString().replaceFirst("\\(.*", "");
    return type.equals(Types.resolve(name, List.of())) ? name : type.toString().replace(",", ", ");
  }

  /** The type that a column's declaration spells. Text, if that is not known. */
  public static SqlType typeNamed(String written) {
    try {
      return Overloads.typeOf(Parser.type(written));
    } catch (SqlException _) {
      return SqlType.TEXT;
    }
  }

  private synchronized List<TableColumn> columnsOf(ObjectId id) {
    DesignObject object = design.find(id).orElse(null);
    // A definition that leads back to itself finds the empty list.
    if (object != null && known.putIfAbsent(id, List.of()) == null) {
      known.put(id, find(object));
    }
    return known.getOrDefault(id, List.of());
  }

  /** What a table declares keeps its spelling and its constraints, even while it is broken. */
  private List<TableColumn> find(DesignObject object) {
    Scope scope = object.scope();
    return switch (object.definition()) {
      case Create.Table table when table.like() != null ->
          columnsOf(scope.resolve(ObjectKind.TABLE, table.like()));
      case Create.Table table when object.kind() == ObjectKind.EXTERNAL_TABLE ->
          Stream.concat(
                  Stream.of(new TableColumn("VALUE", "VARIANT", false, false)),
                  declared(table).stream())
              .toList();
      case Create.Table table when isFullyDeclared(table) -> declared(table);
      case Create.ChangeStream stream ->
          columnsOf(scope.resolve(stream.sourceKind(), stream.source()));
      case Create.Clone clone -> columnsOf(scope.resolve(object.kind(), clone.source()));
      case Create.Plain _ when object.kind() == ObjectKind.STAGE ->
          FileRegister.directoryColumns().stream()
              .map(column ->
                  new TableColumn(column.name(), spell(column.type()), false, column.slot() == 0))
              .toList();
      case Create.Table _, Create.View _ ->
          analysed(
              scope,
              session -> Analyzer.of(session.names().relation(object.id().parts()), session));
      default -> List.of();
    };
  }

  private static boolean isFullyDeclared(Create.Table table) {
    return !table.columns().isEmpty()
        && (table.query() == null
            || table.columns().stream().allMatch(column -> column.type() != null));
  }

  private synchronized List<TableColumn> analysed(
      Scope scope, Function<Session, Analysis> analyzer) {
    draft = draft == null ? new DraftAccount(design) : draft;
    try (Session session = draft.connect(scope)) {
      return analyzer.apply(session).outputs().stream()
          .filter(output -> !output.standsForUnlisted())
          .map(output -> new TableColumn(output.name(), typeOf(output.value()), false, false))
          .toList();
    } catch (SqlException _) {
      // The name is one that no object can have.
      return List.of();
    }
  }

  /** A column that is passed on as it is keeps the spelling of its declaration. */
  private String typeOf(Term value) {
    if (!(value.unnamed() instanceof Term.Column column)) {
      return spell(value.type());
    } else if (column.definition() != null) {
      return typeOf(column.definition());
    }
    return columnsOf(column.id().object()).stream()
        .filter(
            declared -> declared.name().equals(column.id().name()) && !declared.type().isEmpty())
        .map(TableColumn::type)
        .findFirst()
        .orElseGet(() -> spell(value.type()));
  }

  private static List<TableColumn> declared(Create.Table table) {
    List<String> key =
        table.constraints().stream()
            .filter(each ->
                each.kind() == Constraint.Kind.PRIMARY_KEY || each.kind() == Constraint.Kind.UNIQUE)
            .min(Comparator.comparing(Constraint::kind))
            .map(each -> each.columns().stream().map(Identifier::text).toList())
            .orElse(List.of());
    return table.columns().stream()
        .map(column ->
            new TableColumn(
                column.name().text(),
                column.type() == null ? "" : column.type().span().text(),
                column.notNull(),
                key.contains(column.name().text())))
        .toList();
  }
}
