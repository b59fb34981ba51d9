package dev.freshet.tuning;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.history.Journal;
import dev.freshet.account.history.RunState;
import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.CostSettings;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.tree.ObjectKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The factors that make each task's median run take as long in a scenario as it does in a real
 * account.
 *
 * @param leftOut a sentence for each task that could not be fitted
 * @param rowsLeftOut a sentence for each kind of row of the file that was not used
 */
public record Calibration(List<Fit> fits, List<String> leftOut, List<String> rowsLeftOut) {
  private static final MathContext DIGITS = new MathContext(3);
  private static final int NAMES_SHOWN = 5;

  /**
   * One task's median duration in milliseconds: in the history file, and in the scenario before
   * calibration.
   */
  public record Fit(
      ObjectId task, int runs, long realMillis, long simulatedMillis, double factor) {}

  /**
   * Runs a simulation of the design and fits the factors. It throws whatever the simulation throws.
   */
  public static Calibration of(Design design, Simulation simulation, RealRuns real) {
    List<ObjectId> tasks = design.objects(ObjectKind.TASK).stream().map(DesignObject::id).toList();
    if (tasks.stream().allMatch(task -> real.fitting(task, tasks).isEmpty())) {
      throw new InputException(
          "None of the design's tasks is in the file, which has "
              + real.names().stream().limit(NAMES_SHOWN).collect(joining(", "))
              + (real.names().size() > NAMES_SHOWN ? " and more." : "."));
    }
    Map<String, List<Long>> simulated = new HashMap<>();
    simulation.run(
        Journal.NONE, account -> account.history().taskRuns().forEach(run -> note(run, simulated)));
    List<Fit> fits = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    for (ObjectId task : tasks) {
      List<List<Long>> found = real.fitting(task, tasks);
      long before = median(simulated.getOrDefault(task.toString(), List.of(0L)));
      if (found.isEmpty()) {
        leftOut.add(task + " has no successful run in the file.");
      } else if (found.size() > 1) {
        leftOut.add(task + " fits " + found.size() + " tasks in the file. Export only one.");
      } else if (median(found.getFirst()) == 0) {
        leftOut.add(task + " takes no time in the file. Export times with their milliseconds.");
      } else if (before == 0) {
        leftOut.add(task + " has no successful run that takes time in the scenario.");
      } else {
        long median = median(found.getFirst());
        double factor =
            design.settings().costs().taskFactors().getOrDefault(task.toString(), 1.0)
                * median
                / before;
        fits.add(
            new Fit(
                task,
                found.getFirst().size(),
                median,
                before,
                BigDecimal.valueOf(factor).round(DIGITS).doubleValue()));
      }
    }
    return new Calibration(fits, leftOut, real.leftOut(tasks));
  }

  private static void note(TaskRun run, Map<String, List<Long>> lengths) {
    if (run.state() == RunState.SUCCEEDED && run.startedAt() != null && run.completedAt() != null) {
      lengths
          .computeIfAbsent(run.task().fullName(), _ -> new ArrayList<>())
          .add(run.completedAt() - run.startedAt());
    }
  }

  private static long median(List<Long> lengths) {
    List<Long> sorted = lengths.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** The edits that write the factors to a design's freshet.yaml. */
  public List<TextEdit> edits(Design design) {
    Map<ObjectId, @Nullable Double> factors = new LinkedHashMap<>();
    fits.forEach(fit -> factors.put(fit.task(), fit.factor()));
    return CostSettings.setFactors(design, factors);
  }
}
