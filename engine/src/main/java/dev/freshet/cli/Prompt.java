package dev.freshet.cli;

import dev.freshet.account.session.Session;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Statement;
import dev.freshet.store.user.UserFolders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a person, with line editing and history, and shows the virtual time. */
final class Prompt {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final Pattern QUIT = Pattern.compile("(?i)\\s*!?(exit|quit)\\s*;?\\s*");

  private final Session session;
  private final StatementPrinter printer;

  /** Keeps a line open until its statement is whole. */
  private static final class UntilComplete extends DefaultParser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE && !isComplete(line)) {
        throw new EOFError(-1, -1, "the statement goes on");
      }
      return super.parse(line, cursor, ParseContext.COMPLETE);
    }
  }

  Prompt(Session session, StatementPrinter printer) {
    this.session = session;
    this.printer = printer;
  }

  /** Whether the text ends in a semicolon that stands outside any string, comment or block. */
  static boolean isComplete(String text) {
    var source = new Source("input", text);
    List<Token> tokens =
        Lexer.tokens(source).stream().filter(token -> token.kind() != Token.Kind.COMMENT).toList();
    if (tokens.isEmpty() || QUIT.matcher(text).matches()) {
      return true;
    }
    Token last = tokens.getLast();
    return last.is(";")
        && Parser.script(source).stream()
            .allMatch(statement -> statement.span().end() <= last.span().start());
  }

  int run() {
    try (Terminal terminal = TerminalBuilder.builder().encoding(StandardCharsets.UTF_8).build()) {
      return converse(terminal, UserFolders.usual().logs().resolve("sql-history"));
    } catch (IOException error) {
      throw new InputException(
          "This terminal cannot show a prompt. Name a file, or pipe the SQL in.", error);
    }
  }

  /** The history is a file that outlives the session. */
  private static final class HistoryWithoutCredentials extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
      super.add(time, Credentials.hide(line));
    }
  }

  int converse(Terminal terminal, Path history) {
    LineReader reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new UntilComplete())
            .history(new HistoryWithoutCredentials())
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.INSERT_TAB, true)
            .build();
    printer
        .main()
        .console
        .say(
            "A simulated account. End a statement with ; and leave with Ctrl+D.\n"
                + "CALL SYSTEM$WAIT(5, 'MINUTES'); moves the clock.");
    for (String input = read(reader); !QUIT.matcher(input).matches(); input = read(reader)) {
      for (Statement statement : Parser.script(new Source("input", input))) {
        int status = printer.run(session, statement);
        if (status == ExitStatus.BUG) {
          return status;
        } else if (status != ExitStatus.OK) {
          break;
        }
      }
    }
    return ExitStatus.OK;
  }

  private String read(LineReader reader) {
    String time = TIME.format(Instant.ofEpochMilli(session.clock().now()).atZone(session.zone()));
    try {
      return reader.readLine(
          time + (session.transactions().current() == null ? "> " : " (in a transaction)> "));
    } catch (UserInterruptException _) {
      return "";
    } catch (EndOfFileException _) {
      return "exit";
    }
  }
}
