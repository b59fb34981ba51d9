package dev.freshet.catalog;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Commit;
import dev.freshet.storage.Offset;
import dev.freshet.storage.Position;
import dev.freshet.storage.Storage;
import dev.freshet.storage.StreamData;
import dev.freshet.storage.TableData;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A stream with its offset and its sources: whether it can be read, and whether it has data. */
public final class ChangeStream {
  private final Catalog catalog;
  private final Storage storage;
  private final CatalogObject object;
  private final StreamDefinition definition;
  private final StreamData data;
  private final CatalogObject source;
  private final List<CatalogObject> dependencies = new ArrayList<>(1);
  private final List<CatalogObject> tables = new ArrayList<>(1);

  public ChangeStream(Catalog catalog, Storage storage, CatalogObject object) {
    if (object.definition() instanceof Definition.Unsupported(String feature)) {
      throw SqlException.unsupported(feature);
    }
    this.catalog = catalog;
    this.storage = storage;
    this.object = object;
    this.definition = (StreamDefinition) object.definition();
    this.data = storage.stream(object.id());
    this.source = catalog.get(definition.source());
    for (long id : definition.dependencies()) {
      CatalogObject under = catalog.get(id);
      dependencies.add(under);
      if (under.holdsRows()) {
        tables.add(under);
      }
    }
  }

  /** The account's streams, but for those on sources that are not simulated. */
  public static List<ChangeStream> all(Catalog catalog, Storage storage) {
    return catalog.live(ObjectKind.STREAM).stream()
        .filter(stream -> stream.definition() instanceof StreamDefinition)
        .map(stream -> new ChangeStream(catalog, storage, stream))
        .toList();
  }

  public CatalogObject object() {
    return object;
  }

  public CatalogObject source() {
    return source;
  }

  /** The source if it is a table, or else the tables under it. */
  public List<CatalogObject> tables() {
    return tables;
  }

  public boolean appendOnly() {
    return definition.appendOnly();
  }

  public StreamData data() {
    return data;
  }

  public Offset offset() {
    return data.offset();
  }

  /** Whether the source, or something under it, was dropped or replaced. */
  public boolean isBroken() {
    // Asked several times at each tick, where a stream pipeline shows in the profile.
    for (CatalogObject dependency : dependencies) {
      if (dependency.isDropped()) {
        return true;
      }
    }
    return false;
  }

  public long staleAfter() {
    boolean secure = source.definition() instanceof Definition.View view && view.secure();
    long shortest = Long.MAX_VALUE - offset().renewedAt();
    for (CatalogObject table : tables) {
      shortest =
          Math.min(shortest, secure ? Retention.millis(table) : Retention.extendedMillis(table));
    }
    return offset().renewedAt() + shortest;
  }

  public boolean isExpired() {
    return offset().expired() || storage.now().time() > staleAfter();
  }

  public boolean isStale() {
    return isBroken() || isExpired();
  }

  /** Why a broken stream cannot be read. */
  public SqlException breakage() {
    CatalogObject lost =
        dependencies.stream().filter(CatalogObject::isDropped).findFirst().orElseThrow();
    SqlException error;
    if (lost == source || lost.kind() != ObjectKind.TABLE) {
      error =
          ErrorCode.STREAM_SOURCE_DROPPED.error(
              "Base table '"
                  + lost.fullName()
                  + "' dropped, cannot read from stream '"
                  + object.name()
                  + "'");
    } else if (successorOf(lost).isPresent()) {
      error = Retention.untracked(lost);
    } else {
      error =
          Resolver.missing("Object", lost.fullName())
              .prefixed("Failure during expansion of view '" + source.name() + "': ");
    }
    return error.withHint("A stream follows the object, not its name. Create the stream again.");
  }

  /**
   * Turns tracking on in the new tables that have the names of those which a view has lost, and, if
   * nothing was pending, follows them from now on. Gives false unless each lost table has such a
   * successor.
   */
  public boolean followNewTables() {
    List<CatalogObject> present =
        dependencies.stream()
            .flatMap(under -> under.isDropped() ? successorOf(under).stream() : Stream.of(under))
            .toList();
    if (source.isDropped() || present.size() < dependencies.size() || isExpired()) {
      return false;
    }
    for (CatalogObject under : present) {
      if (under.holdsRows() && under.table().trackedSince() == null) {
        catalog.redefine(under, under.table().withTracking(storage.now()));
      }
    }
    if (!hasChanges(Long.MAX_VALUE)) {
      catalog.redefine(
          object,
          new StreamDefinition(
              source.id(), appendOnly(), present.stream().map(CatalogObject::id).toList()));
      storage.moveOffset(data, new Offset(storage.now(), storage.now().time(), false, false), 0);
    }
    return true;
  }

  private Optional<CatalogObject> successorOf(CatalogObject lost) {
    return lost.kind() != ObjectKind.TABLE || lost.parent().isDropped()
        ? Optional.empty()
        : catalog.find(lost.parent(), ObjectKind.TABLE, lost.name(), 0).stream()
            .filter(found -> found.kind() == ObjectKind.TABLE && found.holdsRows())
            .findFirst();
  }

  /** Whether the stream still follows what it did when this was made. */
  public boolean isCurrent() {
    return object.definition() == definition;
  }

  public void requireReadable() {
    if (isBroken()) {
      throw breakage();
    }
    if (isExpired()) {
      throw ErrorCode.TIME_TRAVEL.error(
          "Stream '" + object.name() + "' is stale and must be recreated.");
    }
    for (CatalogObject table : tables) {
      Retention.requireTracking(table, offset().position());
    }
  }

  /**
   * Answers SYSTEM$STREAM_HAS_DATA. It looks at versions, not rows, so changes that cancel out
   * still count. An answer of false keeps the stream from going stale.
   */
  public boolean hasData(Position readPoint) {
    if (isBroken() && followNewTables()) {
      return false;
    }
    requireReadable();
    if (hasChanges(readPoint.commit())) {
      return true;
    }
    Offset renewed =
        new Offset(offset().position(), offset().renewedAt(), false, false).consumedUpTo(readPoint);
    storage.moveOffset(data, renewed, 0);
    return false;
  }

  private boolean hasChanges(long upTo) {
    Offset offset = offset();
    long from = offset.position().commit();
    for (CatalogObject table : tables) {
      TableData rows = storage.table(table.id());
      if (offset.initialRows()
          && rows.versionAt(from).filter(version -> version.rowCount() > 0).isPresent()) {
        return true;
      }
      for (Commit commit : rows.commits(from, upTo)) {
        if (!appendOnly() || commit.rowCount() > 0 || mayInsert(commit)) {
          return true;
        }
      }
      // A view may read the table's error table.
      if (table != source
          && storage
              .errorsOf(table.id())
              .filter(errors -> !errors.commits(from, upTo).isEmpty())
              .isPresent()) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayInsert(Commit commit) {
    return commit.changes().stream().anyMatch(change -> change.before() == null);
  }
}
