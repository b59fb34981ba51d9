package dev.freshet.importing.fold;

import dev.freshet.catalog.ObjectId;
import dev.freshet.project.OriginalScript;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The grants and ALTERs that stay statements of their own. They share the fate of their object. */
final class Attachments {
  private final SequencedSet<FoldedDefinition> kept;
  private final Rewriter rewriter;
  private final Index<List<String>, FoldedDefinition> byName = new Index<>();

  Attachments(SequencedSet<FoldedDefinition> kept, Rewriter rewriter) {
    this.kept = kept;
    this.rewriter = rewriter;
  }

  /** The one object that a statement grants on or alters. */
  static Optional<Ddl.Target> targetOf(Statement statement) {
    return statement instanceof Ddl.Alter alter
        ? Optional.of(alter.target())
        : Parser.grantIn(statement)
            .filter(grant -> grant.reach() == Ddl.Reach.ONE)
            .map(Ddl.Grant::target);
  }

  /** Must be told of each statement that is kept, and again once it names something else. */
  void note(FoldedDefinition statement) {
    if (targetOf(statement.tree).isPresent()) {
      statement.references().forEach(use -> byName.add(use.target().parts(), statement));
    }
  }

  List<FoldedDefinition> of(ObjectId id) {
    return byName
        .find(id.parts(), kept::contains)
        .filter(each ->
            !(each.tree instanceof Create)
                && each.references().stream()
                    .anyMatch(use -> use.target().parts().equals(id.parts())))
        .filter(each ->
            targetOf(each.tree)
                .map(target -> FoldedDefinition.idOf(target, each.scope))
                .filter(id::equals)
                .isPresent())
        .toList();
  }

  boolean hasAlters(ObjectId id) {
    return of(id).stream().anyMatch(each -> each.tree instanceof Ddl.Alter);
  }

  /** Removes the ALTERs of an object that pass a test, and gives whether there were any. */
  boolean removeAlters(ObjectId id, Predicate<Alteration> test) {
    List<FoldedDefinition> found =
        of(id).stream()
            .filter(each ->
                each.tree instanceof Ddl.Alter alter && alter.alterations().stream().allMatch(test))
            .toList();
    found.forEach(kept::remove);
    return !found.isEmpty();
  }

  /** An object that is made anew has none of these, but for grants that it copies. */
  void forget(ObjectId id, boolean copiesGrants, OriginalScript script) {
    of(id).stream()
        .filter(each -> script.ordered() || each.origin.script() == script)
        .filter(each -> !(copiesGrants && !(each.tree instanceof Ddl.Alter)))
        .forEach(kept::remove);
  }

  void follow(Map<ObjectId, ObjectId> names) {
    Map<FoldedDefinition, ObjectId> moved = new LinkedHashMap<>();
    names.forEach((from, to) -> of(from).forEach(each -> moved.put(each, to)));
    moved.forEach(rewriter::retarget);
    moved.keySet().forEach(this::note);
  }

  /** Gives a column its new name in the ALTERs of its table, or with none drops those about it. */
  void followColumn(ObjectId table, Identifier column, @Nullable String newName) {
    for (FoldedDefinition each : of(table)) {
      if (each.tree instanceof Ddl.Alter && !rewriter.renameColumn(each, column, newName)) {
        kept.remove(each);
      }
    }
  }
}
