package dev.freshet.query.load;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.dml.Mutation;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.FileReport;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.query.stage.LoadMemory;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.sql.tree.Dml;
import dev.freshet.storage.Change;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Write;
import dev.freshet.value.SqlType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** COPY INTO a table: which files it takes, what it remembers, and what it answers. */
public final class Load {
  private static final long MEMORY_MILLIS = Duration.ofDays(64).toMillis();
  private static final List<Result.Heading> HEADINGS =
      List.of(
          new Result.Heading("file", SqlType.TEXT),
          new Result.Heading("status", SqlType.TEXT),
          new Result.Heading("rows_parsed", SqlType.INTEGER),
          new Result.Heading("rows_loaded", SqlType.INTEGER),
          new Result.Heading("error_limit", SqlType.INTEGER),
          new Result.Heading("errors_seen", SqlType.INTEGER),
          new Result.Heading("first_error", SqlType.TEXT),
          new Result.Heading("first_error_line", SqlType.INTEGER),
          new Result.Heading("first_error_character", SqlType.INTEGER),
          new Result.Heading("first_error_column_name", SqlType.TEXT));

  private final Dml.Load tree;
  private final Loader loader;
  private final Stage stage;
  private final LoadMemory memory;
  private final List<String> named;
  private final Predicate<String> pattern;
  private final long sizeLimit;
  private final boolean forces;
  private final boolean loadsUncertain;
  private final boolean purges;
  private final boolean reportsFailedOnly;

  private Load(Dml.Load tree, QueryContext context) {
    Host host = context.host();
    this.tree = tree;
    this.loader = new Loader(tree, false, context);
    Options options = loader.options();
    if (options.has("VALIDATION_MODE")) {
      throw SqlException.unsupported("VALIDATION_MODE");
    }

    this.stage = loader.stage();
    this.memory = LoadMemory.of(loader.target().table(), host.storage());
    this.named = options.list("FILES", List.of(), host);
    this.pattern = options.pattern();
    this.sizeLimit = options.number("SIZE_LIMIT", Long.MAX_VALUE);
    this.forces = options.flag("FORCE", false);
    this.loadsUncertain = options.flag("LOAD_UNCERTAIN_FILES", false);
    this.purges = options.flag("PURGE", false);
    this.reportsFailedOnly = options.flag("RETURN_FAILED_ONLY", false);
  }

  public static Mutation bind(Dml.Load tree, QueryContext context) {
    return new Mutation(List.of(), new Load(tree, context)::run);
  }

  private StatementOutcome run(Execution execution) {
    Host host = execution.host();
    Transaction transaction = execution.transaction();
    CatalogObject table = loader.target().table();
    // Without the lock, two loads at once would both take the same file.
    transaction.lock(
        memory.data().lock(),
        () -> "the load history of table '" + table.name() + "'",
        1000 * table.number(Setting.LOCK_TIMEOUT));
    List<StagedFile> files = withinSizeLimit(files(execution));
    TableDefinition before = table.table();
    if (!SchemaEvolution.apply(loader, files, host.names())) {
      return load(files, execution);
    }
    try {
      var binding = new Binding(host);
      var evolved = new Load(tree, QueryBinder.contextOf(binding));
      return evolved.load(
          files, Binding.start(binding.inputs(), binding.cellCount(), host, transaction));
    } catch (SqlException error) {
      host.names().catalog().redefine(table, before);
      throw error;
    }
  }

  /** The file that goes over the limit is the last. */
  private List<StagedFile> withinSizeLimit(List<StagedFile> files) {
    int count = 0;
    for (long size = 0; count < files.size() && size <= sizeLimit; count++) {
      size += files.get(count).size();
    }
    return files.subList(0, count);
  }

