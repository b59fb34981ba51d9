package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.manual.Page;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual's commands to the program. */
@Tag("slow")
class ManualCommandsTest {
  private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern OPTION = Pattern.compile("--[a-z][a-z-]*");
  private static final Pattern USE =
      Pattern.compile("(?:^|[ (/])freshet ([a-z-]+)(.*)", Pattern.MULTILINE);

  private final Map<String, Set<String>> options = new TreeMap<>();

  ManualCommandsTest() {
    Pattern.compile("(?m)^  ([a-z][a-z-]+)  ")
        .matcher(Outcome.of("--help").out())
        .results()
        .map(command -> command.group(1))
        .forEach(command ->
            options.put(
                command,
                optionsIn(Outcome.of(command, "--help").out().replaceAll("(?s)\n\\S.*", ""))));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The examples are written for a POSIX shell.")
  void everyExampleRunsAsThePageSays(@TempDir Path home) throws Exception {
    copy(CHECKOUT.resolve("sample-workspaces"), home.resolve("sample-workspaces"));
    copy(Path.of("src/test/resources/manual"), home);
    File orders = home.resolve("sample-workspaces/orders-cdc").toFile();
    try (Git git = Git.init().setDirectory(orders).setInitialBranch("main").call()) {
      git.add().addFilepattern(".").call();
      git.commit().setMessage("Go live").setSign(false).call();
      git.branchCreate().setName("origin/main").call();
    }

    List<String> atHome = List.of("sh", "-c", "cd \"$0\" && exec \"$@\"", home.toString());
    try (Program walkthrough = Program.startUnder(atHome, home, Walkthrough.class, CHECKOUT)) {
      Outcome outcome = walkthrough.finish();

      assertThat(outcome.status()).as(outcome.out()).isZero();
      for (String command : options.keySet()) {
        if (!command.matches("open|completion")) {
          assertThat(outcome.out()).contains("freshet " + command + " ");
        }
      }
    }
  }

  @Test
  void everyCommandAndOptionThatIsMentionedExists() {
    for (Page page : Page.manual(CHECKOUT)) {
      Stream.concat(page.inlineCode().stream(), page.blocks().stream().map(Page.Block::text))
          .flatMap(code -> USE.matcher(code).results())
          .filter(use -> !use.group(1).startsWith("-"))
          .forEach(use -> {
            assertThat(options).as("%s", page).containsKey(use.group(1));
            assertThat(optionsIn(use.group(2)))
                .as("%s: %s", page, use.group())
                .isSubsetOf(options.get(use.group(1)));
          });
    }
  }

  @Test
  void thePageOfCommandsGivesEachWithJustItsOptions() throws IOException {
    String page = Files.readString(CHECKOUT.resolve("docs/commands.md"));
    List<String[]> rows =
        page.lines()
            .filter(line -> line.startsWith("| `--"))
            .map(line -> line.split(" \\| ", -1))
            .toList();

    assertThat(options).isNotEmpty();
    assertThat(optionsIn(page)).containsAll(optionsIn(Outcome.of("--help").out()));
    options.forEach((command, taken) -> {
      Set<String> listed = optionsIn("--debug");
      rows.stream()
          .filter(row -> row[1].contains("`" + command + "`"))
          .forEach(row -> listed.addAll(optionsIn(row[0])));
      assertThat(page).contains("`freshet " + command);
      assertThat(listed).as(command).isEqualTo(taken);
    });
  }

  private static Set<String> optionsIn(String text) {
    return OPTION
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static void copy(Path from, Path to) throws IOException {
    for (Map.Entry<String, String> file : Folders.filesIn(from).entrySet()) {
      Path copy = to.resolve(file.getKey());
      Files.createDirectories(copy.getParent());
      Files.writeString(copy, file.getValue());
    }
  }
}
