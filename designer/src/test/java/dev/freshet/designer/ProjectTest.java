package dev.freshet.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.S;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.designer.welcome.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
  @RegisterExtension final Driver app = new Driver();

  @TempDir Path temporary;

  /** The sample as a team has it: committed, and with nothing of Freshet's in it. */
  private Git repository() throws Exception {
    Path root = new Sample("schemachange-project", "", "").copyTo(temporary.resolve("shop"));
    Files.delete(root.resolve("freshet.yaml"));
    Files.delete(root.resolve("freshet/scenarios/default.yaml"));
    Git git = Git.init().setDirectory(root.toFile()).setInitialBranch("main").call();
    git.add().addFilepattern(".").call();
    git.commit().setMessage("Go live").setSign(false).call();
    return git;
  }

  @Test
  void theEditorShowsABodyThatAnAlterGaveAndARunKnowsThatItIsOlder(@TempDir Path scripts)
      throws IOException {
    Files.writeString(
        scripts.resolve("V1__a.sql"),
        "CREATE TABLE t (id INT);\nCREATE TASK fill SCHEDULE = '1 MINUTE'\nAS\n  SELECT 1;");
    Files.writeString(
        scripts.resolve("V2__b.sql"),
        "ALTER TASK fill MODIFY AS\n\tINSERT INTO t VALUES (2);\nALTER TASK fill RESUME;");

    app.open(scripts).press(KeyCode.F5).select("fill");
    assertThat(app.text("#sql")).isEqualToIgnoringWhitespace("INSERT INTO t VALUES (2)");
    assertThat(app.shows("older than the design")).isFalse();

    assertThat(app.click("#sql").write(", (3)").shows("older than the design")).isTrue();
  }

  @Test
  void aNewScheduleBecomesOneNewScriptWhoseRehearsalPasses() throws Exception {
    try (Git git = repository()) {
      app.open(temporary.resolve("shop")).select("total_up");
      assertThat(app.text("#history-1")).isEqualTo("V1.1__totals.sql:3");
      assertThat(app.text("#history-2")).isEqualTo("V1.2__fresher_totals.sql:2");

      app.click("#schedule")
          .click("#schedule-count")
          .press(SHORTCUT, A)
          .write("3")
          .click("#schedule-use");
      assertThat(app.text("#history-3")).startsWith("V1.3__changes.sql");
      app.press(SHORTCUT, S);
      app.await(() -> app.notice().contains("rehearsal"));

      Status status = git.status().call();
      assertThat(app.notice()).contains("passed");
      assertThat(status.getUntracked()).containsExactly("migrations/V1.3__changes.sql");
      assertThat(status.getUncommittedChanges()).isEmpty();
      assertThat(app.folder().resolve("migrations/V1.3__changes.sql"))
          .content()
          .contains("'3 MINUTES'", "{{ warehouse }}");
    }
  }

  @Test
  void typingEditsTheTeamsOwnFileAndAMistakeIsShownThere() throws Exception {
    repository().close();
    app.open(temporary.resolve("shop")).select("best_region");

    app.click(app.onText("#sql", "CREATE")).press(END).write(" -- one");
    app.await(() -> app.workbench().document().isSettled());
    assertThat(app.design().snapshot().text("migrations/R__best_region.sql"))
        .contains("AS -- one\n");

    Files.writeString(
        temporary.resolve("shop/migrations/R__more.sql"),
        "{# A note. #}\nCREATE VIEW more AS SELECT amuont FROM ledger;\n");
    app.await(() ->
        app.workbench().document().findings().all().getValue().stream()
            .anyMatch(finding -> finding.span().toString().equals("migrations/R__more.sql:2:28")));
  }

  @Test
  void whatAMacroMakesIsEditedAsText() throws Exception {
    repository().close();
    app.open(temporary.resolve("shop")).select("post_east");

    app.fill("#object-name", "post_orient");

    assertThat(app.notice()).contains("edited as text", "modules/regions.j2");
    assertThat(app.text("#save-state")).isEqualTo("saved");
  }

  @Test
  void theCanvasFollowsASwitchOfBranch() throws Exception {
    try (Git git = repository()) {
      git.checkout().setCreateBranch(true).setName("refunds").call();
      Files.writeString(
          temporary.resolve("shop/migrations/V2__refunds.sql"), "CREATE TABLE refunds (id INT);\n");
      git.add().addFilepattern(".").call();
      git.commit().setMessage("Add refunds").setSign(false).call();
      app.open(temporary.resolve("shop"));
      assertThat(app.cards()).contains("refunds");

      git.checkout().setName("main").call();

      app.await(() -> !app.cards().contains("refunds"));
      assertThat(app.cards()).contains("ledger");
    }
  }
}
