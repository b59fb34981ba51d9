package dev.freshet.design.workspace;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the designer. It is found as a service, so that no other command loads JavaFX. */
public interface WindowLauncher {
  /** Returns when the window has closed. With no path it shows the welcome screen. */
  void open(@Nullable Path path);
}
