package dev.freshet.design.analysis;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;

/** Names variables as if they were columns, so that a value can be followed through them too. */
public final class VariableIds {
  static final String SET_TASK_RESULT = "SYSTEM$SET_RETURN_VALUE";
  static final String GET_TASK_RESULT = "SYSTEM$GET_PREDECESSOR_RETURN_VALUE";

  private static final ObjectId SHARED = ObjectId.of(ObjectKind.ACCOUNT, List.of("ACCOUNT"));

  /** What any task hands to its children. */
  static final ColumnId TASK_RESULT = new ColumnId(SHARED, GET_TASK_RESULT);

  private VariableIds() {}

  /** A session's variables belong to no one body. */
  static ColumnId of(ObjectId body, String name) {
    return new ColumnId(name.startsWith("$") ? SHARED : body, name);
  }

  static ColumnId resultOf(ObjectId procedure) {
    return new ColumnId(procedure, "");
  }

  public static boolean isVariable(ColumnId place) {
    return place.object().family() != ObjectKind.TABLE
        && place.object().family() != ObjectKind.STAGE;
  }
}
