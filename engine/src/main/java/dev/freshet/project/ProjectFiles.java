package dev.freshet.project;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the files of a team's folder that bear on its pipeline, and again only those that change.
 */
public final class ProjectFiles {
  public static final int MOST_FILES = 50_000;
  private static final long MOST_BYTES = 200_000_000;
  private static final Pattern SCRIPT = Pattern.compile("(?i).*\\.(sql|ddl)(\\.jinja|\\.j2)?");
  private static final Pattern TEMPLATE =
      Pattern.compile(
          "(?i).*\\.(j2|jinja2?)|(.*/)?(modules|macros|templates)/.*\\.(js|py|txt|json)");
  private static final Pattern SETTINGS =
      Pattern.compile("schemachange-config\\.ya?ml|flyway\\.(conf|toml)|manifest\\.ya?ml");

  private record Read(List<Object> stamp, String text) {}

  private final Path root;
  private Map<String, Read> known = Map.of();

  public ProjectFiles(Path root) {
    this.root = root;
  }

  /** Whether the file at a path within a project is one that is read. */
  public static boolean isRead(String path) {
    return (isScript(path)
            || isSettings(path)
            || isForeign(path)
            || TEMPLATE.matcher(path).matches())
        && !path.startsWith("/")
        && !path.contains("\\")
        && Stream.of(path.split("/")).noneMatch(ProjectFiles::isPassedOver);
  }

  public static boolean isScript(String path) {
    return SCRIPT.matcher(nameOf(path)).matches();
  }

  /** Whether it is a tool's file of settings. */
  public static boolean isSettings(String path) {
    return SETTINGS.matcher(nameOf(path)).matches();
  }

  /** Whether it is a script, or a file of Terraform or dbt. */
  public static boolean definesObjects(String path) {
    return isScript(path) || isForeign(path);
  }

  static boolean isDbt(String path) {
    return nameOf(path).equals("dbt_project.yml");
  }

  static boolean isForeign(String path) {
    return path.endsWith(".tf") || isDbt(path);
  }

  /** What is kept of a file's text. Of Terraform and dbt that is only whether they matter. */
  public static Optional<String> kept(String path, String text) {
    return isForeign(path)
        ? Optional.of("").filter(_ -> isDbt(path) || text.contains("\"snowflake_"))
        : Optional.of(text);
  }

  /** Hidden folders hold the copies that version control and editors keep. */
  private static boolean isPassedOver(String name) {
    return name.startsWith(".") || name.equals("node_modules") || name.equals("site-packages");
  }

  static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Empty, or ending in a slash. */
  public static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** A path as seen from a folder, unless it leads out of the project. */
  public static Optional<String> resolve(String folder, String path) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : (folder + path.replace('\\', '/')).split("/", -1)) {
      if (part.equals("..") && parts.pollLast() == null) {
        return Optional.empty();
      } else if (!part.matches("\\.{0,2}")) {
        parts.add(part);
      }
    }
    return path.startsWith("/") ? Optional.empty() : Optional.of(String.join("/", parts));
  }

  /** Refuses a project that is too large, before anything is done with it. */
  public static void requireWithinLimits(Object project, int files, long bytes) {
    if (files > MOST_FILES || bytes > MOST_BYTES) {
      throw new InputException(
          project
              + " has more than "
              + (files > MOST_FILES ? "50,000 scripts" : "200 MB of scripts")
              + ", which is Freshet's limit. Name one of the folders in it.");
    }
  }

  /** The texts by path, with forward slashes. */
  public synchronized SortedMap<String, String> read() {
    SortedMap<String, BasicFileAttributes> found = list(ProjectFiles::isRead);
    requireWithinLimits(
        root, found.size(), found.values().stream().mapToLong(BasicFileAttributes::size).sum());
    Map<String, Read> now = new HashMap<>();
    SortedMap<String, String> texts = new TreeMap<>();
    found.forEach((path, file) -> {
      List<Object> stamp = Arrays.asList(file.lastModifiedTime(), file.size(), file.fileKey());
      Read read = known.get(path);
      if (file.isSymbolicLink()) {
        requireInside(root.resolve(path));
      }
      if (read == null || !read.stamp().equals(stamp) || file.isSymbolicLink()) {
        read = new Read(stamp, TextFile.read(root.resolve(path)).text());
      }
      now.put(path, read);
      kept(path, read.text()).ifPresent(text -> texts.put(path, text));
    });
    known = now;
    return texts;
  }

  /** The paths of all files, those that are not read included. */
  public Set<String> all() {
    return list(_ -> true).keySet();
  }

  private void requireInside(Path link) {
    try {
      if (link.toRealPath().startsWith(root.toRealPath())) {
        return;
      }
    } catch (IOException e) {
      throw new InputException("Cannot follow the link " + link + ". Put a copy in its place.", e);
    }
    throw new InputException(
        link + " is a link that leads out of the project. Put a copy in its place.");
  }

  private SortedMap<String, BasicFileAttributes> list(Predicate<String> wanted) {
    SortedMap<String, BasicFileAttributes> files = new TreeMap<>();
    try {
      Path real = root.toRealPath();
      Files.walkFileTree(
          real,
          new SimpleFileVisitor<>() {
            private int scripts;

            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              return !folder.equals(real) && isPassedOver(folder.getFileName().toString())
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              String path = real.relativize(file).toString().replace(File.separatorChar, '/');
              if (wanted.test(path)
                  && !isPassedOver(nameOf(path))
                  && (attributes.isRegularFile() || Files.isRegularFile(file))) {
                files.put(path, attributes);
                scripts += isScript(path) ? 1 : 0;
                requireWithinLimits(root, scripts, 0);
              }
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw new InputException("Cannot list " + root + ". Check its permissions.", e);
    }
    return files;
  }
}
