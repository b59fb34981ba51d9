package dev.freshet.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.storage.Position;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table of any kind, or the directory table of a stage.
 *
 * @param slots how many columns it has ever had
 * @param key the primary one
 * @param otherKeys the unique and foreign ones
 * @param trackedSince where change tracking began, if it is on
 * @param historyFrom the earliest time that Time Travel may ever read
 * @param stampSlot where a row keeps the time of its commit, under ROW_TIMESTAMP
 */
public record TableDefinition(
    List<Column> columns,
    int slots,
    List<Check> checks,
    Key key,
    List<Key> otherKeys,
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

  /**
   * A key, which is not enforced. With RELY, Snowflake trusts it.
   *
   * @param target what it refers to, if it is a foreign key
   */
  public record Key(
      List<String> columns, @Nullable String name, boolean rely, @Nullable KeyTarget target) {
    public static final Key NONE = new Key(List.of(), null, false, null);

    /** Snowflake makes up a name for one that was given none. */
    public String nameIn(CatalogObject table) {
      int place = table.table().otherKeys().indexOf(this);
      return name != null
          ? name
          : "SYS_CONSTRAINT_KEY_" + table.id() + (place < 0 ? "" : "_" + (place + 1));
    }

    /** Empty for another kind of key, and once that table is dropped. */
    public Optional<CatalogObject> targetIn(CatalogObject table, Catalog catalog) {
      return Optional.ofNullable(target)
          .map(known -> requireNonNullElse(known.table(), table.id()))
          .filter(catalog::holds)
          .map(catalog::get)
          .filter(found -> !found.isDropped() && found.definition() instanceof TableDefinition);
    }

    /** The columns that it refers to. */
    public List<String> columnsIn(CatalogObject referred) {
      return target == null || target.columns().isEmpty()
          ? referred.table().primaryKey()
          : target.columns();
    }

    public Key withColumnRenamed(String from, String to) {
      return new Key(
          columns.stream().map(column -> column.equals(from) ? to : column).toList(),
          name,
          rely,
          target);
    }
  }

  /**
   * The far end of a foreign key.
   *
   * @param table its id, or null for the key's own table
   * @param columns none for its primary key
   */
  public record KeyTarget(@Nullable Long table, List<String> columns) {}

  /** A CHECK constraint. */
  public record Check(String name, Code condition) {}

  /** A new table with no constraints. */
  public static TableDefinition of(List<Column> columns, Persistence persistence, long now) {
    return new TableDefinition(
        List.copyOf(columns),
        columns.size(),
        List.of(),
        Key.NONE,
        List.of(),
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
        otherKeys,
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
        otherKeys,
        persistence,
        trackedSince,
        historyFrom,
        stampSlot,
        dynamic);
  }

  public TableDefinition withKey(Key newKey) {
    return new TableDefinition(
        columns,
        slots,
        checks,
        newKey,
        otherKeys,
        persistence,
        trackedSince,
        historyFrom,
        stampSlot,
        dynamic);
  }

  public TableDefinition withOtherKeys(List<Key> keys) {
    return new TableDefinition(
        columns,
        slots,
        checks,
        key,
        List.copyOf(keys),
        persistence,
        trackedSince,
        historyFrom,
        stampSlot,
        dynamic);
  }

  public TableDefinition withConstraintsOf(TableDefinition model) {
    return withChecks(model.checks).withKey(model.key).withOtherKeys(model.otherKeys);
  }

  public TableDefinition withTracking(@Nullable Position since) {
    return new TableDefinition(
        columns,
        slots,
        checks,
        key,
        otherKeys,
        persistence,
        since,
        historyFrom,
        stampSlot,
        dynamic);
  }

  public TableDefinition withPersistence(Persistence kind) {
    return new TableDefinition(
        columns,
        slots,
        checks,
        key,
        otherKeys,
        kind,
        trackedSince,
        historyFrom,
        stampSlot,
        dynamic);
  }

  public TableDefinition withHistoryFrom(long time) {
    return new TableDefinition(
        columns,
        slots,
        checks,
        key,
        otherKeys,
        persistence,
        trackedSince,
        time,
        stampSlot,
        dynamic);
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
        otherKeys,
        persistence,
        trackedSince,
        historyFrom,
        slot,
        dynamic);
  }

  public TableDefinition withDynamic(@Nullable DynamicDefinition newDynamic) {
    return new TableDefinition(
        columns,
        slots,
        checks,
        key,
        otherKeys,
        persistence,
        trackedSince,
        historyFrom,
        stampSlot,
        newDynamic);
  }
}
