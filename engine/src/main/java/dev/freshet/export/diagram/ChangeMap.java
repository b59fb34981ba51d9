package dev.freshet.export.diagram;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.export.migration.DesignDifference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a change does to the graph: the objects that it touches, and those that their rows reach.
 */
public final class ChangeMap {
  private static final int MOST_CARDS = 60;

  /** What happens to an object. */
  public enum Mark {
    ADDED,
    CHANGED,
    REMOVED
  }

  private final Design before;
  private final Design after;
  private final SequencedMap<DesignObject, Mark> marks = new LinkedHashMap<>();

  public ChangeMap(Design before, Design after) {
    this.before = before;
    this.after = after;
    var difference = new DesignDifference(before, after);
    difference.added().forEach(object -> marks.put(object, Mark.ADDED));
    difference.changed().forEach(object -> marks.put(object, Mark.CHANGED));
    difference.removed().forEach(object -> marks.put(object, Mark.REMOVED));
  }

  public SequencedMap<DesignObject, Mark> marks() {
    return marks;
  }

  /** The objects that stay as they are, but get rows from one that does not. */
  public List<ObjectId> downstream() {
    Set<ObjectId> touched =
        marks.keySet().stream().map(DesignObject::id).collect(Collectors.toSet());
    return marks.entrySet().stream()
        .flatMap(mark ->
            DataLineage.of(mark.getValue() == Mark.REMOVED ? before : after)
                .downstream(mark.getKey().id())
                .stream())
        .distinct()
        .filter(id -> !touched.contains(id))
        .toList();
  }

  /** A flowchart of the touched objects and their neighbours, if any of them is drawn. */
  public Optional<String> mermaid() {
    Map<String, Mark> marked = new LinkedHashMap<>();
    marks.forEach((object, mark) -> marked.put(object.id().key(), mark));
    Sketch now = Sketch.of(after);
    Sketch old = Sketch.of(before);
    Map<String, Sketch.Card> cards = new LinkedHashMap<>();
    Stream.of(now, old)
        .flatMap(sketch -> sketch.cards().stream())
        .forEach(card -> cards.putIfAbsent(card.id(), card));
    List<Sketch.Link> links =
        Stream.concat(
                now.links().stream(),
                old.links().stream()
                    .filter(link ->
                        marked.get(link.from()) == Mark.REMOVED
                            || marked.get(link.to()) == Mark.REMOVED))
            .filter(link -> marked.containsKey(link.from()) || marked.containsKey(link.to()))
            .toList();
    List<String> shown =
        Stream.concat(
                marked.keySet().stream(),
                links.stream().flatMap(link -> Stream.of(link.from(), link.to())))
            .filter(cards::containsKey)
            .distinct()
            .limit(MOST_CARDS)
            .toList();
    var sketch =
        new Sketch(
            shown.stream().map(cards::get).toList(),
            links.stream()
                .filter(link -> shown.contains(link.from()) && shown.contains(link.to()))
                .toList(),
            List.of());
    var chart = new StringBuilder(Mermaid.of(sketch));
    for (int i = 0; i < shown.size(); i++) {
      Mark mark = marked.get(shown.get(i));
      if (mark != null) {
        chart.append(
            "  style n%s %s\n"
                .formatted(
                    i + 1,
                    switch (mark) {
                      case ADDED -> "stroke:#2da44e,stroke-width:3px";
                      case CHANGED -> "stroke:#bf8700,stroke-width:3px";
                      case REMOVED -> "stroke:#cf222e,stroke-width:3px,stroke-dasharray:5 4";
                    }));
      }
    }
    return Optional.of(chart.toString()).filter(_ -> !shown.isEmpty());
  }
}
