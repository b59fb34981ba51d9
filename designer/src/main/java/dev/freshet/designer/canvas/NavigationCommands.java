package dev.freshet.designer.canvas;

import dev.freshet.design.Design;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.designer.canvas.model.CanvasLayer;
import dev.freshet.designer.canvas.model.CanvasModel;
import dev.freshet.designer.canvas.model.Card;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.canvas.model.Navigation;
import dev.freshet.designer.command.Choice;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.command.Picker;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;

/** The commands that choose what part of a design the canvas shows. */
final class NavigationCommands {

  private final CanvasView view;
  private final CanvasModel model;
  private final Navigation navigation;
  private final Overlay overlay;
  private final Supplier<Design> design;

  NavigationCommands(CanvasView view, CanvasModel model, Overlay overlay, Supplier<Design> design) {
    this.view = view;
    this.model = model;
    this.navigation = model.navigation();
    this.overlay = overlay;
    this.design = design;
  }

  void addTo(Commands commands) {
    ObservableValue<Boolean> hasColumns = when(() -> card().filter(Card::hasColumns).isPresent());
    commands.addSubmenu(
        MenuName.VIEW,
        "Groups and focus",
        local(
                "groups",
                "Show schemas and task graphs as groups",
                () -> navigation.showGroups(!navigation.isGrouped()))
            .key(KeyCode.G)
            .checkedWhen(when(navigation::isGrouped)),
        local("toggle-group", "Open or close the group", () -> group().ifPresent(view::toggleGroup))
            .key(KeyCode.E)
            .enabledWhen(
                when(() -> group().isPresent() && card().filter(Card::hasColumns).isEmpty())),
        local(
                "focus",
                "Focus on its upstream and downstream",
                () -> card().map(Card::id).ifPresent(navigation::focusOn))
            .key(KeyCode.O)
            .enabledWhen(when(() -> card().isPresent())),
        local("widen-focus", "Focus one step further", navigation::widen)
            .key(KeyCode.O, KeyCombination.SHIFT_DOWN)
            .enabledWhen(when(navigation::canWiden)),
        local("leave-focus", "Back from the focus", navigation::back)
            .key(KeyCode.LEFT, KeyCombination.ALT_DOWN)
            .enabledWhen(when(() -> !navigation.trail().isEmpty())),
        local(
                "toggle-columns",
                "Show or hide its columns",
                () -> card().map(Card::id).ifPresent(navigation::toggleColumns))
            .key(KeyCode.E)
            .enabledWhen(hasColumns),
        local("trace-column", "Trace one of its columns…", () -> card().ifPresent(this::pickColumn))
            .key(KeyCode.T)
            .enabledWhen(hasColumns));
    List<Command> layers =
        Stream.of(CanvasLayer.values())
            .map(layer ->
                new Command(
                        "layer-" + Widgets.styleOf(layer),
                        "Show " + layer.title().toLowerCase(Locale.ROOT),
                        () -> navigation.toggle(layer))
                    .checkedWhen(when(() -> navigation.shows(layer))))
            .toList();
    commands.addSubmenu(MenuName.VIEW, "Layers", layers);
    view.trailBar().offerLayers(layers);
  }

  /** The selected card, or that of the selected column, whether it shows or not. */
  private Optional<Card> card() {
    return model
        .selection()
        .single()
        .map(id -> CardColumn.withId(id).map(CardColumn::card).orElse(id))
        .flatMap(navigation.whole()::card);
  }

  private Optional<String> group() {
    return model
        .selection()
        .single()
        .flatMap(id -> navigation.isGroup(id) ? Optional.of(id) : navigation.openGroupOf(id));
  }

  private void pickColumn(Card card) {
    Picker.open(
        overlay,
        "Trace a column of " + card.title(),
        design.get().idOf(card.id()).stream()
            .flatMap(object -> DesignColumns.of(design.get(), object).stream())
            .map(column ->
                new Choice(
                    Labels.name(column.name()),
                    column.type(),
                    null,
                    () -> model.selection().select(new CardColumn(card.id(), column.name()).id())))
            .toList());
  }

  private Command local(String id, String title, Runnable action) {
    return new Command(id, title, action).within(view);
  }

  private ObservableValue<Boolean> when(Callable<Boolean> condition) {
    return Bindings.createBooleanBinding(condition, model.selection().changes(), model.diagram());
  }
}
