package dev.freshet.design.gesture.text;

/** Thrown to abandon a gesture, with the reason to show the user. */
public final class Refusal extends RuntimeException {
  private final String reason;

  public Refusal(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public static void when(boolean condition, String reason) {
    if (condition) {
      throw new Refusal(reason);
    }
  }

  String reason() {
    return reason;
  }
}
