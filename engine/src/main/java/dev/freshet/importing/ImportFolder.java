package dev.freshet.importing;

import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.importing.script.OriginalScripts;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that takes an import. */
public final class ImportFolder {
  private ImportFolder() {}

  /** Adds to the folder's workspace, or else makes one. No script is changed. */
  public static Imported importInto(Path folder, OriginalScripts originals) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new InputException(folder + " is a file. Name a folder for the workspace.");
    }
    if (Workspace.isWorkspace(folder)) {
      Workspace workspace = Workspace.open(folder);
      if (workspace.snapshot().isProject()) {
        throw new InputException(
            folder
                + " is a project of your own scripts. Copy the new ones into it, or import into"
                + " another folder.");
      }
      Imported imported = Importer.into(workspace.snapshot(), originals);
      workspace.perform("import", workspace.snapshot().editsTo(imported.snapshot()));
      if (!workspace.save().isEmpty()) {
        throw new InputException(
            "Nothing was imported, since another program has just changed "
                + folder
                + ". Try again.");
      }
      return imported;
    }
    Path absolute = folder.toAbsolutePath().normalize();
    Imported imported = Importer.asWorkspace(String.valueOf(absolute.getFileName()), originals);
    Workspace.create(absolute, imported.snapshot());
    return imported;
  }
}
