package dev.freshet.hunt.part;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.ObservedSql;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The objects that some SQL may use, through calls and views. It errs on the side of more.
 *
 * @param reads those whose state can change what the SQL does
 * @param writes those whose state it can change
 */
record Footprint(Set<ObjectId> reads, Set<ObjectId> writes) {
  Stream<ObjectId> all() {
    return Stream.concat(reads.stream(), writes.stream());
  }

  /**
   * Finds footprints from the text, from the analysis, and from the SQL that a run was seen to
   * build.
   */
  static final class Finder {
    private final Design design;
    private final DesignAnalysis analysis;
    private final ObservedSql observed;
    private final Map<List<String>, List<ObjectId>> routines;
    private final Map<ObjectId, List<AnalysedStatement>> byOwner;

    Finder(Design design, ObservedSql observed) {
      this.design = design;
      this.analysis = DesignAnalysis.of(design);
      this.observed = observed;
      this.routines =
          design.objects().stream()
              .map(DesignObject::id)
              .filter(Finder::isRoutine)
              .collect(Collectors.groupingBy(ObjectId::parts));
      this.byOwner =
          analysis.statements().stream().collect(Collectors.groupingBy(AnalysedStatement::owner));
    }

    static boolean isRoutine(ObjectId id) {
      return id.family() == ObjectKind.PROCEDURE || id.family() == ObjectKind.FUNCTION;
    }

    Footprint of(ObjectId object) {
      var found = new Footprint(new HashSet<>(), new HashSet<>());
      add(design.references(object), found);
      add(observed.referencesOf(object), found);
      analysis.runBy(object).forEach(statement -> add(statement, found));
      return found;
    }

    /** What a task was seen to read, although the analysis does not show it. */
    Set<ObjectId> readOnlyByBuiltSql(ObjectId task) {
      var built = new Footprint(new HashSet<>(), new HashSet<>());
      add(observed.referencesOf(task), built);
      if (!built.reads().isEmpty()) {
        var analysed = new Footprint(new HashSet<>(), new HashSet<>());
        analysis.runBy(task).forEach(statement -> add(statement, analysed));
        built.reads().removeAll(analysed.reads());
      }
      return built.reads();
    }

    /** That of a script which starts in a scope. */
    Footprint of(List<Statement> script, Scope scope) {
      var found = new Footprint(new HashSet<>(), new HashSet<>());
      if (!script.isEmpty()) {
        var block = new Script.Block(List.of(), script, List.of(), script.getFirst().span());
        add(design.found(Reference.in(block, scope)), found);
      }
      return found;
    }

    private void add(List<Reference> references, Footprint found) {
      Set<ObjectId> queried =
          references.stream()
              .filter(
                  use -> use.use() == Reference.Use.READ || use.use() == Reference.Use.READ_IN_DML)
              .map(Reference::target)
              .collect(Collectors.toSet());
      for (Reference reference : references) {
        ObjectId target = reference.target();
        switch (reference.use()) {
          case ADD_ROWS, CHANGE_ROWS, CREATE -> found.writes().add(target);
          case MENTION -> {
            // ALTER, DROP, EXECUTE TASK and REMOVE only mention what they change.
            if (isRoutine(target) || queried.contains(target)) {
              read(target, found);
            } else {
              found.writes().add(target);
            }
          }
          default -> read(target, found);
        }
      }
    }

    private void add(AnalysedStatement statement, Footprint found) {
      read(statement.owner(), found);
      statement.analysis().reads().forEach(each -> read(each.id(), found));
      for (Analysis.Write write : statement.analysis().writes()) {
        found.writes().add(write.target());
        new TableFlows.Flow(statement, write).scans().forEach(source -> read(source, found));
      }
    }

    private void read(ObjectId target, Footprint found) {
      for (ObjectId id :
          isRoutine(target) ? routines.getOrDefault(target.parts(), List.of()) : List.of(target)) {
        ObjectKind kind = design.find(id).map(DesignObject::kind).orElse(id.family());
        if (found.reads().add(id) && (isRoutine(id) || kind == ObjectKind.VIEW)) {
          add(design.references(id), found);
          if (isRoutine(id)) {
            byOwner.getOrDefault(id, List.of()).forEach(statement -> add(statement, found));
          }
        }
        if (kind == ObjectKind.STREAM) {
          found.writes().add(id);
        }
      }
    }
  }
}
