package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.Term;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.scenario.compare.RowPath;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.compare.TableFlows;
import dev.freshet.scenario.compare.TableFlows.Flow;
import dev.freshet.scenario.generate.ProposedChecks;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Script;
import dev.freshet.store.CheckResult;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out from the analysis what each table should hold when a run without faults has settled.
 */
final class Promises {
  /** The columns of a check that counts rows. */
  static final List<String> COUNTS = List.of("EXPECTED", "ARRIVED");

  private final Design design;
  private final Scenario scenario;
  private final RunReport report;
  private final CalmRun calm;
  private final Comparison comparison;
  private final TableFlows flows;
  private final Set<String> atWork;
  private final Map<ObjectId, List<Feed>> feeds;

  /**
   * What a task sets out to do.
   *
   * @param premises hold of the source, or else the checks need not
   * @param effect what it means for the target if a check fails
   * @param source given if the checks test only that its rows arrive, or arrive once
   */
  record Promise(
      ObjectId task,
      ObjectId target,
      List<Check> premises,
      List<Check> checks,
      Difference.Effect effect,
      @Nullable ObjectId source) {

    /** What it means that one of its checks fails. */
    String breach(CheckResult check) {
      return source == null
          ? "it is not true that " + check.name()
          : "rows of "
              + source.name()
              + (effect == Difference.Effect.LOST
                  ? " never reach " + target.name()
                  : " reach " + target.name() + " twice");
    }
  }

  Promises(Design design, Scenario scenario, RunReport report, CalmRun calm) {
    this.design = design;
    this.scenario = scenario;
    this.report = report;
    this.calm = calm;
    this.comparison = calm.comparison();
    this.flows = TableFlows.of(design);
    this.atWork =
        report.tasks().stream()
            .filter(task ->
                task.state().equals("started") && task.failed() == 0 && task.unsupported() == 0)
            .map(RunReport.TaskTotals::name)
            .collect(Collectors.toSet());
    this.feeds =
        scenario.feeds().stream()
            .collect(Collectors.groupingBy(feed -> Comparison.tableNamed(design, feed.into())));
  }

  /** The plainest first. */
  List<Promise> all() {
    List<Promise> promises = new ArrayList<>();
    for (ObjectId table : calm.run().tables().keySet()) {
      if (comparison.includes(table) && table.family() == ObjectKind.TABLE) {
        RowPath.to(table, flows, comparison::isFed)
            .filter(path ->
                calm.run().tables().containsKey(path.source())
                    && path.inserts().stream().allMatch(this::runsPlainly))
            .ifPresent(path ->
                Stream.of(arrival(path), uniqueness(path))
                    .flatMap(Optional::stream)
                    .forEach(promises::add));
        freshness(table).ifPresent(promises::add);
        if (requireNonNull(calm.run().tables().get(table)).size() == 0) {
          flows
              .into(table, Analysis.Action.INSERT)
              .forEach(insert -> anyArrival(insert).ifPresent(promises::add));
        }
      }
    }
    promises.addAll(ofStreamCopies());
    return promises;
  }

  private List<Promise> ofStreamCopies() {
    boolean onlyInserts =
        scenario.feeds().stream().allMatch(feed -> feed.mix().equals(Feed.Mix.INSERTS));
    Set<String> drained =
        report.streams().stream()
            .filter(stream -> stream.pending() == 0 && !stream.stale())
            .map(RunReport.StreamTotals::name)
            .collect(Collectors.toSet());
    Set<ObjectId> compared = Set.copyOf(calm.compared());
    return ProposedChecks.promises(DesignAnalysis.of(design)).stream()
        .filter(copy -> (onlyInserts || copy.followsChanges()) && compared.contains(copy.target()))
        .filter(copy ->
            drained.contains(copy.stream().toString()) && atWork.contains(copy.task().toString()))
        .map(copy ->
            new Promise(
                copy.task(),
                copy.target(),
                copy.premise().stream().toList(),
                copy.checks(),
                Difference.Effect.LOST,
                null))
        .toList();
  }

