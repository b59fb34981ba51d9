package dev.freshet.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.generate.FileFeeds;
import dev.freshet.scenario.generate.ProposedChecks;
import dev.freshet.scenario.generate.RunPlan;
import dev.freshet.scenario.generate.SourceTables;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.Step;
import dev.freshet.scenario.values.ValueNeeds;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Trees;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Generates a scenario that feeds every source table and stage, and in which every scheduled object
 * runs.
 */
public final class DefaultScenario {
  private static final int MOST_BATCHES = 120;
  private static final int FEWEST_BATCHES = 12;

  /** A design with many sources gets fewer batches for each. */
  private static final int BATCHES_IN_ALL = 1200;

  private static final int REFRESHES = 3;

  private DefaultScenario() {}

  public static ScenarioFile of(Design design, String name) {
    return write(DesignAnalysis.of(design), ValueNeeds.of(design), name, Duration.ZERO, false);
  }

  /**
   * Generates the scenario for imported scripts, whose own statements run first. It also runs the
   * tasks that only EXECUTE TASK can start.
   *
   * @param wait how long the feeds wait for those statements
   */
  public static ScenarioFile afterScripts(DesignAnalysis analysis, String name, Duration wait) {
    return write(analysis, new ValueNeeds(analysis), name, wait, true);
  }

  private static ScenarioFile write(
      DesignAnalysis analysis,
      ValueNeeds needs,
      String name,
      Duration wait,
      boolean startsUnscheduled) {
    Design design = analysis.design();
    RunPlan plan = RunPlan.of(analysis, startsUnscheduled);
    var text =
        new StringBuilder(
            plan.starts().isEmpty()
                ? "# Feeds every source until every schedule has fired.\n"
                : "# Feeds every source. Steps start what has no schedule, or one too slow to wait"
                    + " for.\n");
    text.append("format: ")
        .append(Scenario.FORMAT)
        .append("\nduration: ")
        .append(Durations.format(wait.plus(plan.duration())))
        .append('\n');
    if (plan.settle() != null) {
      text.append("settle: ").append(Durations.format(plan.settle())).append('\n');
    }
    List<Feed> feeds = feeds(analysis, needs, plan.duration(), wait);
    text.append(feeds.isEmpty() ? "" : "feeds:\n");
    feeds.forEach(feed -> text.append(item(feed)));

    text.append("checks:\n");
    ProposedChecks.forFirstRun(analysis, task -> settles(design, task, plan))
        .forEach(check ->
            text.append("  - ").append(lines(PartYaml.of(check).entries(), 4).stripLeading()));
    SortedMap<Duration, List<String>> steps = new TreeMap<>(plan.starts());
    List<String> refreshes = refreshes(design);
    for (long part = 1; part <= REFRESHES && !refreshes.isEmpty(); part++) {
      steps.put(
          Duration.ofMinutes(plan.duration().toMinutes() * part / REFRESHES).minusSeconds(1),
          refreshes);
    }
    text.append(steps.isEmpty() ? "" : "steps:\n");
    steps.forEach((at, statements) ->
        text.append(
            step(
                wait.plus(at),
                String.join(";\n", statements) + (statements.size() > 1 ? ";" : ""))));
    return ScenarioFile.read(new Source(design.snapshot().scenarioFile(name), text.toString()));
  }

  /** Whether a task runs by itself after the last feed. */
  private static boolean settles(Design design, ObjectId task, RunPlan plan) {
    TaskGraph graph = design.graphOf(task).orElseThrow();
    List<ObjectId> resumed = design.deployment().resumes().stream().map(DesignObject::id).toList();
    return resumed.containsAll(
            graph.object().map(object -> List.of(object.id())).orElse(graph.tasks()))
        && !plan.cutsShort(design, graph.root());
  }

