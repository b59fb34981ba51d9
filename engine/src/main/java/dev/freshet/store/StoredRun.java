package dev.freshet.store;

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

  public Verdict verdict() {
    return result.verdict();
  }
}
