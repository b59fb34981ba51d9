package dev.freshet.account.dispatch;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.alert.AlertDdl;
import dev.freshet.account.ddl.PropertyReader;
import dev.freshet.account.ddl.Renames;
import dev.freshet.account.ddl.Targets;
import dev.freshet.account.dynamic.DynamicDdl;
import dev.freshet.account.ingest.FileDdl;
import dev.freshet.account.ingest.Pipe;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionParameters;
import dev.freshet.account.stream.StreamDdl;
import dev.freshet.account.system.Services;
import dev.freshet.account.table.TableAlters;
import dev.freshet.account.table.TableCreation;
import dev.freshet.account.task.GraphDdl;
import dev.freshet.account.task.TaskCommands;
import dev.freshet.account.task.TaskDdl;
import dev.freshet.account.warehouse.Quota;
import dev.freshet.account.warehouse.Warehouses;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.Relations;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out ALTER. */
public final class Alters {
  private final Session session;
  private final Services services;
  private final Catalog catalog;

  Alters(Session session, Services services) {
    this.services = services;
    this.session = session;
    this.catalog = session.catalog();
  }

  Result run(Ddl.Alter alter) {
    if (alter.target().kind() == ObjectKind.USER) {
      return Result.status("Skipped ALTER USER, which changes nothing in a simulation.");
    }
    Optional<CatalogObject> found;
    try {
      found = Targets.find(alter.target(), alter.ifExists(), session);
    } catch (SqlException error) {
      if (error.code().equals(ErrorCode.WRONG_OBJECT_TYPE.code())
          && onlyAnnotatesDerivedTable(alter)) {
        for (Alteration each : alter.alterations()) {
          if (each instanceof Alteration.ColumnComment) {
            apply(
                session.names().relation(session.name(requireNonNull(alter.target().name()))),
                each,
                List.of());
          }
        }
        return Result.success();
      }
      throw error;
    }
    if (found.isPresent() && alter.alterations().getFirst() instanceof Alteration.Refresh refresh) {
      session.names().require(privilegeFor(refresh, found.get()), found.get());
      return found.get().kind() == ObjectKind.DYNAMIC_TABLE
          ? new DynamicDdl(session, services.dynamicTables()).refresh(found.get())
          : new FileDdl(session).refresh(found.get(), refresh, services.ingestion());
    }
    found.ifPresent(object -> {
      List<Alteration> ofColumns = new ArrayList<>();
      alter.alterations().forEach(alteration -> apply(object, alteration, ofColumns));
      if (!ofColumns.isEmpty()) {
        new TableAlters(session, object).apply(ofColumns);
      }
    });
    return Result.success();
  }

  /** A view's column takes a comment, and a dynamic table a key too, which is not enforced. */
  private boolean onlyAnnotatesDerivedTable(Ddl.Alter alter) {
    Name name = alter.target().name();
    if (name == null || alter.target().kind() != ObjectKind.TABLE) {
      return false;
    }
    Alteration change = alter.alterations().getFirst();
    return session
        .names()
        .find(ObjectKind.TABLE, session.name(name))
        .filter(object ->
            switch (change) {
              case Alteration.ColumnComment _, Alteration.Clustering _ -> isDerived(object);
              case Alteration.Other other -> other.harmless() && isDerived(object);
              case Alteration.AddConstraint _, Alteration.DropKey _ ->
                  object.kind() == ObjectKind.DYNAMIC_TABLE;
              default -> false;
            })
        .isPresent();
  }

  private static boolean isDerived(CatalogObject relation) {
    return relation.kind() != ObjectKind.TABLE && relation.kind() != ObjectKind.STREAM;
  }

