package dev.freshet.designer.widget;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The one route by which refusals, errors and confirmations reach the user. */
public final class Notices {
  /** What caused a notice. */
  public enum Kind {
    DONE,
    REFUSED,
    UNSUPPORTED,
    BUG
  }

  /**
   * A message.
   *
   * @param details what to attach to a bug report, or nothing
   */
  public record Notice(Kind kind, String text, String details) {}

  private final ObjectProperty<Optional<Notice>> current =
      new SimpleObjectProperty<>(Optional.empty());

  public ObservableValue<Optional<Notice>> current() {
    return current;
  }

  /** Confirms something whose effect cannot be seen in the window. */
  public void tell(String text) {
    post(Kind.DONE, text, "");
  }

  /** Says why something was not done. */
  public void refuse(String reason) {
    post(Kind.REFUSED, reason, "");
  }

  /** Reports a failure as what it is: bad input, something Freshet cannot do, or a bug. */
  public void report(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    switch (failure) {
      case InputException input ->
          refuse(input.diagnostic().map(Notices::withoutCarets).orElse(message));
      case SqlException sql when sql.kind() == SqlException.Kind.UNSUPPORTED ->
          post(Kind.UNSUPPORTED, message, "");
      case SqlException _ -> refuse("Snowflake would reject this: " + message);
      default -> {
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        post(Kind.BUG, "Freshet has hit a bug of its own. Your work is safe.", trace.toString());
      }
    }
  }

  /** Does something that bad input may stop, and says whether it was done. */
  public boolean attempt(Runnable action) {
    try {
      action.run();
      return true;
    } catch (InputException | SqlException e) {
      report(e);
      return false;
    }
  }

  /** Removes a refusal, which is out of date once the user has moved on. */
  public void dismissRefusal() {
    current.set(current.get().filter(notice -> notice.kind() != Kind.REFUSED));
  }

  public void dismiss() {
    current.set(Optional.empty());
  }

  private static String withoutCarets(Diagnostic problem) {
    return problem.span()
        + ": "
        + problem.message()
        + (problem.hint() == null ? "" : "\n" + problem.hint());
  }

  private void post(Kind kind, String text, String details) {
    current.set(Optional.of(new Notice(kind, text, details)));
  }
}
