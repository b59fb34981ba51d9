package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a task graph or a dynamic table runs, and on what.
 *
 * @param size of its warehouses, or null for serverless
 */
public record Tuning(Start start, @Nullable WarehouseSize size) {

  private static final String WAREHOUSE = "WAREHOUSE";
  private static final String SCHEDULE = "SCHEDULE";

  /** What starts a run. */
  public sealed interface Start {}

  /** An interval between runs, or a dynamic table's target lag. */
  public record Every(Duration interval) implements Start {}

  /** Data in a stream that the root consumes. */
  public record Triggered() implements Start {}

  /** Such as "every 5 minutes, Small". */
  public String label(ObjectKind kind) {
    String when =
        start instanceof Every every
            ? (kind == ObjectKind.TASK ? "every " : "lag ") + words(every.interval())
            : "triggered";
    return when + ", " + (size == null ? "serverless" : size.label());
  }

  private static String words(Duration interval) {
    long seconds = interval.toSeconds();
    long unit = seconds % 3600 == 0 ? 3600 : seconds % 60 == 0 ? 60 : 1;
    return seconds / unit
        + (unit == 3600 ? " hour" : unit == 60 ? " minute" : " second")
        + (seconds == unit ? "" : "s");
  }

  void applyTo(Draft draft, ObjectId subject) {
    var clauses = new Clauses(draft, subject);
    if (draft.object(subject).kind() == ObjectKind.DYNAMIC_TABLE) {
      if (size == null || !(start instanceof Every every)) {
        throw new Refusal("A dynamic table needs a target lag and a warehouse.");
      }
      clauses.set("TARGET_LAG", Identifiers.literal(words(every.interval())));
      runOn(draft, List.of(subject), subject, size);
      return;
    }
    var ofGraph = new Clauses(draft, draft.design().graphOf(subject).orElseThrow().carrier().id());
    if (start instanceof Every every) {
      ofGraph.set(SCHEDULE, Identifiers.literal(words(every.interval()).toUpperCase(Locale.ROOT)));
    } else {
      trigger(draft, subject);
      ofGraph.unset(SCHEDULE);
    }
    List<ObjectId> tasks = draft.design().graphOf(subject).orElseThrow().tasks();
    if (size != null) {
      runOn(draft, tasks, subject, size);
      return;
    }
    for (ObjectId task : tasks) {
      if (draft.design().property(task, Setting.WAREHOUSE).isPresent()) {
        // By default Snowflake starts at Medium, and a short scenario would end before it resized.
        new Clauses(draft, task)
            .set(Setting.USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE.name(), "XSMALL");
        new Clauses(draft, task).unset(WAREHOUSE);
      }
    }
    if (start instanceof Triggered
        && draft.design().property(subject, Setting.TARGET_COMPLETION_INTERVAL).isEmpty()) {
      clauses.set(Setting.TARGET_COMPLETION_INTERVAL.name(), "'1 MINUTE'");
    }
  }

  private static void trigger(Draft draft, ObjectId root) {
    var clauses = new Clauses(draft, root);
    if (draft.design().before(root, Edge.Kind.TRIGGER).isEmpty()) {
      List<ObjectId> streams = draft.design().before(root, Edge.Kind.CONSUME);
      Refusal.when(streams.isEmpty(), root.name() + " consumes no stream that could trigger it.");
      streams.forEach(clauses::addTrigger);
    }
    // Only a graph object's own WHEN starts it.
    DesignObject graph = draft.design().graphObjectOf(root).orElse(null);
    if (graph != null && graph.condition().isEmpty()) {
      new Clauses(draft, graph.id())
          .setCondition(
              draft.design().inFile(draft.object(root).condition().orElseThrow().span()).text());
    }
  }

  /**
   * Resizes the warehouses that the design defines. An object that runs on none of them is given a
   * new one.
   */
  private static void runOn(
      Draft draft, List<ObjectId> members, ObjectId subject, WarehouseSize size) {
    ObjectId added =
        Draft.fresh(
            ObjectId.of(ObjectKind.WAREHOUSE, List.of(subject.name() + "_WH")),
            id -> draft.design().find(id).isPresent());
    String name = draft.homeScope().nameOf(added);
    for (ObjectId member : members) {
      DesignObject own = warehouseOf(draft.design(), draft.object(member)).orElse(null);
      if (own == null) {
        if (draft.design().find(added).isEmpty()) {
          draft.append(
              "CREATE WAREHOUSE "
                  + name
                  + "\n  WAREHOUSE_SIZE = "
                  + size.name()
                  + "\n  AUTO_SUSPEND = 60;");
        }
        var clauses = new Clauses(draft, member);
        clauses.set(WAREHOUSE, name);
        Setting.of(ObjectKind.TASK).stream()
            .filter(Setting::isServerlessOnly)
            .map(Setting::name)
            .forEach(clauses::unset);
      } else if (WarehouseSize.parse(own.property(Setting.WAREHOUSE_SIZE).orElse("XSMALL"))
          != size) {
        new Clauses(draft, own.id()).set("WAREHOUSE_SIZE", size.name());
      }
    }
  }

  private static Optional<DesignObject> warehouseOf(Design design, DesignObject runner) {
    return design
        .property(runner.id(), Setting.WAREHOUSE)
        .flatMap(name -> design.find(ObjectKind.WAREHOUSE, Parser.name(name)))
        .filter(warehouse -> !warehouse.standIn());
  }
}
