package dev.freshet.account.scripting;

import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Script;

/** A jump that leaves statements unfinished. Where none is under way, null stands in its place. */
sealed interface Jump {
  record Returned(TypedValue value) implements Jump {}

  record ReturnedTable(Result rows) implements Jump {}

  record Jumped(Script.Jump jump) implements Jump {}
}
