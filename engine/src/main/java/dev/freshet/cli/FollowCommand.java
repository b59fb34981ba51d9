package dev.freshet.cli;

import dev.freshet.account.history.TaskRun;
import dev.freshet.catalog.ObjectId;
import dev.freshet.cli.option.DesignNames;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.Progress;
import dev.freshet.cli.output.TextTable;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.InputException;
import dev.freshet.follow.RowSelector;
import dev.freshet.follow.RowStory;
import dev.freshet.follow.RowTrace;
import dev.freshet.scenario.model.Durations;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "follow", description = "Tell what became of a row in a stored run.")
final class FollowCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "DIR", description = "The workspace.")
  private Path folder = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "TABLE",
      description = "The table or the stream that has, or should have, the row.")
  private String table = "";

  @Parameters(
      index = "2..*",
      arity = "1..*",
      paramLabel = "COLUMN=VALUE",
      description = "Values of the row, as they are printed. NULL is null.")
  private List<String> conditions = new ArrayList<>();

  @Option(names = "--run", paramLabel = "N", description = "The run (default: the latest).")
  private @Nullable Long runNumber;

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    RunStore store = RunsCommand.storeOf(folder);
    StoredRun run = RunsCommand.chosen(store, folder, runNumber);
    Design design = Design.of(Snapshot.of(store.files(run)), run.setup().environment(), folder);
    var trace = new RowTrace(design, run.setup(), run.result(), selector(design));
    RowStory story;
    try {
      story = Progress.watch("Following", trace::progress, trace::cancel, console(), trace::run);
    } catch (CancellationException _) {
      return ExitStatus.INTERRUPTED;
    }
    if (format.isJson()) {
      new JsonObject()
          .put("run", run.number())
          .put("entries", story.entries().stream().map(FollowCommand::json).toList())
          .put("ending", story.ending())
          .put("notes", story.notes())
          .printLine(console().out());
    } else {
      print(story, run, console().out());
    }
    return ExitStatus.OK;
  }

  private RowSelector selector(Design design) {
    List<String> tables =
        design.objects().stream()
            .filter(object -> object.id().family() == ObjectKind.TABLE)
            .map(DesignObject::name)
            .toList();
    ObjectId relation =
        design
            .find(ObjectKind.TABLE, DesignNames.parse(table))
            .map(DesignObject::id)
            .orElseThrow(() ->
                DesignNames.unknown("The run's design has no table " + table + ".", table, tables));

    List<String> columns = new ArrayList<>();
    List<@Nullable String> values = new ArrayList<>();
    for (String condition : conditions) {
      int sign = condition.indexOf('=');
      if (sign < 1) {
        throw new InputException("'" + condition + "' names no column. Write it as in id=7.");
      }
      String column =
          DesignNames.column(
              design, relation, DesignNames.parse(condition.substring(0, sign)).last());
      String value = condition.substring(sign + 1);
      columns.add(column);
      values.add(value.equals("NULL") ? null : value);
    }
    return RowSelector.of(design, relation, columns, values);
  }

  private static JsonObject json(RowStory.Entry entry) {
    var row = new JsonObject();
    entry.row().forEach(row::put);
    TaskRun attempt = entry.attempt();
    return new JsonObject()
        .put("time", Instant.ofEpochMilli(entry.time()))
        .put("kind", entry.kind().name().toLowerCase(Locale.ROOT))
        .put("object", entry.object())
        .put("message", entry.message())
        .put("task", attempt == null ? null : attempt.task().fullName())
        .put("attempt", attempt == null ? null : attempt.graph().number())
        .put("place", entry.place())
        .put("row", row)
        .put("repeats", entry.repeats());
  }

  private static void print(RowStory story, StoredRun run, PrintWriter out) {
    story.notes().forEach(out::println);
    if (!story.entries().isEmpty()) {
      var lines = new TextTable("At", "What happens", "Row");
      for (RowStory.Entry entry : story.entries()) {
        lines.add(
            Durations.format(entry.time() - run.setup().start()), entry.sentence(), entry.values());
      }
      lines.print(out, "");
    }
    out.println(story.ending());
  }
}
