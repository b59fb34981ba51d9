package dev.freshet.design.workspace;

import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.InputException;
import dev.freshet.project.ProjectFiles;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adds and renames documents. A name that cannot be used gives an {@link InputException}. */
public final class DocumentPaths {
  private static final Pattern PART =
      Pattern.compile("[^.\\s\\p{Cntrl}<>:\"|?*\\\\/][^\\p{Cntrl}<>:\"|?*\\\\/]{0,150}(?<![.\\s])");

  private DocumentPaths() {}

  public static Snapshot adding(Snapshot files, String path, String text) {
    if (!Stream.of(path.split("/", -1)).allMatch(PART.asMatchPredicate())
        || !isEditable(path)
        || !files.canHold(path)) {
      throw new InputException(
          "'"
              + path
              + "' cannot be a file here. Use "
              + (files.isProject() ? "FOLDER/NAME.sql" : "pipeline/NAME.sql")
              + ", scenarios/NAME.yaml or tests/NAME.yaml.");
    }
    // Some file systems ignore case, and a scenario's name leaves out its ending.
    String wanted = comparable(path);
    files.texts().keySet().stream()
        .filter(
            other -> comparable(other).startsWith(wanted) || wanted.startsWith(comparable(other)))
        .findFirst()
        .ifPresent(other -> {
          throw new InputException("There is " + other + " already.");
        });
    return files.with(path, text);
  }

  public static Snapshot renaming(Snapshot files, String path, String newPath) {
    if (!path.equals(newPath) && path.equalsIgnoreCase(newPath)) {
      throw new InputException("Change more than the case, which some file systems ignore.");
    }
    return adding(files.with(path, null), newPath, files.text(path));
  }

  /** The layout is the canvas's, and of Terraform and dbt a snapshot holds only the names. */
  public static boolean isEditable(String path) {
    return !path.equals(Snapshot.LAYOUT)
        && (ProjectFiles.isScript(path) || !ProjectFiles.definesObjects(path));
  }

  private static String comparable(String path) {
    return path.toLowerCase(Locale.ROOT).replaceFirst("\\.yml$", ".yaml") + "/";
  }
}
