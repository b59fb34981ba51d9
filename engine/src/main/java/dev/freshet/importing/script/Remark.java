package dev.freshet.importing.script;

import dev.freshet.diagnostic.Span;

/** Something to tell the user about a line of an original script. */
public record Remark(Span place, String message) {
  public String file() {
    return place.source().name();
  }

  public int line() {
    return place.line();
  }

  @Override
  public String toString() {
    return file() + ":" + line() + ": " + message;
  }
}
