package dev.freshet.account.ingest;

import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import dev.freshet.datafile.Compression;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The one folder that PUT and feeds may read. Nothing outside it is opened, even through a link.
 */
public final class LocalFiles {
  private static final String UNREADABLE = "unreadable";

  private final @Nullable Path folder;
  private final SortedMap<String, String> fingerprints = new TreeMap<>();

  public LocalFiles(@Nullable Path folder) {
    this.folder = folder;
  }

  /** What each path held when it was read, in short. */
  public SortedMap<String, String> fingerprints() {
    return Collections.unmodifiableSortedMap(new TreeMap<>(fingerprints));
  }

  /** The paths that no longer hold what some fingerprints say. */
  public List<String> changedSince(Map<String, String> earlier) {
    return earlier.entrySet().stream()
        .filter(file -> !file.getValue().equals(fingerprintOf(file.getKey())))
        .map(Map.Entry::getKey)
        .toList();
  }

  private String fingerprintOf(String path) {
    try {
      return fingerprint(load(path));
    } catch (SqlException _) {
      return UNREADABLE;
    }
  }

  private static String fingerprint(SortedMap<String, byte[]> files) {
    var sum = new CRC32C();
    files.forEach((name, content) -> {
      sum.update((name + "/" + content.length).getBytes(StandardCharsets.UTF_8));
      sum.update(content);
    });
    return Long.toHexString(sum.getValue());
  }

  /** The files that a path means, by name. Its last part may hold the wildcards * and ?. */
  public SortedMap<String, byte[]> read(String path) {
    fingerprints.putIfAbsent(path, UNREADABLE);
    SortedMap<String, byte[]> files = load(path);
    fingerprints.put(path, fingerprint(files));
    return files;
  }

  private SortedMap<String, byte[]> load(String path) {
    if (folder == null) {
      throw SqlException.unsupported("reading " + path + " here, where there is no data folder");
    }
    String written = path.replace('\\', '/');
    int nameStart = written.lastIndexOf('/') + 1;
    Predicate<String> wanted = wildcards(written.substring(nameStart));
    SortedMap<String, byte[]> files = new TreeMap<>();
    try {
      Path directory =
          directory(folder.toAbsolutePath().normalize(), written.substring(0, nameStart), path);
      if (Files.isDirectory(directory)) {
        Path root = folder.toRealPath();
        try (Stream<Path> entries = Files.list(inside(root, directory.toRealPath(), path))) {
          for (Path entry : entries.toList()) {
            String name = String.valueOf(entry.getFileName());
            if (wanted.test(name) && Files.isRegularFile(entry)) {
              files.put(name, content(inside(root, entry.toRealPath(), path)));
            }
          }
        }
      }
    } catch (IOException | InvalidPathException error) {
      throw ErrorCode.NO_LOCAL_FILE.error("Cannot read " + path + ": " + error.getMessage());
    }
    if (files.isEmpty()) {
      throw ErrorCode.NO_LOCAL_FILE
          .error("File doesn't exist: " + path)
          .withHint("Files are looked for in " + folder + ".");
    }
    return files;
  }

  /** A relative path starts in the folder, and may start with the folder's own name. */
  private Path directory(Path root, String written, String path) {
    Path direct = root.resolve(written).normalize();
    Path named = root.resolveSibling(written).normalize();
    inside(root, direct, path);
    return named.startsWith(root) && !Files.exists(direct) ? named : direct;
  }

  private Path inside(Path root, Path found, String path) {
    if (!found.startsWith(root)) {
      throw SqlException.unsupported("reading " + path + ", which lies outside " + folder)
          .withHint("Copy the file into that folder, and give its path from there.");
    }
    return found;
  }

  private static byte[] content(Path file) throws IOException {
    if (Files.size(file) > Compression.MAX_BYTES) {
      throw Compression.tooLarge();
    }
    return Files.readAllBytes(file);
  }

  /** Tests names against one that may hold * and ?. */
  public static Predicate<String> wildcards(String name) {
    return Pattern.compile(
            name.codePoints()
                .mapToObj(
                    c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
                .collect(joining()))
        ::matches;
  }
}
