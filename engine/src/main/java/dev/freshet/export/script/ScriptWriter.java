package dev.freshet.export.script;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Arrays;
import java.util.List;

/** Lays statements out, with the USE statements that they need. */
public final class ScriptWriter {
  private final Design design;
  private final StringBuilder script = new StringBuilder();
  private final StringBuilder heading = new StringBuilder();
  private String role = Settings.DEFAULT_ROLE;
  private String place = "";
  private String warehouse = "";
  private boolean gapDue = true;

  public ScriptWriter(Design design) {
    this.design = design;
  }

  /** Text as comment lines, whatever line breaks it holds. */
  private static String asComment(String text) {
    return Arrays.stream(text.split("\\R", -1))
        .map(line -> ("-- " + line).stripTrailing() + "\n")
        .collect(joining());
  }

  /** A comment for the next statement. It is dropped if none follows, as some clients need. */
  public void heading(String text) {
    heading.setLength(0);
    heading.append(asComment(text));
  }

  /** Writes statements in the place, and under the role, of a step of the deployment. */
  public void write(Deployment.Step step, List<String> statements) {
    if (statements.isEmpty()) {
      return;
    }
    enter(step);
    statements.forEach(this::statement);
    if (step.statement() instanceof Create create && !create.header().kind().livesInSchema()) {
      // Creating a database or a schema makes it the current one.
      place = "";
    }
  }

  /** Writes a statement that gives full names, under the role that owns an object. */
  public void asOwnerOf(DesignObject object, String statement) {
    useRole(object.scope().role());
    statement(statement);
  }

  void asAdministrator(String statement) {
    useRole(Settings.DEFAULT_ROLE);
    statement(statement);
  }

  public void suspend(DesignObject object) {
    asOwnerOf(
        object, "ALTER " + object.kind().keyword() + " IF EXISTS " + object.id() + " SUSPEND");
  }

  public void commit(DesignObject graph) {
    asOwnerOf(graph, "ALTER " + Spelling.target(graph) + " COMMIT");
  }

  public void resume(DesignObject object) {
    asOwnerOf(object, "ALTER " + Spelling.target(object) + " RESUME");
  }

  /** Statements of one line stand together; longer ones have a blank line round them. */
  public void statement(String text) {
    boolean tall = text.contains("\n");
    script.append(gapDue || tall || !heading.isEmpty() ? "\n" : "");
    script.append(heading).append(text).append(";\n");
    heading.setLength(0);
    gapDue = tall;
  }

  /** Ends what a heading began. */
  public void gap() {
    heading.setLength(0);
    gapDue = true;
  }

  public boolean isEmpty() {
    return script.isEmpty();
  }

  /** The statements alone. */
  public String text() {
    return script.toString();
  }

  /** The script, under the design's name and some opening words. */
  public String under(String opening) {
    String name = design.settings().name();
    return asComment(name.isBlank() ? opening : name + "\n" + opening) + script;
  }

  private void enter(Deployment.Step step) {
    Scope scope = step.scope();
    useRole(needsAdmin(step) ? Settings.DEFAULT_ROLE : scope.role());
    if (scope.warehouse() != null
        && !scope.warehouse().equals(warehouse)
        && !step.needsNoSchema()) {
      warehouse = scope.warehouse();
      statement("USE WAREHOUSE " + Identifiers.quote(warehouse));
    }
    if (step.needsDatabase() && !use(step).equals(place)) {
      place = use(step);
      statement(place);
    }
  }

  /** The statement that makes a step's schema current, or its database if that is enough. */
  public static String use(Deployment.Step step) {
    String database = Identifiers.quote(step.scope().database());
    return step.needsNoSchema()
        ? "USE DATABASE " + database
        : "USE SCHEMA " + database + "." + Identifiers.quote(step.scope().schema());
  }

  /** A deploying role that the design itself defines cannot create and empower itself. */
  private boolean needsAdmin(Deployment.Step step) {
    String deployer = design.settings().role();
    boolean preparesRole =
        switch (step.statement()) {
          case Ddl.Grant _, Ddl.GrantRole _ -> true;
          case Create create -> step.implied() || create.header().kind() == ObjectKind.ROLE;
          default -> false;
        };
    return preparesRole
        && step.scope().role().equals(deployer)
        && design
            .find(ObjectId.of(ObjectKind.ROLE, List.of(deployer)))
            .filter(defined -> !defined.standIn())
            .isPresent();
  }

  private void useRole(String wanted) {
    if (!wanted.equals(role)) {
      role = wanted;
      statement("USE ROLE " + Identifiers.quote(role));
    }
  }
}
