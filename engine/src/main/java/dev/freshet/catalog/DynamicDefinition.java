package dev.freshet.catalog;

import org.jspecify.annotations.Nullable;

/**
 * What makes a table dynamic. Its lag and its warehouse are properties.
 *
 * @param reason why AUTO chose FULL
 * @param followsColumns whether its query names its columns, so that they change with a star
 * @param keyed whether its query gives each row a key
 * @param frozen the condition of FROZEN WHERE
 * @param activation whether it was itself suspended, whatever holds for the tables that it reads
 */
public record DynamicDefinition(
    Code query,
    Mode mode,
    @Nullable String reason,
    boolean followsColumns,
    boolean keyed,
    @Nullable Code frozen,
    Activation activation) {
  /** The refresh modes that AUTO may resolve to. */
  public enum Mode {
    ADAPTIVE,
    INCREMENTAL,
    FULL
  }

  public DynamicDefinition withActivation(Activation newActivation) {
    return new DynamicDefinition(query, mode, reason, followsColumns, keyed, frozen, newActivation);
  }

  public DynamicDefinition withFrozen(@Nullable Code condition) {
    return new DynamicDefinition(query, mode, reason, followsColumns, keyed, condition, activation);
  }
}
