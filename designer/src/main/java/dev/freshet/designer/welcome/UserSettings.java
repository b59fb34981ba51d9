package dev.freshet.designer.welcome;

import dev.freshet.designer.widget.Widgets;
import dev.freshet.themes.ThemeChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The user's preferences, kept in {@code settings.json}. A file it cannot read is never changed.
 */
public final class UserSettings {
  private static final int FORMAT = 1;
  private static final int MOST_RECENT = 6;
  private static final JsonMapper JSON = new JsonMapper();

  private final Path file;
  private final Consumer<String> complain;
  private final ObjectProperty<ThemeChoice> theme = new SimpleObjectProperty<>(ThemeChoice.SYSTEM);
  private final BooleanProperty motion = new SimpleBooleanProperty(true);
  private final BooleanProperty live = new SimpleBooleanProperty(false);
  private final BooleanProperty wrap = new SimpleBooleanProperty(false);
  private final List<Path> recent = new ArrayList<>();
  private final ObjectNode panels = JSON.createObjectNode();
  private boolean writable = true;

  /** Reads the settings in a folder. Trouble with the file goes to {@code complain}. */
  public UserSettings(Path folder, Consumer<String> complain) {
    this.file = folder.resolve("settings.json");
    this.complain = complain;
    if (Files.exists(file)) {
      read();
    }
    theme.subscribe((_, _) -> write());
    motion.subscribe((_, _) -> write());
    live.subscribe((_, _) -> write());
    wrap.subscribe((_, _) -> write());
  }

  public ObjectProperty<ThemeChoice> theme() {
    return theme;
  }

  /** Whether things glide to their new places. */
  public BooleanProperty motion() {
    return motion;
  }

  /** Whether each edit is simulated. */
  public BooleanProperty live() {
    return live;
  }

  /** Whether the editor wraps long lines. */
  public BooleanProperty wrap() {
    return wrap;
  }

  /** Whether a panel is folded away, or the like. Each call gives a property of its own. */
  public BooleanProperty panelFlag(String key) {
    var flag = new SimpleBooleanProperty(panels.path(key).asBoolean(false));
    flag.subscribe((_, now) -> {
      panels.put(key, now);
      write();
    });
    return flag;
  }

  /** Where the user has left a divider. It is not a number until they move it. */
  public DoubleProperty panelSize(String key) {
    var size = new SimpleDoubleProperty(panels.path(key).asDouble(Double.NaN));
    size.subscribe((_, now) -> {
      panels.put(key, now.doubleValue());
      write();
    });
    return size;
  }

  /** The workspaces last opened that still exist, latest first. */
  public List<Path> recent() {
    return recent.stream().filter(Files::isDirectory).toList();
  }

  public void remember(Path workspace) {
    Path folder = workspace.toAbsolutePath().normalize();
    recent.remove(folder);
    recent.addFirst(folder);
    if (recent.size() > MOST_RECENT) {
      recent.removeLast();
    }
    write();
  }

  private void read() {
    try {
      JsonNode root = JSON.readTree(Files.readAllBytes(file));
      int format = root.path("format").asInt(0);
      if (format != FORMAT) {
        giveUp(format > FORMAT ? "was written by a newer Freshet" : "does not say \"format\": 1");
        return;
      }
      String named = root.path("theme").asString("system").strip();
      Stream.of(ThemeChoice.values())
          .filter(choice -> Widgets.styleOf(choice).equalsIgnoreCase(named))
          .findFirst()
          .ifPresentOrElse(
              theme::set,
              () -> giveUp("names a theme other than system, light, dark or high-contrast"));
      motion.set(root.path("motion").asBoolean(true));
      live.set(root.path("live").asBoolean(false));
      wrap.set(root.path("wrap").asBoolean(false));
      root.path("panels").forEachEntry(panels::set);
      root.path("recent")
          .valueStream()
          .filter(JsonNode::isString)
          .forEach(folder -> recent.add(Path.of(folder.asString())));
    } catch (IOException | JacksonException | InvalidPathException e) {
      giveUp("cannot be read");
    }
  }

  private void write() {
    if (!writable) {
      return;
    }
    ObjectNode root =
        JSON.createObjectNode()
            .put("format", FORMAT)
            .put("theme", Widgets.styleOf(theme.get()))
            .put("motion", motion.get())
            .put("live", live.get())
            .put("wrap", wrap.get());
    if (!panels.isEmpty()) {
      root.set("panels", panels);
    }
    ArrayNode folders = root.putArray("recent");
    recent.forEach(folder -> folders.add(folder.toString()));
    try {
      Path draft =
          Files.createTempFile(Files.createDirectories(file.getParent()), "settings", ".tmp");
      Files.writeString(draft, root.toPrettyString() + "\n");
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      giveUp("cannot be written");
    }
  }

  private void giveUp(String why) {
    writable = false;
    complain.accept(
        file + " " + why + ", so your preferences will not be kept. Mend or delete it.");
  }
}
