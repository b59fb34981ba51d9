package dev.freshet.account.dynamic;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.ddl.PropertyReader;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.stream.StreamDdl;
import dev.freshet.account.table.TableCreation;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Analyzer;
import dev.freshet.query.Prepared;
import dev.freshet.query.bind.IdentifiedQuery;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.run.Result;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** Creates and alters dynamic tables. */
public final class DynamicDdl {

  public static final String BY_USER = "USER_SUSPENDED";

  private final Session session;
  private final DynamicTables tables;

  public DynamicDdl(Session session, DynamicTables tables) {
    this.session = session;
    this.tables = tables;
  }

  public Result create(Create.Table tree) {
    var creation = new Creation(session, tree.header());
    return creation.unlessPresent(() -> {
      if (tree.query() == null || tree.header().modifiers().contains(Create.Modifier.TEMPORARY)) {
        throw ErrorCode.COMPILATION.error(
            "A dynamic table needs AS and a query, and cannot be temporary.");
      }
      if (creation.altered() != null && creation.altered().holdsRows()) {
        tables.awaitIdle(List.of(tables.of(creation.altered())));
      }
      Map<String, String> settings = checked(TableCreation.settingsOf(tree, creation));
      requireWarehouses(settings);
      CatalogObject schema = creation.container();
      var context =
          new NameContext(schema.parent().name(), schema.name(), session.context().role(), 0);
      try (Session owner = session.account().connect(Pace.INSTANT, context, "dynamic tables")) {
        define(tree, tree.query(), creation, settings, owner);
      }
    });
  }

  private void define(
      Create.Table tree,
      Query query,
      Creation creation,
      Map<String, String> settings,
      Session owner) {
    var review = new RefreshRules(query, Analyzer.of(query, owner));
    review.requireAllowed();
    DynamicDefinition dynamic =
        definition(tree, query, review, new Options(settings), creation.altered());
    SequencedSet<DynamicTable> upstream = upstreamOf(review, settings);
    if (upstream.stream().anyMatch(above -> above.object() == creation.existing())) {
      throw ErrorCode.COMPILATION.error(
          "Dynamic table " + creation.name() + " would depend on itself.");
    }
    requireLagFits(
        creation.name(),
        settings,
        upstream,
        tree.header().property(Setting.TARGET_LAG.name()).map(Property::span).orElse(tree.span()));
    TableDefinition table;
    try {
      if (tree.unsupported() != null) {
        throw SqlException.unsupported(tree.unsupported());
      }
      table =
          new TableCreation(session, tree)
              .shapedLike(Prepared.query(query, owner).columns(), creation)
              .withDynamic(dynamic);
    } catch (SqlException error) {
      String feature =
          error.feature().filter(_ -> creation.altered() == null).orElseThrow(() -> error);
      creation.finish(new Definition.Unsupported(feature), settings);
      return;
    }
    requireBaseTable(query, review);

    if (tree.frozen() != null) {
      FrozenRegion.bind(tree.frozen(), table, owner);
    }
    table = TableCreation.configured(table, settings, session);
    if (dynamic.mode() != DynamicDefinition.Mode.FULL) {
      new StreamDdl(session).track(review.objects());
    }
    if (creation.altered() != null) {
      creation.finish(altered(creation.altered(), table, settings), settings);
    } else if (new Options(settings)
        .word("INITIALIZE", "ON_CREATE", "ON_CREATE|ON_SCHEDULE")
        .equals("ON_SCHEDULE")) {
      creation.finish(table, settings);
    } else {
      fill(creation, table, settings, upstream, owner);
    }
  }

  /** The query is tried first, so that a CREATE that fails replaces nothing. */
  private void fill(
      Creation creation,
      TableDefinition table,
      Map<String, String> settings,
      SequencedSet<DynamicTable> upstream,
      Session owner) {
    Pace pace = session.pace() == Pace.INSTANT ? Pace.INSTANT : Pace.INTERACTIVE;
    if (!upstream.isEmpty()) {
      tables.refreshNow(upstream, RefreshRun.Trigger.CREATION, pace);
    }
    var binding = new Binding(owner);
    IdentifiedQuery query =
        IdentifiedQuery.bind(
            (Query) requireNonNull(table.dynamic()).query().statement(),
            QueryBinder.contextOf(binding));
    new StoredRows(query, creation.name(), table)
        .all(
            Binding.start(
                binding.inputs(), binding.cellCount(), owner, session.storage().begin(0)));
    if (pace != Pace.INSTANT) {
      tables
          .warehouses()
          .touch(
              warehouse(
                  settings.getOrDefault("INITIALIZATION_WAREHOUSE", settings.get("WAREHOUSE"))));
    }
    DynamicTable created = tables.of(creation.finish(table, settings));
    tables.refreshNow(new LinkedHashSet<>(List.of(created)), RefreshRun.Trigger.CREATION, pace);
  }

