package dev.freshet.designer.canvas.model;

import dev.freshet.themes.KindIcon;

/** A kind of card that can be hidden. */
public enum CanvasLayer {
  FEEDS("Feeds"),
  UNCONNECTED("Unconnected objects"),
  HELPERS("Procedures and file formats");

  private final String title;

  CanvasLayer(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** A table that only a feed touches counts as unconnected, and so does that feed. */
  boolean holds(Card card, Diagram whole) {
    return switch (this) {
      case FEEDS -> card.icon() == KindIcon.FEED;
      case HELPERS -> card.icon() == KindIcon.ROUTINE || card.icon() == KindIcon.FORMAT;
      case UNCONNECTED ->
          card.shape() != Card.Shape.NOTE
              && whole.isOnlyFed(
                  whole.leaving(card.id()).stream()
                      .filter(link -> link.kind() == Link.Kind.FEED)
                      .map(Link::to)
                      .findFirst()
                      .orElse(card.id()));
    };
  }
}
