package dev.freshet.design.deploy;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds a design in a new account, lets the caller set it up, and resumes the tasks. */
public final class Deployer {
  private static final String ASSUMED_PRIVILEGES =
      "CREATE DATABASE, CREATE WAREHOUSE, CREATE ROLE, CREATE INTEGRATION, EXECUTE TASK, EXECUTE"
          + " MANAGED TASK, EXECUTE ALERT, EXECUTE MANAGED ALERT";

  private final Account account;
  private final Design design;
  private final Deployment deployment;
  private final Session session;
  private final NameContext admin;
  private final Runner runner;

  /** Executes one statement of the deployment, on behalf of a place in the design. */
  public interface Runner {
    void run(Session session, Statement statement, Span place);
  }

  private Deployer(
      Account account, Design design, Deployment deployment, Session session, Runner runner) {
    this.runner = runner;
    this.account = account;
    this.design = design;
    this.deployment = deployment;
    this.session = session;
    this.admin = session.context();
  }

  /** Throws a {@link DeploymentException} at the first statement that fails. */
  public static void deploy(
      Account account, Design design, Deployment deployment, Consumer<NameContext> setUp) {
    try (Session session = account.connect(Pace.INSTANT, "deployment")) {
      var deployer =
          new Deployer(
              account, design, deployment, session, (own, statement, _) -> execute(own, statement));
      deployer.assumeSurroundings();
      deployment.steps().forEach(deployer::run);
      Scope home = design.settings().scope();
      setUp.accept(deployer.admin.in(home.database(), home.schema()));
      deployment.commits().forEach(deployer::commit);
      deployment.resumes().forEach(deployer::resume);
    }
  }

  /**
   * If a table's query cannot be simulated, only what uses that table fails. The same is true of a
   * view.
   */
  private static void execute(Session session, Statement statement) {
    try {
      session.execute(statement);
    } catch (SqlException error) {
      if (!(statement instanceof Create) && error.kind() == SqlException.Kind.UNSUPPORTED) {
        session
            .account()
            .warn(error.getMessage() + " The run goes without " + statement.span() + ".");
        return;
      }
      if (!(statement instanceof Create.Table table
          && (table.query() != null || table.like() != null || table.template() != null))) {
        throw error;
      }
      var unknown = new Definition.Unsupported(error.feature().orElseThrow(() -> error));
      session.execute(table.header().span().text() + " (unknown VARIANT)");
      CatalogObject made = session.object(ObjectKind.TABLE, table.header().name());
      session.account().catalog().update(made, made.state().withDefinition(unknown));
    }
  }

  /** Deploys without a scenario, and leaves each statement, and its failure, to a runner. */
  public static void rehearse(Account account, Design design, Runner runner) {
    try (Session session = account.connect(Pace.INSTANT, "deployment")) {
      var deployer = new Deployer(account, design, design.deployment(), session, runner);
      deployer.assumeSurroundings();
      deployer.deployment.steps().forEach(deployer::run);
      deployer.deployment.commits().forEach(deployer::commit);
      // Resuming a child tests only its owner's right to its warehouse, and is slow in a deep
      // graph.
      Set<List<Object>> tried = new HashSet<>();
      for (DesignObject object : deployer.deployment.resumes()) {
        if (design.before(object.id(), Edge.Kind.AFTER).isEmpty()
            || tried.add(List.of(object.scope().role(), object.property(Setting.WAREHOUSE)))) {
          deployer.resume(object);
        }
      }
    }
  }

  /** Makes the warehouses and the deploying roles that the design uses but does not define. */
  private void assumeSurroundings() {
    for (String warehouse : deployment.assumedWarehouses()) {
      if (!exists(ObjectKind.WAREHOUSE, warehouse)) {
        session.use(admin.withRole("SYSADMIN"));
        session.execute("CREATE WAREHOUSE " + Identifiers.quote(warehouse));
        account.warn(
            "The design does not define the warehouse "
                + warehouse
                + ", so an X-Small one is assumed.");
      }
    }
    session.use(admin);
    for (String role :
        deployment.steps().stream().map(step -> step.scope().role()).distinct().toList()) {
      if (!exists(ObjectKind.ROLE, role) && !definesRole(role)) {
        assumeRole(Identifiers.quote(role));
        account.warn(
            "The design does not define the role "
                + role
                + ", so one that may create and run everything is assumed.");
      }
    }
  }

