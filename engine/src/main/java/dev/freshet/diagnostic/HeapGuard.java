package dev.freshet.diagnostic;

/**
 * Gives up before the heap is full. Left alone, Java would collect garbage for minutes, and then
 * fail in whichever thread came next, the window's included.
 */
public final class HeapGuard {
  private static final double WORTH_A_COLLECTION = 0.85;
  private static final double MOST_IN_USE = 0.7;

  private HeapGuard() {}

  public static void require() {
    if (shareInUse() > WORTH_A_COLLECTION) {
      System.gc();
      if (shareInUse() > MOST_IN_USE) {
        throw new OutOfMemoryError("too little headroom");
      }
    }
  }

  /** What a user is told instead, as in {@code refusal("This statement", span, error)}. */
  public static InputException refusal(String what, Span place, OutOfMemoryError error) {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    return new InputException(
        Diagnostic.error(
                place,
                what + " needs more than the " + megabytes + " MB of memory that Freshet has.")
            .withHint(
                "Look for a join without a condition or a task that feeds itself, simulate fewer"
                    + " rows, or give it more memory, as in FRESHET_JAVA_OPTIONS=-Xmx8g."),
        error);
  }

  private static double shareInUse() {
    Runtime java = Runtime.getRuntime();
    return (java.totalMemory() - java.freeMemory()) / (double) java.maxMemory();
  }
}
