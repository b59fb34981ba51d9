package dev.freshet.importing;

import dev.freshet.account.Account;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.importing.fold.Fold;
import dev.freshet.importing.fold.Rewriter;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the schema in which the scripts were meant to start. They seldom say, since a worksheet or
 * a deployment tool sets it, so it is the one that leaves the fewest names unresolved.
 */
final class HomeSchema {
  private static final int MOST_TRIED = 6;

  /** How many scripts all the tries may fold between them. */
  private static final int MOST_FOLDED = 20_000;

  private HomeSchema() {}

  /** Where no object lives in the usual database, no name is taken to mean something there. */
  static Fold bestFold(List<List<ScriptStatement>> scripts, Rewriter rewriter, Scope usual) {
    Fold best = tightestFold(scripts, rewriter, usual);
    List<ObjectId> ids =
        best.objects().stream()
            .flatMap(each -> each.id().stream())
            .filter(id -> id.parts().size() > 1)
            .toList();
    if (!best.home().database().equals(Account.DATABASE)
        || ids.isEmpty()
        || ids.stream().anyMatch(id -> id.parts().getFirst().equals(Account.DATABASE))
        || best.kept.stream()
            .flatMap(each -> each.references().stream())
            .map(Reference::target)
            .noneMatch(id ->
                id.parts().size() > 1
                    && id.family() != ObjectKind.FUNCTION
                    && id.parts().getFirst().equals(Account.DATABASE))) {
      return best;
    }
    ObjectId first =
        ids.stream().max(Comparator.comparingInt(id -> id.parts().size())).orElseThrow();
    return new Fold(
        scripts,
        rewriter,
        new Scope(first.parts().get(0), first.parts().get(1), usual.role(), null),
        false);
  }

  private static Fold tightestFold(
      List<List<ScriptStatement>> scripts, Rewriter rewriter, Scope usual) {
    Fold best = new Fold(scripts, rewriter, usual, false);
    SequencedSet<Scope> candidates = candidates(best, usual);
    if (candidates.isEmpty()) {
      return best;
    }
    return Stream.concat(
            Stream.of(best, new Fold(scripts, rewriter, usual, true)),
            candidates.stream()
                .limit(Math.clamp(MOST_FOLDED / scripts.size(), 1, MOST_TRIED))
                .map(home -> new Fold(scripts, rewriter, home, false)))
        .min(
            Comparator.comparingInt(HomeSchema::looseEnds)
                .thenComparingLong(fold -> -mentions(fold.home(), scripts)))
        .orElseThrow();
  }

  private static int looseEnds(Fold fold) {
    return unresolved(fold).size() + fold.foreignAlters() + foreignParents(fold).size();
  }

  /** How many statements name a schema, in the scripts that do not say where they run. */
  private static long mentions(Scope home, List<List<ScriptStatement>> scripts) {
    return scripts.stream()
        .filter(
            script -> script.stream().noneMatch(each -> each.statement() instanceof Command.Use))
        .flatMap(List::stream)
        .map(passage -> passage.text().toUpperCase(Locale.ROOT))
        .filter(text -> text.contains(home.database()) && text.contains(home.schema()))
        .count();
  }

  /** Where a name that means nothing, or an object of that name, lives. */
  private static SequencedSet<Scope> candidates(Fold fold, Scope usual) {
    SequencedSet<Scope> candidates = new LinkedHashSet<>();
    Map<String, ObjectId> byName = new HashMap<>();
    fold.objects().forEach(each -> each.id().ifPresent(id -> byName.putIfAbsent(id.name(), id)));
    for (ObjectId wanted : unresolved(fold)) {
      ObjectId namesake = byName.get(wanted.name());
      for (ObjectId id : namesake == null ? List.<ObjectId>of() : List.of(wanted, namesake)) {
        candidates.add(usual.inside(id));
        candidates.add(new Scope(id.parts().getFirst(), usual.schema(), usual.role(), null));
      }
    }
    foreignParents(fold).forEach(parent -> candidates.add(usual.inside(parent)));
    candidates.remove(usual);
    return candidates;
  }

  /** The parents that are not in their child's schema, where they must be. */
  private static List<ObjectId> foreignParents(Fold fold) {
    return fold.objects().stream()
        .flatMap(task ->
            task.references().stream()
                .filter(use -> use.use() == Reference.Use.AFTER)
                .map(Reference::target)
                .filter(
                    parent -> !parent.container().equals(task.id().flatMap(ObjectId::container))))
        .toList();
  }

  private static List<ObjectId> unresolved(Fold fold) {
    Set<List<String>> defined = new HashSet<>();
    fold.objects().forEach(each -> each.id().ifPresent(id -> defined.add(id.parts())));
    return fold.kept.stream()
        .flatMap(each -> each.references().stream())
        .map(Reference::target)
        .filter(id -> id.family().livesInSchema() && id.family() != ObjectKind.FUNCTION)
        .filter(id -> !defined.contains(id.parts()))
        .distinct()
        .toList();
  }

  /** The schema that most of the objects live in, which spares the files most USE statements. */
  static Scope busiest(Fold fold, Spellings spellings) {
    Scope home = fold.home();
    Map<Scope, Integer> counts = new LinkedHashMap<>();
    fold.objects().stream()
        .flatMap(each -> each.id().stream())
        .filter(
            id -> id.family().livesInSchema() && !spellings.fullName(id.named("X")).contains("{{"))
        .forEach(id -> counts.merge(home.inside(id), 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(new Scope(Account.DATABASE, Account.SCHEMA, home.role(), null));
  }
}
