package dev.freshet.scenario.generate;

import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.values.MadeUpValues;
import dev.freshet.scenario.values.Need;
import dev.freshet.scenario.values.ValueNeeds;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the tables that must get their rows from outside, and the feeds that suit them. */
public final class SourceTables {
  private static final Feed.Mix EVERY_KIND = new Feed.Mix(6, 3, 1);
  private static final Pattern COUNTABLE =
      Pattern.compile("(?i)(\\w*INT\\w*|NUM|DEC|STRING|TEXT|\\w*CHAR).*");

  /** So that each kind of record in a table of many kinds gets a few rows with each batch. */
  private static final int ROWS_OF_A_KIND = 3;

  private SourceTables() {}

  /**
   * The tables to which the pipeline adds no rows. One that the setup fills is a lookup table, and
   * is left out unless it has a stream. If the pipeline reads any of the tables, those that it does
   * not read are left out too.
   */
  public static List<ObjectId> of(DesignAnalysis analysis) {
    Design design = analysis.design();
    Set<ObjectId> filled = new HashSet<>();
    Set<ObjectId> read = new HashSet<>();
    for (AnalysedStatement statement : analysis.statements()) {
      ObjectKind runner = statement.runner().family();
      statement.analysis().writes().stream()
          .filter(write -> write.action() == Analysis.Action.INSERT)
          .map(Analysis.Write::target)
          .filter(table ->
              runner == ObjectKind.TASK
                  || runner == ObjectKind.ALERT
                  || (statement.isOfSetup() && !hasStream(design, table)))
          .forEach(filled::add);
      if (!statement.isOfSetup()) {
        statement.analysis().reads().forEach(each -> read.add(each.id()));
        statement.analysis().targets().forEach(table -> read.add(ObjectId.of(table)));
      }
    }
    return design.sourceTables().stream()
        .map(DesignObject::id)
        .filter(table ->
            !filled.contains(table)
                && (read.isEmpty() || read.contains(table) || hasStream(design, table)))
        .toList();
  }

  private static boolean hasStream(Design design, ObjectId table) {
    return !design.beyond(table, Edge.Kind.SOURCE).isEmpty();
  }

  /** A feed that updates and deletes too, if there is a key and a stream that would show that. */
  public static Feed feedFor(Design design, ObjectId table, Duration every) {
    return feedFor(design, table, keyOf(design, table), Feed.DEFAULT_ROWS, every, Duration.ZERO);
  }

  /** The same, with SQL for the columns whose values must join or get past a filter. */
  public static Feed joiningFeedFor(
      Design design, ObjectId table, ValueNeeds needs, Duration every, Duration from) {
    Optional<String> key =
        keyOf(design, table, () -> needs)
            .filter(name ->
                needs.of(table, name).canCount()
                    || DesignColumns.keyOf(design, table).contains(name));
    int rows = Math.max(Feed.DEFAULT_ROWS, ROWS_OF_A_KIND * needs.kindsOfRecordIn(table));
    Feed feed = feedFor(design, table, key, rows, every, from);
    for (TableColumn declared : DesignColumns.of(design, table)) {
      Column column =
          Column.plain(declared.name(), DesignColumns.typeNamed(declared.type()), 0)
              .withNotNull(declared.notNull());
      Need need = needs.of(table, column.name());
      String joining = MadeUpValues.JOINING.ofColumn(column, () -> need);
      if (key.filter(column.name()::equals).isEmpty()
          && !joining.equals(MadeUpValues.INDEPENDENT.ofColumn(column, () -> need))) {
        feed.columns().put(Scope.spell(column.name()), joining);
      }
    }
    return key.map(name -> feed.withKeysOf(digitsOf(design, table, name, needs.of(table, name))))
        .orElse(feed);
  }

  /** How many digits a count in a column may have. */
  static int digitsOf(Design design, ObjectId table, String column, Need need) {
    return DesignColumns.of(design, table).stream()
        .filter(each -> each.name().equals(column))
        .map(each -> need.digitsIn(DesignColumns.typeNamed(each.type())))
        .findFirst()
        .orElse(need.digits());
  }

  private static Feed feedFor(
      Design design,
      ObjectId table,
      Optional<String> key,
      int rows,
      Duration every,
      Duration from) {
    boolean tracksAll =
        design.beyond(table, Edge.Kind.SOURCE).stream()
            .flatMap(id -> design.find(id).stream())
            .anyMatch(stream -> !stream.appendOnly());
    return new Feed(
        design.settings().scope().nameOf(table),
        every,
        rows,
        from,
        null,
        key.map(Scope::spell).orElse(null),
        key.isPresent() && tracksAll ? EVERY_KIND : Feed.Mix.INSERTS,
        new LinkedHashMap<>());
  }

  /** A column that can be counted up, and that is the key or looks like one. */
  public static Optional<String> keyOf(Design design, ObjectId table) {
    return keyOf(design, table, () -> ValueNeeds.of(design));
  }

  private static Optional<String> keyOf(Design design, ObjectId table, Supplier<ValueNeeds> needs) {
    List<TableColumn> columns = DesignColumns.of(design, table);
    return Stream.<Predicate<TableColumn>>of(
            TableColumn::key,
            column -> column.name().equalsIgnoreCase("ID"),
            column -> needs.get().isMergeKey(table, column.name()),
            column -> column == columns.getFirst() && column.name().matches("(?i).*(ID|KEY)"))
        .flatMap(test ->
            columns.stream()
                .filter(column -> COUNTABLE.matcher(column.type()).matches())
                .filter(test))
        .map(TableColumn::name)
        .findFirst();
  }
}
