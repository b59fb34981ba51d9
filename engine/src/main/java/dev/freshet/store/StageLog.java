package dev.freshet.store;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.ObjectState;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.StoredCommit;
import dev.freshet.store.codec.ObjectJson;
import dev.freshet.value.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out from a run's stored rows when files were added to each named stage, and when they were
 * removed.
 */
final class StageLog {
  private final List<Root> roots = new ArrayList<>();
  private final Map<Long, String> pathsByRow = new HashMap<>();
  private final List<Timeline.FileChange> changes = new ArrayList<>();

  /**
   * Where a stage keeps its files. External ones share a table, in which paths start with a URL.
   */
  private record Root(String stage, long table, String prefix) {}

  private StageLog() {}

  static List<Timeline.FileChange> of(RunReader reader) {
    var log = new StageLog();
    reader
        .all(
            Table.OBJECTS,
            "kind, name, state",
            row ->
                ObjectKind.valueOf(row.text()) == ObjectKind.STAGE
                    ? List.of(root(row.text(), ObjectJson.read(row.text())))
                    : List.<Root>of())
        .stream()
        .flatMap(List::stream)
        .distinct()
        .forEach(log.roots::add);
    log.roots.stream()
        .map(Root::table)
        .distinct()
        .flatMap(table -> reader.commitsOf(table).stream())
        .forEach(log::add);
    return log.changes;
  }

  private static Root root(String name, ObjectState stage) {
    String url = stage.properties().get("URL");
    return url == null
        ? new Root(name, HiddenTable.FILES.of(stage.id()), "")
        : new Root(
            name, HiddenTable.CLOUD.of(Catalog.ACCOUNT_ID), url.endsWith("/") ? url : url + "/");
  }

  /** Overwriting a file removes and adds it in one commit. Only the addition counts. */
  private void add(StoredCommit commit) {
    Map<String, @Nullable Long> sizes = new LinkedHashMap<>();
    for (StoredCommit.Version version : commit.versions()) {
      @Nullable Object[] file = version.values();
      if (file != null && file[0] instanceof String path && file[1] instanceof Bytes content) {
        pathsByRow.put(version.rowId(), path);
        sizes.put(path, (long) content.length());
      } else {
        sizes.putIfAbsent(requireNonNull(pathsByRow.remove(version.rowId())), null);
      }
    }
    for (Root root : roots) {
      sizes.forEach((path, size) -> {
        if (root.table() == commit.tableId() && path.startsWith(root.prefix())) {
          changes.add(
              new Timeline.FileChange(
                  root.stage(),
                  commit.position().time(),
                  path.substring(root.prefix().length()),
                  size));
        }
      });
    }
  }
}
