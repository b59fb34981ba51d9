package dev.freshet.importing.script;

/** Something to tell the user about a line of an original script. */
public record Remark(String file, int line, String message) {
  @Override
  public String toString() {
    return file + ":" + line + ": " + message;
  }
}
