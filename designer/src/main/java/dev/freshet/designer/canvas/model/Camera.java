package dev.freshet.designer.canvas.model;

import com.google.common.collect.Maps;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Room;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The part of the picture that is in view, and the ways in which that follows the picture. */
public final class Camera {

  private static final double ZOOM_STEP = 1.25;

  /** Under this zoom a name is too small to read, so a lens shows only a part of itself. */
  private static final double LEAST_FOR_A_LENS = 0.5;

  /** Closed groups have larger names. */
  private static final double LEAST_FOR_GROUPS = 0.3;

  private static final Room BEFORE_THE_FIRST_LAYOUT = new Room(820, 520);

  private final Supplier<Picture> picture;
  private final Navigation navigation;
  private final Runnable onChange;
  private Viewport viewport = Viewport.START;
  private boolean fitsItself = true;
  private boolean fitWasAsked;

  Camera(Supplier<Picture> picture, Navigation navigation, Runnable onChange) {
    this.picture = picture;
    this.navigation = navigation;
    this.onChange = onChange;
  }

  public Viewport viewport() {
    return viewport;
  }

  public void look(UnaryOperator<Viewport> change) {
    Viewport next = change.apply(viewport);
    if (!next.equals(viewport)) {
      viewport = next;
      fitsItself = false;
      onChange.run();
    }
  }

  public void zoomIn() {
    look(now -> now.zoomed(now.zoom() * ZOOM_STEP));
  }

  public void zoomOut() {
    look(now -> now.zoomed(now.zoom() / ZOOM_STEP));
  }

  /** A picture that is wholly in view stays so when the view changes its size. */
  public void resize(double width, double height) {
    if (width != viewport.width() || height != viewport.height()) {
      boolean showedAll = showsAll();
      viewport = viewport.resized(width, height);
      if (fitsItself || (showedAll && !showsAll())) {
        frame();
      }
      onChange.run();
    }
  }

  /** Shows everything, however small that makes it. */
  public void fit() {
    fitWasAsked = true;
    frame();
  }

  /** Shows everything if it can then be read, and else the part that matters most. */
  void start() {
    fitWasAsked = false;
    frame();
  }

  /** An edit has made the picture larger or smaller, and the view must not jump for that. */
  void holdStill() {
    fitsItself &= viewport.width() == 0;
  }

  /** The part of the plane that the view holds at some zoom. */
  Room roomAt(double zoom) {
    Room pixels = viewport.width() == 0 ? BEFORE_THE_FIRST_LAYOUT : viewport.room();
    return new Room(pixels.width() / zoom, pixels.height() / zoom);
  }

  void reveal(Box box) {
    if (!viewport.shows(box, controls()) || viewport.detail() == Viewport.Detail.BLOCKS) {
      look(now ->
          (now.detail() == Viewport.Detail.BLOCKS ? now.zoomed(1).centredOn(box.centre()) : now)
              .revealing(box, controls()));
    }
  }

  /**
   * Brings new cards into view. If all the other cards are in view, it keeps them there, unless
   * that means zooming out to less detail.
   */
  public void revealNew(Collection<String> ids) {
    Map<String, Box> boxes = picture.get().boxes();
    Collection<Box> others = Maps.filterKeys(boxes, id -> !ids.contains(id)).values();
    Box.around(Maps.filterKeys(boxes, ids::contains).values())
        .filter(added -> !viewport.shows(added, controls()))
        .ifPresent(added -> {
          Viewport all = whole();
          Viewport closeUp = viewport.fitted(added.grown(Point.GRID));
          if (all.detail() == viewport.detail()
              && all.zoom() <= viewport.zoom()
              && others.stream().allMatch(viewport.visible()::contains)) {
            look(_ -> all);
          } else {
            look(now -> closeUp.zoom() < now.zoom() ? closeUp : now.revealing(added, controls()));
          }
        });
  }

  private void frame() {
    if (!picture.get().boxes().isEmpty()) {
      look(_ -> fitWasAsked ? whole() : readable());
    }
    fitsItself = true;
  }

  private Viewport readable() {
    Viewport all = whole();
    Optional<Box> anchor = navigation.lens().anchor().flatMap(picture.get()::boxOf);
    // An open group matters more than the closed ones round it.
    boolean onOpenGroup =
        navigation.lens().anchor().filter(id -> !picture.get().boxes().containsKey(id)).isPresent();
    double least =
        onOpenGroup
            ? Viewport.FULL_ZOOM
            : navigation.lens() instanceof Overview ? LEAST_FOR_GROUPS : LEAST_FOR_A_LENS;
    if (navigation.showsSavedLayout()
        ? all.detail() != Viewport.Detail.BLOCKS
        : all.zoom() >= least) {
      return all;
    }
    Box first =
        Collections.min(
            picture.get().boxes().values(),
            Comparator.comparingDouble(Box::x).thenComparingDouble(Box::y));
    return anchor
        .map(box -> viewport.closeTo(box, picture.get().bounds().orElseThrow(), LEAST_FOR_A_LENS))
        .orElseGet(() -> viewport.startingAt(first));
  }

  /** The view that shows everything, with no card under the controls. */
  private Viewport whole() {
    Box all = picture.get().bounds().orElse(viewport.visible());
    if (navigation.needsBar()) {
      return viewport.fittedUnderControls(all);
    }
    Viewport tight = viewport.fitted(all);
    return picture.get().boxes().values().stream()
            .allMatch(box -> tight.shows(box, tight.controls(false)))
        ? tight
        : viewport.fittedClearOfControls(all);
  }

  /** The pixels of the view that its controls take, the minimap included if that is needed. */
  private Box controls() {
    return viewport.controls(!showsAll());
  }

  private boolean showsAll() {
    return picture.get().bounds().filter(viewport.visible()::contains).isPresent();
  }
}
