package dev.freshet.design;

import dev.freshet.account.history.BuiltStatement;
import dev.freshet.account.history.Runner;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The objects that a run's dynamic SQL referred to, which the design's text may not show. */
public final class ObservedSql {
  public static final ObservedSql NONE = new ObservedSql(List.of());

  private final Map<ObjectId, List<Reference>> references = new HashMap<>();

  /** The links and the ghosts that this adds to a design. */
  public record Additions(List<Edge> edges, List<Ghost> ghosts) {}

  public ObservedSql(List<BuiltStatement> built) {
    Map<ObjectId, List<Statement>> byTask = new LinkedHashMap<>();
    for (BuiltStatement each : built) {
      Runner task = each.task();
      String use =
          "USE SCHEMA "
              + Identifiers.quote(each.database())
              + "."
              + Identifiers.quote(each.schema());
      byTask
          .computeIfAbsent(
              ObjectId.of(ObjectKind.TASK, List.of(task.database(), task.schema(), task.name())),
              _ -> new ArrayList<>())
          .addAll(Parser.script(new Source("dynamic SQL", use + ";\n" + each.sql())));
    }
    // As one block, so that what a task keeps in temporary tables is left out.
    byTask.forEach((task, statements) ->
        references.put(
            task,
            Reference.in(
                new Script.Block(List.of(), statements, List.of(), statements.getFirst().span()),
                new Scope(task.parts().get(0), task.parts().get(1), Access.ACCOUNTADMIN, null))));
  }

  public List<Reference> referencesOf(ObjectId task) {
    return references.getOrDefault(task, List.of());
  }

  public boolean isEmpty() {
    return references.isEmpty();
  }

  public Additions addedTo(Design design) {
    if (isEmpty()) {
      return new Additions(List.of(), List.of());
    }
    DesignGraph whole = design.lineageWith(references);
    Set<Edge> known = design.edges().stream().map(ObservedSql::direct).collect(Collectors.toSet());
    return new Additions(
        whole.graph.edgeSet().stream().filter(edge -> !known.contains(direct(edge))).toList(),
        whole.ghosts.values().stream()
            .filter(ghost -> !design.graph().containsVertex(ghost.id()))
            .toList());
  }

  private static Edge direct(Edge edge) {
    return new Edge(edge.from(), edge.to(), edge.kind());
  }
}
