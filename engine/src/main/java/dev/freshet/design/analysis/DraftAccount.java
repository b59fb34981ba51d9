package dev.freshet.design.analysis;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.ddl.Creation;
import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.Grant;
import dev.freshet.catalog.Metadata;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Analyzer;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Offset;
import dev.freshet.storage.Position;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An empty account that creates each object of a design when SQL first names it. A question about
 * one view therefore costs only the objects under that view. A table that nothing defines is open,
 * which means that it may have any column.
 */
public final class DraftAccount implements Metadata, AutoCloseable {
  /** The connection of the open tables, which no session has. */
  private static final long NO_SESSION = -1;

  private static final Set<String> SNOWFLAKES_OWN = Set.of("SNOWFLAKE", "INFORMATION_SCHEMA");

  private final Map<ObjectId, List<DesignObject>> overloads = new HashMap<>();
  private final Account account;
  private final Catalog catalog;
  private final Set<ObjectId> asked = new HashSet<>();
  private final Map<ObjectId, CatalogObject> openTables = new HashMap<>();

  private int defining;

  public DraftAccount(Design design) {
    this(
        Account.create(
            new AccountSettings(
                AccountSettings.DEFAULT.start(),
                design.settings().timezone(),
                AccountSettings.DEFAULT.seed(),
                true,
                _ -> {}),
            Journal.NONE),
        design.objects());
  }

  private DraftAccount(Account account, List<DesignObject> objects) {
    for (DesignObject object : objects) {
      overloads
          .computeIfAbsent(ObjectId.of(object.kind(), object.id().parts()), _ -> new ArrayList<>())
          .add(object);
    }
    this.account = account;
    catalog = account.catalog();
    catalog.draftFrom(this);
  }

  /** Turns an account into a draft, which creates any of the given objects on demand. */
  public static DraftAccount over(Account account, List<DesignObject> objects) {
    return new DraftAccount(account, objects);
  }

  public Account account() {
    return account;
  }

  /** A draft does not check privileges, so every session may do anything. */
  public Session connect(Scope scope) {
    return account.connect(
        Pace.INSTANT,
        new NameContext(scope.database(), scope.schema(), Access.ACCOUNTADMIN, 0),
        "draft");
  }

  /** Analyses one statement that holds no others, with no variables in sight. */
  public Analysis analyse(Statement statement, Scope scope) {
    try (Session session = connect(scope)) {
      return StatementAnalyzer.of(statement, session).orElseGet(Analysis::empty);
    }
  }

  /** Analyses what defines an object's rows: its query, or the source that it follows. */
  public Optional<Analysis> analyse(DesignObject object) {
    boolean followsOthers =
        object.kind() == ObjectKind.STREAM || object.kind() == ObjectKind.EXTERNAL_TABLE;
    try (Session session = connect(isBoundInside(object) ? object.innerScope() : object.scope())) {
      return followsOthers
          ? Optional.of(Analyzer.of(session.names().relation(object.id().parts()), session))
          : StatementAnalyzer.of(object.definition(), session);
    } catch (SqlException _) {
      // The name is one that no object can have.
      return Optional.empty();
    }
  }

  /** Gives a table that the design does not define these columns, in place of any that it had. */
  public void assume(ObjectId table, List<Result.Heading> columns) {
    CatalogObject schema = containerOf(table);
    CatalogObject open = openTable(schema, table.name());
    catalog.redefine(open, tableOf(columns));
  }

  /** Whether the statement that runs now is a definition of the design's. */
  public boolean isDefining() {
    return defining > 0;
  }

  static boolean isOpen(CatalogObject table) {
    return table.connection() == NO_SESSION;
  }

  /**
   * Lets the design's definitions recreate whatever a body has dropped, and the streams that this
   * broke.
   */
  public void recover() {
    asked.clear();
    for (CatalogObject stream : catalog.live(ObjectKind.STREAM)) {
      if (new ChangeStream(catalog, account.storage(), stream).isBroken()) {
        catalog.drop(stream);
      }
    }
  }

  @Override
  public void define(ObjectId id) {
    if (!asked.add(id) || SNOWFLAKES_OWN.contains(id.name())) {
      return;
    }
    defining++;
    try {
      switch (id.family()) {
        case DATABASE, SCHEMA, WAREHOUSE -> add(id, id.family(), new Definition.Plain());
        case TABLE, PROCEDURE, FUNCTION, STAGE, FILE_FORMAT, SEQUENCE ->
            overloads.getOrDefault(id, List.of()).forEach(this::define);
        default -> {}
      }
    } finally {
      defining--;
    }
  }

