package dev.freshet.scenario.model;

import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * A stand-in: SQL that runs in place of a procedure, a function or a task's body.
 *
 * @param arguments names for the arguments of one of Snowflake's functions
 * @param sql empty if it does nothing
 * @param takes how long a call or an attempt lasts at least
 */
public record StandInSetting(
    ObjectKind kind, String name, List<String> arguments, String sql, Duration takes)
    implements ScenarioPart {
  /** One that does nothing. */
  public static StandInSetting empty(ObjectKind kind, String name) {
    return new StandInSetting(kind, name, List.of(), "", Duration.ZERO);
  }

  /** The key that holds its name. */
  public String key() {
    return keyOf(kind);
  }

  public static String keyOf(ObjectKind kind) {
    return kind.keyword().toLowerCase(Locale.ROOT);
  }
}
