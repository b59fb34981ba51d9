package dev.freshet.designer.welcome;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.themes.ThemeChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserSettingsTest {
  @TempDir Path folder;
  private final List<String> complaints = new ArrayList<>();

  @Test
  void choicesAndRecentWorkspacesOutliveTheWindow() throws IOException {
    Path kept = Files.createDirectory(folder.resolve("kept"));
    var settings = new UserSettings(folder, complaints::add);
    settings.theme().set(ThemeChoice.HIGH_CONTRAST);
    settings.motion().set(false);
    settings.wrap().set(true);
    List.of(kept, folder, folder.resolve("gone"), kept).forEach(settings::remember);

    var reopened = new UserSettings(folder, complaints::add);

    assertThat(reopened.theme().get()).isEqualTo(ThemeChoice.HIGH_CONTRAST);
    assertThat(reopened.motion().get()).isFalse();
    assertThat(reopened.wrap().get()).isTrue();
    assertThat(reopened.recent()).containsExactly(kept, folder);
    assertThat(complaints).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"format\": 2}|newer Freshet",
        "{\"format\"|cannot be read",
        "[]|format",
        "{\"format\": 1, \"theme\": \"pink\"}|high-contrast",
        "''|format"
      })
  void aFileThatCannotBeUsedIsNamedAndLeftAlone(String text, String complaint) throws IOException {
    Path file = Files.writeString(folder.resolve("settings.json"), text);

    new UserSettings(folder, complaints::add).theme().set(ThemeChoice.DARK);

    assertThat(complaints).singleElement().asString().contains("settings.json", complaint);
    assertThat(file).hasContent(text);
  }
}
