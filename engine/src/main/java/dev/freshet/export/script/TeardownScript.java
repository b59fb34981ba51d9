package dev.freshet.export.script;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Ghost;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A script that drops all that a design defines, and nothing that it only uses. */
public final class TeardownScript {
  private TeardownScript() {}

  /** Unless loss is allowed, a database or a schema stays while it holds data of anyone else's. */
  public static Export of(Design design, boolean allowLoss) {
    var deployable = new DeployableDesign(design);
    var script = new ScriptWriter(design);
    DeployScript.pause(deployable.roots(), script);
    Waits.forGraphs(deployable.roots(), script);
    List<String> warnings =
        new ArrayList<>(List.of("This drops the pipeline's tables, with their rows."));
    for (DesignObject object : deployable.objects().reversed()) {
      boolean isGuarded =
          !allowLoss
              && (object.kind() == ObjectKind.DATABASE || object.kind() == ObjectKind.SCHEMA);
      if (object.kind() == ObjectKind.ROLE && object.name().equals(object.scope().role())) {
        script.asAdministrator(Spelling.drop(object));
      } else if (isGuarded) {
        script.asOwnerOf(object, dropIfEmpty(object, design));
      } else {
        script.asOwnerOf(object, Spelling.drop(object));
      }
      if (!object.kind().livesInSchema() && !isGuarded) {
        warnings.add(
            "The "
                + DeployableDesign.describe(object)
                + " goes too, whatever else it holds or serves.");
      }
    }
    design.ghosts().stream()
        .filter(Ghost::madeByBody)
        .forEach(ghost ->
            warnings.add(ghost.id() + " is made during runs, and is not dropped by name."));
    List<String> spared =
        deployable.steps().stream()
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

  /** What the design's own bodies make as they run does not count. */
  private static String dropIfEmpty(DesignObject container, Design design) {
    ObjectId id = container.id();
    String own =
        design.ghosts().stream()
            .filter(Ghost::madeByBody)
            .map(Ghost::id)
            .filter(ghost -> ghost.parts().size() == 3 && ghost.isWithin(id))
            .map(ghost -> Identifiers.literal(ghost.parts().get(1) + "." + ghost.name()))
            .collect(Collectors.joining(", "));
    String others =
        Stream.of("TABLE", "STAGE")
            .map(kind ->
                "SELECT 1 FROM %s.INFORMATION_SCHEMA.%sS WHERE %s_SCHEMA %s%s"
                    .formatted(
                        Identifiers.quote(id.parts().getFirst()),
                        kind,
                        kind,
                        container.kind() == ObjectKind.SCHEMA
                            ? "= " + Identifiers.literal(id.name())
                            : "<> 'INFORMATION_SCHEMA'",
                        own.isEmpty()
                            ? ""
                            : " AND %1$s_SCHEMA || '.' || %1$s_NAME NOT IN (%2$s)"
                                .formatted(kind, own)))
            .collect(Collectors.joining("\n    UNION ALL "));
    return Spelling.immediate(
        "BEGIN\n  IF (EXISTS (%s)) THEN\n    RETURN %s;\n  END IF;\n  %s;\nEND"
            .formatted(
                others,
                Identifiers.literal(
                    "The "
                        + DeployableDesign.describe(container)
                        + " stays, since it holds tables or stages that the design does not"
                        + " define."),
                Spelling.drop(container)));
  }
}