  private static String privilegeFor(Alteration alteration, CatalogObject object) {
    boolean operates =
        switch (alteration) {
          case Alteration.Resume _, Alteration.Suspend _, Alteration.CommitGraph _ -> true;
          case Alteration.Refresh _ ->
              object.kind() == ObjectKind.PIPE || object.kind() == ObjectKind.DYNAMIC_TABLE;
          default ->
              PropertyReader.touches(alteration, Setting.PIPE_EXECUTION_PAUSED)
                  || (object.kind() == ObjectKind.DYNAMIC_TABLE
                      && Stream.of(Setting.TARGET_LAG, Setting.WAREHOUSE, Setting.SCHEDULER)
                          .anyMatch(name -> PropertyReader.touches(alteration, name)));
        };
    if (alteration instanceof Alteration.Refresh && object.kind() == ObjectKind.STAGE) {
      return object.property(Setting.URL) == null ? "WRITE" : Access.USAGE;
    }
    return operates
        ? "OPERATE"
        : object.kind() == ObjectKind.WAREHOUSE ? "MODIFY" : Access.OWNERSHIP;
  }

  private void comment(CatalogObject derived, Alteration.ColumnComment change) {
    String name = change.column().text();
    if (derived.definition() instanceof Definition.View view) {
      catalog.redefine(derived, view.withComment(name, change.text()));
    } else if (derived.definition() instanceof TableDefinition table) {
      catalog.redefine(
          derived,
          table.withColumns(
              table.columns().stream()
                  .map(column ->
                      column.name().equals(name) ? column.withComment(change.text()) : column)
                  .toList()));
    }
  }

  private void apply(CatalogObject object, Alteration alteration, List<Alteration> ofColumns) {
    session.names().require(privilegeFor(alteration, object), object);
    switch (alteration) {
      case Alteration.Tags _ -> {}
      case Alteration.ColumnComment change when object.kind() != ObjectKind.TABLE ->
          comment(object, change);
      case Alteration.Other other -> requireHarmless(other, object);
      case Alteration.Clustering(Span key) -> cluster(object, key);
      case Alteration any when object.kind() == ObjectKind.TASK_GRAPH ->
          new GraphDdl(session, services.tasks()).alter(object, any);
      case Alteration.Resume _ when object.kind() == ObjectKind.TASK ->
          new TaskCommands(session, services.tasks()).setStarted(object, true);
      case Alteration.Suspend _ when object.kind() == ObjectKind.TASK ->
          new TaskCommands(session, services.tasks()).setStarted(object, false);
      case Alteration any when object.kind() == ObjectKind.TASK ->
          new TaskDdl(session).alter(object, any);
      case Alteration any when object.kind() == ObjectKind.ALERT ->
          new AlertDdl(session).alter(object, any);
      case Alteration.ExecuteAs _ -> {}
      case Alteration.SetProperties _, Alteration.UnsetProperties _ -> set(object, alteration);
      case Alteration.Rename _ when object.kind() == ObjectKind.STREAM ->
          throw Targets.inapplicable(object);
      case Alteration.Rename rename -> Renames.rename(object, rename, session);
      case Alteration.Swap swap -> Renames.swap(object, swap, session);
      case Alteration.Frozen frozen when isDynamic(object) ->
          new DynamicDdl(session, services.dynamicTables()).freeze(object, frozen.condition());
      case Alteration.Resume _ when isDynamic(object) -> services.dynamicTables().resume(object);
      case Alteration.Suspend _ when isDynamic(object) ->
          services.dynamicTables().of(object).suspend(DynamicDdl.BY_USER);
      case Alteration.Resume resume when object.kind() == ObjectKind.WAREHOUSE ->
          services.warehouses().resume(object, resume.ifSuspended());
      case Alteration.Suspend _ when object.kind() == ObjectKind.WAREHOUSE ->
          services.warehouses().suspend(object);
      default -> {
        if (object.kind() == ObjectKind.TABLE) {
          ofColumns.add(alteration);
        } else if (!(object.definition() instanceof Definition.Unsupported)) {
          throw Targets.inapplicable(object);
        }
      }
    }
  }

