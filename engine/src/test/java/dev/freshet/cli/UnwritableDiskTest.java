package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A disk that is really full, and folders that really cannot be written to. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class UnwritableDiskTest {
  /**
   * Moves the folder $1 to a disk with $2 KiB free, runs the rest of its arguments, and moves it
   * back.
   */
  private static final String ON_A_SMALL_DISK =
      """
      set -e
      folder=$1 free=$2
      shift 2
      mv "$folder" "$folder.kept"
      mkdir "$folder"
      mount -t tmpfs -o size=16m small "$folder"
      cp -a "$folder.kept/." "$folder"
      rm -r "$folder.kept"
      cat /dev/zero >"$folder/filler" 2>/dev/null || truncate -s "-${free}K" "$folder/filler"
      status=0
      "$@" || status=$?
      rm "$folder/filler"
      cp -a "$folder" "$folder.kept"
      umount "$folder"
      mv -T "$folder.kept" "$folder"
      exit $status
      """;

  @TempDir Path scratch;
  private Path folder;

  @BeforeEach
  void create() {
    folder = Folders.busyWorkspace(scratch.resolve("shop"));
  }

  private Outcome under(List<String> wrapper, Object... arguments) throws Exception {
    try (Program freshet = Program.startUnder(wrapper, scratch, Main.class, arguments)) {
      return freshet.finish();
    }
  }

  /** The disk is mounted in a namespace that only this command sees, which needs no root. */
  private Outcome withFreeKibibytes(int free, Object... arguments) throws Exception {
    assumeTrue(
        new ProcessBuilder(
                    "sh", "-c", "unshare -rm mount -t tmpfs small \"$0\"", scratch.toString())
                .start()
                .waitFor()
            == 0,
        "this system lets no user mount a disk");
    return under(
        List.of("unshare", "-rm", "sh", "-c", ON_A_SMALL_DISK, "sh", folder.toString(), "" + free),
        arguments);
  }

  /** Root gives up its power to ignore permissions. */
  private Outcome obeyingPermissions(Object... arguments) throws Exception {
    boolean root = Files.getAttribute(scratch, "unix:uid").equals(0);
    return under(
        root
            ? List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
            : List.of(),
        arguments);
  }

  private static void makeReadOnly(Path top) throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      for (Path path : paths.toList()) {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("r-xr-xr-x"));
      }
    }
  }

  private Path scripts() throws IOException {
    Path scripts = Files.createDirectory(scratch.resolve("scripts"));
    Files.writeString(scripts.resolve("a.sql"), "CREATE TABLE small (id INT);");
    Files.writeString(
        scripts.resolve("z.sql"),
        "CREATE TABLE large (id INT) COMMENT = '" + "x".repeat(100_000) + "';");
    return scripts;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 500})
  void aRunThatDoesNotFitSparesTheOthers(int free) throws Exception {
    Outcome.of("simulate", folder);

    Outcome outcome = withFreeKibibytes(free, "simulate", folder);

    assertThat(outcome.out()).contains("runs.db", "room");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(Folders.ask(folder, "PRAGMA integrity_check")).containsExactly("ok");
    assertThat(Folders.ask(folder, "SELECT id FROM runs WHERE complete")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 40})
  void anImportThatDoesNotFitChangesNothing(int free) throws Exception {
    Map<String, String> before = Folders.filesIn(folder);

    Outcome outcome = withFreeKibibytes(free, "import", scripts(), "--into", folder);

    assertThat(outcome.out()).contains("Nothing was saved", "the disk has room");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(Folders.filesIn(folder)).isEqualTo(before);
  }

  @Test
  void anExportThatDoesNotFitKeepsTheLastOne() throws Exception {
    Path script = Files.writeString(folder.resolve("deploy.sql"), "-- the last one");
    Map<String, String> before = Folders.filesIn(folder);

    assertThat(withFreeKibibytes(0, "export", folder, "--as=sql", "--out", script).out())
        .contains("deploy.sql", "the disk has room");
    assertThat(Folders.filesIn(folder)).isEqualTo(before);
  }

  @Test
  void outputThatIsCutShortIsAFailure() throws Exception {
    Outcome outcome =
        under(List.of("sh", "-c", "exec \"$@\" >/dev/full", "sh"), "export", folder, "--as=sql");

    assertThat(outcome.out()).contains("the output is cut short");
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void aReadOnlyWorkspaceCanBeReadButTakesNoRun() throws Exception {
    Outcome.of("simulate", folder);
    makeReadOnly(folder);

    assertThat(obeyingPermissions("export", folder, "--as=sql").out()).contains("CREATE");
    assertThat(obeyingPermissions("runs", folder).out()).contains("default");
    Outcome refused = obeyingPermissions("simulate", folder);
    assertThat(refused.out()).contains("runs.db", "may write");
    assertThat(refused.status()).isEqualTo(2);
  }

  @Test
  void oneReadOnlyFolderStopsTheWholeSave() throws Exception {
    makeReadOnly(folder.resolve("scenarios"));
    Map<String, String> before = Folders.filesIn(folder);

    assertThat(obeyingPermissions("import", scripts(), "--into", folder).out())
        .contains("Nothing was saved", "scenarios", "may write");
    assertThat(Folders.filesIn(folder)).isEqualTo(before);
  }
}
