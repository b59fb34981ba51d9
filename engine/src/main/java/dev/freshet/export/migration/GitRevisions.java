package dev.freshet.export.migration;

import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.PathFilter;

/** Reads a workspace out of the git repository that holds it. */
final class GitRevisions {
  private GitRevisions() {}

  static Snapshot read(Path workspace, String revision) {
    NoGitSettings.impose();
    try {
      Path folder = workspace.toRealPath();
      Path top = topOf(folder);
      try (Repository repository =
          new FileRepositoryBuilder().setWorkTree(top.toFile()).setMustExist(true).build()) {
        ObjectId tree = repository.resolve(revision + "^{tree}");
        if (revision.isBlank() || tree == null) {
          throw unknown(revision);
        }
        String path = top.relativize(folder).toString().replace(File.separatorChar, '/');
        Snapshot snapshot = documents(repository, tree, path);
        if (!snapshot.texts().containsKey(Snapshot.SETTINGS)) {
          throw new InputException(
              "At %s, git has no workspace in %s. Choose a later revision."
                  .formatted(revision, workspace));
        }
        return snapshot;
      }
    } catch (RevisionSyntaxException _) {
      throw unknown(revision);
    } catch (IOException e) {
      throw new InputException("Cannot read " + revision + " from git: " + e.getMessage(), e);
    }
  }

  private static Path topOf(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .filter(candidate -> Files.exists(candidate.resolve(".git")))
        .findFirst()
        .orElseThrow(() ->
            new InputException(
                folder + " is not in a git repository. Migrate from a folder or a run."));
  }

  private static Snapshot documents(Repository repository, ObjectId tree, String path)
      throws IOException {
    SortedMap<String, String> texts = new TreeMap<>();
    try (var walk = new TreeWalk(repository)) {
      walk.addTree(tree);
      walk.setRecursive(true);
      if (!path.isEmpty()) {
        walk.setFilter(PathFilter.create(path));
      }
      String prefix = path.isEmpty() ? "" : path + "/";
      while (walk.next()) {
        String full = walk.getPathString();
        String file = full.startsWith(prefix) ? full.substring(prefix.length()) : "";
        if (Snapshot.isDocument(file)) {
          texts.put(
              file, TextFile.of(repository.open(walk.getObjectId(0)).getBytes(), file).text());
        }
      }
    }
    return new Snapshot(texts);
  }

  private static InputException unknown(String revision) {
    return new InputException(
        "Git has no revision '" + revision + "' here. Give a branch, a tag, a commit or HEAD.");
  }
}
