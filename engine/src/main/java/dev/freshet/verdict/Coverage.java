package dev.freshet.verdict;

import dev.freshet.diagnostic.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How much of a pipeline was seen at work. It has no workers where nothing was run. */
public record Coverage(List<Worker> workers) {
  public static final Coverage NONE = new Coverage(List.of());

  /**
   * An object that moves rows by itself.
   *
   * @param kind as in "task" or "dynamic table"
   * @param name its full name
   */
  public record Worker(String kind, String name, State state) {}

  /** What was seen of a worker. */
  public enum State {
    AT_WORK("at work"),
    NO_ROWS("ran, but moved no row"),
    NEVER_RAN("never ran"),
    SUSPENDED("left suspended"),
    FAILED("failed"),
    NOT_SIMULATED("not simulated");

    private final String label;

    State(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  public List<Worker> atWork() {
    return workers.stream().filter(worker -> worker.state() == State.AT_WORK).toList();
  }

  public List<Worker> idle() {
    return workers.stream().filter(worker -> worker.state() != State.AT_WORK).toList();
  }

  /** As in "3 of 4 tasks and 1 of 1 pipe at work". */
  public String summary() {
    if (workers.isEmpty()) {
      return "no task, dynamic table or pipe";
    }
    List<String> shares =
        workers.stream()
            .map(Worker::kind)
            .distinct()
            .map(kind -> ofKind(atWork(), kind) + " of " + Words.count(ofKind(workers, kind), kind))
            .toList();
    return Words.list(shares) + " at work";
  }

  /** A line for each way of not being at work, with the first few names. */
  public List<String> idleInWords(int most) {
    Map<State, List<String>> names = new EnumMap<>(State.class);
    idle()
        .forEach(worker ->
            names.computeIfAbsent(worker.state(), _ -> new ArrayList<>()).add(worker.name()));
    return names.entrySet().stream()
        .map(entry -> entry.getKey().label() + ": " + Words.some(entry.getValue(), most))
        .toList();
  }

  /** A warning for figures of cost and lag, if something that should run did no work. */
  public Optional<String> caveat() {
    List<Worker> missing =
        idle().stream().filter(worker -> worker.state() != State.SUSPENDED).toList();
    List<String> counts =
        missing.stream()
            .map(Worker::kind)
            .distinct()
            .map(kind -> Words.count(ofKind(missing, kind), kind))
            .toList();
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Cost and lag lack the work of "
                + Words.list(counts)
                + " that this run did not see at work.");
  }

  private static long ofKind(List<Worker> some, String kind) {
    return some.stream().filter(worker -> worker.kind().equals(kind)).count();
  }
}
