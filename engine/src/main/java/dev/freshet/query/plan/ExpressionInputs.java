package dev.freshet.query.plan;

/** What an expression depends on, gathered while it is bound. */
public final class ExpressionInputs {
  private int lowest = Integer.MAX_VALUE;
  private int highest = -1;
  private boolean outer;
  private boolean changeable;

  public void addSlot(int slot) {
    lowest = Math.min(lowest, slot);
    highest = Math.max(highest, slot);
  }

  /** Notes a column of an enclosing query. */
  public void addOuter() {
    outer = true;
  }

  /** Notes something that can give a new value at each call, such as RANDOM. */
  public void addVolatile() {
    changeable = true;
  }

  public void add(ExpressionInputs other) {
    lowest = Math.min(lowest, other.lowest);
    highest = Math.max(highest, other.highest);
    addAllButSlots(other);
  }

  /** Takes over what an expression over other rows depends on beyond those rows. */
  public void addAllButSlots(ExpressionInputs other) {
    outer |= other.outer;
    changeable |= other.changeable;
  }

  public boolean isVolatile() {
    return changeable;
  }

  public boolean usesOuter() {
    return outer;
  }

  /** Whether it has one value for all the rows at hand. */
  public boolean isFixed() {
    return highest < 0 && !changeable;
  }

  /** Whether it depends on the slots from one up to another, and on no others. */
  public boolean isWithin(int from, int to) {
    return !changeable && highest >= 0 && lowest >= from && highest < to;
  }
}
