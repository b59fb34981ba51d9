package dev.freshet.assist;

import dev.freshet.account.Account;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.scenario.testing.TestValues;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Position;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables around one run of a task, with their values as a test's YAML has them.
 *
 * @param after the tables that the run changed
 * @param files those on the stages that the task reads, and once it has ended those that it loaded
 */
record ObservedRun(
    Instant time,
    SequencedMap<ObjectId, Before> before,
    SequencedMap<ObjectId, Table> after,
    List<StageFile> files) {
  /** More would not be a test that anyone reads. */
  static final int MOST_ROWS = 500;

  /** Holds one row more than {@link #MOST_ROWS} at most. */
  record Table(List<String> columns, List<List<String>> rows) {}

  /** An insert has no row before it, and a delete none after it. */
  record RowChange(List<String> before, List<String> after) {}

  /** A table as the task's streams last saw it, and what has happened to it since. */
  record Before(Table given, List<RowChange> changes) {}

  record StageFile(ObjectId stage, String location, StagedFile file) {}

  static ObservedRun beginning(Account account, Design design, ObjectId task) {
    Set<ObjectId> read =
        Stream.of(Edge.Kind.CONSUME, Edge.Kind.TRIGGER, Edge.Kind.READ)
            .flatMap(kind -> design.before(task, kind).stream())
            .collect(Collectors.toSet());
    Map<CatalogObject, Long> offsets = new HashMap<>();
    for (ChangeStream stream : ChangeStream.all(account.catalog(), account.storage())) {
      if (read.contains(ObjectId.of(stream.object())) && !stream.isStale()) {
        stream
            .tables()
            .forEach(table -> offsets.merge(table, stream.offset().position().commit(), Math::min));
      }
    }
    SequencedMap<ObjectId, Before> before = new LinkedHashMap<>();
    for (CatalogObject table : tablesOf(account)) {
      long offset = offsets.getOrDefault(table, account.storage().now().commit());
      List<RowChange> changes =
          account.storage().table(table.id()).commits(offset, Long.MAX_VALUE).stream()
              .flatMap(commit -> commit.changes().stream())
              .limit(MOST_ROWS + 1)
              .map(change ->
                  new RowChange(
                      valuesOf(change.before(), table, account),
                      valuesOf(change.after(), table, account)))
              .toList();
      before.put(ObjectId.of(table), new Before(contents(table, offset, account), changes));
    }
    List<StageFile> files = new ArrayList<>();
    for (CatalogObject object : account.catalog().live(ObjectKind.STAGE)) {
      if (read.contains(ObjectId.of(object))) {
        Stage stage = Stage.of(object, "", account.storage());
        stage
            .files(_ -> true)
            .forEach(file ->
                files.add(
                    new StageFile(ObjectId.of(object), stage.display("") + file.path(), file)));
      }
    }
    return new ObservedRun(
        Instant.ofEpochMilli(account.clock().now()), before, new LinkedHashMap<>(), files);
  }

  ObservedRun ended(Account account, Position began) {
    SequencedMap<ObjectId, Table> changed = new LinkedHashMap<>();
    for (CatalogObject table : tablesOf(account)) {
      if (!account
          .storage()
          .table(table.id())
          .netChanges(began.commit(), Long.MAX_VALUE)
          .isEmpty()) {
        changed.put(ObjectId.of(table), contents(table, account.storage().now().commit(), account));
      }
    }
    Set<String> loaded =
        account.history().loads().stream()
            .filter(load -> load.pipe() == null && load.loadedAt() >= began.time())
            .map(load -> load.file().location() + load.file().path())
            .collect(Collectors.toSet());
    return new ObservedRun(
        time,
        before,
        changed,
        files.stream().filter(file -> loaded.contains(file.location())).toList());
  }

  private static List<CatalogObject> tablesOf(Account account) {
    return account.catalog().live(ObjectKind.TABLE).stream()
        .filter(table ->
            table.kind() == ObjectKind.TABLE
                && table.definition() instanceof TableDefinition
                && !table.isTemporary())
        .toList();
  }

  private static Table contents(CatalogObject table, long commit, Account account) {
    List<List<String>> rows = new ArrayList<>();
    account
        .storage()
        .table(table.id())
        .forEachRowAt(
            commit,
            (_, stored) -> {
              if (rows.size() <= MOST_ROWS) {
                rows.add(valuesOf(stored, table, account));
              }
            });
    return new Table(storedColumns(table).map(Column::name).toList(), rows);
  }

  private static List<String> valuesOf(
      @Nullable Object @Nullable [] stored, CatalogObject table, Account account) {
    return stored == null
        ? List.of()
        : storedColumns(table)
            .map(column ->
                TestValues.yaml(
                    column.slot() < stored.length ? stored[column.slot()] : null,
                    column.type(),
                    account.zone()))
            .toList();
  }

  private static Stream<Column> storedColumns(CatalogObject table) {
    return table.table().columns().stream().filter(column -> !column.virtual());
  }
}
