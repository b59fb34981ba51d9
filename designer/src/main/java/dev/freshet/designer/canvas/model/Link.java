package dev.freshet.designer.canvas.model;

/**
 * An edge of the picture, between two cards or groups.
 *
 * @param start the id of what it is drawn from: that of the card, or of one of its columns
 */
public record Link(String from, String to, Kind kind, String start, String end) {

  public Link(String from, String to, Kind kind) {
    this(from, to, kind, from, to);
  }

  static Link between(CardColumn from, CardColumn to) {
    return new Link(from.card(), to.card(), Kind.COLUMN, from.id(), to.id());
  }

  /** Whether it stands for one piece of SQL, which a gesture can move or remove. */
  public boolean isEditable() {
    return kind != Kind.BUNDLE && kind != Kind.COLUMN;
  }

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
    FEED("feeds"),
    /** All the links that lead to or from a group. */
    BUNDLE("leads to"),
    COLUMN("goes into");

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
    return start + " " + kind.verb + " " + end;
  }
}
