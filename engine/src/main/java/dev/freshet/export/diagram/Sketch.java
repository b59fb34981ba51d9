package dev.freshet.export.diagram;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Ghost;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The cards, links and frames of a design, with no places yet. */
record Sketch(List<Card> cards, List<Link> links, List<Frame> frames) {
  /** A node. An external one is used by the design, but is no part of what it deploys. */
  record Card(
      String id, ObjectKind kind, String title, String subtitle, String footer, boolean external) {}

  record Link(String from, String to, Edge.Kind kind) {}

  /** The outline of a task graph. */
  record Frame(String title, List<String> members) {}

  static Sketch of(Design design) {
    DeployableDesign.requireClear(design);
    var captions = new Captions(design);
    List<Card> cards =
        Stream.concat(
                design.objects().stream().map(object -> card(object, captions)),
                design.ghosts().stream().map(Sketch::card))
            .filter(card -> Captions.isDrawn(card.kind()))
            .toList();
    Set<String> drawn = cards.stream().map(Card::id).collect(toSet());
    return new Sketch(
        cards,
        design.edges().stream()
            .filter(Captions::isDrawn)
            .map(edge -> new Link(edge.from().key(), edge.to().key(), edge.kind()))
            .filter(link -> drawn.contains(link.from()) && drawn.contains(link.to()))
            .distinct()
            .toList(),
        design.taskGraphs().stream()
            .filter(Captions::isDrawn)
            .map(graph ->
                new Frame(
                    captions.title(graph), graph.tasks().stream().map(ObjectId::key).toList()))
            .toList());
  }

  private static Card card(DesignObject object, Captions captions) {
    return new Card(
        object.id().key(),
        object.kind(),
        Captions.name(object.name()),
        captions.subtitle(object),
        object.standIn() ? "external" : captions.footer(object),
        object.standIn());
  }

  private static Card card(Ghost ghost) {
    return new Card(
        ghost.id().key(),
        ghost.kind(),
        Captions.name(ghost.id().name()),
        ghost.madeByBody() ? "made during a run" : "not defined",
        "",
        true);
  }
}
