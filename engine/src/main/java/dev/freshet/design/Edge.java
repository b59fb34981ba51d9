package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.tree.ObjectKind;
import org.jspecify.annotations.Nullable;

/**
 * A link between two objects or ghosts, in the direction that data or control flows.
 *
 * @param via the view, procedure or graph object whose text makes the link, if it is not direct
 */
public record Edge(ObjectId from, ObjectId to, Kind kind, @Nullable ObjectId via) {
  /** What a link means. */
  public enum Kind {
    /** From a task to its child. */
    AFTER,
    /** From a root to its finalizer. */
    FINALIZER,
    /** From a stream to a task whose WHEN tests it. */
    TRIGGER,
    /** From a table or view to a stream on it. */
    SOURCE,
    /** From a stream to a task that moves its offset. */
    CONSUME,
    READ,
    WRITE,
    /** From a procedure to a task that calls it. */
    CALL
  }

  public Edge(ObjectId from, ObjectId to, Kind kind) {
    this(from, to, kind, null);
  }

  /** The object whose SQL makes the link. */
  public ObjectId owner() {
    if (via != null && via.family() == ObjectKind.TASK_GRAPH) {
      return via;
    }
    return kind == Kind.WRITE ? from : to;
  }

  public boolean ordersTasks() {
    return kind == Kind.AFTER || kind == Kind.FINALIZER;
  }
}
