package dev.freshet.account.ingest;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementRunner;
import dev.freshet.account.table.TableColumns;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.FileTables;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.load.Loader;
import dev.freshet.query.run.Result;
import dev.freshet.query.stage.FileFormat;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Creates and alters stages, file formats, pipes and external tables. */
public final class FileDdl {
  private static final List<String> NOT_IN_PIPES =
      List.of("FILES", "FORCE", "PURGE", "SIZE_LIMIT", "VALIDATION_MODE");

  private final Session session;

  public FileDdl(Session session) {
    this.session = session;
  }

  public Result format(Create.Header header) {
    var creation = new Creation(session, header);
    return creation.unlessPresent(() ->
        creation.finish(
            new Definition.Plain(),
            checked(header.kind(), creation.settings(), creation.container())));
  }

  /** Every stage has a directory table, though it can be used only once it is enabled. */
  public Result stage(Create.Header header) {
    var creation = new Creation(session, header);
    return creation.unlessPresent(() -> {
      CatalogObject altered = creation.altered();
      CatalogObject stage =
          creation.finish(
              altered != null ? altered.definition() : tracked(FileRegister.directoryColumns()),
              checked(header.kind(), creation.settings(), creation.container()));
      Options directory = Options.of(stage).group("DIRECTORY", session);
      if (altered == null
          && directory.flag("ENABLE", false)
          && directory.flag("REFRESH_ON_CREATE", true)) {
        new FileRegister(stage, session).refresh("");
      }
    });
  }

  /** The settings of a stage or a format, checked, and without any secret. */
  public Map<String, String> checked(
      ObjectKind kind, Map<String, String> settings, CatalogObject schema) {
    var options = new Options(settings);
    if (kind == ObjectKind.FILE_FORMAT) {
      FileFormat.check(options, session);
      return settings;
    }
    settings.remove("CREDENTIALS");
    settings.computeIfPresent(
        "ENCRYPTION", (_, text) -> text.replaceAll("(?i)MASTER_KEY\\s*=\\s*'[^']*'", ""));
    if (options.has("URL")) {
      options.word("URL", "", "(?s)(S3\\w*|GCS|AZURE)://.+");
    }
    Options directory =
        options
            .group("DIRECTORY", session)
            .allowing(
                "ENABLE AUTO_REFRESH REFRESH_ON_CREATE NOTIFICATION_INTEGRATION AWS_SNS_TOPIC");
    List.of("ENABLE", "AUTO_REFRESH", "REFRESH_ON_CREATE")
        .forEach(name -> directory.flag(name, false));
    if (options.has("FILE_FORMAT")) {
      FileFormat.check(FileFormat.given(options, "FILE_FORMAT", namesIn(schema), session), session);
    }
    return settings;
  }

  public Result pipe(Create.Pipe tree) {
    var creation = new Creation(session, tree.header());
    return creation.unlessPresent(() -> {
      if (tree.copy() instanceof Statement.Unreadable unreadable) {
        throw StatementRunner.syntaxError(unreadable);
      }
      Definition.StageLink stage = null;
      if (tree.copy() instanceof Dml.Load load) {
        stage = stageOf(load, creation);
      } else if (!(tree.copy() instanceof Statement.Unsupported)) {
        throw ErrorCode.COMPILATION.at(
            tree.copy().span(), "A pipe's definition must be a COPY INTO a table.");
      }
      Map<String, String> settings = creation.settings();
      boolean paused = Boolean.parseBoolean(settings.remove(Pipe.PAUSED));
      var pipe =
          new Definition.Pipe(
              Code.of(tree.copy()), stage, paused ? session.clock().now() : null, false);
      CatalogObject altered = creation.altered();
      creation.finish(altered == null ? pipe : PipeDdl.altered(altered, pipe, settings), settings);
    });
  }

  /** Checks a pipe's COPY, and gives the named stage that it reads, if it reads one. */
  private Definition.@Nullable StageLink stageOf(Dml.Load load, Creation creation) {
    for (Property option : load.options()) {
      String name = option.name().text();
      if (NOT_IN_PIPES.contains(name)
          || (name.equals("ON_ERROR")
              && option.value().text().equalsIgnoreCase("ABORT_STATEMENT"))) {
        throw ErrorCode.COMPILATION.at(
            option.span(), "Invalid copy option for a pipe: " + option.span().text());
      }
    }
    unlessUnsupported(creation, context -> new Loader(load, true, context).options().pattern());
    Location from = load.from();
    return from.kind() == Location.Kind.STAGE
        ? Definition.StageLink.of(
            Stage.at(from, Stage.Use.READ, namesIn(creation.container()), session).owner())
        : null;
  }

