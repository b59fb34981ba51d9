package dev.freshet.catalog;

import dev.freshet.storage.Position;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table of any kind, or the directory table of a stage.
 *
 * @param slots how many columns it has ever had
 * @param trackedSince where change tracking began, if it is on
 * @param historyFrom the earliest time that Time Travel may ever read
 * @param stampSlot where a row keeps the time of its commit, under ROW_TIMESTAMP
 */
public record TableDefinition(
    List<Column> columns,
    int slots,
    List<Check> checks,
    Key key,
    Persistence persistence,
    @Nullable Position trackedSince,
    long historyFrom,
    @Nullable Integer stampSlot,
    @Nullable DynamicDefinition dynamic)
    implements Definition {

  /** How long a table and its history last. */
  public enum Persistence {
    PERMANENT,
    TRANSIENT,
    TEMPORARY
  }

  /** A primary key, which is not enforced. With RELY, Snowflake trusts it. */
  public record Key(List<String> columns, @Nullable String name, boolean rely) {
    public static final Key NONE = new Key(List.of(), null, false);
  }

  /** A CHECK constraint. */
  public record Check(String name, Code condition) {}

  /** A new table with no constraints. */
  public static TableDefinition of(List<Column> columns, Persistence persistence, long now) {
    return new TableDefinition(
        List.copyOf(columns),
        columns.size(),
        List.of(),
        Key.NONE,
        persistence,
        null,
        now,
        null,
        null);
  }

  public Optional<Column> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  public List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }

  public TableDefinition withColumns(List<Column> newColumns) {
    int needed = newColumns.stream().mapToInt(column -> column.slot() + 1).max().orElse(0);
    return new TableDefinition(
        List.copyOf(newColumns),
        Math.max(slots, needed),
        checks,
        key,
        persistence,
        trackedSince,
        historyFrom,
        stampSlot,
        dynamic);
  }

  public List<String> primaryKey() {
    return key.columns();
  }

  public TableDefinition withChecks(List<Check> newChecks) {
    return new TableDefinition(
        columns,
        slots,
        List.copyOf(newChecks),
        key,
        persistence,
        trackedSince,
        historyFrom,
        stampSlot,
        dynamic);
  }

  public TableDefinition withKey(Key newKey) {
    return new TableDefinition(
        columns, slots, checks, newKey, persistence, trackedSince, historyFrom, stampSlot, dynamic);
  }

  public TableDefinition withTracking(@Nullable Position since) {
    return new TableDefinition(
        columns, slots, checks, key, persistence, since, historyFrom, stampSlot, dynamic);
  }

  public TableDefinition withPersistence(Persistence kind) {
    return new TableDefinition(
        columns, slots, checks, key, kind, trackedSince, historyFrom, stampSlot, dynamic);
  }

  public TableDefinition withHistoryFrom(long time) {
    return new TableDefinition(
        columns, slots, checks, key, persistence, trackedSince, time, stampSlot, dynamic);
  }

  /** Turning them on takes a new slot, so rows from before have no time. */
  public TableDefinition withStamps(boolean on) {
    return on == (stampSlot != null) ? this : withStampSlot(on ? slots : null);
  }

  public TableDefinition withStampSlot(@Nullable Integer slot) {
    return new TableDefinition(
        columns,
        slot == null ? slots : Math.max(slots, slot + 1),
        checks,
        key,
        persistence,
        trackedSince,
        historyFrom,
        slot,
        dynamic);
  }

  public TableDefinition withDynamic(@Nullable DynamicDefinition newDynamic) {
    return new TableDefinition(
        columns, slots, checks, key, persistence, trackedSince, historyFrom, stampSlot, newDynamic);
  }
}
