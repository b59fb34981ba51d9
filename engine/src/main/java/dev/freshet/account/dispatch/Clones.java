package dev.freshet.account.dispatch;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.dynamic.DynamicDdl;
import dev.freshet.account.dynamic.DynamicTables;
import dev.freshet.account.session.Session;
import dev.freshet.account.table.TableCreation;
import dev.freshet.account.task.TaskDdl;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.Retention;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.Constants;
import dev.freshet.query.bind.expression.Sequences;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Counter;
import dev.freshet.storage.Offset;
import dev.freshet.storage.Position;
import dev.freshet.storage.Storage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Carries out CREATE ... CLONE. */
final class Clones {
  private final Session session;
  private final DynamicTables dynamicTables;
  private final Catalog catalog;
  private final Storage storage;

  /** The copy of each object that this statement has cloned, by the id of the original. */
  private final Map<Long, CatalogObject> copies = new LinkedHashMap<>();

  /** The streams to copy once their sources have been. */
  private final List<CatalogObject> streams = new ArrayList<>();

  private boolean ignoresShortRetention;

  Clones(Session session, DynamicTables dynamicTables) {
    this.dynamicTables = dynamicTables;
    this.session = session;
    this.catalog = session.catalog();
    this.storage = session.storage();
  }

  Result create(Create.Clone tree) {
    var creation = new Creation(session, tree.header());
    ignoresShortRetention =
        tree.header().modifiers().contains(Create.Modifier.IGNORE_SHORT_RETENTION);
    return creation.unlessPresent(() -> {
      if (tree.header().kind() == ObjectKind.TABLE
          && session
              .names()
              .find(ObjectKind.TABLE, session.name(tree.source()))
              .filter(found -> found.kind() == ObjectKind.DYNAMIC_TABLE)
              .isPresent()) {
        throw SqlException.unsupported("cloning a dynamic table into a plain one");
      }
      CatalogObject source = session.object(tree.header().kind(), tree.source());
      session
          .names()
          .require(
              Catalog.namespaceOf(source.kind()) == ObjectKind.TABLE
                  ? "SELECT"
                  : source.kind() == ObjectKind.TASK ? "MONITOR" : Access.USAGE,
              source);
      Position at = tree.at() == null ? null : Constants.position(tree.at(), session);
      Map<String, String> settings = new TreeMap<>(source.state().properties());
      settings.putAll(creation.settings());
      if (source.kind() == ObjectKind.TASK) {
        new TaskDdl(session).cloneOf(source, creation, settings);
        return;
      }
      if (source.definition() instanceof StreamDefinition
          && new ChangeStream(catalog, storage, source).isBroken()) {
        throw ErrorCode.COMPILATION.error(
            "Table must be present to create/clone stream " + creation.name() + ".");
      }
      Definition definition = copyOf(source, at);
      if (definition instanceof TableDefinition table) {
        definition =
            table.withPersistence(TableCreation.persistence(tree.header(), creation.container()));
      }
      CatalogObject copy = creation.finish(definition, settings, source);
      if (definition instanceof StreamDefinition) {
        Offset offset = storage.stream(source.id()).offset();
        storage.createStream(
            copy.id(),
            new Offset(
                offset.position(),
                offset.position().time(),
                offset.initialRows(),
                offset.expired()));
        return;
      }
      fill(source, copy, at);
      relink();
      session.makeCurrent(copy);
    });
  }

