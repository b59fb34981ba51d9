package dev.freshet.designer.canvas.model;

import org.jspecify.annotations.Nullable;

/**
 * A link being drawn, with one end fixed on a card.
 *
 * @param forwards whether the fixed end is where the link starts
 * @param replaces the link whose end was picked up, if any
 */
public record Wire(String anchor, boolean forwards, @Nullable Link replaces) {
  public String from(String loose) {
    return forwards ? anchor : loose;
  }

  public String to(String loose) {
    return forwards ? loose : anchor;
  }
}
