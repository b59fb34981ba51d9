package dev.freshet.account.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.QueryLog;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.Result;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.storage.QueryIds;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of QUERY_HISTORY. What Freshet does not measure, such as bytes, is NULL. */
final class QueryListings {
  private static final long WEEK = Duration.ofDays(7).toMillis();
  private static final String START = "END_TIME_RANGE_START";
  private static final String END = "END_TIME_RANGE_END";
  private static final int LONGEST_TEXT = 100_000;

  /** Finding a type takes a parse, and every listing of every trial has the same texts. */
  private static final Cache<String, String> TYPES =
      CacheBuilder.newBuilder()
          .maximumWeight(4_000_000)
          .weigher((String text, String _) -> text.length())
          .build();

  private QueryListings() {}

  /** The statements that ended between two times. */
  static Result view(long from, long to, Session session) {
    return listing(session, "FAIL")
        .of(
            entries(from, session)
                .filter(entry ->
                    entry.end().filter(end -> from < end.time() && end.time() <= to).isPresent())
                .toList());
  }

  /** One of the table functions, of which all but the plain one first take what to filter by. */
  static Result function(@Nullable String filter, Arguments arguments, Session session) {
    String[] parameters =
        Stream.concat(
                Stream.ofNullable(filter),
                Stream.of(START, END, "RESULT_LIMIT", "INCLUDE_CLIENT_GENERATED_STATEMENT"))
            .toArray(String[]::new);
    var call = new HistoryFunctions(session, arguments.byParameter(parameters));
    long now = session.clock().now();
    Predicate<QueryLog.Entry> inRange =
        call.inRange(entry -> entry.end().map(QueryLog.End::time).orElse(now), START, END, WEEK);
    Predicate<QueryLog.Entry> wanted =
        switch (requireNonNullElse(filter, "")) {
          case "SESSION_ID" ->
              having(
                  call.text("SESSION_ID"),
                  session.context().connection(),
                  start -> start.context().connection());
          case "USER_NAME" ->
              having(
                  call.text("USER_NAME"),
                  Session.userName(session.job() != null),
                  start -> Session.userName(start.bySystem()));
          case "WAREHOUSE_NAME" ->
              having(
                  call.text("WAREHOUSE_NAME"),
                  String.valueOf(session.state().warehouse()),
                  start -> String.valueOf(start.warehouse()));
          default -> _ -> true;
        };
    List<QueryLog.Entry> all = session.account().statements().log().entries();
    return listing(session, "FAILED_WITH_ERROR")
        .of(
            call.newest(
                all.stream().filter(inRange.and(wanted)), entry -> entry.start().number(), 100));
  }

  /** Without an argument, a function filters by the session's own value. */
  private static Predicate<QueryLog.Entry> having(
      Optional<String> given, Object own, Function<QueryLog.Start, Object> part) {
    String wanted = given.map(text -> text.replace("\"", "")).orElse(own.toString());
    return entry -> wanted.equalsIgnoreCase(part.apply(entry.start()).toString());
  }

  private static Stream<QueryLog.Entry> entries(long from, Session session) {
    QueryLog log = session.account().statements().log();
    if (log.lacksSomeSince(from)) {
      session.readUnknownRows(
          "ACCOUNT_USAGE.QUERY_HISTORY",
          "A statement read ACCOUNT_USAGE.QUERY_HISTORY, of which Freshet keeps only the last "
              + QueryLog.KEPT
              + " rows.");
    }
    return log.entries().stream();
  }

