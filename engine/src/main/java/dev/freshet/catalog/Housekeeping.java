package dev.freshet.catalog;

import dev.freshet.storage.Offset;
import dev.freshet.storage.Storage;
import java.util.HashMap;
import java.util.Map;

/** Makes final what retention has let go of, and frees its memory. */
public final class Housekeeping {
  private static final int COMMITS_BETWEEN_SWEEPS = 2048;

  private final Catalog catalog;
  private final Storage storage;
  private long commits;

  public Housekeeping(Catalog catalog, Storage storage) {
    this.catalog = catalog;
    this.storage = storage;
  }

  /** Called before retention changes, since raising it brings nothing back. */
  public void beforeRetentionChanges() {
    expireStaleStreams();
    long now = storage.now().time();
    for (CatalogObject object : catalog.everything()) {
      if (object.definition() instanceof TableDefinition table
          && !object.isDropped()
          && Retention.earliest(object, now) > table.historyFrom()) {
        catalog.redefine(object, table.withHistoryFrom(Retention.earliest(object, now)));
      }
    }
  }

  /** Drops and frees what a connection made for itself. */
  public void connectionEnded(long connection) {
    for (CatalogObject object : catalog.everything()) {
      if (object.connection() == connection) {
        catalog.drop(object);
        catalog.forget(object);
        storage.discard(object.id());
      }
    }
  }

  public void committed() {
    if (++commits % COMMITS_BETWEEN_SWEEPS == 0) {
      sweep();
    }
  }

  private void sweep() {
    expireStaleStreams();
    Map<CatalogObject, Long> oldestOffsets = new HashMap<>();
    for (ChangeStream stream : ChangeStream.all(catalog, storage)) {
      if (!stream.isExpired()) {
        stream
            .tables()
            .forEach(table ->
                oldestOffsets.merge(table, stream.offset().position().commit(), Math::min));
      }
    }
    long now = storage.now().time();
    long earliestRead = now;
    for (CatalogObject object : catalog.everything()) {
      if (object.definition() instanceof TableDefinition) {
        long earliest = now - Retention.millis(object);
        Long droppedOn = object.state().droppedOn();
        if (droppedOn != null && droppedOn < earliest && !oldestOffsets.containsKey(object)) {
          storage.discard(object.id());
        } else {
          long needed =
              Math.min(
                  storage.positionAt(earliest).commit(),
                  oldestOffsets.getOrDefault(object, Long.MAX_VALUE));
          storage.table(object.id()).forgetUpTo(needed);
          storage.errorsOf(object.id()).ifPresent(errors -> errors.forgetUpTo(needed));
          earliestRead = Math.min(earliestRead, earliest);
        }
      }
    }
    storage.forgetTimesBefore(earliestRead);
    storage.forgetHiddenTableHistory();
  }

  private void expireStaleStreams() {
    for (ChangeStream stream : ChangeStream.all(catalog, storage)) {
      Offset offset = stream.offset();
      if (stream.isExpired() && !offset.expired()) {
        storage.moveOffset(
            stream.data(),
            new Offset(offset.position(), offset.renewedAt(), offset.initialRows(), true),
            0);
      }
    }
  }
}
