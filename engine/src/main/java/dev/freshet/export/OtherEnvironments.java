package dev.freshet.export;

import dev.freshet.design.Design;
import dev.freshet.design.ProjectSettings;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.ScriptProject;
import dev.freshet.verdict.Reason;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a change to a project does only in environments other than the one rehearsed. */
final class OtherEnvironments {
  private OtherEnvironments() {}

  /** There are none if the user has chosen the environment. */
  static List<Reason> doubts(Design live, Design design) {
    List<String> shared =
        environments(design).filter(environments(live).toList()::contains).distinct().toList();
    if (design.environment().isPresent() || shared.isEmpty()) {
      return List.of();
    }
    Set<String> rehearsed = changes(live, design, null);
    List<Reason> doubts = new ArrayList<>();
    for (String name : shared) {
      changes(live, design, name).stream()
          .filter(place -> !rehearsed.contains(place))
          .findFirst()
          .ifPresent(place ->
              doubts.add(
                  Reason.inconclusive(
                      "left-out",
                      name,
                      "In the environment "
                          + name
                          + " the change also affects "
                          + place
                          + ", which was not rehearsed.",
                      "Rehearse with --env " + name + ".")));
    }
    return doubts;
  }

  private static Stream<String> environments(Design design) {
    return Stream.concat(
        design.settings().environments().stream(),
        design.project().orElseThrow().scripts().settings().targets().stream());
  }

  /** Where the lines are written that only one of the two states renders. */
  private static Set<String> changes(Design live, Design design, @Nullable String environment) {
    Map<List<String>, String> before = lines(live, environment);
    Map<List<String>, String> after = lines(design, environment);
    Set<String> places = new LinkedHashSet<>();
    after.forEach((line, place) -> {
      if (before.remove(line) == null) {
        places.add(place);
      }
    });
    places.addAll(before.values());
    return places;
  }

  /** By script and rendered line, where that line is written. */
  private static Map<List<String>, String> lines(Design design, @Nullable String environment) {
    Map<List<String>, String> lines = new LinkedHashMap<>();
    ScriptProject project;
    try {
      project = ProjectSettings.scriptsOf(design.snapshot(), environment);
    } catch (InputException _) {
      // An environment that cannot be read deploys nothing.
      return lines;
    }
    for (OriginalScript script : project.scripts()) {
      int at = 0;
      for (String line : script.text().split("\n", -1)) {
        if (!line.isBlank()) {
          int start = at + line.length() - line.stripLeading().length();
          Span place = script.rendered().toWritten(start, start);
          lines.putIfAbsent(
              List.of(script.home(), project.filled(line)),
              place.source().name() + ":" + place.line());
        }
        at += line.length() + 1;
      }
    }
    return lines;
  }
}
