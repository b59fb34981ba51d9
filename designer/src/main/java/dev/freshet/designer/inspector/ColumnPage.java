package dev.freshet.designer.inspector;

import com.google.common.base.Ascii;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.ColumnOrigin;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.NameUse;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.ColumnId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** A column's name, the expressions that make it, and all that would break without it. */
final class ColumnPage extends ScrollPane {

  private static final int LONGEST_EXCERPT = 200;

  private record Facts(List<ColumnOrigin> origins, List<NameUse> usages, List<ObjectId> unseen) {}

  private final Document document;
  private final Consumer<Span> reveal;
  private final VBox content = Widgets.styled(new VBox(), "side-page");
  private final VBox facts = new VBox(6);

  ColumnPage(Document document, Consumer<Span> reveal) {
    this.document = document;
    this.reveal = reveal;
    setId("column-page");
    setFitToWidth(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    content.getChildren().add(facts);
    setContent(content);
  }

  /** Only a table's column has a name of its own to change. */
  void offerRenaming(ColumnId column, Overlay overlay) {
    var form = new Form(document, column.object());
    var name =
        new CommitField(typed -> ColumnRenameSheet.rename(form, overlay, column.name(), typed));
    name.show(Scope.spell(column.name()));
    form.field("column-name", "Name", name);
    form.fact(
        "column-type",
        "Type",
        table ->
            DesignColumns.of(form.design(), table.id()).stream()
                .filter(each -> each.name().equals(column.name()))
                .map(TableColumn::type)
                .findFirst()
                .orElse(""));
    form.refresh();
    content.getChildren().addFirst(form);
  }

  void lookInto(ColumnId column, Background background) {
    Design design = document.design().getValue();
    background.run(
        "Finding usages",
        () ->
            new Facts(
                ColumnOrigin.pathThrough(design.folded(), column).stream()
                    .filter(origin -> origin.target().equals(column))
                    .toList(),
                NameUse.of(design, column),
                new Gestures(design).mayAlsoName(column.object(), column.name())),
        this::show);
  }

  private void show(Facts found) {
    Map<String, List<NameUse>> byOwner =
        found.usages().stream()
            .collect(Collectors.groupingBy(Labels::owner, LinkedHashMap::new, Collectors.toList()));
    Label summary =
        Widgets.paragraph(
            byOwner.isEmpty()
                ? "No SQL that Freshet can see names this column."
                : "What is listed here breaks if the column is dropped, or renamed by hand.",
            "muted");
    summary.setId("column-impact");
    facts.getChildren().setAll(Widgets.heading("Used by"), summary);
    byOwner.forEach((owner, usages) -> {
      var places =
          new FlowPane(10, 0, Widgets.styled(Widgets.label(owner, "strong"), "column-user"));
      usages.stream()
          .map(NameUse::place)
          .collect(Collectors.toMap(Span::line, place -> place, (first, _) -> first, TreeMap::new))
          .forEach((line, place) ->
              places
                  .getChildren()
                  .add(Widgets.link("column-usage", "line " + line, () -> reveal.accept(place))));
      facts.getChildren().add(places);
    });
    if (!found.unseen().isEmpty()) {
      facts
          .getChildren()
          .add(
              Widgets.paragraph(
                  "Freshet cannot see whether " + Labels.names(found.unseen()) + " uses it too.",
                  "callout",
                  "warning"));
    }
    if (!found.origins().isEmpty()) {
      facts.getChildren().add(Widgets.heading("Made by"));
      showOrigins(found.origins());
    }
  }

  void showOrigins(List<ColumnOrigin> origins) {
    Map<String, ColumnOrigin> different = new LinkedHashMap<>();
    origins.forEach(
        origin -> different.putIfAbsent(origin.by() + origin.expression().text(), origin));
    for (ColumnOrigin origin : different.values()) {
      Span place = document.design().getValue().inFile(origin.expression());
      Hyperlink link =
          Widgets.link(
              "column-origin",
              Labels.name(origin.by()) + ", line " + place.line(),
              () -> reveal.accept(place));
      link.setMnemonicParsing(false);
      Label expression =
          Widgets.paragraph(
              Ascii.truncate(
                  Credentials.hide(origin.expression().text()).replaceAll("\\s+", " "),
                  LONGEST_EXCERPT,
                  "…"),
              "changed-line");
      expression.setId("column-expression");
      facts.getChildren().add(new VBox(link, expression));
    }
  }
}
