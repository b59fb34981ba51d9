package dev.freshet.scenario.run;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.EmbeddedSql;
import java.util.List;

/** Runs a scenario's setup, after the design is built and before its tasks are resumed. */
final class SetUpScripts {
  private SetUpScripts() {}

  static void run(Account account, NameContext context, ScenarioFile file) {
    List<String> scripts = file.scenario().setup();
    try (Session session = account.connect(Pace.INSTANT, context, "setup")) {
      for (int i = 0; i < scripts.size(); i++) {
        try {
          EmbeddedSql.script(scripts.get(i)).forEach(session::execute);
          if (i == scripts.size() - 1) {
            Steps.requireNoTransaction(session);
          }
        } catch (SqlException error) {
          YamlNode node = file.item("setup", i);
          throw new DeploymentException(
              EmbeddedSql.locate(error.toDiagnostic(node.span()), node), error);
        }
      }
    }
  }
}
