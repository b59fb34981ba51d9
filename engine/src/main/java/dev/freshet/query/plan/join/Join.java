package dev.freshet.query.plan.join;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.Filter;
import dev.freshet.query.plan.Lookup;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.sql.tree.Relation.JoinKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins two inputs: through a hash or an index where it can, and else pair by pair. */
public final class Join implements Plan {
  /** Up to this many rows, reading a table costs no more than probing it. */
  private static final int SMALL_TABLE = 64;

  private static final int KEYS_AT_ONCE = 32;

  private final JoinKind kind;
  private final Input leftInput;
  private final Input rightInput;
  private final List<Conjunct> conditions;
  private final JoinSide left;
  private final JoinSide right;
  private final List<Operand> otherTests = new ArrayList<>();

  /** One side, and the width of its rows. */
  public record Input(Plan plan, int width) {
    private Input narrowedBy(Narrowing narrowing, int offset) {
      return new Input(narrowing.within(offset, width).map(plan::narrowedBy).orElse(plan), width);
    }
  }

  public Join(JoinKind kind, Input left, Input right, List<Conjunct> conditions) {
    this.kind = kind == JoinKind.CROSS ? JoinKind.INNER : kind;
    this.leftInput = left;
    this.rightInput = right;
    this.conditions = conditions;
    List<Operand> leftKeys = new ArrayList<>();
    List<Operand> rightKeys = new ArrayList<>();
    for (Conjunct condition : conditions) {
      List<Conjunct.Side> sides =
          condition.oriented(
              usage -> usage.isWithin(0, left.width()),
              usage -> usage.isWithin(left.width(), Integer.MAX_VALUE));
      if (sides.isEmpty()) {
        otherTests.add(condition.test());
      } else {
        leftKeys.add(sides.getFirst().value());
        rightKeys.add(sides.getLast().value());
      }
    }
    this.left =
        JoinSide.of(left, 0, kind == JoinKind.LEFT || kind == JoinKind.FULL, leftKeys, conditions);
    this.right =
        JoinSide.of(
            right,
            left.width(),
            kind == JoinKind.RIGHT || kind == JoinKind.FULL,
            rightKeys,
            conditions);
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
    var filtered = new Input(leftInput.plan().where(onLeft), left.width());
    if (kind == JoinKind.INNER) {
      return new Join(
          kind, filtered, rightInput, Stream.concat(conditions.stream(), others.stream()).toList());
    }
    Plan join = new Join(kind, filtered, rightInput, conditions);
    return others.isEmpty() ? join : new Filter(join, others.stream().map(Conjunct::test).toList());
  }

  /** A side that gets NULLs where it has no match is not narrowed, since that would add rows. */
  @Override
  public Plan narrowedBy(Narrowing narrowing) {
    boolean inner = kind == JoinKind.INNER;
    return new Join(
        kind,
        inner || kind == JoinKind.LEFT ? leftInput.narrowedBy(narrowing, 0) : leftInput,
        inner || kind == JoinKind.RIGHT
            ? rightInput.narrowedBy(narrowing, left.width())
            : rightInput,
        conditions);
  }

  @Override
  public boolean hasFewRows(Execution execution) {
    return startsFromLeft(execution)
        || (kind == JoinKind.INNER && right.plan().hasFewRows(execution));
  }

