package dev.freshet.account.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.session.RunningStatement;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.dml.ErrorTable;
import dev.freshet.query.dml.RowMaker;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.LateFailures;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.query.run.SystemRelation;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Query;
import dev.freshet.storage.Change;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out CREATE TABLE, empty or from a query. */
public final class TableCreation {
  /** The property that marks a schema or a database whose tables are all transient. */
  public static final String TRANSIENT = "TRANSIENT";

  public static final String ROW_TIMESTAMP = "ROW_TIMESTAMP";

  private final Session session;
  private final Create.Table tree;

  public TableCreation(Session session, Create.Table tree) {
    this.session = session;
    this.tree = tree;
  }

  public Result empty() {
    var creation = new Creation(session, tree.header());
    return creation.unlessPresent(() -> {
      Map<String, String> settings = settingsOf(tree, creation);
      Optional<String> unsupported = unsupportedFeature(settings);
      if (unsupported.isPresent()) {
        creation.finish(new Definition.Unsupported(unsupported.get()), settings);
        return;
      }
      TableDefinition table =
          tree.like() != null
              ? like(tree.like(), creation)
              : definition(collated(declaredColumns(), settings, creation), creation);
      CatalogObject altered = creation.altered();
      if (altered == null) {
        creation.finish(configured(table, settings, session), settings, modelOfGrants());
      } else {
        new TableAlters(session, altered).become(table, settings);
      }
    });
  }

  /** It reads as of the open transaction's start, and then commits that transaction. */
  public Result asSelect(Query query, RunningStatement running) {
    session.transactions().requireOwn();
    Transaction transaction = session.transactions().forStatement();
    try {
      var creation = new Creation(session, tree.header());
      Result result = creation.unlessPresent(() -> fill(creation, query, running, transaction));
      transaction.commit();
      session.transactions().forgetCommitted();
      return result;
    } catch (SqlException error) {
      session.transactions().commit();
      throw error;
    } finally {
      transaction.rollback();
    }
  }

  private void fill(
      Creation creation, Query query, RunningStatement running, Transaction transaction) {
    Map<String, String> settings = settingsOf(tree, creation);
    if (creation.altered() != null) {
      throw ErrorCode.COMPILATION.error("CREATE OR ALTER TABLE cannot take a query.");
    }
    if (tree.constraints().stream()
        .anyMatch(constraint -> constraint.kind() == Constraint.Kind.CHECK)) {
      throw SqlException.unsupported("CHECK constraints in CREATE TABLE AS SELECT");
    }
    boolean logs =
        Boolean.parseBoolean(settings.get(Setting.ERROR_LOGGING.name()))
            && !ErrorTable.isOptedOut(session);
    Prepared plan = logs ? Prepared.failingLate(query, session) : Prepared.query(query, session);
    if (tree.columns().isEmpty()) {
      ResultNames.require(query);
    }
    TableDefinition table = configured(shapedLike(plan.columns(), creation), settings, session);
    List<Operand> given = new ArrayList<>();
    List<Operand> values = new ArrayList<>();
    for (Column column : table.columns()) {
      Operand value = Operand.slot(plan.columns().get(column.slot()).type(), column.slot());
      given.add(logs ? LateFailures.raising(value) : value);
      values.add(Coercions.assign(given.getLast(), column.type()));
    }
    var maker = new RowMaker(creation.name(), table, values, given, List.of(), List.of());
    var execution = new Execution(session, transaction, 0);
    StatementOutcome outcome = running.perform(plan, transaction);
    List<Change> rows = new ArrayList<>();
    List<Change> setAside = new ArrayList<>();
    for (@Nullable Object[] row : outcome.result().rows()) {
      try {
        rows.add(Change.insert(maker.make(row, execution)));
      } catch (SqlException error) {
        if (!logs) {
          throw error;
        }
        setAside.add(ErrorTable.entry(error, maker, row, execution));
      }
    }
    Definition definition =
        unsupportedFeature(settings).<Definition>map(Definition.Unsupported::new).orElse(table);
    CatalogObject created = creation.finish(definition, settings);
    TableData data = session.storage().table(created.id());
    data.weighAtLeast(outcome.weight());
    data.stampIn(table.stampSlot());
    transaction.apply(new Write(data, Write.Kind.INSERT, rows));
    if (!setAside.isEmpty()) {
      transaction.apply(requireNonNull(ErrorTable.of(created, session.storage())).adding(setAside));
    }
    plan.streams().forEach(stream -> transaction.consume(stream.data()));
  }

  /** The table that the statement declares, for the rows of a query. */
  public TableDefinition shapedLike(List<Result.Heading> produced, Creation creation) {
    return definition(columnsOf(produced), creation);
  }

  /** The properties of a new table, with the ROW_TIMESTAMP that it inherits. */
  public static Map<String, String> settingsOf(Create.Table tree, Creation creation) {
    Map<String, String> settings = creation.settings();
    if (tree.clustering() != null) {
      settings.put(Property.CLUSTER_BY, tree.clustering().text());
    }
    if (creation.altered() == null
        && Boolean.parseBoolean(creation.container().parameter(Setting.ROW_TIMESTAMP_DEFAULT))) {
      settings.putIfAbsent(ROW_TIMESTAMP, "true");
    }
    return settings;
  }

