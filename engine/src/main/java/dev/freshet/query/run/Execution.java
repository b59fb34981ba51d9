package dev.freshet.query.run;

import dev.freshet.clock.Clock;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Environment;
import dev.freshet.storage.RowTracer;
import dev.freshet.storage.TableData;
import dev.freshet.storage.Transaction;
import dev.freshet.value.Conventions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One run of a plan. Plans are reused, so whatever they must remember is kept here, in cells. */
public final class Execution implements Environment {
  /** The most rows that one step of a query may hold. */
  public static final int MAX_ROWS = 20_000_000;

  public static final @Nullable Object[] NO_ROW = {};

  private final Host host;
  private final Clock clock;
  private final Transaction transaction;
  private final Instant now;
  private final ZoneId zone;
  private final Conventions conventions;
  private final @Nullable RowTracer tracer;
  private final @Nullable Object[] cells;
  private @Nullable Map<Object, Object> state;
  private long rowsRead;
  private long lastSize;
  private int weight = 1;

  /** A typed place in an execution, handed out while its plan is bound. */
  public record Cell<T>(int index) {
    // Only the holder of a cell writes it, and the cell's type says with what.
    @SuppressWarnings("unchecked")
    T typed(Object content) {
      return (T) content;
    }
  }

  public Execution(Host host, Transaction transaction, int cellCount) {
    this.host = host;
    this.clock = host.clock();
    this.transaction = transaction;
    this.now = Instant.ofEpochMilli(host.statementTime());
    this.zone = host.zone();
    this.conventions = host.conventions();
    this.tracer = host.storage().tracer();
    this.cells = new Object[cellCount];
  }

  /** Another run of the same plan, which has no variables, in another transaction. */
  public Execution anotherIn(Transaction other) {
    return new Execution(host, other, cells.length);
  }

  public static Execution of(Environment environment) {
    return (Execution) environment;
  }

  public Host host() {
    return host;
  }

  public Transaction transaction() {
    return transaction;
  }

  @Override
  public ZoneId zone() {
    return zone;
  }

  @Override
  public Conventions conventions() {
    return conventions;
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public RandomGenerator random() {
    return host.random();
  }

  @Override
  public <T> T statementState(Object owner, Supplier<T> initial) {
    if (state == null) {
      state = new IdentityHashMap<>();
    }
    return new Cell<T>(0).typed(state.computeIfAbsent(owner, _ -> initial.get()));
  }

  public <T> @Nullable T get(Cell<T> cell) {
    Object value = cells[cell.index()];
    return value == null ? null : cell.typed(value);
  }

  public <T> void set(Cell<T> cell, @Nullable T value) {
    cells[cell.index()] = value;
  }

  /** What a cell holds, computed the first time that it is asked for. */
  public <T> T once(Cell<T> cell, Supplier<T> computation) {
    T value = get(cell);
    if (value == null) {
      value = computation.get();
      set(cell, value);
    }
    return value;
  }

  /** Present only in a replay that follows a row. */
  public @Nullable RowTracer tracer() {
    return tracer;
  }

  /** Gives back a row that was read from a stored one, and tells the tracer. */
  public @Nullable Object[] read(@Nullable Object[] stored, @Nullable Object[] row) {
    if (tracer != null) {
      tracer.read(stored, row);
    }
    return row;
  }

  /** Gives back a new row that was made from another, and tells the tracer. */
  public @Nullable Object[] carry(@Nullable Object[] from, @Nullable Object[] to) {
    if (tracer != null) {
      tracer.carry(from, to);
    }
    return to;
  }

  public void countRead(TableData table, int rows) {
    clock.checkpoint(rows);
    rowsRead += (long) rows * table.weight();
    weight = rows == 0 ? weight : Math.max(weight, table.weight());
  }

  /** Counts rows that are made from those read so far. */
  public void countRead(int rows) {
    clock.checkpoint(rows);
    rowsRead += (long) rows * weight;
  }

  /** The {@link TableData#weight} of the heaviest row that it has read. */
  public int weight() {
    return weight;
  }

  public long rowsRead() {
    return rowsRead;
  }

  /**
   * Called from loops that can multiply rows, so that they can be cancelled and cannot run away.
   */
  public void checkSize(long rows) {
    clock.checkpoint(Math.max(1, rows - lastSize));
    lastSize = rows;
    if (rows > MAX_ROWS) {
      throw SqlException.unsupported(
              "a step of a query that makes more than " + MAX_ROWS / 1_000_000 + " million rows")
          .withHint("Look for a join without a condition, or use fewer rows.");
    }
  }
}
