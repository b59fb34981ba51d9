package dev.freshet.designer.timeline;

import dev.freshet.designer.timeline.lane.AttemptLane;
import dev.freshet.designer.timeline.lane.Lane;
import dev.freshet.designer.timeline.lane.Lanes;
import dev.freshet.designer.timeline.lane.PlotPainter;
import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Tick;
import dev.freshet.designer.timeline.model.TimeWindow;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.export.diagram.CardName;
import dev.freshet.themes.Colours;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/** The lanes with their headings and ruler. Only what is in view is drawn. */
final class Plot extends Region {
  private static final double LEAST_HEADING = 184;
  private static final double MOST_HEADING = 400;
  private static final double BESIDE_A_NAME = 48;
  static final double RULER = 24;

  private static final double HALF_A_DIGIT = 3.6;
  private static final double LEAST_ROW = 20;
  private static final double MOST_ROW = 34;
  private static final double SCROLLER = 8;

  /** A lane, and where it lies before any scrolling. */
  record Band(Lanes.Row row, double top, double height) {
    Lane lane() {
      return row.lane();
    }
  }

  private final TimelineModel model;
  private final Lanes lanes;
  private final ObservableValue<Colours> colours;
  private final Canvas canvas = new Canvas();
  private final Pane headings = new Pane();
  private final Pane marks = new Pane();
  private final Label zone = Widgets.label("", "zone");
  private final Region playhead = Widgets.styled(new Region(), "playhead");
  private final Label playheadTime = Widgets.label("", "playhead-time");
  private final Region ring = Widgets.styled(new Region(), "picked-ring");
  private final ScrollBar down = new ScrollBar();
  private final ScrollBar across = new ScrollBar();
  private final Region range = Widgets.styled(new Region(), "range");
  private final Label rangeLength = Widgets.label("", "range-length");
  private final Map<Lanes.Row, Node> headingNodes = new IdentityHashMap<>();
  private String rangeWords = "";
  private Optional<TimeWindow> preview = Optional.empty();
  private List<Tick> ticks = List.of();
  private List<Band> bands = List.of();
  private double headingWidth = LEAST_HEADING;
  private boolean outdated = true;
  private boolean revealDue;
  private boolean syncing;

  Plot(TimelineModel model, Lanes lanes, ObservableValue<Colours> colours) {
    this.model = model;
    this.lanes = lanes;
    rangeLength.setId("range");
    this.colours = colours;
    setId("plot");
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    setAccessibleText(
        "Timeline. Comma and period pick an attempt, N the next failure, and G shows a grid.");
    setMinSize(0, 0);
    ring.setId("picked-attempt");
    playheadTime.setId("playhead-time");
    Stream.of(
            range,
            rangeLength,
            ring,
            playhead,
            playheadTime,
            canvas,
            headings,
            marks,
            zone,
            down,
            across)
        .forEach(node -> node.setManaged(false));
    marks.getChildren().addAll(range, rangeLength, ring, playhead, playheadTime);
    marks.setMouseTransparent(true);
    down.setOrientation(Orientation.VERTICAL);
    getChildren().addAll(canvas, headings, zone, marks, down, across);

    lanes
        .rows()
        .subscribe(_ -> {
          headingNodes.clear();
          headingWidth =
              widthFor(lanes.rows().getValue().stream().map(row -> row.lane().heading().title()));
          redraw();
        });
    Stream.<ObservableValue<?>>of(
            model.recording(),
            model.range(),
            model.window(),
            model.picked(),
            colours,
            down.valueProperty(),
            widthProperty(),
            heightProperty())
        .forEach(source -> source.addListener((_, _, _) -> redraw()));
    model
        .selection()
        .changes()
        .subscribe(_ -> {
          revealDue = true;
          redraw();
        });
    model.playhead().subscribe(_ -> requestLayout());
    widthProperty().subscribe((before, _) -> keepScale(before.doubleValue()));
    across
        .valueProperty()
        .subscribe((_, from) -> {
          if (!syncing) {
            model.look(now -> now.shifted(model.whole().from() + from.longValue() - now.from()));
          }
        });
  }

  double headingWidth() {
    return headingWidth;
  }

  /** Long names often differ only in the middle, so they get the room to be whole. */
  static double widthFor(Stream<String> names) {
    return Math.clamp(
        Math.ceil(names.mapToDouble(CardName::widthOf).max().orElse(0) * 0.95) + BESIDE_A_NAME,
        LEAST_HEADING,
        MOST_HEADING);
  }

  Axis axis() {
    return new Axis(model.window().getValue(), Math.max(1, getWidth() - headingWidth));
  }

  Optional<Lane> laneAt(double y) {
    return bands.stream()
        .filter(band -> y >= RULER && topOf(band) <= y && y < topOf(band) + band.height())
        .map(Band::lane)
        .findFirst();
  }

  /** Marks where a dragged fault would come to lie, or with nothing stops doing so. */
  void preview(Optional<TimeWindow> stretch, String words) {
    preview = stretch;
    rangeWords = words;
    redraw();
  }