  /** Tools cut a query short with WHERE FALSE LIMIT 0 for a dry run, which leaves it no table. */
  private static void requireBaseTable(Query query, RefreshRules review) {
    Query body = query instanceof Query.With with ? with.body() : query;
    boolean cut =
        body instanceof Query.Select select
            && select.where() instanceof Expr.Literal test
            && test.text().equals("FALSE")
            && select.tail().limit() instanceof Expr.Literal limit
            && limit.text().equals("0");
    if (cut || (review.objects().isEmpty() && Trees.tablesRead(query).isEmpty())) {
      throw ErrorCode.NO_BASE_TABLE.at(
          query.span(), "Dynamic Tables must have at least one base table.");
    }
  }

  private TableDefinition altered(
      CatalogObject object, TableDefinition wanted, Map<String, String> settings) {
    if (!object.holdsRows()) {
      throw SqlException.unsupported("CREATE OR ALTER of " + object.fullName());
    }
    for (Column column : wanted.columns()) {
      SqlType type = object.table().column(column.name()).orElse(column).type();
      if (type.kind() != column.type().kind() || type.scale() != column.type().scale()) {
        throw ErrorCode.COMPILATION
            .error(
                "cannot change column "
                    + column.name()
                    + " from type "
                    + type
                    + " to "
                    + column.type())
            .withHint("Use CREATE OR REPLACE.");
      }
    }
    DynamicDefinition before = tables.of(object).definition();
    DynamicDefinition after = requireNonNull(wanted.dynamic());
    if ((before.mode() == DynamicDefinition.Mode.FULL)
            != (after.mode() == DynamicDefinition.Mode.FULL)
        || thaws(before.frozen(), after.frozen())) {
      tables.of(object).reinitializeNext();
    }
    return restamped(
            object,
            Reshaping.withColumns(object, wanted.columns(), session.storage()),
            settings,
            session)
        .withDynamic(after);
  }

  /** A new definition with its ROW_TIMESTAMP applied, for which the stored rows are made ready. */
  public static TableDefinition restamped(
      CatalogObject object, TableDefinition table, Map<String, String> settings, Session session) {
    boolean on = Boolean.parseBoolean(settings.get(TableCreation.ROW_TIMESTAMP));
    TableDefinition stamped = Reshaping.withStamps(object, table, on, session.storage());
    Reshaping.moveRows(object, stamped, session.storage());
    return stamped;
  }

  /** SET or UNSET FROZEN WHERE. */
  public void freeze(CatalogObject object, @Nullable Expr condition) {
    DynamicDefinition before = tables.of(object).definition();
    if (condition != null) {
      FrozenRegion.bind(condition, object.table(), session);
    }
    Code frozen = condition == null ? null : Code.of(condition);
    if (thaws(before.frozen(), frozen)) {
      tables.of(object).reinitializeNext();
    }
    session.catalog().redefine(object, object.table().withDynamic(before.withFrozen(frozen)));
  }

  /** Whether rows may leave the frozen region. Any other condition is taken to let some go. */
  private static boolean thaws(@Nullable Code before, @Nullable Code after) {
    return before != null && (after == null || !before.text().equals(after.text()));
  }

  private DynamicDefinition definition(
      Create.Table tree,
      Query query,
      RefreshRules review,
      Options options,
      @Nullable CatalogObject altered) {
    String asked = options.word("REFRESH_MODE", "AUTO", "AUTO|INCREMENTAL|ADAPTIVE|FULL");
    String obstacle =
        asked.equals("FULL")
            ? null
            : (asked.equals("AUTO") ? review.reasonForFull() : review.obstacle()).orElse(null);
    if (obstacle != null && !asked.equals("AUTO")) {
      throw ErrorCode.NOT_INCREMENTAL
          .error(obstacle)
          .withHint("Use REFRESH_MODE = FULL, or change the query.");
    }
    DynamicDefinition.Mode mode =
        DynamicDefinition.Mode.valueOf(
            obstacle != null ? "FULL" : asked.equals("AUTO") ? "ADAPTIVE" : asked);
    Activation activation =
        altered != null && altered.holdsRows()
            ? tables.of(altered).definition().activation()
            : Activation.NEW.resumed(session.clock().now());
    return new DynamicDefinition(
        Code.of(query),
        mode,
        obstacle,
        tree.columns().isEmpty(),
        review.isKeyed(),
        tree.frozen() == null ? null : Code.of(tree.frozen()),
        activation);
  }

  /** The settings, with the old name LAG read as TARGET_LAG. */
  private Map<String, String> checked(Map<String, String> settings) {
    Optional.ofNullable(settings.remove("LAG"))
        .ifPresent(lag -> settings.put(Setting.TARGET_LAG.name(), lag));
    var options = new Options(settings);
    boolean scheduled = options.word("SCHEDULER", "ENABLE", "ENABLE|DISABLE").equals("ENABLE");
    if (!options.has("WAREHOUSE") || (scheduled && !options.has(Setting.TARGET_LAG.name()))) {
      throw ErrorCode.COMPILATION.error(
          "Missing option(s): ["
              + (options.has("WAREHOUSE") ? Setting.TARGET_LAG.name() : "WAREHOUSE")
              + "]");
    } else if (!scheduled && options.has(Setting.TARGET_LAG.name())) {
      throw ErrorCode.COMPILATION.error("TARGET_LAG cannot be set when SCHEDULER = DISABLE.");
    }
    return settings;
  }

