package dev.freshet.design.text;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/** Writes files so that a crash leaves either the old content or the new. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** Creates the folders on the way, writes through a link, and keeps the permissions. */
  public static void write(Path path, byte[] content) {
    Path ready = beside(path, String.valueOf(ProcessHandle.current().pid()));
    try {
      prepare(path, content, ready);
      replace(path, ready);
    } finally {
      if (Files.exists(ready)) {
        delete(ready);
      }
    }
  }

  /** The hidden temporary file that is later renamed over a file, or over the target of a link. */
  public static Path beside(Path path, String suffix) {
    Path target = targetOf(path);
    return target.resolveSibling("." + target.getFileName() + "." + suffix);
  }

  /**
   * The first half of writing, which has every step that can fail for lack of space or permission.
   */
  public static void prepare(Path path, byte[] content, Path ready) {
    boolean exists = Files.exists(path);
    if (exists && !(Files.isRegularFile(path) && Files.isWritable(path))) {
      throw new InputException("Cannot write " + path + ". It is read-only, or not a plain file.");
    }
    try {
      Path folder = requireNonNull(ready.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      fill(ready, content);
      if (exists && Files.getFileAttributeView(path, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(ready, Files.getPosixFilePermissions(path));
      }
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  /** The second half of writing. */
  public static void replace(Path path, Path ready) {
    try {
      Files.move(ready, targetOf(path), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  public static void delete(Path path) {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw new InputException(
          "Cannot delete " + path + ". Check that you may write to its folder.", e);
    }
  }

  public static InputException cannotWrite(Path path, @Nullable IOException cause) {
    return new InputException(
        "Cannot write "
            + path
            + ". Check that you may write to its folder, and that the disk has room.",
        cause);
  }

  private static Path targetOf(Path path) {
    try {
      return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  private static void fill(Path path, byte[] content) throws IOException {
    Files.deleteIfExists(path);
    try (FileChannel channel =
        FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      ByteBuffer remaining = ByteBuffer.wrap(content);
      while (remaining.hasRemaining()) {
        channel.write(remaining);
      }
      channel.force(true);
    }
  }
}
