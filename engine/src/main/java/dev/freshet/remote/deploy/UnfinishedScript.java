package dev.freshet.remote.deploy;

import dev.freshet.design.text.AtomicFiles;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.LikelyCredentials;
import dev.freshet.diagnostic.TextFile;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The statements of a deployment that have yet to run. They are on disk before each one starts. */
public record UnfinishedScript(Path file) {
  private static final String HIDDEN = "***credential***";
  private static final String DOUBT = "-- freshet: not rehearsed: ";

  /** Only at the head of the file, where such a line cannot be part of a statement. */
  private static final Pattern DOUBTS = Pattern.compile("\\G" + DOUBT + "(.*)\\R");

  public static UnfinishedScript of(Path workspace, String connection) {
    return new UnfinishedScript(
        Workspace.privateFolderOf(workspace)
            .resolve(
                "unfinished-" + URLEncoder.encode(connection, StandardCharsets.UTF_8) + ".sql"));
  }

  /**
   * Throws an {@link InputException} if there is one, since a new plan would lose what it still has
   * to do.
   */
  public void requireNone() {
    if (Files.exists(file)) {
      throw new InputException(
          "An earlier deployment stopped halfway. Run the rest with freshet deploy --resume. If you"
              + " have finished it by hand, delete "
              + file
              + ".");
    }
  }

  /** The statements. */
  public String read() {
    return DOUBTS.matcher(text()).replaceAll("");
  }

  /** Why the rehearsal of the whole script was inconclusive, if it was. */
  List<String> doubts() {
    return DOUBTS.matcher(text()).results().map(line -> line.group(1)).toList();
  }

  private String text() {
    if (!Files.exists(file)) {
      throw new InputException(
          "No deployment from this workspace has stopped halfway, so there is nothing to resume.");
    }
    String text = TextFile.read(file).text();
    if (text.contains(HIDDEN)) {
      throw new InputException(
          file + " has stars in place of a credential. Write the value there, and try again.");
    }
    return text;
  }

  void write(String script, List<String> doubts) {
    String head =
        doubts.stream()
            .map(doubt -> DOUBT + LikelyCredentials.hide(doubt).replaceAll("\\R", " ") + "\n")
            .collect(Collectors.joining());
    AtomicFiles.write(
        file,
        (head + LikelyCredentials.replace(script, (_, _) -> HIDDEN))
            .getBytes(StandardCharsets.UTF_8));
  }

  void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new InputException("Cannot delete " + file + ". Delete it before you deploy again.", e);
    }
  }
}
