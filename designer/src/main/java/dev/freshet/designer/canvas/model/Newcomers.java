package dev.freshet.designer.canvas.model;

import dev.freshet.themes.KindIcon;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the cards that were added during a look at part of a design, which must not vanish. */
final class Newcomers {

  private final Set<String> known;

  Newcomers(Diagram whole) {
    known = whole.cards().stream().map(Card::id).collect(Collectors.toSet());
  }

  /** Feeds come and go with the choice of scenario. */
  boolean include(Card card) {
    return !known.contains(card.id()) && card.icon() != KindIcon.FEED;
  }
}
