package dev.freshet.designer.canvas.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run says about a card.
 *
 * @param text such as "1,204 rows" or "Failed, retry 2"
 * @param lastRuns oldest first; the last few are drawn
 * @param onClick what a click on the text does, if anything
 */
public record CardStatus(String text, Tone tone, List<Mark> lastRuns, @Nullable Runnable onClick) {
  /** What the text is about, which gives it a glyph and a colour. */
  public enum Tone {
    PLAIN,
    RUNNING,
    SUSPENDED,
    WARNING,
    UNSIMULATED,
    FAILED
  }

  /** How one run ended. */
  public enum Mark {
    SUCCEEDED,
    FAILED,
    UNSIMULATED,
    RUNNING,
    SKIPPED
  }
}
