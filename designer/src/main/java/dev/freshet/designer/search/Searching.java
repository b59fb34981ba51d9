package dev.freshet.designer.search;

import dev.freshet.design.Design;
import dev.freshet.design.gesture.NameUse;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.command.Choice;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.command.Picker;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;

/** The commands that find things anywhere in a workspace. */
public final class Searching {

  private final Document document;
  private final WindowServices services;
  private final Consumer<Span> reveal;
  private String lastQuery = "";

  private Searching(Workbench workbench, Consumer<Span> reveal) {
    document = workbench.document();
    services = workbench.services();
    this.reveal = reveal;
  }

  public static void addTo(Workbench workbench, Consumer<Span> reveal) {
    var searching = new Searching(workbench, reveal);
    Document document = workbench.document();
    Command usages =
        new Command("find-usages", "Find usages", searching::findUsages)
            .key(KeyCode.F12, KeyCombination.SHIFT_DOWN)
            .enabledWhen(
                Bindings.createBooleanBinding(
                    () ->
                        document
                            .selection()
                            .single()
                            .filter(id ->
                                CardColumn.withId(id).isPresent()
                                    || document.design().getValue().idOf(id).isPresent())
                            .isPresent(),
                    document.selection().changes(),
                    document.design()));
    Command search =
        new Command("search-files", "Search in all files…", searching::search)
            .key(KeyCode.H, KeyCombination.SHORTCUT_DOWN, KeyCombination.SHIFT_DOWN);
    List<Command> moves = new Moves(workbench).commands();
    workbench
        .commands()
        .addSubmenu(
            MenuName.EDIT,
            "Across the workspace",
            Stream.concat(Stream.of(search, usages), moves.stream()).toList());
    workbench.canvas().addMenuSection(_ -> List.of(usages));
  }

  private void findUsages() {
    Design design = document.current();
    String id = document.selection().single().orElseThrow();
    CardColumn.withId(id)
        .flatMap(column -> column.in(design))
        .ifPresent(column ->
            list(
                Labels.name(column.object()) + "." + Labels.name(column.name()),
                () -> NameUse.of(design, column)));
    design
        .idOf(id)
        .ifPresent(object -> list(Labels.name(object), () -> NameUse.of(design, object)));
  }

  private void list(String name, Supplier<List<NameUse>> find) {
    services
        .background()
        .run(
            "Finding usages",
            find,
            usages -> {
              if (usages.isEmpty()) {
                services.notices().tell("No SQL that Freshet can see names " + name + ".");
              } else {
                Picker.open(
                    services.overlay(),
                    Widgets.count(usages.size(), "usage") + " of " + name,
                    usages.stream()
                        .map(usage ->
                            new Choice(
                                Labels.owner(usage),
                                Labels.place(usage.place()),
                                null,
                                () -> reveal.accept(usage.place())))
                        .toList());
              }
            });
  }

  private void search() {
    services
        .overlay()
        .showAtTop(
            new FileSearch(
                document.current(),
                lastQuery,
                query -> lastQuery = query,
                place -> {
                  services.overlay().close();
                  reveal.accept(place);
                }));
  }
}
