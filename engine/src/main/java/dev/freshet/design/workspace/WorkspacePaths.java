package dev.freshet.design.workspace;

import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Stops an untrusted workspace from reading or writing outside its folder through a symbolic link.
 */
record WorkspacePaths(Path root) {
  /** The files under a name in the workspace. A link may lead anywhere inside the workspace. */
  List<Path> filesUnder(String name) {
    Path top = root.resolve(name);
    if (!Files.exists(top, LinkOption.NOFOLLOW_LINKS)) {
      return List.of();
    }
    List<Path> files = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(top, FileVisitOption.FOLLOW_LINKS)) {
      Path inside = root.toRealPath();
      for (Path path : (Iterable<Path>) paths::iterator) {
        if (Files.isSymbolicLink(path)
            && Files.exists(path)
            && !path.toRealPath().startsWith(inside)) {
          throw new InputException(
              path + " is a link that leads out of the workspace. Put a copy in its place.");
        } else if (Files.isRegularFile(path)) {
          files.add(path);
        }
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      throw new InputException(
          "Cannot list " + top + ". Check its permissions, and that no link in it forms a loop.",
          e);
    }
  }

  /** Whether no link on the way to a file, which need not exist, leads out of the workspace. */
  boolean isInside(String file) {
    try {
      return Stream.iterate(root.toAbsolutePath().resolve(file), Objects::nonNull, Path::getParent)
          .filter(Files::exists)
          .findFirst()
          .orElseThrow()
          .toRealPath()
          .startsWith(root.toRealPath());
    } catch (IOException _) {
      return false;
    }
  }

  /**
   * Refuses links and special files in Freshet's own folder. Freshet never creates any, so someone
   * else put them there.
   */
  void requirePlain(String name) {
    try (Stream<Path> strange =
        Files.find(
            root.resolve(name),
            Integer.MAX_VALUE,
            (_, kind) -> kind.isSymbolicLink() || kind.isOther())) {
      strange
          .findFirst()
          .ifPresent(path -> {
            throw new InputException(path + " is not a plain file or folder. Delete it.");
          });
    } catch (IOException | UncheckedIOException _) {
      // It is not there yet, or another program has just moved one of its files.
    }
  }
}
