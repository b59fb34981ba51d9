package dev.freshet.designer.shell;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/**
 * Two panes with a divider that stays where the user left it, whatever the size of the window.
 * Either pane can be folded away.
 */
final class SharedPanes extends SplitPane {
  private final Slot first;
  private final Slot second;
  private DoubleProperty place;
  private double usual;
  private List<Object> laidOutFor = List.of();

  /**
   * The place of the divider is the first pane's share, or if the usual one is over 1 its size.
   * While it is not a number, the usual one holds.
   */
  SharedPanes(Orientation orientation, Node one, Node other, DoubleProperty place, double usual) {
    this.first = new Slot(one);
    this.second = new Slot(other);
    this.place = place;
    this.usual = usual;
    setOrientation(orientation);
    getItems().addAll(first, second);
    addEventFilter(
        MouseEvent.MOUSE_RELEASED,
        event -> {
          boolean isDivider =
              Stream.iterate(
                      (Node) event.getTarget(),
                      node -> node != null && node != this,
                      Node::getParent)
                  .anyMatch(node ->
                      node.getParent() == this
                          && node.getStyleClass().contains("split-pane-divider"));
          if (isDivider && first.isVisible() && second.isVisible() && !isSecondRigid()) {
            place.set(getDividerPositions()[0] * unit());
          }
        });
  }

  /** Has the divider follow another place from now on. */
  void placeBy(DoubleProperty other, double otherUsual) {
    place = other;
    usual = otherUsual;
    laidOutFor = List.of();
    requestLayout();
  }

  void show(boolean one, boolean other) {
    first.setShown(one);
    second.setShown(other);

    requestLayout();
  }

  private double unit() {
    return usual > 1
        ? Math.max(1, getOrientation() == Orientation.HORIZONTAL ? getWidth() : getHeight())
        : 1;
  }

  private boolean isSecondRigid() {
    return second.maxHeight(-1) < getHeight() / 2 && getOrientation() == Orientation.VERTICAL;
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    List<Object> now =
        List.of(getWidth(), getHeight(), first.isVisible(), second.isVisible(), isSecondRigid());
    if (!now.equals(laidOutFor)) {
      laidOutFor = now;
      double share =
          Math.clamp((Double.isFinite(place.get()) ? place.get() : usual) / unit(), 0.05, 0.95);
      setDividerPositions(
          !first.isVisible() ? 0 : !second.isVisible() || isSecondRigid() ? 1 : share);
      super.layoutChildren();
    }
  }

  /** While it is folded, what it holds keeps its size, and so its scroll position and its zoom. */
  private final class Slot extends Region {
    private final Node content;

    Slot(Node content) {
      this.content = content;
      getChildren().add(content);
    }

    void setShown(boolean shown) {
      setVisible(shown);
      requestLayout();
    }

    private boolean takesNo(Orientation direction) {
      return !isVisible() && getOrientation() == direction;
    }

    @Override
    protected double computeMinWidth(double height) {
      return isVisible() ? content.minWidth(-1) : 0;
    }

    @Override
    protected double computeMinHeight(double width) {
      return isVisible() ? content.minHeight(-1) : 0;
    }

    @Override
    protected double computeMaxWidth(double height) {
      return takesNo(Orientation.HORIZONTAL) ? 0 : Double.MAX_VALUE;
    }

    @Override
    protected double computeMaxHeight(double width) {
      return takesNo(Orientation.VERTICAL)
          ? 0
          : getOrientation() == Orientation.VERTICAL ? content.maxHeight(-1) : Double.MAX_VALUE;
    }

    @Override
    protected void layoutChildren() {
      if (isVisible()) {
        content.resizeRelocate(0, 0, getWidth(), getHeight());
      }
    }
  }
}
