package dev.freshet.project.jinja;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;

/** What a template may not do. The expression or tag that it came from gives it a place. */
final class Misuse extends RuntimeException {
  private static final long serialVersionUID = 1;

  Misuse(String message) {
    super(message, null, false, false);
  }

  static Misuse unsupported(String what) {
    return new Misuse("Freshet does not render " + what + ".");
  }

  InputException at(Span place) {
    return error(place, String.valueOf(getMessage()));
  }

  static InputException error(Span place, String message) {
    return new InputException(Diagnostic.error(place, message));
  }
}
