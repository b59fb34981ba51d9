package dev.freshet.catalog;

import dev.freshet.catalog.setting.Setting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A TASK GRAPH object, with its pending edits. Its members are the root, all that AFTER leads to
 * from it, and the finalizer.
 *
 * @param defaults TASK_DEFAULTS, by upper-case name
 * @param committed what runs, or null before the first COMMIT
 */
public record GraphDefinition(
    @Nullable Long root,
    @Nullable Long finalizer,
    Map<String, String> defaults,
    @Nullable Code condition,
    Activation activation,
    @Nullable Committed committed)
    implements Definition {
  public GraphDefinition {
    defaults = Collections.unmodifiableSortedMap(new TreeMap<>(defaults));
  }

  /**
   * A graph and its members as a COMMIT froze them. None of the states says whether it is started.
   *
   * @param tasks the root first
   */
  public record Committed(int number, long at, ObjectState graph, List<ObjectState> tasks) {
    public GraphDefinition definition() {
      return (GraphDefinition) graph.definition();
    }

    public Optional<ObjectState> task(long id) {
      return tasks.stream().filter(task -> task.id() == id).findFirst();
    }
  }

  public GraphDefinition withEnds(@Nullable Long newRoot, @Nullable Long newFinalizer) {
    return new GraphDefinition(newRoot, newFinalizer, defaults, condition, activation, committed);
  }

  public GraphDefinition withDefaults(Map<String, String> newDefaults) {
    return new GraphDefinition(root, finalizer, newDefaults, condition, activation, committed);
  }

  public GraphDefinition withCondition(@Nullable Code newCondition) {
    return new GraphDefinition(root, finalizer, defaults, newCondition, activation, committed);
  }

  public GraphDefinition withState(Activation newActivation, @Nullable Committed newCommitted) {
    return new GraphDefinition(root, finalizer, defaults, condition, newActivation, newCommitted);
  }

  /** The same, with other tasks in the places of its root and its finalizer. */
  public GraphDefinition following(LongUnaryOperator replacement) {
    return withEnds(
        root == null ? null : replacement.applyAsLong(root),
        finalizer == null ? null : replacement.applyAsLong(finalizer));
  }

  /** A member's own properties, and the defaults that hold for it. */
  public Map<String, String> propertiesOf(ObjectState member) {
    Map<String, String> own = member.properties();
    Map<String, String> all = new LinkedHashMap<>();
    defaults.forEach((name, value) -> {
      if (Setting.named(name)
          .map(setting -> setting.reaches(own.keySet(), defaults.keySet()))
          .orElse(true)) {
        all.put(name, value);
      }
    });
    all.putAll(own);
    return all;
  }
}
