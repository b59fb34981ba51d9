package dev.freshet.verdict;

import java.util.Locale;

/** The three ways in which a judgement ends. A later one outranks an earlier. */
public enum Outcome {
  /** Freshet ran the pipeline, and saw it do no harm. */
  PASSED,
  /** It could not tell. */
  INCONCLUSIVE,
  /** It saw harm. */
  FAILED;

  /** As text, JSON and the window spell it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