  /** Whether a statement runs each time that its stream has rows, for as long as rows come. */
  private boolean runsPlainly(Flow insert) {
    ObjectId task = insert.by().runner();
    TaskGraph graph = design.graphOf(task).orElse(null);
    if (graph == null
        || !graph.tasks().stream().allMatch(member -> atWork.contains(member.toString()))) {
      return false;
    }
    long lastBatch =
        scenario.start().toEpochMilli()
            + scenario.feeds().stream()
                .mapToLong(feed -> feed.lastBatch(scenario.duration()))
                .max()
                .orElse(0);
    return calm.survey().ticksOf(graph.root().toString()).ceiling(lastBatch) != null
        && Stream.concat(
                Stream.of(graph.carrier()),
                graph.tasks().stream().flatMap(member -> design.find(member).stream()))
            .flatMap(member -> member.condition().stream())
            .allMatch(Promises::testsOnlyStreams)
        && calm.sql().runBy(task).stream()
            .map(PipelineSql.Entry::statement)
            .noneMatch(each ->
                each instanceof Script.Conditional
                    || each instanceof Script.Loop
                    || each instanceof Script.ForRows
                    || each instanceof Script.ForRange)
        && !insert.by().built();
  }

  private static boolean testsOnlyStreams(Expr condition) {
    return condition instanceof Expr.Binary both
        ? testsOnlyStreams(both.left()) && testsOnlyStreams(both.right())
        : condition instanceof Expr.Call call
            && call.function().last().equals("SYSTEM$STREAM_HAS_DATA");
  }

  private Optional<Promise> arrival(RowPath path) {
    ObjectId target = path.target();
    Optional<RowPath.Key> key = keyOf(path);
    boolean keepsRows =
        flows.isRebuilt(target)
            || flows.into(target).stream()
                .filter(flow -> flow.is(Analysis.Action.DELETE) || flow.replaces())
                .allMatch(flow ->
                    deletesChangedRows(flow)
                        && key.isPresent()
                        && flow.conditions().stream()
                            .allMatch(test -> path.isAbout(test, key.get())));
    boolean stagingIsFiltered =
        path.inserts().stream()
            .skip(1)
            .flatMap(insert -> flows.into(insert.write().target()).stream())
            .anyMatch(flow ->
                flow.by().statement() instanceof Dml.Delete delete && delete.where() != null);
    if (!keepsRows
        || stagingIsFiltered
        || !path.takesEveryRow(key)
        || comparison.isWrittenPerRun(target)) {
      return Optional.empty();
    }
    String name = "each row of " + nameOf(path.source()) + " reaches " + nameOf(target);
    Optional<String> query =
        flows.isCleared(path.source())
            ? rowsFed(path).map(rows -> fewerThan(target, String.valueOf(rows)))
            : key.map(by ->
                    select(by.inSource(), path.source())
                        + " MINUS "
                        + select(by.inTarget(), target))
                .or(() ->
                    Optional.of(
                            fewerThan(
                                target, "(SELECT COUNT(*) FROM " + nameOf(path.source()) + ")"))
                        .filter(_ -> path.onlyAppends()));
    return query.map(sql -> promise(path, new Check.None(name, sql), Difference.Effect.LOST));
  }

