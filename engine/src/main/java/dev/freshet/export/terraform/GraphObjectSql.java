package dev.freshet.export.terraform;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.Spelling;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;

/**
 * The provider has no resource for a TASK GRAPH object, and its task resource suspends and resumes
 * tasks singly, which a member does not allow. So the graph and its members are plain SQL.
 */
record GraphObjectSql(DeployableDesign deployable) {
  boolean covers(DesignObject object) {
    return object.kind() == ObjectKind.TASK_GRAPH
        || deployable.design().graphObjectOf(object.id()).isPresent();
  }

  /** The members of a graph object, whose changes it must commit. Any other object has none. */
  List<ObjectId> membersOf(DesignObject object) {
    return object.kind() == ObjectKind.TASK_GRAPH
        ? deployable.design().graphOf(object.id()).map(TaskGraph::tasks).orElse(List.of())
        : List.of();
  }

  /** The comment makes the SQL differ when a member goes, so that Terraform runs it again. */
  List<String> commit(DesignObject object) {
    if (!deployable.commits().contains(object)) {
      return List.of();
    }
    String members =
        membersOf(object).stream()
            .map(id -> id.name().replaceAll("\\W", "_"))
            .collect(joining(", "));
    return List.of("ALTER " + Spelling.target(object) + " /* " + members + " */ COMMIT");
  }

  /**
   * Terraform runs this before each change too. A member's unlinking stays pending, and its new SQL
   * links it again.
   */
  String revert(DesignObject object) {
    List<ObjectId> parents = deployable.design().before(object.id(), Edge.Kind.AFTER);
    if (object.kind() == ObjectKind.TASK_GRAPH) {
      return "ALTER TASK GRAPH IF EXISTS " + object.id() + " SUSPEND";
    }
    return parents.isEmpty()
        ? "SELECT 1"
        : "ALTER TASK IF EXISTS "
            + object.id()
            + " REMOVE AFTER "
            + parents.stream().map(ObjectId::toString).collect(joining(", "));
  }
}
