package dev.freshet.query.plan.scan;

import dev.freshet.query.delta.FollowedTables;
import dev.freshet.query.delta.Follower;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Lookup;
import dev.freshet.query.plan.Narrowing;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowByRow;
import dev.freshet.query.plan.RowReader;
import dev.freshet.query.plan.RowSink;
import dev.freshet.query.plan.StreamingPlan;
import dev.freshet.query.run.Execution;
import dev.freshet.storage.Row;
import dev.freshet.storage.RowVisitor;
import dev.freshet.storage.SelectedRows;
import dev.freshet.storage.TableData;
import dev.freshet.storage.TableView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table as the transaction sees it. For DML, each row ends in a {@link Handle}. */
public record TableScan(
    TableData table, RowReader shape, boolean withHandles, Narrowings narrowings)
    implements StreamingPlan {
  /** Finding this many rows by one key is never worth avoiding. */
  private static final int FEW_WITH_A_KEY = 64;

  /** Leads from a row that was read back to the row to change. */
  public record Handle(Row row, @Nullable Object[] stored) {}

  public TableScan(TableData table, RowReader shape, boolean withHandles) {
    this(table, shape, withHandles, Narrowings.NONE);
  }

  /** The rows that it leaves out count as read, so that a statement's duration stays the same. */
  @Override
  public void forEach(Execution execution, RowSink sink) {
    TableView view = execution.transaction().view(table);
    var batches = new Batches(table, execution, sink);
    RowVisitor reader = (row, stored) -> batches.add(read(row, stored, execution));
    if (withHandles) {
      table.unpack();
    }
    if (narrowings.applyTo(table)) {
      narrowings.select(view, shape, execution).read(reader);
      batches.countUpTo(view.rowCount());
    } else {
      view.readRows(reader);
    }
    batches.flush();
  }

  @Override
  public Plan narrowedBy(Narrowing narrowing) {
    return new TableScan(table, shape, withHandles, narrowings.with(narrowing, shape));
  }

  @Override
  public boolean hasFewRows(Execution execution) {
    return narrowings.leaveFew();
  }

  @Override
  public Optional<RowByRow> rowByRow() {
    return withHandles
        ? Optional.empty()
        : Optional.of(new RowByRow(table, (_, stored, _) -> shape.read(stored, 0)));
  }

  @Override
  public Optional<Follower> follower(FollowedTables tables) {
    return Optional.of(tables.follow(table, (row, stored) -> read(row, stored, tables.now())));
  }

  @Override
  public boolean isIndexedBy(List<Operand> keys) {
    for (int i = 0; i < keys.size(); i++) {
      if (!shape.canIndex(keys.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int indexedRows() {
    return table.rowCount();
  }

  @Override
  public Lookup lookup(Execution execution, List<Operand> keys) {
    if (!isIndexedBy(keys)) {
      return StreamingPlan.super.lookup(execution, keys);
    }
    TableView.Finder finder = execution.transaction().view(table).finder(shape.slotsOf(keys));
    if (narrowings.applyTo(table)) {
      return new NarrowedLookup(this, keys, finder, execution);
    }
    return new IndexLookup(this, finder, execution);
  }

  private @Nullable Object[] read(Row row, @Nullable Object[] stored, Execution execution) {
    @Nullable Object[] values = shape.read(stored, withHandles ? 1 : 0);
    if (withHandles) {
      values[values.length - 1] = new Handle(row, stored);
    }
    return withHandles ? values : execution.read(stored, values);
  }

  private static final class IndexLookup implements Lookup {
    private final TableData table;
    private final TableView.Finder finder;
    private final Execution execution;
    private final List<@Nullable Object[]> found = new ArrayList<>();
    private final RowVisitor collect;

    IndexLookup(TableScan scan, TableView.Finder finder, Execution execution) {
      this.table = scan.table;
      this.finder = finder;
      this.execution = execution;
      this.collect = (row, stored) -> found.add(scan.read(row, stored, execution));
    }

    @Override
    public void expect(@Nullable Object[] keys) {
      finder.prefetch(keys);
    }

    @Override
    public List<@Nullable Object[]> find(Object key) {
      found.clear();
      finder.forEachWith(key, collect);
      execution.countRead(table, found.size());
      return List.copyOf(found);
    }
  }

  /**
   * Uses the index, until the keys have led to more rows than the narrowings leave. It then reads
   * those instead, as when a few shops are joined to the last hour of all their sales.
   */
  private static final class NarrowedLookup implements Lookup {
    private final TableScan scan;
    private final List<Operand> keys;
    private final TableView.Finder finder;
    private final Execution execution;
    private @Nullable SelectedRows selected;
    private @Nullable Lookup hashed;
    private long budget;

    NarrowedLookup(
        TableScan scan, List<Operand> keys, TableView.Finder finder, Execution execution) {
      this.scan = scan;
      this.keys = keys;
      this.finder = finder;
      this.execution = execution;
    }

    @Override
    public List<@Nullable Object[]> find(Object key) {
      int count = finder.count(key);
      execution.countRead(scan.table, count);
      if (hashed == null && count > FEW_WITH_A_KEY) {
        spend(count);
      }
      if (hashed != null) {
        return hashed.find(key);
      }
      List<@Nullable Object[]> found = new ArrayList<>(1);
      finder.forEachWith(key, (row, stored) -> found.add(scan.read(row, stored, execution)));
      return found;
    }

    private void spend(int rows) {
      if (selected == null) {
        selected =
            scan.narrowings.select(execution.transaction().view(scan.table), scan.shape, execution);
        budget = selected.cost();
      }
      budget -= rows;
      if (budget < 0) {
        List<@Nullable Object[]> all = new ArrayList<>();
        selected.read((row, stored) -> all.add(scan.read(row, stored, execution)));
        hashed = Lookup.hashing(all, keys, execution);
      }
    }
  }
}
