package dev.freshet.importing;

import dev.freshet.account.Account;
import dev.freshet.account.AccountSettings;
import dev.freshet.account.history.Journal;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.design.deploy.Deployer;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Deploys a design in a new account, and learns what fails there. */
final class TrialImport implements AutoCloseable {
  /** A statement of the deployment that failed, and where it stands in its file. */
  record Failure(Span place, Statement statement, SqlException error) {
    boolean resumes() {
      return statement instanceof Ddl.Alter alter
          && alter.alterations().getFirst() instanceof Alteration.Resume;
    }
  }

  final List<Failure> failures = new ArrayList<>();

  /** The deployment rules that a lenient account let pass. */
  final List<String> brokenRules = new ArrayList<>();

  private final Account account;
  private final NameContext home;

  /** A scenario's setup is one session, in which a procedure may have changed the schema. */
  private final Session setup;

  TrialImport(Design design) {
    AccountSettings usual = AccountSettings.DEFAULT;
    Scope scope = design.settings().scope();
    home = new NameContext(scope.database(), scope.schema(), Settings.DEFAULT_ROLE, 0);
    account =
        Account.create(
            new AccountSettings(usual.start(), usual.zone(), usual.seed(), true, brokenRules::add),
            Journal.NONE);
    Deployer.rehearse(
        account,
        design,
        (session, statement, place) -> {
          try {
            session.execute(statement);
          } catch (SqlException error) {
            failures.add(new Failure(design.inFile(place), statement, error));
          }
        });
    setup = account.connect(Pace.INSTANT, home, "setup");
  }

  /** Runs SQL of a scenario's setup, and gives the error if it fails. */
  Optional<SqlException> setUp(String sql) {
    return run(sql, setup);
  }

  /** The same for a step, which has a session of its own. */
  Optional<SqlException> step(String sql) {
    try (Session session = account.connect(Pace.INSTANT, home, "step")) {
      return run(sql, session);
    }
  }

  private static Optional<SqlException> run(String sql, Session session) {
    NameContext before = session.context();
    try {
      session.execute(sql);
      return Optional.empty();
    } catch (SqlException error) {
      // What is left out must not decide where the next statement runs.
      session.use(before);
      return Optional.of(error);
    }
  }

  @Override
  public void close() {
    account.close();
  }
}
