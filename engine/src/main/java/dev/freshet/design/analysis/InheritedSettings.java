package dev.freshet.design.analysis;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Finds the values that an object of a design inherits when its own statement does not set them.
 */
public record InheritedSettings(Design design) {
  /** The value that an object gets from its schema, its database or Snowflake, if it sets none. */
  public Optional<String> inherited(ObjectId id, Setting setting) {
    Optional<String> ofGraph =
        design
            .find(id)
            .filter(object -> object.kind() == ObjectKind.TASK)
            .flatMap(task -> design.graphOf(id).flatMap(graph -> graph.defaultFor(task, setting)))
            .map(given -> given.value().text());
    if (ofGraph.isPresent()) {
      return ofGraph;
    } else if (setting == Setting.TIMEZONE) {
      return Optional.of(design.settings().timezone().getId());
    }
    return id.container()
        .filter(_ -> setting.isParameter())
        .map(container -> effective(container, setting));
  }

  /** The value that holds for an object, wherever it is set. */
  public String effective(ObjectId id, Setting setting) {
    return setting
        .nearest(id, ObjectId::container, each -> design.property(each, setting))
        .orElse(setting.defaultValue());
  }

  /** How long a stream on a table may go unconsumed before it is stale. */
  public OptionalInt daysUntilStale(ObjectId stream) {
    return design.before(stream, Edge.Kind.SOURCE).stream()
        .filter(source ->
            design.find(source).filter(table -> table.kind() == ObjectKind.TABLE).isPresent())
        .flatMap(table ->
            Stream.of(Setting.DATA_RETENTION_TIME_IN_DAYS, Setting.MAX_DATA_EXTENSION_TIME_IN_DAYS)
                .map(setting -> effective(table, setting)))
        .filter(days -> days.matches("\\d{1,4}"))
        .mapToInt(Integer::parseInt)
        .max();
  }
}
