package dev.freshet.design.workspace;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.freshet.design.text.AtomicFiles;
import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Stops a program from reading a workspace while another is halfway through saving it. The
 * operating system releases the lock of a killed program.
 */
record FolderLock(Path file) {
  /** Reads while nothing is being saved. It needs no right to write, and creates nothing. */
  <T> T reading(Supplier<T> work) {
    if (!Files.exists(file)) {
      T result = work.get();
      if (!Files.exists(file)) {
        return result;
      }
    }
    try {
      return holding(true, work, READ, LinkOption.NOFOLLOW_LINKS);
    } catch (IOException e) {
      throw new InputException("Cannot read " + file + ". Check its permissions.", e);
    }
  }

  void writing(Runnable work) {
    try {
      Files.createDirectories(file.getParent());
      holding(
          false,
          () -> {
            work.run();
            return true;
          },
          CREATE,
          WRITE,
          LinkOption.NOFOLLOW_LINKS);
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(requireNonNull(file.getParent()), e);
    }
  }

  /** A file lock belongs to the whole program, so its threads take turns. */
  private <T> T holding(boolean shared, Supplier<T> work, OpenOption... options)
      throws IOException {
    synchronized (FolderLock.class) {
      try (FileChannel channel = FileChannel.open(file, options)) {
        lock(channel, shared);
        return work.get();
      }
    }
  }

  private static void lock(FileChannel channel, boolean shared) {
    try {
      channel.lock(0, Long.MAX_VALUE, shared);
    } catch (IOException _) {
      // Some network drives have no locks, and one program can still work there.
    }
  }
}
