package dev.freshet.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.check.report.Finding;
import dev.freshet.check.report.Rule;
import dev.freshet.design.Design;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the stories in resources/check, each after setup.sql: flawed ones, and sound ones like them.
 */
class RulesTest {
  private static final Path FOLDER = Path.of("src/test/resources/check");
  private static final Pattern HEADING = Pattern.compile("-- (flawed|sound) ([a-z-]+): .*");

  record Story(String heading, boolean flawed, String rule, String sql) {
    @Override
    public String toString() {
      return heading;
    }
  }

  static List<Story> stories() throws IOException {
    String setup = Files.readString(FOLDER.resolve("setup.sql"));
    List<Story> stories = new ArrayList<>();
    for (String file :
        List.of("refusals.sql", "streams.sql", "bodies.sql", "tasks.sql", "ingest.sql")) {
      for (String text : Files.readString(FOLDER.resolve(file)).split("\n\n", -1)) {
        Matcher heading = HEADING.matcher(text);
        assertThat(heading.lookingAt()).as(text).isTrue();
        stories.add(
            new Story(
                heading.group(),
                heading.group(1).equals("flawed"),
                heading.group(2),
                setup + text));
      }
    }
    return stories;
  }

  @ParameterizedTest
  @MethodSource("stories")
  void aFlawIsReportedOnceAndNothingElseIs(Story story) {
    List<Finding> findings = relevant(story, story.sql());

    assertThat(findings.stream().map(finding -> finding.rule().id()))
        .as("%s", findings)
        .containsExactlyElementsOf(story.flawed() ? List.of(story.rule()) : List.of());
    for (Finding finding : findings) {
      if (finding.fix() != null) {
        String fixed = story.sql();
        for (TextEdit edit : finding.fix().edits()) {
          fixed = edit.applyTo(fixed);
        }
        assertThat(relevant(story, fixed)).as(fixed).isEmpty();
      }
    }
  }

  @Test
  void everyRuleAboutScriptsHasAFlawedAndASoundStory() throws IOException {
    List<Story> stories = stories();
    for (Rule rule : EnumSet.complementOf(EnumSet.of(Rule.DESIGN, Rule.INTERNAL_ERROR))) {
      assertThat(
              stories.stream().filter(story -> story.rule().equals(rule.id())).map(Story::flawed))
          .as(rule.id())
          .contains(true, false);
    }
  }

  @Test
  void noStoryCutShortAnywhereBreaksTheChecker() throws IOException {
    var random = new Random(7);
    for (Story story : stories()) {
      int start = random.nextInt(story.sql().indexOf(story.heading()), story.sql().length());
      int end = Math.min(story.sql().length(), start + random.nextInt(30));
      String damaged = story.sql().substring(0, start) + story.sql().substring(end);

      assertThat(Checker.check(List.of(new Source("a.sql", damaged)), false))
          .as(damaged)
          .noneMatch(finding -> finding.rule() == Rule.INTERNAL_ERROR);
      assertThat(Checker.check(Design.ofSql(damaged), false))
          .as(damaged)
          .noneMatch(finding -> finding.rule() == Rule.INTERNAL_ERROR);
    }
  }

  @Test
  void theManualListsEveryRule() throws IOException {
    List<String> rows =
        Stream.of(Rule.values())
            .map(rule ->
                "| `%s` | %s | %s |"
                    .formatted(
                        rule.id(), rule.severity().name().toLowerCase(Locale.ROOT), rule.summary()))
            .toList();

    assertThat(
            Files.readAllLines(Path.of("../docs/checker.md")).stream()
                .filter(line -> line.startsWith("| `")))
        .containsExactlyElementsOf(rows);
  }

  /** The story's own rule, bugs, and any warning but that most stories resume no task. */
  private static List<Finding> relevant(Story story, String sql) {
    return Checker.check(List.of(new Source("a.sql", sql)), false).stream()
        .filter(finding ->
            finding.rule().id().equals(story.rule())
                || finding.rule() == Rule.INTERNAL_ERROR
                || (finding.severity() != Severity.HINT && finding.rule() != Rule.LEFT_SUSPENDED))
        .toList();
  }
}
