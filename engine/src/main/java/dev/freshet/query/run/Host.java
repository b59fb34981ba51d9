package dev.freshet.query.run;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.query.expr.Operand;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.storage.Position;
import dev.freshet.storage.Storage;
import dev.freshet.storage.Transaction;
import dev.freshet.value.Conventions;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The session that a statement is bound in and runs in. */
public interface Host {
  /** Notes that an undocumented rule has just decided something. */
  void assume(Assumption rule);

  Resolver names();

  /** The value of an expression that needs no row. */
  TypedValue constant(Expr expr);

  /** The parts of a name, with IDENTIFIER worked out. */
  List<String> name(Name name);

  Storage storage();

  Clock clock();

  /** What CURRENT_TIMESTAMP gives in a statement that starts now. */
  default long statementTime() {
    return clock().now();
  }

  ZoneId zone();

  /** The open transaction, or else one that only reads what is committed. */
  Transaction readingTransaction();

  RandomGenerator random();

  boolean isEnabled(Setting parameter);

  /** A Scripting variable, or a field of a loop's row as "ROW.FIELD". Null if there is none. */
  @Nullable TypedValue variable(String name);

  /** A SQL variable. Fails if there is none. */
  TypedValue sessionVariable(String name);

  /** Binds a function that asks about the session or the account. Null if none has that name. */
  @Nullable Operand sessionFunction(String name, List<Operand> arguments);

  FunctionRunner functions();

  /** The rows of a table function such as TASK_HISTORY. Null if none has that name. */
  @Nullable SystemRelation systemFunction(List<String> name, Supplier<Arguments> arguments);

  /** The rows of a view such as those of ACCOUNT_USAGE. Null if none has that name. */
  @Nullable SystemRelation systemView(List<String> name);

  /** The session's formats and weeks. A plan serves only the ones that it was bound under. */
  Conventions conventions();

  /** In the condition of an alert on new data, where the rows that it has not seen begin. */
  @Nullable Position newRowsSince();

  /** The point just before, or just after, a statement took effect. */
  Position positionOf(String queryId, boolean before);

  /** Hears that a COPY has committed its work on a file. */
  void fileLoaded(CatalogObject table, FileReport report);

  /** Hears that a COPY has written a file. Few runs ask what is in it. */
  void fileUnloaded(Supplier<UnloadedFile> file);
}
