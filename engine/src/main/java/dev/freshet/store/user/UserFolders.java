package dev.freshet.store.user;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where Freshet keeps things outside a workspace.
 *
 * @param settings the folder of the user's preferences and recent workspaces
 * @param logs the folder of the log and of the SQL prompt's history
 * @param workspaces the folder in which new workspaces and copies of samples are made
 */
public record UserFolders(Path settings, Path logs, Path workspaces) {
  /** The system's usual folders, or all under {@code FRESHET_HOME} if that is set. */
  public static UserFolders usual() {
    return of(
        System.getProperty("os.name"), Path.of(System.getProperty("user.home")), System.getenv());
  }

  public static UserFolders under(Path folder) {
    return new UserFolders(
        folder.resolve("settings"), folder.resolve("logs"), folder.resolve("workspaces"));
  }

  static UserFolders of(String system, Path accountHome, Map<String, String> environment) {
    Function<String, Optional<Path>> variable =
        name ->
            Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    Optional<Path> chosen = variable.apply("FRESHET_HOME");
    if (chosen.isPresent()) {
      return under(chosen.get());
    } else if (system.startsWith("Windows")) {
      return new UserFolders(
          variable
              .apply("APPDATA")
              .orElse(accountHome.resolve("AppData/Roaming"))
              .resolve("Freshet"),
          variable
              .apply("LOCALAPPDATA")
              .orElse(accountHome.resolve("AppData/Local"))
              .resolve("Freshet/Logs"),
          accountHome.resolve("Freshet"));
    }
    Path home = variable.apply("HOME").orElse(accountHome);
    if (system.startsWith("Mac")) {
      return new UserFolders(
          home.resolve("Library/Application Support/Freshet"),
          home.resolve("Library/Logs/Freshet"),
          home.resolve("Freshet"));
    }
    return new UserFolders(
        variable.apply("XDG_CONFIG_HOME").orElse(home.resolve(".config")).resolve("freshet"),
        variable.apply("XDG_STATE_HOME").orElse(home.resolve(".local/state")).resolve("freshet"),
        home.resolve("Freshet"));
  }

  /** A folder for a new workspace that does not exist yet: {@code name}, else {@code name-2}... */
  public Path freshFolder(String name) {
    Path folder = workspaces.resolve(name);
    for (int n = 2; Files.exists(folder); n++) {
      folder = workspaces.resolve(name + "-" + n);
    }
    return folder;
  }
}
