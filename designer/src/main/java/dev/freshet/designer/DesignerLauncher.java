package dev.freshet.designer;

import dev.freshet.design.workspace.WindowLauncher;
import dev.freshet.diagnostic.InputException;
import java.nio.file.Path;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Offers the designer to the command line. */
public final class DesignerLauncher implements WindowLauncher {
  /** A logger that nothing holds is collected, and its filter with it. */
  private final Logger toolkitLog = Logger.getLogger("javafx");

  @Override
  public void open(@Nullable Path path) {
    // JavaFX warns whenever it runs from the class path, which is as intended here.
    toolkitLog.setFilter(entry ->
        !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
    try {
      Designer.launch(path);
    } catch (UnsupportedOperationException refusal) {
      if (String.valueOf(refusal.getMessage()).contains("DISPLAY")) {
        throw new InputException(
            "The designer needs a display. 'freshet --help' lists the commands that do not.",
            refusal);
      }
      throw refusal;
    }
  }
}
