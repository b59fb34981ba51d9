package dev.freshet.export.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.Layout;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.Export;
import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import dev.freshet.layout.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A design as an SVG picture, in the look of the canvas's light theme. */
public final class Svg {
  private static final double MARGIN = 24;
  private static final int NOTE_LINES = 4;

  private final Arrangement arrangement;
  private final StringBuilder drawing = new StringBuilder();
  private final List<Box> extent = new ArrayList<>();

  private Svg(Arrangement arrangement) {
    this.arrangement = arrangement;
    extent.addAll(arrangement.boxes());
  }

  public static Export of(Design design) {
    Sketch sketch = Sketch.of(design);
    List<String> warnings = new ArrayList<>();
    Layout layout = layoutOf(design, warnings);
    var svg = new Svg(new Arrangement(sketch, layout));
    layout
        .groups()
        .forEach(group ->
            svg.arrangement
                .frame(group.members(), 24, 36)
                .ifPresent(box -> svg.frame("group", box, group.title())));
    sketch
        .frames()
        .forEach(frame ->
            svg.arrangement
                .frame(frame.members(), 16, 18)
                .ifPresent(box -> svg.frame("graph", box, frame.title())));
    sketch.links().forEach(svg::link);
    sketch.cards().forEach(svg::card);
    layout.notes().forEach(svg::note);
    return Export.of(svg.document(design.settings().name()), warnings);
  }

  private static Layout layoutOf(Design design, List<String> warnings) {
    String json = design.snapshot().text(Snapshot.LAYOUT);
    try {
      return json.isBlank() ? Layout.EMPTY : Layout.read(json);
    } catch (InputException e) {
      warnings.add("The picture is arranged afresh. " + e.getMessage());
      return Layout.EMPTY;
    }
  }

  private String document(String title) {
    Box all = Box.around(extent).orElse(new Box(0, 0, 0, 0)).grown(MARGIN);
    return fill(
        """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="%s %s %s %s" width="%s" height="%s" role="img">
        <title>%s</title>
        <style>
        %s</style>
        <rect class="canvas" %s/>
        %s</svg>
        """,
        all.x(),
        all.y(),
        all.width(),
        all.height(),
        all.width(),
        all.height(),
        escaped(title.isBlank() ? "Pipeline" : title),
        styles(),
        place(all),
        drawing);
  }

  private static String styles() {
    try (InputStream in = requireNonNull(Svg.class.getResourceAsStream("picture.css"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void frame(String style, Box box, String title) {
    extent.add(box);
    draw("<rect class=\"frame-%s\" %s rx=\"11\"/>", style, place(box));
    text(
        "title-" + style, box.x() + 14, box.y() + 19, clipped(title, (int) (box.width() - 28) / 6));
  }

  private void link(Sketch.Link link) {
    Route route = arrangement.route(link);
    route.samples().forEach(point -> extent.add(Box.between(point, point)));
    String curves =
        route.curves().stream()
            .map(curve ->
                "C"
                    + at(curve.firstControl())
                    + " "
                    + at(curve.secondControl())
                    + " "
                    + at(curve.end()))
            .collect(joining());
    draw("<g class=\"link %s\">", link.kind().name().toLowerCase(Locale.ROOT));
    draw("<path class=\"line\" d=\"M%s%s\"/>", at(route.start()), curves);
    draw(
        "<path class=\"head\" d=\"M0 0l-9 -4v8z\" transform=\"translate(%s) rotate(%s)\"/>",
        at(route.end()), route.arrivalAngle());
    if (link.kind() == Edge.Kind.TRIGGER) {
      draw("<g transform=\"translate(%s)\"><circle class=\"canvas\" r=\"7\"/>", at(route.middle()));
      draw("<path class=\"bolt\" d=\"M1.2 -5L-3.2 0.8H-0.3L-1.2 5L3.2 -0.8H0.3z\"/></g>");
    }
    draw("</g>");
  }

  private void card(Sketch.Card card) {
    Glyph glyph = Glyph.of(card.kind());
    boolean square = glyph == Glyph.TABLE || glyph == Glyph.VIEW;
    int radius = glyph == Glyph.STREAM ? 38 : square ? 3 : 10;
    double inset = glyph == Glyph.STREAM ? 18 : 10;
    var face = arrangement.box(card.id()).at(new Point(0, 0));
    draw(
        "<g class=\"card %s\" transform=\"translate(%s)\">",
        glyph.name().toLowerCase(Locale.ROOT), at(arrangement.box(card.id()).corner()));
    draw("<title>%s</title>", escaped(card.id()));
    if (!card.external()) {
      draw("<rect class=\"shadow\" %s rx=\"%s\"/>", place(face.at(new Point(0, 2))), radius);
    }
    draw(
        "<rect class=\"%s\" %s rx=\"%s\"/>",
        card.external() ? "external" : "face", place(face), radius);
    if (square && !card.external()) {
      draw("<rect class=\"band\" %s rx=\"2\"/>", place(new Box(1, 1, face.width() - 2, 44)));
    }
    draw("<rect class=\"tile\" %s rx=\"6\"/>", place(new Box(inset, 14, 22, 22)));
    draw(
        "<path class=\"glyph\" d=\"%s\" transform=\"translate(%s)\"/>",
        glyph.outline(), at(new Point(inset + 5, 19)));
    List<String> name = CardName.of(card.title()).lines();
    text("name", inset + 30, 23, name.getFirst());
    if (name.size() > 1) {
      text("name", inset + 30, 38, name.getLast());
    } else {
      text("detail", inset + 30, 38, clipped(card.subtitle(), 23));
    }
    text("detail", inset + 2, 63, clipped(card.footer(), 26));
    draw("</g>");
  }

  private void note(Layout.Note note) {
    Box box = arrangement.box(note.id());
    draw(
        "<g><title>%s</title><rect class=\"note\" %s rx=\"2\"/>", escaped(note.text()), place(box));
    List<String> lines =
        Pattern.compile("\\S.{0,26}(?=\\s|$)|\\S{1,27}")
            .matcher(note.text())
            .results()
            .map(MatchResult::group)
            .toList();
    for (int i = 0; i < Math.min(NOTE_LINES, lines.size()); i++) {
      boolean cut = i == NOTE_LINES - 1 && lines.size() > NOTE_LINES;
      text("words", box.x() + 9, box.y() + 19 + 15 * i, lines.get(i) + (cut ? "…" : ""));
    }
    draw("</g>");
  }

  private void text(String style, double x, double y, String text) {
    if (!text.isEmpty()) {
      draw("<text class=\"%s\" x=\"%s\" y=\"%s\">%s</text>", style, x, y, escaped(text));
    }
  }

  private void draw(String pattern, Object... values) {
    drawing.append(fill(pattern, values)).append('\n');
  }

  /** The pattern with each {@code %s} filled in, and numbers rounded to a tenth. */
  private static String fill(String pattern, Object... values) {
    return pattern.formatted(
        Arrays.stream(values)
            .map(value -> value instanceof Double number ? Math.round(number * 10) / 10.0 : value)
            .toArray());
  }

  private static String place(Box box) {
    return fill(
        "x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"",
        box.x(), box.y(), box.width(), box.height());
  }

  private static String at(Point point) {
    return fill("%s %s", point.x(), point.y());
  }

  private static String clipped(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
  }

  /** XML has no way to write most control characters. */
  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replaceAll("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]", "\uFFFD");
  }
}
