package dev.freshet.query.scope;

/** Hands out the slots that aggregates and window functions add to a row. */
public final class RowLayout {
  private int width;

  public RowLayout(int width) {
    this.width = width;
  }

  public int addSlot() {
    return width++;
  }

  public int width() {
    return width;
  }
}
