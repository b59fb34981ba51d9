package dev.freshet.designer.canvas.model;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.freshet.check.report.Finding;
import dev.freshet.design.Design;
import dev.freshet.design.Layout;
import dev.freshet.design.ObservedSql;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Findings;
import dev.freshet.designer.document.Selection;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Notices;
import dev.freshet.layout.Box;
import dev.freshet.layout.Placement;
import dev.freshet.layout.Point;
import dev.freshet.layout.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * What the canvas shows: the picture of a document through a lens, with a run's states and the
 * selection.
 */
public final class CanvasModel {

  /** A layout is wrapped if it would not fit at this zoom. */
  private static final double ZOOM_FOR_ALL = 0.62;

  private static final double ZOOM_FOR_A_LENS = 0.8;

  private final Document document;
  private final SavedLayout saved;
  private final Navigation navigation;
  private final Camera camera;
  private final FirstArrangement firstArrangement;
  private final ObservableValue<List<Finding>> pressing;
  private final List<CardProvider> providers = new ArrayList<>();
  private final ObservableList<Addable> addables = FXCollections.observableArrayList();
  private final List<Runnable> listeners = new ArrayList<>();
  private final ObjectProperty<Diagram> diagram = new SimpleObjectProperty<>(Diagram.EMPTY);

  private DesignDiagram ofDesign;
  private ObservedSql observed = ObservedSql.NONE;
  private Map<String, CardStatus> statuses = Map.of();
  private Picture settled = new Picture(Diagram.EMPTY, Map.of());
  private Picture picture = settled;
  private Predicate<String> emphasis = _ -> true;
  private @Nullable Predicate<String> targets;

  public CanvasModel(Document document, Notices notices, Background background) {
    this.document = document;
    pressing =
        document.findings().all().map(all -> all.stream().filter(Findings::isPressing).toList());
    ofDesign = new DesignDiagram(document.design().getValue(), pressing.getValue(), observed);
    saved = new SavedLayout(notices);
    navigation = new Navigation(saved, ofDesign.with(Layout.EMPTY, List.of()), this::lookAfresh);
    camera = new Camera(this::picture, navigation, this::changed);
    firstArrangement = new FirstArrangement(background, this::lookAfresh, this::changed);
    document.prepareViewsWith(DesignDiagram::prepare);
    document.design().subscribe(_ -> refresh());
    pressing.subscribe((_, now) -> {
      DesignDiagram shown = ofDesign;
      ofDesign = shown.after(document.design().getValue(), now, observed);
      if (ofDesign != shown) {
        refresh();
      }
    });
    selection().changes().subscribe(this::emphasiseSelection);
  }

  /** What is on show. */
  public ObservableValue<Diagram> diagram() {
    return diagram;
  }

  public Navigation navigation() {
    return navigation;
  }

  public Camera camera() {
    return camera;
  }

