package dev.freshet.account.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.query.bind.StageRows;
import dev.freshet.query.run.Result;
import dev.freshet.query.stage.FileFormat;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Change;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.RowVisitor;
import dev.freshet.storage.TableData;
import dev.freshet.value.SqlType;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files that a directory table or an external table knows, which only a refresh changes. */
public final class FileRegister {
  private static final int[] BY_PATH = {0};
  private static final int[] BY_FILE_NAME = {1};

  private final CatalogObject object;
  private final Session session;
  private final Stage stage;

  private record Entry(String path, String status) {}

  /**
   * What a refresh of all the files started from and left, so that the next need only look at what
   * is new.
   */
  record Refreshed(Stage stage, Object settings, long stageVersion, long listVersion) {}

  public FileRegister(CatalogObject object, Session session) {
    this.object = object;
    this.session = session;
    this.stage =
        isDirectory()
            ? Stage.of(object, "", session.storage())
            : Stage.at(
                Parser.location(requireNonNull(object.property(Setting.LOCATION))),
                Stage.Use.READ,
                names(),
                session);
  }

  Stage stage() {
    return stage;
  }

  boolean refreshesItself() {
    Options options = isDirectory() ? stage.directory(session) : Options.of(object);
    return options.flag("AUTO_REFRESH", !isDirectory()) && options.flag("ENABLE", !isDirectory());
  }

  /** Takes note of the files that have come, changed or gone under a path. */
  public Result refresh(String subpath) {
    return refresh(subpath, new HashMap<>());
  }

  /** The same, where the last whole refresh of each object is kept in a map. */
  Result refresh(String subpath, Map<CatalogObject, Refreshed> earlier) {
    session.storage().table(object.id()).weighAtLeast(stage().weighed().weight());
    if (isDirectory()) {
      stage.requireDirectory(session);
    }
    String prefix = subpath.isEmpty() ? "" : stage.below(subpath);
    Predicate<String> pattern = Options.of(object).pattern();
    Map<String, StagedFile> unknown = new LinkedHashMap<>();
    Predicate<StagedFile> wanted =
        file ->
            file.path().startsWith(prefix)
                && (pattern.test(file.path()) || pattern.test(stage.fileName(file.path())));
    Optional<SortedSet<String>> changed =
        Optional.ofNullable(earlier.remove(object))
            .filter(last -> last.equals(refreshedAt(last.stageVersion())))
            .flatMap(last -> stage.pathsChangedSince(last.stageVersion()));
    changed
        .map(paths ->
            paths.stream().flatMap(path -> stage.file(path).stream()).filter(wanted).toList())
        .orElseGet(() -> stage.files(wanted))
        .forEach(file -> unknown.put(file.path(), file));
    SortedMap<String, String> statuses = new TreeMap<>();
    List<Change> changes = new ArrayList<>();
    RowVisitor compare =
        (row, stored) -> {
          String path = String.valueOf(stored[0]);
          StagedFile file = unknown.get(path);
          if (file != null && isEntryOf(file, stored)) {
            unknown.remove(path);
          } else if (path.startsWith(prefix)) {
            changes.add(new Change(row, stored, null));
            statuses.put(path, file == null ? "UNREGISTERED" : "REGISTERED_UPDATE");
          }
        };
    changed.ifPresentOrElse(
        paths -> paths.forEach(path -> list().forEachWith(BY_PATH, path, compare)),
        () -> list().forEachRow(compare));
    changes.sort(Comparator.comparingLong(change -> change.row().id()));
    if (!isDirectory()) {
      replaceRows(
          statuses.keySet().stream().map(stage::fileName).collect(toSet()), unknown.values());
    }
    for (StagedFile file : unknown.values()) {
      changes.add(Change.insert(entry(file)));
      statuses.putIfAbsent(file.path(), "REGISTERED_NEW");
    }
    session.storage().write(list(), changes);
    if (subpath.isEmpty()) {
      earlier.put(object, refreshedAt(stage.version()));
    }
    return new Listing<Entry>()
        .text("file", entry -> stage.display(entry.path()))
        .text("status", Entry::status)
        .of(
            statuses.entrySet().stream()
                .map(entry -> new Entry(entry.getKey(), entry.getValue()))
                .toList());
  }

  private Refreshed refreshedAt(long stageVersion) {
    return new Refreshed(stage, object.state(), stageVersion, list().lastCommit());
  }

  private void replaceRows(Set<String> gone, Collection<StagedFile> added) {
    FileFormat format = FileFormat.chosen(Options.of(object), stage, null, names(), session);
    TableData data = session.storage().table(object.id());
    List<Change> changes = new ArrayList<>();
    gone.forEach(name ->
        data.forEachWith(
            BY_FILE_NAME, name, (row, stored) -> changes.add(new Change(row, stored, null))));
    changes.sort(Comparator.comparingLong(change -> change.row().id()));
    for (StagedFile file : added) {
      long number = 0;
      for (Object value : StageRows.values(format, file)) {
        changes.add(Change.insert(new Object[] {value, stage.fileName(file.path()), ++number}));
      }
    }
    session.storage().write(data, changes);
  }

  private static boolean isEntryOf(StagedFile file, @Nullable Object[] entry) {
    return file.md5().equals(entry[3])
        && entry[2] instanceof OffsetDateTime modified
        && modified.toInstant().toEpochMilli() == file.modifiedAt();
  }

  /** A row of a directory table. An external table keeps the same out of sight. */
  private @Nullable Object[] entry(StagedFile file) {
    CatalogObject owner = stage.owner();
    String url =
        String.join(
            "/",
            "https://freshet.invalid/api/files",
            owner.parent().parent().name(),
            owner.parent().name(),
            owner.name(),
            file.path().replace("/", "%2f"));
    return new Object[] {
      file.path(),
      file.size(),
      Instant.ofEpochMilli(file.modifiedAt()).atOffset(ZoneOffset.UTC),
      file.md5(),
      file.md5(),
      url
    };
  }

  /** The columns of a directory table. */
  public static List<Column> directoryColumns() {
    return List.of(
        Column.plain("RELATIVE_PATH", SqlType.TEXT, 0),
        Column.plain("SIZE", SqlType.INTEGER, 1),
        Column.plain("LAST_MODIFIED", SqlType.TIMESTAMP_TZ, 2),
        Column.plain("MD5", SqlType.TEXT, 3),
        Column.plain("ETAG", SqlType.TEXT, 4),
        Column.plain("FILE_URL", SqlType.TEXT, 5));
  }

  private TableData list() {
    return session
        .storage()
        .table(isDirectory() ? object.id() : HiddenTable.LOADED.of(object.id()));
  }

  private boolean isDirectory() {
    return object.kind() == ObjectKind.STAGE;
  }

  private Resolver names() {
    return session.names().inside(object);
  }
}
