package dev.freshet.account.history;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A message that Snowflake would have sent. Recipients and a subject belong to e-mail only. */
public record Notification(
    long sentAt,
    String integration,
    @Nullable String recipients,
    @Nullable String subject,
    String body) {
  public static Notification logLine(long time, String level, String message) {
    return new Notification(time, "LOG", null, level.toUpperCase(Locale.ROOT), message);
  }
}
