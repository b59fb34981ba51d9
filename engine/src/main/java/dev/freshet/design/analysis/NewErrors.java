package dev.freshet.design.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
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
    Map<ObjectId, Optional<SqlException>> functions = functionsOf(before);
    functionsOf(after)
        .forEach((function, error) -> {
          if (functions.containsKey(function) && functions.get(function).isEmpty()) {
            error.ifPresent(found -> gained.putIfAbsent(function, found));
          }
        });
    return gained;
  }

  /**
   * The first error of each function. One is bound only where it is called, and may be called from
   * outside.
   */
  private static Map<ObjectId, Optional<SqlException>> functionsOf(Design design) {
    Map<ObjectId, Optional<SqlException>> errors = new LinkedHashMap<>();
    try (var draft = new DraftAccount(design)) {
      for (DesignObject function : design.objects(ObjectKind.FUNCTION)) {
        if (function.definition() instanceof Create.Routine routine
            && routine.body() instanceof Query) {
          errors.put(
              function.id(),
              draft.analyse(callOf(function.id(), routine), function.scope()).errors().stream()
                  .findFirst());
        }
      }
    }
    return errors;
  }

  private static Statement callOf(ObjectId function, Create.Routine routine) {
    String call =
        function.parts().stream().map(Identifiers::quote).collect(Collectors.joining("."))
            + routine.parameters().stream()
                .map(parameter -> "NULL::" + parameter.type().span().text())
                .collect(Collectors.joining(", ", "(", ")"));
    return Parser.statement(
        new Source(
            "a call",
            routine.returns() == null ? "SELECT * FROM TABLE(" + call + ")" : "SELECT " + call));
  }

  private static Stream<AnalysedStatement> failing(Design design) {
    return DesignAnalysis.of(design).statements().stream()
        .filter(each -> !each.analysis().errors().isEmpty());
  }
}