  void scroll(double pixels) {
    down.setValue(Math.clamp(down.getValue() + pixels, 0, down.getMax()));
  }

  /** Adds something that floats above the lanes. */
  void addOnTop(Node node) {
    node.setManaged(false);
    getChildren().add(node);
  }

  /** When an attempt's panel opens or closes beside the lanes, the bars stay under the pointer. */
  private void keepScale(double widthBefore) {
    TimeWindow window = model.window().getValue();
    if (widthBefore > 2 * headingWidth
        && (model.picked().getValue().isPresent() || !window.equals(model.whole()))) {
      double gained =
          (getWidth() - widthBefore)
              * new Axis(window, widthBefore - headingWidth).millisPerPixel();
      long playheadAt = model.playhead().getValue();
      var kept =
          new TimeWindow(
              window.from(), Math.max(window.from() + 1, window.to() + (long) Math.ceil(gained)));
      model.look(_ -> window.contains(playheadAt) ? kept.revealing(playheadAt) : kept);
    }
  }

  private void redraw() {
    outdated = true;
    requestLayout();
  }

  private double topOf(Band band) {
    return RULER + band.top() - (band.row().pinned() ? 0 : Math.rint(down.getValue()));
  }

  @Override
  protected void layoutChildren() {
    model
        .recording()
        .getValue()
        .ifPresent(shown -> {
          if (outdated) {
            stack();
            placeScrollBars();
            // The pinned lanes come last, so that the others scroll beneath them.
            List<Band> visible =
                bands.stream()
                    .filter(
                        band -> topOf(band) + band.height() > RULER && topOf(band) < getHeight())
                    .sorted(Comparator.comparing(band -> band.row().pinned()))
                    .toList();
            paint(visible, shown.clock());
            placeHeadings(visible, shown.clock());
            placeRing(visible);
            placeRange();
            outdated = false;
          }
          placePlayhead(shown.clock());
          paintRuler();
        });
  }

  /** Lanes share out the height that there is, within limits. */
  private void stack() {
    double room = Math.max(0, getHeight() - RULER - SCROLLER);
    List<Lanes.Row> rows = lanes.rows().getValue();
    double row =
        Math.clamp(
            room / Math.max(1, rows.stream().map(Lanes.Row::lane).mapToDouble(Lane::rows).sum()),
            LEAST_ROW,
            MOST_ROW);
    List<Band> stacked = new ArrayList<>();
    double top = 0;
    for (Lanes.Row listed : rows) {
      stacked.add(new Band(listed, top, Math.floor(row * listed.lane().rows())));
      top += stacked.getLast().height();
    }
    bands = stacked;
    down.setMax(Math.max(0, top - room));
    down.setVisibleAmount(down.getMax() * room / Math.max(1, top));
    down.setBlockIncrement(room);
    down.setUnitIncrement(row);
    scroll(0);
    if (revealDue) {
      revealDue = false;
      double pinned =
          bands.stream().filter(band -> band.row().pinned()).mapToDouble(Band::height).sum();
      bands.stream()
          .filter(band -> isSelected(band) && !band.row().pinned())
          .findFirst()
          .ifPresent(band ->
              scroll(
                  Math.min(
                          band.top() - pinned,
                          Math.max(down.getValue(), band.top() + band.height() - room))
                      - down.getValue()));
    }
  }

  private boolean isSelected(Band band) {
    return band.lane().heading().subject().filter(model.selection()::contains).isPresent();
  }

  private void placeScrollBars() {
    TimeWindow window = model.window().getValue();
    TimeWindow whole = model.whole();
    down.setVisible(down.getMax() > 0);
    down.resizeRelocate(getWidth() - SCROLLER, RULER, SCROLLER, getHeight() - RULER);
    syncing = true;
    across.setVisible(!window.equals(whole));
    across.setMax((double) (whole.length() - window.length()));
    across.setVisibleAmount(across.getMax() * window.length() / whole.length());
    across.setBlockIncrement((double) window.length());
    across.setUnitIncrement(window.length() / 10.0);
    across.setValue((double) (window.from() - whole.from()));
    across.resizeRelocate(
        headingWidth, getHeight() - SCROLLER, getWidth() - headingWidth - SCROLLER, SCROLLER);
    syncing = false;
  }

  private void paint(List<Band> visible, RunClock clock) {
    Axis axis = axis();
    canvas.relocate(headingWidth, 0);
    canvas.setWidth(axis.width());
    canvas.setHeight(getHeight());
    canvas.getGraphicsContext2D().clearRect(0, 0, axis.width(), getHeight());
    var ink = new PlotPainter(canvas.getGraphicsContext2D(), colours.getValue());
    ticks = Tick.along(axis, clock);
    visible.stream()
        .filter(this::isSelected)
        .forEach(band -> ink.fill("bg-subtle", 0, topOf(band), axis.width(), band.height()));
    ticks.forEach(tick -> ink.fill("timeline-grid", axis.x(tick.time()), RULER, 1, getHeight()));
    Ties.paint(ink, axis, bands, this::topOf, model.picked().getValue());
    for (Band band : visible) {
      if (band.row().pinned()) {
        ink.fill("bg-subtle", 0, topOf(band), axis.width(), band.height());
      }
      ink.fill("timeline-grid", 0, topOf(band) + band.height() - 1, axis.width(), 1);
      band.lane().paint(ink, axis, topOf(band), band.height());
    }
  }