  private Definition copyOf(CatalogObject source, @Nullable Position at) {
    return switch (source.definition()) {
      case TableDefinition table -> {
        if (at != null) {
          Retention.requireHistory(source, at.time(), session.clock().now());
        }
        DynamicDefinition dynamic = table.dynamic();
        yield table
            .withDynamic(
                dynamic == null
                    ? null
                    : dynamic.withActivation(
                        Activation.NEW.suspended(session.clock().now(), DynamicDdl.BY_USER)))
            .withHistoryFrom(session.clock().now())
            .withTracking(table.trackedSince() == null ? null : storage.now());
      }
      case TaskDefinition task -> task.withActivation(Activation.NEW).withVersion(null);
      case GraphDefinition graph -> graph.withState(Activation.NEW, null);
      case Definition.Alert alert ->
          new Definition.Alert(alert.condition(), alert.action(), Activation.NEW);
      case Definition.Pipe pipe ->
          new Definition.Pipe(pipe.copy(), null, session.clock().now(), false);
      default -> source.definition();
    };
  }

  private void fill(CatalogObject source, CatalogObject copy, @Nullable Position at) {
    copies.put(source.id(), copy);
    boolean hasRows = source.kind() != ObjectKind.STAGE;
    if (source.kind() == ObjectKind.DYNAMIC_TABLE && source.holdsRows()) {

      dynamicTables.of(copy).copyStateOf(dynamicTables.of(source));
      hasRows = dynamicTables.of(source).dataTimestamp() != null;
    }
    if (source.definition() instanceof TableDefinition table && hasRows) {
      storage.cloneTable(
          storage.table(source.id()),
          at == null ? Long.MAX_VALUE : at.commit(),
          storage.table(copy.id()));
      for (Column column : table.columns()) {
        if (column.identity() != null) {
          storage.set(
              new Counter(copy.id(), column.slot()),
              storage.peek(new Counter(source.id(), column.slot()), column.identity().start()));
        }
      }
    } else if (source.kind() == ObjectKind.SEQUENCE) {
      storage.set(
          Sequences.counterOf(copy),
          storage.peek(Sequences.counterOf(source), Sequences.setting(source, "START")));
    }
    for (CatalogObject child : catalog.childrenOf(source)) {
      if (child.kind() == ObjectKind.EXTERNAL_TABLE || (at != null && isLeftOut(child, at))) {
        continue;
      }
      if (child.definition() instanceof StreamDefinition) {
        streams.add(child);
      } else {
        fill(child, copyInside(child, copyOf(child, at)), at);
      }
    }
  }

  private boolean isLeftOut(CatalogObject child, Position at) {
    if (ignoresShortRetention && child.definition() instanceof TableDefinition) {
      try {
        Retention.requireHistory(child, at.time(), session.clock().now());
      } catch (SqlException _) {
        return true;
      }
    }
    return child.state().createdOn() > at.time();
  }

  private CatalogObject copyInside(CatalogObject child, Definition definition) {
    ObjectState draft =
        catalog.draft(
            catalog.get(copyId(child.parent().id())),
            child.kind(),
            child.name(),
            child.owner(),
            definition);
    return catalog.create(
        draft
            .withProperties(child.state().properties())
            .withAccess(child.owner(), child.state().grants()),
        0);
  }

  /** Points the copies of tasks and streams at the copies of what their originals point at. */
  private void relink() {
    for (CatalogObject copy : copies.values()) {
      if (copy.definition() instanceof GraphDefinition graph) {
        catalog.redefine(copy, graph.following(this::copyId));
      } else if (copy.definition() instanceof TaskDefinition task) {
        catalog.redefine(
            copy,
            task.withLinks(
                task.predecessors().stream().map(this::copyId).toList(),
                task.finalizes() == null ? null : copyId(task.finalizes())));
      }
    }
    for (CatalogObject original : streams) {
      var stream = (StreamDefinition) original.definition();
      CatalogObject copy =
          copyInside(
              original,
              new StreamDefinition(
                  copyId(stream.source()),
                  stream.appendOnly(),
                  stream.dependencies().stream().map(this::copyId).toList()));
      storage.createStream(
          copy.id(), new Offset(storage.now(), session.clock().now(), false, false));
    }
  }

  private long copyId(long id) {
    CatalogObject copy = copies.get(id);
    return copy == null ? id : copy.id();
  }
}
