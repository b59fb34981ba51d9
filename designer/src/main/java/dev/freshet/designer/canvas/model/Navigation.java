package dev.freshet.designer.canvas.model;

import dev.freshet.design.Design;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where the user is in a design: the whole or its groups, the lenses since, and the hidden layers.
 */
public final class Navigation {

  /** More cards than this cannot be read in one view. */
  private static final int LARGE = 60;

  /**
   * Laying out more cards than this takes too long to do unasked, even if they are all in one
   * group.
   */
  private static final int HUGE = 2000;

  private final SavedLayout saved;
  private final Overview overview = new Overview();
  private final List<Lens> trail = new ArrayList<>();
  private final Set<CanvasLayer> hidden = EnumSet.noneOf(CanvasLayer.class);
  private final Runnable onMove;
  private Diagram whole;
  private Newcomers sinceHiding;
  private boolean grouped;

  Navigation(SavedLayout saved, Diagram first, Runnable onMove) {
    this.saved = saved;
    this.onMove = onMove;
    whole = first;
    sinceHiding = new Newcomers(first);
    grouped = isLarge() && (first.groups().size() > 1 || first.cards().size() > HUGE);
  }

  /** Takes in a new design, and gives the part of it that shows. */
  Diagram partOf(Diagram next, Design design) {
    whole = next;
    trail.removeIf(lens -> !lens.appliesTo(next, design));
    return lens().partOf(layered(), design);
  }

  private Diagram layered() {
    Optional<String> anchor = lens().anchor();
    return hidden.isEmpty()
        ? whole
        : whole.only(card ->
            anchor.filter(card.id()::equals).isPresent()
                || sinceHiding.include(card)
                || hidden.stream().noneMatch(layer -> layer.holds(card, whole)));
  }

  /** Every card, whether it shows or not. */
  public Diagram whole() {
    return whole;
  }

  public Lens lens() {
    return !trail.isEmpty() ? trail.getLast() : grouped ? overview : saved;
  }

  /** The lenses since the whole picture or its groups, the present one last. */
  public List<Lens> trail() {
    return List.copyOf(trail);
  }

  public boolean showsSavedLayout() {
    return lens() == saved;
  }

  public boolean isLarge() {
    return whole.cards().size() > LARGE;
  }

  public boolean isGrouped() {
    return grouped;
  }

  /** Whether there is anything to say about where the user is, or any need to go elsewhere. */
  public boolean needsBar() {
    return !showsSavedLayout() || !hidden.isEmpty() || isLarge();
  }

  /** Leaves every lens, for the groups or for all the cards. */
  public void showGroups(boolean wanted) {
    if (wanted && !grouped) {
      overview.forgetPlaces();
    }
    grouped = wanted;
    returnTo(0);
  }

  /** Whether an id is that of a group which is on show, open or closed. */
  public boolean isGroup(String id) {
    return lens() == overview && whole.group(id).isPresent();
  }

  /** The open group that a card is in. */
  public Optional<String> openGroupOf(String card) {
    return whole
        .groupOf(card)
        .map(CardGroup::id)
        .filter(group -> lens() == overview && overview.isOpen(group));
  }

  public void toggleGroup(String id) {
    overview.toggle(id);
    onMove.run();
  }

  /** Lays out only what is upstream and downstream of a card. */
  public void focusOn(String id) {
    startFocus(id);
    onMove.run();
  }

  private Focus startFocus(String id) {
    trail.removeIf(lens -> lens instanceof Focus earlier && earlier.id().equals(id));
    var focus = new Focus(id, whole);
    trail.add(focus);
    return focus;
  }

  /** An open card needs room, which only a focus is free to make. */
  public void toggleColumns(String card) {
    (lens() instanceof Focus focus ? focus : startFocus(card)).toggleColumns(card);
    onMove.run();
  }

  /** Goes on to a lens. It takes the place of the present one if that is of the same kind. */
  public void show(Lens next) {
    if (lens().getClass() == next.getClass()) {
      trail.removeLast();
    }
    trail.add(next);
    onMove.run();
  }

  public void back() {
    returnTo(Math.max(0, trail.size() - 1));
  }

  /** Goes back until the trail has this length. */
  public void returnTo(int length) {
    trail.subList(length, trail.size()).clear();
    onMove.run();
  }

  void followRename(String id, String newId) {
    trail.forEach(lens -> {
      if (lens instanceof Focus focus) {
        focus.followRename(id, newId);
      }
    });
  }

  public boolean canWiden() {
    return lens() instanceof Focus focus && focus.hasMore(layered());
  }

  public void widen() {
    if (lens() instanceof Focus focus) {
      focus.goFurther();
      onMove.run();
    }
  }

  public boolean shows(CanvasLayer layer) {
    return !hidden.contains(layer);
  }

  public void toggle(CanvasLayer layer) {
    if (!hidden.remove(layer)) {
      hidden.add(layer);
    }
    sinceHiding = new Newcomers(whole);
    overview.forgetPlaces();
    trail.forEach(Lens::forgetPlaces);
    onMove.run();
  }
}
