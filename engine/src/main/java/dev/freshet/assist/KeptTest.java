package dev.freshet.assist;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.testing.TaskTestFile;
import dev.freshet.scenario.testing.TaskTestRunner;
import dev.freshet.scenario.testing.TestFiles;
import dev.freshet.scenario.testing.TestResult;
import dev.freshet.scenario.testing.TestValues;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.CheckResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the run that a {@link Preview} shows as a test: the rows that the task met, and those that
 * it left. The test is run before it is given out, so it passes.
 */
public final class KeptTest {
  private final Design design;
  private final ScenarioFile scenario;
  private final ObjectId task;
  private final ObservedRun run;

  private KeptTest(Design design, ScenarioFile scenario, ObjectId task, ObservedRun run) {
    this.design = design;
    this.scenario = scenario;
    this.task = task;
    this.run = run;
  }

  /** The new file. Throws an {@link InputException} that says why there can be none. */
  public static Source of(Design design, ScenarioFile scenario, ObjectId task) {
    ObservedRun run =
        new PreviewWatcher(design, task, scenario.scenario().start().toEpochMilli(), true)
            .through(scenario)
            .observed()
            .filter(observed -> !observed.after().isEmpty())
            .orElseThrow(() ->
                new InputException(
                    task.name()
                        + " changes no row in the scenario "
                        + scenario.name()
                        + ", so there is nothing to expect."));
    var kept = new KeptTest(design, scenario, task, run);
    Set<ObjectId> used = kept.tablesUsed();
    // SQL that is built at run time may read tables that the analysis does not know of.
    return kept.passing(used::contains)
        .or(() ->
            kept.passing(
                table -> used.contains(table) || !isLarge(requireNonNull(run.before().get(table)))))
        .orElseThrow(() ->
            new InputException(
                "This run cannot be repeated from its tables and files alone. It may depend on"
                    + " another task, on a step of the scenario, or on a file that it does not"
                    + " load. Write the test by hand."));
  }

  /** A test to fill in, with the task's sources and targets. */
  public static Source outline(Design design, ObjectId task) {
    List<ObjectId> sources =
        design.before(task, Edge.Kind.CONSUME).stream()
            .flatMap(stream -> design.before(stream, Edge.Kind.SOURCE).stream())
            .toList();
    var text = new StringBuilder("task: " + YamlEdits.scalar(design.shortName(task)) + "\n");
    text.append("\n# The rows that are there already, and in no stream.\ngiven:\n");
    Stream.concat(sources.stream(), design.before(task, Edge.Kind.READ).stream())
        .distinct()
        .filter(table ->
            design.find(table).filter(object -> object.kind() == ObjectKind.TABLE).isPresent())
        .forEach(table -> text.append("  ").append(nameOf(design, table)).append(": []\n"));
    text.append(
        "\n# What happens before the task runs: insert, update, delete or sql.\nchanges:\n");
    sources.forEach(table ->
        text.append("  - insert: ")
            .append(nameOf(design, table))
            .append("\n    rows:\n      - ")
            .append(blankRow(design, table))
            .append('\n'));
    text.append("\n# All the rows afterwards, by the columns that matter.\nexpect:\n");
    design
        .beyond(task, Edge.Kind.WRITE)
        .forEach(table ->
            text.append("  ")
                .append(nameOf(design, table))
                .append(":\n    - ")
                .append(blankRow(design, table))
                .append('\n'));
    return new Source(freePath(design, task), text.toString());
  }

  private static String blankRow(Design design, ObjectId table) {
    return DesignColumns.namesOf(design, table).stream()
        .map(column -> keyOf(column) + ": null")
        .collect(joining(", ", "{", "}"));
  }

