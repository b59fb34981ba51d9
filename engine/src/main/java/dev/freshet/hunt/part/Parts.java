package dev.freshet.hunt.part;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.TableContents;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.Step;
import dev.freshet.scenario.run.CalmRun;
import dev.freshet.scenario.run.DesignPart;
import dev.freshet.scenario.run.FaultJudge;
import dev.freshet.scenario.run.RunReport;
import dev.freshet.scenario.run.TrialRunner;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts a design down to what the faults of one graph need: all that they can reach, and all that
 * feeds into that. A part is used only if it leaves the same rows by itself as within the design.
 */
public final class Parts {
  private static final int MOST_STOPS = 64;
  private static final int FEWEST_STOPS = 4;
  private static final double SHARED_FROM = 0.6;

  /** The rows that a calm run may spend on its digests. */
  private static final int ROWS_DIGESTED = 2_000_000;

  /** SQL that looks into the past can tell two runs apart that agree on the present. */
  private static final Pattern READS_THE_PAST =
      Pattern.compile(
          "(?i)\\b(?:\\w*(?:TASK|QUERY|COPY|LOAD|ALERT|REFRESH)_HISTORY|COMPLETE_TASK_GRAPHS"
              + "|LAST_SUCCESSFUL_(?:TASK_GRAPH|SCHEDULED_TIME)|LAST_ALTERED|LAST_CHANGE_COMMIT_TIME"
              + "|STREAM_GET_TABLE_TIMESTAMP|(?:AT|BEFORE)\\s*\\(\\s*(?:OFFSET|TIMESTAMP|STATEMENT))");

  private final Design design;
  private final TrialRunner runner;
  private final DesignPart whole;
  private final CalmRun calm;
  private final Set<String> unsteady;
  private final Influence influence;
  private final Set<ObjectId> compared;
  private final Map<Check, Set<ObjectId>> readByChecks = new IdentityHashMap<>();
  private final Map<String, List<Long>> serviceTimes = new HashMap<>();
  private final Map<ObjectId, Set<Object>> byRoot = new HashMap<>();
  private final FileSharing files;
  private final DeploymentIndex deployments;
  private final Supplier<FaultJudge> ofWhole = Suppliers.memoize(this::judgeOfWhole);

  public Parts(TrialRunner runner, DesignPart whole, CalmRun calm) {
    this.design = runner.design();
    this.runner = runner;
    this.whole = whole;
    this.calm = calm;
    Scenario scenario = whole.file().scenario();
    this.unsteady =
        calm.run().tasks().stream()
            .filter(task -> task.failed() > 0 && task.succeeded() + task.skipped() > 0)
            .map(RunReport.TaskTotals::name)
            .collect(Collectors.toSet());
    this.influence = new Influence(design, scenario, calm.survey().observedSql(), this::isUnsteady);
    this.compared = Set.copyOf(calm.compared());
    this.deployments = new DeploymentIndex(whole.deployment(), influence::neededBy);
    for (int i = 0; i < scenario.checks().size(); i++) {
      if (!calm.run().checks().get(i).failed()) {
        readByChecks.put(scenario.checks().get(i), readBy(scenario.checks().get(i)));
      }
    }
    calm.survey().refreshes().forEach(run -> note(run.table().fullName(), run.dataTimestamp()));
    calm.survey()
        .loads()
        .forEach(load -> note(requireNonNullElse(load.pipe(), ""), load.queuedAt()));
    this.files = new FileSharing(design, scenario.feeds(), calm.survey().loads());
  }

  /**
   * Whether a task fails now and then with no fault added. One more failure in its graph may then
   * be the one that suspends it, and no digest counts the failures in a row.
   */
  private boolean isUnsteady(ObjectId task) {
    return task.family() == ObjectKind.TASK && unsteady.contains(task.toString());
  }

  private void note(String object, long time) {
    serviceTimes.computeIfAbsent(object, _ -> new ArrayList<>()).add(time);
  }

