package dev.freshet.project.jinja;

import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text that is being rendered, with where each piece of it comes from. */
final class Output {
  final StringBuilder text = new StringBuilder();
  final List<Rendered.Piece> pieces = new ArrayList<>();

  void add(
      String part, Span written, boolean copied, @Nullable String variable, boolean generated) {
    if (!part.isEmpty() || variable != null) {
      pieces.add(new Rendered.Piece(text.length(), written, copied, variable, generated));
      text.append(part);
      JinjaValues.requireSize(text.length());
    }
  }

  /** Adds what a macro or a block gave. */
  void add(Output inner) {
    for (Rendered.Piece piece : inner.pieces) {
      pieces.add(
          new Rendered.Piece(
              text.length() + piece.start(),
              piece.written(),
              piece.copied(),
              piece.variable(),
              true));
    }
    text.append(inner.text);
    JinjaValues.requireSize(text.length());
  }
}
