package dev.freshet.designer.canvas.model;

import java.util.List;
import java.util.Optional;

/** Puts cards on the canvas that are not in the SQL, and carries out gestures on them. */
public interface CardProvider {
  List<Card> cards();

  /** Links that have one of its cards at either end. */
  List<Link> links();

  /** Why two cards, one of them its own, cannot be connected; empty if they can. */
  Optional<String> refusal(String from, String to);

  void connect(String from, String to);

  void disconnect(Link link);

  void delete(String id);

  default boolean owns(String id) {
    return cards().stream().anyMatch(card -> card.id().equals(id));
  }
}
