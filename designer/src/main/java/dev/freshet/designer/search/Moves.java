package dev.freshet.designer.search;

import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.designer.command.Choice;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Picker;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TextField;

/** The commands that move the selected object to another schema or file. */
final class Moves {

  private final Workbench workbench;
  private final Document document;

  Moves(Workbench workbench) {
    this.workbench = workbench;
    document = workbench.document();
  }

  /** In a team's own project, the deployment tool decides which script holds what. */
  List<Command> commands() {
    return List.of(
        new Command(
                "move-to-schema",
                "Move to another schema…",
                () -> selected().ifPresent(this::chooseSchema))
            .enabledWhen(when(object -> object.kind().livesInSchema())),
        new Command(
                "move-to-file",
                "Move to another file…",
                () -> selected().ifPresent(this::chooseFile))
            .enabledWhen(when(_ -> document.design().getValue().project().isEmpty())));
  }

  private void chooseSchema(DesignObject object) {
    List<String> here = object.id().parts();
    Stream<String> schemas =
        document.current().objects().stream()
            .map(other -> other.id().parts())
            .filter(parts ->
                parts.size() > 1
                    && parts.getFirst().equals(here.getFirst())
                    && !parts.get(1).equals(here.get(1)))
            .map(parts -> Scope.spell(parts.get(1)));
    choose(
        object,
        "schema",
        schemas,
        "",
        (gestures, schema) -> gestures.moveToSchema(object.id(), schema));
  }

  private void chooseFile(DesignObject object) {
    choose(
        object,
        "file",
        document.current().snapshot().pipelineFiles().stream()
            .filter(file -> !file.equals(object.file())),
        "pipeline/" + Labels.name(object.id()) + ".sql",
        (gestures, file) -> gestures.moveToFile(object.id(), file));
  }

  private void choose(
      DesignObject object,
      String noun,
      Stream<String> known,
      String proposal,
      BiFunction<Gestures, String, GestureResult> move) {
    Consumer<String> moveTo =
        place ->
            document.prepare(
                gestures -> move.apply(gestures, place),
                result ->
                    document
                        .perform(_ -> result)
                        .ifPresent(done -> {
                          workbench.pick(done.subjects().getFirst().key());
                          workbench
                              .services()
                              .notices()
                              .tell("Moved " + Labels.name(object.id()) + " to " + place + ".");
                        }));
    Picker.open(
        workbench.services().overlay(),
        "Move " + Labels.name(object.id()) + " to the " + noun,
        Stream.concat(
                known
                    .distinct()
                    .sorted()
                    .map(place -> new Choice(place, "", null, () -> moveTo.accept(place))),
                Stream.of(
                    new Choice(
                        "A new " + noun + "…", "", null, () -> askForName(noun, proposal, moveTo))))
            .toList());
  }

  private void askForName(String noun, String proposal, Consumer<String> moveTo) {
    Overlay overlay = workbench.services().overlay();
    var name = new TextField(proposal);
    Runnable move =
        () -> {
          overlay.close();
          moveTo.accept(name.getText().strip());
        };
    name.setId("move-name");
    name.setAccessibleText("Name of the " + noun);
    name.setPrefColumnCount(30);
    name.setOnAction(_ -> move.run());
    overlay.showSheet(
        "move-sheet",
        "Move to a new " + noun,
        name,
        Widgets.button("confirm-move", "Move", move, "accent"));
  }

  private Optional<DesignObject> selected() {
    return document.selection().single().flatMap(document::object);
  }

  private ObservableValue<Boolean> when(Predicate<DesignObject> test) {
    return Bindings.createBooleanBinding(
        () -> selected().filter(test).isPresent(),
        document.selection().changes(),
        document.design());
  }
}
