package dev.freshet.query.run;

import org.jspecify.annotations.Nullable;

/**
 * How the load of one file went.
 *
 * @param location where its stage is, as LIST would print it
 * @param size as staged
 * @param bytes once unpacked, and multiplied by the scale of its feed, which is what a pipe is
 *     billed by
 */
public record FileReport(
    String location,
    String path,
    long size,
    long bytes,
    long rowsParsed,
    long rowsLoaded,
    long errors,
    long errorLimit,
    @Nullable Problem firstError) {

  /** What was wrong with a row, and where. */
  public record Problem(
      String code, String message, long line, long character, @Nullable String column) {}

  /** The outcomes, as COPY prints them. */
  public enum Status {
    LOADED,
    PARTIALLY_LOADED,
    LOAD_FAILED
  }

  public Status status() {
    return errors == 0
        ? Status.LOADED
        : rowsLoaded > 0 ? Status.PARTIALLY_LOADED : Status.LOAD_FAILED;
  }
}
