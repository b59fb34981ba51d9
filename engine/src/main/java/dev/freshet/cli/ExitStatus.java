package dev.freshet.cli;

import dev.freshet.verdict.Verdict;

/** How a command ends. */
final class ExitStatus {
  static final int OK = 0;
  static final int PIPELINE_AT_FAULT = 1;
  static final int BAD_INPUT = 2;
  static final int BUG = 3;
  static final int INCONCLUSIVE = 4;

  /** What a shell reports after Ctrl+C. */
  static final int INTERRUPTED = 130;

  private ExitStatus() {}

  static int of(Verdict verdict) {
    return switch (verdict.outcome()) {
      case PASSED -> OK;
      case FAILED -> PIPELINE_AT_FAULT;
      case INCONCLUSIVE -> INCONCLUSIVE;
    };
  }
}
