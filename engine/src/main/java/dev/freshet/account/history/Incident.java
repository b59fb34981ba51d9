package dev.freshet.account.history;

import dev.freshet.diagnostic.SqlException;
import org.jspecify.annotations.Nullable;

/**
 * Something that raised no error, and yet keeps a run from being what it would be in Snowflake, or
 * from being sound.
 *
 * @param subject the full name of the pipe, stand-in or system view
 * @param runner the full name of the task or alert that met it, if one did
 */
public record Incident(Kind kind, String subject, @Nullable String runner, String message) {
  /** The kinds of incident. */
  public enum Kind {
    /** Work that nobody waits for, such as a pipe's, met a limit of Freshet. */
    NOT_SIMULATED,
    /** Such work met an error. */
    LOAD_FAILED,
    /** A stand-in that does nothing was called. */
    EMPTY_STAND_IN,
    /** A system view was read, of whose rows Freshet has none or only some. */
    UNKNOWN_ROWS
  }

  /** That of work that nobody waits for, which ended with an error. */
  public static Incident of(String subject, String what, SqlException error) {
    return new Incident(
        error.kind() == SqlException.Kind.UNSUPPORTED ? Kind.NOT_SIMULATED : Kind.LOAD_FAILED,
        subject,
        null,
        what + " " + error.getMessage());
  }
}
