package dev.freshet.designer.canvas.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import dev.freshet.check.report.Finding;
import dev.freshet.design.Layout;
import dev.freshet.design.ObservedSql;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Findings;
import dev.freshet.designer.document.Selection;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.InputException;
import dev.freshet.layout.Box;
import dev.freshet.layout.Graph;
import dev.freshet.layout.Placement;
import dev.freshet.layout.Point;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** What the canvas shows: the picture of a document, and the part of it that is in view. */
public final class CanvasModel {
  private static final double ZOOM_STEP = 1.25;
  private static final double COLUMN_GAP = 60;

  private final Document document;
  private final Notices notices;
  private final FirstArrangement firstArrangement;
  private final ObservableValue<List<Finding>> pressing;
  private final List<CardProvider> providers = new ArrayList<>();
  private final ObservableList<Addable> addables = FXCollections.observableArrayList();
  private final List<Runnable> listeners = new ArrayList<>();
  private final ObjectProperty<Diagram> diagram =
      new SimpleObjectProperty<>(new Diagram(List.of(), List.of(), List.of()));

  /** Places chosen for cards that layout.json does not mention, so that opening changes no file. */
  private final Map<String, Point> chosen = new HashMap<>();

  private final List<Focus> focusTrail = new ArrayList<>();

  private Diagram whole = diagram.get();
  private DesignDiagram ofDesign;
  private ObservedSql observed = ObservedSql.NONE;
  private Map<String, CardStatus> statuses = Map.of();
  private Picture settled = new Picture(diagram.get(), Map.of());
  private Picture picture = settled;
  private Viewport viewport = Viewport.START;
  private Predicate<String> emphasis = _ -> true;
  private @Nullable Predicate<String> targets;
  private String unreadableLayout = "";
  private boolean fitsItself = true;
  private boolean fitWasAsked;

  public CanvasModel(Document document, Notices notices, Background background) {
    this.document = document;
    this.notices = notices;
    firstArrangement = new FirstArrangement(background, this::adoptFirstArrangement, this::changed);
    pressing =
        document.findings().all().map(all -> all.stream().filter(Findings::isPressing).toList());
    ofDesign = new DesignDiagram(document.design().getValue(), pressing.getValue(), observed);
    document.design().subscribe(_ -> refresh());
    pressing.subscribe((_, _) -> refresh());
    selection().changes().subscribe(this::emphasiseSelection);
  }

  public ObservableValue<Diagram> diagram() {
    return diagram;
  }

  /** What the palette offers. Add to it freely. */
  public ObservableList<Addable> addables() {
    return addables;
  }

  /** Adds a source of cards. Call {@link #refresh} if they change while the workspace does not. */
  public void addProvider(CardProvider provider) {
    providers.add(provider);
    refresh();
  }

  /** Shows what a run says about cards, by their ids, in place of what was shown before. */
  public void showStatuses(Map<String, CardStatus> byCard) {
    statuses = byCard;
    changed();
  }

  /** Also draws what tasks read and wrote through SQL that they built in a run. */
  public void showObserved(ObservedSql built) {
    if (!built.isEmpty() || !observed.isEmpty()) {
      observed = built;
      refresh();
    }
  }

  /** Where a card or a frame is. */
  public Optional<Box> boxOf(String id) {
    return Optional.ofNullable(picture.boxes().get(id))
        .or(() ->
            picture.frames().entrySet().stream()
                .filter(frame -> frame.getKey().id().equals(id))
                .map(Map.Entry::getValue)
                .findFirst());
  }

  /** Pans until a card is in view. The focus moves to one that lies outside it. */
  public void reveal(String id) {
    if (diagram.get().card(id).isEmpty() && whole.card(id).isPresent()) {
      focusOn(id);
    }
    boxOf(id)
        .ifPresent(box ->
            look(now ->
                (now.detail() == Viewport.Detail.BLOCKS
                        ? now.zoomed(1).centredOn(box.centre())
                        : now)
                    .revealing(box, controls())));
  }

