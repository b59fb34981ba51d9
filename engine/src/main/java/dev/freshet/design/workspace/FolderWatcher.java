package dev.freshet.design.workspace;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * Tells, on a thread of its own, when a file under a folder changes. Hidden folders are left out.
 */
public final class FolderWatcher implements AutoCloseable {
  private final WatchService service;
  private final Runnable onChange;

  /** Throws an {@link InputException} if the system will watch no more folders. */
  public FolderWatcher(Path root, Runnable onChange) {
    this.onChange = onChange;
    try {
      service = root.getFileSystem().newWatchService();
      watchAllUnder(root);
    } catch (IOException e) {
      throw new InputException(
          "Cannot watch " + root + ", so changes by other programs are seen only when you save.",
          e);
    }
    Thread.ofPlatform().daemon().name("folder watcher").start(this::listen);
  }

  private void watchAllUnder(Path top) throws IOException {
    Files.walkFileTree(
        top,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            if (!folder.equals(top) && isHidden(folder)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException gone) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private void listen() {
    try {
      while (true) {
        WatchKey key = service.take();
        boolean matters = false;
        for (WatchEvent<?> event : key.pollEvents()) {
          matters |= follow((Path) key.watchable(), event);
        }
        key.reset();
        if (matters) {
          onChange.run();
        }
      }
    } catch (ClosedWatchServiceException | InterruptedException _) {
      // The workspace was closed.
    }
  }

  /** Watches a new folder too, and says whether the event may concern a document. */
  private boolean follow(Path folder, WatchEvent<?> event) {
    if (!(event.context() instanceof Path name)) {
      return true;
    } else if (isHidden(name)) {
      return false;
    }
    try {
      if (event.kind() == ENTRY_CREATE) {
        watchAllUnder(folder.resolve(name));
      }
    } catch (IOException _) {
      // It has gone again, which makes an event of its own.
    }
    return true;
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  @Override
  public void close() {
    try {
      service.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
