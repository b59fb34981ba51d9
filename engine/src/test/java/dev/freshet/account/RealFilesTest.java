package dev.freshet.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads files that other implementations wrote. {@code files/make.py} says what they hold. */
class RealFilesTest {
  private static final Path FILES = Path.of("src/test/resources/files");

  private final Account account = Account.create();
  private final Session session = account.connect();

  @BeforeEach
  void aStageWithTheFiles() {
    account.ingestion().putFrom(FILES);
    session.execute("ALTER SESSION SET TIMEZONE = 'UTC'; CREATE STAGE s; PUT file://* @s");
  }

  @AfterEach
  void close() {
    account.close();
  }

  @Test
  void parquetScalarsKeepTheirValuesAndNullsAreLeftOut() {
    assertThat(read("scalars", "$1", ""))
        .containsExactly(
            """
            {"day":"1969-12-31","flag":true,"name":" Åse ","price":-12.3,"raw":"ok",\
            "real":1.500000000000000e+00,"small":-5,"u32":4294967295,"u64":18446744073709551615,\
            "wide":12345678901234567890.123456789}\
            """,
            "{}");
    assertThat(read("scalars", "$1:raw", "USE_VECTORIZED_SCANNER = TRUE"))
        .containsExactly("\"6F6B\"", "null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4", "brotli", "v2", "duckdb"})
  void everyCodecIsRead(String codec) {
    assertThat(read("codec-" + codec, "SUM($1:n::INT), MAX(METADATA$FILE_ROW_NUMBER)", ""))
        .containsExactly("190 | 20");
  }

  @Test
  void timesDependOnTheScannerAndOnLogicalTypes() {
    String types =
        "TYPEOF($1:utc_us), TYPEOF($1:utc_ns), TYPEOF($1:wall_us), TYPEOF($1:wall_ns),"
            + " TYPEOF($1:time_us)";
    String exactly = "TO_CHAR(%s::TIMESTAMP_NTZ, 'YYYY-MM-DD HH24:MI:SS.FF6')";

    assertThat(read("times", types, ""))
        .containsExactly("TIMESTAMP_NTZ | INTEGER | TIMESTAMP_LTZ | INTEGER | INTEGER");
    assertThat(read("times", types, "USE_LOGICAL_TYPE = TRUE"))
        .containsExactly("TIMESTAMP_LTZ | TIMESTAMP_LTZ | TIMESTAMP_NTZ | TIMESTAMP_NTZ | TIME");
    assertThat(read("times", exactly.formatted("$1:wall_ns"), "USE_LOGICAL_TYPE = TRUE"))
        .containsExactly("2026-01-02 03:04:05.678901");
    assertThat(read("int96", exactly.formatted("$1:at"), ""))
        .containsExactly("2026-01-02 03:04:05.678901", "1901-02-03 00:00:00.000000");
    assertThat(read("int96", "TYPEOF($1:at)", "USE_VECTORIZED_SCANNER = TRUE"))
        .containsOnly("TIMESTAMP_LTZ");
  }

  @Test
  void nestedValuesDependOnTheScanner() {
    assertThat(read("nested", "$1", ""))
        .containsExactly(
            """
            {"owner":{"name":"Bo","pets":[{"legs":4}]},"sizes":{"key_value":[{"key":"s","value":1}]},"tags":["a","b"]}\
            """,
            "{\"owner\":{},\"tags\":[]}");
    assertThat(read("nested", "$1:sizes, $1:tags, $1:owner.name", "USE_VECTORIZED_SCANNER = TRUE"))
        .containsExactly("{\"s\":1} | [\"a\",null,\"b\"] | \"Bo\"", "null | [] | null");
    assertThat(read("items", "$1:tags", "")).containsExactly("{\"list\":[{\"item\":\"a\"}]}");
    assertThat(read("items", "$1:tags", "USE_LOGICAL_TYPE = TRUE")).containsExactly("[\"a\"]");
  }

  @Test
  void bytesThatAreNoTextCostTheirRowUnlessTheyAreReadAsBytes() {
    assertThat(read("bytes", "$1:raw::BINARY", "BINARY_AS_TEXT = FALSE"))
        .containsExactly("FF00", "6F6B");
    assertThat(
            rows(
                """
                CREATE TABLE t (v VARIANT);
                COPY INTO t FROM @s/bytes FILE_FORMAT = (TYPE = PARQUET) ON_ERROR = CONTINUE
                  ->> SELECT "rows_loaded", "first_error" FROM $1
                """))
        .containsExactly("1 | Invalid UTF8 detected while decoding '0xFF00'");
  }

