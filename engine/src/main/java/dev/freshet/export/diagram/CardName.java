package dev.freshet.export.diagram;

import dev.freshet.layout.Point;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An object's name as its card shows it: whole, on one line or two.
 *
 * @param width of the longest line, in letters of {@link #FONT_SIZE}
 */
public record CardName(List<String> lines, double width) {

  public static final double FONT_SIZE = 13;
  public static final double LEAST_CARD_WIDTH = 180;

  /** What a card's icon and margins take of its width. */
  public static final double BESIDE_THE_NAME = 52;

  /** On one line if the narrowest card has room for that. */
  public static CardName of(String name) {
    return within(name, LEAST_CARD_WIDTH - BESIDE_THE_NAME);
  }

  /**
   * A name that is wider than some room is broken at the underscore or space nearest its middle.
   */
  public static CardName within(String name, double room) {
    var whole = new CardName(List.of(name), widthOf(name));
    if (whole.width <= room) {
      return whole;
    }
    return IntStream.range(1, name.length())
        .filter(at -> "_ .".indexOf(name.charAt(at - 1)) >= 0)
        .mapToObj(at -> List.of(name.substring(0, at), name.substring(at)))
        .map(lines ->
            new CardName(lines, Math.max(widthOf(lines.getFirst()), widthOf(lines.getLast()))))
        .min(Comparator.comparingDouble(CardName::width))
        .orElse(whole);
  }

  public double cardWidth() {
    return Math.max(LEAST_CARD_WIDTH, Point.upToGrid(width + BESIDE_THE_NAME));
  }

  /** An estimate that errs on the wide side, since a layout is made where no font is loaded. */
  public static double widthOf(String text) {
    return text.codePoints().mapToDouble(CardName::widthOf).sum();
  }

  private static double widthOf(int letter) {
    if ("ijl .,·".indexOf(letter) >= 0) {
      return 3.8;
    } else if ("frt".indexOf(letter) >= 0) {
      return 5.2;
    } else if ("mwMW".indexOf(letter) >= 0 || letter >= 0x2E80) {
      return letter == 'm' || letter == 'w' ? 11.8 : 13.2;
    }
    return letter == '_'
        ? 6.2
        : Character.isUpperCase(letter) ? 9.8 : Character.isDigit(letter) ? 8.6 : 8;
  }
}
