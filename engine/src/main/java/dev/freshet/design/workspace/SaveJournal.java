package dev.freshet.design.workspace;

import dev.freshet.design.Snapshot;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.project.ProjectFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Saves several documents as one. The plan is written down, each new text is made ready beside its
 * file, and renaming the plan commits it. Only then do the files change. After a crash, a committed
 * plan is finished and any other is undone. The caller holds the folder's lock.
 */
record SaveJournal(Path root) {
  private static final int FORMAT = 1;
  private static final String ABSENT = "absent";

  /**
   * What happens to one document.
   *
   * @param before a fingerprint of the file that is replaced
   */
  private record Step(String file, String before, boolean deletes) {}

  private Path planned() {
    return root.resolve(".freshet/save-planned.json");
  }

  private Path committed() {
    return root.resolve(".freshet/save-committed.json");
  }

  private Path ready(String file) {
    return AtomicFiles.beside(root.resolve(file), "saving");
  }

  boolean isCommitted() {
    return Files.exists(committed());
  }

  boolean isInterrupted() {
    return isCommitted() || Files.exists(planned());
  }

  /** Gives these files the texts that a snapshot has, and deletes those that it lacks. */
  void save(List<String> files, Snapshot after) {
    List<Step> steps =
        files.stream()
            .map(file -> new Step(file, fingerprint(file), !after.texts().containsKey(file)))
            .toList();
    try {
      Path plan = AtomicFiles.beside(planned(), "saving");
      AtomicFiles.prepare(planned(), toJson(steps), plan);
      AtomicFiles.replace(planned(), plan);
      steps.forEach(step -> prepare(step, after.text(step.file())));
      AtomicFiles.replace(committed(), planned());
    } catch (InputException refusal) {
      undo(steps);
      throw new InputException("Nothing was saved. " + refusal.getMessage(), refusal);
    }
    finish(steps);
  }

  void recover() {
    if (isCommitted()) {
      finish(read(committed()));
    } else if (Files.exists(planned())) {
      undo(read(planned()));
    }
  }

  private void prepare(Step step, String text) {
    Path path = root.resolve(step.file());
    if (!step.deletes()) {
      byte[] content =
          Files.exists(path)
              ? TextFile.read(path).encode(text)
              : text.getBytes(StandardCharsets.UTF_8);
      AtomicFiles.prepare(path, content, ready(step.file()));
    } else if (!Files.isWritable(path.getParent())) {
      throw AtomicFiles.cannotWrite(path, null);
    }
  }

  /** A file that was edited since the crash is kept, and the saved text is put next to it. */
  private void finish(List<Step> steps) {
    for (Step step : steps) {
      Path path = root.resolve(step.file());
      Path ready = ready(step.file());
      boolean untouched = fingerprint(step.file()).equals(step.before());
      if (step.deletes() && untouched) {
        AtomicFiles.delete(path);
      } else if (Files.exists(ready)) {
        AtomicFiles.replace(untouched ? path : root.resolve(step.file() + ".recovered"), ready);
      }
    }
    AtomicFiles.delete(committed());
  }

  private void undo(List<Step> steps) {
    for (Step step : steps) {
      Path ready = ready(step.file());
      if (Files.exists(ready)) {
        AtomicFiles.delete(ready);
      }
    }
    steps.forEach(step -> removeEmptyFolders(Path.of(step.file()).getParent()));
    AtomicFiles.delete(AtomicFiles.beside(planned(), "saving"));
    AtomicFiles.delete(planned());
  }

  private void removeEmptyFolders(@Nullable Path innermost) {
    try {
      for (Path folder = innermost; folder != null; folder = folder.getParent()) {
        if (Files.isDirectory(root.resolve(folder), LinkOption.NOFOLLOW_LINKS)) {
          Files.delete(root.resolve(folder));
        }
      }
    } catch (IOException _) {
      // The folder holds other files.
    }
  }

  private String fingerprint(String file) {
    Path path = root.resolve(file);
    return Files.isRegularFile(path)
        ? UUID.nameUUIDFromBytes(TextFile.read(path).text().getBytes(StandardCharsets.UTF_8))
            .toString()
        : ABSENT;
  }

  private static byte[] toJson(List<Step> steps) {
    ObjectNode json = JsonMapper.shared().createObjectNode().put("format", FORMAT);
    ObjectNode files = json.putObject("files");
    steps.forEach(step ->
        files.putObject(step.file()).put("before", step.before()).put("deletes", step.deletes()));
    return JsonMapper.shared().writeValueAsBytes(json);
  }

  /** A plan may come from an untrusted workspace, so it may name only the workspace's documents. */
  private boolean mayHold(String file) {
    String name = file.replaceFirst("^\\.?freshet/", "");
    return Snapshot.isDocument(file)
        || ((Snapshot.isDocument(name) || ProjectFiles.isRead(name))
            && new WorkspacePaths(root).isInside(file));
  }

  private List<Step> read(Path plan) {
    try {
      JsonNode json = JsonMapper.shared().readTree(TextFile.read(plan).text());
      if (json.required("format").asInt() > FORMAT) {
        throw new InputException(
            plan + " was left by a newer Freshet. Open the workspace with that, to end its save.");
      }
      return json.required("files")
          .propertyStream()
          .filter(entry -> mayHold(entry.getKey()))
          .map(entry ->
              new Step(
                  entry.getKey(),
                  entry.getValue().required("before").asString(),
                  entry.getValue().required("deletes").asBoolean()))
          .toList();
    } catch (JacksonException e) {
      throw new InputException(
          plan
              + " is damaged, so a save cannot be ended. Its texts are in the hidden files named"
              + " .*.saving. Take what you need, then delete it.",
          e);
    }
  }
}
