package dev.freshet.project;

import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a tool that runs scripts would do, once it has deployed one state of a project and is given
 * another.
 *
 * @param scripts those that it would run, in order
 * @param edited the versioned scripts that have run and now say something else, at the first change
 * @param removed the versioned scripts that have run and are gone
 * @param late the new versioned scripts that it would not run, since a later version has run
 */
public record ProjectChange(
    List<OriginalScript> scripts,
    List<Span> edited,
    List<OriginalScript> removed,
    List<OriginalScript> late) {
  public static ProjectChange between(ScriptProject before, ScriptProject after) {
    NavigableMap<String, List<OriginalScript>> ran = new TreeMap<>(ScriptOrder.VERSIONS);
    Map<String, OriginalScript> others = new HashMap<>();
    boolean versioned = after.tool().hasVersions();
    for (OriginalScript script : before.scripts()) {
      others.put(script.home(), script);
      ScriptOrder.versionOf(script.home())
          .filter(_ -> versioned)
          .ifPresent(version -> ran.computeIfAbsent(version, _ -> new ArrayList<>()).add(script));
    }
    Set<String> present =
        after.scripts().stream().map(OriginalScript::home).collect(Collectors.toSet());
    var change =
        new ProjectChange(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Set<String> matched = new HashSet<>();
    for (OriginalScript script : after.scripts()) {
      String version = ScriptOrder.versionOf(script.home()).filter(_ -> versioned).orElse(null);
      // A versioned script that is moved or given another description is still the same one.
      OriginalScript old =
          others.containsKey(script.home()) || version == null
              ? others.get(script.home())
              : ran.getOrDefault(version, List.of()).stream()
                  .filter(moved -> !present.contains(moved.home()))
                  .findFirst()
                  .orElse(null);
      if (version == null) {
        if (old == null
            || ScriptOrder.runsAlways(script.home())
            || !before.filled(old.text()).equals(after.filled(script.text()))) {
          change.scripts.add(script);
        }
      } else if (old == null) {
        (ran.ceilingKey(version) == null ? change.scripts : change.late).add(script);
      } else {
        matched.add(old.home());
        firstDifference(old, script).ifPresent(change.edited::add);
      }
    }
    ran.values().stream()
        .flatMap(List::stream)
        .filter(script -> !matched.contains(script.home()))
        .forEach(change.removed::add);
    return change;
  }

  private static Optional<Span> firstDifference(OriginalScript old, OriginalScript now) {
    String text = now.text().stripTrailing();
    int at = Arrays.mismatch(old.text().stripTrailing().toCharArray(), text.toCharArray());
    if (at < 0) {
      return Optional.empty();
    }
    Span place = now.rendered().toWritten(at, at);
    return Optional.of(
        place
            .source()
            .span(place.source().startOfLine(place.line()), place.source().text().length())
            .firstLine());
  }
}
