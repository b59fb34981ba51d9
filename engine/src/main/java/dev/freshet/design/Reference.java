package dev.freshet.design;

import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.function.Predicate;

/**
 * A place where SQL names an object.
 *
 * @param span the last part of the name
 * @param searches whether the name also means a table of PUBLIC, if the target does not exist
 */
public record Reference(Use use, ObjectId target, Span span, boolean searches) {
  public Reference(Use use, ObjectId target, Span span) {
    this(use, target, span, false);
  }

  /** What the SQL does with the object. */
  public enum Use {
    AFTER,
    FINALIZE,
    /** Names it as the root of a graph object. */
    ROOT,
    /** Names it as the finalizer of a graph object. */
    FINALIZER,
    /** Tests a stream for data. */
    TEST,
    /** Puts a stream on it. */
    TRACK,
    READ,
    /** Reads it in a statement that writes, which consumes a stream. */
    READ_IN_DML,
    ADD_ROWS,
    /** Updates, deletes or truncates. */
    CHANGE_ROWS,
    CREATE,
    CALL,
    /** Any other use, such as a sequence, a warehouse, a grant or a column's qualifier. */
    MENTION
  }

  /** The reference to what its name finds along the search path, given the objects that exist. */
  public Reference among(Predicate<ObjectId> exists) {
    if (!searches || exists.test(target)) {
      return this;
    }
    ObjectId inPublic =
        ObjectId.of(
            ObjectKind.TABLE,
            List.of(target.parts().getFirst(), Catalog.PUBLIC_SCHEMA, target.name()));
    return exists.test(inPublic) ? new Reference(use, inPublic, span) : this;
  }

  /** Every reference in a statement and in those that it holds. */
  public static List<Reference> in(Statement statement, Scope scope) {
    return ReferenceFinder.find(statement, scope);
  }
}
