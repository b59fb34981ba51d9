package dev.freshet.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A second Java program, on the tests' class path. */
final class Program implements AutoCloseable {
  private final Process process;
  private final BufferedReader output;

  private Program(List<String> command) throws IOException {
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    output = process.inputReader(StandardCharsets.UTF_8);
  }

  /** What a killed program leaves in its temporary folder is left in {@code scratch}. */
  static Program start(Path scratch, Class<?> main, Object... arguments) throws IOException {
    return startUnder(List.of(), scratch, main, arguments);
  }

  /** Starts it through a command that takes another as its last arguments. */
  static Program startUnder(List<String> wrapper, Path scratch, Class<?> main, Object... arguments)
      throws IOException {
    return launch(wrapper, List.of(), scratch, main, arguments);
  }

  static Program startWith(String javaOption, Path scratch, Class<?> main, Object... arguments)
      throws IOException {
    return launch(List.of(), List.of(javaOption), scratch, main, arguments);
  }

  private static Program launch(
      List<String> wrapper, List<String> options, Path scratch, Class<?> main, Object... arguments)
      throws IOException {
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + scratch,
            "-Duser.home=" + scratch,
            "-cp",
            System.getProperty("java.class.path")));
    command.addAll(options);
    command.add(main.getName());
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return new Program(command);
  }

  String nextLine() throws IOException {
    return output.readLine();
  }

  /** Waits for the end. Both of the program's streams are in {@code out}. */
  Outcome finish() throws InterruptedException {
    String rest = output.lines().collect(joining("\n"));
    return new Outcome(process.waitFor(), rest, "");
  }

  /** Asks it to end, as Ctrl+C does, and gives the lines that were not yet read. */
  List<String> interrupt() {
    process.toHandle().destroy();
    return output.lines().toList();
  }

  /** Kills it without warning, and gives the lines that were not yet read. */
  List<String> kill() throws InterruptedException {
    assertThat(process.isAlive()).as("the program still runs").isTrue();
    process.toHandle().destroyForcibly();
    return finish().out().lines().toList();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
