package dev.freshet.designer.editor;

import dev.freshet.check.report.Finding;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.document.Findings;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Span;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.VBox;

/** Spells out one problem under the editor, with its fix. A click on the words shows the place. */
final class ProblemCallout extends VBox {
  private final Findings findings;
  private final Label words = Widgets.paragraph("");
  private final Hyperlink fix = Widgets.link("fix-problem", "", this::applyFix);

  ProblemCallout(Findings findings, Consumer<Span> reveal) {
    super(4);
    this.findings = findings;
    words.setId("sql-problem");
    words.setMnemonicParsing(false);
    words.setOnMouseClicked(_ -> findings.inView().get().map(Finding::span).ifPresent(reveal));
    fix.setMnemonicParsing(false);
    getChildren().addAll(words, fix);
    setMinHeight(USE_PREF_SIZE);
    findings.inView().subscribe(this::show);
  }

  Command fixCommand() {
    return new Command("fix", "Fix the problem", this::applyFix)
        .key(KeyCode.ENTER, KeyCombination.ALT_DOWN)
        .enabledWhen(findings.inView().map(shown -> shown.map(Finding::fix).isPresent()));
  }

  private void applyFix() {
    findings.inView().get().ifPresent(findings::fix);
  }

  private void show(Optional<Finding> shown) {
    Widgets.show(this, shown.isPresent());
    Widgets.show(fix, shown.map(Finding::fix).isPresent());
    shown.map(Finding::fix).ifPresent(offered -> fix.setText("Fix: " + offered.label()));
    shown.ifPresent(finding -> {
      words.setText("Line " + finding.span().line() + ": " + Labels.problem(finding.diagnostic()));
      getStyleClass().setAll("callout", "problem-callout", Widgets.styleOf(finding.severity()));
    });
  }
}