  /** A table with its CHANGE_TRACKING and ROW_TIMESTAMP applied, having checked its retention. */
  public static TableDefinition configured(
      TableDefinition table, Map<String, String> settings, Session session) {
    String days = settings.getOrDefault(Setting.DATA_RETENTION_TIME_IN_DAYS.name(), "0");
    if (table.persistence() != TableDefinition.Persistence.PERMANENT && Long.parseLong(days) > 1) {
      throw ErrorCode.INVALID_VALUE
          .error("invalid value [" + days + "] for parameter 'DATA_RETENTION_TIME_IN_DAYS'")
          .withHint("A transient or temporary table keeps one day at most.");
    }
    String tracking = settings.remove("CHANGE_TRACKING");
    TableDefinition stamped = table.withStamps(Boolean.parseBoolean(settings.get(ROW_TIMESTAMP)));
    if (tracking == null) {
      return stamped;
    }
    return stamped.withTracking(
        Boolean.parseBoolean(tracking)
            ? requireNonNullElse(table.trackedSince(), session.storage().now())
            : null);
  }

  public static TableDefinition.Persistence persistence(
      Create.Header header, CatalogObject schema) {
    if (header.modifiers().contains(Create.Modifier.TEMPORARY)) {
      return TableDefinition.Persistence.TEMPORARY;
    }
    boolean isTransient =
        header.modifiers().contains(Create.Modifier.TRANSIENT)
            || schema.property(TRANSIENT) != null
            || schema.parent().property(TRANSIENT) != null;
    return isTransient
        ? TableDefinition.Persistence.TRANSIENT
        : TableDefinition.Persistence.PERMANENT;
  }

  private Optional<String> unsupportedFeature(Map<String, String> settings) {
    Set<Create.Modifier> modifiers = tree.header().modifiers();

    if (modifiers.contains(Create.Modifier.HYBRID) || modifiers.contains(Create.Modifier.EVENT)) {
      return Optional.of(
          modifiers.contains(Create.Modifier.HYBRID) ? "hybrid tables" : "event tables");
    }
    if (modifiers.contains(Create.Modifier.ICEBERG)
        && !settings.getOrDefault("CATALOG", "SNOWFLAKE").equalsIgnoreCase("SNOWFLAKE")) {
      return Optional.of("Iceberg tables with an external catalog");
    }

    return Optional.ofNullable(tree.unsupported());
  }

  private @Nullable CatalogObject modelOfGrants() {
    return tree.like() != null
            && tree.header().modifiers().contains(Create.Modifier.COPY_GRANTS)
            && session.systemView(session.name(tree.like())) == null
        ? session.names().relation(session.name(tree.like()))
        : null;
  }

  private TableDefinition like(Name name, Creation creation) {
    SystemRelation system = session.systemView(session.name(name));
    if (system != null) {
      return definition(columnsOf(system.columns()), creation);
    }
    CatalogObject source = session.names().relation(session.name(name));
    session.names().require("SELECT", source);
    if (!(source.definition() instanceof TableDefinition model)
        || source.kind() != ObjectKind.TABLE) {
      return definition(columnsOf(Prepared.read(source, session).columns()), creation);
    }
    List<Column> columns = new ArrayList<>();
    model.columns().forEach(column -> columns.add(column.inSlot(columns.size(), null)));
    return definition(columns, creation).withConstraintsOf(model);
  }

  /** A default collation reaches every text column, and Freshet does not simulate one. */
  private static List<Column> collated(
      List<Column> columns, Map<String, String> settings, Creation creation) {
    Setting collation = Setting.DEFAULT_DDL_COLLATION;
    boolean applies =
        !settings
            .getOrDefault(collation.name(), creation.container().parameter(collation))
            .isEmpty();
    return columns.stream()
        .map(column ->
            applies && column.type().kind() == SqlType.Kind.TEXT
                ? column.needing("collations")
                : column)
        .toList();
  }

  private List<Column> declaredColumns() {
    List<Column> columns = new ArrayList<>();
    for (ColumnDefinition column : tree.columns()) {
      try {
        columns.add(TableColumns.declared(column, columns, columns.size(), session));
      } catch (SqlException error) {
        if (error.kind() != SqlException.Kind.UNSUPPORTED) {
          throw error;
        }
        String feature = "the type " + requireNonNull(column.type()).name();
        columns.add(
            new Column(
                    column.name().text(),
                    SqlType.VARIANT,
                    false,
                    null,
                    null,
                    column.comment(),
                    columns.size(),
                    null,
                    feature,
                    column.computed() != null)
                .withDefault(column.computed() == null ? null : Code.of(column.computed())));
      }
    }
    return columns;
  }

  private List<Column> columnsOf(List<Result.Heading> produced) {
    if (tree.columns().stream().anyMatch(column -> column.computed() != null)) {
      throw SqlException.unsupported("virtual columns in a table that a query fills");
    } else if (!tree.columns().isEmpty() && tree.columns().size() != produced.size()) {
      throw ErrorCode.COMPILATION.error(
          "Invalid column definition list: "
              + tree.columns().size()
              + " columns for a query of "
              + produced.size()
              + ".");
    }
    List<Column> columns = new ArrayList<>();
    for (Result.Heading heading : produced) {
      int slot = columns.size();
      SqlType type = heading.type().kind() == SqlType.Kind.NULL ? SqlType.TEXT : heading.type();
      if (tree.columns().isEmpty()) {
        columns.add(Column.plain(heading.name(), type, slot));
      } else {
        ColumnDefinition column = tree.columns().get(slot);
        columns.add(
            TableColumns.of(
                column,
                column.type() == null ? type : TableColumns.declaredType(column, session),
                slot,
                session));
      }
    }
    return columns;
  }

  private TableDefinition definition(List<Column> columns, Creation creation) {
    TableColumns.requireDistinct(columns.stream().map(Column::name).toList());
    var table =
        TableDefinition.of(
            columns, persistence(tree.header(), creation.container()), session.clock().now());
    for (Constraint constraint : tree.constraints()) {
      table =
          TableColumns.constrained(
              table, creation.container(), tree.header().name().last(), constraint, session);
    }
    VirtualColumnRules.requireNoConstraints(table);
    return table;
  }
}
