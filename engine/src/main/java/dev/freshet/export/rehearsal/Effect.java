package dev.freshet.export.rehearsal;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Span;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one statement of a script acted on.
 *
 * @param place where it is written
 * @param altered the objects that it made, changed or dropped, under their names before and after
 * @param switched the tasks that it only suspended or resumed
 * @param written the tables in which it changed rows
 * @param aimedAt the tables in which it would delete or update rows, whether or not it found any
 * @param missed the tables in which its own DELETE or UPDATE found no row
 * @param consumed the streams that it consumed
 */
record Effect(
    Span place,
    Set<ObjectId> altered,
    Set<ObjectId> switched,
    Set<ObjectId> written,
    Set<CatalogObject> aimedAt,
    Set<ObjectId> missed,
    Set<CatalogObject> consumed) {

  Effect(Span place) {
    this(
        place,
        new LinkedHashSet<>(),
        new LinkedHashSet<>(),
        new LinkedHashSet<>(),
        new LinkedHashSet<>(),
        new LinkedHashSet<>(),
        new LinkedHashSet<>());
  }

  /** All that it may have harmed, but for what it only suspended or resumed. */
  Stream<ObjectId> touched() {
    return Stream.of(altered.stream(), written.stream(), consumed.stream().map(ObjectId::of))
        .flatMap(ids -> ids);
  }

  boolean touches(ObjectId object) {
    return touched().anyMatch(object::isWithin);
  }
}