  public Viewport viewport() {
    return camera.viewport();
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

  public Optional<CardProvider> providerOf(String... ids) {
    return providers.stream()
        .filter(provider -> Stream.of(ids).anyMatch(provider::owns))
        .findFirst();
  }

  /** Shows what a run says about cards, by their ids, in place of what was shown before. */
  public void showStatuses(Map<String, CardStatus> byCard) {
    statuses = byCard;
    changed();
  }

  /** What the run says about a card. For a closed group, that is the worst of its members. */
  public Optional<CardStatus> statusOf(String id) {
    return navigation
        .whole()
        .group(id)
        .map(group -> group.status(statuses))
        .orElseGet(() -> Optional.ofNullable(statuses.get(id)));
  }

  /** Also draws what tasks read and wrote through SQL that they built in a run. */
  public void showObserved(ObservedSql built) {
    if (!built.isEmpty() || !observed.isEmpty()) {
      observed = built;
      refresh();
    }
  }

  /** Where a card, a frame or a column is. */
  public Optional<Box> boxOf(String id) {
    return picture.boxOf(id);
  }

  /** Pans until a card is in view. The focus moves to one that does not show. */
  public void reveal(String id) {
    if (diagram.get().card(id).isEmpty() && navigation.whole().card(id).isPresent()) {
      navigation.focusOn(id);
    }
    boxOf(id).ifPresent(camera::reveal);
  }

  /** Draws the design again. */
  public void refresh() {
    Design design = document.design().getValue();
    ofDesign = ofDesign.after(design, pressing.getValue(), observed);
    Diagram next = ofDesign.with(saved.read(design.snapshot()), providers);
    Optional<String> renamed = followRename(navigation.whole(), next);
    show(navigation.partOf(next, design), renamed);
  }

  private void lookAfresh() {
    show(navigation.partOf(navigation.whole(), document.design().getValue()), Optional.empty());
    camera.start();
    if (navigation.showsSavedLayout() && !isArranging()) {
      selection().single().flatMap(this::boxOf).ifPresent(camera::reveal);
    }
  }

  private void show(Diagram part, Optional<String> alsoSelected) {
    Optional<Box> extent = settled.bounds();
    settled = new Picture(part, firstArrangement.place(navigation.lens(), part, room()));
    if (!extent.equals(settled.bounds())) {
      camera.holdStill();
    }
    picture = settled;
    diagram.set(part);
    selection()
        .select(
            Stream.concat(selection().ids().stream().filter(this::exists), alsoSelected.stream())
                .toList());
    emphasiseSelection();
  }

  private Room room() {
    return camera.roomAt(navigation.showsSavedLayout() ? ZOOM_FOR_ALL : ZOOM_FOR_A_LENS);
  }

  /** The work of finding tidy places for all the cards of the lens, which any thread may do. */
  public Supplier<Map<String, Point>> arrangement() {
    Supplier<Map<String, Box>> shown = navigation.lens().arrangement(diagram.get(), room());
    // Cards on hidden layers must not be left where others now stand.
    Diagram all = navigation.showsSavedLayout() ? navigation.whole() : diagram.get();
    return () ->
        Map.copyOf(
            Maps.transformValues(
                Placement.complete(all.toGraph(), Maps.transformValues(shown.get(), Box::corner)),
                Box::corner));
  }

  /** Moves cards unless their places are the saved ones. Says whether it did. */
  public boolean moveUnsaved(Map<String, Point> corners) {
    if (navigation.showsSavedLayout()) {
      return false;
    }
    navigation.lens().move(corners);
    show(diagram.get(), Optional.empty());
    return true;
  }

  /** Keeps a card where it is while its name is being typed. Gives the new id if it is selected. */
  private Optional<String> followRename(Diagram before, Diagram next) {
    List<String> gone = before.defined().filter(id -> !next.defines(id)).toList();
    List<String> come = next.defined().filter(id -> before.card(id).isEmpty()).toList();
    Box place = gone.size() == 1 && come.size() == 1 ? settled.boxes().get(gone.getFirst()) : null;
    if (place == null) {
      return Optional.empty();
    }
    boolean leftAGhost = next.card(gone.getFirst()).isPresent();
    navigation
        .lens()
        .move(
            Map.of(
                come.getFirst(),
                (leftAGhost ? Placement.near(place, settled.boxes().values()) : place).corner()));
    navigation.followRename(gone.getFirst(), come.getFirst());
    return Optional.of(come.getFirst())
        .filter(_ -> !leftAGhost && selection().contains(gone.getFirst()));
  }

  /** Whether the cards still wait for their first places. */
  public boolean isArranging() {
    return firstArrangement.isUnderWay();
  }

  private boolean exists(String id) {
    return boxOf(id).isPresent()
        || navigation.whole().card(id).isPresent()
        || diagram.get().link(id).isPresent()
        || document.object(id).isPresent()
        || CardColumn.withId(id)
            .flatMap(column -> column.in(document.design().getValue()))
            .isPresent();
  }

  private void emphasiseSelection() {
    Diagram shown = diagram.get();
    List<String> cards =
        selection().ids().stream().anyMatch(navigation::isGroup)
            ? List.of()
            : selectedCards().stream().filter(id -> !shown.isAlone(id)).toList();
    Set<String> related = Sets.union(shown.upstream(cards), shown.downstream(cards));
    emphasis =
        id ->
            cards.isEmpty() || related.contains(id) || shown.isAlone(id) || navigation.isGroup(id);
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

  /** Finds places for new cards. */
  public FreeRoom freeRoom() {
    return new FreeRoom(settled, viewport());
  }

  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  private void changed() {
    listeners.forEach(Runnable::run);
  }
}
