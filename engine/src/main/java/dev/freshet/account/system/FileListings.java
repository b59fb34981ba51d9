package dev.freshet.account.system;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.FileLoad;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Arguments;
import dev.freshet.query.run.FileReport;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What SHOW and COPY_HISTORY tell of stages, formats, pipes, external tables and loads. */
final class FileListings {
  static final long HISTORY_MILLIS = Duration.ofDays(14).toMillis();

  private FileListings() {}

  static Listing<CatalogObject> of(
      ObjectKind kind, Listing<CatalogObject> common, Session session) {
    return switch (kind) {
      case STAGE ->
          common
              .text("url", stage -> requireNonNullElse(stage.property(Setting.URL), ""))
              .text("type", stage -> stage.property(Setting.URL) == null ? "INTERNAL" : "EXTERNAL")
              .text("endpoint", stage -> stage.property(Setting.ENDPOINT))
              .text("storage_integration", stage -> stage.property(Setting.STORAGE_INTEGRATION))
              .text(
                  "directory_enabled",
                  stage ->
                      Options.of(stage).group("DIRECTORY", session).flag("ENABLE", false)
                          ? "Y"
                          : "N");
      case FILE_FORMAT ->
          common.text(
              "type", format -> Options.of(format).text("TYPE", "CSV").toUpperCase(Locale.ROOT));
      case PIPE ->
          common
              .text("definition", pipe -> ((Definition.Pipe) pipe.definition()).copy().text())
              .text(
                  "pattern",
                  pipe ->
                      ((Definition.Pipe) pipe.definition()).copy().statement()
                              instanceof Dml.Load load
                          ? Options.of(load.options(), session).text("PATTERN")
                          : null)
              .text(
                  "kind",
                  pipe ->
                      ((Definition.Pipe) pipe.definition()).copy().statement() instanceof Dml.Load
                          ? "STAGE"
                          : "STREAMING")
              .text("integration", pipe -> pipe.property(Setting.INTEGRATION))
              .text("error_integration", pipe -> pipe.property(Setting.ERROR_INTEGRATION));
      default -> common.text("location", table -> table.property(Setting.LOCATION));
    };
  }

  static Result copyHistory(Arguments arguments, Session session) {
    Map<String, TypedValue> given =
        arguments.byParameter("TABLE_NAME", "START_TIME", "END_TIME", "PIPE_NAME");
    TypedValue name = given.get("TABLE_NAME");
    TypedValue start = given.get("START_TIME");
    if (name == null || start == null) {
      throw ErrorCode.TOO_FEW_ARGUMENTS.error("COPY_HISTORY needs a TABLE_NAME and a START_TIME.");
    }
    CatalogObject table = named(ObjectKind.TABLE, name, session);
    long from = Math.max(start.asMillis(session.zone()), session.clock().now() - HISTORY_MILLIS);
    long to =
        Optional.ofNullable(given.get("END_TIME"))
            .map(end -> end.asMillis(session.zone()))
            .orElse(Long.MAX_VALUE);
    Optional<String> pipe =
        Optional.ofNullable(given.get("PIPE_NAME"))
            .map(value -> named(ObjectKind.PIPE, value, session).fullName());
    return loads()
        .of(
            session.account().history().loads().stream()
                .filter(load ->
                    load.tableId() == table.id()
                        && from <= load.loadedAt()
                        && load.loadedAt() <= to)
                .filter(load -> pipe.isEmpty() || pipe.get().equals(load.pipe()))
                .toList());
  }

  private static CatalogObject named(ObjectKind kind, TypedValue name, Session session) {
    CatalogObject object =
        session.names().get(kind, Parser.name(String.valueOf(name.asText(session.zone()))).texts());
    if (!session.account().access().sees(session.context().role(), object)) {
      throw Resolver.missing(kind, object.fullName());
    }
    return object;
  }

  /** LOAD_HISTORY, which leaves out pipes and spells two columns in its own way. */
  static Result copies(Catalog catalog, List<FileLoad> loads) {
    return new Listing<FileLoad>()
        .text("FILE_NAME", load -> load.file().location() + load.file().path())
        .text("STATUS", load -> load.file().status().name())
        .including(loads(), Function.identity())
        .including(AccountUsage.containerIds(catalog), FileLoad::tableId)
        .of(loads.stream().filter(load -> load.pipe() == null).toList());
  }

  static Listing<FileLoad> loads() {
    Function<FileLoad, Optional<FileReport.Problem>> error =
        load -> Optional.ofNullable(load.file().firstError());
    return new Listing<FileLoad>()
        .text("FILE_NAME", load -> load.file().path())
        .text("STAGE_LOCATION", load -> load.file().location())
        .time("LAST_LOAD_TIME", FileLoad::loadedAt)
        .alsoAs("FIRST_COMMIT_TIME")
        .number("BYTES_BILLED", load -> load.pipe() == null ? null : load.file().bytes())
        .number("ROW_COUNT", load -> load.file().rowsLoaded())
        .number("ROW_PARSED", load -> load.file().rowsParsed())
        .number("FILE_SIZE", load -> load.file().size())
        .text(
            "FIRST_ERROR_MESSAGE",
            load -> error.apply(load).map(FileReport.Problem::message).orElse(null))
        .number(
            "FIRST_ERROR_LINE_NUMBER",
            load -> error.apply(load).map(FileReport.Problem::line).orElse(null))
        .number(
            "FIRST_ERROR_CHARACTER_POS",
            load -> error.apply(load).map(FileReport.Problem::character).orElse(null))
        .alsoAs("FIRST_ERROR_CHARACTER_POSITION")
        .text(
            "FIRST_ERROR_COLUMN_NAME",
            load -> error.apply(load).map(FileReport.Problem::column).orElse(null))
        .alsoAs("FIRST_ERROR_COL_NAME")
        .number("ERROR_COUNT", load -> load.file().errors())
        .number("ERROR_LIMIT", load -> load.file().errorLimit())
        .text(
            "STATUS",
            load ->
                switch (load.file().status()) {
                  case LOADED -> "Loaded";
                  case PARTIALLY_LOADED -> "Partially loaded";
                  case LOAD_FAILED -> "Load failed";
                })
        .text("TABLE_CATALOG_NAME", load -> part(load.table(), 0))
        .alsoAs("CATALOG_NAME")
        .text("TABLE_SCHEMA_NAME", load -> part(load.table(), 1))
        .alsoAs("SCHEMA_NAME")
        .text("TABLE_NAME", load -> part(load.table(), 2))
        .text("PIPE_CATALOG_NAME", load -> part(load.pipe(), 0))
        .text("PIPE_SCHEMA_NAME", load -> part(load.pipe(), 1))
        .text("PIPE_NAME", load -> part(load.pipe(), 2))
        .time("PIPE_RECEIVED_TIME", load -> load.pipe() == null ? null : load.queuedAt());
  }

  private static @Nullable String part(@Nullable String fullName, int index) {
    return fullName == null ? null : Parser.name(fullName).texts().get(index);
  }
}
