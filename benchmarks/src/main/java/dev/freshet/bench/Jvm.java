package dev.freshet.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Starts another JVM on this class path, with the options that Freshet runs with. */
final class Jvm {
  private static final Path OPTIONS = Path.of("config", "java-options");

  private Jvm() {}

  /** Gives the lines that it printed. */
  static List<String> run(List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + OPTIONS);
    // Or else JavaFX would warn each time that it is on the class path.
    command.add("-Djava.util.logging.config.class=java.lang.Object");
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return output(command);
  }

  static List<String> output(List<String> command) {
    return output(command, Set.of(0));
  }

  /** The same for a command that may end with any of some statuses. */
  static List<String> output(List<String> command, Set<Integer> statuses) {
    try {
      var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
      // Or else Snowflake's driver would probe the metadata addresses of clouds.
      builder.environment().put("SNOWFLAKE_DISABLE_PLATFORM_DETECTION", "true");
      Process process = builder.start();
      List<String> lines = process.inputReader(StandardCharsets.UTF_8).lines().toList();
      if (!statuses.contains(process.waitFor())) {
        throw new IllegalStateException(command.getLast() + " failed.");
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
