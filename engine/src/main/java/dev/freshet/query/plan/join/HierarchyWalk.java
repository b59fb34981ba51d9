package dev.freshet.query.plan.join;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Lookup;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * CONNECT BY, depth first. A row of the result is one of the input, then its level, and then the
 * row of the result that is its parent.
 *
 * @param keys of a child, which must equal the {@code priorKeys} that its parent gives
 * @param linksByRowsAlone whether the tests ignore the level and the path, so a loop never ends
 */
public record HierarchyWalk(
    Join.Input input,
    List<Operand> startTests,
    List<Operand> keys,
    List<Operand> priorKeys,
    List<Operand> tests,
    boolean linksByRowsAlone)
    implements Plan {
  private static final int MOST_LEVELS = 100_000;

  /** A row on the path from the root, and the rows that may yet be its children. */
  private record Step(
      @Nullable Object[] source, @Nullable Object[] row, Iterator<@Nullable Object[]> candidates) {}

  /** The parent of a row of the result whose input columns take so many slots. */
  public static @Nullable Object @Nullable [] parentOf(@Nullable Object[] row, int inputWidth) {
    return row[inputWidth + 1] instanceof Object[] parent ? parent : null;
  }

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    // Copies, since a plan may give one array twice, and a loop is found by identity.
    List<@Nullable Object[]> sources = new ArrayList<>();
    for (@Nullable Object[] row : input.plan().rows(execution)) {
      sources.add(execution.carry(row, row.clone()));
    }
    Lookup children = keys.isEmpty() ? _ -> sources : Lookup.hashing(sources, keys, execution);
    List<@Nullable Object[]> result = new ArrayList<>();
    for (@Nullable Object[] source : sources) {
      @Nullable Object[] root = placed(source, 1, null);
      if (RowOperations.allHold(startTests, root, execution)) {
        result.add(execution.carry(source, root));
        descend(step(source, root, children, execution), children, result, execution);
      }
    }
    return result;
  }

  private void descend(
      Step root, Lookup children, List<@Nullable Object[]> result, Execution execution) {
    Deque<Step> path = new ArrayDeque<>(List.of(root));
    Set<Object> onPath = Collections.newSetFromMap(new IdentityHashMap<>());
    onPath.add(root.source());
    while (!path.isEmpty()) {
      Step parent = path.getFirst();
      execution.checkSize(result.size());
      if (!parent.candidates().hasNext()) {
        onPath.remove(path.pop().source());
        continue;
      }
      @Nullable Object[] source = parent.candidates().next();
      @Nullable Object[] row = placed(source, path.size() + 1, parent.row());
      if (RowOperations.allHold(tests, row, execution)) {
        if (!onPath.add(source) && linksByRowsAlone) {
          throw SqlException.unsupported("a CONNECT BY over rows that form a loop")
              .withHint("A row is its own ancestor, so in Snowflake the query would never end.");
        } else if (path.size() == MOST_LEVELS) {
          throw SqlException.unsupported("a CONNECT BY of more than " + MOST_LEVELS + " levels")
              .withHint("Check that its condition ends the descent.");
        }
        result.add(execution.carry(parent.row(), execution.carry(source, row)));
        path.push(step(source, row, children, execution));
      }
    }
  }

  private Step step(
      @Nullable Object[] source, @Nullable Object[] row, Lookup children, Execution execution) {
    Object key = RowOperations.matchKey(priorKeys, placed(Execution.NO_ROW, 0, row), execution);
    return new Step(
        source, row, key == null ? Collections.emptyIterator() : children.find(key).iterator());
  }

  private @Nullable Object[] placed(
      @Nullable Object[] source, long level, @Nullable Object @Nullable [] parent) {
    @Nullable Object[] row = RowOperations.resized(source, input.width() + 2);
    row[input.width()] = level;
    row[input.width() + 1] = parent;
    return row;
  }
}
