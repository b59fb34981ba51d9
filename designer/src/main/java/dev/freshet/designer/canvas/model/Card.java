package dev.freshet.designer.canvas.model;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.TableColumn;
import dev.freshet.designer.document.Labels;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.export.diagram.CardName;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.themes.KindIcon;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node of the picture.
 *
 * @param kind what it is, in a word or two, such as "stream"
 * @param problem the worst of its problems
 * @param columns those that it is open to
 */
public record Card(
    String id,
    Shape shape,
    KindIcon icon,
    String kind,
    String title,
    CardWords words,
    @Nullable Diagnostic problem,
    List<TableColumn> columns) {

  /** The size of a closed card with a short name. */
  public static final double WIDTH = CardName.LEAST_CARD_WIDTH;

  public static final double HEIGHT = 76;

  private static final double LEAST_GROUP_WIDTH = 200;
  private static final double ROW_HEIGHT = 20;
  private static final int MOST_ROWS = 16;
  private static final double BESIDE_A_COLUMN = 28;

  /** The outline, by which kinds differ without colour. */
  public enum Shape {
    ROUNDED,
    PILL,
    SQUARE,
    /** A name that is used but not defined. */
    GHOST,
    NOTE,
    /** A closed schema or task graph. */
    STACK
  }

  public Card(
      String id,
      Shape shape,
      KindIcon icon,
      String kind,
      String title,
      String subtitle,
      String footer,
      @Nullable Diagnostic problem) {
    this(
        id,
        shape,
        icon,
        kind,
        title,
        new CardWords(() -> subtitle, () -> footer),
        problem,
        List.of());
  }

  public String subtitle() {
    return words.subtitle();
  }

  /** The last line, until a run gives the card a {@link CardStatus}. */
  public String footer() {
    return words.footer();
  }

  Card with(Diagnostic worst) {
    return new Card(id, shape, icon, kind, title, words, worst, columns);
  }

  Card openTo(List<TableColumn> shown) {
    return new Card(id, shape, icon, kind, title, words, problem, shown);
  }

  public boolean hasColumns() {
    return shape == Shape.PILL || (shape == Shape.SQUARE && icon != KindIcon.STAGE);
  }

  /** Whether links can start and end on it. */
  public boolean hasPorts() {
    return shape != Shape.NOTE && shape != Shape.STACK;
  }

  public double width() {
    if (shape == Shape.NOTE) {
      return WIDTH;
    } else if (shape == Shape.STACK) {
      return Math.max(LEAST_GROUP_WIDTH, CardName.of(title).cardWidth());
    }
    double widestRow =
        columns.stream()
            .mapToDouble(column ->
                0.92 * CardName.widthOf(Labels.name(column.name()))
                    + 0.8 * CardName.widthOf(typeOf(column))
                    + BESIDE_A_COLUMN)
            .max()
            .orElse(0);
    return Math.max(CardName.of(title).cardWidth(), Point.upToGrid(widestRow) * abreast());
  }

  public double height() {
    return HEIGHT + rows() * ROW_HEIGHT;
  }

  /** Where a column's row is, on a card that has this box. */
  public Box row(int index, Box card) {
    double width = card.width() / abreast();
    return new Box(
        card.x() + width * Math.floorDiv(index, rows()),
        card.y() + HEIGHT - 4 + ROW_HEIGHT * (index % rows()),
        width,
        ROW_HEIGHT);
  }

  /** A type without its sizes, which the inspector has. */
  public static String typeOf(TableColumn column) {
    return column.type().replaceFirst("(?s)\\s*\\(.*", "").toLowerCase(Locale.ROOT);
  }

  private int abreast() {
    return Math.max(1, Math.ceilDiv(columns.size(), MOST_ROWS));
  }

  private int rows() {
    return Math.ceilDiv(columns.size(), abreast());
  }

  /** What a screen reader says. */
  public String description() {
    return Stream.of(
            kind + " " + title, subtitle(), footer(), problem == null ? "" : problem.message())
        .filter(part -> !part.isEmpty())
        .collect(joining(", "));
  }
}
