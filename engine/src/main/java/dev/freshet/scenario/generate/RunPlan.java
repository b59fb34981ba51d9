package dev.freshet.scenario.generate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.AccountSettings;
import dev.freshet.account.dynamic.TargetLag;
import dev.freshet.account.system.AccountUsage;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;
import org.jspecify.annotations.Nullable;

/**
 * Decides how long a generated scenario lasts, and what its steps start. It waits for every
 * schedule if that takes few runs. Otherwise its steps start the slow objects, each after those
 * that feed it.
 *
 * @param duration counted from when the feeds start, as the times of the steps are
 * @param settle absent for the usual
 * @param starts the statements to run at each time
 */
public record RunPlan(
    Duration duration, @Nullable Duration settle, SortedMap<Duration, List<String>> starts) {
  private static final Duration SHORTEST = Duration.ofMinutes(30);
  private static final Duration LONGEST_SETTLE = Duration.ofDays(3);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(20);
  private static final Duration FIRST_BATCHES = Duration.ofMinutes(5);
  private static final Duration ONE_RUN = Duration.ofMinutes(2);
  private static final int MOST_RUNS = 2000;

  /**
   * Each object is run more than once, because some SQL works only the first time, such as a plain
   * INSERT of the same keys.
   */
  private static final int ROUNDS = 2;

  /**
   * A task graph, an alert or a dynamic table.
   *
   * @param period the longest time between two of its runs; absent if nothing schedules it
   * @param start SQL that runs it once
   */
  private record Unit(
      List<ObjectId> members, @Nullable Duration period, String start, boolean needsStart) {}

  /** The plan for a design. Tasks that only EXECUTE TASK can start run too, if that is wanted. */
  public static RunPlan of(DesignAnalysis analysis, boolean startsUnscheduled) {
    Design design = analysis.design();
    var schedules =
        new Schedules(design.deployment(), Instant.ofEpochMilli(AccountSettings.DEFAULT.start()));
    Duration delay = delayOfHistories(design);
    Duration duration =
        max(SHORTEST, schedules.untilAllHaveFired().truncatedTo(ChronoUnit.MINUTES).plusMinutes(1))
            .plus(delay);
    // Three periods of a monthly or yearly schedule would be a long wait for a first look.
    Duration settle =
        schedules.defaultSettle().compareTo(LONGEST_SETTLE) > 0 ? LONGEST_SETTLE : null;
    Duration whole = duration.plus(requireNonNullElse(settle, schedules.defaultSettle()));
    List<Unit> units = unitsOf(analysis, schedules, startsUnscheduled);
    boolean waitsForAll =
        runsWithin(whole, units) <= MOST_RUNS
            && units.stream()
                .noneMatch(unit -> unit.period() != null && unit.period().compareTo(whole) > 0)
            && (whole.toDays() == 0 || !mindsTheDate(analysis));
    if (!waitsForAll) {
      List<Unit> awaited = units.stream().filter(unit -> !unit.needsStart()).toList();
      return byHand(
          units, analysis, runsWithin(delay, awaited) <= MOST_RUNS ? delay : Duration.ZERO);
    }
    List<String> unscheduled =
        units.stream()
            .filter(unit -> unit.period() == null && unit.needsStart())
            .map(Unit::start)
            .toList();
    return new RunPlan(
        duration,
        settle,
        new TreeMap<>(unscheduled.isEmpty() ? Map.of() : Map.of(FIRST_BATCHES, unscheduled)));
  }

  /** Whether the run may end before a root task's schedule fires again. */
  public boolean cutsShort(Design design, ObjectId root) {
    var schedules =
        new Schedules(design.deployment(), Instant.ofEpochMilli(AccountSettings.DEFAULT.start()));
    Optional<String> schedule =
        design.graphOf(root).flatMap(graph -> graph.setting(Setting.SCHEDULE));
    return schedule.isPresent()
        && schedules
            .longestGap(schedule.get())
            .filter(gap -> settle == null || gap.compareTo(settle) < 0)
            .isEmpty();
  }

  private static long runsWithin(Duration time, List<Unit> units) {
    return units.stream()
        .mapToLong(unit ->
            unit.period() == null ? 0 : unit.members().size() * time.dividedBy(unit.period()))
        .sum();
  }

  /** The text is searched, since SQL that is built at run time may name these views too. */
  private static Duration delayOfHistories(Design design) {
    boolean readsHistories =
        design.objects().stream()
            .anyMatch(
                object -> object.span().text().toUpperCase(Locale.ROOT).contains("ACCOUNT_USAGE"));
    return readsHistories ? AccountUsage.LONGEST_DELAY : Duration.ZERO;
  }

  /**
   * Whether days without new rows would empty the pipeline's tables, or it may look for files under
   * a date. The feeds generate paths only for the first day.
   */
  private static boolean mindsTheDate(DesignAnalysis analysis) {
    return FileRead.allOf(analysis).stream().anyMatch(read -> read.analysed().built())
        || analysis.statements().stream()
            .flatMap(each -> each.analysis().conditions().stream())
            .anyMatch(test -> test.calls(Term.Kind.CLOCK));
  }

  private static List<Unit> unitsOf(
      DesignAnalysis analysis, Schedules schedules, boolean startsUnscheduled) {
    Design design = analysis.design();
    Map<ObjectId, List<ObjectId>> graphs = new HashMap<>();
    design.taskGraphs().forEach(graph -> graphs.put(graph.carrier().id(), graph.tasks()));
    List<Unit> units = new ArrayList<>();
    for (DesignObject object : design.objects()) {
      String name = design.settings().scope().nameOf(object.id());
      if (object.broken() || object.lacksSource()) {
        continue;
      }
      if (object.kind() == ObjectKind.DYNAMIC_TABLE
          && analysis.runBy(object.id()).stream()
              .allMatch(each -> each.analysis().errors().isEmpty())) {
        Duration lag = lagOf(object);
        units.add(
            new Unit(
                List.of(object.id()),
                lag,
                "ALTER DYNAMIC TABLE " + name + " REFRESH",
                isSlow(lag)));
      } else if ((graphs.containsKey(object.id()) || object.kind() == ObjectKind.ALERT)
          && !design.isSuspended(object.id())) {
        Duration period =
            object.property(Setting.SCHEDULE).flatMap(schedules::longestGap).orElse(null);
        boolean unscheduled =
            startsUnscheduled && object.kind() != ObjectKind.ALERT && !object.canStart();
        units.add(
            new Unit(
                graphs.getOrDefault(object.id(), List.of(object.id())),
                period,
                "EXECUTE " + object.kind().keyword() + " " + name,
                unscheduled || isSlow(period)));
      }
    }
    return units;
  }

  private static boolean isSlow(@Nullable Duration period) {
    return period != null && period.compareTo(LONGEST_WAIT) > 0;
  }

  private static @Nullable Duration lagOf(DesignObject table) {
    try {
      return table
          .property(Setting.TARGET_LAG)
          .or(() -> table.property(Setting.LAG))
          .map(TargetLag::parse)
          .map(TargetLag::millis)
          .map(Duration::ofMillis)
          .orElse(null);
    } catch (SqlException _) {
      // The deployment reports this error.
      return null;
    }
  }

  private static RunPlan byHand(List<Unit> units, DesignAnalysis analysis, Duration pause) {
    var groups =
        new KosarajuStrongConnectivityInspector<>(flowOf(units, analysis)).getCondensation();
    Map<Object, Duration> done = new IdentityHashMap<>();
    Map<Object, Duration> due = new IdentityHashMap<>();
    new TopologicalOrderIterator<>(groups)
        .forEachRemaining(group -> {
          Duration ready =
              Graphs.predecessorListOf(groups, group).stream()
                  .map(done::get)
                  .reduce(FIRST_BATCHES, RunPlan::max);
          Duration taken = Duration.ZERO;
          for (Object member : group.vertexSet()) {
            if (member instanceof Unit unit) {
              due.put(unit, ready);
              taken =
                  max(
                      taken,
                      unit.needsStart() || unit.period() == null
                          ? ONE_RUN
                          : unit.period().plus(ONE_RUN));
            }
          }
          done.put(group, ready.plus(taken));
        });
    Duration round =
        Duration.ofMinutes(
            done.values().stream().reduce(FIRST_BATCHES, RunPlan::max).toMinutes() + 1);
    SortedMap<Duration, List<String>> starts = new TreeMap<>();
    for (int i = 0; i < ROUNDS; i++) {
      for (Unit unit : units.stream().filter(Unit::needsStart).toList()) {
        starts
            .computeIfAbsent(
                round.plus(pause).multipliedBy(i).plus(requireNonNull(due.get(unit))),
                _ -> new ArrayList<>())
            .add(unit.start());
      }
    }
    Duration slowest =
        units.stream()
            .filter(unit -> !unit.needsStart())
            .map(Unit::period)
            .filter(Objects::nonNull)
            .reduce(ONE_RUN, RunPlan::max);
    return new RunPlan(
        max(SHORTEST, round.plus(pause).multipliedBy(ROUNDS).minus(pause)),
        slowest.multipliedBy(Schedules.PERIODS_TO_SETTLE),
        starts);
  }

  /**
   * A graph with an edge from each table to the units that read it, and from each unit to the
   * tables that it fills.
   */
  private static Graph<Object, DefaultEdge> flowOf(List<Unit> units, DesignAnalysis analysis) {
    Graph<Object, DefaultEdge> flow = new DefaultDirectedGraph<>(DefaultEdge.class);
    for (Unit unit : units) {
      flow.addVertex(unit);
      unit.members().stream()
          .flatMap(member -> analysis.runBy(member).stream())
          .map(AnalysedStatement::analysis)
          .forEach(statement -> {
            statement.reads().forEach(read -> Graphs.addEdgeWithVertices(flow, read.id(), unit));
            statement
                .writes()
                .forEach(write -> Graphs.addEdgeWithVertices(flow, unit, write.target()));
          });
    }
    return flow;
  }

  private static Duration max(Duration one, Duration other) {
    return one.compareTo(other) > 0 ? one : other;
  }
}
