package dev.freshet.scenario;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.scenario.generate.SourceTables;
import dev.freshet.scenario.model.Check;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import org.jgrapht.graph.MaskSubgraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/** Checks that suit a design, for a person to choose from. */
public final class ProposedChecks {
  private static final Duration USUAL_LAG = Duration.ofMinutes(10);
  private static final Set<Edge.Kind> FLOWS =
      EnumSet.of(Edge.Kind.SOURCE, Edge.Kind.CONSUME, Edge.Kind.READ, Edge.Kind.WRITE);

  private final Design design;
  private final Scope scope;

  private ProposedChecks(Design design) {
    this.design = design;
    this.scope = design.settings().scope();
  }

  public static List<Check> of(Design design) {
    return new ProposedChecks(design).all();
  }

  private List<Check> all() {
    SequencedSet<Check> checks = new LinkedHashSet<>();
    for (DesignObject stream : design.objects(ObjectKind.STREAM)) {
      for (ObjectId source : design.before(stream.id(), Edge.Kind.SOURCE)) {
        for (ObjectId target : tablesBeyond(stream.id())) {
          checks.addAll(comparisons(source, target));
        }
      }
      checks.add(
          new Check.Fresh(
              scope.nameOf(stream.id()) + " keeps up", scope.nameOf(stream.id()), USUAL_LAG));
    }
    design
        .objects(ObjectKind.TABLE)
        .forEach(table -> uniqueKeys(table.id()).ifPresent(checks::add));
    if (!design.objects(ObjectKind.STREAM).isEmpty()) {
      checks.add(new Check.Healthy("no stream is stale", true, false));
    }
    if (!design.objects(ObjectKind.TASK).isEmpty()) {
      checks.add(new Check.Healthy("no task is left suspended", false, true));
    }
    return List.copyOf(checks);
  }

  /** The tables that a stream's rows can reach, the furthest first. */
  private List<ObjectId> tablesBeyond(ObjectId stream) {
    List<ObjectId> reached = new ArrayList<>();
    new BreadthFirstIterator<>(
            new MaskSubgraph<>(design.graph(), _ -> false, edge -> !FLOWS.contains(edge.kind())),
            stream)
        .forEachRemaining(reached::add);
    return reached.reversed().stream()
        .filter(
            id -> design.find(id).filter(object -> object.kind() == ObjectKind.TABLE).isPresent())
        .toList();
  }

  /** Compares the columns that the two have in common, and the source's key alone. */
  private List<Check> comparisons(ObjectId source, ObjectId target) {
    List<String> kept = DesignColumns.namesOf(design, target);
    List<String> shared =
        DesignColumns.of(design, source).stream()
            .map(TableColumn::name)
            .filter(kept::contains)
            .toList();
    List<String> key = keyOf(source);
    List<Check> checks = new ArrayList<>();
    if (!shared.isEmpty() && !source.equals(target)) {
      checks.add(
          same(
              scope.nameOf(target) + " mirrors " + scope.nameOf(source),
              "SELECT ",
              shared,
              source,
              target));
      if (!key.isEmpty() && kept.containsAll(key)) {
        checks.add(
            same(
                "each row of "
                    + scope.nameOf(source)
                    + " reaches "
                    + scope.nameOf(target)
                    + " exactly once",
                "SELECT DISTINCT ",
                key,
                source,
                target));
      }
    }
    return checks;
  }

  private Check same(
      String name, String fromSource, List<String> columns, ObjectId source, ObjectId target) {
    return new Check.Same(
        name,
        fromSource + listed(columns) + " FROM " + scope.nameOf(source),
        "SELECT " + listed(columns) + " FROM " + scope.nameOf(target));
  }

  private Optional<Check> uniqueKeys(ObjectId table) {
    String key = listed(keyOf(table));
    String name = scope.nameOf(table);
    return key.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Check.None(
                name + " has unique keys",
                "SELECT " + key + " FROM " + name + " GROUP BY " + key + " HAVING COUNT(*) > 1"));
  }

  /** The declared key, or else a column that looks like one. */
  private List<String> keyOf(ObjectId table) {
    return DesignColumns.keyOf(design, table).isEmpty()
        ? SourceTables.keyOf(design, table).stream().toList()
        : DesignColumns.keyOf(design, table);
  }

  private static String listed(List<String> columns) {
    return columns.stream().map(Scope::spell).collect(joining(", "));
  }
}
