package dev.freshet.designer.shell;

import dev.freshet.design.workspace.DocumentPaths;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.widget.FilterField;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.project.ProjectFiles;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The workspace's files by folder. A click or Enter opens one in a tab. */
final class FileTree extends VBox {
  /** With no more files than this, every folder starts open. */
  private static final int FEW_FILES = 40;

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** A folder's path ends in a slash. */
  private record Entry(String path, String name) {
    boolean isFolder() {
      return path.endsWith("/");
    }
  }

  private final Workbench workbench;
  private final Workspace workspace;
  private final FilterField filter;
  private final Node noMatch;
  private final TreeView<Entry> tree = new TreeView<>(new TreeItem<>());
  private final Map<String, TreeItem<Entry>> items = new HashMap<>();
  private final Map<String, Boolean> opened = new HashMap<>();
  private List<String> shown = List.of();
  private List<String> unsaved = List.of();
  private @Nullable Entry followed;

  FileTree(Workbench workbench, FilterField filter, FileActions actions) {
    this.workbench = workbench;
    this.workspace = workbench.document().workspace();
    this.filter = filter;
    noMatch = filter.noMatch("No file");
    tree.setId("files");
    tree.setAccessibleText("Files");
    tree.setShowRoot(false);
    tree.setFixedCellSize(24);
    tree.setPrefHeight(0);
    tree.setCellFactory(_ -> new EntryCell());
    tree.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER) {
        selectedFile().ifPresent(workbench::openFile);
      }
    });
    var menu = new ContextMenu();
    tree.setOnContextMenuRequested(request -> {
      menu.getItems()
          .setAll(
              actions.menuFor(selectedFolder(), selectedFile()).stream()
                  .map(Command::menuItem)
                  .toList());
      menu.show(getScene().getWindow(), request.getScreenX(), request.getScreenY());
    });
    setVgrow(tree, Priority.ALWAYS);
    getChildren().addAll(noMatch, tree);
    Stream.of(
            workbench.document().snapshot(),
            workbench.document().dirty(),
            filter.textProperty(),
            visibleProperty())
        .forEach(value -> value.subscribe(this::refresh));
    workbench.inspector().sql().file().subscribe(this::follow);
    refresh();
  }

  void openFirst() {
    shown.stream().min(Comparator.comparing(FileTree::sortKey)).ifPresent(workbench::openFile);
  }

  /** Where a new file would go. */
  String selectedFolder() {
    return ProjectFiles.folderOf(
        selected().map(Entry::path).orElse(workbench.inspector().sql().file().getValue()));
  }

  private Optional<Entry> selected() {
    return Optional.ofNullable(tree.getSelectionModel().getSelectedItem()).map(TreeItem::getValue);
  }

  private Optional<String> selectedFile() {
    return selected().filter(entry -> !entry.isFolder()).map(Entry::path);
  }

  private void refresh() {
    if (!isVisible()) {
      return;
    }
    if (!unsaved.equals(workspace.unsavedFiles())) {
      unsaved = workspace.unsavedFiles();
      tree.refresh();
    }
    List<String> files =
        workspace.snapshot().texts().keySet().stream()
            .filter(DocumentPaths::isEditable)
            .filter(filter::accepts)
            .toList();
    Widgets.show(noMatch, files.isEmpty());
    if (!files.equals(shown)) {
      shown = files;
      items.clear();
      followed = null;
      tree.getSelectionModel().clearSelection();
      tree.getRoot().getChildren().clear();
      files.stream()
          .map(file -> Map.entry(sortKey(file), file))
          .sorted(Map.Entry.comparingByKey())
          .forEach(entry -> itemOf(entry.getValue()));
    }
    follow();
  }

  private TreeItem<Entry> itemOf(String path) {
    TreeItem<Entry> known = path.isEmpty() ? tree.getRoot() : items.get(path);
    if (known != null) {
      return known;
    }
    String bare = path.replaceFirst("/$", "");
    String folder = ProjectFiles.folderOf(bare);
    var item = new TreeItem<>(new Entry(path, bare.substring(folder.length())));
    item.setExpanded(filter.isActive() || opened.getOrDefault(path, shown.size() <= FEW_FILES));
    item.expandedProperty().subscribe((_, open) -> opened.put(path, open));
    items.put(path, item);
    itemOf(folder).getChildren().add(item);
    return item;
  }

  /** Folders come first, and V2 comes before V10. */
  private static String sortKey(String path) {
    String folder = ProjectFiles.folderOf(path);
    String marked = folder.replaceAll("([^/]+)/", "a$1/") + "b" + path.substring(folder.length());
    return NUMBER
        .matcher(marked.toLowerCase(Locale.ROOT))
        .replaceAll(digits -> (char) ('0' + Math.min(9, digits.group().length())) + digits.group());
  }

  private void follow() {
    TreeItem<Entry> item = items.get(workbench.inspector().sql().file().getValue());
    if (item != null && isVisible() && !item.getValue().equals(followed)) {
      followed = item.getValue();
      tree.getSelectionModel().select(item);
      tree.layout();
      if (tree.lookup(".virtual-flow") instanceof VirtualFlow<?> rows && tree.getRow(item) >= 0) {
        rows.scrollTo(tree.getRow(item));
      }
    }
  }

  private final class EntryCell extends TreeCell<Entry> {
    EntryCell() {
      setPrefWidth(0);
      setMnemonicParsing(false);
      Widgets.spellOutWhenCut(this);
      setOnMouseClicked(click -> {
        if (click.getButton() == MouseButton.PRIMARY && !isEmpty() && !getItem().isFolder()) {
          workbench.openFile(getItem().path());
        }
      });
    }

    @Override
    protected void updateItem(@Nullable Entry entry, boolean empty) {
      super.updateItem(entry, empty);
      setText(entry == null ? null : (unsaved.contains(entry.path()) ? "• " : "") + entry.name());
      Widgets.setState(this, "place", entry != null && entry.isFolder());
    }
  }
}
