package dev.freshet.designer.canvas.model;

import dev.freshet.themes.KindIcon;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Something that the palette offers.
 *
 * @param section the heading that it stands under
 * @param add adds it, and gives the id of the card to put where it was dropped
 */
public record Addable(
    String id, String section, String title, KindIcon icon, Supplier<Optional<String>> add) {
  /** The section of single objects. */
  public static final String OBJECTS = "Drag onto the canvas";

  public Addable adding(Supplier<Optional<String>> otherWay) {
    return new Addable(id, section, title, icon, otherWay);
  }
}
