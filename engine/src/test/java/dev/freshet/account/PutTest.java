package dev.freshet.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.datafile.Compression;
import dev.freshet.query.run.FileReport;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PutTest {
  @TempDir private Path root;
  private final Account account = Account.create();
  private Session session;
  private Path data;

  @BeforeEach
  void aStageAndAFolder() throws IOException {
    data = Files.createDirectories(root.resolve("data"));
    Files.writeString(data.resolve("a.csv"), "1\n2\n");
    Files.writeString(data.resolve("b.csv"), Character.toString(0xFEFF) + "3\r\n");
    Files.writeString(root.resolve("outside.csv"), "9\n");
    account.ingestion().putFrom(data);
    session = account.connect();
    session.execute("CREATE STAGE dock");
  }

  @AfterEach
  void close() {
    account.close();
  }

  @Test
  void filesArePackedAndKeptUnlessToldOtherwise() {
    assertThat(rows("PUT file://*.csv @dock/in ->> SELECT \"target\", \"status\" FROM $1"))
        .containsExactly("a.csv.gz | UPLOADED", "b.csv.gz | UPLOADED");
    assertThat(rows("PUT file://data/a.csv @dock/in ->> SELECT \"status\" FROM $1"))
        .containsExactly("SKIPPED");
    assertThat(rows("PUT file://a.csv @dock/in OVERWRITE = TRUE ->> SELECT \"status\" FROM $1"))
        .containsExactly("UPLOADED");
    session.execute(
        "PUT "
            + Identifiers.literal("file://" + data.resolve("b.csv"))
            + " @dock AUTO_COMPRESS = FALSE");

    assertThat(rows("SELECT METADATA$FILENAME, $1::INT FROM @dock"))
        .containsExactly("b.csv | 3", "in/a.csv.gz | 1", "in/a.csv.gz | 2", "in/b.csv.gz | 3");
  }

  @Test
  void nothingOutsideTheFolderIsRead() throws IOException {
    Files.createSymbolicLink(data.resolve("link.csv"), root.resolve("outside.csv"));
    Files.createSymbolicLink(data.resolve("up"), root);

    for (String path :
        List.of(
            "../outside.csv",
            root + "/outside.csv",
            "link.csv",
            "up/outside.csv",
            "*.csv",
            "../*")) {
      assertThatThrownBy(
              () -> session.execute("PUT " + Identifiers.literal("file://" + path) + " @dock"))
          .as(path)
          .hasMessageContaining("lies outside");
    }
    assertThat(rows("LIST @dock")).isEmpty();
  }

  @Test
  void aMissingFileIsNamed() {
    assertThatThrownBy(() -> session.execute("PUT file://c.csv @dock"))
        .hasMessage("File doesn't exist: c.csv");
  }

  @Test
  void aFileDroppedFromOutsideReachesAPipe() {
    session.execute(
        "CREATE TABLE t (n INT); CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @dock");
    CatalogObject dock = session.names().get(ObjectKind.STAGE, List.of("DOCK"));
    byte[] packed = Compression.GZIP.pack("7\n".repeat(100).getBytes(StandardCharsets.UTF_8));

    account.ingestion().dropFile(dock, "whole.gz", packed);
    account.ingestion().dropFile(dock, "cut.gz", Arrays.copyOf(packed, packed.length / 2));

    assertThat(rows("CALL SYSTEM$WAIT(30); SELECT SUM(n) FROM t")).containsExactly("700");
    assertThat(account.history().loads())
        .extracting(load -> load.file().status())
        .containsExactly(FileReport.Status.LOADED, FileReport.Status.LOAD_FAILED);
    assertThat(account.history().loads().getFirst().file().bytes()).isEqualTo(200);
  }

  private List<String> rows(String sql) {
    return SqlStory.rows(session.execute(sql), session.zone());
  }
}
