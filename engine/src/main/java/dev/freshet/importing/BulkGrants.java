package dev.freshet.importing;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.ImportNotes;
import dev.freshet.importing.fold.Fold;
import dev.freshet.importing.fold.FoldedDefinition;
import dev.freshet.importing.fold.Rewriter;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.project.OriginalScript;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Ddl;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A grant on ALL objects covers those that exist then, and one on FUTURE objects the others. A
 * design has no history, so such a grant must say where the two differ.
 */
final class BulkGrants {
  private final Fold fold;
  private final Rewriter rewriter;
  private final Spellings spellings;
  private final Map<FoldedDefinition, Ddl.Grant> bulk = new LinkedHashMap<>();

  private BulkGrants(Fold fold, Rewriter rewriter, Spellings spellings) {
    this.fold = fold;
    this.rewriter = rewriter;
    this.spellings = spellings;
    fold.kept.forEach(each ->
        Parser.grantIn(each.tree)
            .filter(grant -> !grant.revoke() && grant.reach() != Ddl.Reach.ONE)
            .ifPresent(grant -> bulk.put(each, grant)));
  }

  static void pin(Fold fold, Rewriter rewriter, Spellings spellings) {
    var grants = new BulkGrants(fold, rewriter, spellings);
    List<FoldedDefinition> pinned =
        fold.kept.stream().flatMap(each -> grants.pinned(each).stream()).toList();
    fold.kept.clear();
    fold.kept.addAll(pinned);
  }

  private List<FoldedDefinition> pinned(FoldedDefinition statement) {
    Ddl.Grant grant = bulk.get(statement);
    if (grant == null) {
      return List.of(statement);
    }
    ObjectId container = statement.scope.resolve(grant.target());
    List<FoldedDefinition> inside =
        fold.objects().stream()
            .filter(
                object -> object.is(grant.kind()) && object.id().orElseThrow().isWithin(container))
            .toList();
    List<FoldedDefinition> twins =
        bulk.keySet().stream().filter(other -> givesAsMuch(other, statement)).toList();
    List<FoldedDefinition> missed =
        inside.stream()
            .filter(object ->
                !reaches(statement, object)
                    && twins.stream().noneMatch(twin -> reaches(twin, object)))
            .toList();
    if (missed.isEmpty()) {
      return List.of(statement);
    } else if (grant.reach() == Ddl.Reach.FUTURE) {
      missed.forEach(object ->
          statement.above +=
              ImportNotes.AFTER + " " + spellings.fullName(object.id().orElseThrow()) + "\n");
      return List.of(statement);
    }
    fold.notes.add(
        statement.origin.remark(
            "This grant is imported as one for each object that the scripts had made by then, since"
                + " it did not cover "
                + missed.getFirst().id().orElseThrow().name()
                + "."));
    return inside.stream()
        .filter(object -> reaches(statement, object))
        .map(object -> rewriter.grantOn(object, statement))
        .toList();
  }

  /** Scripts that have no fixed turn are taken to be run so that the grant covers everything. */
  private boolean reaches(FoldedDefinition grant, FoldedDefinition object) {
    OriginalScript script = grant.origin.script();
    boolean inOrder =
        script == object.origin.script() || (script.ordered() && object.origin.script().ordered());
    return !inOrder
        || object.turn < grant.turn == (requireNonNull(bulk.get(grant)).reach() == Ddl.Reach.ALL);
  }

  private boolean givesAsMuch(FoldedDefinition other, FoldedDefinition statement) {
    Ddl.Grant twin = requireNonNull(bulk.get(other));
    Ddl.Grant grant = requireNonNull(bulk.get(statement));
    return twin.kind() == grant.kind()
        && twin.role().last().equals(grant.role().last())
        && twin.privileges().containsAll(grant.privileges())
        && statement.scope.resolve(grant.target()).isWithin(other.scope.resolve(twin.target()));
  }
}
