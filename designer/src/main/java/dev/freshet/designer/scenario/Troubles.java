package dev.freshet.designer.scenario;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.preset.FaultPreset;
import dev.freshet.scenario.preset.FaultPresets;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The faults and the presets that can be added to the design at a given time of a scenario. */
record Troubles(Design design, Scenario scenario, Duration at) {
  /** A fault, and the name of its target. */
  record Offer(FaultKind kind, String victim, Fault fault) {
    String title() {
      return kind.noun + " · " + victim;
    }
  }

  /** Those of a task and its warehouse, or of the feed of a table or a stage. */
  List<Offer> faultsOf(DesignObject object) {
    String name = design.settings().scope().nameOf(object.id());
    return switch (object.kind()) {
      case TASK ->
          Stream.concat(
                  offers(ObjectKind.TASK, name),
                  design.references(object.id()).stream()
                      .map(Reference::target)
                      .filter(id -> id.family() == ObjectKind.WAREHOUSE)
                      .limit(1)
                      .flatMap(
                          warehouse -> offers(ObjectKind.WAREHOUSE, Scope.spell(warehouse.name()))))
              .toList();
      case TABLE, STAGE ->
          offers(ObjectKind.TABLE, name)
              .filter(offer ->
                  offer.fault() instanceof Fault.OfFeed fault
                      && feedsOf(object).anyMatch(fault::canStrike))
              .toList();
      default -> List.of();
    };
  }

  List<FaultPreset> storiesOf(DesignObject object) {
    return new FaultPresets(design, at).of(object);
  }

  /** All the offers without duplicates, with those for the given objects first. */
  List<FaultPreset> all(List<DesignObject> first) {
    Set<String> titles = new HashSet<>();
    return Stream.concat(
            first.stream(),
            Stream.of(ObjectKind.TASK, ObjectKind.TABLE, ObjectKind.STAGE, ObjectKind.STREAM)
                .flatMap(kind -> design.objects(kind).stream()))
        .flatMap(object ->
            Stream.concat(
                faultsOf(object).stream()
                    .map(offer ->
                        new FaultPreset(
                            Widgets.styleOf(offer.kind()),
                            offer.title(),
                            file -> file.adding(offer.fault()))),
                storiesOf(object).stream()))
        .filter(preset -> titles.add(preset.title()))
        .toList();
  }

  private Stream<Feed> feedsOf(DesignObject target) {
    return scenario.feeds().stream()
        .filter(feed ->
            design
                .find(feed.kindFed(), Parser.name(feed.into()))
                .filter(fed -> fed.id().equals(target.id()))
                .isPresent());
  }

  private Stream<Offer> offers(ObjectKind victim, String name) {
    return Stream.of(FaultKind.values())
        .filter(kind -> kind.victim == victim)
        .map(kind -> new Offer(kind, name, kind.of(name, at, scenario)));
  }
}
