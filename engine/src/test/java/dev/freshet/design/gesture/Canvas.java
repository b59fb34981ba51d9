package dev.freshet.design.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.Design;
import dev.freshet.design.Designs;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.text.GestureResult;
import java.util.List;
import java.util.function.Function;

/** A design in a test, changed one gesture at a time. */
final class Canvas {
  Design design;

  Canvas(String sql) {
    design = Design.ofSql(sql);
  }

  Canvas with(String file, String text) {
    design = design.after(design.snapshot().with(file, text));
    return this;
  }

  Canvas perform(Function<Gestures, GestureResult> gesture) {
    GestureResult outcome = gesture.apply(new Gestures(design));
    assertThat(outcome).isInstanceOf(GestureResult.Allowed.class);
    design = design.after(design.snapshot().edited(((GestureResult.Allowed) outcome).edits()));
    return this;
  }

  String refusal(Function<Gestures, GestureResult> gesture) {
    return ((GestureResult.Refused) gesture.apply(new Gestures(design))).reason();
  }

  String sql() {
    return design.snapshot().text(Snapshot.MAIN_FILE);
  }

  List<String> edges() {
    return Designs.edges(design);
  }
}
