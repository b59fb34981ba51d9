package dev.freshet.query.stage;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.Access;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Host;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Change;
import dev.freshet.storage.Commit;
import dev.freshet.storage.HiddenTable;
import dev.freshet.storage.Storage;
import dev.freshet.storage.TableData;
import dev.freshet.value.Bytes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A stage, and a prefix of the paths in it.
 *
 * @param owner the stage, or the table whose stage it is, or else the account
 * @param root what the stage's paths are stored under: the URL of an external one, else nothing
 */
public record Stage(Storage storage, CatalogObject owner, String root, String prefix) {
  private static final int[] BY_PATH = {0};

  /** What a statement does with a stage, which is also the privilege for an internal one. */
  public enum Use {
    READ,
    WRITE
  }

  public static Stage at(Location location, Use use, Resolver names, Host host) {
    try {
      Stage stage = find(location, names, host);
      switch (location.kind()) {
        case STAGE -> names.require(stage.isExternal() ? Access.USAGE : use.name(), stage.owner);
        case TABLE -> names.require(Access.OWNERSHIP, stage.owner);
        case USER, URL -> {}
      }
      return stage;
    } catch (SqlException error) {
      throw error.at(location.span());
    }
  }

  private static Stage find(Location location, Resolver names, Host host) {
    String path = location.path();
    if (location.name() != null) {
      ObjectKind kind =
          location.kind() == Location.Kind.STAGE ? ObjectKind.STAGE : ObjectKind.TABLE;
      return of(names.get(kind, host.name(location.name())), path, host.storage());
    }
    CatalogObject account = names.catalog().account();
    if (location.kind() == Location.Kind.USER) {
      return new Stage(host.storage(), account, "", path);
    }
    String url = path.indexOf('/', path.indexOf("://") + 3) < 0 ? path + "/" : path;
    int inBucket = url.indexOf('/', url.indexOf("://") + 3) + 1;
    return new Stage(host.storage(), account, url.substring(0, inBucket), url.substring(inBucket));
  }

  /** A named stage, or a table's own. */
  public static Stage of(CatalogObject owner, String prefix, Storage storage) {
    String url = owner.kind() == ObjectKind.STAGE ? owner.property(Setting.URL) : null;
    return new Stage(
        storage, owner, url == null ? "" : url.endsWith("/") ? url : url + "/", prefix);
  }

  /**
   * A table's own stage goes by its table's name, and the user's stage or a URL by the account's.
   */
  public ObjectId id() {
    return ObjectId.of(ObjectKind.STAGE, ObjectId.of(owner).parts());
  }

  /** What holds the weight of the rows in its files, and of those in its directory. */
  public TableData weighed() {
    return storage.table(owner.id());
  }

  public boolean isExternal() {
    return !root.isEmpty();
  }

  /** The options of its DIRECTORY clause. */
  public Options directory(Host host) {
    return Options.of(owner).group("DIRECTORY", host);
  }

  public void requireDirectory(Host host) {
    if (!directory(host).flag("ENABLE", false)) {
      throw ErrorCode.COMPILATION
          .error("DIRECTORY not enabled for the stage " + owner.name() + ".")
          .withHint("Give the stage DIRECTORY = (ENABLE = TRUE).");
    }
  }

  /**
   * What the stage itself says under FILE_FORMAT or COPY_OPTIONS, by the name that it has there.
   */
  public String ownProperty(String name) {
    return owner.kind() == ObjectKind.TABLE ? "STAGE_" + name : name;
  }

  /** The files under the prefix that pass a test, in order of path. */
  public List<StagedFile> files(Predicate<StagedFile> test) {
    List<StagedFile> files = new ArrayList<>();
    data().forEachRow((_, stored) -> fileOf(stored).filter(test).ifPresent(files::add));
    files.sort(Comparator.comparing(StagedFile::path));
    return files;
  }

  public Optional<StagedFile> file(String path) {
    return versionOf(path).flatMap(version -> fileOf(requireNonNull(version.before())));
  }

  /** The commit that last brought or removed a file, here or on a stage that shares its storage. */
  public long version() {
    return data().lastCommit();
  }