  /**
   * Brings new cards into view. If all the other cards are in view, it keeps them there, unless
   * that means zooming out to less detail.
   */
  public void revealNew(Collection<String> ids) {
    Map<Boolean, List<Box>> byNewness =
        picture.boxes().entrySet().stream()
            .collect(
                partitioningBy(
                    card -> ids.contains(card.getKey()), mapping(Map.Entry::getValue, toList())));
    List<Box> others = requireNonNull(byNewness.get(false));
    Box.around(requireNonNull(byNewness.get(true)))
        .filter(added -> !viewport.shows(added, controls()))
        .ifPresent(added -> {
          Viewport all = whole();
          Viewport closeUp = viewport.fitted(added.grown(Point.GRID));
          if (all.detail() == viewport.detail()
              && all.zoom() <= viewport.zoom()
              && others.stream().allMatch(viewport.visible()::contains)) {
            look(_ -> all);
          } else {
            look(now -> closeUp.zoom() < now.zoom() ? closeUp : now.revealing(added, controls()));
          }
        });
  }

  /** The pixels of the view that its controls take, the minimap included if that is needed. */
  private Box controls() {
    return viewport.controls(!showsAll());
  }

  /** The view that shows everything, with no card under the controls. */
  private Viewport whole() {
    Box all = picture.bounds().orElse(viewport.visible());
    Viewport tight = viewport.fitted(all);
    return picture.boxes().values().stream()
            .allMatch(box -> tight.shows(box, tight.controls(false)))
        ? tight
        : viewport.fittedClearOfControls(all);
  }

  /** Draws the design again. */
  public void refresh() {
    Layout layout = readLayout();
    ofDesign = ofDesign.after(document.design().getValue(), pressing.getValue(), observed);
    Diagram next = ofDesign.with(layout, providers);
    Optional<String> renamed = diagram.get() == whole ? followRename(next) : Optional.empty();
    whole = next;
    focusTrail.removeIf(focus -> next.card(focus.id()).isEmpty());
    Optional<Box> extent = settled.bounds();
    settled = focusTrail.isEmpty() ? asSaved(next, layout) : focusTrail.getLast().pictureOf(next);
    fitsItself &= viewport.width() == 0 || extent.equals(settled.bounds());
    picture = settled;
    diagram.set(settled.diagram());
    selection()
        .select(
            Stream.concat(selection().ids().stream().filter(this::exists), renamed.stream())
                .toList());
    emphasiseSelection();
  }

  /** Lays out only what is upstream and downstream of a card. */
  public void focusOn(String id) {
    focusTrail.removeIf(earlier -> earlier.id().equals(id));
    focusTrail.add(new Focus(id, whole));
    refresh();
    fit();
  }

  /** The cards that were focused on, the present one last. */
  public List<Focus> focusTrail() {
    return List.copyOf(focusTrail);
  }

  public void leaveFocus() {
    returnToFocus(Math.max(0, focusTrail.size() - 1));
  }

  /** Goes back until the trail has this length. With none left, the whole picture shows. */
  public void returnToFocus(int length) {
    focusTrail.subList(length, focusTrail.size()).clear();
    refresh();
    fitWasAsked = !focusTrail.isEmpty();
    frame();
    selection().single().ifPresent(this::reveal);
  }

  public boolean canWidenFocus() {
    return !focusTrail.isEmpty() && focusTrail.getLast().hasMore(whole);
  }

  public void widenFocus() {
    focusTrail.getLast().goFurther();
    refresh();
    fit();
  }

  /** Moves cards within the focus, which saves nothing. Returns false if there is no focus. */
  public boolean moveInFocus(Map<String, Point> corners) {
    if (!focusTrail.isEmpty()) {
      focusTrail.getLast().move(corners);
      refresh();
    }
    return !focusTrail.isEmpty();
  }

