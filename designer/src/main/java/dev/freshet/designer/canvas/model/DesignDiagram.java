package dev.freshet.designer.canvas.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.check.report.Finding;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Ghost;
import dev.freshet.design.Layout;
import dev.freshet.design.ObservedSql;
import dev.freshet.designer.document.Labels;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.diagram.Captions;
import dev.freshet.themes.KindIcon;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a design, and the notes and groups of its layout, into cards, links and frames. */
public final class DesignDiagram {
  private final Design design;
  private final Map<String, Diagnostic> badges;
  private final ObservedSql observed;
  private final Written written;

  private final List<Card> objectCards = new ArrayList<>();
  private final List<Link> edgeLinks;

  /**
   * Works out all that depends on the SQL, written or built in a run, given the findings that earn
   * a badge.
   */
  public DesignDiagram(Design design, List<Finding> pressing, ObservedSql observed) {
    this.design = design;
    this.observed = observed;
    ObservedSql.Additions seen = observed.addedTo(design);
    written = Written.of(design);
    badges = written.badges(pressing);
    written
        .cards()
        .forEach(card ->
            objectCards.add(
                Optional.ofNullable(badges.get(card.id())).map(card::with).orElse(card)));
    seen.ghosts().stream()
        .filter(ghost -> Captions.isDrawn(ghost.kind()))
        .map(ghost -> card(new Ghost(ghost.id(), ghost.kind(), true)))
        .forEach(objectCards::add);
    edgeLinks =
        Stream.concat(
                written.links().stream(),
                seen.edges().stream().filter(Captions::isDrawn).map(DesignDiagram::link))
            .toList();
  }

  /**
   * The part that depends on the SQL alone, which is kept with the design.
   *
   * @param places for each file, where the cards' objects are defined in it
   */
  private record Written(
      List<Card> cards,
      List<Link> links,
      List<Frame> frames,
      List<CardGroup> groups,
      Map<String, List<Map.Entry<String, Span>>> places) {

    static Written of(Design design) {
      return design.derived(Written.class, Written::draw);
    }

    private static Written draw(Design design) {
      var captions = new Captions(design);
      Map<ObjectId, String> keys = new HashMap<>();
      Function<ObjectId, String> key = id -> keys.computeIfAbsent(id, ObjectId::key);
      List<Frame> frames = new ArrayList<>();
      List<CardGroup> groups = new ArrayList<>();
      Set<ObjectId> inGraphs = new HashSet<>();
      design.taskGraphs().stream()
          .filter(Captions::isDrawn)
          .forEach(graph -> {
            List<String> tasks = graph.tasks().stream().map(key).toList();
            frames.add(
                new Frame(Frame.idOf(graph), Frame.Kind.TASK_GRAPH, captions.title(graph), tasks));
            groups.add(
                new CardGroup(
                    Frame.idOf(graph),
                    KindIcon.TASK,
                    "task graph",
                    Labels.name(graph.carrier().id()),
                    tasks));
            inGraphs.addAll(graph.tasks());
          });
      Map<ObjectId, Card> cards = new LinkedHashMap<>();
      Map<String, List<Map.Entry<String, Span>>> places = new HashMap<>();
      design.objects().stream()
          .filter(object -> Captions.isDrawn(object.kind()))
          .forEach(object -> {
            cards.put(object.id(), card(key.apply(object.id()), object, captions));
            Span place = design.inFile(object.span());
            places
                .computeIfAbsent(place.source().name(), _ -> new ArrayList<>())
                .add(Map.entry(key.apply(object.id()), place));
          });
      design.ghosts().stream()
          .filter(ghost -> Captions.isDrawn(ghost.kind()))
          .forEach(ghost -> cards.put(ghost.id(), card(ghost)));
      cards.keySet().stream()
          .filter(id -> !inGraphs.contains(id))
          .collect(
              Collectors.groupingBy(
                  captions::place,
                  LinkedHashMap::new,
                  Collectors.mapping(key, Collectors.toList())))
          .forEach((schema, members) ->
              groups.add(
                  new CardGroup(
                      "objects of " + schema, KindIcon.SCHEMA, "schema", schema, members)));
      return new Written(
          List.copyOf(cards.values()),
          design.edges().stream().filter(Captions::isDrawn).map(edge -> link(edge, key)).toList(),
          frames,
          groups,
          places);
    }

    /** The worst problem of each card that has one, given findings with the worst first. */
    Map<String, Diagnostic> badges(List<Finding> findings) {
      Map<String, Diagnostic> worst = new HashMap<>();
      for (Finding finding : findings) {
        places.getOrDefault(finding.span().source().name(), List.of()).stream()
            .filter(place -> place.getValue().contains(finding.span().start()))
            .forEach(place -> worst.putIfAbsent(place.getKey(), finding.diagnostic()));
      }
      return worst;
    }
  }

  /** Does most of the work for a design beforehand, on any thread. */
  static void prepare(Design design) {
    Written.of(design);
  }

  /** Returns this same instance, unless the SQL, the findings or the run have changed. */
  DesignDiagram after(Design next, List<Finding> nowPressing, ObservedSql nowObserved) {
    return design.snapshot().hasPipelineOf(next.snapshot())
            && badges.equals(written.badges(nowPressing))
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
    frames.addAll(written.frames());
    return new Diagram(cards, links, frames, groupsWithFeeds(links), Set.of());
  }

  /** A feed is in the group of its table. */
  private List<CardGroup> groupsWithFeeds(List<Link> links) {
    Map<String, List<String>> feeds =
        links.stream()
            .filter(link -> link.kind() == Link.Kind.FEED)
            .collect(
                Collectors.groupingBy(
                    Link::to, Collectors.mapping(Link::from, Collectors.toList())));
    return feeds.isEmpty()
        ? written.groups()
        : written.groups().stream()
            .map(group ->
                group.with(
                    Stream.concat(
                            group.members().stream(),
                            group.members().stream()
                                .flatMap(member -> feeds.getOrDefault(member, List.of()).stream()))
                        .toList()))
            .toList();
  }

  public static Link link(Edge edge) {
    return link(edge, ObjectId::key);
  }

  private static Link link(Edge edge, Function<ObjectId, String> key) {
    return new Link(
        key.apply(edge.from()), key.apply(edge.to()), Link.Kind.valueOf(edge.kind().name()));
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

  private static Card card(String id, DesignObject object, Captions captions) {
    KindIcon icon = Labels.icon(object.kind());
    Card.Shape shape =
        switch (icon) {
          case STREAM -> Card.Shape.PILL;
          case TABLE, VIEW, DYNAMIC, STAGE -> Card.Shape.SQUARE;
          default -> Card.Shape.ROUNDED;
        };

    return new Card(
        id,
        shape,
        icon,
        object.noun(),
        Labels.name(object.id()),
        new CardWords(() -> captions.subtitle(object), () -> captions.footer(object)),
        null,
        List.of());
  }
}
