package dev.freshet.designer.command;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.event.EventType;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Every command of a window, in sections of its menus. */
public final class Commands {
  /**
   * An event that tells the focused control to commit its pending edit, which the next command may
   * need.
   */
  public static final EventType<Event> ABOUT_TO_RUN = new EventType<>("ABOUT_TO_RUN");

  private final Map<MenuName, List<List<Command>>> sections = new EnumMap<>(MenuName.class);
  private final MenuBar menuBar = new MenuBar();

  public Commands() {
    // A menu's title that the pointer merely crosses would keep the arrow keys and Esc for itself.
    EventHandler<MouseEvent> ignoreUnlessOpen =
        entry -> {
          if (menuBar.getMenus().stream().noneMatch(Menu::isShowing)) {
            entry.consume();
          }
        };
    menuBar.addEventFilter(
        MouseEvent.MOUSE_ENTERED_TARGET,
        entry -> {
          if (entry.getTarget() instanceof MenuButton title) {
            title.addEventFilter(MouseEvent.MOUSE_ENTERED, ignoreUnlessOpen);
          }
        });
  }

  /** Adds a section to the end of a menu. */
  public void add(MenuName menu, Command... section) {
    add(menu, List.of(section));
  }

  /** Adds a section to the end of a menu. */
  public void add(MenuName name, List<Command> section) {
    append(name, section, section.stream().map(Command::menuItem).toList());
  }

  /** Adds a section that takes one line of a menu, and opens beside it. */
  public void addSubmenu(MenuName name, String title, Command... section) {
    addSubmenu(name, title, List.of(section));
  }

  /** Adds a section that takes one line of a menu, and opens beside it. */
  public void addSubmenu(MenuName name, String title, List<Command> section) {
    var submenu = new Menu(title);
    section.forEach(command -> submenu.getItems().add(command.menuItem()));
    append(name, section, List.of(submenu));
  }

  private void append(MenuName name, List<Command> section, List<MenuItem> lines) {
    List<List<Command>> before = sections.computeIfAbsent(name, _ -> new ArrayList<>());
    int position = List.copyOf(sections.keySet()).indexOf(name);
    if (before.isEmpty()) {
      var menu = new Menu(name.title());
      menu.setId("menu-" + name.title().toLowerCase(Locale.ROOT));
      menu.setOnShowing(_ -> warn(menuBar.getScene()));
      menuBar.getMenus().add(position, menu);
    }
    List<MenuItem> items = menuBar.getMenus().get(position).getItems();
    if (!before.isEmpty()) {
      items.add(new SeparatorMenuItem());
    }
    items.addAll(lines);
    before.add(section);
  }

  public MenuBar menuBar() {
    return menuBar;
  }

  public List<Command> in(MenuName menu) {
    return sections.getOrDefault(menu, List.of()).stream().flatMap(List::stream).toList();
  }

  public List<Command> all() {
    return sections.keySet().stream().flatMap(menu -> in(menu).stream()).toList();
  }

  public Command get(String id) {
    return all().stream()
        .filter(command -> command.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No command is called " + id));
  }

  /**
   * Runs commands for the keys that bubble up to a node. It also consumes the key of a command that
   * is out of scope, because otherwise its menu item would fire.
   */
  public void listenAt(Node root) {
    root.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          List<Command> matching =
              all().stream().filter(command -> command.matches(event)).toList();
          if (!matching.isEmpty()) {
            event.consume();
            matching.stream()
                .filter(command -> command.reaches(event) && command.isEnabled())
                .findFirst()
                .ifPresent(command -> {
                  swallowCharacter(root.getScene());
                  warn(root.getScene());
                  command.run();
                });
          }
        });
  }

  private static void warn(Scene scene) {
    if (scene.getFocusOwner() != null) {
      scene.getFocusOwner().fireEvent(new Event(ABOUT_TO_RUN));
    }
  }

  /** Keeps the letter that ran a command out of the field that the command may open. */
  private static void swallowCharacter(Scene scene) {
    scene.addEventFilter(
        KeyEvent.ANY,
        new EventHandler<>() {
          @Override
          public void handle(KeyEvent next) {
            scene.removeEventFilter(KeyEvent.ANY, this);
            if (next.getEventType() == KeyEvent.KEY_TYPED) {
              next.consume();
            }
          }
        });
  }
}
