package dev.freshet.designer.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.data.Grid;
import dev.freshet.designer.data.GridView;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.hunt.Hunter.Hunted;
import dev.freshet.designer.verdict.Outcomes;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.hunt.Condition;
import dev.freshet.hunt.Cure;
import dev.freshet.hunt.HuntFinding;
import dev.freshet.hunt.HuntReport;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The Hunt tab: each finding with its rows, and what the hunt tried and left out. */
final class HuntView extends BorderPane {
  private final Hunter hunter;
  private final Consumer<HuntFinding> open;
  private final Consumer<Span> reveal;
  private final BiConsumer<HuntFinding, GridView.Picked> follow;
  private final Node invitation;

  /** The findings, and after them an empty entry that stands for the summary. */
  private final ListView<Optional<HuntFinding>> list =
      Widgets.styled(new ListView<>(), "side-list", "wide");

  private final Label note = Widgets.label("", "muted", "small");

  HuntView(
      Hunter hunter,
      Document document,
      Command hunt,
      Consumer<HuntFinding> open,
      Consumer<Span> reveal,
      BiConsumer<HuntFinding, GridView.Picked> follow) {
    this.follow = follow;
    this.hunter = hunter;
    this.open = open;
    this.reveal = reveal;
    Button start = hunt.button("Hunt for faults");
    start.setId("hunt-first");
    Label heading = Widgets.label("", "strong");
    heading
        .textProperty()
        .bind(
            hunter
                .running()
                .map(running ->
                    running ? "Hunting…" : "Find the one failure that loses or doubles rows"));
    this.invitation =
        Widgets.styled(
            new VBox(
                heading,
                Widgets.label(
                    "A hunt replays the scenario with a fault at each statement in turn, and"
                        + " compares the tables.",
                    "muted"),
                start),
            "invitation");
    setId("hunt-results");
    setMinHeight(0);
    note.setId("hunt-note");
    list.setAccessibleText("Findings");
    list.setCellFactory(_ -> Widgets.cell(HuntView::rowOf, _ -> {}));
    list.getSelectionModel().selectedItemProperty().subscribe(this::showDetail);
    hunter.latest().subscribe(this::showList);
    hunter.latest().subscribe(() -> annotate(document.current()));
    hunter.running().subscribe(() -> annotate(document.design().getValue()));
    hunter.found().subscribe(() -> annotate(document.design().getValue()));
    document.design().subscribe(this::annotate);
  }

  static String title(Optional<Hunted> hunted) {
    return hunted
        .map(last -> last.report().findings().size())
        .filter(count -> count > 0)
        .map(count -> "Hunt " + count)
        .orElse("Hunt");
  }

  Node tools() {
    var storms = Widgets.styled(new CheckBox("Several faults at once"), "small");
    storms.setId("storms");
    storms.setMinWidth(USE_PREF_SIZE);
    storms.setTooltip(
        new Tooltip("Adds seeded runs with several faults each, judged by the scenario's checks"));
    storms.selectedProperty().bindBidirectional(hunter.storms());
    return Widgets.row(note, storms);
  }

  private void annotate(Design now) {
    int found = hunter.found().getValue().intValue();
    if (hunter.running().getValue() && found > 0) {
      note.getStyleClass().setAll("label", "small", "muted");
      note.setText(
          Words.count(found, "finding")
              + " so far. Cancel to see "
              + (found == 1 ? "it" : "them")
              + " now");
      return;
    }
    Optional<Hunted> hunted = hunter.latest().getValue();
    boolean outdated =
        hunted.filter(last -> !pipelineOf(last.design()).equals(pipelineOf(now))).isPresent();
    note.getStyleClass().setAll("label", "small", outdated ? "outdated" : "muted");
    note.setText(
        outdated
            ? "The design has changed since this hunt"
            : hunted
                .map(last ->
                    Outcomes.title(last.report().verdict().outcome())
                        + ". "
                        + last.report().headline()
                        + " of "
                        + last.scenario().name())
                .orElse(""));
  }

  private static List<String> pipelineOf(Design design) {
    return design.snapshot().pipelineFiles().stream().map(design.snapshot()::text).toList();
  }

  private void showList(Optional<Hunted> hunted) {
    List<HuntFinding> findings = hunted.map(last -> last.report().findings()).orElse(List.of());
    list.getSelectionModel().clearSelection();
    list.getItems()
        .setAll(
            Stream.concat(
                    findings.stream().map(Optional::of), Stream.of(Optional.<HuntFinding>empty()))
                .toList());
    list.getSelectionModel().selectFirst();
    setLeft(findings.isEmpty() ? null : list);
  }

