package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TwoProgramsTest {
  @TempDir Path scratch;

  @Test
  void bothStoreTheirRuns() throws Exception {
    Path folder = Folders.busyWorkspace(scratch.resolve("shop"));
    try (Program one = Program.start(scratch, Worker.class, "run", folder, 3);
        Program other = Program.start(scratch, Worker.class, "run", folder, 3)) {
      assertThat(Stream.of(one.finish(), other.finish()).flatMap(outcome -> outcome.out().lines()))
          .containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
    }
    assertThat(Folders.ask(folder, "PRAGMA integrity_check")).containsExactly("ok");
    assertThat(Folders.ask(folder, "SELECT DISTINCT digest FROM runs")).hasSize(1);
  }

  @Test
  void noReaderMeetsHalfOfASave() throws Exception {
    Path folder = scratch.resolve("shop");
    Workspace.create(folder, Worker.edition(0));
    try (Program one = Program.start(scratch, Worker.class, "save", folder, 20);
        Program other = Program.start(scratch, Worker.class, "save", folder, 20)) {
      assertThat(one.nextLine()).containsOnlyDigits();
      for (int look = 0; look < 200; look++) {
        Workspace seen = Workspace.open(folder);
        assertThat(seen.snapshot()).isEqualTo(Worker.edition(Worker.numberOf(seen)));
      }
      assertThat(List.of(one.finish(), other.finish())).allMatch(outcome -> outcome.status() == 0);
    }
    Workspace last = Workspace.open(folder);
    assertThat(Folders.filesIn(folder)).isEqualTo(Worker.edition(Worker.numberOf(last)).texts());
  }

  @Test
  void unsavedWorkStaysItsProgramsOwnUntilThatDies() throws Exception {
    Path folder = scratch.resolve("shop");
    Workspace.create(folder, Worker.edition(0));
    Workspace here = Workspace.open(folder);
    try (Program other = Program.start(scratch, Worker.class, "draft", folder, 1)) {
      assertThat(other.nextLine()).isEqualTo("drafted");
      assertThat(here.hasDrafts()).isFalse();
      here.replace("edit", "pipeline/mine.sql", "-- mine");
      here.saveDrafts();
      here.discardDrafts();
      other.kill();
    }

    Workspace reopened = Workspace.open(folder);
    reopened.restoreDrafts();
    assertThat(reopened.snapshot()).isEqualTo(Worker.edition(1));
  }
}
