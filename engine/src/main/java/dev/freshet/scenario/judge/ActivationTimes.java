package dev.freshet.scenario.judge;

import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.DynamicDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskDefinition;
import java.util.Optional;

/** Tells whether an object is suspended, for any kind of object that can be. */
final class ActivationTimes {
  private ActivationTimes() {}

  static Optional<Activation> of(CatalogObject object) {
    return switch (object.definition()) {
      case TaskDefinition task -> Optional.of(task.activation());
      case Definition.Alert alert -> Optional.of(alert.activation());
      case TableDefinition table ->
          Optional.ofNullable(table.dynamic()).map(DynamicDefinition::activation);
      default -> Optional.empty();
    };
  }
}
