package dev.freshet.query.plan.join;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.Filter;
import dev.freshet.query.plan.Lookup;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.sql.tree.Relation.JoinKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins two inputs: through a hash or an index where it can, and else pair by pair. */
public final class Join implements Plan {
  /** Up to this many rows, reading a table costs no more than probing it. */
  private static final int SMALL_TABLE = 64;

  private final JoinKind kind;
  private final Input left;
  private final Input right;
  private final List<Conjunct> conditions;
  private final List<Operand> leftKeys = new ArrayList<>();
  private final List<Operand> rightKeys = new ArrayList<>();
  private final List<Operand> otherTests = new ArrayList<>();

  /** One side, and the width of its rows. */
  public record Input(Plan plan, int width) {}

  public Join(JoinKind kind, Input left, Input right, List<Conjunct> conditions) {
    this.kind = kind == JoinKind.CROSS ? JoinKind.INNER : kind;
    this.left = left;
    this.right = right;
    this.conditions = conditions;
    for (Conjunct condition : conditions) {
      List<Conjunct.Side> sides =
          condition.oriented(
              usage -> usage.isWithin(0, left.width()),
              usage -> usage.isWithin(left.width(), Integer.MAX_VALUE));
      if (sides.isEmpty()) {
        otherTests.add(condition.test());
      } else {
        leftKeys.add(sides.getFirst().value());
        rightKeys.add(onRightRow(sides.getLast().value(), left.width()));
      }
    }
  }

  /** Moves the tests of a WHERE into the join, since a comma join has its conditions there. */
  @Override
  public Plan where(List<Conjunct> tests) {
    if (kind == JoinKind.RIGHT || kind == JoinKind.FULL) {
      return Plan.super.where(tests);
    }
    List<Conjunct> onLeft = new ArrayList<>();
    List<Conjunct> others = new ArrayList<>();
    for (Conjunct test : tests) {
      (test.usage().isWithin(0, left.width()) ? onLeft : others).add(test);
    }
    var filtered = new Input(left.plan().where(onLeft), left.width());
    if (kind == JoinKind.INNER) {
      return new Join(
          kind, filtered, right, Stream.concat(conditions.stream(), others.stream()).toList());
    }
    Plan join = new Join(kind, filtered, right, conditions);
    return others.isEmpty() ? join : new Filter(join, others.stream().map(Conjunct::test).toList());
  }

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    if (kind == JoinKind.FULL) {
      return fullJoin(execution);
    }
    boolean fromRight = kind == JoinKind.RIGHT || (kind == JoinKind.INNER && leftIsBetterProbed());
    List<@Nullable Object[]> drivers = (fromRight ? right : left).plan().rows(execution);
    if (drivers.isEmpty()) {
      return drivers;
    }
    Lookup probed =
        fromRight
            ? lookup(left.plan(), leftKeys, execution)
            : lookup(right.plan(), rightKeys, execution);
    return pair(drivers, probed, fromRight, null, execution);
  }

  private boolean leftIsBetterProbed() {
    return !leftKeys.isEmpty()
        && left.plan().isIndexedBy(leftKeys)
        && left.plan().indexedRows() > Math.max(SMALL_TABLE, right.plan().indexedRows());
  }

  private List<@Nullable Object[]> fullJoin(Execution execution) {
    List<@Nullable Object[]> rightRows = right.plan().rows(execution);
    Set<Object> matched = Collections.newSetFromMap(new IdentityHashMap<>());
    List<@Nullable Object[]> joined =
        pair(
            left.plan().rows(execution),
            lookup(_ -> rightRows, rightKeys, execution),
            false,
            matched,
            execution);
    for (@Nullable Object[] row : rightRows) {
      if (!matched.contains(row)) {
        joined.add(execution.carry(row, RowOperations.concat(new Object[left.width()], row)));
      }
    }
    return joined;
  }

  private List<@Nullable Object[]> pair(
      List<@Nullable Object[]> drivers,
      Lookup probed,
      boolean fromRight,
      @Nullable Set<Object> matched,
      Execution execution) {
    List<Operand> keys = fromRight ? rightKeys : leftKeys;
    @Nullable Object[] padding = new Object[(fromRight ? left : right).width()];
    List<@Nullable Object[]> joined = new ArrayList<>(drivers.size());
    for (@Nullable Object[] driver : drivers) {
      int before = joined.size();
      Object key = RowOperations.matchKey(keys, driver, execution);
      if (key != null) {
        for (@Nullable Object[] candidate : probed.find(key)) {
          @Nullable Object[] row =
              fromRight
                  ? RowOperations.concat(candidate, driver)
                  : RowOperations.concat(driver, candidate);
          if (RowOperations.allHold(otherTests, row, execution)) {
            joined.add(execution.carry(candidate, execution.carry(driver, row)));
            if (matched != null) {
              matched.add(candidate);
            }
          }
        }
      }
      if (joined.size() == before && kind != JoinKind.INNER) {
        joined.add(
            execution.carry(
                driver,
                fromRight
                    ? RowOperations.concat(padding, driver)
                    : RowOperations.concat(driver, padding)));
      }
      execution.checkSize(joined.size());
    }
    return joined;
  }

  private static Lookup lookup(Plan plan, List<Operand> keys, Execution execution) {
    if (!keys.isEmpty()) {
      return plan.lookup(execution, keys);
    }
    List<@Nullable Object[]> all = plan.rows(execution);
    return _ -> all;
  }

  /** An operand that was bound to the joined row, made to read a row of the right side alone. */
  private static Operand onRightRow(Operand operand, int leftWidth) {
    if (operand.evaluator() instanceof Operand.Slot(int index)) {
      return Operand.slot(operand.type(), index - leftWidth);
    }
    @Nullable Object[] padding = new Object[leftWidth];
    return new Operand(
        operand.type(),
        (row, environment) -> operand.evaluate(RowOperations.concat(padding, row), environment));
  }
}
