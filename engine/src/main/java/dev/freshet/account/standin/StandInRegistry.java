package dev.freshet.account.standin;

import dev.freshet.query.run.FunctionStandIn;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An account's stand-ins, by the full name of what they stand in for. One serves every overload.
 */
public final class StandInRegistry {
  private final Map<Target, StandIn> bodies = new HashMap<>();
  private final Map<String, FunctionStandIn> functions = new HashMap<>();
  private final Set<Target> empty = new HashSet<>();

  private record Target(ObjectKind kind, String name) {}

  /** Gives one to a procedure or a task. */
  public void give(ObjectKind kind, String name, StandIn standIn) {
    bodies.put(new Target(kind, name), standIn);
    setEmpty(kind, name, StandIn.runsNoSql(standIn.statements()));
  }

  /** Gives one to a function, which may be one of Snowflake's. */
  public void give(String function, FunctionStandIn standIn) {
    functions.put(function, standIn);
    setEmpty(
        ObjectKind.FUNCTION,
        function,
        standIn.body() == null || FunctionStandIn.isNull(standIn.body()));
  }

  /** Says whether what runs under a name is a stand-in that does nothing. */
  public void setEmpty(ObjectKind kind, String name, boolean doesNothing) {
    if (doesNothing) {
      empty.add(new Target(kind, name));
    } else {
      empty.remove(new Target(kind, name));
    }
  }

  public boolean isEmpty(ObjectKind kind, String name) {
    return empty.contains(new Target(kind, name));
  }

  public @Nullable StandIn of(ObjectKind kind, String name) {
    return bodies.get(new Target(kind, name));
  }

  public @Nullable FunctionStandIn ofFunction(String name) {
    return functions.get(name);
  }
}
