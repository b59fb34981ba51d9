package dev.freshet.account.system;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.cost.Metering;
import dev.freshet.account.cost.Usage;
import dev.freshet.account.history.Service;
import dev.freshet.account.session.AccountContext;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.account.warehouse.Monitors;
import dev.freshet.account.warehouse.Quota;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.clock.Clock;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views and functions that show what was billed, and SHOW RESOURCE MONITORS. */
final class MeteringListings {
  private static final SqlType CREDITS = SqlType.number(38, 9);
  private static final String START = "DATE_RANGE_START";
  private static final String END = "DATE_RANGE_END";
  private static final long USUAL_RANGE = Duration.ofMinutes(10).toMillis();

  private final AccountContext account;
  private final Metering metering;
  private final long from;

  /** Shows the hours that reach into a range of time. */
  MeteringListings(AccountContext account, Warehouses warehouses, long from, long until) {
    this.account = account;
    this.metering = warehouses.metering(until);
    this.from = from;
  }

  /** The INFORMATION_SCHEMA function of a name, which is never late. */
  static Result function(
      String name, String filter, Arguments arguments, Session session, Warehouses warehouses) {
    Map<String, TypedValue> given = arguments.byParameter(START, END, filter);
    Function<String, Optional<Long>> time =
        key -> Optional.ofNullable(given.get(key)).map(value -> value.asMillis(session.zone()));
    long now = session.clock().now();
    long end = time.apply(END).orElse(now);
    Predicate<String> wanted =
        Optional.ofNullable(given.get(filter))
            .map(value -> Parser.name(String.valueOf(value.asText(session.zone()))).texts())
            .<Predicate<String>>map(parts -> own -> endsWith(own, parts))
            .orElse(_ -> true);
    return new MeteringListings(
            session.account(),
            warehouses,
            time.apply(START).orElse(end - USUAL_RANGE),
            Math.min(now, end))
        .view(name, wanted);
  }

  private static boolean endsWith(String name, List<String> parts) {
    return name.equals(parts.getLast())
        || ("." + name)
            .endsWith(parts.stream().map(Identifiers::quote).collect(joining(".", ".", "")));
  }

  Result view(String name, Predicate<String> wanted) {
    List<Usage> hours =
        metering.hours().stream()
            .filter(usage ->
                usage.key().hour() + Metering.HOUR > from && wanted.test(usage.key().name()))
            .toList();
    Function<Service, List<Usage>> of =
        service -> hours.stream().filter(usage -> usage.key().service() == service).toList();
    return switch (name) {
      case "WAREHOUSE_METERING_HISTORY" ->
          split(
                  hour()
                      .including(ids(), Function.identity())
                      .text("WAREHOUSE_NAME", usage -> usage.key().name()))
              .of(of.apply(Service.WAREHOUSE_METERING));
      case "SERVERLESS_TASK_HISTORY" ->
          serverless("TASK_NAME")
              .including(ids(), Function.identity())
              .of(of.apply(Service.SERVERLESS_TASK));
      case "SERVERLESS_ALERT_HISTORY" ->
          serverless("ALERT_NAME")
              .including(ids(), Function.identity())
              .of(of.apply(Service.SERVERLESS_ALERTS));
      case "PIPE_USAGE_HISTORY" ->
          hour()
              .text("PIPE_NAME", usage -> part(usage, 2))
              .including(ids(), Function.identity())
              .column("CREDITS_USED", CREDITS, credits(Usage::total))
              .number("BYTES_INSERTED", Usage::storedBytes)
              .number("FILES_INSERTED", Usage::count)
              .number("BYTES_BILLED", Usage::bytes)
              .of(of.apply(Service.PIPE));
      case "SNOWPIPE_STREAMING_FILE_MIGRATION_HISTORY" ->
          hour()
              .column("CREDITS_USED", CREDITS, credits(Usage::total))
              .number("NUM_BYTES_MIGRATED", Usage::storedBytes)
              .number("NUM_ROWS_MIGRATED", Usage::count)
              .text("TABLE_NAME", usage -> part(usage, 2))
              .text("SCHEMA_NAME", usage -> part(usage, 1))
              .text("DATABASE_NAME", usage -> part(usage, 0))
              .of(
                  of.apply(Service.SNOWPIPE_STREAMING).stream()
                      .filter(usage -> usage.count() > 0)
                      .toList());
      case "METERING_HISTORY" ->
          split(
                  new Listing<Usage>()
                      .text("SERVICE_TYPE", usage -> usage.key().service().name())
                      .including(hour(), Function.identity())
                      .text("NAME", MeteringListings::shortName)
                      .including(ids(), Function.identity()))
              .of(hours);
      case "METERING_DAILY_HISTORY" ->
          days()
              .of(
                  metering.days().stream()
                      .filter(day -> day.start() + Metering.DAY > from)
                      .toList());
      default -> throw new IllegalArgumentException("nothing is metered for " + name);
    };
  }

  private static Listing<Usage> hour() {
    return new Listing<Usage>()
        .time("START_TIME", usage -> usage.key().hour())
        .time("END_TIME", usage -> usage.key().hour() + Metering.HOUR);
  }

  private static Listing<Usage> split(Listing<Usage> listing) {
    return listing
        .column("CREDITS_USED", CREDITS, credits(Usage::total))
        .column("CREDITS_USED_COMPUTE", CREDITS, credits(Usage::credits))
        .column("CREDITS_USED_CLOUD_SERVICES", CREDITS, credits(Usage::cloudCredits));
  }

  private static Listing<Usage> serverless(String nameColumn) {
    return hour()
        .text(nameColumn, usage -> part(usage, 2))
        .column("CREDITS_USED", CREDITS, credits(Usage::total))
        .text("SCHEMA_NAME", usage -> part(usage, 1))
        .text("DATABASE_NAME", usage -> part(usage, 0));
  }

