package dev.freshet.designer.shell;

import static javafx.scene.input.KeyCombination.SHIFT_DOWN;
import static javafx.scene.input.KeyCombination.SHORTCUT_DOWN;

import dev.freshet.design.Design;
import dev.freshet.designer.command.Choice;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.command.Picker;
import dev.freshet.designer.command.ShortcutSheet;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.export.ExportSheet;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.export.diagram.Captions;
import dev.freshet.themes.KindIcon;
import dev.freshet.themes.ThemeChoice;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The commands that belong to the window as a whole. */
final class ShellCommands {
  private final Workbench workbench;
  private final Document document;
  private final Commands commands;
  private final WindowServices services;

  ShellCommands(Workbench workbench) {
    this.workbench = workbench;
    document = workbench.document();
    commands = workbench.commands();
    services = workbench.services();
  }

  /** Adds the sections that head their menus. */
  void addFirst(List<Command> leaving) {
    commands.add(
        MenuName.FILE,
        new Command("save", "Save", this::save).key(KeyCode.S, SHORTCUT_DOWN),
        new Command("export", "Export…", this::export).key(KeyCode.E, SHORTCUT_DOWN),
        new Command(
                "workspace-settings",
                "Workspace settings",
                () ->
                    workbench.present(
                        KindIcon.OTHER, "Workspace settings", new SettingsPage(document)))
            .key(KeyCode.COMMA, SHORTCUT_DOWN));
    commands.addSubmenu(
        MenuName.FILE,
        "Files and tabs",
        Stream.concat(
                new FileActions(workbench).commands().stream(),
                workbench.inspector().sql().tabCommands().stream())
            .toList());
    commands.add(MenuName.FILE, leaving);
    commands.add(
        MenuName.EDIT,
        history("undo", "Undo", document.undoLabel(), document.workspace()::undo)
            .key(KeyCode.Z, SHORTCUT_DOWN),
        history("redo", "Redo", document.redoLabel(), document.workspace()::redo)
            .key(KeyCode.Z, SHORTCUT_DOWN, SHIFT_DOWN)
            .key(KeyCode.Y, SHORTCUT_DOWN));
    commands.add(
        MenuName.VIEW,
        new Command("palette", "Find or run a command…", this::openPalette)
            .key(KeyCode.P, SHORTCUT_DOWN, SHIFT_DOWN)
            .key(KeyCode.K, SHORTCUT_DOWN),
        new Command(
                "go-to",
                "Go to an object…",
                () -> Picker.open(services.overlay(), "Go to", objects().toList()))
            .key(KeyCode.P, SHORTCUT_DOWN)
            .key(KeyCode.F, SHORTCUT_DOWN));
  }

  /** Adds the sections that end their menus. */
  void addLast(Command nextProblem) {

    commands.add(
        MenuName.VIEW,
        new Command("focus-canvas", "Go to the canvas", workbench::goToCanvas)
            .key(KeyCode.DIGIT1, SHORTCUT_DOWN),
        new Command("focus-sql", "Go to the SQL", workbench::goToEditor)
            .key(KeyCode.DIGIT2, SHORTCUT_DOWN),
        nextProblem);
    workbench.panels().addTo(commands);
    ObjectProperty<ThemeChoice> theme = services.settings().theme();
    BooleanProperty motion = services.settings().motion();
    commands.add(
        MenuName.VIEW,
        Stream.of(ThemeChoice.values())
            .map(choice ->
                new Command(
                        "theme-" + Widgets.styleOf(choice),
                        "Theme: " + choice.label(),
                        () -> theme.set(choice))
                    .checkedWhen(theme.isEqualTo(choice)))
            .toList());
    commands.add(
        MenuName.VIEW,
        new Command("motion", "Animate", () -> motion.set(!motion.get())).checkedWhen(motion));
    commands.add(
        MenuName.HELP,
        new Command(
                "shortcuts",
                "Keyboard shortcuts",
                () -> ShortcutSheet.open(services.overlay(), commands))
            .key(KeyCode.F1));
    workbench
        .canvas()
        .addEventHandler(
            KeyEvent.KEY_TYPED,
            event -> {
              if (event.getCharacter().equals("?") && event.getTarget() == workbench.canvas()) {
                commands.get("shortcuts").run();
              }
            });
  }

  private static Command history(
      String id, String verb, ObservableValue<Optional<String>> label, Runnable action) {
    return new Command(id, verb, action)
        .titled(label.map(step -> verb + step.map(name -> " " + name).orElse("")))
        .enabledWhen(label.map(Optional::isPresent));
  }

  private void export() {
    new ExportSheet(
            document,
            workbench.canvasModel(),
            services.overlay(),
            services.notices(),
            services.background())
        .open();
  }

  private void save() {
    workbench.keeper().saveThen(() -> {});
  }

  private void openPalette() {
    Stream<Choice> runnable =
        commands.all().stream()
            .filter(command -> command.isEnabled() && !command.id().equals("palette"))
            .map(Choice::of);
    Picker.open(
        services.overlay(),
        "Find an object or run a command",
        Stream.concat(runnable, objects()).toList());
  }

  private Stream<Choice> objects() {
    Design design = document.current();
    var captions = new Captions(design);
    return design.objects().stream()
        .map(object ->
            new Choice(
                Labels.name(object.id()),
                object.noun() + " · " + captions.place(object.id()),
                Labels.icon(object.kind()),
                () -> {
                  workbench.requestFocus();
                  workbench.pick(object.id().key());
                }));
  }
}
