package dev.freshet.designer.inspector;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.designer.canvas.CanvasEdits;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.canvas.model.CardGroup;
import dev.freshet.designer.canvas.model.ColumnTrace;
import dev.freshet.designer.canvas.model.Diagram;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.canvas.model.Link;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.editor.SqlPane;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.diagram.CardName;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.themes.KindIcon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The side panel: a heading for what is selected, its fields, and its SQL. */
public final class Inspector extends VBox {
  private static final double NAME_SIZE = 15;
  private static final double LEAST_NAME_SIZE = 9;
  private static final double BESIDE_THE_NAME = 44;
  private static final double LEAST_FOR_THE_PLACE = 50;
  private static final double MOST_FOR_FIELDS = 0.5;

  private final Document document;
  private final CanvasModel canvas;
  private final CanvasEdits edits;
  private final Forms forms;
  private final WindowServices services;
  private final SqlPane sql;
  private final HBox header = Widgets.row();
  private final BooleanProperty enlarged = new SimpleBooleanProperty();
  private final BooleanProperty fieldsFolded = new SimpleBooleanProperty();
  private final Button foldFields =
      Widgets.iconButton(
          "fold-fields",
          Feather.CHEVRON_UP,
          "Fold or unfold the fields",
          () -> fieldsFolded.set(!fieldsFolded.get()));
  private final ScrollPane fields = Widgets.styled(new ScrollPane(), "fields");
  private final StackPane page = new StackPane();
  private final List<Function<String, Optional<Node>>> pages = new ArrayList<>();
  private List<Object> builtFor = List.of();
  private Runnable refresh = () -> {};

  public Inspector(
      Document document, CanvasModel canvas, CanvasEdits edits, WindowServices services) {
    this.services = services;
    this.document = document;
    this.canvas = canvas;
    this.edits = edits;
    forms =
        new Forms(
            document,
            services.overlay(),
            other -> {
              document.selection().select(other.key());
              canvas.reveal(other.key());
            });
    sql = new SqlPane(document);
    setId("inspector");
    setMinWidth(320);
    setMinHeight(0);
    fields.setFitToWidth(true);
    fields.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    fields.maxHeightProperty().bind(heightProperty().multiply(MOST_FOR_FIELDS));
    sql.setPrefHeight(0);
    VBox.setVgrow(sql, Priority.ALWAYS);
    VBox.setVgrow(page, Priority.ALWAYS);
    HBox.setHgrow(header, Priority.ALWAYS);
    header.setMinWidth(0);
    HBox top = Widgets.styled(Widgets.row(header, foldFields, enlargeButton()), "inspector-header");
    getChildren().addAll(top, fields, sql, page);
    new ColumnTracing(document, canvas.navigation(), services.background()).follow();
    enlarged.subscribe(this::update);
    canvas.diagram().subscribe(this::update);
    document.selection().changes().subscribe(this::update);
    sql.wholeFile().subscribe(_ -> update());
    fieldsFolded.subscribe(this::update);
  }

  /** Whether the selected object's fields leave their room to its SQL. */
  public BooleanProperty fieldsFolded() {
    return fieldsFolded;
  }

  /** Closes a page that was presented, if one is on show. */
  public void closePage() {
    builtFor = List.of();
    update();
  }

  public SqlPane sql() {
    return sql;
  }

  /** Whether the user wants all the room there is for the SQL, or for the page on show. */
  public BooleanProperty enlarged() {
    return enlarged;
  }

  /**
   * Adds pages for cards that are not in the SQL. The function is asked when an id is selected, and
   * its page then fills the panel under the card's name.
   */
  public void addPages(Function<String, Optional<Node>> pageFor) {
    pages.add(pageFor);
  }

  /** Fills the panel with a page about no card, until it is closed or something is selected. */
  public void present(KindIcon icon, String title, Node content) {
    document.selection().clear();

    heading(icon, title);
    header
        .getChildren()
        .addAll(
            Widgets.spacer(),
            Widgets.iconButton("close-page", Feather.X, "Close", this::closePage));
    page.getChildren().setAll(content);
    update();
  }

  @Override
  public void requestFocus() {
    if (sql.isVisible()) {
      sql.editor().requestFocus();
    } else {
      page.requestFocusTraversal(TraversalDirection.NEXT);
    }
  }

