package dev.freshet.designer.testing;

import dev.freshet.assist.KeptTest;
import dev.freshet.design.Design;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.verdict.Outcomes;
import dev.freshet.designer.verdict.VerdictEntry;
import dev.freshet.designer.verdict.VerdictView;
import dev.freshet.designer.widget.FilterField;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.testing.TestCase;
import dev.freshet.scenario.testing.TestResult;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Tests tab: every test and scenario with its verdict, and the rows that differ. */
public final class TestsView extends BorderPane {
  private final Workbench workbench;
  private final Document document;
  private final TestRuns runs;
  private final ListView<TestCase> list = Widgets.styled(new ListView<>(), "side-list");
  private final FilterField filter = new FilterField("filter-tests", "Filter the tests");
  private final StringProperty title = new SimpleStringProperty("Tests");
  private final Label summary = Widgets.label("", "muted", "small");
  private final Label verdict = Widgets.label("", "strong");
  private final VerdictView details;
  private final BorderPane chosen = new BorderPane();
  private final Node invitation =
      Widgets.styled(
          new VBox(
              Widgets.label("No test yet", "strong"),
              Widgets.label(
                  "Select a task, and click New test. Or click Preview, and keep its result.",
                  "muted")),
          "invitation");
  private Optional<TestResult> shown = Optional.empty();

