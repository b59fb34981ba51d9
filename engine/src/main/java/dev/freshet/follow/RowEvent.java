package dev.freshet.follow;

import dev.freshet.account.session.StatementTracer;
import dev.freshet.catalog.CatalogObject;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a version of a row. {@link Narrator} puts it into words.
 *
 * @param object the table or the stream, whose name at that time is {@code name}
 * @param work absent if no statement did it
 * @param attempt the id of the task run that did it, or 0
 * @param detail what the kind leaves open, such as an error or the columns that changed
 */
record RowEvent(
    long time,
    RowStory.Kind kind,
    RowVersion version,
    CatalogObject object,
    String name,
    StatementTracer.@Nullable Work work,
    long attempt,
    String detail) {
  RowEvent at(long when) {
    return new RowEvent(when, kind, version, object, name, work, attempt, detail);
  }

  RowEvent as(RowStory.Kind other) {
    return new RowEvent(time, other, version, object, name, work, attempt, detail);
  }
}
