package dev.freshet.diagnostic;

import static java.util.Objects.requireNonNullElse;

/** Which Freshet this is. */
public final class Version {
  private Version() {}

  /** The program's name and version. */
  public static String line() {
    return "freshet "
        + requireNonNullElse(
            Version.class.getPackage().getImplementationVersion(), "(not packaged)");
  }
}
