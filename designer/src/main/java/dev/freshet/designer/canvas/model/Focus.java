package dev.freshet.designer.canvas.model;

import com.google.common.collect.Sets;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.DesignColumns;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One card, with the cards a few steps upstream and downstream of it. Cards can open to their
 * columns.
 */
final class Focus extends Lens {

  /** More cards than this are too small to read in most windows. */
  private static final int MOST_CARDS_AT_FIRST = 12;

  private static final int MOST_STEPS_AT_FIRST = 4;
  private static final int MOST_FEEDS = 3;

  private final Newcomers newcomers;
  private final Set<String> open = new HashSet<>();
  private String id;
  private String anchor;
  private int up = 1;
  private int down = 1;

  Focus(String id, Diagram whole) {
    this.id = id;
    anchor = id;
    newcomers = new Newcomers(whole);
    for (int step = 1; step < MOST_STEPS_AT_FIRST; step++) {
      up += whole.around(id, up + 1, down).size() <= MOST_CARDS_AT_FIRST ? 1 : 0;
      down += whole.around(id, up, down + 1).size() <= MOST_CARDS_AT_FIRST ? 1 : 0;
    }
  }

  String id() {
    return id;
  }

  void followRename(String old, String renamed) {
    if (id.equals(old)) {
      id = renamed;
      anchor = renamed;
    }
  }

  boolean hasMore(Diagram whole) {
    return whole.around(id, up + 1, down + 1).size() > whole.around(id, up, down).size();
  }

  void goFurther() {
    up++;
    down++;
    forgetPlaces();
  }

  void toggleColumns(String card) {
    if (!open.remove(card)) {
      open.add(card);
    }
    anchor = card;
    forgetPlaces();
  }

  @Override
  public String title(Diagram whole) {
    return whole.titleOf(id);
  }

  @Override
  boolean appliesTo(Diagram whole, Design design) {
    return whole.card(id).isPresent();
  }

  @Override
  Optional<String> anchor() {
    return Optional.of(anchor);
  }

  @Override
  Diagram partOf(Diagram whole, Design design) {
    Set<String> near = whole.around(id, up, down);
    // A stage may have dozens of feeds, which say nothing about the design.
    Set<String> feeds =
        near.stream()
            .flatMap(card -> whole.arriving(card).stream())
            .filter(link -> link.kind() == Link.Kind.FEED)
            .map(Link::from)
            .collect(Collectors.toSet());
    Set<String> shown = feeds.size() <= MOST_FEEDS ? Sets.union(near, feeds) : near;
    return whole
        .only(card -> shown.contains(card.id()) || newcomers.include(card))
        .withoutFrames()
        .changing(card ->
            open.contains(card.id())
                ? card.openTo(
                    design
                        .idOf(card.id())
                        .map(object -> DesignColumns.of(design, object))
                        .orElse(List.of()))
                : card);
  }
}
