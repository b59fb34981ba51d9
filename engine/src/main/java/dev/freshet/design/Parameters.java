package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.Parameter;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The values that hold for an object of a design where its own statement is silent. */
public record Parameters(Design design) {
  private static final String RETENTION = "DATA_RETENTION_TIME_IN_DAYS";
  private static final String EXTENSION = "MAX_DATA_EXTENSION_TIME_IN_DAYS";

  /** The value that an object gets from its schema, its database or Snowflake, if it sets none. */
  public Optional<String> inherited(ObjectId id, String name) {
    if (name.equals(Parameter.TIMEZONE.name())) {
      return Optional.of(design.settings().timezone().getId());
    }
    return Parameter.named(name)
        .map(parameter ->
            id.container()
                .flatMap(container -> effective(container, name))
                .orElse(parameter.defaultValue()));
  }

  /** How long a stream on a table may go unconsumed before it is stale. */
  public OptionalInt daysUntilStale(ObjectId stream) {
    return design.before(stream, Edge.Kind.SOURCE).stream()
        .filter(source ->
            design.find(source).filter(table -> table.kind() == ObjectKind.TABLE).isPresent())
        .flatMap(table ->
            Stream.of(RETENTION, EXTENSION).flatMap(name -> effective(table, name).stream()))
        .filter(days -> days.matches("\\d{1,4}"))
        .mapToInt(Integer::parseInt)
        .max();
  }

  private Optional<String> effective(ObjectId id, String name) {
    return design.find(id).flatMap(object -> object.property(name)).or(() -> inherited(id, name));
  }
}
