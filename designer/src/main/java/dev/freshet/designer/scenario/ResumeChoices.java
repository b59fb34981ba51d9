package dev.freshet.designer.scenario;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.sql.Parser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.VBox;

/** A tick for each task that the design leaves suspended, which says that the scenario runs it. */
final class ResumeChoices extends VBox {
  private final Scenarios scenarios;
  private final SequencedMap<ObjectId, CheckBox> ticks = new LinkedHashMap<>();

  ResumeChoices(Scenarios scenarios) {
    this.scenarios = scenarios;
    setId("scenario-resume");
    setSpacing(6);
  }

  void show(ScenarioFile file) {
    Design design = scenarios.document().current();
    List<ObjectId> suspended =
        design.objects().stream().map(DesignObject::id).filter(design::isSuspended).toList();
    if (!suspended.equals(List.copyOf(ticks.keySet()))) {
      build(suspended, design);
    }
    Set<ObjectId> resumed =
        file.scenario().resume().stream()
            .flatMap(name -> design.startedByResume(Parser.name(name)).stream())
            .map(DesignObject::id)
            .collect(toSet());
    ticks.forEach((id, tick) -> tick.setSelected(resumed.contains(id)));
    Widgets.show(this, !suspended.isEmpty());
  }

  private void build(List<ObjectId> suspended, Design design) {
    ticks.clear();
    for (ObjectId id : suspended) {
      String name = design.shortName(id);
      var tick = new CheckBox(name);
      tick.setId("resume-" + name);
      tick.setMnemonicParsing(false);
      tick.setOnAction(_ ->
          scenarios.change(
              (tick.isSelected() ? "resume " : "leave suspended ") + name,
              file ->
                  file.resuming(scenarios.document().current(), id, tick.isSelected()).tidied()));
      ticks.put(id, tick);
    }
    var list = Widgets.styled(new VBox(7), "part", "ticks");
    list.getChildren()
        .add(
            Widgets.paragraph(
                "The design leaves these suspended. Tick those that this scenario runs.", "muted"));
    list.getChildren().addAll(ticks.values());
    getChildren().setAll(Widgets.heading("resume"), list);
  }
}
