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

  /** Whether it runs each versioned script once, and never again. */
  public boolean hasVersions() {
    return this == SCHEMACHANGE || this == FLYWAY;
  }
}