  /** Leaves out the labels that the playhead's own would partly cover. */
  private void paintRuler() {
    Axis axis = axis();
    var ink = new PlotPainter(canvas.getGraphicsContext2D(), colours.getValue());
    ink.fill("bg-default", 0, 0, axis.width(), RULER);
    ink.fill("timeline-grid", 0, RULER - 1, axis.width(), 1);
    double half = playheadTime.getWidth() / 2;
    for (Tick tick : ticks) {
      double x = axis.x(tick.time());
      double gap = Math.abs(x - playheadTime.getLayoutX() - half) - half;
      if (!playheadTime.isVisible() || gap > tick.label().length() * HALF_A_DIGIT) {
        ink.centred("fg-muted", tick.label(), x, RULER / 2);
      }
    }
  }

  private void placeHeadings(List<Band> visible, RunClock clock) {
    String place = clock.zone().getId().replaceFirst("^(?!Etc/).*/", "").replace('_', ' ');
    zone.setText(clock.format(model.window().getValue().from(), "MMM d, uuuu") + " · " + place);
    zone.resizeRelocate(0, 0, headingWidth, RULER);
    headings.resizeRelocate(0, 0, headingWidth, getHeight());
    headings.setClip(new Rectangle(0, RULER, headingWidth, Math.max(0, getHeight() - RULER)));
    List<Node> nodes =
        visible.stream()
            .map(band ->
                headingNodes.computeIfAbsent(band.row(), row -> new LaneHeading(row, lanes)))
            .toList();
    if (!nodes.equals(List.copyOf(headings.getChildren()))) {
      headings.getChildren().setAll(nodes);
    }
    for (int i = 0; i < nodes.size(); i++) {
      Band band = visible.get(i);
      Widgets.setState(nodes.get(i), "selected", isSelected(band));
      nodes.get(i).applyCss();
      nodes.get(i).resizeRelocate(0, topOf(band), headingWidth, band.height());
    }
  }

  private void placeRange() {
    Optional<TimeWindow> shown = preview.or(model.range()::getValue);
    range.setVisible(shown.isPresent());
    rangeLength.setVisible(shown.isPresent());
    shown.ifPresent(stretch -> {
      double left = Math.rint(axis().near(stretch.from()));
      rangeLength.setText(preview.isPresent() ? rangeWords : RunClock.length(stretch.length()));
      rangeLength.applyCss();
      rangeLength.autosize();
      rangeLength.relocate(
          Math.clamp(left + 4, 0, Math.max(0, axis().width() - rangeLength.getWidth())),
          getHeight() - SCROLLER - rangeLength.getHeight() - 2);
      range.resizeRelocate(
          left,
          RULER,
          Math.max(2, Math.rint(axis().near(stretch.to())) - left),
          getHeight() - RULER);
    });
  }

  private void placeRing(List<Band> visible) {
    marks.resizeRelocate(headingWidth, 0, axis().width(), getHeight());
    marks.setClip(new Rectangle(axis().width(), getHeight()));
    ring.setVisible(false);
    for (Band band : visible) {
      if (band.lane() instanceof AttemptLane lane && topOf(band) > RULER - band.height() / 4) {
        model
            .picked()
            .getValue()
            .flatMap(attempt -> lane.barOf(attempt, axis()))
            .ifPresent(bar -> {
              double margin = AttemptLane.inset(band.height()) - 3;
              double left = Math.max(-SCROLLER, Math.rint(bar.x()) - 3);
              ring.setVisible(true);
              ring.resizeRelocate(
                  left,
                  topOf(band) + margin,
                  Math.min(getWidth(), Math.rint(bar.right()) + 3) - left,
                  band.height() - 2 * margin);
            });
      }
    }
  }

  private void placePlayhead(RunClock clock) {
    long time = model.playhead().getValue();
    double x = Math.rint(axis().near(time));
    playhead.resizeRelocate(x - 1, RULER - 4, 2, getHeight());
    playheadTime.setText(axis().millisPerPixel() < 20 ? clock.exactly(time) : clock.at(time));
    playheadTime.applyCss();
    double width = Math.ceil(playheadTime.prefWidth(-1));
    playheadTime.setVisible(x >= 0 && x <= axis().width());
    playheadTime.resizeRelocate(
        Math.clamp(x - width / 2, 0, Math.max(0, axis().width() - width)), 3, width, RULER - 6);
  }
}
