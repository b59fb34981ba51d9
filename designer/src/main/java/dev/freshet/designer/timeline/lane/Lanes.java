package dev.freshet.designer.timeline.lane;

import dev.freshet.designer.timeline.model.Recording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** Which lanes there are, and which of them are folded, pinned or filtered out. */
public final class Lanes {
  /** From top to bottom, with cause above effect. A new kind of lane is one more line. */
  private static final List<Function<Recording, List<Lane>>> KINDS =
      List.of(
          SpanLanes::ofScenario,
          ChannelLane::of,
          FileLanes::ofStages,
          FileLanes::ofPipes,
          GraphLane::of,
          LagLane::of,
          OffsetLane::of,
          SpanLanes::ofAlerts,
          SpanLanes::ofCompute,
          SpanLanes::ofMessages);

  /** A lane as it is listed. */
  public record Row(Lane lane, int depth, boolean pinned, boolean folded) {}

  private final Set<String> pinned = new LinkedHashSet<>();
  private final Set<String> folded = new HashSet<>();
  private final Set<String> seen = new HashSet<>();
  private final StringProperty filter = new SimpleStringProperty("");
  private final ObjectProperty<List<Row>> rows = new SimpleObjectProperty<>(List.of());
  private List<Lane> all = List.of();
  private Optional<String> opened = Optional.empty();
  private List<Lane> details = List.of();

  public Lanes() {
    filter.subscribe(this::list);
  }

  /** Pins, folds and the filter last from one run to the next. */
  public void show(Optional<Recording> recording) {
    all =
        recording.stream()
            .flatMap(run -> KINDS.stream().flatMap(kind -> kind.apply(run).stream()))
            .toList();
    all.stream()
        .filter(lane -> lane.startsFolded() && seen.add(keyOf(lane)))
        .map(Lanes::keyOf)
        .forEach(folded::add);
    list();
  }

  /** The pinned ones come first. */
  public ObservableValue<List<Row>> rows() {
    return rows;
  }

  public StringProperty filter() {
    return filter;
  }

  /** Lists some more lanes under that of a card. */
  public void detail(Optional<String> subject, List<Lane> lanes) {
    if (!lanes.equals(details)) {
      opened = subject;
      details = lanes;
      list();
    }
  }

  public void togglePin(Lane lane) {
    toggle(pinned, lane);
  }

  public void toggleFold(Lane lane) {
    toggle(folded, lane);
  }

  /** Folds every graph, or if all are folded unfolds them. */
  public void toggleAllFolds() {
    if (!folded.addAll(
        all.stream().filter(lane -> !lane.children().isEmpty()).map(Lanes::keyOf).toList())) {
      folded.clear();
    }
    list();
  }

  /** The lanes of some cards. */
  public List<Lane> of(Set<String> subjects) {
    return everyLane()
        .filter(lane -> lane.heading().subject().filter(subjects::contains).isPresent())
        .toList();
  }

  private Stream<Lane> everyLane() {
    return all.stream().flatMap(lane -> Stream.concat(Stream.of(lane), lane.children().stream()));
  }

  private void toggle(Set<String> keys, Lane lane) {
    if (!keys.remove(keyOf(lane))) {
      keys.add(keyOf(lane));
    }
    list();
  }

  private static String keyOf(Lane lane) {
    return lane.heading().subject().orElse(lane.heading().title());
  }

  private void list() {
    List<Row> listed = new ArrayList<>();
    everyLane().filter(this::isPinned).forEach(lane -> add(listed, lane, 0, true));
    for (Lane lane : all) {
      List<Lane> children =
          lane.children().stream()
              .filter(child -> !isPinned(child) && (matches(lane) || matches(child)))
              .toList();
      if (!isPinned(lane) && (matches(lane) || !children.isEmpty())) {
        add(listed, lane, 0, false);
      }
      // A task that the filter asks for by name shows even in a folded graph.
      if (!folded.contains(keyOf(lane)) || !matches(lane)) {
        children.forEach(child -> add(listed, child, 1, false));
      }
    }
    rows.set(listed);
  }

  private void add(List<Row> listed, Lane lane, int depth, boolean pin) {
    listed.add(new Row(lane, depth, pin, folded.contains(keyOf(lane))));
    if (opened.isPresent() && opened.equals(lane.heading().subject())) {
      details.forEach(detail -> listed.add(new Row(detail, depth + 1, pin, false)));
    }
  }

  private boolean isPinned(Lane lane) {
    return pinned.contains(keyOf(lane));
  }

  private boolean matches(Lane lane) {
    return lane.heading()
        .title()
        .toLowerCase(Locale.ROOT)
        .contains(filter.get().strip().toLowerCase(Locale.ROOT));
  }
}
