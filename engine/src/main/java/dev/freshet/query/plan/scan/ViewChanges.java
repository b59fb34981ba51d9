package dev.freshet.query.plan.scan;

import static java.util.Objects.requireNonNull;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowByRow;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Change;
import dev.freshet.storage.RowVisitor;
import dev.freshet.storage.TableData;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  public record Pass(ChangeWindow window, boolean atStart, int focus) {}

  /**
   * A table under the view. Each row ends in its identity. Outside a pass it is read as it is now.
   */
  public record Scan(TableData table, RowReader shape, int number, Execution.Cell<Pass> pass)
      implements Plan {
    @Override
    public List<@Nullable Object[]> rows(Execution execution) {
      Pass current = execution.get(pass);
      List<@Nullable Object[]> rows = new ArrayList<>();
      RowVisitor collect = (row, stored) -> rows.add(read(row.id(), stored, execution));
      if (current == null) {
        execution.transaction().view(table).readRows(collect);
      } else {
        visit(current, collect);
      }
      execution.countRead(table, rows.size());
      return rows;
    }

    @Override
    public Optional<RowByRow> rowByRow() {
      return Optional.of(new RowByRow(table, this::read));
    }

    private @Nullable Object[] read(long id, @Nullable Object[] stored, Execution execution) {
      @Nullable Object[] values = execution.read(stored, shape.read(stored, 1));
      values[values.length - 1] = id;
      return values;
    }

    private void visit(Pass current, RowVisitor collect) {
      ChangeWindow window = current.window();
      if (current.focus() != number) {
        table.forEachRowAt(
            current.atStart() || window.appendOnly() ? window.from() : window.to(), collect);
      } else if (!window.appendOnly()) {
        for (Change change : table.netChanges(window.from(), window.to())) {
          @Nullable Object[] image = current.atStart() ? change.before() : change.after();
          if (image != null) {
            collect.visit(change.row(), image);
          }
        }
      }
      if (window.appendOnly() && !current.atStart()) {
        table.forEachInsert(window.from(), window.to(), collect);
      }
    }
  }

  /** A branch of a UNION ALL, whose scans have the numbers from one up to another. */
  public record Branch(Plan plan, int from, int to) {
    boolean holds(int scan) {
      return from <= scan && scan < to;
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
