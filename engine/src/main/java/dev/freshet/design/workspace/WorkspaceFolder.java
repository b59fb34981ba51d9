package dev.freshet.design.workspace;

import dev.freshet.design.Snapshot;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A workspace on disk. */
record WorkspaceFolder(Path root) {
  private FolderLock lock() {
    return new FolderLock(root.resolve(".freshet/save.lock"));
  }

  private SaveJournal journal() {
    return new SaveJournal(root);
  }

  /** Whether it has freshet.yaml, or will have once an interrupted save is finished. */
  boolean isWorkspace() {
    return journal().isCommitted() || Files.isRegularFile(root.resolve(Snapshot.SETTINGS));
  }

  /** The documents, never in the middle of a save. One that was interrupted is ended first. */
  Snapshot read() {
    new WorkspacePaths(root).requirePlain(".freshet");
    while (true) {
      Optional<Snapshot> whole =
          lock()
              .reading(
                  () -> journal().isInterrupted() ? Optional.empty() : Optional.of(documents()));
      if (whole.isPresent()) {
        return whole.get();
      }
      // The plan of a save may come from a stranger too, so the links are judged before it runs.
      documents();
      lock().writing(journal()::recover);
    }
  }

  /**
   * Writes all the documents that differ, each in the encoding and line ends of its file, or none.
   */
  void save(Snapshot before, Snapshot after) {
    List<String> files = before.differences(after);
    if (files.isEmpty()) {
      return;
    }
    lock()
        .writing(() -> {
          privateFolder();
          journal().recover();
          if (documents().differences(before).stream().anyMatch(files::contains)) {
            throw new InputException(
                "Nothing was saved, since another program has just changed "
                    + root
                    + ". Try again.");
          }
          journal().save(files, after);
        });
  }

  private Snapshot documents() {
    SortedMap<String, String> texts = new TreeMap<>();
    for (String top : List.of(Snapshot.SETTINGS, Snapshot.LAYOUT, "pipeline", "scenarios")) {
      for (Path path : new WorkspacePaths(root).filesUnder(top)) {
        String file =
            root.relativize(path).toString().replace(root.getFileSystem().getSeparator(), "/");
        if (Snapshot.isDocument(file)) {
          texts.put(file, TextFile.read(path).text());
        }
      }
    }
    return new Snapshot(texts);
  }

  Path privateFolder() {
    Path ignore = root.resolve(".freshet/.gitignore");
    if (!Files.exists(ignore)) {
      AtomicFiles.write(ignore, "*\n".getBytes(StandardCharsets.UTF_8));
    }
    return root.resolve(".freshet");
  }
}
