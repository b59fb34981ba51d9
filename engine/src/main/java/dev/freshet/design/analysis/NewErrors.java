package dev.freshet.design.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.diagnostic.SqlException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what a change to a design would break: the statements that then no longer compile. */
public final class NewErrors {
  private NewErrors() {}

  /** The first new error of each object that gains one. */
  public static SequencedMap<ObjectId, SqlException> between(Design before, Design after) {
    Map<ObjectId, Long> known =
        failing(before).collect(groupingBy(AnalysedStatement::owner, Collectors.counting()));
    SequencedMap<ObjectId, SqlException> gained = new LinkedHashMap<>();
    failing(after)
        .collect(groupingBy(AnalysedStatement::owner, LinkedHashMap::new, toList()))
        .forEach((owner, statements) -> {
          if (statements.size() > known.getOrDefault(owner, 0L)) {
            gained.put(owner, statements.getLast().analysis().errors().getFirst());
          }
        });
    return gained;
  }

  private static Stream<AnalysedStatement> failing(Design design) {
    return DesignAnalysis.of(design).statements().stream()
        .filter(each -> !each.analysis().errors().isEmpty());
  }
}