  private void assumeRole(String role) {
    session.execute("CREATE ROLE " + role);
    List<String> grants =
        new ArrayList<>(
            List.of(
                ASSUMED_PRIVILEGES + " ON ACCOUNT",
                "ALL ON DATABASE " + Account.DATABASE,
                "ALL ON SCHEMA " + Account.SCHEMA));
    account
        .catalog()
        .live(ObjectKind.WAREHOUSE)
        .forEach(warehouse -> grants.add("USAGE ON WAREHOUSE " + warehouse.fullName()));
    grants.forEach(grant -> session.execute("GRANT " + grant + " TO ROLE " + role));
  }

  private void run(Deployment.Step step) {
    Scope scope = step.scope();
    enter(scope, needsAdmin(step) ? Access.ACCOUNTADMIN : scope.role());
    placing(
        step.statement().span(),
        () -> {
          long before = account.catalog().version();
          runner.run(session, step.statement(), step.statement().span());
          if (step.implied() && account.catalog().version() != before) {
            handOver(((Create) step.statement()).header(), scope.role());
          }
        });
    DesignObject object = step.object();
    if (object != null && object.standIn() && design.settings().lenient()) {
      openUp(object);
    }
  }

  /**
   * A stand-in's privileges, and the privileges on it, are granted outside the design, so a missing
   * one gives no warning.
   */
  private void openUp(DesignObject standIn) {
    String named = standIn.kind().keyword() + " " + standIn.id();
    List<String> statements =
        switch (standIn.kind()) {
          case ROLE -> List.of("GRANT ROLE " + Access.ACCOUNTADMIN + " TO " + named);
          case TABLE ->
              List.of(
                  "GRANT ALL ON " + named + " TO ROLE PUBLIC",
                  "ALTER " + named + " SET CHANGE_TRACKING = TRUE");
          case USER, TASK, PROCEDURE, FUNCTION -> List.of();
          default -> List.of("GRANT ALL ON " + named + " TO ROLE PUBLIC");
        };
    enter(standIn.scope(), Access.ACCOUNTADMIN);
    for (String sql : statements) {
      try {
        session.execute(sql);
      } catch (SqlException _) {
        // What could not be deployed is reported as that, and a missing right is only a warning.
      }
    }
  }

  /**
   * If the design defines its own deploying role, an administrator must create that role and grant
   * its privileges.
   */
  private boolean needsAdmin(Deployment.Step step) {
    Statement statement = step.statement();
    boolean aboutRoles =
        statement instanceof Ddl.Grant
            || statement instanceof Ddl.GrantRole
            || (statement instanceof Create create && create.header().kind() == ObjectKind.ROLE);
    String role = step.scope().role();
    return step.implied()
        || (aboutRoles && role.equals(design.settings().role()) && definesRole(role));
  }

  /**
   * A database or a schema that the design uses without defining is owned by the deploying role.
   */
  private void handOver(Create.Header container, String role) {
    CatalogObject created = session.object(container.kind(), container.name());
    for (CatalogObject object :
        Stream.concat(Stream.of(created), account.catalog().childrenOf(created).stream())
            .toList()) {
      account.catalog().update(object, object.state().withAccess(role, object.state().grants()));
    }
  }

  private void commit(DesignObject graph) {
    alter(graph, "COMMIT");
  }

  private void resume(DesignObject object) {
    alter(object, "RESUME");
  }

  private void alter(DesignObject object, String action) {
    enter(object.scope(), object.scope().role());
    Span place = object.definition().header().name().span();
    String sql = "ALTER " + object.kind().keyword() + " IF EXISTS " + object.id() + " " + action;
    placing(place, () -> runner.run(session, Parser.statement(new Source("sql", sql)), place));
  }

  private void enter(Scope scope, String role) {
    session.use(admin.in(scope.database(), scope.schema()).withRole(role));
  }

  /** Puts an error at a place in the design, unless it has a more exact one there. */
  private void placing(Span place, Runnable work) {
    try {
      work.run();
    } catch (SqlException error) {
      boolean inDesign = error.span().map(design::inFile).filter(design::isWrittenAt).isPresent();
      throw new DeploymentException(
          design.inFile((inDesign ? error : error.movedTo(place)).toDiagnostic(place)), error);
    }
  }

  private boolean exists(ObjectKind kind, String name) {
    return account.catalog().findInAccount(kind, name).isPresent();
  }

  private boolean definesRole(String role) {
    return design.find(ObjectId.of(ObjectKind.ROLE, List.of(role))).isPresent();
  }
}
