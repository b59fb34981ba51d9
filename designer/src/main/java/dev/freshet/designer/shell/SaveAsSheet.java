package dev.freshet.designer.shell;

import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import javafx.stage.DirectoryChooser;

/** Asks where to save a copy of the workspace, and saves it. */
public final class SaveAsSheet {
  private SaveAsSheet() {}

  /** The consumer is given the new folder. */
  public static void open(Workspace workspace, WindowServices services, Consumer<Path> onSaved) {
    Path root = workspace.root().toAbsolutePath();
    services
        .overlay()
        .askText(
            "Save as",
            "The files go to a new folder, with your unsaved changes, and you go on there. Stored"
                + " runs, saved queries and hidden folders such as .git stay here.",
            root + "-copy",
            "Save",
            typed -> {
              Path target = resolve(root, typed);
              workspace.saveAs(target);
              onSaved.accept(target);
            },
            field ->
                List.of(
                    Widgets.button(
                        "save-as-browse",
                        "Browse…",
                        () -> {
                          File chosen =
                              new DirectoryChooser().showDialog(field.getScene().getWindow());
                          if (chosen != null) {
                            String[] present = chosen.list();
                            field.setText(
                                (present != null && present.length > 0
                                        ? new File(chosen, String.valueOf(root.getFileName()))
                                        : chosen)
                                    .getPath());
                          }
                        })));
  }

  private static Path resolve(Path root, String typed) {
    try {
      if (typed.isEmpty()) {
        throw new InputException("Type a folder, or browse for one.");
      }
      return root.resolveSibling(
              typed.replaceFirst(
                  "^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home"))))
          .normalize();
    } catch (InvalidPathException e) {
      throw new InputException("That is not a path: " + e.getReason() + ".", e);
    }
  }
}
