package dev.freshet.cli.output;

import dev.freshet.diagnostic.InputException;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * Where a command reads and writes.
 *
 * @param out for results
 * @param err for messages and progress
 * @param terminal whether the command runs in an interactive terminal
 */
public record Console(InputStream in, PrintWriter out, PrintWriter err, boolean terminal) {
  public static Console system() {
    boolean terminal =
        Optional.ofNullable(System.console()).filter(console -> console.isTerminal()).isPresent();
    return new Console(System.in, utf8(FileDescriptor.out), utf8(FileDescriptor.err), terminal);
  }

  private static PrintWriter utf8(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), false, StandardCharsets.UTF_8);
  }

  /** Asks a question. Only "yes" or "y" agrees, and so the end of the input does not. */
  public boolean confirms(String question) {
    say(question + " Type yes, or pass --yes.");
    try {
      String answer =
          new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)).readLine();
      return answer != null && answer.strip().matches("(?i)y|yes");
    } catch (IOException e) {
      throw new InputException("Cannot read the answer. Pass --yes.", e);
    }
  }

  /** Writes a message, after the results that came before it. */
  public void say(String message) {
    out.flush();
    err.println(message);
    err.flush();
  }
}
