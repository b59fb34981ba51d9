package dev.freshet.designer.shell;

import static java.util.stream.Collectors.joining;

import dev.freshet.check.report.Finding;
import dev.freshet.check.report.Rule;
import dev.freshet.design.Design;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Findings;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.FilterField;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The one list of problems, with those of one rule under a heading. Picking one shows it on the
 * canvas and in the text.
 */
final class ProblemsView extends ListView<ProblemsView.Line> {
  private static final int SMALLEST_GROUP = 3;

  /** With no more problems than this, every group starts open. Those of errors always do. */
  private static final int FEW_PROBLEMS = 12;

  sealed interface Line {}

  private record Kind(Rule rule, Diagnostic.Severity severity) {}

  private record Heading(Kind kind, List<Problem> members, boolean open) implements Line {}

  private record Problem(Finding finding, String object) implements Line {}

  private final Document document;
  private final Findings findings;
  private final Consumer<Span> reveal;
  private final FilterField filter = new FilterField("filter-problems", "Filter the problems");
  private final Map<Kind, Boolean> opened = new HashMap<>();
  private Map<Kind, List<Problem>> groups = Map.of();
  private int visited = -1;

  ProblemsView(Document document, Consumer<Span> reveal) {
    this.document = document;
    this.findings = document.findings();
    this.reveal = reveal;
    setId("problems");
    setAccessibleText("Problems");
    getStyleClass().add("problems");
    setCellFactory(_ -> Widgets.cell(this::row, this::activate));
    setOnKeyPressed(event -> {
      Line line = getSelectionModel().getSelectedItem();
      if (event.getCode() == KeyCode.ENTER && line != null) {
        activate(line);
      }
    });
    findings.all().subscribe(_ -> regroup());
    filter
        .textProperty()
        .subscribe(() -> {
          opened.clear();
          regroup();
        });
    findings.inView().subscribe(this::follow);
  }

  Node filter() {
    return filter;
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
              List<Problem> all = matching();
              Problem next = all.get((visited + 1) % all.size());
              opened.put(kindOf(next), true);
              list();
              visit(next);
              scrollTo(next);
            })
        .key(KeyCode.F8)
        .enabledWhen(Bindings.isNotEmpty(getItems()));
  }

  private List<Problem> matching() {
    return groups.values().stream().flatMap(List::stream).toList();
  }

  private void regroup() {
    Design design = document.design().getValue();
    groups =
        findings.all().getValue().stream()
            .map(finding ->
                new Problem(
                    finding,
                    design
                        .objectAt(finding.span().source().name(), finding.span().start())
                        .map(object -> Labels.name(object.id()))
                        .orElse("")))
            .filter(problem ->
                filter.accepts(
                    problem.object(),
                    problem.finding().message(),
                    problem.finding().rule().id(),
                    problem.finding().severity().name(),
                    problem.finding().span().source().name()))
            .collect(
                Collectors.groupingBy(
                    ProblemsView::kindOf, LinkedHashMap::new, Collectors.toList()));
    visited = -1;
    setPlaceholder(
        filter.isActive()
            ? filter.noMatch("No problem")
            : Widgets.label(
                "No problems found. Any that turn up as you work are listed here.", "muted"));
    list();
  }

  private void list() {
    boolean areFew = filter.isActive() || matching().size() <= FEW_PROBLEMS;
    List<Line> lines = new ArrayList<>();
    groups.forEach((kind, members) -> {
      boolean isGroup = members.size() >= SMALLEST_GROUP;
      boolean open =
          !isGroup
              || opened.getOrDefault(kind, areFew || kind.severity() == Diagnostic.Severity.ERROR);
      if (isGroup) {
        lines.add(new Heading(kind, members, open));
      }
      lines.addAll(open ? members : List.of());
    });
    getItems().setAll(lines);
    follow(findings.inView().get());
  }

  private void follow(Optional<Finding> shown) {
    getSelectionModel()
        .select(
            IntStream.range(0, getItems().size())
                .filter(i ->
                    getItems().get(i) instanceof Problem problem
                        && shown.equals(Optional.of(problem.finding())))
                .findFirst()
                .orElse(-1));
  }

  private static Kind kindOf(Problem problem) {
    return new Kind(problem.finding().rule(), problem.finding().severity());
  }

  private void activate(Line line) {
    switch (line) {
      case Problem problem -> visit(problem);
      case Heading heading -> {
        int index = getItems().indexOf(heading);
        opened.put(heading.kind(), !heading.open());
        list();
        getSelectionModel().select(index);
      }
    }
  }

  private void visit(Problem problem) {
    visited = matching().indexOf(problem);
    reveal.accept(problem.finding().span());
    findings.inView().set(Optional.of(problem.finding()));
  }

  private Node row(Line line) {
    return switch (line) {
      case Problem problem -> problemRow(problem);
      case Heading(Kind kind, List<Problem> members, boolean open) -> {
        Label summary = Widgets.label(kind.rule().summary(), "strong");
        summary.setId("problems-" + kind.rule().id());
        summary.setMinWidth(USE_PREF_SIZE);
        summary.setAccessibleText(kind.rule().summary() + (open ? ", fold" : ", unfold"));
        Label names =
            Widgets.label(
                members.stream()
                    .map(Problem::object)
                    .filter(name -> !name.isEmpty())
                    .distinct()
                    .collect(joining(", ")),
                "muted");
        yield Widgets.row(
            Widgets.severityIcon(kind.severity()),
            summary,
            whole(Widgets.label(String.valueOf(members.size()), "keys")),
            new FontIcon(open ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT),
            names,
            Widgets.spacer(),
            whole(Widgets.label(kind.rule().id(), "muted", "small")));
      }
    };
  }

  private Node problemRow(Problem problem) {
    Finding finding = problem.finding();
    Label words =
        Widgets.spellOutWhenCut(
            Widgets.label(Labels.problem(finding.diagnostic()).replace('\n', ' ')));
    Label object = whole(Widgets.label(problem.object(), "strong"));
    Widgets.show(object, !problem.object().isEmpty());
    HBox row =
        Widgets.row(Widgets.severityIcon(finding.severity()), object, words, Widgets.spacer());
    if (finding.fix() != null) {
      row.getChildren()
          .add(
              Widgets.button(
                  "fix-" + finding.rule().id(),
                  finding.fix().label(),
                  () -> findings.fix(finding),
                  "small"));
    }
    boolean isGrouped = groups.getOrDefault(kindOf(problem), List.of()).size() >= SMALLEST_GROUP;
    row.getChildren()
        .add(
            whole(
                Widgets.label(
                    (isGrouped ? "" : finding.rule().id() + " · ") + Labels.place(finding.span()),
                    "muted",
                    "small")));
    row.setPadding(new Insets(0, 0, 0, isGrouped ? 22 : 0));
    return row;
  }

  private static Label whole(Label label) {
    label.setMinWidth(USE_PREF_SIZE);
    return label;
  }
}