  private TestsView(Workbench workbench, Consumer<String> reveal) {
    this.workbench = workbench;
    document = workbench.document();
    runs = new TestRuns(document, workbench.services().background());
    details =
        new VerdictView(
            "test",
            "test-rows",
            reveal,
            rows -> List.of(rows.copyLink(workbench.services().notices())));
    setId("tests");
    setMinHeight(0);
    summary.setId("tests-summary");
    verdict.setId("test-verdict");
    list.setAccessibleText("Tests and scenarios. Enter runs one.");
    list.setPrefHeight(0);
    list.setPlaceholder(filter.noMatch("No test"));
    list.setCellFactory(_ -> Widgets.cell(this::rowOf, _ -> {}));
    list.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER) {
        runChosen();
      }
    });
    VBox.setVgrow(list, Priority.ALWAYS);
    setLeft(Widgets.styled(new VBox(filter, list), "filtered-list"));
    chosen.setTop(
        Widgets.styled(
            new HBox(
                verdict,
                Widgets.link("run-test", "Run", this::runChosen),
                Widgets.link(
                    "edit-test",
                    "Edit",
                    () -> selected().ifPresent(test -> workbench.openFile(test.path()))),
                Widgets.spacer(),
                summary),
            "run-banner"));
    chosen.setCenter(details);
    list.getSelectionModel().selectedItemProperty().subscribe(this::showChosen);
    Stream.of(document.design(), filter.textProperty())
        .forEach(value -> value.subscribe(this::refresh));
    runs.onChange(this::refresh);
    workbench
        .inspector()
        .sql()
        .file()
        .subscribe((_, file) ->
            list.getItems().stream()
                .filter(test -> test.path().equals(file))
                .findFirst()
                .ifPresent(list.getSelectionModel()::select));
    refresh();
  }

  /** The consumer shows a place that is given as file, line and column. */
  public static void addTo(Workbench workbench, Consumer<String> reveal) {
    var view = new TestsView(workbench, reveal);
    ObservableValue<Boolean> running = view.runs.running().map(Optional::isPresent);
    Command runAll =
        new Command("run-tests", "Run all tests and scenarios", view::runAll)
            .key(KeyCode.T, KeyCombination.SHORTCUT_DOWN, KeyCombination.SHIFT_DOWN);
    Command create = new Command("new-test", "New test for the selected task", view::create);
    workbench.commands().add(MenuName.RUN, runAll, create);
    Button stop = Widgets.button("stop-tests", "Stop", view.runs::stop, "small");
    stop.visibleProperty().bind(running);
    workbench
        .dock()
        .add(
            "tests",
            42,
            view.title,
            view,
            stop,
            Widgets.styled(create.button("New test"), "small"),
            Widgets.styled(runAll.button("Run all"), "small"));
  }

  private void runAll() {
    workbench.dock().show("tests");
    runs.run(TestCase.allOf(document.workspace().snapshot()), this::showFirstTrouble);
  }

  private void runChosen() {
    selected().ifPresent(test -> runs.run(List.of(test), () -> {}));
  }

  private void create() {
    Design design = document.current();
    document
        .selection()
        .single()
        .flatMap(document::object)
        .filter(object -> object.kind() == ObjectKind.TASK)
        .ifPresentOrElse(
            task -> workbench.addFile(KeptTest.outline(design, task.id())),
            () -> workbench.services().notices().refuse("Select the task to test first."));
  }

  private Optional<TestCase> selected() {
    return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
  }

  private void refresh() {
    List<TestCase> all = TestCase.allOf(document.workspace().snapshot());
    List<TestCase> matching =
        all.stream().filter(test -> filter.accepts(test.path(), stateOf(test))).toList();
    if (!matching.equals(list.getItems())) {
      Optional<TestCase> before = selected();
      list.getItems().setAll(matching);
      list.getSelectionModel().select(Math.max(0, before.map(matching::indexOf).orElse(0)));
    }
    list.refresh();
    List<TestResult> results =
        all.stream()
            .filter(test -> !runs.isOutdated(test))
            .flatMap(test -> runs.resultOf(test).stream())
            .toList();
    title.set(
        results.isEmpty()
            ? "Tests"
            : "Tests "
                + results.stream().filter(result -> result.verdict().ok()).count()
                + "/"
                + all.size());
    summary.setText(
        results.isEmpty()
            ? ""
            : TestResult.summaryOf(results)
                + (results.size() < all.size() ? ", of " + all.size() : ""));
    showChosen();
  }

  /** While all of them run, the first that does not pass is the one to look at. */
  private void showFirstTrouble() {
    Predicate<TestCase> isTrouble =
        test -> runs.resultOf(test).filter(result -> !result.verdict().ok()).isPresent();
    if (selected().filter(isTrouble).isEmpty()) {
      list.getItems().stream()
          .filter(isTrouble)
          .findFirst()
          .ifPresent(list.getSelectionModel()::select);
    }
  }

  private void showChosen() {
    setCenter(selected().isPresent() ? chosen : filter.isActive() ? null : invitation);
    verdict.setText(selected().map(test -> test.path() + " · " + stateOf(test)).orElse(""));
    Optional<TestResult> result = selected().flatMap(runs::resultOf);
    if (!result.equals(shown)) {
      shown = result;
      details.show(result.stream().flatMap(TestsView::entriesOf));
    }
    details.setVisible(result.isPresent());
  }

  private static Stream<VerdictEntry> entriesOf(TestResult result) {
    List<VerdictEntry> entries =
        Stream.concat(
                result.checks().stream().map(VerdictEntry::of),
                result.verdict().reasons().stream()
                    .filter(reason -> !CheckResult.isBehind(reason))
                    .map(VerdictEntry::of))
            .toList();
    return entries.isEmpty()
        ? Stream.of(VerdictEntry.note("It ended as expected", "It compares no rows.", null))
        : entries.stream();
  }

  private String stateOf(TestCase test) {
    if (runs.running().getValue().equals(Optional.of(test))) {
      return "running";
    }
    return runs.resultOf(test)
        .map(result ->
            result.verdict().outcome().word()
                + (runs.isOutdated(test) ? " before your last edit" : ""))
        .orElse("not run");
  }

  private Node rowOf(TestCase test) {
    Label name = Widgets.spellOutWhenCut(Widgets.label(test.name()));
    name.setId(test.kind() + "-case-" + test.name());
    name.setAccessibleText(test.name() + ", " + stateOf(test));
    Label kind = Widgets.label(test.isScenario() ? "scenario" : "", "caption");
    kind.setMinWidth(USE_PREF_SIZE);
    Node icon =
        runs.resultOf(test)
            .map(result -> Outcomes.icon(result.verdict().outcome()))
            .orElseGet(() ->
                Widgets.styled(
                    new FontIcon(
                        runs.running().getValue().equals(Optional.of(test))
                            ? Feather.PLAY
                            : Feather.CIRCLE),
                    "severity"));
    icon.setOpacity(runs.isOutdated(test) ? 0.4 : 1);
    return Widgets.row(icon, name, kind);
  }
}
