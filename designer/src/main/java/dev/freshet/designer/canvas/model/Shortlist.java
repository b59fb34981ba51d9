package dev.freshet.designer.canvas.model;

import dev.freshet.design.Design;
import java.util.Collection;
import java.util.Set;

/** Some cards that answer a question, with the links among them. */
public final class Shortlist extends Lens {

  private final String title;
  private final Set<String> ids;
  private final Newcomers newcomers;

  public Shortlist(String title, Collection<String> ids, Diagram whole) {
    this.title = title;
    this.ids = Set.copyOf(ids);
    newcomers = new Newcomers(whole);
  }

  @Override
  public String title(Diagram whole) {
    return title;
  }

  @Override
  boolean appliesTo(Diagram whole, Design design) {
    return ids.stream().anyMatch(id -> whole.card(id).isPresent());
  }

  @Override
  Diagram partOf(Diagram whole, Design design) {
    return whole.only(card -> ids.contains(card.id()) || newcomers.include(card)).withoutFrames();
  }
}