  /**
   * The paths under the prefix at which a file has come or gone since a version, if that is known.
   */
  public Optional<SortedSet<String>> pathsChangedSince(long version) {
    if (!data().remembers(version)) {
      return Optional.empty();
    }
    SortedSet<String> paths = new TreeSet<>();
    for (Change change : data().netChanges(version, Long.MAX_VALUE)) {
      fileOf(change.after())
          .or(() -> fileOf(change.before()))
          .ifPresent(file -> paths.add(file.path()));
    }
    return Optional.of(paths);
  }

  /** The file that a name means below the prefix. Fails if there is none. */
  public StagedFile require(String name) {
    return file(below(name))
        .orElseThrow(() ->
            ErrorCode.FILE_NOT_FOUND.error(
                "Remote file '" + display(below(name)) + "' was not found."));
  }

  /** A path as METADATA$FILENAME gives it and a COPY's PATTERN sees it. */
  public String fileName(String path) {
    return pathInBucket(root) + path;
  }

  /** The folder that a stage's URL names inside its bucket, with its last slash, or nothing. */
  public static String pathInBucket(String url) {
    // Azure's URL names an account before its container.
    int skipped = url.regionMatches(true, 0, "azure://", 0, "azure://".length()) ? 4 : 3;
    String[] parts = url.split("/", skipped + 1);
    String path = parts.length > skipped ? parts[skipped] : "";
    return path.isEmpty() || path.endsWith("/") ? path : path + "/";
  }

  /** The files under the prefix that a commit has brought or overwritten. */
  public List<StagedFile> arrivals(TableData table, Commit commit) {
    return table != data()
        ? List.of()
        : commit.changes().stream().flatMap(change -> fileOf(change.after()).stream()).toList();
  }

  /** Whether a commit has brought, overwritten or removed a file under the prefix. */
  public boolean isTouchedBy(TableData table, Commit commit) {
    return table == data()
        && commit.changes().stream()
            .anyMatch(
                change -> fileOf(change.after()).or(() -> fileOf(change.before())).isPresent());
  }

  /** Writes a file at once, whatever becomes of any open transaction. */
  public void put(String path, byte[] content) {
    List<Change> changes = new ArrayList<>();
    versionOf(path).ifPresent(changes::add);
    changes.add(
        Change.insert(
            new Object[] {root + path, Bytes.of(content), md5(content), storage.now().time()}));
    storage.write(data(), changes);
  }

  public void remove(List<StagedFile> files) {
    storage.write(data(), files.stream().flatMap(file -> versionOf(file.path()).stream()).toList());
  }

  /** A path as LIST and COPY print it. */
  public String display(String path) {
    return owner.kind() == ObjectKind.STAGE && !isExternal()
        ? owner.name().toLowerCase(Locale.ROOT) + "/" + path
        : root + path;
  }

  /** What a table or a pipe remembers a file by. */
  public String keyOf(String path) {
    return isExternal() ? root + path : owner.id() + "/" + path;
  }

  /** A path below the prefix, which is taken for a folder. */
  public String below(String name) {
    String relative = name.startsWith("/") ? name.substring(1) : name;
    return prefix.isEmpty() || prefix.endsWith("/") ? prefix + relative : prefix + "/" + relative;
  }

  private TableData data() {
    return storage.table(
        isExternal() ? HiddenTable.CLOUD.of(Catalog.ACCOUNT_ID) : HiddenTable.FILES.of(owner.id()));
  }

  /** The change that would delete a file. */
  private Optional<Change> versionOf(String path) {
    return data().deletionOf(BY_PATH, root + path);
  }

  private Optional<StagedFile> fileOf(@Nullable Object @Nullable [] stored) {
    return stored != null
            && stored[0] instanceof String path
            && path.startsWith(root)
            && path.startsWith(prefix, root.length())
            && stored[1] instanceof Bytes content
            && stored[2] instanceof String md5
            && stored[3] instanceof Long modifiedAt
        ? Optional.of(new StagedFile(path.substring(root.length()), content, md5, modifiedAt))
        : Optional.empty();
  }

  private static String md5(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(content));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every Java has MD5", impossible);
    }
  }
}
