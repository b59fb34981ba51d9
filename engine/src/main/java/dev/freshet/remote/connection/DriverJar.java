package dev.freshet.remote.connection;

import dev.freshet.design.text.AtomicFiles;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.store.user.UserFolders;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** Snowflake's JDBC driver. It is as large as Freshet, so the user says once where it is. */
public record DriverJar(UserFolders folders) {
  private static final String DRIVER_PACKAGE = "net.snowflake.";

  /** The launcher of a checkout sets this to the jar that Maven fetched. */
  private static final String OF_CHECKOUT = "FRESHET_CHECKOUT_DRIVER";

  private static final Map<Path, Driver> LOADED = new ConcurrentHashMap<>();

  /** Remembers a jar, once it has proved to be the driver, and gives its version. */
  public String choose(Path jar) {
    Path whole = jar.toAbsolutePath().normalize();
    Driver driver = load(whole);
    AtomicFiles.write(note(), (whole + "\n").getBytes(StandardCharsets.UTF_8));
    return driver.getMajorVersion() + "." + driver.getMinorVersion();
  }

  public Optional<Path> chosen() {
    return Optional.of(note())
        .filter(Files::exists)
        .map(file -> TextFile.read(file).text().strip())
        .or(() -> Optional.ofNullable(System.getenv(OF_CHECKOUT)))
        .map(Path::of);
  }

  Driver driver() {
    return chosen()
        .map(DriverJar::load)
        .or(() -> driverIn(DriverJar.class.getClassLoader()))
        .orElseThrow(() ->
            new InputException(
                "Freshet needs Snowflake's JDBC driver to connect. Download"
                    + " snowflake-jdbc-4.4.1.jar or a later one, and run: freshet driver FILE"));
  }

  private Path note() {
    return folders.settings().resolve("driver");
  }

  private static Driver load(Path jar) {
    if (!Files.isRegularFile(jar)) {
      throw new InputException(
          "There is no file "
              + jar
              + ". Name the jar of Snowflake's JDBC driver with: freshet driver FILE");
    }
    return LOADED.computeIfAbsent(
        jar,
        _ -> {
          try {
            // It has its own copies of libraries that Freshet has too.
            return driverIn(
                    new URLClassLoader(
                        new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader()))
                .orElseThrow(() ->
                    new InputException(
                        jar
                            + " is not Snowflake's JDBC driver. Its file is named like"
                            + " snowflake-jdbc-4.4.1.jar."));
          } catch (MalformedURLException | ServiceConfigurationError | LinkageError e) {
            throw new InputException(
                "Cannot load the driver from "
                    + jar
                    + ". Use the whole snowflake-jdbc, and not the thin one.",
                e);
          }
        });
  }

  private static Optional<Driver> driverIn(ClassLoader loader) {
    return ServiceLoader.load(Driver.class, loader).stream()
        .filter(provider -> provider.type().getName().startsWith(DRIVER_PACKAGE))
        .findFirst()
        .map(ServiceLoader.Provider::get);
  }
}
