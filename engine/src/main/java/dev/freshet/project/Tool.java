package dev.freshet.project;

import java.util.Locale;

/** What runs a project's scripts. */
public enum Tool {
  SCHEMACHANGE("schemachange"),
  FLYWAY("Flyway"),
  DCM("DCM"),
  /** People, or a tool that leaves no trace in the folder. */
  PLAIN("plain");

  private final String title;

  Tool(String title) {
    this.title = title;
  }

  /** What freshet.yaml calls it. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String title() {
    return title;
  }

  /** A variable as a new script has it. */
  public String placeholder(String name) {
    return this == FLYWAY ? "${" + name + "}" : PlaceholderForms.reference(name);
  }

  /** Whether it runs each versioned script once, and never again. */
  public boolean hasVersions() {
    return this == SCHEMACHANGE || this == FLYWAY;
  }
}
