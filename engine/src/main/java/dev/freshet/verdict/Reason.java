package dev.freshet.verdict;

import dev.freshet.diagnostic.Words;
import org.jspecify.annotations.Nullable;

/**
 * Why a verdict is not a pass.
 *
 * @param kind a word for programs, such as "failed-check", which never changes
 * @param subject the full name of the object, or else the name of a check or a script
 * @param message a whole sentence, which names the subject
 * @param remedy what would settle it. Every inconclusive reason has one
 * @param place file, line and column, where known
 */
public record Reason(
    Outcome outcome,
    String kind,
    String subject,
    String message,
    @Nullable String remedy,
    @Nullable String place) {

  public static Reason failed(String kind, String subject, String message) {
    return new Reason(Outcome.FAILED, kind, subject, message, null, null);
  }

  public static Reason inconclusive(String kind, String subject, String message, String remedy) {
    return new Reason(Outcome.INCONCLUSIVE, kind, subject, message, remedy, null);
  }

  /** The reason for anything that met a limit of Freshet. */
  public static Reason notSimulated(String subject, String error, boolean isTask) {
    return Reason.inconclusive(
        "not-simulated",
        subject,
        subject + " was not simulated: " + Words.sentence(error),
        isTask
            ? "Give the task, or what it calls, a stand-in in the scenario."
            : "Give what it calls a stand-in, or write it in SQL that Freshet simulates.");
  }

  public Reason at(@Nullable String where) {
    return new Reason(outcome, kind, subject, message, remedy, where);
  }

  public Reason withRemedy(@Nullable String what) {
    return new Reason(outcome, kind, subject, message, what, place);
  }

  /** The message and the remedy. */
  public String text() {
    return remedy == null ? message : message + " " + remedy;
  }

  /** The same, after its place. */
  public String placedText() {
    return place == null ? text() : place + ": " + text();
  }
}
