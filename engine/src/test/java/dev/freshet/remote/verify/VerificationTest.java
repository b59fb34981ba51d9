package dev.freshet.remote.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.Outcome;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.remote.ServedFixture;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class VerificationTest {
  @TempDir Path scratch;

  private static Outcome verify(ServedFixture account, String connection, String... more) {
    return account.freshet(
        Stream.concat(
                Stream.of("verify", "--connection", connection, "--database", "demo"),
                Stream.of(more))
            .toArray());
  }

  private static List<String> schemas(ServedFixture account) throws Exception {
    return account.rows("SHOW SCHEMAS LIKE 'FRESHET%' IN DATABASE demo");
  }

  @Test
  void eachRuleThatARunReportsHasAProbe() {
    assertThat(AssumptionProbe.all())
        .extracting(AssumptionProbe::id)
        .doesNotHaveDuplicates()
        .containsAll(Stream.of(Assumption.values()).map(Assumption::id).toList());
  }

  @Test
  void anAccountThatIsFreshetAgreesAndIsLeftClean() throws Exception {
    try (var account = new ServedFixture(scratch)) {
      Outcome outcome = verify(account, "own", "--yes", "--format", "json");

      assertThat(outcome.status()).as(outcome.err() + outcome.out()).isZero();
      assertThat(outcome.err()).contains("credits", "COMPUTE_WH");
      Map<String, String> answers = new HashMap<>();
      for (JsonNode probe : outcome.json().get("probes")) {
        answers.put(probe.get("id").asString(), probe.get("account").asString());
      }
      assertThat(answers)
          .containsEntry("failed-call", "fails; 1")
          .containsEntry("retry-timing", "ROOT, TIDY, ROOT, TIDY; TRUE")
          .containsEntry("refresh-times", "TRUE")
          .containsEntry("initial-rows", "TRUE")
          .containsEntry("travel-to-statement", "2")
          .containsEntry("failed-ddl", "fails; 0")
          .containsEntry("error-rows", "0; fails")
          .containsEntry("commit-time", "TRUE")
          .containsEntry("timestamp-in-view", "TIMESTAMP_TZ")
          .containsEntry("parent-lookup", "succeeds")
          .containsEntry("child-timeout", "LONG FAILED, ROOT SUCCEEDED, SHORT SUCCEEDED")
          .containsEntry("empty-commit", "1")
          .containsEntry("committed-member", "fails; fails")
          .containsEntry("one-file", "TRUE")
          .containsEntry("purge-rollback", "1")
          .containsEntry("parquet-times", "10:00:00.123000")
          .containsEntry("evolution-rollback", "0")
          .containsEntry("xml-object", "1")
          .containsEntry("changed-group", "1 DELETE TRUE, 3 INSERT TRUE")
          .containsEntry("clock-filter", "0");
      assertThat(schemas(account)).isEmpty();
    }
  }

  @Test
  void anAccountThatDiffersIsReported() throws Exception {
    try (var account = new ServedFixture(scratch)) {
      account.run("ALTER ACCOUNT SET ERROR_ON_NONDETERMINISTIC_UPDATE = TRUE");

      Outcome outcome = verify(account, "own", "--yes", "--only", "first-source-row,row-count");

      assertThat(outcome.status()).isEqualTo(1);
      assertThat(outcome.out())
          .contains("Freshet: succeeds; 20", "Account: fails; 0", "agrees 1, differs 1");
    }
  }

  @Test
  void aRefusedPrivilegeIsNoAgreementAndNothingRunsUnasked() throws Exception {
    try (var account = new ServedFixture(scratch)) {
      account.run(
          "CREATE ROLE r; GRANT USAGE, CREATE SCHEMA ON DATABASE demo TO ROLE r; GRANT USAGE ON"
              + " WAREHOUSE compute_wh TO ROLE r");
      account.connectAs("r");

      assertThat(verify(account, "r").err()).contains("Nothing was run.");
      Outcome outcome = verify(account, "r", "--yes", "--only", "open-transaction");

      assertThat(outcome.status()).as(outcome.out()).isEqualTo(4);
      assertThat(outcome.out()).contains("blocked  open-transaction", "EXECUTE TASK");
      assertThat(schemas(account)).isEmpty();
    }
  }
}
