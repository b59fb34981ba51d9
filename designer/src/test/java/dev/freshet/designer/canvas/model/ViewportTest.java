package dev.freshet.designer.canvas.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.layout.Box;
import dev.freshet.layout.Point;
import java.util.List;
import org.junit.jupiter.api.Test;

class ViewportTest {
  private final Viewport viewport = Viewport.START.resized(800, 600);

  @Test
  void zoomingKeepsWhatIsUnderThePointer() {
    var pointer = new Point(200, 120);
    Viewport panned = viewport.panned(40, -60);

    assertThat(panned.zoomedAt(pointer, 0.5).toPlane(pointer)).isEqualTo(panned.toPlane(pointer));
  }

  @Test
  void fittingShowsEverythingAndNeverMagnifies() {
    var large = new Box(-500, 100, 4000, 900);

    assertThat(viewport.fitted(large).visible().contains(large)).isTrue();
    assertThat(viewport.fitted(new Box(0, 0, 10, 10)).zoom()).isEqualTo(1);
  }

  @Test
  void revealingMovesOnlyWhenItMust() {
    var away = new Box(1000, -300, 180, 76);

    assertThat(viewport.revealing(new Box(5, 5, 180, 76), viewport.controls(true)))
        .isEqualTo(viewport);
    assertThat(
            viewport.revealing(away, viewport.controls(false)).shows(away, viewport.controls(true)))
        .isTrue();
  }

  @Test
  void fittingCanLeaveRoomForTheControls() {
    for (Box all : List.of(new Box(0, 0, 1520, 1120), new Box(0, 0, 900, 2000))) {
      assertThat(viewport.fittedClearOfControls(all).shows(all, viewport.controls(false))).isTrue();
    }
  }
}
