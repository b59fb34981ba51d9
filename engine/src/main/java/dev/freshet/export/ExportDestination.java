package dev.freshet.export;

import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.output.Export;
import dev.freshet.project.ProjectFiles;
import dev.freshet.project.ScriptOrder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A file or folder to save an export to. It is never part of the design. */
public record ExportDestination(Path workspace, Path target) {
  private static final List<String> OWN_PARTS =
      List.of(
          "pipeline",
          "scenarios",
          Snapshot.DATA,
          ".freshet",
          Snapshot.SETTINGS,
          Snapshot.LAYOUT,
          Snapshot.OWN_FOLDER);

  /** Throws an {@link InputException} if the export cannot go there. */
  public void check(Export export) {
    if (export.isFolder() ? Files.isRegularFile(target) : Files.isDirectory(target)) {
      throw new InputException(
          target
              + (export.isFolder()
                  ? " is a file, and this export is a folder."
                  : " is a folder. Add a file name."));
    }
    for (Path file : files(export).keySet()) {
      Path place = real(file);
      boolean taken =
          Stream.concat(Stream.of(workspace), workspacesAround(place))
              .anyMatch(root ->
                  OWN_PARTS.stream().anyMatch(part -> place.startsWith(real(root.resolve(part)))));
      if (taken) {
        throw new InputException(
            target + " would be part of the design itself. Save it elsewhere.");
      }
    }
  }

  /** Another workspace, such as the one to migrate from, is kept safe too. */
  private static Stream<Path> workspacesAround(Path file) {
    return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
        .filter(Workspace::isWorkspace);
  }

  /** The files that saving would replace. */
  public List<Path> existing(Export export) {
    return files(export).keySet().stream().filter(Files::exists).toList();
  }

  /** The names of the files in the target, at any depth, if it is a folder. */
  List<String> present() {
    if (!Files.isDirectory(target)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(target)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> String.valueOf(path.getFileName()))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new InputException("Cannot list " + target + ". Check its permissions.", e);
    }
  }

  public void save(Export export) {
    check(export);
    if (!export.isFolder() && joinsTheProject()) {
      throw new InputException(
          target
              + " would be read as one of the project's own scripts. Save it outside the project.");
    }
    files(export)
        .forEach((file, text) -> AtomicFiles.write(file, text.getBytes(StandardCharsets.UTF_8)));
  }

  /** A new versioned script is meant to join it, unlike any other file that it would read. */
  private boolean joinsTheProject() {
    Path root = real(workspace);
    if (!real(target).startsWith(root) || !Workspace.canOpen(workspace)) {
      return false;
    }
    String path = root.relativize(real(target)).toString().replace(File.separatorChar, '/');
    Snapshot files = Workspace.read(workspace);
    if (!files.isProject() || !ProjectFiles.isRead(path)) {
      return false;
    }
    return files.texts().containsKey(path)
        || (!ScriptOrder.isMigration(path)
            && ProjectSettings.scriptsOf(files.with(path, ""), null).scripts().stream()
                .anyMatch(script -> script.home().equals(path)));
  }

  private Map<Path, String> files(Export export) {
    Map<Path, String> files = new LinkedHashMap<>();
    export.files().forEach((name, text) -> files.put(target.resolve(name), text));
    return files;
  }

  /** With links followed, as far as the path exists. */
  private static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException _) {
      Path parent = absolute.getParent();
      return parent == null ? absolute : real(parent).resolve(absolute.getFileName()).normalize();
    }
  }
}
