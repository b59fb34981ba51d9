package dev.freshet.designer.verdict;

import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Verdict;
import java.util.Optional;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** How the three verdicts look. */
public final class Outcomes {
  private Outcomes() {}

  public static Node icon(Outcome outcome) {
    return switch (outcome) {
      case PASSED -> Widgets.styled(new FontIcon(Feather.CHECK), "holds");
      case INCONCLUSIVE -> Widgets.styled(new FontIcon(Feather.HELP_CIRCLE), "severity", "warning");
      case FAILED -> Widgets.severityIcon(Diagnostic.Severity.ERROR);
    };
  }

  /** The word that a sentence starts with. */
  public static String title(Outcome outcome) {
    return switch (outcome) {
      case PASSED -> "Passed";
      case INCONCLUSIVE -> "Inconclusive";
      case FAILED -> "Failed";
    };
  }

  /** As in "saw 3 of 4 tasks at work". It is empty for a run that was stored without that. */
  public static Optional<String> seen(Verdict verdict) {
    return verdict.coverage().workers().isEmpty()
        ? Optional.empty()
        : Optional.of("saw " + verdict.coverage().summary());
  }
}
