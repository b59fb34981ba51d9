package dev.freshet.store;

import dev.freshet.diagnostic.InputException;
import dev.freshet.verdict.Verdict;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An entry in the list of runs.
 *
 * @param number counts from 1 in a workspace, and is never given twice
 * @param createdAt by the real clock
 * @param bytes the room that it takes in the file
 */
public record StoredRun(
    long number,
    Instant createdAt,
    @Nullable String name,
    boolean pinned,
    long bytes,
    RunSetup setup,
    RunResult result) {

  /** The kind of the reason that marks a real account's history, and the name of its scenario. */
  public static final String REAL = "real";

  /** Whether it is the history of a real account, which has attempts and nothing else. */
  public boolean isReal() {
    return verdict().reasons().stream().anyMatch(reason -> reason.kind().equals(REAL));
  }

  /** Throws an {@link InputException} if it is real, and so has no rows. */
  public StoredRun requireSimulated() {
    if (isReal()) {
      throw new InputException(
          "Run " + number + " is real history, which has no rows. Choose a simulated run.");
    }
    return this;
  }

  /** Whether it is still being served, and so has neither a digest nor a bill yet. */
  public boolean isUnderWay() {
    return result.digest().isEmpty() && !isReal();
  }

  /** Its verdict in a word, or that it is real. */
  public String word() {
    return isReal() ? REAL : verdict().outcome().word();
  }

  public Verdict verdict() {
    return result.verdict();
  }
}
