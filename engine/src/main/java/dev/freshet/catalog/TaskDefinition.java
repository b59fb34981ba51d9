package dev.freshet.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task. Links go to ids, so they do not carry over to a task that is dropped and created again.
 *
 * @param finalizes the root whose finalizer it is
 * @param version on a root, the graph as it was last resumed or executed
 */
public record TaskDefinition(
    Code body,
    @Nullable Code condition,
    List<Long> predecessors,
    @Nullable Long finalizes,
    Activation activation,
    @Nullable Version version)
    implements Definition {

  /** A numbered state of a graph. The fingerprint tells whether the graph has changed since. */
  public record Version(int number, String fingerprint, long committedAt) {}

  public boolean isRoot() {
    return predecessors.isEmpty() && finalizes == null;
  }

  public TaskDefinition withCode(Code newBody, @Nullable Code newCondition) {
    return new TaskDefinition(newBody, newCondition, predecessors, finalizes, activation, version);
  }

  public TaskDefinition withLinks(List<Long> newPredecessors, @Nullable Long root) {
    return new TaskDefinition(
        body, condition, List.copyOf(newPredecessors), root, activation, version);
  }

  /** The same, linked to the task that has replaced one above it. */
  public TaskDefinition following(long replaced, long replacement) {
    return withLinks(
        predecessors.stream().map(id -> id == replaced ? replacement : id).toList(),
        finalizes == null ? null : replacement);
  }

  /** A task that becomes a root is suspended, so that it never starts by surprise. */
  public TaskDefinition replacing(TaskDefinition old, long now) {
    String reason = old.finalizes == null ? "CHILD_BECAME_ROOT" : "FINALIZER_BECAME_ROOT";
    return isRoot() && !old.isRoot() ? withActivation(activation.suspended(now, reason)) : this;
  }

  public TaskDefinition withActivation(Activation newActivation) {
    return new TaskDefinition(body, condition, predecessors, finalizes, newActivation, version);
  }

  public TaskDefinition withVersion(@Nullable Version newVersion) {
    return new TaskDefinition(body, condition, predecessors, finalizes, activation, newVersion);
  }
}
