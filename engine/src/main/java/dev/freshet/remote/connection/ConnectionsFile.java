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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * Snowflake's connections.toml. The driver could read it itself, but would then take no settings
 * from Freshet, such as the one that keeps it from probing the metadata addresses of clouds.
 */
public record ConnectionsFile(Path path, Map<String, String> environment) {
  private static final String NAME = "connections.toml";

  public ConnectionsFile(Path path) {
    this(path, Map.of());
  }

  public static ConnectionsFile usual() {
    return of(Path.of(System.getProperty("user.home")), System.getenv());
  }

  /**
   * Where Snowflake's tools look. Its CLI keeps the connections in config.toml, unless this exists.
   */
  static ConnectionsFile of(Path home, Map<String, String> environment) {
    Function<String, Optional<Path>> variable =
        name ->
            Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(value -> expanded(value, home));
    Path folder =
        variable
            .apply("SNOWFLAKE_HOME")
            .or(() ->
                Stream.of(
                        home.resolve(".snowflake"),
                        variable
                            .apply("XDG_CONFIG_HOME")
                            .orElse(home.resolve(".config"))
                            .resolve("snowflake"),
                        home.resolve("Library/Application Support/snowflake"),
                        home.resolve("AppData/Local/snowflake"))
                    .filter(Files::isDirectory)
                    .findFirst())
            .orElse(home.resolve(".snowflake"));
    return new ConnectionsFile(
        Stream.of(NAME, "config.toml")
            .map(folder::resolve)
            .filter(Files::exists)
            .findFirst()
            .orElse(folder.resolve(NAME)),
        environment);
  }

  static Path expanded(String path, Path home) {
    return path.matches("~[/\\\\].*") ? home.resolve(path.substring(2)) : Path.of(path);
  }

  /** The environment may hold a password. */
  @Override
  public String toString() {
    return path.toString();
  }

  public List<String> names() {
    return Files.exists(path)
        ? connections()
            .propertyStream()
            .filter(entry -> entry.getValue().isObject())
            .map(Map.Entry::getKey)
            .toList()
        : List.of();
  }

  /** The keys of one connection in lower case, with their values as text. */
  Properties entry(String name) {
    if (!Files.exists(path)) {
      throw new InputException(
          "There is no "
              + path
              + ". Describe the connection "
              + name
              + " there, or set SNOWFLAKE_HOME to the folder that has the file.");
    }
    JsonNode entry = connections().path(name);
    if (!entry.isObject()) {
      throw new InputException(
          path
              + " has no connection '"
              + name
              + "'. "
              + (names().isEmpty()
                  ? "Add one, under the heading [" + (isOfCli() ? "connections." : "") + name + "]."
                  : "It has " + Words.list(names()) + "."));
    }
    var properties = new Properties();
    Stream.concat(entry.path("session_parameters").propertyStream(), entry.propertyStream())
        .filter(each -> each.getValue().isValueNode())
        .forEach(each ->
            properties.put(each.getKey().toLowerCase(Locale.ROOT), each.getValue().asString()));
    environment.forEach((variable, value) -> {
      // PROD_EU_ROLE is of the connection prod_eu, if there is one, and not of prod.
      if (variable.startsWith(prefixOf(name))
          && names().stream()
              .map(ConnectionsFile::prefixOf)
              .noneMatch(other ->
                  variable.startsWith(other) && other.length() > prefixOf(name).length())) {
        properties.put(variable.substring(prefixOf(name).length()).toLowerCase(Locale.ROOT), value);
      }
    });
    return properties;
  }

  private static String prefixOf(String connection) {
    return "SNOWFLAKE_CONNECTIONS_" + connection.toUpperCase(Locale.ROOT) + "_";
  }

  private boolean isOfCli() {
    return path.endsWith("config.toml");
  }

  /** Snowsight writes the headings of config.toml, which people paste into either file. */
  private JsonNode connections() {
    JsonNode all = read();
    if (isOfCli() || !(all instanceof ObjectNode own)) {
      return all.path("connections");
    } else if (own.path("connections") instanceof ObjectNode nested
        && nested.valueStream().allMatch(JsonNode::isObject)) {
      own.remove("connections");
      return nested.setAll(own);
    }
    return own;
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
