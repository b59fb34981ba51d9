package dev.freshet.design.workspace;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Copies a workspace's folder, whole or not at all, without its hidden folders. */
final class FolderCopy {
  private FolderCopy() {}

  /** The copy can be changed before it takes its place, which must be new or empty. */
  static void make(Path root, Path target, Consumer<Path> finish) {
    Path place = target.toAbsolutePath().normalize();
    try {
      Path source = root.toRealPath();
      String[] present = place.toFile().list();
      if (Files.exists(place) && (present == null || present.length > 0)) {
        throw new InputException(target + " is there already. Choose a new or an empty folder.");
      } else if (Stream.iterate(place, Objects::nonNull, Path::getParent)
          .filter(Files::exists)
          .findFirst()
          .orElseThrow()
          .toRealPath()
          .startsWith(source)) {
        throw new InputException(target + " is inside the workspace. Choose a folder outside it.");
      }
      Path scratch =
          Files.createTempDirectory(
              Files.createDirectories(requireNonNull(place.getParent())), ".saving");
      Path draft = scratch.resolve("copy");
      try {
        copyFiles(source, draft);
        finish.accept(draft);
        Files.deleteIfExists(place);
        Files.move(draft, place);
      } finally {
        MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new InputException(
          "Cannot copy the workspace to " + target + ". Check that you may write there.", e);
    }
  }

  /** A link stays a link, so that nothing from outside the workspace is copied. */
  private static void copyFiles(Path source, Path copy) throws IOException {
    Files.walkFileTree(
        source,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            if (!folder.equals(source) && String.valueOf(folder.getFileName()).startsWith(".")) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            Files.createDirectories(copy.resolve(source.relativize(folder)));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            // In a linked work tree of git, .git is a file.
            if (!attributes.isOther() && !file.endsWith(".git")) {
              Files.copy(file, copy.resolve(source.relativize(file)), LinkOption.NOFOLLOW_LINKS);
            }
            return FileVisitResult.CONTINUE;
          }
        });
  }
}