  @Override
  public CatalogObject openTable(CatalogObject schema, String name) {
    return openTables.computeIfAbsent(
        ObjectId.in(schema, ObjectKind.TABLE, name),
        _ ->
            catalog.create(
                catalog.draft(
                    schema, ObjectKind.TABLE, name, Access.PUBLIC, tableOf(List.of(unlisted()))),
                NO_SESSION));
  }

  private void define(DesignObject object) {
    try (Session session = connect(isBoundInside(object) ? object.innerScope() : object.scope())) {
      switch (object.definition()) {
        case Create.View view ->
            add(
                object.id(),
                object.kind(),
                new Definition.View(
                    Code.of(view.query()),
                    view.columns().stream().map(Identifier::text).toList(),
                    view.columnComments(),
                    false));
        case Create.Table table when table.query() != null ->
            add(
                object.id(),
                ObjectKind.TABLE,
                tableOf(table, Analyzer.of(table.query(), session), session));
        case Create.ChangeStream stream -> defineStream(object, stream, session);
        case Create.Clone clone ->
            session.execute(new Create.Clone(clone.header(), clone.source(), null, clone.span()));
        case Create other -> session.execute(other);
      }
    } catch (SqlException _) {
      // What cannot be defined stays open. Checking or deploying the design says why.
    }
  }

  /** Whether the names in an object's query are looked up in the object's own schema. */
  public static boolean isBoundInside(DesignObject object) {
    return object.kind() == ObjectKind.DYNAMIC_TABLE || object.definition() instanceof Create.View;
  }

  private void defineStream(DesignObject object, Create.ChangeStream tree, Session session) {
    CatalogObject source =
        tree.sourceKind() == ObjectKind.STAGE
            ? session.object(ObjectKind.STAGE, tree.source())
            : session.names().relation(session.name(tree.source()));
    CatalogObject stream =
        add(
            object.id(),
            ObjectKind.STREAM,
            new StreamDefinition(source.id(), object.appendOnly(), List.of(source.id())));
    Position now = account.storage().now();
    account.storage().createStream(stream.id(), new Offset(now, now.time(), false, false));
  }

  /** Makes the table of a CREATE TABLE AS with the columns of its query, and no rows. */
  static void createEmpty(Create.Table table, Analysis query, Session session) {
    var creation = new Creation(session, table.header());
    creation.unlessPresent(() -> creation.finish(tableOf(table, query, session), Map.of()));
  }

  private static TableDefinition tableOf(Create.Table table, Analysis query, Session session) {
    Map<String, Result.Heading> columns = new LinkedHashMap<>();
    List<Analysis.Output> outputs = query.outputs();
    for (int i = 0; i < Math.max(outputs.size(), table.columns().size()); i++) {
      ColumnDefinition declared = i < table.columns().size() ? table.columns().get(i) : null;
      String name = declared != null ? declared.name().text() : outputs.get(i).name();
      SqlType given = i < outputs.size() ? outputs.get(i).value().type() : SqlType.NULL;
      columns.putIfAbsent(
          name,
          new Result.Heading(
              name,
              declared == null || declared.type() == null
                  ? given
                  : Overloads.typeOf(declared.type())));
    }
    return tableOf(List.copyOf(columns.values()), session.storage().now());
  }

  private TableDefinition tableOf(List<Result.Heading> headings) {
    return tableOf(headings, account.storage().now());
  }

  private static TableDefinition tableOf(List<Result.Heading> headings, Position now) {
    List<Column> columns = new ArrayList<>();
    headings.forEach(
        heading -> columns.add(Column.plain(heading.name(), heading.type(), columns.size())));
    return TableDefinition.of(columns, TableDefinition.Persistence.PERMANENT, now.time())
        .withTracking(now);
  }

  private static Result.Heading unlisted() {
    return new Result.Heading(ColumnId.UNLISTED, SqlType.NULL);
  }

  /** Any role may read what the draft adds, so that a missing grant on it is never reported. */
  private CatalogObject add(ObjectId id, ObjectKind kind, Definition definition) {
    String owner =
        overloads.getOrDefault(id, List.of()).stream()
            .map(object -> object.scope().role())
            .findFirst()
            .orElse(Access.PUBLIC);
    ObjectState state = catalog.draft(containerOf(id), kind, id.name(), owner, definition);
    return catalog.create(
        state.withAccess(owner, List.of(new Grant("SELECT", Access.PUBLIC, null))), 0);
  }

  private CatalogObject containerOf(ObjectId id) {
    return new Resolver(
            catalog, account.access(), new NameContext(null, null, Access.ACCOUNTADMIN, 0))
        .container(id.family(), id.parts());
  }

  @Override
  public void close() {
    account.close();
  }
}
