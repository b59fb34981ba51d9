package dev.freshet.designer.canvas.model;

import com.google.common.collect.Maps;
import dev.freshet.design.Design;
import dev.freshet.design.Layout;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.InputException;
import dev.freshet.layout.Point;
import java.util.HashMap;
import java.util.Map;

/**
 * Every card, where layout.json puts it. Places for the others are chosen and only remembered, so
 * that opening a workspace changes no file.
 */
final class SavedLayout extends Lens {

  private final Notices notices;
  private Layout layout = Layout.EMPTY;
  private String unreadable = "";

  SavedLayout(Notices notices) {
    this.notices = notices;
  }

  Layout read(Snapshot snapshot) {
    String text = snapshot.text(Snapshot.LAYOUT);
    try {
      layout = Layout.read(text);
    } catch (InputException e) {
      if (!text.equals(unreadable)) {
        notices.report(e);
      }
      unreadable = text;
      layout = Layout.EMPTY;
    }
    return layout;
  }

  @Override
  public String title(Diagram whole) {
    return "All cards";
  }

  @Override
  Diagram partOf(Diagram whole, Design design) {
    return whole;
  }

  @Override
  Map<String, Point> corners() {
    Map<String, Point> known = new HashMap<>(super.corners());
    layout.positions().forEach((id, at) -> known.put(id, new Point(at.x(), at.y())));
    return known;
  }

  /** A saved place is not remembered, so that undoing the save brings back the earlier one. */
  @Override
  void move(Map<String, Point> places) {
    super.move(Maps.filterKeys(places, id -> !layout.positions().containsKey(id)));
  }
}
