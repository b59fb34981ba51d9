package dev.freshet.export.migration;

import java.util.List;

/**
 * What to run for one object.
 *
 * @param replaces whether another object takes its place, which breaks the streams over it
 * @param needsNewPipes whether the pipes that use it must be dropped first, and made again
 */
record PlannedChange(List<String> statements, boolean replaces, boolean needsNewPipes) {
  static final PlannedChange NONE = inPlace(List.of());

  static PlannedChange inPlace(List<String> statements) {
    return new PlannedChange(statements, false, false);
  }

  static PlannedChange replacing(List<String> statements) {
    return new PlannedChange(statements, true, false);
  }

  static PlannedChange replacing(String statement) {
    return replacing(List.of(statement));
  }

  PlannedChange withNewPipes(boolean needed) {
    return new PlannedChange(statements, replaces, needed);
  }
}
