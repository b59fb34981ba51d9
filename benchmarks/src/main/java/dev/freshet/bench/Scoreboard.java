package dev.freshet.bench;

import java.util.Locale;

/** Prints each figure beside its target, and remembers whether all were met. */
final class Scoreboard {
  private boolean allMet = true;

  boolean allMet() {
    return allMet;
  }

  void heading(String text) {
    System.out.println("\n" + text);
  }

  void figure(String what, double value, String unit) {
    System.out.printf(Locale.ROOT, "  %-62s %9.2f %s%n", what, value, unit);
  }

  void atLeast(String what, double ratio, double target) {
    print(what, ratio, "x", "at least", target, ratio >= target);
  }

  void atMost(String what, double ratio, double target) {
    print(what, ratio, "x", "at most", target, ratio <= target);
  }

  void secondsAtMost(String what, double seconds, double target) {
    print(what, seconds, "s", "at most", target, seconds <= target);
  }

  private void print(
      String what, double value, String unit, String bound, double target, boolean met) {
    allMet &= met;
    System.out.printf(
        Locale.ROOT,
        "  %-62s %9.2f %s   %-8s %6.2f   %s%n",
        what,
        value,
        unit,
        bound,
        target,
        met ? "met" : "MISSED");
  }
}