  private void showDetail() {
    int index = list.getSelectionModel().getSelectedIndex();
    Optional<HuntFinding> picked = index < 0 ? Optional.empty() : list.getItems().get(index);
    setCenter(
        picked
            .map(this::detailOf)
            .or(() -> hunter.latest().getValue().map(last -> summaryOf(last.report())))
            .orElse(invitation));
  }

  private Node detailOf(HuntFinding finding) {
    Label message = Widgets.paragraph(finding.message() + ".", "strong");
    message.setId("finding-message");
    HBox actions =
        Widgets.row(
            Widgets.button(
                "open-finding", "Show it on the timeline", () -> open.accept(finding), "small"));
    ObjectId table = finding.table();
    if (table != null) {
      actions
          .getChildren()
          .add(
              Widgets.button(
                  "ignore-table",
                  "Ignore " + Labels.name(table) + " as a log",
                  () -> hunter.ignore(table),
                  "small"));
    }
    Span place = finding.place();
    if (place != null) {
      actions
          .getChildren()
          .add(
              Widgets.link(
                  "finding-place",
                  place.source().name() + ":" + place.line(),
                  () -> reveal.accept(place)));
    }
    var rows = new GridView("finding-rows", false);
    rows.show(
        Grid.of(CheckResult.failed("", finding.message(), finding.columns(), finding.rows())), "");
    rows.setVisible(!finding.rows().isEmpty());
    actions
        .getChildren()
        .addAll(Widgets.spacer(), rows.following(row -> follow.accept(finding, row)));
    var detail = new BorderPane(rows);
    var top = new VBox(8, message, actions);
    Cure cure = finding.cure();
    if (cure != null) {
      top.getChildren().add(1, offerOf(cure));
    }
    detail.setTop(Widgets.styled(top, "check-detail"));
    return detail;
  }

  private Node offerOf(Cure cure) {
    Button apply =
        Widgets.button("apply-cure", "Apply the cure", () -> hunter.apply(cure), "small");
    apply.setMinWidth(USE_PREF_SIZE);
    apply.setTooltip(new Tooltip(String.join("\n", cure.diff())));
    Label advice =
        Widgets.paragraph(cure.advice() + " A hunt with that edit no longer finds this.");
    advice.setId("finding-cure");
    return Widgets.row(apply, advice);
  }

  private static Node summaryOf(HuntReport report) {
    Label headline = Widgets.label(report.headline(), "strong");
    headline.setId("hunt-headline");
    Verdict verdict = report.verdict();
    headline.setGraphic(Outcomes.icon(verdict.outcome()));
    var lines = new VBox(6, headline);
    addFacts(
        lines,
        "Why",
        verdict.reasons().stream()
            .filter(reason -> !reason.kind().equals(HuntFinding.KIND))
            .map(Reason::text)
            .toList());
    addFacts(lines, "Only if", report.conditions().stream().map(Condition::message).toList());
    lines
        .getChildren()
        .addAll(fact("Saw", verdict.coverage().summary()), fact("Tried", report.tried()));
    lines
        .getChildren()
        .add(
            fact(
                "Compared",
                report.compared().isEmpty() ? "no table" : Labels.names(report.compared())));
    addFacts(lines, "Left out", report.leftOut());
    var page = new ScrollPane(Widgets.styled(lines, "check-detail"));
    page.setFitToWidth(true);
    return page;
  }

  private static void addFacts(VBox lines, String name, List<String> facts) {
    if (!facts.isEmpty()) {
      lines.getChildren().add(fact(name, String.join("\n", facts)));
    }
  }

  private static Node fact(String name, String text) {
    Label value = Widgets.paragraph(text);
    value.setId("hunt-" + name.toLowerCase(Locale.ROOT).replace(' ', '-'));
    return new HBox(Widgets.label(name, "muted", "fact-name"), value);
  }

  private static Node rowOf(Optional<HuntFinding> entry) {
    return entry
        .map(finding ->
            Widgets.row(
                Widgets.severityIcon(Diagnostic.Severity.ERROR), Widgets.label(finding.message())))
        .orElseGet(() ->
            Widgets.row(
                Widgets.severityIcon(Diagnostic.Severity.HINT),
                Widgets.label("What was tried, and what was left out")));
  }
}