  public Result externalTable(Create.Table tree) {
    var creation = new Creation(session, tree.header());
    return creation.unlessPresent(() -> {
      Map<String, String> settings = creation.settings();
      var options = new Options(settings);
      for (String required : List.of("LOCATION", "FILE_FORMAT")) {
        if (!options.has(required)) {
          throw ErrorCode.COMPILATION.error("Missing option(s): [" + required + "]");
        }
      }
      List<Column> columns = externalColumns(tree);
      String unsupported =
          unlessUnsupported(
              creation,
              context -> {
                Stage stage =
                    Stage.at(
                        Parser.location(options.text("LOCATION", "")),
                        Stage.Use.READ,
                        context.names(),
                        session);
                if (!stage.isExternal()) {
                  throw ErrorCode.COMPILATION.error(
                      "Cannot use internal stage "
                          + stage.owner().name()
                          + " as the location for an external table.");
                }
                columns.forEach(column -> FileTables.valueOf(column, context));
                options.pattern();
                FileFormat.chosen(options, stage, null, context.names(), session);
                for (String feature : List.of("PARTITION_TYPE", "TABLE_FORMAT")) {
                  if (options.has(feature)) {
                    throw SqlException.unsupported("external tables with a " + feature);
                  }
                }
              });
      unsupported = unsupported != null ? unsupported : tree.unsupported();
      CatalogObject table =
          creation.finish(
              unsupported == null ? tracked(columns) : new Definition.Unsupported(unsupported),
              settings);
      if (unsupported == null && options.flag("REFRESH_ON_CREATE", true)) {
        new FileRegister(table, session).refresh("");
      }
    });
  }

  /** A column's expression is kept where a table's column keeps its default. */
  private List<Column> externalColumns(Create.Table tree) {
    List<Column> columns = new ArrayList<>(List.of(Column.plain("VALUE", SqlType.VARIANT, 0)));
    for (ColumnDefinition column : tree.columns()) {
      if (column.computed() == null) {
        throw ErrorCode.COMPILATION.at(
            column.span(),
            "External table column " + column.name().text() + " must have a defining expression.");
      }
      columns.add(
          Column.plain(
                  column.name().text(), TableColumns.declaredType(column, session), columns.size())
              .withDefault(Code.of(column.computed())));
    }
    TableColumns.requireDistinct(columns.stream().map(Column::name).toList());
    return List.copyOf(columns);
  }

  /** ALTER ... REFRESH. */
  public Result refresh(CatalogObject object, Alteration.Refresh refresh, Ingestion ingestion) {
    Options options = Options.of(refresh.options(), session);
    if (object.kind() == ObjectKind.PIPE) {
      return ingestion.pipe(object).refresh(options);
    } else if (object.definition() instanceof Definition.Unsupported(String feature)) {
      throw SqlException.unsupported(feature);
    }
    return ingestion.refresh(
        object, options.allowing("SUBPATH").text("SUBPATH", refresh.path()), session);
  }

  private TableDefinition tracked(List<Column> columns) {
    return TableDefinition.of(columns, TableDefinition.Persistence.PERMANENT, session.clock().now())
        .withTracking(session.storage().now());
  }

  /**
   * Binds something in the new object's schema. Gives the feature, if any, that is not simulated.
   */
  private @Nullable String unlessUnsupported(Creation creation, Consumer<QueryContext> check) {
    NameContext before = session.context();
    session.use(namesIn(creation.container()).context());
    try {
      check.accept(QueryBinder.contextOf(new Binding(session)));
      return null;
    } catch (SqlException error) {
      return error.feature().orElseThrow(() -> error);
    } finally {
      session.use(before);
    }
  }

  private Resolver namesIn(CatalogObject schema) {
    return new Resolver(
        session.catalog(),
        session.account().access(),
        session.context().in(schema.parent().name(), schema.name()));
  }
}
