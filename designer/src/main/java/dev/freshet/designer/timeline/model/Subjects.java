package dev.freshet.designer.timeline.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.designer.document.Labels;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;

/** Maps the full names in a run to the cards of the canvas. */
public final class Subjects {
  private Subjects() {}

  /** The id of a task in the selection. */
  public static String task(String fullName) {
    return of(ObjectKind.TASK, fullName);
  }

  public static String of(ObjectKind kind, String fullName) {
    return ObjectId.of(kind, Parser.name(fullName).texts()).key();
  }

  /** The id of a table, view or stream in the selection. */
  public static String relation(String fullName) {
    return of(ObjectKind.TABLE, fullName);
  }

  /** The name that its card shows. */
  public static String title(String fullName) {
    return Labels.name(Parser.name(fullName).last());
  }
}