  private static Listing<Metering.Day> days() {
    return new Listing<Metering.Day>()
        .text("SERVICE_TYPE", day -> day.service().name())
        .column("USAGE_DATE", SqlType.DATE, day -> LocalDate.ofEpochDay(day.start() / Metering.DAY))
        .column("CREDITS_USED_COMPUTE", CREDITS, credits(Metering.Day::credits))
        .column("CREDITS_USED_CLOUD_SERVICES", CREDITS, credits(Metering.Day::cloudCredits))
        .column("CREDITS_USED", CREDITS, credits(day -> day.credits() + day.cloudCredits()))
        .column("CREDITS_ADJUSTMENT_CLOUD_SERVICES", CREDITS, credits(Metering.Day::adjustment))
        .column("CREDITS_BILLED", CREDITS, credits(Metering.Day::billed));
  }

  static Listing<CatalogObject> monitors(Monitors monitors, Catalog catalog) {
    ToDoubleFunction<CatalogObject> quota = monitor -> monitors.quotaOf(monitor).credits();
    BiFunction<CatalogObject, Quota.Action, @Nullable String> percents =
        (monitor, action) ->
            monitors.quotaOf(monitor).triggers().stream()
                .filter(trigger -> trigger.action() == action)
                .map(trigger -> trigger.percent() + "%")
                .reduce((first, second) -> first + "," + second)
                .orElse(null);
    return new Listing<CatalogObject>()
        .text("name", CatalogObject::name)
        .text("credit_quota", monitor -> cents(quota.applyAsDouble(monitor)))
        .text("used_credits", monitor -> cents(monitors.used(monitor)))
        .text(
            "remaining_credits",
            monitor -> cents(quota.applyAsDouble(monitor) - monitors.used(monitor)))
        .text("level", monitor -> level(monitor, catalog))
        .text("frequency", monitor -> monitors.quotaOf(monitor).frequency().name())
        .time("start_time", monitor -> monitors.quotaOf(monitor).start())
        .time(
            "end_time",
            monitor ->
                Optional.of(monitors.quotaOf(monitor).end())
                    .filter(end -> end != Clock.NEVER)
                    .orElse(null))
        .text("notify_at", monitor -> percents.apply(monitor, Quota.Action.NOTIFY))
        .text("suspend_at", monitor -> percents.apply(monitor, Quota.Action.SUSPEND))
        .text(
            "suspend_immediately_at",
            monitor -> percents.apply(monitor, Quota.Action.SUSPEND_IMMEDIATE))
        .time("created_on", monitor -> monitor.state().createdOn())
        .including(ObjectListings.ownership(), Function.identity());
  }

  private static @Nullable String level(CatalogObject monitor, Catalog catalog) {
    return Stream.concat(Stream.of(catalog.account()), catalog.live(ObjectKind.WAREHOUSE).stream())
        .filter(holder -> Monitors.isAssigned(monitor, holder))
        .findFirst()
        .map(holder -> holder.kind().name())
        .orElse(null);
  }

  private static @Nullable String cents(double credits) {
    return Double.isInfinite(credits)
        ? null
        : BigDecimal.valueOf(credits).setScale(2, RoundingMode.HALF_UP).toPlainString();
  }

  /** Usage is kept by name, so these are the ids of what has that name now. */
  private Listing<Usage> ids() {
    Map<String, CatalogObject> byName = new HashMap<>();
    Stream.of(ObjectKind.TASK, ObjectKind.ALERT, ObjectKind.PIPE)
        .flatMap(kind -> account.catalog().live(kind).stream())
        .forEach(object -> byName.put(object.fullName(), object));
    account
        .catalog()
        .live(ObjectKind.WAREHOUSE)
        .forEach(warehouse -> byName.put(warehouse.name(), warehouse));
    Function<Usage, Optional<CatalogObject>> billed =
        usage -> Optional.ofNullable(byName.get(usage.key().name()));
    Function<Usage, Optional<CatalogObject>> schema =
        usage ->
            billed
                .apply(usage)
                .filter(object -> object.kind().livesInSchema())
                .map(CatalogObject::parent);
    return new Listing<Usage>()
        .number("ENTITY_ID", usage -> billed.apply(usage).map(CatalogObject::id).orElse(null))
        .alsoAs("WAREHOUSE_ID", "TASK_ID", "ALERT_ID", "PIPE_ID")
        .text(
            "ENTITY_TYPE",
            usage -> billed.apply(usage).map(object -> object.kind().name()).orElse(null))
        .number("SCHEMA_ID", usage -> schema.apply(usage).map(CatalogObject::id).orElse(null))
        .text("SCHEMA_NAME", usage -> schema.apply(usage).map(CatalogObject::name).orElse(null))
        .number(
            "DATABASE_ID",
            usage -> schema.apply(usage).map(found -> found.parent().id()).orElse(null))
        .text(
            "DATABASE_NAME",
            usage -> schema.apply(usage).map(found -> found.parent().name()).orElse(null));
  }

  private static String shortName(Usage usage) {
    return usage.key().service() == Service.WAREHOUSE_METERING
        ? usage.key().name()
        : Parser.name(usage.key().name()).last();
  }

  /** The database, the schema or the name of the object that was billed. */
  private static String part(Usage usage, int index) {
    return Parser.name(usage.key().name()).texts().get(index);
  }

  private static <T> Function<T, @Nullable Object> credits(ToDoubleFunction<T> amount) {
    return item ->
        BigDecimal.valueOf(amount.applyAsDouble(item))
            .setScale(CREDITS.scale(), RoundingMode.HALF_UP);
  }
}