  public String titleOf(String id) {
    return whole.titleOf(id);
  }

  private Picture asSaved(Diagram next, Layout layout) {
    Map<String, Point> known = new HashMap<>(chosen);
    layout.positions().forEach((id, at) -> known.put(id, new Point(at.x(), at.y())));
    Graph graph = next.toGraph();
    Map<String, Box> boxes = Placement.complete(graph, known);
    boxes.forEach((id, box) -> {
      if (!layout.positions().containsKey(id)) {
        chosen.put(id, box.corner());
      }
    });
    if (isArranging()
        || (boxes.size() > 1 && boxes.keySet().stream().noneMatch(known::containsKey))) {
      firstArrangement.start(graph);
    }
    return new Picture(next, boxes);
  }

  /** Keeps a card where it is while its name is being typed. Gives the new id if it is selected. */
  private Optional<String> followRename(Diagram next) {
    List<String> gone = defined(diagram.get()).filter(id -> !isDefined(next, id)).toList();
    List<String> come = defined(next).filter(id -> diagram.get().card(id).isEmpty()).toList();
    if (gone.size() != 1 || come.size() != 1) {
      return Optional.empty();
    }
    boolean leftAGhost = next.card(gone.getFirst()).isPresent();
    Box place = settled.box(gone.getFirst());
    chosen.put(
        come.getFirst(),
        (leftAGhost ? Placement.near(place, settled.boxes().values()) : place).corner());
    return Optional.of(come.getFirst())
        .filter(_ -> !leftAGhost && selection().contains(gone.getFirst()));
  }

  private static Stream<String> defined(Diagram diagram) {
    return diagram.cards().stream().map(Card::id).filter(id -> isDefined(diagram, id));
  }

  private static boolean isDefined(Diagram diagram, String id) {
    return diagram.card(id).filter(card -> card.shape() != Card.Shape.GHOST).isPresent();
  }

  /** Whether the cards still wait for their first places. */
  public boolean isArranging() {
    return firstArrangement.isUnderWay();
  }

  private void adoptFirstArrangement(Map<String, Box> boxes) {
    boxes.forEach((id, box) -> chosen.put(id, box.corner()));
    refresh();
    frame();
  }

  private Layout readLayout() {
    String text = document.design().getValue().snapshot().text(Snapshot.LAYOUT);
    try {
      return Layout.read(text);
    } catch (InputException e) {
      if (!text.equals(unreadableLayout)) {
        notices.report(e);
      }
      unreadableLayout = text;
      return Layout.EMPTY;
    }
  }

  private boolean exists(String id) {
    return boxOf(id).isPresent()
        || diagram.get().link(id).isPresent()
        || document.object(id).isPresent();
  }

  private void emphasiseSelection() {
    List<String> cards = selectedCards().stream().filter(id -> !diagram.get().isAlone(id)).toList();
    Set<String> related = new HashSet<>(diagram.get().upstream(cards));
    related.addAll(diagram.get().downstream(cards));
    emphasis = id -> cards.isEmpty() || related.contains(id) || diagram.get().isAlone(id);
    changed();
  }

  public Selection selection() {
    return document.selection();
  }

  /** The selected cards, and those within selected frames. */
  public List<String> selectedCards() {
    Stream<String> framed =
        diagram.get().frames().stream()
            .filter(frame -> selection().contains(frame.id()))
            .flatMap(frame -> frame.members().stream());
    return Stream.concat(selection().ids().stream(), framed)
        .filter(picture.boxes()::containsKey)
        .distinct()
        .toList();
  }

  public Optional<CardProvider> providerOf(String... ids) {
    return providers.stream()
        .filter(provider -> Stream.of(ids).anyMatch(provider::owns))
        .findFirst();
  }

  public Map<String, CardStatus> statuses() {
    return statuses;
  }

  public Picture picture() {
    return picture;
  }

