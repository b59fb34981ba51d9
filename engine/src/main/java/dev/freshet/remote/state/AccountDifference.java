package dev.freshet.remote.state;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How one object of an account differs from the design.
 *
 * @param object as in "table SHOP.SALES.ORDERS"
 * @param place where the design defines it, if it does
 */
public record AccountDifference(
    Kind kind, String object, @Nullable Span place, String message, List<Detail> details) {
  static final Detail STALE = new Detail("state", "readable", "stale");

  /** In a sentence or two, for one that a deployment does not remove. */
  String unsettled() {
    if (kind == Kind.UNSEEN) {
      return "The " + object + " could not be compared. " + message;
    }
    return "The "
        + object
        + " is not as the design has it"
        + (details.isEmpty()
            ? ". " + message
            : details.stream()
                    .map(detail ->
                        detail.text().contains("\n") ? detail.part() + " differs" : detail.text())
                    .collect(joining("; ", ": ", ". "))
                + (details.contains(STALE)
                    ? "Load by hand what it has missed, drop it, and deploy again."
                    : "Change that by hand."));
  }

  /** A heading, and under it what differs. */
  public String text() {
    return object
        + (place == null ? "" : " (" + place + ")")
        + "\n"
        + (details.isEmpty() ? message : details.stream().map(Detail::text).collect(joining("\n")))
            .indent(2);
  }

  /** The sorts of difference. */
  public enum Kind {
    CHANGED,
    MISSING,
    ONLY_IN_ACCOUNT,
    /** The role was not shown it, or not its definition, so it may differ or not. */
    UNSEEN;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One part of a definition. A side that lacks the part has null. */
  public record Detail(String part, @Nullable String inDesign, @Nullable String inAccount) {
    /** As a line or, for code, as a few. */
    public String text() {
      if (inDesign == null || inAccount == null) {
        String value = requireNonNullElse(inDesign, requireNonNullElse(inAccount, ""));
        return part
            + (value.isEmpty() || value.contains("\n") ? "" : " " + value)
            + " is only in the "
            + (inDesign == null ? "account" : "design");
      }
      return (inDesign + inAccount).contains("\n")
          ? part
              + ", in the design:\n"
              + inDesign.indent(2)
              + "and in the account:\n"
              + inAccount.indent(2).stripTrailing()
          : part + " is " + inDesign + " in the design, and " + inAccount + " in the account";
    }
  }
}
