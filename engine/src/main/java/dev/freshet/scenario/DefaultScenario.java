package dev.freshet.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.AccountSettings;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scenario that feeds every source table and stage, and lasts until every schedule has fired. */
public final class DefaultScenario {
  private static final Duration SHORTEST = Duration.ofMinutes(30);
  private static final Duration LONGEST_SETTLE = Duration.ofDays(3);
  private static final int MOST_BATCHES = 120;
  private static final int REFRESHES = 3;
  private static final Feed.Mix EVERY_KIND = new Feed.Mix(6, 3, 1);
  private static final Pattern COUNTABLE =
      Pattern.compile("(?i)(\\w*INT\\w*|NUM|DEC|STRING|TEXT|\\w*CHAR).*");

  private DefaultScenario() {}

  public static ScenarioFile of(Design design, String name) {
    return of(design, name, Duration.ZERO);
  }

  /** The same, with feeds that start only after a wait. */
  public static ScenarioFile of(Design design, String name, Duration wait) {
    var schedules =
        new Schedules(design.deployment(), Instant.ofEpochMilli(AccountSettings.DEFAULT.start()));
    long minutes = Math.max(SHORTEST.toMinutes(), schedules.untilAllHaveFired().toMinutes() + 1);
    var text = new StringBuilder("# Feeds every source until every schedule has fired.\n");
    text.append("format: ")
        .append(Scenario.FORMAT)
        .append("\nduration: ")
        .append(Durations.format(wait.plusMinutes(minutes)))
        .append('\n');
    // Three periods of a monthly or yearly schedule would be a long wait for a first look.
    if (schedules.defaultSettle().compareTo(LONGEST_SETTLE) > 0) {
      text.append("settle: ").append(Durations.format(LONGEST_SETTLE)).append('\n');
    }
    Duration every = Duration.ofMinutes(Math.ceilDiv(minutes, MOST_BATCHES));
    List<Feed> feeds = feeds(design, every, wait);
    text.append(feeds.isEmpty() ? "" : "feeds:\n");
    feeds.forEach(feed -> text.append(item(feed)));
    List<String> refreshes = refreshes(design);
    text.append(refreshes.isEmpty() ? "" : "steps:\n");
    for (long part = 1; part <= REFRESHES && !refreshes.isEmpty(); part++) {
      var step =
          new Step(
              wait.plusMinutes(minutes * part / REFRESHES).minusSeconds(1),
              String.join("; ", refreshes));
      text.append("  - ").append(PartYaml.of(step).toLine()).append('\n');
    }
    return ScenarioFile.read(new Source(design.snapshot().scenarioFile(name), text.toString()));
  }

  /** A table whose files cannot be made up gets its rows directly, so that the rest can run. */
  private static List<Feed> feeds(Design design, Duration every, Duration from) {
    var files = new FileFeeds(design, every, from);
    Stream<Feed> direct =
        Stream.concat(design.sourceTables().stream().map(DesignObject::id), files.stranded.stream())
            .distinct()
            .filter(table -> !files.loaded.contains(table) && design.find(table).isPresent())
            .map(table -> feedFor(design, table, every, from));
    return Stream.concat(files.feeds().stream(), direct).toList();
  }

  /** SQL that tells of new files each external table and directory that nothing else tells. */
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
                ? !isOn(object.property("AUTO_REFRESH"))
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

  /** On one line, unless it has SQL for its columns. */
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
    Feed plain = feedFor(design, stage, every).through(Route.Files.MADE_UP);
    return new FileFeeds(design, every, Duration.ZERO)
        .feeds().stream()
            .filter(feed -> feed.into().equals(plain.into()))
            .findFirst()
            .orElse(plain);
  }

  /**
   * A feed that suits a table: it updates and deletes too, if there is a key and a stream that
   * would show that.
   */
  public static Feed feedFor(Design design, ObjectId table, Duration every) {
    return feedFor(design, table, every, Duration.ZERO);
  }

  private static Feed feedFor(Design design, ObjectId table, Duration every, Duration from) {
    Optional<String> key = keyOf(design, table);
    boolean tracksAll =
        design.beyond(table, Edge.Kind.SOURCE).stream()
            .flatMap(id -> design.find(id).stream())
            .anyMatch(stream -> !stream.appendOnly());
    return new Feed(
        design.settings().scope().nameOf(table),
        every,
        Feed.DEFAULT_ROWS,
        from,
        null,
        key.map(Scope::spell).orElse(null),
        key.isPresent() && tracksAll ? EVERY_KIND : Feed.Mix.INSERTS,
        new LinkedHashMap<>());
  }

  /** A column that can be counted up, and that is the key or looks like one. */
  public static Optional<String> keyOf(Design design, ObjectId table) {
    List<TableColumn> columns = design.columns(table);
    Set<String> matchedOn = mergeKeys(design, table);
    return Stream.of(
            columns.stream().filter(TableColumn::key),
            columns.stream().filter(column -> column.name().equalsIgnoreCase("ID")),
            columns.stream().filter(column -> matchedOn.contains(column.name())),
            columns.stream().limit(1).filter(column -> column.name().matches("(?i).*(ID|KEY)")))
        .flatMap(candidates -> candidates)
        .filter(column -> COUNTABLE.matcher(column.type()).matches())
        .map(TableColumn::name)
        .findFirst();
  }

  /** The names in the ON of each MERGE that reads the table, or a stream on it. */
  private static Set<String> mergeKeys(Design design, ObjectId table) {
    Set<ObjectId> sources = new HashSet<>(design.beyond(table, Edge.Kind.SOURCE));
    sources.add(table);
    Set<String> names = new HashSet<>();
    for (DesignObject object : design.objects()) {
      for (Statement statement : object.body().map(Trees::walk).orElse(List.of())) {
        if (statement instanceof Dml.Merge merge
            && Trees.tablesRead(merge).stream()
                .map(read -> object.innerScope().resolve(ObjectKind.TABLE, read.name()))
                .anyMatch(sources::contains)) {
          for (Expr expr : Trees.expressions(merge.on())) {
            if (expr instanceof Expr.Column column) {
              names.add(column.name().last());
            }
          }
        }
      }
    }
    return names;
  }
}
