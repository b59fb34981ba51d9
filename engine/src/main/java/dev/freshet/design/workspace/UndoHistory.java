package dev.freshet.design.workspace;

import dev.freshet.design.Snapshot;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The one undo history of a workspace. */
final class UndoHistory {
  private static final int LONGEST = 500;

  /** A named change. Only the documents in which its two snapshots differ belong to it. */
  record Step(String label, Snapshot before, Snapshot after) {
    List<String> files() {
      return before.differences(after);
    }
  }

  private final Deque<Step> done = new ArrayDeque<>();
  private final Deque<Step> undone = new ArrayDeque<>();

  void add(Step step) {
    undone.clear();
    done.push(step);
    if (done.size() > LONGEST) {
      done.removeLast();
    }
  }

  /** Makes the latest step end at a later state. */
  void extend(Snapshot after) {
    Step latest = done.pop();
    done.push(new Step(latest.label(), latest.before(), after));
  }

  Optional<Step> undo() {
    return move(done, undone);
  }

  Optional<Step> redo() {
    return move(undone, done);
  }

  Optional<String> undoLabel() {
    return Optional.ofNullable(done.peek()).map(Step::label);
  }

  Optional<String> redoLabel() {
    return Optional.ofNullable(undone.peek()).map(Step::label);
  }

  /**
   * Clears the history if any step touches a file that was edited outside, since undoing that step
   * would silently revert the outside edit too.
   */
  void forgetIfTouching(List<String> files) {
    if (Stream.concat(done.stream(), undone.stream())
        .anyMatch(step -> !Collections.disjoint(step.files(), files))) {
      done.clear();
      undone.clear();
    }
  }

  private static Optional<Step> move(Deque<Step> from, Deque<Step> to) {
    Optional<Step> step = Optional.ofNullable(from.poll());
    step.ifPresent(to::push);
    return step;
  }
}