  private static Listing<QueryLog.Entry> listing(Session session, String failed) {
    return new Listing<QueryLog.Entry>()
        .including(beginning(session.catalog()), QueryLog.Entry::start)
        .text(
            "EXECUTION_STATUS",
            entry ->
                entry
                    .end()
                    .map(end -> end.failure() == null ? "SUCCESS" : failed)
                    .orElse("RUNNING"))
        .text(
            "ERROR_CODE",
            entry ->
                entry
                    .end()
                    .map(QueryLog.End::failure)
                    .map(Failure::code)
                    .filter(code -> code.matches("\\d+"))
                    .orElse(null))
        .text(
            "ERROR_MESSAGE",
            entry -> entry.end().map(QueryLog.End::failure).map(Failure::message).orElse(null))
        .time("END_TIME", entry -> entry.end().map(QueryLog.End::time).orElse(0L))
        .number(
            "TOTAL_ELAPSED_TIME", entry -> ofEnd(entry, end -> end.time() - entry.start().time()))
        .number(
            "EXECUTION_TIME",
            entry -> ofEnd(entry, end -> end.time() - entry.start().time() - end.lockWaitMillis()))
        .number("TRANSACTION_BLOCKED_TIME", entry -> ofEnd(entry, QueryLog.End::lockWaitMillis))
        .number("TRANSACTION_ID", entry -> ofEnd(entry, QueryLog.End::transaction))
        .number("ROWS_PRODUCED", entry -> ofEnd(entry, QueryLog.End::rows))
        .number("ROWS_INSERTED", entry -> ofEnd(entry, end -> end.counts().inserted()))
        .number("ROWS_UPDATED", entry -> ofEnd(entry, end -> end.counts().updated()))
        .number("ROWS_DELETED", entry -> ofEnd(entry, end -> end.counts().deleted()))
        .number("ROWS_UNLOADED", entry -> ofEnd(entry, end -> end.counts().unloaded()))
        .number("COMPILATION_TIME", _ -> 0L)
        .alsoAs("QUEUED_PROVISIONING_TIME", "QUEUED_REPAIR_TIME", "QUEUED_OVERLOAD_TIME");
  }

  private static Listing<QueryLog.Start> beginning(Catalog catalog) {
    Function<QueryLog.Start, Optional<CatalogObject>> warehouse =
        start ->
            Optional.ofNullable(start.warehouse())
                .flatMap(name -> catalog.findInAccount(ObjectKind.WAREHOUSE, name));
    // A task runs one text again and again.
    Map<Span, String> texts = new HashMap<>();
    Map<String, String> hashes = new HashMap<>();

    Function<QueryLog.Start, String> text =
        start ->
            texts.computeIfAbsent(
                start.text(),
                span -> span.text().substring(0, Math.min(LONGEST_TEXT, span.text().length())));
    return new Listing<QueryLog.Start>()
        .text("QUERY_ID", start -> QueryIds.text(start.number()))
        .text("QUERY_TEXT", text)
        .text(
            "QUERY_TYPE",
            start -> TYPES.asMap().computeIfAbsent(text.apply(start), QueryListings::typeOf))
        .text("QUERY_HASH", start -> hashes.computeIfAbsent(text.apply(start), QueryListings::hash))
        .alsoAs("QUERY_PARAMETERIZED_HASH")
        .text("DATABASE_NAME", start -> start.context().database())
        .text("SCHEMA_NAME", start -> start.context().schema())
        .number("SESSION_ID", start -> start.context().connection())
        .text("USER_NAME", start -> Session.userName(start.bySystem()))
        .text("ROLE_NAME", start -> start.context().role())
        .text("ROLE_TYPE", _ -> "ROLE")
        .text("WAREHOUSE_NAME", QueryLog.Start::warehouse)
        .number("WAREHOUSE_ID", start -> warehouse.apply(start).map(CatalogObject::id).orElse(null))
        .text(
            "WAREHOUSE_SIZE",
            start ->
                warehouse.apply(start).map(found -> Warehouses.sizeOf(found).label()).orElse(null))
        .text("WAREHOUSE_TYPE", start -> start.warehouse() == null ? null : "STANDARD")
        .text("QUERY_TAG", start -> requireNonNullElse(start.tag(), ""))
        .flag("IS_CLIENT_GENERATED_STATEMENT", _ -> false)
        .time("START_TIME", QueryLog.Start::time);
  }

  static String hash(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().replace("-", "");
  }

  private static String typeOf(String text) {
    String verb = text.split("\\W", 2)[0].toUpperCase(Locale.ROOT);
    return switch (Parser.statement(new Source("query", text))) {
      case Query _ -> "SELECT";
      case Dml.MultiInsert _ -> "MULTI_TABLE_INSERT";
      case Dml.Unload _ -> "UNLOAD";
      case Dml.Truncate _ -> "TRUNCATE_TABLE";
      case Create.Table table when table.header().kind() == ObjectKind.TABLE ->
          table.query() == null ? "CREATE_TABLE" : "CREATE_TABLE_AS_SELECT";
      case Create.View _ -> "CREATE_VIEW";
      case Script _ -> "CALL";
      default -> verb.equals("BEGIN") ? "BEGIN_TRANSACTION" : verb;
    };
  }

  private static long ofEnd(QueryLog.Entry entry, ToLongFunction<QueryLog.End> amount) {
    return entry.end().map(amount::applyAsLong).orElse(0L);
  }
}