  private void requireWarehouses(Map<String, String> settings) {
    warehouse(settings.get("WAREHOUSE"));
    warehouse(settings.getOrDefault("INITIALIZATION_WAREHOUSE", settings.get("WAREHOUSE")));
  }

  private CatalogObject warehouse(@Nullable String name) {
    return DynamicTables.warehouse(
        requireNonNull(name), session.context().role(), session.account());
  }

  private SequencedSet<DynamicTable> upstreamOf(RefreshRules review, Map<String, String> settings) {
    SequencedSet<DynamicTable> upstream = new LinkedHashSet<>();
    review.upstream().stream()
        .map(tables::of)
        .filter(above -> settings.containsKey(Setting.TARGET_LAG.name()) && above.lag().isPresent())
        .forEach(above -> upstream.addAll(above.chain()));
    return upstream;
  }

  private static @Nullable Long lagOf(Map<String, String> settings) {
    return TargetLag.parse(settings.getOrDefault(Setting.TARGET_LAG.name(), "DOWNSTREAM")).millis();
  }

  private static void requireLagFits(
      String name, Map<String, String> settings, Collection<DynamicTable> upstream, Span place) {
    try {
      Long lag = lagOf(settings);
      upstream.forEach(
          above -> requireNoShorter(name, lag, above.object().name(), above.lagMillis()));
    } catch (SqlException error) {
      throw error.at(place);
    }
  }

  private static void requireNoShorter(
      String reader, @Nullable Long lag, String source, @Nullable Long sourceLag) {
    if (lag != null && sourceLag != null && lag < sourceLag) {
      throw ErrorCode.SHORT_TARGET_LAG
          .error(
              "The target lag of %s (%s seconds) must be greater than or equal to that of %s (%s seconds), which it reads."
                  .formatted(reader, lag / 1000, source, sourceLag / 1000))
          .withHint("Give " + source + " TARGET_LAG = DOWNSTREAM, so that it follows its readers.");
    }
  }

  /** The settings after a SET or an UNSET, checked against the tables above and below. */
  public Map<String, String> changed(
      CatalogObject object, Alteration alteration, Map<String, String> settings) {
    if (PropertyReader.touches(alteration, Setting.REFRESH_MODE)
        || PropertyReader.touches(alteration, Setting.INITIALIZE)) {
      throw ErrorCode.INVALID_PROPERTY.error(
          "REFRESH_MODE and INITIALIZE are fixed when a dynamic table is created.");
    }
    boolean setsLag = PropertyReader.touches(alteration, Setting.TARGET_LAG);
    boolean setsScheduler = PropertyReader.touches(alteration, Setting.SCHEDULER);
    if (setsLag && !setsScheduler) {
      settings.remove("SCHEDULER");
    } else if (setsScheduler
        && !setsLag
        && settings.getOrDefault("SCHEDULER", "").equalsIgnoreCase("DISABLE")) {
      settings.remove(Setting.TARGET_LAG.name());
    }
    Long lag = lagOf(checked(settings));
    if (PropertyReader.touches(alteration, Setting.WAREHOUSE)
        || PropertyReader.touches(alteration, Setting.INITIALIZATION_WAREHOUSE)) {
      requireWarehouses(settings);
    }
    DynamicTable table = tables.of(object);
    if (PropertyReader.touches(alteration, Setting.ROW_TIMESTAMP)) {
      tables.awaitIdle(List.of(table));
    }
    upstreamOf(table.review(), settings)
        .forEach(above ->
            requireNoShorter(object.name(), lag, above.object().name(), above.lagMillis()));
    tables.live().stream()
        .filter(below -> below != table && below.chain().contains(table))
        .forEach(below ->
            requireNoShorter(below.object().name(), below.lagMillis(), object.name(), lag));
    return settings;
  }

  public Result refresh(CatalogObject object) {
    if (object.definition() instanceof Definition.Unsupported(String feature)) {
      throw SqlException.unsupported(feature);
    }
    SequencedSet<DynamicTable> chain = tables.of(object).chain();
    RefreshRun run = tables.refreshNow(chain, RefreshRun.Trigger.MANUAL, session.pace());
    return new Listing<RefreshRun>()
        .text("dt_name", _ -> object.fullName())
        .text(
            "statistics",
            _ ->
                run.action() == RefreshRun.Action.NO_DATA
                    ? "No new data"
                    : "{\"insertedRows\":%s,\"copiedRows\":0,\"deletedRows\":%s}"
                        .formatted(run.rows().inserted(), run.rows().deleted()))
        .number(
            "refreshed_dt_count",
            _ -> run.action() == RefreshRun.Action.NO_DATA ? 0L : chain.size())
        .time("data_timestamp", RefreshRun::dataTimestamp)
        .of(List.of(run));
  }
}
