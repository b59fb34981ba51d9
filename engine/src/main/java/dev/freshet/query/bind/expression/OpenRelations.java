package dev.freshet.query.bind.expression;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.Analysis.Output;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds against relations of which not all columns are known. Such a relation has one column called
 * {@code *} that stands for the unlisted ones, and passes through stars as any other does.
 */
public final class OpenRelations {
  private OpenRelations() {}

  /**
   * In place of a relation that could not be bound, if that is tolerated. It has no rows, and any
   * column.
   */
  public static BoundRelation unknown(
      SqlException error, List<String> qualifier, QueryContext context) {
    if (context.tracking() != null) {
      throw error;
    }
    context.binding().tolerate(error);
    return new BoundRelation(
        _ -> new ArrayList<>(),
        ColumnScope.of(qualifier, List.of(new Result.Heading(ColumnId.UNLISTED, SqlType.NULL))));
  }

  /** The unlisted column that a name could mean, or null if no relation in reach is open. */
  static @Nullable Field column(ColumnScope scope, List<String> name, Binding binding) {
    if (!binding.isTolerant()) {
      return null;
    }
    List<String> qualifier = name.subList(0, name.size() - 1);
    List<Field> open =
        scope.fields().stream()
            .filter(field -> field.standsForUnlisted() && field.isReachedBy(qualifier))
            .toList();
    if (open.isEmpty()) {
      return null;
    }
    guessColumn(open.stream().map(Field::term).toList(), name.getLast(), binding);
    List<Term> meanings =
        open.stream().map(field -> field.term().unlistedColumn(name.getLast())).toList();
    Field first = open.getFirst();
    return first
        .renamed(first.qualifier(), name.getLast())
        .withTerm(
            open.size() == 1 ? meanings.getFirst() : new Term.Choice(meanings, SqlType.NULL, null));
  }

  /** The scope with those of some names that it lacks, as far as it is open. */
  public static ColumnScope having(
      ColumnScope scope, List<String> qualifier, List<Identifier> names, Binding binding) {
    if (!binding.isTolerant()) {
      return scope;
    }
    List<Field> fields = new ArrayList<>(scope.fields());
    for (Identifier name : names) {
      if (scope.visible(qualifier).stream().noneMatch(field -> field.name().equals(name.text()))) {
        List<String> full = Stream.concat(qualifier.stream(), Stream.of(name.text())).toList();
        Optional.ofNullable(column(scope, full, binding)).ifPresent(fields::add);
      }
    }
    return new ColumnScope(fields, scope.width());
  }

  /** Notes that one of the relations that some stars stand for must have a column. */
  public static void guessColumn(List<Term> stars, String name, Binding binding) {
    binding.recorder().guess(new Analysis.HasColumn(name, relationsOf(stars)));
  }

  /**
   * Lines up two lists of columns that must match, of which one at least is open.
   *
   * @return for each of the first, its partner's position in the second, or -1 if that is unsure
   */
  public static List<Integer> lineUp(
      List<Output> first, boolean firstIsRead, List<Output> second, Binding binding) {
    int before = listedInBoth(first, second);
    int after =
        listedInBoth(
            first.subList(before, first.size()).reversed(),
            second.subList(before, second.size()).reversed());
    List<Output> firstRest = first.subList(before, first.size() - after);
    List<Output> secondRest = second.subList(before, second.size() - after);
    guessLayout(firstRest, firstIsRead, secondRest, binding);
    guessLayout(secondRest, true, firstRest, binding);
    return IntStream.range(0, first.size())
        .map(
            i -> i < before ? i : i >= first.size() - after ? i - first.size() + second.size() : -1)
        .boxed()
        .toList();
  }

  private static int listedInBoth(List<Output> first, List<Output> second) {
    int count = 0;
    while (count < Math.min(first.size(), second.size())
        && !first.get(count).standsForUnlisted()
        && !second.get(count).standsForUnlisted()) {
      count++;
    }
    return count;
  }

  private static void guessLayout(
      List<Output> side, boolean isRead, List<Output> others, Binding binding) {
    if (side.size() == 1 && side.getFirst().standsForUnlisted()) {
      for (ObjectId relation : relationsOf(List.of(side.getFirst().value()))) {
        binding.recorder().guess(new Analysis.LinesUpWith(relation, List.copyOf(others), isRead));
      }
    }
  }

  private static List<ObjectId> relationsOf(List<Term> stars) {
    return Term.partsOf(stars).stream()
        .flatMap(part ->
            part instanceof Term.Column column && column.definition() == null
                ? Stream.of(column.id().object())
                : Stream.empty())
        .distinct()
        .toList();
  }
}
