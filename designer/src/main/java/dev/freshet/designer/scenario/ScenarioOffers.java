package dev.freshet.designer.scenario;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.designer.command.Command;
import dev.freshet.scenario.generate.ProposedChecks;
import dev.freshet.scenario.generate.StandInProposals;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.Step;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;

/** What the form offers to add, each filled in from the design. */
record ScenarioOffers(Scenarios scenarios) {
  private static final int MOST_OBJECTS = 8;

  List<Command> faults() {
    var troubles = new Troubles(design(), scenarios.file().scenario(), Duration.ZERO);
    return orElse(
        "The design has no task and no feed",
        Stream.concat(
                design().objects(ObjectKind.TASK).stream().limit(MOST_OBJECTS),
                Stream.of(ObjectKind.TABLE, ObjectKind.STAGE)
                    .flatMap(kind -> design().objects(kind).stream()))
            .flatMap(object -> troubles.faultsOf(object).stream())
            .distinct()
            .map(offer -> offer("fault", offer.title(), offer.fault())));
  }

  List<Command> steps() {
    Duration halfway = Duration.ofMinutes(scenarios.file().scenario().duration().toMinutes() / 2);
    return Stream.concat(
            Stream.of(offer("step", "Run some SQL", new Step(halfway, "SELECT 1"))),
            design().sourceTables().stream()
                .limit(MOST_OBJECTS)
                .map(table -> nameOf(table.id()))
                .map(table ->
                    offer("step", "Empty " + table, new Step(halfway, "TRUNCATE TABLE " + table))))
        .toList();
  }

  List<Command> checks() {
    Stream<Command> proposed =
        ProposedChecks.of(design()).stream()
            .sorted(Comparator.comparing(check -> !(check instanceof Check.Healthy)))
            .limit(5L * MOST_OBJECTS)
            .map(check -> offer("check", check.name(), check));
    return Stream.concat(
            proposed,
            Stream.of(
                offer(
                    "check",
                    "A query of your own gives no row",
                    new Check.None("no such row", "SELECT 1 WHERE FALSE"))))
        .toList();
  }

  List<Command> standIns() {
    Scenario scenario = scenarios.file().scenario();
    return orElse(
        "No task needs one",
        design().objects(ObjectKind.TASK).stream()
            .flatMap(task -> StandInProposals.of(design(), scenario, task).stream())
            .distinct()
            .sorted(Comparator.comparing(standIn -> standIn.kind() == ObjectKind.TASK))
            .limit(3L * MOST_OBJECTS)
            .map(standIn ->
                offer("stand-in", "For the " + standIn.key() + " " + standIn.name(), standIn)));
  }

  private Command offer(String noun, String title, ScenarioPart part) {
    return new Command(
        "add-" + noun, title, () -> scenarios.change("add a " + noun, file -> file.adding(part)));
  }

  private static List<Command> orElse(String reason, Stream<Command> offers) {
    List<Command> all = offers.toList();
    return all.isEmpty()
        ? List.of(
            new Command("add-nothing", reason, () -> {})
                .enabledWhen(new SimpleBooleanProperty(false)))
        : all;
  }

  private String nameOf(ObjectId id) {
    return design().settings().scope().nameOf(id);
  }

  private Design design() {
    return scenarios.document().current();
  }
}
