package dev.freshet.designer.cost;

import dev.freshet.account.cost.CostModel;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.scenario.appraise.Figures;
import dev.freshet.store.Appraisal;
import dev.freshet.store.Appraisal.Charge;
import dev.freshet.store.Appraisal.Lag;
import dev.freshet.verdict.Coverage;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToLongFunction;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The Cost tab: the totals of the run on show, its charges, and how late its data was. */
final class CostView extends BorderPane {
  /** An appraisal, the prices that its run had, and how much of the pipeline worked in it. */
  record Priced(Appraisal appraisal, CostModel costs, Coverage coverage) {}

  CostView(
      ObservableValue<Optional<Priced>> priced,
      ObservableValue<Boolean> underWay,
      Button simulate) {
    setId("cost");
    setMinHeight(0);
    Label when = Widgets.label("", "muted");
    when.textProperty()
        .bind(
            underWay.map(served ->
                served
                    ? "This run is billed when you stop serving."
                    : "Each run is billed by object, and projected to a month."));
    Node invitation =
        Widgets.styled(
            new VBox(
                Widgets.label("See what the pipeline costs, and how late its data is", "strong"),
                when,
                simulate),
            "invitation");
    priced.subscribe(shown -> {
      setTop(shown.map(CostView::summary).orElse(null));
      setCenter(shown.map(CostView::tables).orElse(invitation));
    });
  }

  private static Node summary(Priced priced) {
    Appraisal appraisal = priced.appraisal();
    String currency = " " + priced.costs().currency();
    HBox totals =
        Widgets.styled(
            new HBox(
                total(
                    "cost-run",
                    "This run · " + Figures.credits(appraisal.total().credits()) + " credits",
                    Figures.money(appraisal.total().money()) + currency),
                total(
                    "cost-month",
                    "A month at this pace",
                    Figures.money(appraisal.month().money()) + currency)),
            "cost-totals");
    appraisal
        .idleShare()
        .ifPresent(share ->
            totals
                .getChildren()
                .add(total("cost-idle", "Warehouses idle", Figures.percent(share))));
    appraisal.lags().stream()
        .findFirst()
        .ifPresent(lag ->
            totals
                .getChildren()
                .add(total("cost-lag", "95% arrive within", Figures.time(lag.p95()))));
    Label basis =
        Widgets.paragraph(Figures.basis(priced.costs(), appraisal.generations()), "muted", "small");
    basis.setId("cost-basis");
    totals.getChildren().addAll(Widgets.spacer(), basis);
    var top = new VBox(totals);
    priced
        .coverage()
        .caveat()
        .ifPresent(caveat -> top.getChildren().add(warning(caveat, "caveat")));
    appraisal
        .backlogs()
        .forEach(backlog -> top.getChildren().add(warning(backlog.message(), "backlog")));
    return top;
  }

  private static Node warning(String text, String style) {
    return Widgets.styled(
        new HBox(Widgets.severityIcon(Diagnostic.Severity.WARNING), Widgets.paragraph(text, style)),
        "run-banner",
        "warning");
  }

  private static Node total(String id, String caption, String figure) {
    Label value = Widgets.label(figure, "title");
    value.setId(id);
    var box = new VBox(Widgets.label(caption, "caption"), value);
    box.setMinWidth(USE_PREF_SIZE);
    return box;
  }

  private static Node tables(Priced priced) {
    String currency = priced.costs().currency();
    FigureTable<Charge> charges =
        new FigureTable<Charge>("charges", "Nothing in this run is billed.")
            .words(
                "Cost of",
                150,
                charge ->
                    charge.kind() == Appraisal.Kind.CLOUD_ALLOWANCE
                        ? charge.object()
                        : FigureTable.shortName(charge.object()))
            .words("For", 130, charge -> charge.purpose().toLowerCase(Locale.ROOT))
            .figure(
                "Credits",
                84,
                charge -> charge.run().credits(),
                charge -> Figures.credits(charge.run().credits()))
            .figure(
                currency,
                66,
                charge -> charge.run().money(),
                charge -> Figures.money(charge.run().money()))
            .figure(
                "A month",
                80,
                charge -> charge.month().money(),
                charge -> Figures.money(charge.month().money()));
    charges.getItems().setAll(priced.appraisal().charges());
    FigureTable<Lag> lags =
        new FigureTable<Lag>("lags", "No change went from one table to another.")
            .words("Lag from", 120, lag -> FigureTable.shortName(lag.source()))
            .words(
                "To",
                150,
                lag ->
                    FigureTable.shortName(lag.target())
                        + (lag.waiting() == 0
                            ? ""
                            : " · " + Widgets.count(lag.waiting(), "change") + " on the way"));
    addTime(lags, "Median", Lag::p50);
    addTime(lags, "95%", Lag::p95);
    addTime(lags, "99%", Lag::p99);
    addTime(lags, "Longest", Lag::max);
    lags.getItems().setAll(priced.appraisal().lags());
    return Widgets.styled(new SplitPane(charges, lags), "cost-tables");
  }

  private static void addTime(FigureTable<Lag> lags, String heading, ToLongFunction<Lag> millis) {
    lags.figure(heading, 72, millis::applyAsLong, lag -> Figures.time(millis.applyAsLong(lag)));
  }
}
