package dev.freshet.export.rehearsal;

import dev.freshet.account.Account;
import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.compare.RowBag;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the pipeline does to the tables while a script waits, which is not the script's doing. */
final class Pauses {
  private final Account account;
  private final List<Pause> ended = new ArrayList<>();
  private @Nullable Map<ObjectId, TableContents> atStart;

  private record Pause(Map<ObjectId, TableContents> start, Map<ObjectId, TableContents> end) {}

  /** Two sets of rows with the same columns, which differ only by what the script did. */
  record Sides(Result before, Result after) {}

  Pauses(Account account) {
    this.account = account;
  }

  /** Hears of each statement of the script. A loop that only waits and looks is one pause. */
  void starting(Statement statement) {
    if (!changesNothingItself(statement)) {
      end();
    } else if (atStart == null && waits(statement)) {
      atStart = TableContents.allOf(account);
    }
  }

  void end() {
    if (atStart != null) {
      ended.add(new Pause(atStart, TableContents.allOf(account)));
      atStart = null;
    }
  }

  private static boolean changesNothingItself(Statement statement) {
    return statement instanceof Query
        || statement instanceof Script
        || statement instanceof Command.ExecuteImmediate
        || statement instanceof Command.Call
        || statement instanceof Command.Show
        || statement instanceof Command.Pipe;
  }

  private static boolean waits(Statement statement) {
    return Trees.expressions(statement).stream()
        .anyMatch(
            part -> part instanceof Expr.Call call && call.function().last().equals("SYSTEM$WAIT"));
  }

  /**
   * A table before and after the script, in the columns that it kept. Each pause cancels out, since
   * the rows at its end are added to one side, and those at its start to the other.
   */
  Sides discount(ObjectId table, ObjectId newName, Result before, Result after) {
    List<Result> first = new ArrayList<>(List.of(before));
    List<Result> second = new ArrayList<>(List.of(after));
    for (Pause pause : ended) {
      ObjectId name = pause.start().containsKey(table) ? table : newName;
      TableContents start = pause.start().get(name);
      TableContents end = pause.end().get(name);
      if (start != null && end != null && !RowBag.of(start.rows()).equals(RowBag.of(end.rows()))) {
        first.add(end.rows());
        second.add(start.rows());
      }
    }
    List<String> columns =
        before.columns().stream()
            .filter(column ->
                Stream.concat(first.stream(), second.stream())
                    .allMatch(rows -> rows.columns().contains(column)))
            .map(Result.Heading::name)
            .toList();
    return new Sides(together(first, columns), together(second, columns));
  }

  private static Result together(List<Result> parts, List<String> columns) {
    Result all = RowBag.emptied(RowBag.project(parts.getFirst(), columns));
    parts.forEach(part -> all.rows().addAll(RowBag.project(part, columns).rows()));
    return all;
  }
}
