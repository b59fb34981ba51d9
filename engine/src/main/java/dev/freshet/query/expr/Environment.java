package dev.freshet.query.expr;

import dev.freshet.value.Conventions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** What an expression may know beyond its row. */
public interface Environment {
  /** The session's TIMEZONE. */
  ZoneId zone();

  /** The session's formats and weeks. */
  Conventions conventions();

  /** When the statement started, on the virtual clock. */
  Instant now();

  /** The seeded random source of the session. */
  RandomGenerator random();

  /** State that lasts for one execution of a statement, such as the counter of a SEQ4 call. */
  <T> T statementState(Object owner, Supplier<T> initial);
}