  @Test
  void aLoadByNameTrimsAndTakesNullIf() {
    assertThat(
            rows(
                """
                CREATE TABLE t (name STRING, small INT, price VARIANT);
                COPY INTO t FROM @s/scalars MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE
                  FILE_FORMAT = (TYPE = PARQUET TRIM_SPACE = TRUE NULL_IF = ('-5') USE_VECTORIZED_SCANNER = TRUE);
                SELECT * FROM t
                """))
        .containsExactly("Åse | NULL | -12.3", "NULL | NULL | NULL");
  }

  @Test
  void declaredColumnsAreInferredEvenWithoutRows() {
    String columns =
        "SELECT LISTAGG(column_name || ' ' || type || IFF(nullable, '', '!'), ', ') FROM"
            + " TABLE(INFER_SCHEMA('@s/%s', '%s'))";
    session.execute(
        "CREATE FILE FORMAT p TYPE = PARQUET USE_LOGICAL_TYPE = TRUE; CREATE FILE FORMAT a TYPE ="
            + " AVRO");

    assertThat(rows(columns.formatted("empty", "p"))).containsExactly("n NUMBER(38, 0)");
    assertThat(rows(columns.formatted("sales", "p")))
        .containsExactly("id NUMBER(38, 0)!, sold_at TIMESTAMP_NTZ");
    assertThat(rows(columns.formatted("events", "a")))
        .containsExactly(
            "id NUMBER(38, 0)!, note TEXT, kind TEXT!, was TEXT, body BINARY!, sizes VARIANT!");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy"})
  void avroIsRead(String codec) {
    assertThat(rows("SELECT $1 FROM @s/events-" + codec + " (FILE_FORMAT => (TYPE = AVRO))"))
        .containsExactly(
            "{\"body\":\"6869\",\"id\":-300,\"kind\":\"OLD\",\"note\":\"é\",\"sizes\":{\"s\":[1,2]},\"was\":\"NEW\"}",
            "{\"body\":\"\",\"id\":2,\"kind\":\"NEW\",\"note\":null,\"sizes\":{},\"was\":null}");
  }

  @Test
  void realOrcIsRefusedByName() {
    assertThatThrownBy(() -> rows("SELECT $1 FROM @s/real (FILE_FORMAT => (TYPE = ORC))"))
        .hasMessage("Freshet cannot simulate reading real ORC files, as in real.orc.");
  }

  @ParameterizedTest
  @CsvSource({"nested.parquet, PARQUET", "codec-v2.parquet, PARQUET", "events-snappy.avro, AVRO"})
  void aCutFileFailsAndAChangedOneNeverCrashes(String name, String type) throws IOException {
    byte[] whole = Files.readAllBytes(FILES.resolve(name));
    CatalogObject stage = session.names().get(ObjectKind.STAGE, List.of("S"));
    String query = "SELECT COUNT(*) FROM @s/bad (FILE_FORMAT => (TYPE = " + type + "))";
    for (int at = 0; at < whole.length; at += 7) {
      account.ingestion().dropFile(stage, "bad", Arrays.copyOf(whole, at));
      try {
        assertThat(rows(query)).as("Avro may end after its header").containsExactly("0");
        assertThat(type).isEqualTo("AVRO");
      } catch (SqlException error) {
        assertThat(error).hasMessageContaining("File 'bad'");
      }
      byte[] changed = whole.clone();
      changed[at] ^= 0x55;
      account.ingestion().dropFile(stage, "bad", changed);
      try {
        assertThat(rows(query)).hasSize(1);
      } catch (SqlException error) {
        assertThat(error).hasMessageContaining("bad");
      }
    }
  }

  private List<String> read(String file, String items, String options) {
    return rows(
        "SELECT %s FROM @s/%s.parquet (FILE_FORMAT => (TYPE = PARQUET %s))"
            .formatted(items, file, options));
  }

  private List<String> rows(String sql) {
    return SqlStory.rows(session.execute(sql), session.zone());
  }
}
