package dev.freshet.designer.cost;

import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.simulation.SimulationController;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.input.KeyCode;

/** Adds the Cost tab, the prices and what-if to a workbench. */
public final class Costing {
  private final Workbench workbench;
  private final WindowServices services;
  private final ObjectProperty<Optional<CostView.Priced>> priced =
      new SimpleObjectProperty<>(Optional.empty());

  private final BooleanProperty underWay = new SimpleBooleanProperty();

  private Costing(Workbench workbench) {
    this.workbench = workbench;
    this.services = workbench.services();
  }

  public static void addTo(Workbench workbench, SimulationController simulations) {
    new Costing(workbench).addControls(simulations);
  }

  private void addControls(SimulationController simulations) {
    Document document = workbench.document();
    var whatIfRunner = new WhatIfRunner(document, services, simulations.scenarios());
    var whatIf =
        new Command(
                "what-if",
                "What if: weigh lag against cost…",
                () -> WhatIfSheet.show(whatIfRunner, services, this::simulate))
            .key(KeyCode.F6);
    var prices =
        new Command(
            "prices",
            "Prices and durations…",
            () -> PricesSheet.show(document, services, simulations.scenarios()));
    workbench.commands().add(MenuName.RUN, whatIf, prices);
    var view =
        new CostView(
            priced, underWay, Widgets.button("simulate-first-cost", "Simulate", this::simulate));
    workbench
        .dock()
        .add(
            "cost",
            47,
            new SimpleStringProperty("Cost"),
            view,
            Widgets.styled(prices.button("Prices…"), "small"),
            Widgets.styled(whatIf.button("What if…"), "small"));
    simulations.timeline().recording().subscribe(shown -> load(shown, simulations.timeline()));
  }

  private void simulate() {
    workbench.dock().show("cost");
    workbench.commands().get("simulate").run();
  }

  private void load(Optional<Recording> shown, TimelineModel timeline) {
    underWay.set(shown.filter(recording -> recording.run().isUnderWay()).isPresent());
    if (shown.isEmpty() || shown.get().run().isReal() || underWay.get()) {
      priced.set(Optional.empty());
      return;
    }
    Recording recording = shown.get();
    services
        .background()
        .run(
            "Reading the bill",
            () ->
                new CostView.Priced(
                    recording.store().appraisal(recording.run()),
                    recording.run().setup().costs(),
                    recording.run().verdict().coverage()),
            read -> {
              if (timeline.recording().getValue().equals(shown)) {
                priced.set(Optional.of(read));
              }
            });
  }
}
