package dev.freshet.check;

import dev.freshet.check.report.Finding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells the findings that a change brings from those that were there before it. */
public final class NewFindings {
  private NewFindings() {}

  /** A finding is the same one after its line has moved, or its file has been renamed. */
  public static List<Finding> among(List<Finding> now, List<Finding> before) {
    List<Finding> fresh = new ArrayList<>(now);
    List<Finding> old = new ArrayList<>(before);
    for (boolean sameFile : List.of(true, false)) {
      Map<List<Object>, Deque<Finding>> known = new HashMap<>();
      old.forEach(finding ->
          known.computeIfAbsent(identity(finding, sameFile), _ -> new ArrayDeque<>()).add(finding));
      List<Finding> unmatched = new ArrayList<>();
      for (Finding finding : fresh) {
        if (known.getOrDefault(identity(finding, sameFile), new ArrayDeque<>()).poll() == null) {
          unmatched.add(finding);
        }
      }
      fresh = unmatched;
      old = known.values().stream().flatMap(Deque::stream).toList();
    }
    return fresh;
  }

  private static List<Object> identity(Finding finding, boolean withFile) {
    // A message may name a line.
    return List.of(
        finding.rule(),
        finding.severity(),
        finding.message().replaceAll("\\b\\d+\\b", "0"),
        finding.span().firstLine().text().strip(),
        withFile ? finding.span().source().name() : "");
  }
}