  private static String freePath(Design design, ObjectId task) {
    String stem = task.name().toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_-]", "_");
    List<String> taken =
        design.snapshot().testFiles().stream()
            .map(file -> file.toLowerCase(Locale.ROOT).replaceFirst("\\.yml$", ".yaml"))
            .toList();
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> "tests/" + stem + (number == 1 ? "" : "-" + number) + ".yaml")
        .filter(path -> !taken.contains(path))
        .findFirst()
        .orElseThrow();
  }

  private Set<ObjectId> tablesUsed() {
    Set<ObjectId> used = new HashSet<>(run.after().keySet());
    run.before()
        .forEach((table, before) -> {
          if (!before.changes().isEmpty()) {
            used.add(table);
          }
        });
    DesignAnalysis.of(design)
        .runBy(task)
        .forEach(statement -> statement.analysis().reads().forEach(read -> used.add(read.id())));
    return used;
  }

  private Optional<Source> passing(Predicate<ObjectId> isGiven) {
    String inputs = inputs(isGiven);
    try {
      Source draft =
          withExpectation(
              inputs, run.after().values().stream().map(ObservedRun.Table::columns).toList());
      List<Result> found = runnerOf(draft).rowsFound();
      List<ObservedRun.Table> tables = List.copyOf(run.after().values());
      List<List<String>> steady =
          IntStream.range(0, tables.size())
              .mapToObj(i -> steadyColumns(tables.get(i), found.get(i)))
              .toList();
      return Optional.of(steady)
          .filter(all -> all.stream().noneMatch(List::isEmpty))
          .map(all -> withExpectation(inputs, all))
          .filter(this::passes)
          .map(this::trimmed);
    } catch (DeploymentException _) {
      return Optional.empty();
    }
  }

  /** Without the scenario's setup and stand-ins, if it needs none of them. */
  private Source trimmed(Source test) {
    String surroundings = scenario.withoutCredentials().surroundings();
    var bare = new Source(test.name(), test.text().replace(surroundings, ""));
    return !surroundings.isEmpty() && passes(bare) ? bare : test;
  }

  private boolean passes(Source test) {
    try {
      TestResult result = runnerOf(test).run();
      return !result.checks().isEmpty() && result.checks().stream().allMatch(CheckResult::ok);
    } catch (DeploymentException _) {
      return false;
    }
  }

  private TaskTestRunner runnerOf(Source test) {
    return new TaskTestRunner(design, TaskTestFile.read(test), false, new Cancellation());
  }

  /** The columns that have the same values when the run is repeated. */
  private List<String> steadyColumns(ObservedRun.Table seen, Result repeated) {
    return seen.columns().stream()
        .filter(column -> {
          int here = seen.columns().indexOf(column);
          int there = repeated.columnNames().indexOf(column);
          return there >= 0
              && seen.rows().stream()
                  .map(row -> row.get(here))
                  .sorted()
                  .toList()
                  .equals(
                      repeated.rows().stream()
                          .map(row ->
                              TestValues.yaml(
                                  row[there],
                                  repeated.columns().get(there).type(),
                                  design.settings().timezone()))
                          .sorted()
                          .toList());
        })
        .toList();
  }

  private String inputs(Predicate<ObjectId> isGiven) {
    var given = new StringBuilder();
    var changes = new StringBuilder();
    run.before()
        .forEach((table, before) -> {
          if (isGiven.test(table)) {
            requireSmall(table, isLarge(before));
            given.append(rows(table, before.given(), before.given().columns()));
            changes.append(changes(table, before));
          }
        });
    for (ObservedRun.StageFile staged : run.files()) {
      changes
          .append("  - put: ")
          .append(nameOf(design, staged.stage()))
          .append("\n    path: ")
          .append(YamlEdits.scalar(staged.file().path()))
          .append("\n")
          .append(
              TestFiles.yaml(
                      staged.file().path(),
                      staged.file().content().toArray(),
                      design.settings().timezone())
                  .indent(4));
    }
    return "# Kept from a preview under the scenario "
        + scenario.name()
        + ".\n"
        + "task: "
        + YamlEdits.scalar(design.shortName(task))
        + "\nstart: "
        + run.time()
        + "\n"
        + scenario.withoutCredentials().surroundings()
        + "\ngiven:\n"
        + given
        + (changes.isEmpty() ? "" : "\nchanges:\n" + changes);
  }

  private String changes(ObjectId table, ObservedRun.Before before) {
    List<String> columns = before.given().columns();
    List<List<String>> rows = new ArrayList<>(before.given().rows());
    var text = new StringBuilder();
    boolean inserting = false;
    for (ObservedRun.RowChange change : before.changes()) {
      if (change.before().isEmpty()) {
        text.append(inserting ? "" : "  - insert: " + nameOf(design, table) + "\n    rows:\n")
            .append("      - ")
            .append(row(columns, change.after(), _ -> true))
            .append('\n');
      } else {
        int telling =
            IntStream.rangeClosed(1, columns.size())
                .filter(width ->
                    rows.stream()
                            .filter(row ->
                                row.subList(0, width).equals(change.before().subList(0, width)))
                            .count()
                        == 1)
                .findFirst()
                .orElse(columns.size());
        text.append(change.after().isEmpty() ? "  - {delete: " : "  - {update: ")
            .append(nameOf(design, table))
            .append(", where: ")
            .append(row(columns, change.before(), i -> i < telling));
        if (!change.after().isEmpty()) {
          boolean isIdle = change.after().equals(change.before());
          text.append(", set: ")
              .append(
                  row(
                      columns,
                      change.after(),
                      i ->
                          isIdle ? i == 0 : !change.after().get(i).equals(change.before().get(i))));
        }
        text.append("}\n");
        rows.remove(change.before());
      }
      inserting = change.before().isEmpty();
      if (!change.after().isEmpty()) {
        rows.add(change.after());
      }
    }
    return text.toString();
  }

  private Source withExpectation(String inputs, List<List<String>> columns) {
    var text = new StringBuilder(inputs).append("\nexpect:\n");
    Iterator<List<String>> kept = columns.iterator();
    run.after()
        .forEach((id, table) -> {
          requireSmall(id, table.rows().size() > ObservedRun.MOST_ROWS);
          List<String> compared = kept.next();
          List<String> left =
              table.columns().stream()
                  .filter(column -> !compared.contains(column))
                  .map(KeptTest::keyOf)
                  .toList();
          text.append(
                  left.isEmpty()
                      ? ""
                      : "  # Not compared, since another run gives other values: "
                          + String.join(", ", left)
                          + ".\n")
              .append(rows(id, table, compared));
        });
    return new Source(freePath(design, task), text.toString());
  }

  private static boolean isLarge(ObservedRun.Before table) {
    return Math.max(table.given().rows().size(), table.changes().size()) > ObservedRun.MOST_ROWS;
  }

  private static void requireSmall(ObjectId table, boolean isLarge) {
    if (isLarge) {
      throw new InputException(
          table.name()
              + " has more than "
              + ObservedRun.MOST_ROWS
              + " rows or changes at this run, which is too many for a test. Preview it under a"
              + " scenario with smaller feeds.");
    }
  }

  private String rows(ObjectId id, ObservedRun.Table table, List<String> columns) {
    return "  "
        + nameOf(design, id)
        + (table.rows().isEmpty() ? ": []\n" : ":\n")
        + table.rows().stream()
            .map(values ->
                "    - "
                    + row(table.columns(), values, i -> columns.contains(table.columns().get(i)))
                    + "\n")
            .collect(joining());
  }

  private static String row(List<String> columns, List<String> values, IntPredicate isShown) {
    return IntStream.range(0, columns.size())
        .filter(isShown)
        .mapToObj(i -> keyOf(columns.get(i)) + ": " + values.get(i))
        .collect(joining(", ", "{", "}"));
  }

  private static String keyOf(String column) {
    return YamlEdits.scalar(
        Identifiers.isBare(column) ? column.toLowerCase(Locale.ROOT) : Identifiers.quote(column));
  }

  private static String nameOf(Design design, ObjectId table) {
    return YamlEdits.scalar(design.settings().scope().nameOf(table));
  }
}
