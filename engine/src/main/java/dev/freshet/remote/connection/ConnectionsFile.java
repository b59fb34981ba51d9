package dev.freshet.remote.connection;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.diagnostic.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * Snowflake's connections.toml. The driver could read it itself, but would then take no settings
 * from Freshet, such as the one that keeps it from probing the metadata addresses of clouds.
 */
public record ConnectionsFile(Path path) {
  private static final String NAME = "connections.toml";

  /** In {@code SNOWFLAKE_HOME}, or else in {@code ~/.snowflake}. */
  public static ConnectionsFile usual() {
    return new ConnectionsFile(
        Optional.ofNullable(System.getenv("SNOWFLAKE_HOME"))
            .filter(home -> !home.isBlank())
            .map(Path::of)
            .orElse(Path.of(System.getProperty("user.home"), ".snowflake"))
            .resolve(NAME));
  }

  public List<String> names() {
    return Files.exists(path)
        ? read()
            .propertyStream()
            .filter(entry -> entry.getValue().isObject())
            .map(Map.Entry::getKey)
            .toList()
        : List.of();
  }

  /** The keys of one connection, with their values as text. */
  Properties entry(String name) {
    if (!Files.exists(path)) {
      throw new InputException(
          "There is no "
              + path
              + ". Describe the connection "
              + name
              + " there, or set SNOWFLAKE_HOME to the folder that has the file.");
    }
    JsonNode entry = read().path(name);
    if (!entry.isObject()) {
      throw new InputException(
          path
              + " has no connection '"
              + name
              + "'. "
              + (names().isEmpty()
                  ? "Add one, under the heading [" + name + "]."
                  : "It has " + Words.list(names()) + "."));
    }
    var properties = new Properties();
    entry
        .propertyStream()
        .filter(each -> each.getValue().isValueNode())
        .forEach(each -> properties.put(each.getKey(), each.getValue().asString()));
    return properties;
  }

  private JsonNode read() {
    try {
      if (Files.getFileAttributeView(path, PosixFileAttributeView.class) != null
          && !Collections.disjoint(
              Files.getPosixFilePermissions(path),
              Set.of(PosixFilePermission.GROUP_WRITE, PosixFilePermission.OTHERS_WRITE))) {
        throw new InputException(
            "Other users can change "
                + path
                + ", and so could send your password elsewhere. Run chmod 600 on it.");
      }
      return new TomlMapper().readTree(TextFile.read(path).text());
    } catch (IOException e) {
      throw new InputException("Cannot read " + path + ".", e);
    } catch (JacksonException e) {
      // The parser's own message may quote a password.
      throw new InputException(
          path
              + (e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr())
              + ": This is not valid TOML. Put each text in double quotes, and give each key"
              + " once.");
    }
  }
}
