package dev.freshet.designer.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.freshet.assist.Outline;
import dev.freshet.assist.PipelinePattern;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

class FoldingAreaTest {
  private static final String SQL = PipelinePattern.DEAD_LETTERS.sql();

  @Test
  void whateverIsFoldedAndEditedUndoGivesBackTheExactText() throws Exception {
    FxToolkit.registerPrimaryStage();
    FxToolkit.setupFixture(() -> {
      var random = new Random(1);
      for (int story = 0; story < 20; story++) {
        var area = new FoldingArea();
        area.replaceText(SQL);
        area.getUndoManager().forgetHistory();
        for (int step = 0; step < 20; step++) {
          foldSomething(area, random);
          editSomething(area, random);
          assertThat(area.getText()).isEqualTo(area.folds().shown(area.whole()));
          assertThat(area.whole()).doesNotContain("…");
        }
        while (area.isUndoAvailable()) {
          area.undo();
        }
        area.unfold(_ -> true);
        assertThat(area.getText()).isEqualTo(SQL);
      }
    });
    assertThatCode(WaitForAsyncUtils::checkException).doesNotThrowAnyException();
  }

  private static void foldSomething(FoldingArea area, Random random) {
    String before = area.whole();
    Outline.of(before).folds().stream()
        .filter(_ -> random.nextInt(4) == 0)
        .forEach(fold -> area.fold(List.of(new Range(fold.start(), fold.end()))));
    assertThat(area.whole()).isEqualTo(before);
  }

  private static void editSomething(FoldingArea area, Random random) {
    int start = random.nextInt(area.getLength() + 1);
    area.selectRange(start, Math.min(area.getLength(), start + random.nextInt(8)));
    if (random.nextBoolean()) {
      area.replaceSelection(List.of("", "x", "\n", "a\r\nb").get(random.nextInt(4)));
    } else {
      int length = area.whole().length();
      area.moveSelectedText(random.nextInt(area.getLength() + 1));
      assertThat(area.whole()).hasSize(length);
    }
  }
}
