package dev.freshet.cli;

import dev.freshet.account.session.Session;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.TextTable;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Statement;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs statements, and prints each one's result or error. */
record StatementPrinter(Main main, boolean json) {
  /** Gives the exit status that the statement calls for. */
  int run(Session session, Statement statement) {
    Span span = statement.span();
    JsonObject line = new JsonObject().put("file", span.source().name()).put("line", span.line());
    try {
      print(line, session.execute(statement), session.zone());
      return ExitStatus.OK;
    } catch (SqlException error) {
      boolean inScript = error.span().filter(place -> place.source() == span.source()).isPresent();
      Diagnostic problem = (inScript ? error : error.movedTo(span)).toDiagnostic(span);
      if (json) {
        line.put("ok", false)
            .put("error", error(error.kind(), error.code(), problem))
            .printLine(out());
      } else {
        main.console.say(problem.render());
      }
      return ExitStatus.PIPELINE_AT_FAULT;
    } catch (RuntimeException | StackOverflowError bug) {
      if (json) {
        line.put("ok", false)
            .put(
                "error",
                new JsonObject()
                    .put("kind", "internal")
                    .put("code", "000603")
                    .put("message", bug.toString()))
            .printLine(out());
      }
      main.console.say(span + ": this statement could not be run.");
      return main.fail(bug);
    } finally {
      out().flush();
    }
  }

  static JsonObject error(SqlException.Kind kind, String code, Diagnostic problem) {
    return new JsonObject()
        .put("kind", kind.name().toLowerCase(Locale.ROOT))
        .put("code", code)
        .put("message", problem.message())
        .put("hint", problem.hint())
        .put("line", problem.span().line())
        .put("column", problem.span().column());
  }

  private void print(JsonObject line, Result result, ZoneId zone) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (int row = 0; row < result.rows().size(); row++) {
      rows.add(result.display(row, zone));
    }
    if (json) {
      line.put("ok", true).put("columns", result.columnNames()).put("rows", rows).printLine(out());
    } else if (result.columnNames().equals(List.of("status")) && rows.size() == 1) {
      out().println(rows.getFirst().getFirst());
    } else {
      var table =
          new TextTable(result.columnNames())
              .alignRight(
                  IntStream.range(0, result.columns().size())
                      .filter(column -> result.columns().get(column).type().isNumeric())
                      .toArray());
      rows.forEach(table::addRow);
      table.print(out(), "");
      out().println(rows.size() == 1 ? "(1 row)" : "(" + rows.size() + " rows)");
      out().println();
    }
  }

  private PrintWriter out() {
    return main.console.out();
  }
}
