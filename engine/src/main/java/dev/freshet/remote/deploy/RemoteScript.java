package dev.freshet.remote.deploy;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.freshet.diagnostic.LikelyCredentials;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Words;
import dev.freshet.remote.connection.AccountError;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Runs a script on an account, a statement at a time, until one fails. Any thread may cancel it.
 */
public final class RemoteScript {
  private final AccountSession account;
  private final List<Statement> statements;
  private volatile boolean cancelled;
  private int done;

  /** Hears of each statement as it starts. */
  @FunctionalInterface
  public interface Watcher {
    void starts(int number, int of, String summary);
  }

  /**
   * Where a script stopped.
   *
   * @param unanswered whether the connection was lost, so that the statement may have run
   */
  public record Stop(int number, String summary, String error, boolean unanswered) {}

  public RemoteScript(AccountSession account, String script) {
    this.account = account;
    this.statements = Parser.script(new Source("the script", script));
  }

  /** Whether a script has nothing but comments. */
  public static boolean isEmpty(String script) {
    return Parser.script(new Source("the script", script)).isEmpty();
  }

  public void cancel() {
    cancelled = true;
    account.cancel();
  }

  /** Before each statement, {@code remaining} gets a script of all that is still to run. */
  Optional<Stop> run(Watcher watcher, Consumer<String> remaining) {
    for (; done < statements.size(); done++) {
      Statement statement = statements.get(done);
      String summary = summaryOf(statement);
      remaining.accept(rest());
      if (cancelled) {
        return Optional.of(new Stop(done + 1, summary, "It was cancelled.", false));
      }
      watcher.starts(done + 1, statements.size(), summary);
      try {
        account.run(statement.span().text());
      } catch (AccountError e) {
        return Optional.of(
            new Stop(
                done + 1,
                summary,
                Words.sentence(LikelyCredentials.hide(String.valueOf(e.getMessage()))),
                e.isUnanswered()));
      }
    }
    return Optional.empty();
  }

  /** What is still to run, after the USE statements that lead up to it. */
  String rest() {
    return IntStream.range(0, statements.size())
        .filter(i -> i >= done || statements.get(i) instanceof Command.Use)
        .mapToObj(i -> statements.get(i).span().text() + ";\n")
        .collect(joining("\n"));
  }

  /** The statements that have run. */
  List<Statement> done() {
    return statements.subList(0, done);
  }

  /** Of a block, its first statement says most. */
  static String summaryOf(Statement statement) {
    Statement telling =
        Trees.walk(statement).stream()
            .filter(
                each -> !(each instanceof Command.ExecuteImmediate || each instanceof Script.Block))
            .findFirst()
            .orElse(statement);
    return Ascii.truncate(
        LikelyCredentials.hide(telling.span().text()).strip().replaceAll("\\s+", " "), 100, "...");
  }
}
