package dev.freshet.store;

import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Temporary stores for runs that are not kept, one store for each run. It is thread-safe. */
public final class ScratchRuns implements AutoCloseable {
  private final Path workspace;
  private final Deque<RunStore> stores = new ArrayDeque<>();
  private @Nullable RunStore used;
  private @Nullable RunStore usedBefore;
  private boolean closed;

  public ScratchRuns(Path workspace) {
    this.workspace = workspace;
  }

  /** A new, empty store. Those that are not {@link #inUse} are deleted. */
  public synchronized RunStore next() {
    if (closed) {
      throw new CancellationException();
    }
    stores.removeIf(store -> store != used && store != usedBefore && delete(store));
    try {
      stores.add(RunStore.scratch(workspace, Files.createTempDirectory("freshet-live")));
      return stores.getLast();
    } catch (IOException error) {
      throw new InputException(
          "A live run cannot be stored in the temporary folder. Check that the disk has room.",
          error);
    }
  }

  /** Keeps a store. The one before it is kept too, since a query on it may still be under way. */
  public synchronized void inUse(RunStore store) {
    usedBefore = used;
    used = store;
  }

  @Override
  public synchronized void close() {
    closed = true;
    stores.removeIf(ScratchRuns::delete);
  }

  /** A file that is still open cannot be deleted on every system, and is then tried again later. */
  private static boolean delete(RunStore store) {
    try (Stream<Path> files = Files.list(store.folder())) {
      for (Path file : files.toList()) {
        Files.deleteIfExists(file);
      }
      return Files.deleteIfExists(store.folder());
    } catch (IOException _) {
      return false;
    }
  }
}
