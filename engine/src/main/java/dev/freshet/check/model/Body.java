package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Script;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a task, a procedure, an alert or a script does, through CALLs and EXECUTE IMMEDIATE.
 *
 * @param steps those of a run without errors, in order
 * @param recovery those of its handlers
 * @param opaque whether it runs something that the text does not show, which may do anything
 */
public record Body(
    List<BodyStep> steps, List<BodyStep> recovery, List<Guard> guards, boolean opaque) {
  static final Body UNKNOWN = new Body(List.of(), List.of(), List.of(), true);

  /** An exception handler, with the steps that it guards and those that it takes. */
  public record Guard(Script.Handler handler, List<BodyStep> guarded, List<BodyStep> taken) {}

  public List<BodyStep> consumers() {
    return steps.stream().filter(step -> !step.consumes().isEmpty()).toList();
  }

  public List<ObjectId> consumed() {
    return steps.stream().flatMap(step -> step.consumes().stream()).distinct().toList();
  }

  /** The steps that a run can come to after one. */
  public Stream<BodyStep> after(BodyStep step) {
    return steps.stream().filter(step::leadsTo);
  }

  public Stream<BodyStep> before(BodyStep step) {
    return steps.stream().filter(earlier -> earlier.leadsTo(step));
  }

  /** Whether running it again would leave alone the object that some of its steps create. */
  public boolean keepsOnSecondRun(List<BodyStep> creations) {
    return creations.stream()
        .allMatch(creation ->
            creation.creates(Create.Mode.IF_NOT_EXISTS)
                && !creation.runsOnce()
                && before(creation)
                    .noneMatch(step ->
                        step.statement() instanceof Ddl.Drop
                            && step.subject().equals(creation.subject())));
  }

  /** Whether it creates a table that ends with its session. */
  public boolean makesTemporary(ObjectId table) {
    return steps.stream()
        .anyMatch(step -> step.createsTemporary() && step.writes().contains(table));
  }
}
