package dev.freshet.store.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BugLogTest {
  @TempDir Path folder;

  @Test
  void keepsTheLatestEntriesInTwoFiles() {
    var log = new BugLog(folder);
    List.of("a", "b", "c").forEach(letter -> log.add(letter.repeat(BugLog.BYTES_IN_A_FILE)));
    log.add(new IllegalStateException("the last"));

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("freshet.log", "freshet.1.log");
    assertThat(folder.resolve("freshet.1.log")).content().contains("ccc").doesNotContain("bbb");
    assertThat(folder.resolve("freshet.log")).content().contains("the last", "LogTest.java");
  }
}
