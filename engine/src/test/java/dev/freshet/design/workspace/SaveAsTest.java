package dev.freshet.design.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveAsTest {
  @TempDir Path home;

  @Test
  void aProjectIsCopiedWithItsUnsavedWorkAndWithoutGit() throws IOException {
    Path project = Files.createDirectories(home.resolve("project/.git")).getParent();
    Files.writeString(project.resolve("V1__a.sql"), "CREATE TABLE a (id INT);\r\n");
    Files.writeString(project.resolve("README.md"), "Ours");
    Workspace open = Workspace.open(project);
    open.replace("edit", "V1__a.sql", "CREATE TABLE b (id INT);\n");
    open.replace("add", "tests/t.yaml", "task: t\n");

    open.saveAs(home.resolve("copy"));

    assertThat(Workspace.read(home.resolve("copy"))).isEqualTo(open.snapshot());
    assertThat(home.resolve("copy").toFile().list())
        .containsExactlyInAnyOrder("V1__a.sql", "README.md", ".freshet");
    assertThat(Files.readString(project.resolve("V1__a.sql")))
        .isEqualTo("CREATE TABLE a (id INT);\r\n");
    assertThatThrownBy(() -> open.saveAs(home.resolve("copy")))
        .hasMessageContaining("is there already");
    assertThat(home.toFile().list()).containsExactlyInAnyOrder("project", "copy");
  }
}
