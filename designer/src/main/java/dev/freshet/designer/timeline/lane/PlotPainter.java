package dev.freshet.designer.timeline.lane;

import dev.freshet.themes.Colours;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Draws on the plot, in the colours that the theme gives to roles. */
public final class PlotPainter {
  private static final double HATCH_SPACING = 7;

  private final GraphicsContext pen;
  private final Colours colours;
  private final Text gauge = new Text();

  public PlotPainter(GraphicsContext pen, Colours colours) {
    this.pen = pen;
    this.colours = colours;
    gauge.setFont(Font.font("Inter", 11));
    pen.setFont(gauge.getFont());
    pen.setTextBaseline(VPos.CENTER);
  }

  public void fill(String role, double x, double y, double width, double height) {
    pen.setFill(colours.of(role));
    pen.fillRect(Math.rint(x), Math.rint(y), Math.ceil(width), Math.rint(height));
  }

  void rounded(String role, double x, double y, double width, double height) {
    if (width < 5) {
      fill(role, x, y, width, height);
    } else {
      pen.setFill(colours.of(role));
      pen.fillRoundRect(Math.rint(x), Math.rint(y), Math.rint(width), Math.rint(height), 4, 4);
    }
  }

  void outline(String role, double x, double y, double width, double height) {
    stroke(role, 1);
    pen.strokeRoundRect(
        Math.rint(x) + 0.5, Math.rint(y) + 0.5, Math.rint(width) - 1, Math.rint(height) - 1, 5, 5);
  }

  void hatch(String role, double x, double y, double width, double height) {
    for (double foot = x - height; foot < x + width; foot += HATCH_SPACING) {
      double enters = Math.max(0, x - foot);
      double leaves = Math.min(height, x + width - foot);
      line(role, 1, foot + enters, y + height - enters, foot + leaves, y + height - leaves);
    }
  }

  public void line(String role, double weight, double x1, double y1, double x2, double y2) {
    stroke(role, weight);
    pen.strokeLine(x1, y1, x2, y2);
  }

  /** A hop from one point to another on the same level. */
  void arc(String role, double x1, double x2, double y, double rise) {
    stroke(role, 1.2);
    pen.beginPath();
    pen.moveTo(x1, y);
    pen.bezierCurveTo(x1, y - rise, x2, y - rise, x2, y);
    pen.stroke();
  }

  void dot(String role, double x, double y, double radius) {
    pen.setFill(colours.of(role));
    pen.fillOval(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  void text(String role, String text, double x, double middle) {
    pen.setFill(colours.of(role));
    pen.fillText(text, Math.rint(x), Math.rint(middle));
  }

  public void centred(String role, String text, double x, double middle) {
    text(role, text, x - widthOf(text) / 2, middle);
  }

  double widthOf(String text) {
    gauge.setText(text);
    return gauge.getLayoutBounds().getWidth();
  }

  private void stroke(String role, double weight) {
    pen.setStroke(colours.of(role));
    pen.setLineWidth(weight);
  }
}
