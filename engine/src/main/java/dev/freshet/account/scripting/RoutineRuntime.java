package dev.freshet.account.scripting;

import dev.freshet.account.javascript.JavaScriptRuntime;
import dev.freshet.account.standin.StandInRegistry;
import org.jspecify.annotations.Nullable;

/** What the procedures and functions of one account run on. */
public final class RoutineRuntime implements AutoCloseable {
  private final StandInRegistry standIns;
  private @Nullable JavaScriptRuntime javaScript;

  public RoutineRuntime(StandInRegistry standIns) {
    this.standIns = standIns;
  }

  StandInRegistry standIns() {
    return standIns;
  }

  /** Made when first needed, since loading GraalJS takes a second. */
  JavaScriptRuntime javaScript() {
    if (javaScript == null) {
      javaScript = new JavaScriptRuntime();
    }
    return javaScript;
  }

  @Override
  public void close() {
    if (javaScript != null) {
      javaScript.close();
    }
  }
}
