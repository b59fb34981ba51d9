package dev.freshet.account.system;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.dynamic.DynamicTable;
import dev.freshet.account.dynamic.DynamicTables;
import dev.freshet.account.history.RefreshRun;
import dev.freshet.account.history.Runner;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.Result;
import dev.freshet.storage.QueryIds;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What SHOW and INFORMATION_SCHEMA tell of dynamic tables and their refreshes. */
final class DynamicListings {
  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final SqlType RATIO = SqlType.number(5, 4);
  private static final String START = "DATA_TIMESTAMP_START";
  private static final String END = "DATA_TIMESTAMP_END";

  private DynamicListings() {}

  static Listing<CatalogObject> shown(
      Listing<CatalogObject> common, Session session, DynamicTables tables) {
    Function<CatalogObject, Optional<DynamicTable>> table =
        object -> Optional.of(object).filter(CatalogObject::holdsRows).map(tables::of);
    Function<CatalogObject, Optional<DynamicDefinition>> definition =
        object -> table.apply(object).map(DynamicTable::definition);
    Function<CatalogObject, Optional<Activation>> suspension =
        object -> table.apply(object).flatMap(DynamicTable::suspension);
    return common
        .number("rows", object -> ObjectListings.rowCount(object, session))
        .text("target_lag", object -> object.property(Setting.TARGET_LAG))
        .text(
            "refresh_mode",
            object -> definition.apply(object).map(dynamic -> dynamic.mode().name()).orElse(null))
        .text(
            "refresh_mode_reason",
            object -> definition.apply(object).map(DynamicDefinition::reason).orElse(null))
        .text("warehouse", object -> object.property(Setting.WAREHOUSE))
        .text(
            "text",
            object -> definition.apply(object).map(dynamic -> dynamic.query().text()).orElse(null))
        .text(
            "immutable_where",
            object ->
                definition
                    .apply(object)
                    .map(DynamicDefinition::frozen)
                    .map(Code::text)
                    .orElse(null))
        .flag("is_replica", _ -> false)
        .text(
            "scheduler",
            object -> object.property(Setting.TARGET_LAG) == null ? "DISABLE" : "ENABLE")
        .text(
            "scheduling_state",
            object -> suspension.apply(object).isPresent() ? "SUSPENDED" : "ACTIVE")
        .time(
            "last_suspended_on",
            object -> suspension.apply(object).map(Activation::suspendedAt).orElse(null))
        .time(
            "data_timestamp",
            object -> table.apply(object).map(DynamicTable::dataTimestamp).orElse(null));
  }

  static Result refreshHistory(Arguments arguments, Session session, DynamicTables tables) {
    var call =
        new HistoryFunctions(
            session,
            arguments.byParameter(START, END, "RESULT_LIMIT", "NAME", "NAME_PREFIX", "ERROR_ONLY"));
    boolean errorsOnly = call.flag("ERROR_ONLY", false);
    String prefix = call.text("NAME_PREFIX").orElse("").toUpperCase(Locale.ROOT);
    Predicate<Runner> named = named(call);
    Stream<RefreshRun> runs =
        Stream.concat(session.account().history().refreshes().stream(), tables.underWay().stream())
            .filter(call.inRange(RefreshRun::dataTimestamp, START, END, DAY))
            .filter(run ->
                named.test(run.table())
                    && namesOf(run.table()).anyMatch(name -> name.startsWith(prefix)))
            .filter(run ->
                !errorsOnly || run.failure() != null || run.state() == RefreshRun.State.CANCELLED)
            .filter(call.visible(RefreshRun::table));
    return refreshes().of(call.newest(runs, RefreshRun::dataTimestamp, 100));
  }

  static Listing<RefreshRun> refreshes() {
    return new Listing<RefreshRun>()
        .including(names(), RefreshRun::table)
        .text("STATE", run -> run.state().name())
        .text(
            "STATE_CODE",
            run ->
                run.failure() != null
                    ? run.failure().code()
                    : run.state() == RefreshRun.State.SUCCEEDED ? "SUCCESS" : null)
        .text("STATE_MESSAGE", run -> run.failure() == null ? null : run.failure().message())
        .text("QUERY_ID", run -> QueryIds.text(run.statement()))
        .time("DATA_TIMESTAMP", RefreshRun::dataTimestamp)
        .time("REFRESH_START_TIME", RefreshRun::startedAt)
        .time(
            "REFRESH_END_TIME",
            run -> run.state() == RefreshRun.State.EXECUTING ? null : run.completedAt())
        .time(
            "COMPLETION_TARGET",
            run ->
                run.targetLagMillis() == null ? null : run.dataTimestamp() + run.targetLagMillis())
        .column(
            "STATISTICS",
            SqlType.OBJECT,
            run ->
                VariantObject.of(
                    Map.of(
                        "numInsertedRows",
                        run.rows().inserted(),
                        "numDeletedRows",
                        run.rows().deleted(),
                        "numCopiedRows",
                        0L)))
        .text("REFRESH_ACTION", run -> Objects.toString(run.action(), null))
        .text(
            "REINIT_REASON",
            run ->
                run.action() == RefreshRun.Action.REINITIALIZE
                    ? "The definition of the table, or one of its sources, was changed."
                    : null)
        .text("REFRESH_TRIGGER", run -> run.trigger().name())
        .number("TARGET_LAG_SEC", run -> seconds(run.targetLagMillis()));
  }