  private Set<ObjectId> readBy(Check check) {
    return check instanceof Check.Fresh fresh
        ? Set.of(
            ObjectId.of(
                ObjectKind.STREAM, RunContext.resolve(design, ObjectKind.STREAM, fresh.stream())))
        : influence.footprintOf(sqlOf(check)).all().collect(Collectors.toSet());
  }

  private static String sqlOf(Check check) {
    return switch (check) {
      case Check.Same same -> same.first() + "\n;\n" + same.second();
      case Check.None none -> none.query();
      default -> "";
    };
  }

  /**
   * What must run for the faults of a task, a dynamic table or a pipe to be judged. Each part costs
   * some runs of its own, so a task that needs most of what its root does shares that part.
   */
  public Set<Object> neededBy(ObjectId victim) {
    Set<Object> own = neededOnlyBy(victim);
    Set<Object> shared = neededByRootOf(victim).orElse(own);
    return shared.containsAll(own) && workIn(own) > SHARED_FROM * workIn(shared) ? shared : own;
  }

  /** The same for a slow task, which holds up the next run of its whole graph. */
  public Set<Object> neededByGraphOf(ObjectId task) {
    return Sets.union(neededOnlyBy(task), neededByRootOf(task).orElse(Set.of())).immutableCopy();
  }

  private Optional<Set<Object>> neededByRootOf(ObjectId victim) {
    return design
        .graphOf(victim)
        .map(graph -> byRoot.computeIfAbsent(graph.root(), this::neededOnlyBy));
  }

  private long workIn(Set<Object> part) {
    return part.stream()
        .filter(node -> node instanceof ObjectId id && id.family() == ObjectKind.TASK)
        .count();
  }

  private Set<Object> neededOnlyBy(ObjectId victim) {
    Set<Object> reached = influence.reachedFrom(victim);
    // A log that every graph writes to would otherwise tie them all together.
    List<Object> wanted =
        reached.stream()
            .filter(node -> node instanceof ObjectId id && compared.contains(id))
            .collect(Collectors.toCollection(ArrayList::new));
    wanted.add(victim);
    readByChecks.values().stream()
        .filter(read -> read.stream().anyMatch(reached::contains))
        .forEach(wanted::addAll);
    return influence.behind(wanted);
  }

  /** The judge of the smallest part that stands alone. It is chosen when it is first asked for. */
  public Supplier<FaultJudge> judgeOf(Set<Object> needed) {
    return Suppliers.memoize(() -> {
      // The analysis does not see the SQL of a scenario's stand-ins.
      if (whole.file().scenario().standIns().isEmpty()) {

        List<Supplier<DesignPart>> attempts = new ArrayList<>();
        attempts.add(() ->
            partOf(
                needed, feedsOfOthers(needed), deployments.of(influence.usedBy(needed), needed)));
        attempts.add(() -> partOf(needed, Set.of(), deployments.resuming(needed)));
        for (Supplier<DesignPart> part : attempts) {
          var judge = new FaultJudge(runner, part.get(), calm);
          if (judge.standsAlone()) {
            return judge;
          }
        }
      }
      return ofWhole.get();
    });
  }

  private FaultJudge judgeOfWhole() {
    Set<Object> all = design.objects().stream().map(DesignObject::id).collect(Collectors.toSet());
    return new FaultJudge(
        runner,
        new DesignPart(
            whole.deployment(),
            whole.file(),
            Set.of(),
            whole.settle(),
            CalmRun::compared,
            isChecked(whole.file()),
            stopsOf(all, whole.file())),
        calm);
  }

  private Set<Feed> feedsOfOthers(Set<Object> needed) {
    return files.unread(
        whole.file().scenario().feeds().stream()
            .filter(feed -> needed.contains(influence.itemOf(feed)))
            .toList(),
        needed.stream().filter(ObjectId.class::isInstance).map(ObjectId.class::cast).toList(),
        influence.writtenBy(needed).stream().map(Object::toString).collect(Collectors.toSet()));
  }

