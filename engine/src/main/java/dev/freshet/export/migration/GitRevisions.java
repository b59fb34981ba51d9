package dev.freshet.export.migration;

import com.google.common.collect.Streams;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.project.ProjectFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.RevWalkException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.PathFilter;

/** Reads a workspace out of the git repository that holds it. */
public final class GitRevisions {
  private static final int MOST_OF_A_KIND = 15;

  /** A branch, a tag or a commit, with the first line of the commit's message. */
  public record NamedCommit(String name, String subject, Instant time) {}

  private GitRevisions() {}

  /** The latest commits, and then the latest branches and tags. Outside git there are none. */
  public static List<NamedCommit> recent(Path workspace) {
    NoGitSettings.impose();
    try {
      Path top = findTop(workspace.toRealPath()).orElse(null);
      if (top == null) {
        return List.of();
      }
      try (Repository repository =
              new FileRepositoryBuilder().setWorkTree(top.toFile()).setMustExist(true).build();
          var walk = new RevWalk(repository)) {
        List<NamedCommit> named = new ArrayList<>();
        for (Ref ref :
            repository
                .getRefDatabase()
                .getRefsByPrefix(Constants.R_HEADS, Constants.R_TAGS, Constants.R_REMOTES)) {
          if (!ref.isSymbolic()
              && walk.peel(walk.parseAny(ref.getObjectId())) instanceof RevCommit commit) {
            named.add(named(Repository.shortenRefName(ref.getName()), commit));
          }
        }
        ObjectId head = repository.resolve(Constants.HEAD);
        if (head != null) {
          walk.markStart(walk.parseCommit(head));
        }
        return Stream.concat(
                Streams.stream(walk)
                    .limit(MOST_OF_A_KIND)
                    .map(commit -> named(commit.abbreviate(8).name(), commit)),
                named.stream()
                    .sorted(Comparator.comparing(NamedCommit::time).reversed())
                    .limit(MOST_OF_A_KIND))
            .toList();
      }
    } catch (IOException | RevWalkException e) {
      throw new InputException("Cannot list the revisions in git: " + e.getMessage(), e);
    }
  }

  private static NamedCommit named(String name, RevCommit commit) {
    return new NamedCommit(
        name, commit.getShortMessage(), Instant.ofEpochSecond(commit.getCommitTime()));
  }

  static Snapshot read(Path workspace, String revision, boolean isProject) {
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
        Snapshot snapshot = documents(repository, tree, path, isProject);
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

  /**
   * The paths within a folder that git has in its last commit, if the folder is in a repository.
   */
  public static Optional<Set<String>> committed(Path workspace) {
    NoGitSettings.impose();
    try {
      Path folder = workspace.toRealPath();
      Path top = findTop(folder).orElse(null);
      if (top == null) {
        return Optional.empty();
      }
      try (Repository repository =
          new FileRepositoryBuilder().setWorkTree(top.toFile()).setMustExist(true).build()) {
        ObjectId tree = repository.resolve("HEAD^{tree}");
        String path = top.relativize(folder).toString().replace(File.separatorChar, '/');
        Set<String> files = new HashSet<>();
        if (tree != null) {
          try (TreeWalk walk = walk(repository, tree, path)) {
            while (walk.next()) {
              files.add(
                  walk.getPathString()
                      .substring(
                          Math.min(
                              walk.getPathString().length(),
                              path.isEmpty() ? 0 : path.length() + 1)));
            }
          }
        }
        // A folder that git has never seen may still have been deployed.
        return Optional.of(files).filter(found -> !found.isEmpty());
      }
    } catch (IOException e) {
      throw new InputException("Cannot read the last commit from git: " + e.getMessage(), e);
    }
  }

  private static TreeWalk walk(Repository repository, ObjectId tree, String path)
      throws IOException {
    var walk = new TreeWalk(repository);
    walk.addTree(tree);
    walk.setRecursive(true);
    if (!path.isEmpty()) {
      walk.setFilter(PathFilter.create(path));
    }
    return walk;
  }

  private static Optional<Path> findTop(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .filter(candidate -> Files.exists(candidate.resolve(".git")))
        .findFirst();
  }

  private static Path topOf(Path folder) {
    return findTop(folder)
        .orElseThrow(() ->
            new InputException(
                folder + " is not in a git repository. Migrate from a folder or a run."));
  }

  private static Snapshot documents(
      Repository repository, ObjectId tree, String path, boolean isProject) throws IOException {
    SortedMap<String, String> texts =
        new TreeMap<>(isProject ? Map.of(Snapshot.SETTINGS, ProjectSettings.UNSTATED) : Map.of());
    long bytes = 0;
    try (TreeWalk walk = walk(repository, tree, path)) {
      String prefix = path.isEmpty() ? "" : path + "/";
      while (walk.next()) {
        String full = walk.getPathString();
        String file = full.startsWith(prefix) ? full.substring(prefix.length()) : "";
        String own = file.replaceFirst("^" + Snapshot.OWN_FOLDER, "");
        boolean isOwn = isProject && !own.equals(file) && Snapshot.isBesidePipeline(own);
        if (isProject ? isOwn || ProjectFiles.isRead(file) : Snapshot.isDocument(file)) {
          String text = textOf(repository, tree, walk, file);
          bytes += text.length();
          ProjectFiles.requireWithinLimits("That revision", texts.size(), bytes);
          ProjectFiles.kept(file, text).ifPresent(kept -> texts.put(isOwn ? own : file, kept));
        }
      }
    }
    return new Snapshot(texts);
  }

  /** Git holds a link as the path that it leads to. */
  private static String textOf(Repository repository, ObjectId tree, TreeWalk walk, String file)
      throws IOException {
    String text = TextFile.of(repository.open(walk.getObjectId(0)).getBytes(), file).text();
    String target =
        FileMode.SYMLINK.equals(walk.getRawMode(0))
            ? ProjectFiles.resolve(ProjectFiles.folderOf(walk.getPathString()), text)
                .filter(path -> !path.isEmpty())
                .orElse(null)
            : null;
    try (TreeWalk linked = target == null ? null : TreeWalk.forPath(repository, target, tree)) {
      return linked == null
          ? text
          : TextFile.of(repository.open(linked.getObjectId(0)).getBytes(), file).text();
    }
  }

  private static InputException unknown(String revision) {
    return new InputException(
        "Git has no revision '" + revision + "' here. Give a branch, a tag, a commit or HEAD.");
  }
}
