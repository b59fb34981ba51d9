package dev.freshet.designer.inspector;

import dev.freshet.design.Design;
import dev.freshet.design.analysis.ColumnOrigin;
import dev.freshet.designer.canvas.model.CardColumn;
import dev.freshet.designer.canvas.model.ColumnTrace;
import dev.freshet.designer.canvas.model.Lens;
import dev.freshet.designer.canvas.model.Navigation;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.widget.Background;
import java.util.Optional;

/** Draws the path of whichever column is selected, and keeps it up with the design. */
final class ColumnTracing {

  private final Document document;
  private final Navigation navigation;
  private final Background background;
  private Optional<Background.Job> job = Optional.empty();

  ColumnTracing(Document document, Navigation navigation, Background background) {
    this.document = document;
    this.navigation = navigation;
    this.background = background;
  }

  void follow() {
    document
        .selection()
        .changes()
        .subscribe((_, _) ->
            document.selection().single().flatMap(CardColumn::withId).ifPresent(this::trace));
    document
        .design()
        .subscribe((before, now) -> {
          if (navigation.lens() instanceof ColumnTrace shown
              && !before.snapshot().hasPipelineOf(now.snapshot())) {
            trace(shown.column());
          }
        });
  }

  private void trace(CardColumn column) {
    Design design = document.design().getValue();
    Lens from = navigation.lens();
    job.ifPresent(Background.Job::cancel);
    job =
        column
            .in(design)
            .map(id ->
                background.run(
                    "Tracing",
                    () -> ColumnOrigin.pathThrough(design.folded(), id),
                    path -> {
                      if (navigation.lens() == from) {
                        navigation.show(new ColumnTrace(column, path, navigation.whole()));
                      }
                    }));
  }
}
