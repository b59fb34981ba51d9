package dev.freshet.store.user;

import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.Version;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * The log for bug reports, which rotates between two small files. It keeps no file open, so several
 * programs can share it.
 */
public record BugLog(Path folder) {
  static final int BYTES_IN_A_FILE = 256 << 10;

  public void add(Throwable bug) {
    var trace = new StringWriter();
    bug.printStackTrace(new PrintWriter(trace));
    add(Version.line() + ": " + trace);
  }

  public void add(String message) {
    Path file = folder.resolve("freshet.log");
    String entry =
        Instant.now().truncatedTo(ChronoUnit.SECONDS)
            + " "
            + Credentials.hide(message).strip()
            + "\n";
    try {
      Files.createDirectories(folder);
      if (Files.exists(file) && Files.size(file) >= BYTES_IN_A_FILE) {
        Files.move(file, folder.resolve("freshet.1.log"), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.write(
          file,
          entry.getBytes(StandardCharsets.UTF_8),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException _) {
      // The user has been told what happened, and a log that cannot be written must stop nothing.
    }
  }
}
