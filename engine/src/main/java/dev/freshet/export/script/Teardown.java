package dev.freshet.export.script;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Ghost;
import dev.freshet.export.output.Export;
import dev.freshet.export.output.Shipment;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;

/** A script that drops all that a design defines, and nothing that it only uses. */
public final class Teardown {
  private Teardown() {}

  public static Export of(Design design) {
    var shipment = new Shipment(design);
    var script = new ScriptWriter(design);
    DeployScript.pause(shipment.roots(), script);
    Waits.forGraphs(shipment.roots(), script);
    List<String> warnings =
        new ArrayList<>(List.of("This drops the pipeline's tables, with their rows."));
    for (DesignObject object : shipment.objects().reversed()) {
      if (object.kind() == ObjectKind.ROLE && object.name().equals(object.scope().role())) {
        script.asAdministrator(Spelling.drop(object));
      } else {
        script.asOwnerOf(object, Spelling.drop(object));
      }
      if (!object.kind().livesInSchema()) {
        warnings.add(
            "The " + Shipment.describe(object) + " goes too, whatever else it holds or serves.");
      }
    }
    design.ghosts().stream()
        .filter(Ghost::madeByBody)
        .forEach(ghost ->
            warnings.add(ghost.id() + " is made during runs, and is not dropped by name."));
    List<String> spared =
        shipment.steps().stream()
            .flatMap(step -> Rerunnable.foreignCreate(step).stream())
            .map(create ->
                "Drop the " + create.keywords().text() + " " + create.name() + " yourself.")
            .toList();
    warnings.addAll(spared);
    String opening =
        "THIS SCRIPT LOSES DATA: it drops all that the design defines"
            + (spared.isEmpty() ? "." : ", but for these:\n" + String.join("\n", spared));
    return Export.of(script.under(opening), warnings);
  }
}