  /** A table that is rebuilt before its graph has loaded the source must catch up in the end. */
  private Optional<Promise> freshness(ObjectId table) {
    List<Flow> inserts = flows.into(table, Analysis.Action.INSERT);
    if (inserts.size() != 1
        || !flows.isRebuilt(table)
        || flows.into(table).stream().anyMatch(flow -> flow.by() != inserts.getFirst().by())) {
      return Optional.empty();
    }
    Flow rebuild = inserts.getFirst();
    Query query =
        switch (rebuild.by().statement()) {
          case Dml.Insert insert -> insert.source();
          case Create.Table create -> create.query();
          default -> null;
        };
    Scope home = design.settings().scope();
    boolean isRepeatable =
        rebuild.by().analysis().errors().isEmpty()
            && !rebuild.isLimited()
            && home.database().equals(rebuild.by().scope().database())
            && home.schema().equals(rebuild.by().scope().schema())
            && Term.partsOf(rebuild.conditions()).stream()
                .noneMatch(part ->
                    part instanceof Term.Variable
                        || (part instanceof Term.Call call
                            && Set.of(Term.Kind.CLOCK, Term.Kind.CHANCE, Term.Kind.SESSION)
                                .contains(call.kind())));
    if (query == null
        || !isRepeatable
        || !runsPlainly(rebuild)
        || new DesignFlaws(design, calm).isOutOfOrder(rebuild).isEmpty()) {
      return Optional.empty();
    }
    TableDefinition definition = requireNonNull(calm.run().tables().get(table)).definition();
    List<Analysis.Output> given = requireNonNull(rebuild.by().analysis().input()).columns();
    List<String> names =
        rebuild.by().statement() instanceof Dml.Insert insert && !insert.columns().isEmpty()
            ? insert.columns().stream().map(Identifier::text).toList()
            : definition.columnNames();
    List<Integer> exact =
        IntStream.range(0, Math.min(given.size(), names.size()))
            .filter(i ->
                comparison.columnsOf(table).contains(names.get(i))
                    && definition
                        .column(names.get(i))
                        .map(column -> column.type())
                        .filter(type ->
                            type.kind() != SqlType.Kind.FLOAT
                                && type.kind() == given.get(i).value().type().kind()
                                && type.scale() >= given.get(i).value().type().scale())
                        .isPresent())
            .boxed()
            .toList();
    return exact.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Promise(
                rebuild.by().runner(),
                table,
                List.of(),
                List.of(
                    new Check.Same(
                        nameOf(table) + " ends up to date",
                        exact.stream()
                            .map(i -> "$" + (i + 1))
                            .collect(
                                Collectors.joining(
                                    ", ", "SELECT ", " FROM (" + query.span().text() + "\n)")),
                        exact.stream()
                            .map(i -> Scope.spell(names.get(i)))
                            .collect(
                                Collectors.joining(", ", "SELECT ", " FROM " + nameOf(table))))),
                Difference.Effect.WRONG,
                null));
  }

  /**
   * A task that picks rows to delete or to mark, and then picks the same ones to copy, means to
   * copy some.
   */
  private Optional<Promise> anyArrival(Flow insert) {
    ObjectId task = insert.by().runner();
    ObjectId target = insert.write().target();
    return new DesignFlaws(design, calm)
        .takenBefore(insert)
        .filter(_ ->
            !flows.losesRows(target)
                && calm.survey().attempts().stream()
                    .anyMatch(attempt ->
                        attempt.task().equals(task) && calm.survey().hadRows(attempt, design)))
        .map(source ->
            new Promise(
                task,
                target,
                List.of(),
                List.of(
                    new Check.None(
                        "rows of " + nameOf(source) + " reach " + nameOf(target),
                        fewerThan(target, "1"))),
                Difference.Effect.LOST,
                source));
  }

  private static boolean deletesChangedRows(Flow delete) {
    return delete.by().statement() instanceof Dml.Merge
        || (delete.by().statement() instanceof Dml.Delete
            && !delete.conditions().isEmpty()
            && delete.by().analysis().reads().stream()
                .anyMatch(read -> read.object().kind() == ObjectKind.STREAM));
  }

  private String fewerThan(ObjectId table, String rows) {
    return "SELECT %2$s AS expected, arrived FROM (SELECT COUNT(*) AS arrived FROM %1$s) WHERE arrived < %2$s"
        .formatted(nameOf(table), rows);
  }

  /** How many rows the feeds put in a table that the pipeline drains, if they only insert. */
  private Optional<Long> rowsFed(RowPath path) {
    List<Feed> all = feeds.getOrDefault(path.source(), List.of());
    boolean drains =
        flows.into(path.source()).stream()
            .allMatch(flow -> flow.is(Analysis.Action.DELETE) && flow.conditions().isEmpty());
    return drains
            && !all.isEmpty()
            && (path.onlyAppends() || all.size() == 1)
            && all.stream()
                .allMatch(feed ->
                    feed.mix().equals(Feed.Mix.INSERTS)
                        && feed.route() instanceof FeedRoute.Direct
                        && feed.volume().rates().isEmpty())
        ? Optional.of(all.stream().mapToLong(this::rowsOf).sum())
        : Optional.empty();
  }

  private long rowsOf(Feed feed) {
    long last = feed.lastBatch(scenario.duration());
    return last < 0
        ? 0
        : ((last - feed.from().toMillis()) / feed.every().toMillis() + 1) * feed.rows();
  }

  private Optional<Promise> uniqueness(RowPath path) {
    ObjectId source = path.source();
    boolean changes =
        feeds.getOrDefault(source, List.of()).stream()
                .anyMatch(feed -> !feed.mix().equals(Feed.Mix.INSERTS))
            || !flows.into(source, Analysis.Action.UPDATE).isEmpty()
            || (flows.losesRows(source) && path.inserts().stream().anyMatch(this::readsAStream));
    return keyOf(path)
        .filter(key -> !changes && !isSnapshot(path, key))
        .map(key ->
            promise(
                path,
                new Check.None(
                    "no row of " + nameOf(source) + " reaches " + nameOf(path.target()) + " twice",
                    "SELECT %1$s, COUNT(*) AS copies FROM %2$s GROUP BY %1$s HAVING COUNT(*) > 1"
                        .formatted(Scope.spell(key.inTarget()), nameOf(path.target()))),
                Difference.Effect.DOUBLED));
  }

  private boolean readsAStream(Flow insert) {
    return flows.isStream(insert.scans().getFirst());
  }

  /**
   * Whether a table means to have each row again for each run. Such a table says which run a row is
   * of. One that takes recent rows is a snapshot only if its window never lets go of them.
   */
  private boolean isSnapshot(RowPath path, RowPath.Key key) {
    ObjectId target = path.target();
    TableContents rows = requireNonNull(calm.run().tables().get(target));
    if (comparison.columnsOf(target).size() == rows.definition().columns().size()
        && comparison.columnsOf(target).stream()
            .allMatch(column -> comparison.isOfItsRowAlone(target, column))) {
      return false;
    } else if (path.inserts().stream().anyMatch(comparison.delays()::readsByTheClock)) {
      long runs =
          design
              .graphOf(path.inserts().getFirst().by().runner())
              .map(graph -> calm.survey().ticksOf(graph.root().toString()).size())
              .orElse(0);
      return 2L * rows.mostCopiesIn(key.inTarget()) > runs;
    }
    return !flows.isCleared(path.source())
        && path.inserts().stream()
            .noneMatch(insert -> readsAStream(insert) || insert.readsItsTarget());
  }

  /**
   * A copied column that a feed counts up, or else the first if no two rows of the source share it.
   */
  private Optional<RowPath.Key> keyOf(RowPath path) {
    TableContents source = requireNonNull(calm.run().tables().get(path.source()));
    TableContents target = requireNonNull(calm.run().tables().get(path.target()));
    List<Feed> fed = feeds.getOrDefault(path.source(), List.of());
    return path.copies().stream()
        .filter(key ->
            source
                .definition()
                .column(key.inSource())
                .map(column -> column.type().kind())
                .equals(
                    target.definition().column(key.inTarget()).map(column -> column.type().kind())))
        .filter(key ->
            (fed.size() == 1
                    && fed.getFirst().key() != null
                    && !fed.getFirst().columns().containsKey(fed.getFirst().key())
                    && Parser.name(fed.getFirst().key()).last().equals(key.inSource())
                    && (source.size() == 0 || source.isUniqueIn(key.inSource())))
                || (!flows.isCleared(path.source())
                    && source.definition().columnNames().getFirst().equals(key.inSource())
                    && source.isUniqueIn(key.inSource())))
        .filter(key ->
            flows.into(path.target(), Analysis.Action.UPDATE).stream()
                .flatMap(update -> update.write().values().stream())
                .noneMatch(value ->
                    value.name().equals(key.inTarget())
                        && !(value.value().unnamed() instanceof Term.Column)))
        .findFirst();
  }

  private static Promise promise(RowPath path, Check check, Difference.Effect effect) {
    return new Promise(
        path.inserts().getFirst().by().runner(),
        path.target(),
        List.of(),
        List.of(check),
        effect,
        path.source());
  }

  private String select(String column, ObjectId table) {
    return "SELECT " + Scope.spell(column) + " FROM " + nameOf(table);
  }

  private String nameOf(ObjectId table) {
    return design.settings().scope().nameOf(table);
  }
}
