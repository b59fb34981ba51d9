package dev.freshet.export.migration;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a migration would lose, and what else its reader must know. */
final class LossReport {
  private final boolean allowLoss;
  private final List<String> losses = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private boolean depends;

  LossReport(boolean allowLoss) {
    this.allowLoss = allowLoss;
  }

  /** Records a loss that the rest can do without, and returns whether to write its statement. */
  boolean mayLose(String loss) {
    losses.add(loss);
    return allowLoss;
  }

  /** Records a loss without which the new design cannot work. */
  void mustLose(String loss) {
    losses.add(loss);
    depends = true;
  }

  void note(String note) {
    notes.add(note);
  }

  boolean withholds() {
    return depends && !allowLoss;
  }

  List<String> warnings() {
    String verdict = allowLoss ? "Loses data: " : "Written only if loss is allowed: ";
    return Stream.concat(losses.stream().map(verdict::concat), notes.stream()).toList();
  }

  /** What stands at the top of the script. */
  String summary(boolean promisesNoLoss) {
    String promise = promisesNoLoss ? "It loses no row and no offset." : "";
    String verdict;
    if (allowLoss) {
      verdict = "THIS SCRIPT LOSES DATA:";
    } else if (depends) {
      verdict =
          "NOTHING IS WRITTEN without --allow-loss, since the new design needs a lossy change:";
    } else {
      verdict = "LEFT OUT without --allow-loss, since it would lose data:";
    }
    return (losses.isEmpty() ? promise : verdict + list(losses))
        + (notes.isEmpty() ? "" : "\n\nBefore you run it:" + list(notes));
  }

  private static String list(List<String> items) {
    return items.stream().distinct().map(item -> "\n  * " + item).collect(joining());
  }
}
