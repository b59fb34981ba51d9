package dev.freshet.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.Outcome;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.Source;
import dev.freshet.export.script.DeployScript;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Ddl;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a design is spelt, an account that has it shows no drift, and imports to the same. */
@Tag("slow")
class SamplesInAnAccountTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "customer-history",
        "dcm-project",
        "document-inbox",
        "fleet-dynamic-tables",
        "fleet-telemetry",
        "meter-readings",
        "nightly-graph",
        "orders-cdc",
        "retail-warehouse",
        "schemachange-project"
      })
  void aDeployedSampleHasNotDrifted(String sample) throws Exception {
    Path workspace = Path.of("../sample-workspaces", sample);
    Design design = Design.of(Workspace.read(workspace), null, workspace);
    try (var account = new ServedFixture(scratch)) {
      for (String warehouse : design.deployment().assumedWarehouses()) {
        account.run("CREATE WAREHOUSE IF NOT EXISTS " + warehouse);
      }
      for (DesignObject standIn :
          design.objects().stream().filter(DesignObject::standIn).toList()) {
        account.run(standIn.span().text());
      }
      account.run(DeployScript.of(design).text());

      Outcome drift = account.freshet("drift", workspace, "--connection", "own");
      assertThat(drift.status()).as(drift.out() + drift.err()).isZero();
      Outcome migration =
          account.freshet("export", workspace, "--as", "migration", "--from-account", "own");
      assertThat(Parser.script(new Source("", migration.out())))
          .as(migration.out() + migration.err())
          .allMatch(each ->
              each instanceof Ddl.Grant
                  || each instanceof Ddl.GrantRole
                  || each instanceof Command.Use);
      assertThat(migration.out()).isNotEmpty();

      List<Object> arguments =
          new ArrayList<>(
              List.of(
                  "import", "--connection", "own", "--into", scratch.resolve("copy"), "--schema"));
      design.objects().stream()
          .filter(object -> object.kind().livesInSchema())
          .map(object -> object.id().container().orElseThrow())
          .distinct()
          .forEach(arguments::add);
      Outcome imported = account.freshet(arguments.toArray());
      assertThat(imported.status()).as(imported.out() + imported.err()).isZero();
      Outcome ofCopy = account.freshet("drift", scratch.resolve("copy"), "--connection", "own");
      assertThat(ofCopy.status()).as(ofCopy.out() + ofCopy.err()).isZero();
    }
  }
}
