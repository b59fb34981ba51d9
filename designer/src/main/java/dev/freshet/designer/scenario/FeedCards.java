package dev.freshet.designer.scenario;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.designer.canvas.model.Addable;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardProvider;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.scenario.DefaultScenario;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.generate.SourceTables;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.themes.KindIcon;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Puts the chosen scenario's feeds on the canvas. While its text is broken, the last good ones
 * stay.
 */
final class FeedCards implements CardProvider {
  private final Scenarios scenarios;
  private final Document document;
  private Map<String, Feed> feeds = Map.of();

  FeedCards(Scenarios scenarios) {
    this.scenarios = scenarios;
    this.document = scenarios.document();
  }

  void showOn(CanvasModel canvas) {
    read();
    canvas.addProvider(this);
    canvas
        .addables()
        .add(new Addable("feed", Addable.OBJECTS, "Feed", KindIcon.FEED, this::addToAnyTable));
    scenarios.onChange(() -> {
      Map<String, Feed> before = feeds;
      read();
      if (!feeds.equals(before)) {
        canvas.refresh();
        canvas
            .camera()
            .revealNew(feeds.keySet().stream().filter(id -> !before.containsKey(id)).toList());
      }
    });
  }

  private void read() {
    feeds =
        scenarios.isWritten()
            ? scenarios.valid().<Map<String, Feed>>map(FeedCards::byId).orElse(feeds)
            : Map.of();
  }

  /** A card is known by its table, so it keeps its place from one scenario to the next. */
  private static SequencedMap<String, Feed> byId(ScenarioFile file) {
    SequencedMap<String, Feed> found = new LinkedHashMap<>();
    for (Feed feed : file.scenario().feeds()) {
      String id = "feed " + feed.into();
      for (int number = 2; found.containsKey(id); number++) {
        id = "feed " + feed.into() + " " + number;
      }
      found.put(id, feed);
    }
    return found;
  }

  /** A card's place in the scenario's list of feeds, or -1. */
  int indexOf(String id) {
    return List.copyOf(feeds.keySet()).indexOf(id);
  }

  Optional<Feed> feed(String id) {
    return Optional.ofNullable(feeds.get(id));
  }

  Optional<ObjectId> targetOf(Feed feed) {
    return document
        .design()
        .getValue()
        .find(feed.kindFed(), Parser.name(feed.into()))
        .map(DesignObject::id);
  }

  @Override
  public List<Card> cards() {
    return feeds.entrySet().stream()
        .map(entry -> {
          Feed feed = entry.getValue();
          return new Card(
              entry.getKey(),
              Card.Shape.ROUNDED,
              KindIcon.FEED,
              "feed",
              Labels.name(Parser.name(feed.into()).last()) + " feed",
              FeedCaptions.pace(feed),
              FeedCaptions.manner(feed),
              null);
        })
        .toList();
  }

  static boolean canBeFed(DesignObject object) {
    return object.kind() == ObjectKind.TABLE || object.kind() == ObjectKind.STAGE;
  }

  @Override
  public List<Link> links() {
    return feeds.entrySet().stream()
        .flatMap(entry ->
            targetOf(entry.getValue()).stream()
                .map(table -> new Link(entry.getKey(), table.key(), Link.Kind.FEED)))
        .toList();
  }

  @Override
  public Optional<String> refusal(String from, String to) {
    if (!feeds.containsKey(from)) {
      return Optional.of("Nothing flows into a feed. It makes up its own rows.");
    }
    return table(to).isPresent()
        ? Optional.empty()
        : Optional.of("A feed writes to a table or a stage.");
  }

  Optional<ObjectId> table(String id) {
    return document
        .current()
        .idOf(id)
        .flatMap(document.current()::find)
        .filter(FeedCards::canBeFed)
        .map(DesignObject::id);
  }

  /** The feed keeps its pace, and takes the key that suits the other table. */
  @Override
  public void connect(String from, String to) {
    Feed old = feed(from).orElseThrow();
    ObjectId table = table(to).orElseThrow();
    Feed fitted = feedFor(table, old.every());
    boolean keepsRoute =
        old.route() instanceof FeedRoute.Channels && fitted.kindFed() == ObjectKind.TABLE;
    Feed moved =
        targetOf(old).filter(table::equals).isPresent()
            ? old
            : new Feed(
                fitted.into(),
                old.every(),
                old.rows(),
                old.from(),
                old.until(),
                fitted.key(),
                keepsRoute ? Feed.Mix.INSERTS : fitted.mix(),
                fitted.columns(),
                old.volume(),
                keepsRoute ? old.route() : fitted.route());
    scenarios.change(
        "feed " + Labels.name(table),
        file ->
            file.scenario().feeds().contains(old) ? file.changing(old, moved) : file.adding(moved));
  }

  private Feed feedFor(ObjectId target, Duration every) {
    return target.family() == ObjectKind.STAGE
        ? DefaultScenario.filesFor(document.current(), target, every)
        : SourceTables.feedFor(document.current(), target, every);
  }

  /** A feed cannot be without its table. */
  @Override
  public void disconnect(Link link) {
    delete(link.from());
  }

  @Override
  public void delete(String id) {
    feed(id)
        .ifPresent(feed ->
            scenarios.change(
                "delete the feed",
                file -> file.scenario().feeds().contains(feed) ? file.removing(feed) : file));
  }

  /**
   * Adds a feed to a table, and returns the id of its card. The generated default scenario may
   * already have one that is not shown.
   */
  Optional<String> addTo(ObjectId table) {
    Feed feed = feedFor(table, Feed.DEFAULT_EVERY);
    Predicate<Feed> intoTable = other -> other.into().equals(feed.into());
    boolean unseen = !scenarios.isWritten();
    if (!scenarios.change(
        "feed " + Labels.name(table),
        file ->
            unseen && file.scenario().feeds().stream().anyMatch(intoTable)
                ? file
                : file.adding(feed))) {
      return Optional.empty();
    }
    return byId(scenarios.file()).reversed().entrySet().stream()
        .filter(entry -> intoTable.test(entry.getValue()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private Optional<String> addToAnyTable() {
    Design design = document.current();
    List<ObjectId> fed = feeds.values().stream().flatMap(feed -> targetOf(feed).stream()).toList();
    List<ObjectId> sources = design.sourceTables().stream().map(DesignObject::id).toList();
    Optional<ObjectId> table =
        Stream.of(
                document.selection().single().flatMap(this::table).stream(),
                sources.stream().filter(id -> !fed.contains(id)),
                sources.stream(),
                design.objects(ObjectKind.TABLE).stream().map(DesignObject::id))
            .flatMap(candidates -> candidates)
            .findFirst();
    if (table.isEmpty()) {
      scenarios.notices().refuse("A feed writes to a table. Add a table first.");
    }
    return table.flatMap(this::addTo);
  }
}
