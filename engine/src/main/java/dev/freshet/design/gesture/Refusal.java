package dev.freshet.design.gesture;

/** Thrown to abandon a gesture, with the reason to show the user. */
final class Refusal extends RuntimeException {
  private final String reason;

  Refusal(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  static void when(boolean condition, String reason) {
    if (condition) {
      throw new Refusal(reason);
    }
  }

  String reason() {
    return reason;
  }
}
