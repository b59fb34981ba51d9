package dev.freshet.design.workspace;

import dev.freshet.design.Snapshot;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.project.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Unsaved work, kept where it survives a crash. Each program has a file of its own, and takes over
 * another's only when that program has ended.
 */
record UnsavedWork(WorkspaceFolder folder) {
  private static final int FORMAT = 1;
  private static final Pattern NAME = Pattern.compile("drafts-(\\d{1,18})-\\d+\\.json");

  /** Unsaved texts, and the saved ones that they were made from. */
  record Work(List<String> files, Snapshot saved, Snapshot edited) {}

  /** Process ids are used again, so the name also has the time at which the program started. */
  private Path fileOf(ProcessHandle program) {
    long started = program.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    return folder.root().resolve(".freshet/drafts-" + program.pid() + "-" + started + ".json");
  }

  private Path own() {
    return fileOf(ProcessHandle.current());
  }

  /** This program's file, or else one that another has left behind. */
  Optional<Path> find() {
    if (Files.exists(own())) {
      return Optional.of(own());
    }
    try (Stream<Path> files = Files.list(own().getParent())) {
      return files.filter(this::isLeftBehind).sorted().findFirst();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  private boolean isLeftBehind(Path file) {
    Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
    return name.matches()
        && ProcessHandle.of(Long.parseLong(name.group(1)))
            .map(this::fileOf)
            .filter(file::equals)
            .isEmpty();
  }

  void write(Snapshot saved, Snapshot edited) {
    ObjectNode json = JsonMapper.shared().createObjectNode().put("format", FORMAT);
    ObjectNode files = json.putObject("files");
    for (String file : saved.differences(edited)) {
      files
          .putObject(file)
          .put("saved", saved.texts().get(file))
          .put("edited", edited.texts().get(file));
    }
    AtomicFiles.write(
        folder.privateFolder().resolve(own().getFileName()),
        JsonMapper.shared().writeValueAsBytes(json));
  }

  /** Reads a file, and makes it this program's. */
  Work takeOver(Path file) {
    Work work = read(file);
    AtomicFiles.replace(own(), file);
    return work;
  }

  void discard() {
    AtomicFiles.delete(own());
  }

  private Work read(Path file) {
    try {
      JsonNode json = JsonMapper.shared().readTree(TextFile.read(file).text());
      if (json.required("format").asInt() > FORMAT) {
        throw new InputException(
            "The unsaved work in "
                + file
                + " was left by a newer Freshet. Open the workspace with that.");
      }
      JsonNode files = json.required("files");
      List<String> names =
          files.propertyNames().stream()
              .filter(name ->
                  Snapshot.isDocument(name)
                      || (ProjectFiles.isRead(name)
                          && new WorkspacePaths(folder.root()).isInside(name)))
              .toList();
      return new Work(names, side(files, names, "saved"), side(files, names, "edited"));
    } catch (JacksonException e) {
      throw new InputException(
          "The unsaved work in "
              + file
              + " is damaged. Copy what you need from it, then delete it.",
          e);
    }
  }

  private static Snapshot side(JsonNode files, List<String> names, String side) {
    SortedMap<String, String> texts = new TreeMap<>();
    names.forEach(name ->
        files.path(name).path(side).stringValueOpt().ifPresent(text -> texts.put(name, text)));
    return new Snapshot(texts);
  }
}