  static Result tables(Arguments arguments, Session session, DynamicTables tables) {
    var call = new HistoryFunctions(session, arguments.byParameter("NAME", "RESULT_LIMIT"));
    return new Listing<LagRecord>()
        .including(settings(), LagRecord::table)
        .number(
            "MEAN_LAG_SEC",
            lag -> lag.span() == 0 ? null : Math.round(lag.area() / lag.span() / 1000))
        .number("MAXIMUM_LAG_SEC", lag -> seconds(lag.longest()))
        .number("TIME_ABOVE_TARGET_LAG_SEC", lag -> seconds(lag.aboveTarget()))
        .column(
            "TIME_WITHIN_TARGET_LAG_RATIO",
            RATIO,
            lag ->
                lag.span() == 0
                    ? null
                    : BigDecimal.valueOf(lag.span() - lag.aboveTarget())
                        .divide(
                            BigDecimal.valueOf(lag.span()), RATIO.scale(), RoundingMode.HALF_UP))
        .time("LATEST_DATA_TIMESTAMP", lag -> lag.table().dataTimestamp())
        .text(
            "LAST_COMPLETED_REFRESH_STATE",
            lag -> lag.last() == null ? null : lag.last().state().name())
        .of(visible(call, tables).stream().map(table -> LagRecord.of(table, session)).toList());
  }

  static Result graph(Arguments arguments, Session session, DynamicTables tables) {
    return settings()
        .text("QUERY_TEXT", table -> table.definition().query().text())
        .column(
            "INPUTS",
            SqlType.ARRAY,
            table ->
                VariantArray.of(
                    table.review().objects().stream()
                        .map(input ->
                            VariantObject.of(
                                Map.of("name", input.fullName(), "kind", input.kind().name())))
                        .toList()))
        .time(
            "VALID_FROM",
            table ->
                table
                    .suspension()
                    .map(Activation::suspendedAt)
                    .orElse(table.definition().activation().resumedAt()))
        .time("VALID_TO", _ -> null)
        .of(visible(new HistoryFunctions(session, arguments.byParameter()), tables));
  }

  private static List<DynamicTable> visible(HistoryFunctions call, DynamicTables tables) {
    Predicate<Runner> named = named(call);
    return call.newest(
            tables.live().stream()
                .filter(table -> named.test(runnerOf(table)))
                .filter(call.visible(DynamicListings::runnerOf)),
            table -> table.object().id(),
            100)
        .reversed();
  }

  private static Listing<DynamicTable> settings() {
    return new Listing<DynamicTable>()
        .including(names(), DynamicListings::runnerOf)
        .number("TARGET_LAG_SEC", table -> seconds(table.lagMillis()))
        .text(
            "TARGET_LAG_TYPE",
            table ->
                table
                    .lag()
                    .map(lag -> lag.millis() == null ? "DOWNSTREAM" : "USER_DEFINED")
                    .orElse(null))
        .column(
            "SCHEDULING_STATE",
            SqlType.OBJECT,
            table ->
                VariantObject.of(
                    table
                        .suspension()
                        .map(why ->
                            Map.of(
                                "state",
                                "SUSPENDED",
                                "reason_code",
                                requireNonNull(why.suspendedReason())))
                        .orElse(Map.of("state", "ACTIVE"))));
  }

  private static Listing<Runner> names() {
    return new Listing<Runner>()
        .text("NAME", Runner::name)
        .text("SCHEMA_NAME", Runner::schema)
        .text("DATABASE_NAME", Runner::database)
        .text("QUALIFIED_NAME", Runner::fullName);
  }

  private static Predicate<Runner> named(HistoryFunctions call) {
    String wanted =
        call.text("NAME").map(name -> name.replace("\"", "").toUpperCase(Locale.ROOT)).orElse(null);
    return table -> wanted == null || namesOf(table).anyMatch(wanted::equals);
  }

  /** A table's name in upper case: alone, with its schema, and in full. */
  private static Stream<String> namesOf(Runner table) {
    String inSchema = table.schema() + "." + table.name();
    return Stream.of(table.name(), inSchema, table.database() + "." + inSchema)
        .map(name -> name.toUpperCase(Locale.ROOT));
  }

  private static Runner runnerOf(DynamicTable table) {
    return Runner.of(table.object(), table.definition().query(), null);
  }

  private static @Nullable Long seconds(@Nullable Long millis) {
    return millis == null ? null : millis / 1000;
  }
}
