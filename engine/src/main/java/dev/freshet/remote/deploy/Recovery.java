package dev.freshet.remote.deploy;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.DeployScript;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Waits;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.state.AccountChanges;
import dev.freshet.remote.state.AccountReader;
import dev.freshet.remote.state.LiveObject;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * After a deployment has stopped, resumes the tasks that can run on as if it had never begun. Those
 * are the ones of a graph in which nothing has changed, and whose objects no new one builds on.
 */
final class Recovery {
  private static final RemoteScript.Watcher UNWATCHED = (_, _, _) -> {};

  private final AccountSession account;
  private final DeploymentPlan plan;
  private final DeployableDesign live;

  /**
   * What is left.
   *
   * @param pauseAgain what must run before the rest of the script can
   * @param asItWas whether the account needs nothing more, so that a new deployment can be planned
   */
  record Result(List<String> resumed, List<String> suspended, String pauseAgain, boolean asItWas) {}

  Recovery(AccountSession account, DeploymentPlan plan) {
    this.account = account;
    this.plan = plan;
    this.live = new DeployableDesign(plan.request().live());
  }

  Result recover(List<Statement> done) {
    useOwnRole();
    var changes =
        new AccountChanges(plan.before(), AccountReader.readFor(account, plan.request().design()));
    List<LiveObject> helpers =
        changes.added().stream()
            .filter(object ->
                object.kind().livesInSchema()
                    && plan.request().design().find(object.id()).isEmpty())
            .toList();
    Set<ObjectId> unsettled = new HashSet<>(changes.usedByAdded());
    changes.redefined().forEach(object -> unsettled.add(object.id()));
    // A copy of a table, or the bookmark of a stream, is good only while nothing runs.
    boolean mayRun = helpers.stream().allMatch(DeploymentPlan::isNotesTable);
    List<DesignObject> stopped =
        changes.switched().stream()
            .filter(task -> !task.isStarted())
            .flatMap(task -> live.design().find(task.id()).stream())
            .toList();
    List<DesignObject> safe =
        live.resumes().stream()
            .filter(task ->
                mayRun && stopped.contains(task) && Collections.disjoint(needsOf(task), unsettled))
            .toList();
    List<DesignObject> resumed =
        safe.stream().filter(task -> succeeds(script -> script.resume(task))).toList();
    boolean asItWas =
        mayRun
            && changes.redefined().isEmpty()
            && resumed.size() == changes.switched().size()
            && !pausesAPipe(done)
            && helpers.stream()
                .allMatch(notes ->
                    succeeds(script ->
                        script.statement(
                            "USE ROLE "
                                + Identifiers.quote(notes.owner())
                                + ";\nDROP TABLE "
                                + notes.id())));
    var again = new ScriptWriter(live.design());
    DeployScript.pause(resumed.reversed(), again);
    Waits.forGraphs(resumed.stream().filter(live.roots()::contains).toList(), again);
    return new Result(
        names(resumed.stream()),
        names(stopped.stream().filter(task -> !resumed.contains(task))),
        again.isEmpty() ? "" : again.text() + "\n" + ownRole() + ";\n\n",
        asItWas);
  }

  private Set<ObjectId> needsOf(DesignObject task) {
    Set<ObjectId> graph = new HashSet<>(Set.of(task.id()));
    live.design().graphOf(task.id()).ifPresent(found -> graph.addAll(found.tasks()));
    return live.needs(graph);
  }

  private static boolean pausesAPipe(List<Statement> done) {
    return done.stream()
        .flatMap(statement -> Trees.walk(statement).stream())
        .anyMatch(
            each -> each instanceof Ddl.Alter alter && alter.target().kind() == ObjectKind.PIPE);
  }

  private boolean succeeds(Consumer<ScriptWriter> statements) {
    var script = new ScriptWriter(live.design());
    statements.accept(script);
    useOwnRole();
    return new RemoteScript(account, script.text()).run(UNWATCHED, _ -> {}).isEmpty();
  }

  private void useOwnRole() {
    account.require(ownRole());
  }

  private String ownRole() {
    return "USE ROLE " + Identifiers.quote(plan.before().identity().role());
  }

  private static List<String> names(Stream<DesignObject> tasks) {
    return tasks.map(task -> task.id().toString()).toList();
  }
}