  private void cluster(CatalogObject table, @Nullable Span key) {
    Map<String, String> settings = new TreeMap<>(table.state().properties());
    settings.compute(Property.CLUSTER_BY, (_, _) -> key == null ? null : key.text());
    catalog.update(table, table.state().withProperties(settings));
  }

  private static boolean isDynamic(CatalogObject object) {
    return object.kind() == ObjectKind.DYNAMIC_TABLE && object.holdsRows();
  }

  private static void requireHarmless(Alteration.Other other, CatalogObject object) {
    if (!other.harmless() && !(object.definition() instanceof Definition.Unsupported)) {
      throw SqlException.unsupported(other.feature());
    }
  }

  private void set(CatalogObject object, Alteration alteration) {
    Map<String, String> settings =
        PropertyReader.altered(object.state().properties(), alteration, session, object.kind());
    if (object.kind() == ObjectKind.STREAM && !Set.of("COMMENT").containsAll(settings.keySet())) {
      throw ErrorCode.INVALID_PROPERTY.error(
          "Only the comment and the tags of a stream can be altered.");
    }
    if (object.kind() != ObjectKind.PIPE && Boolean.parseBoolean(settings.get(Pipe.PAUSED))) {
      throw SqlException.unsupported("pausing all pipes at once")
          .withHint("Pause each with ALTER PIPE.");
    }
    if (object.kind() == ObjectKind.RESOURCE_MONITOR) {
      Quota.of(settings, object.state().createdOn(), session.zone());
    } else if (object.kind() == ObjectKind.WAREHOUSE) {
      if (PropertyReader.touches(alteration, Setting.RESOURCE_CONSTRAINT)
          && !PropertyReader.touches(alteration, Setting.GENERATION)) {
        settings.remove("GENERATION");
      }
      Warehouses.requireGeneration(settings);
    } else if (object.kind() == ObjectKind.ACCOUNT) {
      settings.forEach(SessionParameters::requireSimulated);
    }
    if (PropertyReader.touches(alteration, Setting.DATA_RETENTION_TIME_IN_DAYS)
        || PropertyReader.touches(alteration, Setting.MAX_DATA_EXTENSION_TIME_IN_DAYS)) {
      session.account().housekeeping().beforeRetentionChanges();
    }
    if (object.kind() == ObjectKind.STAGE || object.kind() == ObjectKind.FILE_FORMAT) {
      settings = new FileDdl(session).checked(object.kind(), settings, object.parent());
    } else if (isDynamic(object)) {
      settings =
          new DynamicDdl(session, services.dynamicTables()).changed(object, alteration, settings);
    } else if (object.kind() == ObjectKind.PIPE
        && PropertyReader.touches(alteration, Setting.PIPE_EXECUTION_PAUSED)) {
      services
          .ingestion()
          .pipe(object)
          .setPaused(Boolean.parseBoolean(settings.remove(Pipe.PAUSED)));
    }
    Definition definition = object.definition();
    if (PropertyReader.touches(alteration, Setting.CHANGE_TRACKING)) {
      settings.putIfAbsent("CHANGE_TRACKING", "false");
    }
    if (definition instanceof TableDefinition table) {
      TableDefinition configured = TableCreation.configured(table, settings, session);
      definition =
          isDynamic(object)
              ? DynamicDdl.restamped(
                  object, configured.withStampSlot(table.stampSlot()), settings, session)
              : configured;
      TableAlters.dropErrorsUnlessLogged(object, settings, session);
    } else if (definition instanceof Definition.View
        && Boolean.parseBoolean(settings.get("CHANGE_TRACKING"))) {
      new StreamDdl(session).track(Relations.trackedUnder(object, session));
    }
    catalog.update(object, object.state().withDefinition(definition).withProperties(settings));
    if (object.kind() == ObjectKind.WAREHOUSE) {
      services.warehouses().defined(object, false);
    }
  }
}
