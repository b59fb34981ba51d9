package dev.freshet.export.migration;

import java.util.List;

/**
 * What to run for one object.
 *
 * @param replaces whether another object takes its place, which breaks the streams over it
 */
record PlannedChange(List<String> statements, boolean replaces) {
  static final PlannedChange NONE = inPlace(List.of());

  static PlannedChange inPlace(List<String> statements) {
    return new PlannedChange(statements, false);
  }

  static PlannedChange replacing(String... statements) {
    return new PlannedChange(List.of(statements), true);
  }
}
