package dev.freshet.designer.document;

import com.google.common.base.Suppliers;
import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.designer.widget.Background;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one edit that is being worked out off the window's thread. Whatever needs the pipeline as the
 * user last left it finishes that edit first, so edits take effect in the order they were made.
 */
final class PendingEdit {

  private record Work(Background.Job job, Runnable finish) {}

  private final Workspace workspace;
  private final Background background;
  private final Supplier<Design> current;
  private @Nullable Work work;

  PendingEdit(Workspace workspace, Background background, Supplier<Design> current) {
    this.workspace = workspace;
    this.background = background;
    this.current = current;
  }

  <T> void start(Function<Design, T> prepare, Consumer<T> use) {
    Design from = current.get();
    Supplier<T> prepared = Suppliers.memoize(() -> prepare.apply(from));
    Runnable finish =
        () ->
            use.accept(
                workspace.snapshot() == from.snapshot()
                    ? prepared.get()
                    : prepare.apply(current.get()));
    work =
        new Work(
            background.run(
                "Editing",
                prepared,
                _ -> {
                  work = null;
                  finish.run();
                }),
            finish);
  }

  /** Waits for the edit and makes it, unless the user has cancelled it. */
  void finish() {
    Work waiting = work;
    work = null;
    if (waiting != null && waiting.job().isUnderWay()) {
      waiting.job().cancel();
      waiting.finish().run();
    }
  }
}
