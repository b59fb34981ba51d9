package dev.freshet.designer.canvas.model;

/** An edge of the picture, between two cards. */
public record Link(String from, String to, Kind kind) {
  /** What an edge means. Each has a stroke of its own. */
  public enum Kind {
    AFTER("runs before"),
    FINALIZER("is finalized by"),
    TRIGGER("triggers"),
    CONSUME("is consumed by"),
    READ("is read by"),
    WRITE("writes to"),
    SOURCE("is tracked by"),
    CALL("is called by"),
    FEED("feeds");

    private final String verb;

    Kind(String verb) {
      this.verb = verb;
    }

    /** The words that stand between the two names. */
    public String verb() {
      return verb;
    }
  }

  /** What stands for it in a selection. */
  public String id() {
    return from + " " + kind.verb + " " + to;
  }
}
