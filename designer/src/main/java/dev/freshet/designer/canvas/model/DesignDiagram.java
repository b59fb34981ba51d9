package dev.freshet.designer.canvas.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.check.report.Finding;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Ghost;
import dev.freshet.design.Layout;
import dev.freshet.design.ObservedSql;
import dev.freshet.design.TaskGraph;
import dev.freshet.designer.document.Findings;
import dev.freshet.designer.document.Labels;
import dev.freshet.export.diagram.Captions;
import dev.freshet.themes.KindIcon;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a design, and the notes and groups of its layout, into cards, links and frames. */
public final class DesignDiagram {
  private final Design design;
  private final List<Finding> pressing;
  private final ObservedSql observed;
  private final Captions captions;

  private final List<Card> objectCards = new ArrayList<>();
  private final List<Link> edgeLinks;
  private final List<Frame> graphFrames;

  /**
   * Works out all that depends on the SQL, written or built in a run, given the findings that earn
   * a badge.
   */
  public DesignDiagram(Design design, List<Finding> pressing, ObservedSql observed) {
    this.design = design;
    this.observed = observed;
    ObservedSql.Additions seen = observed.addedTo(design);
    this.pressing = pressing;
    captions = new Captions(design);
    Written written = Written.of(design);
    Map<String, List<Finding>> byFile =
        pressing.stream().collect(Collectors.groupingBy(finding -> finding.span().source().name()));
    written
        .cards()
        .forEach(card -> objectCards.add(byFile.isEmpty() ? card : withProblem(card, byFile)));
    seen.ghosts().stream()
        .filter(ghost -> Captions.isDrawn(ghost.kind()))
        .map(ghost -> card(new Ghost(ghost.id(), ghost.kind(), true)))
        .forEach(objectCards::add);
    edgeLinks =
        Stream.concat(
                written.links().stream(),
                seen.edges().stream().filter(Captions::isDrawn).map(DesignDiagram::link))
            .toList();
    graphFrames = written.frames();
  }

  /** The part that depends on the SQL alone, which is kept with the design. */
  private record Written(List<Card> cards, List<Link> links, List<Frame> frames) {

    static Written of(Design design) {
      return design.derived(Written.class, Written::draw);
    }

    private static Written draw(Design design) {
      var captions = new Captions(design);
      return new Written(
          Stream.concat(
                  design.objects().stream()
                      .filter(object -> Captions.isDrawn(object.kind()))
                      .map(object -> card(object, captions)),
                  design.ghosts().stream()
                      .filter(ghost -> Captions.isDrawn(ghost.kind()))
                      .map(DesignDiagram::card))
              .toList(),
          design.edges().stream().filter(Captions::isDrawn).map(DesignDiagram::link).toList(),
          design.taskGraphs().stream()
              .filter(Captions::isDrawn)
              .map(graph -> frame(graph, captions))
              .toList());
    }
  }

  /** Does most of the work for a design beforehand, on any thread. */
  static void prepare(Design design) {
    Written.of(design);
  }

  private Card withProblem(Card card, Map<String, List<Finding>> byFile) {
    return design
        .idOf(card.id())
        .flatMap(design::find)
        .map(object -> design.inFile(object.span()))
        .flatMap(place ->
            Findings.within(place, byFile.getOrDefault(place.source().name(), List.of())).stream()
                .findFirst())
        .map(worst -> card.with(worst.diagnostic()))
        .orElse(card);
  }

  /** Returns this same instance, unless the SQL, the findings or the run have changed. */
  DesignDiagram after(Design next, List<Finding> nowPressing, ObservedSql nowObserved) {
    return design.snapshot().hasPipelineOf(next.snapshot())
            && pressing.equals(nowPressing)
            && observed == nowObserved
        ? this
        : new DesignDiagram(next, nowPressing, nowObserved);
  }

  public Diagram with(Layout layout, List<CardProvider> providers) {
    List<Card> cards = new ArrayList<>(objectCards);
    layout
        .notes()
        .forEach(note ->
            cards.add(
                new Card(
                    note.id(), Card.Shape.NOTE, KindIcon.NOTE, "note", note.text(), "", "", null)));
    providers.forEach(provider -> cards.addAll(provider.cards()));

    List<Link> links = new ArrayList<>(edgeLinks);
    providers.forEach(provider -> links.addAll(provider.links()));

    List<Frame> frames = new ArrayList<>();
    layout
        .groups()
        .forEach(group ->
            frames.add(new Frame(group.id(), Frame.Kind.GROUP, group.title(), group.members())));
    frames.addAll(graphFrames);
    return new Diagram(cards, links, frames, groups(cards, links), Set.of());
  }

  /**
   * A task of a graph is in that graph's group, a feed in its table's, and all else in its
   * schema's.
   */
  private List<CardGroup> groups(List<Card> cards, List<Link> links) {
    Map<String, String> fed = new HashMap<>();
    links.stream()
        .filter(link -> link.kind() == Link.Kind.FEED)
        .forEach(link -> fed.put(link.from(), link.to()));
    List<CardGroup> groups = new ArrayList<>();
    design.taskGraphs().stream()
        .filter(Captions::isDrawn)
        .forEach(graph ->
            groups.add(
                new CardGroup(
                    Frame.idOf(graph),
                    KindIcon.TASK,
                    "task graph",
                    Labels.name(graph.carrier().id()),
                    graphFrames.get(groups.size()).members())));
    Set<String> inGraphs =
        groups.stream().flatMap(group -> group.members().stream()).collect(Collectors.toSet());
    Map<String, List<String>> bySchema = new LinkedHashMap<>();
    for (Card card : cards) {
      design
          .idOf(fed.getOrDefault(card.id(), card.id()))
          .filter(_ -> !inGraphs.contains(card.id()))
          .ifPresent(object ->
              bySchema
                  .computeIfAbsent(captions.place(object), _ -> new ArrayList<>())
                  .add(card.id()));
    }
    bySchema.forEach((schema, members) ->
        groups.add(
            new CardGroup("objects of " + schema, KindIcon.SCHEMA, "schema", schema, members)));
    return groups;
  }

  public static Link link(Edge edge) {
    return new Link(edge.from().key(), edge.to().key(), Link.Kind.valueOf(edge.kind().name()));
  }

  private static Card card(Ghost ghost) {
    String noun = Labels.noun(ghost.kind());
    return new Card(
        ghost.id().key(),
        Card.Shape.GHOST,
        Labels.icon(ghost.kind()),
        noun,
        Labels.name(ghost.id()),
        ghost.madeByBody() ? "made during a run" : "not defined",
        ghost.madeByBody() ? "" : "Define this " + noun,
        null);
  }

  private static Card card(DesignObject object, Captions captions) {
    KindIcon icon = Labels.icon(object.kind());
    Card.Shape shape =
        switch (icon) {
          case STREAM -> Card.Shape.PILL;
          case TABLE, VIEW, DYNAMIC, STAGE -> Card.Shape.SQUARE;
          default -> Card.Shape.ROUNDED;
        };

    return new Card(
        object.id().key(),
        shape,
        icon,
        object.noun(),
        Labels.name(object.id()),
        captions.subtitle(object),
        captions.footer(object),
        null);
  }

  private static Frame frame(TaskGraph graph, Captions captions) {
    return new Frame(
        Frame.idOf(graph),
        Frame.Kind.TASK_GRAPH,
        captions.title(graph),
        graph.tasks().stream().map(ObjectId::key).toList());
  }
}
