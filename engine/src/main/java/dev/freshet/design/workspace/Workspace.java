package dev.freshet.design.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.design.Design;
import dev.freshet.design.Layout;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.diagnostic.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An open workspace: its documents in memory, their one undo history, and their files. It belongs
 * to one thread; hand a {@link #design()} or a {@link #snapshot()} to others.
 */
public final class Workspace {
  /** The label of an undo step that is made of keystrokes. */
  private static final String TYPING = "typing";

  private static final Snapshot EMPTY = Snapshot.of(Map.of());

  /** What changed, told to listeners once the workspace has its new state. */
  public record Change(List<TextEdit> edits) {}

  private final WorkspaceFolder folder;
  private final UnsavedWork drafts;
  private final UndoHistory history = new UndoHistory();
  private final List<Consumer<Change>> listeners = new ArrayList<>();
  private Snapshot saved;
  private Snapshot current;
  private Design design;
  private @Nullable TextEdit lastTyped;
  private @Nullable String grouping;
  private boolean groupStarted;
  private boolean ownsDrafts;

  private Workspace(WorkspaceFolder folder) {
    this.folder = folder;
    drafts = new UnsavedWork(folder);
    saved = folder.read();
    current = saved;
    design = Design.of(current, null, folder.root());
  }

  /**
   * Opens a folder. It writes nothing, except to finish an interrupted save. Throws an {@link
   * InputException} if the folder is not a workspace.
   */
  public static Workspace open(Path root) {
    return new Workspace(folderAt(root));
  }

  /** The texts of a workspace or a project, with no design made of them. */
  public static Snapshot read(Path root) {
    return folderAt(root).read();
  }

  /** Whether a folder is a workspace, or holds a team's own scripts. */
  public static boolean canOpen(Path root) {
    return isWorkspace(root) || new WorkspaceFolder(root).holdsScripts();
  }

  private static WorkspaceFolder folderAt(Path root) {
    var folder = new WorkspaceFolder(root);
    if (!folder.isWorkspace() && !folder.holdsScripts()) {
      throw new InputException(
          Files.isDirectory(root)
              ? root
                  + " is not a workspace: it has no freshet.yaml and no .sql file. Add a"
                  + " freshet.yaml that says 'format: 1'."
              : "There is no folder " + root + ". Name the folder that holds freshet.yaml.");
    }
    return Files.isRegularFile(root.resolve(Snapshot.SETTINGS)) || !folder.holdsScripts()
        ? folder
        : folder.asProject();
  }

  /** Makes a folder a workspace, and opens it. No file that is there is changed. */
  public static Workspace create(Path root, String name) {
    Snapshot settings =
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                "format: " + Settings.FORMAT + "\nname: " + YamlEdits.scalar(name) + "\n"));
    WorkspaceFolder folder = fresh(root);
    folder.save(
        EMPTY,
        folder.read().pipelineFiles().isEmpty() ? settings.with(Snapshot.MAIN_FILE, "") : settings);
    return new Workspace(folder);
  }

  /** Makes a workspace of these documents, all or none, in a folder that has no others. */
  public static void create(Path root, Snapshot documents) {
    WorkspaceFolder folder = fresh(root);
    folder.read().texts().keySet().stream()
        .findFirst()
        .ifPresent(file -> {
          throw new InputException(
              root + " has a " + file + " of its own, but no freshet.yaml. Choose a new folder.");
        });
    folder.save(EMPTY, documents);
  }

  /** Gives a team's own project Freshet's files, all or none, by their paths on disk. */
  public static void addTo(Path root, Map<String, String> files) {
    new WorkspaceFolder(root).add(Snapshot.of(files));
  }

  private static WorkspaceFolder fresh(Path root) {
    if (isWorkspace(root)) {
      throw new InputException(
          root + " is a workspace already. Open it, or choose another folder.");
    }
    return new WorkspaceFolder(root);
  }

  public static boolean isWorkspace(Path root) {
    return new WorkspaceFolder(root).isWorkspace();
  }

  public Path root() {
    return folder.root();
  }

  /** The name in freshet.yaml, or else the folder's. */
  public String title() {
    String name = design().settings().name();
    return name.isEmpty()
        ? String.valueOf(root().toAbsolutePath().normalize().getFileName())
        : name;
  }

  /** The folder for runs and drafts. Asking creates it, and makes git ignore it. */
  public Path privateFolder() {
    return folder.privateFolder();
  }

  public static Path privateFolderOf(Path root) {
    return new WorkspaceFolder(root).privateFolder();
  }

  public Snapshot snapshot() {
    return current;
  }

  public String text(String file) {
    return current.text(file);
  }

  /** The design as it is now. It is built when asked for, so typing need not wait for it. */
  public Design design() {
    if (design.snapshot() != current) {
      design = design.after(current);
    }
    return design;
  }

  /** Throws an {@link InputException} if layout.json cannot be read, so it is never overwritten. */
  public Layout layout() {
    return Layout.read(text(Snapshot.LAYOUT));
  }

  /** Calls a listener after every change, including saves. Run the result to unsubscribe. */
  public Runnable listen(Consumer<Change> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Applies edits as one step that can be undone, with a label such as "rename ORDERS". */
  public void perform(String label, List<TextEdit> edits) {
    for (TextEdit edit : edits) {
      if (!current.canHold(edit.file())) {
        throw new InputException(
            "A workspace cannot hold '"
                + edit.file()
                + "'. Use pipeline/NAME.sql or scenarios/NAME.yaml.");
      }
    }
    commit(label, current.edited(edits), edits);
  }

  /** Gives a document a whole new text, creating it if need be. */
  public void replace(String label, String file, String text) {
    perform(label, List.of(TextEdit.between(file, text(file), text)));
  }

  /** Takes other texts as one step that can be undone. */
  public void become(String label, Snapshot after) {
    commit(label, after, current.editsTo(after));
  }

  /** Removes a document. Its file goes at the next save. */
  public void remove(String label, String file) {
    Snapshot after = current.with(file, null);
    commit(label, after, current.editsTo(after));
  }

  public void arrange(String label, UnaryOperator<Layout> change) {
    Layout before = layout();
    Layout after = change.apply(before);
    if (!after.equals(before)) {
      replace(label, Snapshot.LAYOUT, after.toJson());
    }
  }

  /** Applies a keystroke. Those that follow each other within a line are undone together. */
  public void type(TextEdit edit) {
    if (continuesTyping(edit)) {
      Snapshot after = current.edited(List.of(edit));
      history.extend(after);
      moveTo(after, List.of(edit));
    } else {
      perform(TYPING, List.of(edit));
    }
    boolean recorded =
        history.undoLabel().filter(TYPING::equals).isPresent() && history.redoLabel().isEmpty();
    lastTyped = recorded && !edit.replacement().contains("\n") ? edit : null;
  }

  private boolean continuesTyping(TextEdit edit) {
    return lastTyped != null
        && lastTyped.file().equals(edit.file())
        && edit.replacement().length() <= 1
        && Math.clamp(
                lastTyped.start() + (long) lastTyped.replacement().length(),
                edit.start(),
                edit.end())
            == lastTyped.start() + lastTyped.replacement().length();
  }

  /** Makes all that the action does one step, as when a node is added and placed. */
  public void together(String label, Runnable action) {
    if (grouping != null) {
      action.run();
      return;
    }
    grouping = label;
    try {
      action.run();
    } finally {
      grouping = null;
      groupStarted = false;
    }
  }

  private void commit(String label, Snapshot after, List<TextEdit> edits) {
    if (after.equals(current)) {
      return;
    } else if (groupStarted) {
      history.extend(after);
    } else {
      history.add(new UndoHistory.Step(requireNonNullElse(grouping, label), current, after));
      groupStarted = grouping != null;
    }
    moveTo(after, edits);
  }

  public Optional<String> undoLabel() {
    return history.undoLabel();
  }

  public Optional<String> redoLabel() {
    return history.redoLabel();
  }

  public void undo() {
    history.undo().ifPresent(step -> moveTo(current.taking(step.files(), step.before())));
  }

  public void redo() {
    history.redo().ifPresent(step -> moveTo(current.taking(step.files(), step.after())));
  }

  public List<String> unsavedFiles() {
    return current.differences(saved);
  }

  public boolean isDirty() {
    return !unsavedFiles().isEmpty();
  }

  /**
   * Writes every changed document, or none, and never over an outside edit.
   *
   * @return the files whose outside edits stopped the save; see {@link #keepMine}
   */
  public List<String> save() {
    List<String> conflicts = refresh();
    if (conflicts.isEmpty()) {
      folder.save(saved, current);
      saved = current;
    }
    if (ownsDrafts) {
      saveDrafts();
    }
    moveTo(current);
    return conflicts;
  }

  /**
   * Copies the folder to a new one, and saves the documents there as they are now. This one stays
   * as it was last saved.
   */
  public void saveAs(Path target) {
    FolderCopy.make(
        root(),
        target,
        copy -> {
          WorkspaceFolder there = new WorkspaceFolder(copy);
          there = folder.inPlace() ? there.asProject() : there;
          there.save(there.read(), current);
        });
    discardDrafts();
  }

  /**
   * Takes in what was changed on disk.
   *
   * @return the files that were changed both there and here, which stay as they are here
   */
  public List<String> refresh() {
    Snapshot disk = folder.read();
    List<String> outside = disk.differences(saved);
    List<String> differing = disk.differences(current);
    List<String> conflicts =
        unsavedFiles().stream().filter(outside::contains).filter(differing::contains).toList();
    List<String> taken = outside.stream().filter(file -> !conflicts.contains(file)).toList();
    if (!taken.isEmpty()) {
      saved = saved.taking(taken, disk);
      history.forgetIfTouching(taken);
      moveTo(current.taking(taken, disk));
    }
    return conflicts;
  }

  /** Settles a conflict so that the next save overwrites the outside edit. */
  public void keepMine(String file) {
    saved = saved.taking(List.of(file), folder.read());
  }

  /** Settles a conflict by taking the text on disk. Undo brings the other back. */
  public void takeTheirs(String file) {
    keepMine(file);
    Snapshot after = current.taking(List.of(file), saved);
    commit("reload " + file, after, current.editsTo(after));
  }

  /** Keeps the unsaved work where it survives a crash. */
  public void saveDrafts() {
    if (isDirty()) {
      drafts.write(saved, current);
      ownsDrafts = true;
    } else if (ownsDrafts) {
      discardDrafts();
    }
  }

  /** Whether unsaved work was left behind. */
  public boolean hasDrafts() {
    return drafts.find().isPresent();
  }

  /** Brings unsaved work back. Where the file has changed since, the two are in conflict. */
  public void restoreDrafts() {
    drafts.find().map(drafts::takeOver).ifPresent(this::restore);
  }

  private void restore(UnsavedWork.Work work) {
    ownsDrafts = true;
    saved = saved.taking(work.files(), work.saved());
    Snapshot after = current.taking(work.files(), work.edited());
    commit("restore unsaved work", after, current.editsTo(after));
  }

  public void discardDrafts() {
    drafts.discard();
    ownsDrafts = false;
  }

  private void moveTo(Snapshot after) {
    moveTo(after, current.editsTo(after));
  }

  private void moveTo(Snapshot after, List<TextEdit> edits) {
    current = after;
    lastTyped = null;
    Change change = new Change(List.copyOf(edits));
    List.copyOf(listeners).forEach(listener -> listener.accept(change));
  }
}
