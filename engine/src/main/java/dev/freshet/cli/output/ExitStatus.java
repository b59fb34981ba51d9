package dev.freshet.cli.output;

import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Verdict;

/** How a command ends. */
public final class ExitStatus {
  public static final int OK = 0;
  public static final int PIPELINE_AT_FAULT = 1;
  public static final int BAD_INPUT = 2;
  public static final int BUG = 3;
  static final int INCONCLUSIVE = 4;

  /** What a shell reports after Ctrl+C. */
  public static final int INTERRUPTED = 130;

  private ExitStatus() {}

  public static int of(Verdict verdict) {
    return of(verdict.outcome());
  }

  public static int of(Outcome outcome) {
    return switch (outcome) {
      case PASSED -> OK;
      case FAILED -> PIPELINE_AT_FAULT;
      case INCONCLUSIVE -> INCONCLUSIVE;
    };
  }
}