  private DesignPart partOf(Set<Object> needed, Set<Feed> silent, Deployment deployment) {
    List<Step> steps = whole.file().scenario().steps();
    List<Step> kept =
        steps.stream().flatMap(step -> influence.cutDown(step, needed).stream()).toList();
    boolean hasAllSteps = kept.equals(steps);
    ScenarioFile file =
        whole
            .file()
            .keeping(part -> part instanceof Step ? hasAllSteps : belongs(part, needed))
            .addingAll(hasAllSteps ? List.of() : kept);
    return new DesignPart(
        deployment,
        file,
        silent,
        whole.settle(),
        run -> run.comparedAmong(needed),
        isChecked(file),
        stopsOf(needed, file));
  }

  private boolean belongs(ScenarioPart part, Set<Object> needed) {
    return switch (part) {
      case Check check ->
          readByChecks.containsKey(check)
              && readByChecks.get(check).stream()
                  .filter(Influence::isOptional)
                  .allMatch(needed::contains);
      case Fault.OfTask fault -> isNeeded(needed, ObjectKind.TASK, fault.task());
      case Fault.OfFeed fault ->
          isNeeded(needed, ObjectKind.TABLE, fault.feed())
              || isNeeded(needed, ObjectKind.STAGE, fault.feed());
      case Fault.OfService fault -> isNeeded(needed, fault.kind().victim(), fault.object());
      case Feed _ -> needed.contains(influence.itemOf(part));
      default -> true;
    };
  }

  private boolean isNeeded(Set<Object> needed, ObjectKind kind, String name) {
    return needed.contains(ObjectId.of(kind, RunContext.resolve(design, kind, name)));
  }

  /** Whether every column of a table may matter. */
  private Predicate<ObjectId> isChecked(ScenarioFile file) {
    return Sets.union(
            file.scenario().checks().stream()
                .flatMap(check -> readBy(check).stream())
                .collect(Collectors.toSet()),
            influence.readUnseen())
        ::contains;
  }

  /** The moments just before work begins, when the earlier work is most likely to be over. */
  private List<Long> stopsOf(Set<Object> needed, ScenarioFile file) {
    List<DesignObject> objects =
        needed.stream()
            .flatMap(
                node -> node instanceof ObjectId id ? design.find(id).stream() : Stream.empty())
            .toList();
    Scenario scenario = file.scenario();
    if (Stream.of(
                objects.stream().map(object -> object.span().text()),
                scenario.checks().stream().map(Parts::sqlOf),
                scenario.steps().stream().map(Step::sql))
            .flatMap(texts -> texts)
            .anyMatch(sql -> READS_THE_PAST.matcher(sql).find())
        || objects.stream().map(DesignObject::id).anyMatch(this::isUnsteady)) {
      return List.of();
    }
    SortedSet<Long> times = new TreeSet<>();
    long rows = 1;
    for (DesignObject object : objects) {
      times.addAll(calm.survey().ticksOf(object.id().toString()));
      times.addAll(serviceTimes.getOrDefault(object.id().toString(), List.of()));
      TableContents table = calm.run().tables().get(object.id());
      rows += table == null ? 0 : table.size();
    }
    long start = scenario.start().toEpochMilli();
    long end = start + scenario.duration().plus(whole.settle()).toMillis();
    // The scenario's own faults count attempts and draw on chance, which no digest shows.
    long first = scenario.faults().isEmpty() ? start : start + scenario.duration().toMillis();
    List<Long> all =
        times.stream().map(time -> time - 1).filter(time -> time > first && time < end).toList();
    int stride =
        Math.ceilDiv(
            Math.max(1, all.size()), Math.clamp(ROWS_DIGESTED / rows, FEWEST_STOPS, MOST_STOPS));
    return IntStream.range(0, all.size()).filter(i -> i % stride == 0).mapToObj(all::get).toList();
  }
}
