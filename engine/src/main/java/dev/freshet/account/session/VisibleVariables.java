package dev.freshet.account.session;

import dev.freshet.query.run.TypedValue;
import org.jspecify.annotations.Nullable;

/** The Scripting variables that a statement can name. */
public interface VisibleVariables {
  /** The value of a variable, or of a loop row's field as "ROW.FIELD". Null if there is none. */
  @Nullable TypedValue valueOf(String name);
}