  private StatementOutcome load(List<StagedFile> files, Execution execution) {
    Host host = execution.host();
    List<FileReport> reports = new ArrayList<>();
    List<StagedFile> loaded = new ArrayList<>();
    List<Change> rows = new ArrayList<>();
    List<Change> errors = new ArrayList<>();
    for (StagedFile file : files) {
      Loader.Loaded outcome = loader.load(file, execution);
      reports.add(outcome.report());
      rows.addAll(outcome.rows());
      errors.addAll(outcome.errors());
      if (outcome.report().status() != FileReport.Status.LOAD_FAILED) {
        loaded.add(file);
      }
    }
    List<Write> writes = new ArrayList<>();
    if (!loaded.isEmpty()) {
      writes.add(new Write(loader.target().data(), Write.Kind.INSERT, rows));
      writes.add(memory.remembering(stage, loaded, host.clock().now()));
    }
    loader.logging(errors).ifPresent(writes::add);
    return new StatementOutcome(
        result(reports, passedOver(execution)),
        writes,
        rows.size(),
        execution.rowsRead() + (long) rows.size() * execution.weight(),
        () ->
            execution
                .transaction()
                .afterCommit(() -> {
                  reports.forEach(report -> host.fileLoaded(loader.target().table(), report));
                  stage.remove(purges ? loaded : List.of());
                }));
  }

  private Predicate<StagedFile> wanted(Execution execution) {
    Function<String, List<LoadMemory.Entry>> loads = memory.seenBy(execution.transaction());
    long horizon = execution.host().clock().now() - MEMORY_MILLIS;
    return file -> forces || isNew(file, loads.apply(stage.keyOf(file.path())), horizon);
  }

  /** The files that FILES names and that were loaded before. */
  private List<StagedFile> passedOver(Execution execution) {
    return named.stream()
        .distinct()
        .flatMap(name -> stage.file(stage.below(name)).stream())
        .filter(wanted(execution).negate())
        .toList();
  }

  private List<StagedFile> files(Execution execution) {
    Predicate<StagedFile> wanted = wanted(execution);
    if (named.isEmpty()) {
      return stage.files(file -> wanted.test(file) && pattern.test(stage.fileName(file.path())));
    }
    List<StagedFile> files = new ArrayList<>();
    for (String name : new LinkedHashSet<>(named)) {
      Optional<StagedFile> file =
          loader.abortsOnError() ? Optional.of(stage.require(name)) : stage.file(stage.below(name));
      file.filter(wanted).ifPresent(files::add);
    }
    return files;
  }

  private boolean isNew(StagedFile file, List<LoadMemory.Entry> loads, long horizon) {
    if (!loads.isEmpty() && loads.getLast().time() >= horizon) {
      return !loads.getLast().md5().equals(file.md5());
    }
    return loadsUncertain
        || file.modifiedAt() >= horizon
        || (loads.isEmpty() && !memory.startsBefore(horizon));
  }

  private Result result(List<FileReport> reports, List<StagedFile> passedOver) {
    if (reports.isEmpty() && passedOver.isEmpty()) {
      return Result.status("Copy executed with 0 files processed.");
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (FileReport report : reports) {
      FileReport.Problem error = report.firstError();
      @Nullable Object[] counts = {
        report.location() + report.path(),
        report.status().name(),
        report.rowsParsed(),
        report.rowsLoaded(),
        report.errorLimit(),
        report.errors()
      };
      if (error != null) {
        rows.add(
            RowOperations.concat(
                counts,
                new @Nullable Object[] {
                  error.message(), error.line(), error.character(), error.column()
                }));
      } else if (!reportsFailedOnly) {
        rows.add(RowOperations.resized(counts, HEADINGS.size()));
      }
    }
    for (StagedFile file : passedOver) {
      rows.add(
          new @Nullable Object[] {
            stage.display("") + file.path(),
            "LOAD_SKIPPED",
            0L,
            0L,
            null,
            1L,
            "File was loaded before.",
            null,
            null,
            null
          });
    }
    return new Result(HEADINGS, rows);
  }
}
