package dev.freshet.account.stream;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.bind.Constants;
import dev.freshet.query.bind.Relations;
import dev.freshet.query.run.Result;
import dev.freshet.query.stage.Stage;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.TimePoint;
import dev.freshet.storage.Offset;
import dev.freshet.storage.Position;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Creates streams, and turns change tracking on beneath them. */
public final class StreamDdl {
  private final Session session;

  public StreamDdl(Session session) {
    this.session = session;
  }

  public Result create(Create.ChangeStream tree) {
    CatalogObject source = session.object(tree.sourceKind(), tree.source());
    // A stream cannot outlive its source, so one on a temporary table is temporary too.
    var creation = new Creation(session, tree.header(), source.isTemporary());
    return creation.unlessPresent(() -> {
      Map<String, String> settings = creation.settings();
      boolean appendOnly = Boolean.parseBoolean(settings.remove("APPEND_ONLY"));
      boolean insertOnly = Boolean.parseBoolean(settings.remove("INSERT_ONLY"));
      boolean initialRows = Boolean.parseBoolean(settings.remove("SHOW_INITIAL_ROWS"));
      if (source.definition() instanceof Definition.Unsupported(String feature)) {
        creation.finish(new Definition.Unsupported("streams on " + feature), settings);
        return;
      }
      if (insertOnly != (source.kind() == ObjectKind.EXTERNAL_TABLE)) {
        throw ErrorCode.COMPILATION.error(
            insertOnly
                ? "Streams of type INSERT_ONLY can only be created on external tables or Iceberg"
                    + " tables with an external catalog integration."
                : "Streams on external tables must have INSERT_ONLY set to true.");
      }
      if (source.kind() == ObjectKind.STAGE) {
        Stage.of(source, "", session.storage()).requireDirectory(session);
        if (appendOnly || initialRows || tree.at() != null) {
          throw ErrorCode.COMPILATION.error(
              "A stream on a stage cannot have APPEND_ONLY, SHOW_INITIAL_ROWS, AT or BEFORE.");
        }
      } else if (appendOnly && (insertOnly || source.kind() == ObjectKind.DYNAMIC_TABLE)) {
        throw ErrorCode.COMPILATION.error(
            "Change tracking of type APPEND_ONLY is not supported on "
                + source.kind().keyword().toLowerCase(Locale.ROOT)
                + "s.");
      }
      if (source.definition() instanceof TableDefinition table
          && table.dynamic() != null
          && table.dynamic().mode() == DynamicDefinition.Mode.FULL) {
        throw ErrorCode.COMPILATION
            .error("Change tracking is not supported on dynamic tables with 'FULL' REFRESH_MODE.")
            .withHint(table.dynamic().reason());
      }
      session.names().require(Relations.privilegeToRead(source), source);
      List<CatalogObject> under = Relations.trackedUnder(source, session);
      var definition =
          new StreamDefinition(
              source.id(),
              appendOnly || insertOnly,
              under.stream().map(CatalogObject::id).toList());
      CatalogObject altered = creation.altered();
      if (altered != null) {
        if (!altered.definition().equals(definition)) {
          throw ErrorCode.COMPILATION.error("CREATE OR ALTER STREAM can change only the comment.");
        }
        creation.finish(definition, settings);
        return;
      }
      Position start = start(tree.at(), under);
      session
          .storage()
          .createStream(
              creation.finish(definition, settings).id(),
              new Offset(start, start.time(), initialRows, false));
    });
  }

  private Position start(@Nullable TimePoint at, List<CatalogObject> under) {
    if (at == null) {
      track(under);
      return session.storage().now();
    }
    return Constants.startOfChanges(
        at, under.stream().filter(CatalogObject::holdsRows).toList(), session);
  }

  public void track(List<CatalogObject> objects) {
    for (CatalogObject object : objects) {
      if (object.definition() instanceof TableDefinition table && table.trackedSince() == null) {
        if (table.dynamic() == null) {
          session.names().require(Access.OWNERSHIP, object);
        }
        session.catalog().redefine(object, table.withTracking(session.storage().now()));
      }
    }
  }
}