  /**
   * If a table's files cannot be generated, the table is fed directly, so that the rest of the
   * pipeline can run.
   */
  private static List<Feed> feeds(
      DesignAnalysis analysis, ValueNeeds needs, Duration duration, Duration from) {
    Design design = analysis.design();
    List<ObjectId> tables = SourceTables.of(analysis);
    int sources = Math.max(1, tables.size() + FileRead.allOf(analysis).size());
    Duration every =
        Duration.ofMinutes(
            Math.ceilDiv(
                duration.toMinutes(),
                Math.clamp(BATCHES_IN_ALL / sources, FEWEST_BATCHES, MOST_BATCHES)));
    var files = new FileFeeds(analysis, needs, every, from);
    Stream<Feed> direct =
        Stream.concat(tables.stream(), files.stranded.stream())
            .distinct()
            .filter(table -> !files.loaded.contains(table) && design.find(table).isPresent())
            .map(table -> SourceTables.joiningFeedFor(design, table, needs, every, from));
    return Stream.concat(files.feeds().stream(), direct).toList();
  }

  /**
   * SQL that refreshes each external table and directory table that the pipeline does not refresh
   * itself.
   */
  private static List<String> refreshes(Design design) {
    Set<String> refreshedByTasks =
        design.objects().stream()
            .flatMap(object -> object.body().stream())
            .flatMap(body -> Trees.walk(body).stream())
            .flatMap(each ->
                each instanceof Ddl.Alter alter
                    ? Stream.ofNullable(alter.target().name())
                    : Stream.empty())
            .map(Name::last)
            .collect(Collectors.toSet());
    return design.objects().stream()
        .filter(object ->
            object.kind() == ObjectKind.EXTERNAL_TABLE
                ? object
                    .property(Setting.AUTO_REFRESH)
                    .filter("FALSE"::equalsIgnoreCase)
                    .isPresent()
                : isOn(object.option("DIRECTORY", "ENABLE"))
                    && !isOn(object.option("DIRECTORY", "AUTO_REFRESH"))
                    && !design.beyond(object.id(), Edge.Kind.SOURCE).isEmpty())
        .filter(object ->
            !refreshedByTasks.contains(object.name()) && !object.broken() && !object.lacksSource())
        .map(object ->
            "ALTER "
                + object.kind().keyword()
                + " "
                + design.settings().scope().nameOf(object.id())
                + " REFRESH")
        .toList();
  }

  private static boolean isOn(Optional<String> setting) {
    return setting.filter("TRUE"::equalsIgnoreCase).isPresent();
  }

  /** An item of {@code steps}. */
  public static String step(Duration at, String sql) {
    return sql.strip().contains("\n") || sql.endsWith(";\n")
        ? "  - at: " + Durations.format(at) + "\n    sql: " + block(sql, 6)
        : "  - " + PartYaml.of(new Step(at, sql)).toLine() + "\n";
  }

  /** SQL as the value of a key. YAML has no way to write control characters in a block. */
  public static String block(String sql, int indent) {
    return sql.matches("(?s).*[\\p{C}\\p{Zl}\\p{Zp}&&[^\n\t]].*")
        ? YamlEdits.scalar(sql) + "\n"
        : "|\n" + sql.strip().indent(indent).replaceAll("(?m)^ {" + indent + "}$", "");
  }

  /** Writes a feed on one line, unless it has SQL for its columns. */
  private static String item(Feed feed) {
    PartYaml yaml = PartYaml.of(feed);
    if (feed.columns().isEmpty()) {
      return "  - " + yaml.toLine() + "\n";
    }
    SequencedMap<String, String> columns =
        requireNonNull(yaml.mappings.remove("columns")).entries();
    return "  - " + lines(yaml.entries(), 4).stripLeading() + "    columns:\n" + lines(columns, 6);
  }

  private static String lines(SequencedMap<String, String> entries, int indent) {
    return entries.entrySet().stream()
        .map(entry ->
            " ".repeat(indent) + YamlEdits.scalar(entry.getKey()) + ": " + entry.getValue() + "\n")
        .collect(joining());
  }

  /** Files that the first reader of a stage can load. */
  public static Feed filesFor(Design design, ObjectId stage, Duration every) {
    Feed plain = SourceTables.feedFor(design, stage, every).through(FeedRoute.Files.MADE_UP);
    return new FileFeeds(DesignAnalysis.of(design), ValueNeeds.of(design), every, Duration.ZERO)
        .feeds().stream()
            .filter(feed -> feed.into().equals(plain.into()))
            .findFirst()
            .orElse(plain);
  }
}
