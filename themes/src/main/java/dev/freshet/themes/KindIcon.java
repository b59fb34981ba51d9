package dev.freshet.themes;

import java.util.Locale;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.SVGPath;

/** The tinted tile that stands for a kind of object. */
public enum KindIcon {
  TABLE("M1 1.5h10v9H1zM1 4.5h10M5 4.5v6"),
  STREAM("M0 4Q3 0.5 6 4T12 4M0 8.5Q3 5 6 8.5T12 8.5"),
  TASK("M2.5 1.5L10.5 6L2.5 10.5z"),
  VIEW("M0 6Q6 -2 12 6Q6 14 0 6zM4.5 6a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0 -3 0"),
  ROUTINE("M3.5 2.5L0 6l3.5 3.5M8.5 2.5L12 6L8.5 9.5"),
  FEED("M0.5 6h11M7.5 2l4 4l-4 4"),
  STAGE("M0.5 2h4l1.5 1.8h5.5v6.7H0.5z"),
  PIPE("M0.5 2v8M11.5 2v8M0.5 3.5h11M0.5 8.5h11"),
  FORMAT("M2 0.5h5l3 3v8H2zM4.2 6h3.6M4.2 8.7h3.6"),
  DYNAMIC("M10.6 4.2A5 5 0 0 0 1.2 5M1.4 7.8A5 5 0 0 0 10.8 7M11 1v3.4H7.6M1 11V7.6h3.4"),
  SCHEMA("M1 2.5a5 2 0 1 0 10 0a5 2 0 1 0 -10 0v7a5 2 0 1 0 10 0v-7M1 6a5 2 0 1 0 10 0"),
  NOTE("M1 1h10v6.5L7.5 11H1zM11 7.5H7.5V11M3.5 4h5"),
  OTHER("M6 0.5l5 2.75v5.5L6 11.5L1 8.75v-5.5zM1 3.25L6 6l5 -2.75M6 6v5.5");

  /** The width and height of a tile. */
  public static final double SIZE = 22;

  private final String outline;

  KindIcon(String outline) {
    this.outline = outline;
  }

  /** A new tile. */
  public Region create() {
    var glyph = new SVGPath();
    glyph.setContent(outline);
    glyph.getStyleClass().add("glyph");
    var tile = new StackPane(glyph);
    tile.getStyleClass().addAll("kind-icon", name().toLowerCase(Locale.ROOT));
    tile.setMinSize(SIZE, SIZE);
    tile.setPrefSize(SIZE, SIZE);
    tile.setMaxSize(SIZE, SIZE);
    return tile;
  }
}
