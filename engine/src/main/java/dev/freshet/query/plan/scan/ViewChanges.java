package dev.freshet.query.plan.scan;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Change;
import dev.freshet.storage.RowVisitor;
import dev.freshet.storage.SelectedRows;
import dev.freshet.storage.TableData;
import dev.freshet.storage.TableView;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a stream, or of CHANGES, on a view.
 *
 * <p>A row of the view can have changed only if one of the base rows behind it did. So the view is
 * evaluated at both ends once for each of its scans, with that scan reading only its changed rows,
 * and the results are compared by identity, which the view's plan gives as a last column.
 */
public record ViewChanges(
    Plan view,
    int width,
    boolean hasBranches,
    List<TableData> scans,
    Execution.Cell<Pass> pass,
    Function<Execution, ChangeWindow> window)
    implements Plan {

  private static final int NO_FOCUS = -1;

  /** One evaluation of the view. The focus is the scan that reads only changed rows. */
  public record Pass(ChangeWindow window, boolean atStart, int focus) {
    /** The commit as of which the scans without the focus read. */
    long commit() {
      return atStart || window.appendOnly() ? window.from() : window.to();
    }

    boolean addsInserts() {
      return window.appendOnly() && !atStart;
    }
  }

  /**
   * A table under the view. Each row ends in its identity. Outside a pass it is read as it is now.
   */
  public record Scan(
      TableData table,
      RowReader shape,
      int number,
      Execution.Cell<Pass> pass,
      Narrowings narrowings)
      implements Plan {
    @Override
    public List<@Nullable Object[]> rows(Execution execution) {
      Pass current = execution.get(pass);
      List<@Nullable Object[]> rows = new ArrayList<>();
      RowVisitor collect = (row, stored) -> rows.add(read(row.id(), stored, execution));
      if (narrowings.applyTo(table) && !hasFocus(current)) {
        execution.countRead(table, visitSelected(current, collect, execution));
        return rows;
      } else if (current == null) {
        execution.transaction().view(table).readRows(collect);
      } else {
        visit(current, collect);
      }
      execution.countRead(table, rows.size());
      return rows;
    }

    @Override
    public Plan narrowedBy(Narrowing narrowing) {
      return new Scan(table, shape, number, pass, narrowings.with(narrowing, shape));
    }

    @Override
    public boolean hasFewRows(Execution execution) {
      return narrowings.leaveFew() || hasFocus(execution.get(pass));
    }

    @Override
    public Optional<Follower> follower(FollowedTables tables) {
      return Optional.of(
          tables.follow(table, (row, stored) -> read(row.id(), stored, tables.now())));
    }

    private boolean hasFocus(@Nullable Pass current) {
      return current != null && current.focus() == number;
    }

    /** Gives how many rows there are, with those that it leaves out. */
    private int visitSelected(@Nullable Pass current, RowVisitor collect, Execution execution) {
      TableView view =
          current == null ? execution.transaction().view(table) : table.at(current.commit());
      SelectedRows selected = narrowings.select(view, shape, execution);
      NavigableMap<Long, Change> byId = new TreeMap<>();
      RowVisitor keep = (row, stored) -> byId.put(row.id(), new Change(row, null, stored));
      selected.read(keep);
      int[] count = {view.rowCount()};
      if (current != null && current.addsInserts()) {
        table.forEachInsert(
            current.window().from(),
            current.window().to(),
            (row, stored) -> {
              count[0]++;
              keep.visit(row, stored);
            });
      }
      byId.values().forEach(found -> collect.visit(found.row(), requireNonNull(found.after())));
      return count[0];
    }

    private @Nullable Object[] read(long id, @Nullable Object[] stored, Execution execution) {
      @Nullable Object[] values = execution.read(stored, shape.read(stored, 1));
      values[values.length - 1] = id;
      return values;
    }

    private void visit(Pass current, RowVisitor collect) {
      ChangeWindow window = current.window();
      if (current.focus() != number) {
        table.forEachRowAt(current.commit(), collect);
      } else if (!window.appendOnly()) {
        for (Change change : table.netChanges(window.from(), window.to())) {
          @Nullable Object[] image = current.atStart() ? change.before() : change.after();
          if (image != null) {
            collect.visit(change.row(), image);
          }
        }
      }
      if (current.addsInserts()) {
        table.forEachInsert(window.from(), window.to(), collect);
      }
    }
  }

  /** A branch of a UNION ALL, whose scans have the numbers from one up to another. */
  public record Branch(Plan plan, int from, int to) {
    boolean holds(int scan) {
      return from <= scan && scan < to;
    }

    Branch narrowedBy(Narrowing narrowing) {
      return new Branch(plan.narrowedBy(narrowing), from, to);
    }
  }

  /** A UNION ALL under the view. A branch is left out when the other one has the focus. */
  public record Union(Branch left, Branch right, Execution.Cell<Pass> pass) implements Plan {
    @Override
    public List<@Nullable Object[]> rows(Execution execution) {
      Pass current = execution.get(pass);
      int focus = current == null ? NO_FOCUS : current.focus();
      List<@Nullable Object[]> rows = new ArrayList<>();
      if (!right.holds(focus)) {
        rows.addAll(left.plan().rows(execution));
      }
      if (!left.holds(focus)) {
        rows.addAll(right.plan().rows(execution));
      }
      return rows;
    }

    @Override
    public Plan narrowedBy(Narrowing narrowing) {
      return new Union(left.narrowedBy(narrowing), right.narrowedBy(narrowing), pass);
    }

    @Override
    public boolean hasFewRows(Execution execution) {
      return left.plan().hasFewRows(execution) || right.plan().hasFewRows(execution);
    }

    @Override
    public Optional<Follower> follower(FollowedTables tables) {
      return left.plan()
          .follower(tables)
          .flatMap(first -> right.plan().follower(tables).map(first::plus));
    }
  }

  /** The identity of a row in a branch of a UNION ALL. Its top byte tells the branch. */
  public static Operand identityInBranch(Operand identity, long branch) {
    return new Operand(
        SqlType.INTEGER,
        (row, environment) -> {
          long inner = (Long) requireNonNull(identity.evaluate(row, environment));
          long tag = 3 * (inner >>> ChangeRows.BELOW_BRANCH) + branch;
          return (tag << ChangeRows.BELOW_BRANCH)
              | (ChangeRows.scramble(ChangeRows.scramble(inner) ^ branch) >>> Byte.SIZE);
        });
  }

  /** The identity of a row that comes from rows with these identities. */
  public static Operand identityOf(List<Operand> parts) {
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    return new Operand(
        SqlType.INTEGER,
        (row, environment) -> {
          long identity = 0;
          for (Operand part : parts) {
            identity =
                ChangeRows.scramble(
                    identity ^ (Long) requireNonNull(part.evaluate(row, environment)));
          }
          return identity;
        });
  }

  @Override
  public List<@Nullable Object[]> rows(Execution execution) {
    ChangeWindow stretch = window.apply(execution);
    Map<Long, @Nullable Object[]> before = new LinkedHashMap<>();
    Map<Long, @Nullable Object[]> after = new LinkedHashMap<>();
    if (stretch.initialRows()) {
      evaluate(new Pass(stretch, true, NO_FOCUS), after, execution);
    } else {
      for (int scan = 0; scan < scans.size(); scan++) {
        if (!scans.get(scan).commits(stretch.from(), stretch.to()).isEmpty()) {
          evaluate(new Pass(stretch, false, scan), after, execution);
          if (!stretch.appendOnly()) {
            evaluate(new Pass(stretch, true, scan), before, execution);
          }
        }
      }
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    var changes = new ChangeRows(width, hasBranches, execution, rows::add);
    before.forEach((identity, row) -> changes.add(identity, row, after.remove(identity)));
    after.forEach((identity, row) -> changes.add(identity, null, row));
    return rows;
  }

  private void evaluate(
      Pass current, Map<Long, @Nullable Object[]> byIdentity, Execution execution) {
    execution.set(pass, current);
    for (@Nullable Object[] row : view.rows(execution)) {
      byIdentity.put((Long) requireNonNull(row[width]), row);
    }
  }
}
