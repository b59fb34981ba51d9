package dev.freshet.export.script;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Settings;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A script for an administrator: the least that a role needs to deploy a design and run it. */
public final class GrantScript {
  /** Who is meant when the design names no role, and so would be deployed by an administrator. */
  private static final String OWNER = "PIPELINE_OWNER";

  private GrantScript() {}

  public static Export of(Design design) {
    var deployable = new DeployableDesign(design);
    var script = new ScriptWriter(design);
    List<String> warnings = new ArrayList<>();
    script.heading("What the design lives in, but does not define.");
    deployable.steps().stream()
        .filter(step ->
            step.implied()
                && DeployableDesign.createdBy(step).container().filter(deployable::has).isEmpty())
        .forEach(step -> script.statement(step.statement().span().text()));
    List<String> roles =
        deployable.steps().stream().map(step -> step.scope().role()).distinct().toList();
    for (String role : roles) {
      var privileges = new Privileges(deployable, role);
      write(
          privileges, Identifiers.quote(role.equals(Settings.DEFAULT_ROLE) ? OWNER : role), script);
      if (privileges.byTarget().getOrDefault("ACCOUNT", Set.of()).contains("MANAGE GRANTS")) {
        warnings.add(
            "The design grants on what it does not own, which takes MANAGE GRANTS. Better leave"
                + " those grants to an administrator.");
      }
    }
    if (roles.contains(Settings.DEFAULT_ROLE)) {
      warnings.add(
          "freshet.yaml names no role, so these grants are for "
              + OWNER
              + ". Deploy with that role.");
    }
    if (roles.size() > 1) {
      warnings.add(
          "What one of the design's roles needs on another's objects must be granted in the"
              + " design.");
    }
    design.ghosts().stream()
        .filter(ghost -> ghost.kind() == ObjectKind.PROCEDURE)
        .forEach(ghost ->
            warnings.add(
                "Grant USAGE on the procedure "
                    + ghost.id()
                    + " yourself, since its arguments are not known."));
    deployable.steps().stream()
        .flatMap(step -> Rerunnable.foreignCreate(step).stream())
        .forEach(create ->
            warnings.add(
                "Grant CREATE "
                    + create.keywords().text().toUpperCase(Locale.ROOT)
                    + " yourself, since Freshet does not know what that takes."));
    return Export.of(
        script.under(
            "Run this as ACCOUNTADMIN before the first deployment, and give the role to whoever"
                + " deploys.\n"
                + "The role owns what it creates, and so needs no grant on that."
                + DeployScript.prerequisites(deployable)),
        warnings);
  }

  private static void write(Privileges privileges, String role, ScriptWriter script) {
    script.gap();
    script.statement("CREATE ROLE IF NOT EXISTS " + role);
    privileges
        .byTarget()
        .forEach((target, needed) -> {
          if (needed.contains("CREATE DATABASE")) {
            script.heading(
                "CREATE DATABASE is for the deploy script's CREATE DATABASE IF NOT EXISTS alone.");
          }
          script.statement(
              "GRANT %s ON %s TO ROLE %s".formatted(String.join(", ", needed), target, role));
        });
    script.heading("A task can run only as a user who holds its owner's role.");
    privileges.users().forEach(user -> script.statement("GRANT ROLE " + role + " TO USER " + user));
    script.heading("Only an owner can turn change tracking on.");
    for (ObjectId id : privileges.toTrack()) {
      ObjectKind kind = privileges.kindOf(id);
      if (kind == ObjectKind.TABLE || kind == ObjectKind.VIEW) {
        script.statement("ALTER %s %s SET CHANGE_TRACKING = TRUE".formatted(kind.keyword(), id));
      }
    }
    script.gap();
  }
}
