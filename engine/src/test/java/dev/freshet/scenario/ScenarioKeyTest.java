package dev.freshet.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Feed;
import org.junit.jupiter.api.Test;

class ScenarioKeyTest {
  private static final String TEXT =
      """
      duration: 1h # long enough
      feeds:
        - into: orders
          key: id
      checks:
        - same:
            - SELECT 1
            - SELECT 2
      """;

  private final ScenarioFile file = ScenarioFile.read(new Source("scenarios/a.yaml", TEXT));

  @Test
  void aValueChangesInPlace() {
    ScenarioKey duration = ScenarioKey.of("duration");

    assertThat(duration.read(file)).isEqualTo("1h");
    assertThat(duration.write(file, "90m").text()).isEqualTo(TEXT.replace("1h", "90m"));
  }

  @Test
  void aMappingComesWithItsFirstKeyAndGoesWithItsLast() {
    ScenarioKey note = ScenarioKey.of("feeds", "0", "columns", "note");

    ScenarioFile written = note.write(file, "'a: b' || '#'");

    assertThat(written.scenario().feeds().getFirst().columns())
        .containsEntry("note", "'a: b' || '#'");
    assertThat(note.write(written, " ").text()).isEqualTo(TEXT);
  }

  @Test
  void aFeedGoesOnInsertingWhenItIsGivenUpdates() {
    Feed feed =
        ScenarioKey.of("feeds", "0", "mix", "update")
            .write(file, "3")
            .scenario()
            .feeds()
            .getFirst();

    assertThat(feed.mix()).isEqualTo(new Feed.Mix(1, 3, 0));
  }

  @Test
  void anItemOfAListChangesAlone() {
    ScenarioFile written = ScenarioKey.of("checks", "0", "same", "1").write(file, "SELECT 3, 4");

    assertThat(written.scenario().checks())
        .containsExactly(new Check.Same("check 1", "SELECT 1", "SELECT 3, 4"));
  }

  @Test
  void whatAScenarioNeedsCannotBeLeftOut() {
    assertThatThrownBy(() -> ScenarioKey.of("duration").write(file, ""))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("needs a duration");
  }
}
