package dev.freshet.designer.canvas.model;

import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.themes.KindIcon;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node of the picture.
 *
 * @param kind what it is, in a word or two, such as "stream"
 * @param footer the last line, until a run gives the card a {@link CardStatus}
 * @param problem the worst of its problems
 */
public record Card(
    String id,
    Shape shape,
    KindIcon icon,
    String kind,
    String title,
    String subtitle,
    String footer,
    @Nullable Diagnostic problem) {
  public static final double WIDTH = 180;
  public static final double HEIGHT = 76;

  /** The outline, by which kinds differ without colour. */
  public enum Shape {
    ROUNDED,
    PILL,
    SQUARE,
    /** A name that is used but not defined. */
    GHOST,
    NOTE
  }

  /** What a screen reader says. */
  public String description() {
    return Stream.of(kind + " " + title, subtitle, footer, problem == null ? "" : problem.message())
        .filter(part -> !part.isEmpty())
        .collect(joining(", "));
  }
}
