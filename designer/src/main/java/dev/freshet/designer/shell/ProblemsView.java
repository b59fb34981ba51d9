package dev.freshet.designer.shell;

import dev.freshet.check.report.Finding;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Findings;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Span;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;

/** The one list of problems. Picking one shows it on the canvas and in the text. */
final class ProblemsView extends ListView<Finding> {
  private static final double TOOLTIP_WIDTH = 480;

  private final Findings findings;
  private final Consumer<Span> reveal;
  private int visited = -1;

  ProblemsView(Document document, Consumer<Span> reveal) {
    this.findings = document.findings();
    this.reveal = reveal;
    setId("problems");
    setAccessibleText("Problems");
    getStyleClass().add("problems");
    setPlaceholder(
        Widgets.label("No problems found. Any that turn up as you work are listed here.", "muted"));
    setCellFactory(_ -> Widgets.cell(this::row, this::visit));
    setOnKeyPressed(event -> {
      Finding problem = getSelectionModel().getSelectedItem();
      if (event.getCode() == KeyCode.ENTER && problem != null) {
        visit(problem);
      }
    });
    findings
        .all()
        .subscribe(all -> {
          getItems().setAll(all);
          visited = -1;
        });
    findings
        .inView()
        .subscribe(shown -> getSelectionModel().select(shown.map(getItems()::indexOf).orElse(-1)));
  }

  ObservableValue<String> title() {
    return findings
        .all()
        .map(all -> all.stream().filter(Findings::isPressing).count())
        .map(count -> count == 0 ? "Problems" : "Problems " + count);
  }

  Command nextProblem() {
    return new Command(
            "next-problem",
            "Go to the next problem",
            () -> {
              visit(getItems().get((visited + 1) % getItems().size()));
              scrollTo(visited);
            })
        .key(KeyCode.F8)
        .enabledWhen(Bindings.isNotEmpty(getItems()));
  }

  private void visit(Finding problem) {
    visited = getItems().indexOf(problem);
    reveal.accept(problem.span());
    findings.inView().set(Optional.of(problem));
  }

  private Node row(Finding problem) {
    Label words = Widgets.label(Labels.problem(problem.diagnostic()).replace('\n', ' '));
    words.setMnemonicParsing(false);
    words.setTooltip(new Tooltip(words.getText()));
    words.getTooltip().setWrapText(true);
    words.getTooltip().setMaxWidth(TOOLTIP_WIDTH);
    Span span = problem.span();
    Label place =
        Widgets.label(
            problem.rule().id() + " · " + span.source().name() + ":" + span.line(),
            "muted",
            "small");
    place.setMnemonicParsing(false);
    place.setMinWidth(USE_PREF_SIZE);
    HBox row = Widgets.row(Widgets.severityIcon(problem.severity()), words, Widgets.spacer());
    if (problem.fix() != null) {
      row.getChildren()
          .add(
              Widgets.button(
                  "fix-" + problem.rule().id(),
                  problem.fix().label(),
                  () -> findings.fix(problem),
                  "small"));
    }
    row.getChildren().add(place);
    return row;
  }
}
