package dev.freshet.server;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.freshet.account.ingest.FileCommands;
import dev.freshet.account.ingest.LocalFiles;
import dev.freshet.account.session.Session;
import dev.freshet.datafile.Compression;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.server.wire.Reply;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Statement;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * PUT and GET. The client copies the files itself, to or from a temporary folder, and never says
 * that it is done. So the folder is read before later statements, and deleted at its session's
 * next.
 */
final class FileTransfers implements AutoCloseable {
  /** A file that has not changed for so long is taken to be whole. */
  private static final Duration SETTLING = Duration.ofMillis(100);

  private static final int MOST_WAITS = 20;

  private final List<Transfer> open = new ArrayList<>();
  private @Nullable Path root;

  private record Version(long size, FileTime modified) {}

  /**
   * A PUT or a GET under way.
   *
   * @param into absent for a download
   * @param kept the paths on the stage that must not be replaced
   */
  private record Transfer(
      long connection,
      Path folder,
      @Nullable Stage into,
      Set<String> kept,
      Map<Path, Version> taken,
      Session session) {}

  static boolean isTransfer(Statement statement) {
    return statement instanceof Command.OnFiles files
        && (files.verb() == Command.FileVerb.PUT || files.verb() == Command.FileVerb.GET);
  }

  Reply begin(String id, Command.OnFiles command, Session session) {
    boolean uploads = command.verb() == Command.FileVerb.PUT;
    Stage stage =
        Stage.at(
            command.stage(), uploads ? Stage.Use.WRITE : Stage.Use.READ, session.names(), session);
    FileCommands.requireInternal(stage);
    Options options =
        Options.of(command.options(), session)
            .allowing(
                uploads
                    ? "PARALLEL AUTO_COMPRESS SOURCE_COMPRESSION OVERWRITE"
                    : "PATTERN PARALLEL");
    try {
      var transfer =
          new Transfer(
              session.context().connection(),
              newFolder(),
              uploads ? stage : null,
              new HashSet<>(),
              new HashMap<>(),
              session);
      open.add(transfer);
      return uploads
          ? upload(id, command, transfer, stage, options)
          : download(id, command, transfer, stage, options);
    } catch (IOException | InvalidPathException error) {
      throw ErrorCode.NO_LOCAL_FILE.error(
          "The server cannot use its temporary folder: " + error.getMessage());
    }
  }

  /** JDBC reports a file as skipped if it finds it in the folder. Other drivers never look. */
  private static Reply upload(
      String id, Command.OnFiles command, Transfer transfer, Stage stage, Options options)
      throws IOException {
    boolean overwrite = options.flag("OVERWRITE", false);
    Predicate<String> sent = LocalFiles.wildcards(lastPart(command.localPath()));
    if (!overwrite) {
      for (StagedFile file :
          stage.files(file -> file.path().equals(stage.below(lastPart(file.path()))))) {
        String name = lastPart(file.path());
        if (sent.test(name) || sent.test(name.replaceFirst("\\.gz$", ""))) {
          write(transfer.folder(), file);
        }
        transfer.kept().add(file.path());
      }
    }
    return new Reply.Upload(
        id,
        transfer.folder(),
        command.localPath(),
        options.flag("AUTO_COMPRESS", true),
        options.text("SOURCE_COMPRESSION", "auto_detect").toLowerCase(Locale.ROOT),
        overwrite);
  }

  private static Reply download(
      String id, Command.OnFiles command, Transfer transfer, Stage stage, Options options)
      throws IOException {
    List<String> names = new ArrayList<>();
    for (StagedFile file : FileCommands.matching(stage, options)) {
      if (names.contains(lastPart(file.path()))) {
        throw ErrorCode.NO_LOCAL_FILE
            .error(
                "Several files are called "
                    + lastPart(file.path())
                    + ", and each would overwrite the last.")
            .withHint("GET one folder at a time.");
      }
      write(transfer.folder(), file);
      names.add(lastPart(file.path()));
    }
    return new Reply.Download(id, transfer.folder(), names, command.localPath());
  }

  private static Path write(Path folder, StagedFile file) throws IOException {
    Path copy = folder.resolve(lastPart(file.path())).normalize();
    if (!folder.equals(copy.getParent())) {
      throw ErrorCode.NO_LOCAL_FILE.error(
          "'" + file.path() + "' cannot be the name of a local file.");
    }
    return Files.write(copy, file.content().toArray(), StandardOpenOption.CREATE_NEW);
  }

  private static String lastPart(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  private Path newFolder() throws IOException {
    if (root == null) {
      root = Files.createTempDirectory("freshet-serve").toAbsolutePath().normalize();
    }
    return Files.createTempDirectory(root, "transfer");
  }

  /** A session that asks for anything more is done with its files. */
  void finishUploadsOf(long connection) {
    for (Transfer transfer : List.copyOf(open)) {
      if (transfer.connection() == connection) {
        open.remove(transfer);
        try {
          takeIn(transfer, Instant.MAX);
        } finally {
          delete(transfer.folder());
        }
      }
    }
  }

  /** Waits a little for files that other sessions may still be writing. */
  void takeInAll() {
    for (int i = 0; i < MOST_WAITS && !takeInSettled(); i++) {
      Uninterruptibles.sleepUninterruptibly(SETTLING);
    }
  }

  /** Says whether every file had settled. */
  boolean takeInSettled() {
    boolean all = true;
    for (Transfer transfer : open) {
      all &= takeIn(transfer, Instant.now().minus(SETTLING));
    }
    return all;
  }

  /** The client was told nothing of a failure here, so it is a warning of the account's. */
  private static boolean takeIn(Transfer transfer, Instant writtenBefore) {
    Stage stage = transfer.into();
    if (stage == null || stage.owner().isDropped()) {
      return true;
    }
    boolean all = true;
    try (Stream<Path> files =
        Files.find(transfer.folder(), Integer.MAX_VALUE, (_, file) -> file.isRegularFile())) {
      for (Path file : files.sorted().toList()) {
        Version version = versionOf(file);
        String name =
            transfer.folder().relativize(file).toString().replace(File.separatorChar, '/');
        if (version.equals(transfer.taken().get(file))
            || transfer.kept().contains(stage.below(name))) {
          continue;
        } else if (version.modified().toInstant().isAfter(writtenBefore)) {
          all = false;
          continue;
        }
        transfer.taken().put(file, version);
        if (version.size() > Compression.MAX_BYTES) {
          transfer
              .session()
              .account()
              .warn(name + " was not staged. " + Compression.tooLarge().getMessage());
        } else {
          stage.put(stage.below(name), Files.readAllBytes(file));
        }
      }
    } catch (IOException | UncheckedIOException | SqlException error) {
      transfer.session().account().warn("An uploaded file was not staged: " + error.getMessage());
    }
    return all;
  }

  private static Version versionOf(Path file) throws IOException {
    return new Version(Files.size(file), Files.getLastModifiedTime(file));
  }

  private static void delete(Path folder) {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException _) {
      // A client may still have a file open. It lies in the system's temporary folder.
    }
  }

  @Override
  public void close() {
    if (root != null) {
      delete(root);
    }
  }
}
