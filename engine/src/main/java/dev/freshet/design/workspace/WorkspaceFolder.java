package dev.freshet.design.workspace;

import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.project.ProjectFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * A workspace on disk.
 *
 * @param inPlace whether it is read as a team's own project while it has no freshet.yaml
 */
record WorkspaceFolder(Path root, boolean inPlace, ProjectFiles scripts) {
  /** Where a project without freshet.yaml keeps what a window makes, out of git's sight. */
  private static final String PRIVATE = ".freshet/";

  WorkspaceFolder(Path root) {
    this(root, false, new ProjectFiles(root));
  }

  WorkspaceFolder asProject() {
    return new WorkspaceFolder(root, true, scripts);
  }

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

  /** Whether it holds a team's own scripts, or files of Terraform or dbt. */
  boolean holdsScripts() {
    return Files.isDirectory(root)
        && scripts.read().keySet().stream().anyMatch(ProjectFiles::definesObjects);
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
          UnaryOperator<String> place =
              before.isProject() ? this::placeInProject : UnaryOperator.identity();
          Map<String, String> placed = new HashMap<>();
          files.stream()
              .filter(file -> after.texts().get(file) != null)
              .forEach(file -> placed.put(place.apply(file), after.text(file)));
          placed.keySet().forEach(this::requireInside);
          journal().save(files.stream().map(place).toList(), Snapshot.of(placed));
        });
  }

  void add(Snapshot files) {
    List<String> paths = List.copyOf(files.texts().keySet());
    paths.forEach(this::requireInside);
    lock()
        .writing(() -> {
          privateFolder();
          journal().save(paths, files);
        });
  }

  private void requireInside(String file) {
    if (!new WorkspacePaths(root).isInside(file)) {
      throw new InputException(
          root.resolve(file) + " is behind a link that leads out of the project.");
    }
  }

  private String placeInProject(String file) {
    if (!Files.isRegularFile(root.resolve(Snapshot.SETTINGS))) {
      return Snapshot.isOwn(file)
          ? PRIVATE + file.replaceFirst("^" + Snapshot.OWN_FOLDER, "")
          : file;
    }
    return Snapshot.isBesidePipeline(file) ? Snapshot.OWN_FOLDER + file : file;
  }

  private Snapshot documents() {
    SortedMap<String, String> texts = new TreeMap<>();
    add(Snapshot.SETTINGS, Snapshot.SETTINGS, texts);
    boolean stated = !texts.isEmpty();
    if (stated ? !new Snapshot(texts).isProject() : !inPlace) {
      List.of(Snapshot.LAYOUT, "pipeline", "scenarios", "tests")
          .forEach(top -> add(top, top, texts));

      return new Snapshot(texts);
    }
    texts.putIfAbsent(Snapshot.SETTINGS, ProjectSettings.UNSTATED);
    texts.putAll(scripts.read());
    String own = stated ? Snapshot.OWN_FOLDER : PRIVATE;
    add(own + Snapshot.LAYOUT, Snapshot.LAYOUT, texts);
    add(own + "scenarios", "scenarios", texts);
    add(own + "tests", "tests", texts);
    if (!stated) {
      add(PRIVATE + Snapshot.SETTINGS, Snapshot.SETTINGS, texts);
      add(PRIVATE + "stand-ins/", Snapshot.OWN_STAND_INS, texts);
    }
    return new Snapshot(texts);
  }

  /** Reads the documents at or under a path, which have another name in its place. */
  private void add(String top, String name, Map<String, String> texts) {
    for (Path path : new WorkspacePaths(root).filesUnder(top)) {
      String file =
          name
              + root.relativize(path)
                  .toString()
                  .replace(root.getFileSystem().getSeparator(), "/")
                  .substring(top.length());
      if (Snapshot.isDocument(file)
          || (file.startsWith(Snapshot.OWN_STAND_INS) && ProjectFiles.isScript(file))) {
        texts.put(file, TextFile.read(path).text());
      }
    }
  }

  Path privateFolder() {
    Path ignore = root.resolve(".freshet/.gitignore");
    if (!Files.exists(ignore)) {
      AtomicFiles.write(ignore, "*\n".getBytes(StandardCharsets.UTF_8));
    }
    return root.resolve(".freshet");
  }
}