  private boolean startsFromLeft(Execution execution) {
    return (kind == JoinKind.INNER || kind == JoinKind.LEFT) && left.plan().hasFewRows(execution);
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    if (kind != JoinKind.INNER && kind != JoinKind.LEFT) {
      return Optional.empty();
    }
    tables.lookBack();
    return left.plan()
        .follower(tables)
        .flatMap(ofLeft ->
            right
                .plan()
                .follower(tables)
                .map(ofRight -> new JoinFollower(this, ofLeft, ofRight, tables)));
  }

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    if (kind == JoinKind.FULL) {
      return fullJoin(execution);
    } else if (startsFromLeft(execution)) {
      return rowsFor(left.plan().rows(execution), execution);
    } else if (hasFewRows(execution)) {
      List<@Nullable Object[]> rightRows = right.plan().rows(execution);
      return rowsFor(leftRowsFor(rightRows, execution), rightRows, execution);
    } else if (kind == JoinKind.INNER && left.keys().isEmpty() && left.isLargeWithThresholds()) {
      List<@Nullable Object[]> rightRows = right.plan().rows(execution);
      return rowsFor(left.near(rightRows, right).rows(execution), rightRows, execution);
    }
    boolean fromRight = kind == JoinKind.RIGHT || (kind == JoinKind.INNER && leftIsBetterProbed());
    JoinSide driving = fromRight ? right : left;
    JoinSide probed = fromRight ? left : right;
    List<@Nullable Object[]> drivers = driving.plan().rows(execution);
    return drivers.isEmpty()
        ? drivers
        : pair(
            drivers,
            probed.lookupIn(probed.near(drivers, driving), execution),
            fromRight,
            null,
            execution);
  }

  boolean keepsUnmatched() {
    return kind != JoinKind.INNER;
  }

  /** The joined rows that come from a few rows of the left side. */
  List<@Nullable Object[]> rowsFor(List<@Nullable Object[]> leftRows, Execution execution) {
    return leftRows.isEmpty()
        ? leftRows
        : pair(
            leftRows,
            right.lookupIn(right.matching(leftRows, left), execution),
            false,
            null,
            execution);
  }

  /** The joined rows that come from some rows of each side. */
  List<@Nullable Object[]> rowsFor(
      List<@Nullable Object[]> leftRows, List<@Nullable Object[]> rightRows, Execution execution) {
    return leftRows.isEmpty()
        ? leftRows
        : pair(leftRows, right.lookupIn(_ -> rightRows, execution), false, null, execution);
  }

  /** The left side's rows that match a few of the right's, and perhaps others. */
  List<@Nullable Object[]> leftRowsFor(List<@Nullable Object[]> rightRows, Execution execution) {
    return left.matching(rightRows, right).rows(execution);
  }

  private boolean leftIsBetterProbed() {
    return !left.keys().isEmpty()
        && left.plan().isIndexedBy(left.keys())
        && left.plan().indexedRows() > Math.max(SMALL_TABLE, right.plan().indexedRows());
  }

  private List<@Nullable Object[]> fullJoin(Execution execution) {
    List<@Nullable Object[]> rightRows = right.plan().rows(execution);
    Set<Object> matched = Collections.newSetFromMap(new IdentityHashMap<>());
    List<@Nullable Object[]> joined =
        pair(
            left.plan().rows(execution),
            right.lookupIn(_ -> rightRows, execution),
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
    List<Operand> keys = (fromRight ? right : left).keys();
    @Nullable Object[] padding = new Object[(fromRight ? left : right).width()];
    List<@Nullable Object[]> joined = new ArrayList<>(drivers.size());
    @Nullable Object[] nextKeys = {};
    for (int i = 0; i < drivers.size(); i++) {
      if (i % KEYS_AT_ONCE == 0) {
        nextKeys = keysFrom(i, drivers, keys, execution);
        probed.expect(nextKeys);
      }
      @Nullable Object[] driver = drivers.get(i);
      int before = joined.size();
      Object key = nextKeys[i % KEYS_AT_ONCE];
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
      if (joined.size() == before && keepsUnmatched()) {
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

  private static @Nullable Object[] keysFrom(
      int first, List<@Nullable Object[]> rows, List<Operand> keys, Execution execution) {
    @Nullable Object[] found = new Object[Math.min(KEYS_AT_ONCE, rows.size() - first)];
    for (int i = 0; i < found.length; i++) {
      found[i] = RowOperations.matchKey(keys, rows.get(first + i), execution);
    }
    return found;
  }
}