  private Button enlargeButton() {
    Button button =
        Widgets.iconButton(
            "enlarge-inspector",
            Feather.MAXIMIZE_2,
            "Enlarge or restore the editor",
            () -> enlarged.set(!enlarged.get()));
    enlarged.subscribe(
        (_, now) -> button.setGraphic(new FontIcon(now ? Feather.MINIMIZE_2 : Feather.MAXIMIZE_2)));
    return button;
  }

  private void update() {
    Set<String> ids = document.selection().ids();
    Optional<String> id = document.selection().single();
    Optional<DesignObject> object = id.flatMap(document::object);
    List<Object> shape =
        List.of(
            ids,
            object.map(DesignObject::kind),
            object.map(Forms::variantOf),
            object.flatMap(one -> Forms.carrierAbove(design(), one.id())),
            id.map(edits::canDefine),
            // What is said of a column is worked out once for each text of the pipeline.
            id.flatMap(CardColumn::withId).map(_ -> design().files()));
    if (!shape.equals(builtFor)) {
      builtFor = shape;
      refresh = () -> {};
      fields.setContent(null);
      fields.setPrefViewportHeight(0);
      page.getChildren().clear();
      object.ifPresentOrElse(
          this::showObject,
          () -> id.ifPresentOrElse(this::showOther, () -> showSeveral(ids.size())));
    }
    refresh.run();
    // Fields would make a whole file jump about as its caret moves from object to object.
    boolean sqlOnly = object.isPresent() && (sql.wholeFile().getValue() || enlarged.get());
    Widgets.show(foldFields, object.isPresent() && !sqlOnly);
    ((FontIcon) foldFields.getGraphic())
        .setIconCode(fieldsFolded.get() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_UP);
    Widgets.show(
        fields,
        fields.getContent() != null && !sqlOnly && !(object.isPresent() && fieldsFolded.get()));
    Widgets.show(page, !page.getChildren().isEmpty());
    sql.editor().setVisible(!page.isVisible());
    Widgets.show(sql, !page.isVisible());
  }

  private void showObject(DesignObject first) {
    String id = first.id().key();
    var name = Widgets.styled(new CommitField(typed -> edits.rename(id, typed)), "object-name");
    name.setId("object-name");
    name.setAccessibleText("Name of this " + first.noun());
    name.show(edits.nameOf(id));
    HBox.setHgrow(name, Priority.ALWAYS);
    Hyperlink place = Widgets.styled(Widgets.link("object-place", "", sql::showInFile), "small");
    place.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    header.getChildren().setAll(Labels.icon(first.kind()).create(), name, place);
    header
        .widthProperty()
        .when(name.sceneProperty().isNotNull())
        .subscribe(width -> makeRoomFor(name, place, width.doubleValue()));
    Form form = forms.of(first);
    var history = new ObjectHistory(sql::reveal);
    fields.setContent(design().project().isPresent() ? new VBox(form, history) : form);
    refresh =
        () -> {
          form.refresh();
          document
              .object(id)
              .ifPresent(object -> {
                place.setText(Labels.place(design().inFile(object.span())));
                design().project().ifPresent(project -> history.show(project, object.id()));
              });
        };
  }

  /** A long name takes the room of the link to its file, and then smaller letters. */
  private static void makeRoomFor(TextField name, Node place, double width) {
    double room = width - BESIDE_THE_NAME;
    double perSize = CardName.widthOf(name.getText()) / CardName.FONT_SIZE;
    name.setPrefWidth(0);
    name.setMinWidth(Math.max(0, Math.min(room, perSize * NAME_SIZE)) + 12);
    name.setStyle(
        "-fx-font-size: "
            + Math.clamp(Math.floor(2 * room / perSize) / 2, LEAST_NAME_SIZE, NAME_SIZE)
            + "px");
    Widgets.show(place, room - perSize * NAME_SIZE > LEAST_FOR_THE_PLACE);
  }

