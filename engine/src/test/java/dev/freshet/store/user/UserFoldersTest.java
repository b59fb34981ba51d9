package dev.freshet.store.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserFoldersTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "Linux, .config/freshet, .local/state/freshet",
    "Mac OS X, Library/Application Support/Freshet, Library/Logs/Freshet",
    "Windows 11, AppData/Roaming/Freshet, AppData/Local/Freshet/Logs"
  })
  void eachSystemHasItsUsualFolders(String system, String settings, String logs) {
    assertThat(UserFolders.of(system, home, Map.of()))
        .isEqualTo(
            new UserFolders(home.resolve(settings), home.resolve(logs), home.resolve("Freshet")));
  }

  @Test
  void theEnvironmentMovesThem() {
    assertThat(UserFolders.of("Windows 11", home, Map.of("APPDATA", "data")).settings())
        .isEqualTo(Path.of("data/Freshet"));
    assertThat(UserFolders.of("Linux", home, Map.of("HOME", "other", "XDG_STATE_HOME", "state")))
        .isEqualTo(
            new UserFolders(
                Path.of("other/.config/freshet"),
                Path.of("state/freshet"),
                Path.of("other/Freshet")));
    assertThat(UserFolders.of("Linux", home, Map.of("FRESHET_HOME", "here")))
        .isEqualTo(UserFolders.under(Path.of("here")));
  }
}
