package dev.freshet.query.function.declare;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.value.SqlType;

/** Stops a text from growing beyond what a VARCHAR holds, before the memory for it is taken. */
public final class TextLimit {
  private TextLimit() {}

  public static int check(long length) {
    if (length > SqlType.MAX_TEXT_LENGTH) {
      throw ErrorCode.TEXT_TOO_LONG.error(
          "String of " + length + " characters is too long and would be truncated");
    }
    return (int) Math.max(length, 0);
  }
}