  private void showOther(String id) {
    Diagram diagram = canvas.diagram().getValue();
    Optional<Card> card = diagram.card(id);
    Optional<DesignObject> root =
        Optional.of(id)
            .filter(frame -> frame.startsWith(Frame.GRAPH_OF))
            .flatMap(frame -> document.object(frame.substring(Frame.GRAPH_OF.length())));
    Optional<ColumnId> column = CardColumn.withId(id).flatMap(found -> found.in(design()));
    Optional<CardGroup> group = canvas.navigation().whole().group(id);
    if (column.isPresent()) {
      showColumn(column.get(), canvas.navigation().whole().titleOf(id));
    } else if (root.isPresent()) {
      heading(KindIcon.TASK, "Task graph of " + Labels.name(root.get().id()));
      Form form = forms.ofGraph(root.get().id());
      fields.setContent(form);
      refresh = form::refresh;
    } else if (group.isPresent()) {
      heading(group.get().icon(), group.get().title());
      page.getChildren().add(new GroupPage(group.get(), canvas));
    } else if (diagram.link(id).isPresent()) {
      showLink(diagram.link(id).orElseThrow(), diagram);
    } else if (card.isEmpty() || card.get().shape() == Card.Shape.NOTE) {
      showAnnotation(id, card.isEmpty() ? "Group" : "Note");
    } else {
      showCard(card.get());
    }
  }

  private void showColumn(ColumnId column, String title) {
    Optional<DesignObject> object = design().find(column.object());
    heading(object.map(found -> Labels.icon(found.kind())).orElse(KindIcon.TABLE), title);
    var facts = new ColumnPage(document, this::showPlace);
    if (object.filter(found -> found.kind() == ObjectKind.TABLE).isPresent()) {
      facts.offerRenaming(column, services.overlay());
    }
    facts.lookInto(column, services.background());
    page.getChildren().add(facts);
  }

  private void showLink(Link link, Diagram diagram) {
    heading(KindIcon.FEED, diagram.describe(link));
    if (canvas.navigation().lens() instanceof ColumnTrace trace) {
      var hop = new ColumnPage(document, this::showPlace);
      hop.showOrigins(trace.behind(link));
      page.getChildren().add(hop);
    } else {
      explain(
          link.isEditable()
              ? "Drag the link to another card to reconnect it, or press Delete to remove it."
              : "This stands for all the links between the two. Open a group and select a card to"
                  + " see its own.");
    }
  }

  /** Shows some SQL, and leaves the canvas as it is. */
  private void showPlace(Span place) {
    document
        .selection()
        .select(
            design().objectAt(place.source().name(), place.start()).stream()
                .map(object -> object.id().key())
                .toList());
    sql.reveal(place);
  }

  private void showAnnotation(String id, String kind) {
    heading(KindIcon.NOTE, kind);
    var text = new CommitField(typed -> edits.rename(id, typed));
    text.setId("annotation-text");
    text.setAccessibleText(kind + " text");
    fields.setContent(new VBox(text));
    refresh = () -> text.show(edits.nameOf(id));
  }

  private void showCard(Card card) {
    heading(card.icon(), card.title());
    if (edits.canDefine(card.id())) {
      explain("The SQL uses this name, but nothing defines it.")
          .getChildren()
          .add(Widgets.button("define-ghost", card.footer(), () -> edits.define(card.id())));
    } else if (card.shape() == Card.Shape.GHOST) {
      explain("A task or a procedure creates this as it runs.");
    }
    pages.stream()
        .flatMap(pageFor -> pageFor.apply(card.id()).stream())
        .findFirst()
        .ifPresent(page.getChildren()::add);
  }

  private void showSeveral(int count) {
    header
        .getChildren()
        .setAll(
            Widgets.label(count == 0 ? "Pipeline" : count + " selected", "title"),
            Widgets.label(
                count == 0 ? "Select an object for its settings." : "", "muted", "small"));
  }

  private void heading(KindIcon icon, String title) {
    header
        .getChildren()
        .setAll(icon.create(), Widgets.spellOutWhenCut(Widgets.label(title, "title")));
  }

  private VBox explain(String text) {
    var box = new VBox(8, Widgets.paragraph(text, "muted"));
    // A scroll pane would ask for the height of the text on one line.
    box.heightProperty()
        .subscribe((_, height) -> fields.setPrefViewportHeight(height.doubleValue()));
    fields.setContent(box);
    return box;
  }

  private Design design() {
    return document.design().getValue();
  }
}