  /** The picture as it was before the current drag moved anything. */
  public Picture settled() {
    return settled;
  }

  public void preview(Map<String, Point> corners) {
    if (corners.entrySet().stream()
        .anyMatch(corner ->
            boxOf(corner.getKey())
                .filter(box -> !box.corner().equals(corner.getValue()))
                .isPresent())) {
      picture = settled.moved(corners);
      changed();
    }
  }

  public void endPreview() {
    picture = settled;
    changed();
  }

  /** Which cards are drawn at full strength. */
  public Predicate<String> emphasis() {
    return targets == null ? emphasis : id -> isLit(id) || selection().contains(id);
  }

  public boolean isLit(String id) {
    return targets != null && targets.test(id);
  }

  public void lightTargets(String anchor, Predicate<String> accepts) {
    if (targets == null) {
      targets = accepts;
      selection().select(anchor);
      changed();
    }
  }

  public void unlightTargets() {
    targets = null;
    changed();
  }

  public Viewport viewport() {
    return viewport;
  }

  public void look(UnaryOperator<Viewport> change) {
    Viewport next = change.apply(viewport);
    if (!next.equals(viewport)) {
      viewport = next;
      fitsItself = false;
      changed();
    }
  }

  /** A picture that is wholly in view stays so when the view changes its size. */
  public void resize(double width, double height) {
    if (width != viewport.width() || height != viewport.height()) {
      boolean showedAll = showsAll();
      viewport = viewport.resized(width, height);
      if (fitsItself || (showedAll && !showsAll())) {
        frame();
      }
      changed();
    }
  }

  private boolean showsAll() {
    return picture.bounds().filter(viewport.visible()::contains).isPresent();
  }

  public void fit() {
    fitWasAsked = true;
    frame();
  }

  /**
   * Unless the user asked to see everything, a picture that is too large to read is shown from its
   * start.
   */
  private void frame() {
    if (!picture.boxes().isEmpty()) {
      Viewport all = whole();
      Box first =
          Collections.min(
              picture.boxes().values(),
              Comparator.comparingDouble(Box::x).thenComparingDouble(Box::y));
      look(now ->
          fitWasAsked || all.detail() != Viewport.Detail.BLOCKS ? all : now.startingAt(first));
    }
    fitsItself = true;
  }

  public void zoomIn() {
    look(now -> now.zoomed(now.zoom() * ZOOM_STEP));
  }

  public void zoomOut() {
    look(now -> now.zoomed(now.zoom() / ZOOM_STEP));
  }

  /** Free room for a card at the loose end of a wire. */
  public Point beside(Wire wire) {
    Box anchor = picture.box(wire.anchor());
    return free(anchor.corner().plus((wire.forwards() ? 1 : -1) * (Card.WIDTH + COLUMN_GAP), 0));
  }

  /** Free room near the middle of the view, outside every frame. */
  public Point freeCornerInView() {
    Point middle = viewport.visible().centre().plus(-Card.WIDTH / 2, -Card.HEIGHT);
    return free(middle, settled.frames().values().stream());
  }

  /** Free room that covers no card, and no frame's title. */
  public Point free(Point wanted) {
    return free(wanted, settled.frames().values().stream().map(Frame::titleIn));
  }

  private Point free(Point wanted, Stream<Box> besideCards) {
    return Placement.near(
            new Box(wanted.x(), wanted.y(), Card.WIDTH, Card.HEIGHT),
            Stream.concat(settled.boxes().values().stream(), besideCards).toList())
        .corner();
  }

  /** Free room for a card that is already in the picture. */
  public Point freeFor(String id, Point wanted) {
    Box own = settled.box(id);
    return Placement.near(
            own.at(wanted), settled.boxes().values().stream().filter(box -> box != own).toList())
        .corner();
  }

  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  private void changed() {
    listeners.forEach(Runnable::run);
  }
}
