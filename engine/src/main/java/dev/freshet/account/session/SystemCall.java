package dev.freshet.account.session;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.TypedValue;
import dev.freshet.storage.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a system function, with its arguments evaluated. */
public record SystemCall(
    String function, Session session, Transaction transaction, List<TypedValue> arguments) {
  public @Nullable String optionalText(int index) {
    return index < arguments.size() ? arguments.get(index).asText(session.zone()) : null;
  }

  public String text(int index) {
    String text = optionalText(index);
    if (text == null) {
      throw invalid(index);
    }
    return text;
  }

  public SqlException invalid(int index) {
    return ErrorCode.INVALID_VALUE.error(
        "Invalid value ["
            + requireNonNullElse(optionalText(index), "NULL")
            + "] for function '"
            + function
            + "', parameter "
            + (index + 1));
  }
}
