package dev.freshet.designer.widget;

import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** A few messages, which scroll once they would crowd out the preview. */
public final class Callouts extends ScrollPane {
  private static final double TALLEST = 124;

  private final VBox messages = Widgets.styled(new VBox(), "warnings");

  public Callouts(String id) {
    setId(id);
    setContent(messages);
    setFitToWidth(true);
    setMinHeight(USE_PREF_SIZE);
    messages
        .heightProperty()
        .subscribe(height -> setPrefHeight(Math.min(TALLEST, height.doubleValue() + 2)));
    clear();
  }

  public void clear() {
    messages.getChildren().clear();
    Widgets.show(this, false);
  }

  /** Adds a message in a style such as "warning" or "error". */
  public void add(String text, String style) {
    messages.getChildren().add(Widgets.paragraph(text, "callout", style));
    Widgets.show(this, true);
  }
}
