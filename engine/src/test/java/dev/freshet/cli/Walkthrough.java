package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.output.ExitStatus;
import dev.freshet.manual.Page;
import dev.freshet.remote.ServedFixture;
import dev.freshet.server.Server;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A program that does what the manual says, page by page, in its working folder. It prints each
 * command that it has run, and ends at the first that does not go as told. The conventions are in
 * docs/architecture.md.
 */
final class Walkthrough {
  private static final Pattern FILE_NAME = Pattern.compile("(?:--|#) (~/\\S+)\n");
  private static final Pattern FRESHET =
      Pattern.compile("(?:\\./)?freshet (?!open\\b)([a-z].*?)(?: > (\\S+))?(?: +#.*)?");
  private static final Pattern STATUS = Pattern.compile("# exits with (\\d)");
  private static final Pattern SQLITE =
      Pattern.compile("sqlite3 (\\S+)/\\.freshet/runs\\.db \"(.*)\"");

  /** Stands for the reader's own account. */
  private static ServedFixture account;

  private Walkthrough() {}

  public static void main(String[] arguments) throws Exception {
    Path home = Path.of(System.getProperty("user.home"));
    Files.createSymbolicLink(
        Files.createDirectories(home.resolve("Downloads")).resolve(driverJar().getFileName()),
        driverJar());
    try (var served = new ServedFixture(home)) {
      account = served;
      served.server.writeConnection(home, "prod");
      served.run(Files.readString(home.resolve("account.sql")));
      for (Page page : Page.manual(Path.of(arguments[0]))) {
        for (Page.Block block : page.blocks()) {
          if (block.runs()) {
            follow(block);
          }
        }
      }
    }
  }

  private static Path driverJar() throws Exception {
    return Path.of(
        DriverManager.getDriver("jdbc:snowflake://127.0.0.1")
            .getClass()
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .toURI());
  }

  private static void follow(Page.Block block) throws Exception {
    Matcher file = FILE_NAME.matcher(block.text());
    if (file.lookingAt()) {
      Files.writeString(Path.of(words(file.group(1)).getFirst()), block.text());
    } else if (block.language().equals("console")) {
      for (String exchange : block.text().substring(2).split("\n\\$ ", -1)) {
        List<String> lines = exchange.lines().toList();
        List<String> shown = lines.stream().skip(1).filter(line -> !line.equals("...")).toList();
        assertThat(run(lines.getFirst()).lines()).as("%s", block).containsSubsequence(shown);
      }
    } else {
      for (String line : block.text().lines().toList()) {
        run(line.strip().replaceFirst("^(- )?run: ", ""));
      }
    }
  }

  /** Runs a line, if it is a command that a test can run, and gives what it printed. */
  private static String run(String line) throws Exception {
    Matcher freshet = FRESHET.matcher(line);
    Matcher sqlite = SQLITE.matcher(line);
    if (freshet.matches() && freshet.group(1).startsWith("serve")) {
      System.out.println(line);
      return serve(words(freshet.group(1).replaceFirst(" --port \\d+", "") + " --port 0"));
    } else if (freshet.matches()) {
      System.out.println(line);
      Outcome outcome = account.answering("yes\n", words(freshet.group(1)).toArray());
      Matcher status = STATUS.matcher(line);
      assertThat(outcome.status())
          .as("%s%n%s%s", line, outcome.out(), outcome.err())
          .isEqualTo(status.find() ? Integer.parseInt(status.group(1)) : ExitStatus.OK);
      if (freshet.group(2) != null) {
        Files.writeString(Path.of(words(freshet.group(2)).getFirst()), outcome.out());
      }
      return outcome.out();
    } else if (sqlite.matches()) {
      assertThat(Folders.ask(Path.of(words(sqlite.group(1)).getFirst()), sqlite.group(2)))
          .as(line)
          .isNotEmpty();
    } else if (line.matches("(cp|mkdir|echo) .*")) {
      return shell(line);
    }
    return "";
  }

  /** Starts a server, and gives the line with which it says that it listens. */
  private static String serve(List<String> arguments) throws IOException {
    try (Program server =
        Program.start(Path.of(System.getProperty("user.home")), Main.class, arguments.toArray())) {
      String first = server.nextLine();
      assertThat(first).contains(Server.HOST);
      server.interrupt();
      return first;
    }
  }

  /** The arguments as the shell passes them on. */
  private static List<String> words(String arguments) throws Exception {
    return shell("printf '%s\\n' " + arguments).lines().toList();
  }

  private static String shell(String line) throws Exception {
    var builder = new ProcessBuilder("sh", "-c", line).redirectErrorStream(true);
    builder.environment().put("HOME", System.getProperty("user.home"));
    Process shell = builder.start();
    String output = shell.inputReader(StandardCharsets.UTF_8).readAllAsString();
    assertThat(shell.waitFor()).as("%s%n%s", line, output).isZero();
    return output;
  }
}
