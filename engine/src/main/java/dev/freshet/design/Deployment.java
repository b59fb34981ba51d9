package dev.freshet.design;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How to build a design in an empty account.
 *
 * @param steps each after all that it needs
 * @param resumes the tasks, graph objects and alerts to resume afterwards, children before their
 *     roots. A member of a graph object is not among them
 * @param assumedWarehouses those that are used but not defined, and so must exist already
 */
public record Deployment(
    List<Step> steps, List<DesignObject> resumes, List<String> assumedWarehouses) {
  /** The graph objects to commit after the steps, and before anything is resumed. */
  public List<DesignObject> commits() {
    return steps.stream()
        .map(Step::object)
        .filter(Objects::nonNull)
        .filter(object ->
            object.kind() == ObjectKind.TASK_GRAPH && object.property(Setting.ROOTS).isPresent())
        .toList();
  }

  /**
   * Whether a statement is a plain grant. The order of such grants among themselves makes no
   * difference.
   */
  public static boolean commutes(Statement statement) {
    return switch (statement) {
      case Ddl.Grant grant -> !grant.revoke() && !grant.privileges().contains("OWNERSHIP");
      case Ddl.GrantRole grant -> !grant.revoke();
      default -> false;
    };
  }

  /**
   * One statement, to be run with the scope's database, schema and role current. Until the steps
   * that create them have run, the database and schema may not exist.
   *
   * @param object what it defines, if it is the user's CREATE statement
   * @param implied whether it creates a database or schema that the design uses without defining
   */
  public record Step(
      Statement statement, Scope scope, @Nullable DesignObject object, boolean implied) {
    /** Whether the statement means the same in any schema, or in none. */
    public boolean needsNoSchema() {
      return switch (statement) {
        case Create create -> !create.header().kind().livesInSchema();
        case Ddl.Grant grant -> !grant.target().kind().livesInSchema();
        case Ddl.Alter alter -> !alter.target().kind().livesInSchema();
        default -> statement instanceof Ddl.GrantRole;
      };
    }

    /** Whether the statement depends on which database is current. */
    public boolean needsDatabase() {
      return !needsNoSchema()
          || switch (statement) {
            case Create create -> !implied && create.header().kind() == ObjectKind.SCHEMA;
            case Ddl.Grant grant -> grant.target().kind() == ObjectKind.SCHEMA;
            case Ddl.Alter alter -> alter.target().kind() == ObjectKind.SCHEMA;
            default -> false;
          };
    }
  }
}
