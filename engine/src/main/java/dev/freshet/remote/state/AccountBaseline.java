package dev.freshet.remote.state;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.ExportJob;
import dev.freshet.export.ExportKind;
import dev.freshet.export.ExportRequest;
import dev.freshet.export.script.Rerunnable;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.verdict.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;

/**
 * The two ends of a migration from an account. What means the same in both has the design's own
 * text in the live one, so that no difference of spelling becomes a change.
 *
 * <p>Other people's objects may share the schemas. Those that touch the design's are in both ends,
 * so that the migration spares them, and the rest are in neither.
 */
public final class AccountBaseline {
  private static final String FOLDER = "pipeline/in-account/";

  private final Drift drift;
  private final Design design;
  private final Design account;
  private final SortedMap<String, String> live = new TreeMap<>();
  private final SortedMap<String, String> kept = new TreeMap<>();
  private final List<ObjectId> suspended = new ArrayList<>();
  private final List<ObjectId> keptSuspended = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<LiveObject> dropped = new ArrayList<>();

  /** With {@code prune}, the migration drops all that the design lacks in its schemas. */
  public AccountBaseline(Drift drift, boolean prune) {
    this.drift = drift;
    this.design = drift.design().design();
    this.account = drift.account().design();
    drift.matches().forEach(this::addMatch);
    addStatementsThatHaveRun();
    addOthers(prune);
    drift.state().gaps().stream()
        .filter(AccountState.Gap::isOfAllStreams)
        .forEach(gap -> notes.add(gap.message() + " One in another schema may break unnoticed."));
    drift.differences().stream()
        .filter(each -> each.kind() == AccountDifference.Kind.UNSEEN)
        .forEach(each ->
            notes.add("The " + each.object() + " could not be compared. " + each.message()));
  }

  private void addMatch(Drift.Match match) {
    DesignObject ours = match.ours();
    DesignObject theirs = match.theirs();
    if (theirs == null && Meaning.Columns.statedBy(ours) == Meaning.Columns.TYPES) {
      // What it is a copy of may differ in the account.
      theirs = drift.account().find(ours, ours.id()).orElse(null);
    }
    LiveText text =
        theirs == null
            ? LiveText.ofListed(ours, match.listed())
            : LiveText.of(ours, theirs, match.differing());
    add(live, ours.scope().role(), text.scope(), text.text());
    if (match.live().hasState() && !match.live().isStarted() && drift.design().hasOwnState(ours)) {
      suspended.add(match.live().id());
    }
  }

  /**
   * Grants are not compared, so they run at each deployment. An ALTER is part of its object's
   * meaning, and any other statement that cannot be repeated has run if what it names is there.
   */
  private void addStatementsThatHaveRun() {
    Set<ObjectId> same =
        drift.matches().stream()
            .filter(match -> match.theirs() == null)
            .map(match -> match.ours().id())
            .collect(toSet());
    for (Deployment.Step step : drift.design().steps()) {
      List<ObjectId> named =
          Reference.in(step.statement(), step.scope()).stream()
              .map(Reference::target)
              .filter(drift.design()::has)
              .toList();
      boolean isCompared =
          step.statement() instanceof Ddl.Alter alter
              && alter.alterations().stream()
                  .noneMatch(
                      each -> each instanceof Alteration.Tags || each instanceof Alteration.Other);
      if (step.object() == null
          && !step.implied()
          && !same.isEmpty()
          && same.containsAll(named)
          && (isCompared || !Rerunnable.canRepeat(step))) {
        add(live, step.scope().role(), step.scope(), step.statement().span().text());
        if (!isCompared) {
          notes.add(
              "This is taken to have run already: " + step.statement().span().firstLine().text());
        }
      }
    }
  }

  private void addOthers(boolean prune) {
    Set<DesignObject> touching = touching();
    List<String> spared = new ArrayList<>();
    for (DesignObject other : drift.others()) {
      LiveObject source = drift.account().sourceOf(other);
      boolean goes = prune || isRetired(other);
      boolean rests = source.hasState() && !source.isStarted();
      if (goes || touching.contains(other)) {
        add(live, usualRole(), other.scope(), other.span().text());
        suspended.addAll(rests ? List.of(other.id()) : List.of());
      }
      if (goes) {
        dropped.add(source);
      } else {
        spared.add(source.describe());
        if (touching.contains(other)) {
          add(kept, usualRole(), other.scope(), other.span().text());
          keptSuspended.addAll(rests ? List.of(other.id()) : List.of());
        }
      }
    }
    if (!spared.isEmpty()) {
      notes.add(
          "Only in the account, and left there: "
              + Words.list(spared)
              + ". --prune would drop "
              + (spared.size() == 1 ? "it." : "them."));
    }
  }

  /** A task in one of the design's graphs, or on one of its streams, cannot go on beside it. */
  private boolean isRetired(DesignObject other) {
    return other.kind() == ObjectKind.TASK
        && (account.graphOf(other.id()).filter(this::isOfDesign).isPresent()
            || account.before(other.id(), Edge.Kind.CONSUME).stream()
                .anyMatch(stream ->
                    drift.design().has(stream)
                        && !design.beyond(stream, Edge.Kind.CONSUME).isEmpty()));
  }

  /**
   * Its root is the design's, or is all that the design lacks of it and gives way to a new root.
   * Any other graph is someone else's, even if the design has a task in it.
   */
  private boolean isOfDesign(TaskGraph graph) {
    List<ObjectId> rest =
        graph.tasks().stream().filter(task -> !task.equals(graph.root())).toList();
    return drift.design().has(graph.root())
        || (!rest.isEmpty()
            && rest.stream()
                .allMatch(task ->
                    drift.design().has(task)
                        && design
                            .graphOf(task)
                            .filter(wanted -> drift.state().find(wanted.root()).isEmpty())
                            .isPresent()));
  }

  /**
   * The other objects that the design's need, and the streams and views over its own, with what
   * those need.
   */
  private Set<DesignObject> touching() {
    Graph<ObjectId, DefaultEdge> uses = new DefaultDirectedGraph<>(DefaultEdge.class);
    for (DesignObject object : drift.account().objects()) {
      uses.addVertex(object.id());
      boolean follows = object.kind() == ObjectKind.STREAM || object.kind() == ObjectKind.VIEW;
      for (Reference use : account.references(object.id())) {
        Graphs.addEdgeWithVertices(uses, object.id(), use.target());
        if (follows && isSelfContained(object)) {
          uses.addEdge(use.target(), object.id());
        }
      }
    }
    Set<ObjectId> reached = new HashSet<>();
    List<ObjectId> starts =
        drift.account().objects().stream()
            .filter(object -> !drift.others().contains(object) || isRetired(object))
            .map(DesignObject::id)
            .toList();
    if (!starts.isEmpty()) {
      new BreadthFirstIterator<>(uses, starts).forEachRemaining(reached::add);
    }
    return drift.others().stream().filter(other -> reached.contains(other.id())).collect(toSet());
  }

  /** One that reads another schema could not be deployed in a rehearsal. */
  private boolean isSelfContained(DesignObject object) {
    return account.references(object.id()).stream()
        .map(Reference::target)
        .allMatch(id -> id.family() != ObjectKind.TABLE || account.find(id).isPresent());
  }

  private String usualRole() {
    return design.settings().role();
  }

  private void add(Map<String, String> files, String role, Scope scope, String statement) {
    String warehouse =
        scope.warehouse() == null
            ? ""
            : "USE WAREHOUSE " + Identifiers.quote(scope.warehouse()) + ";\n";
    files.put(
        FOLDER + "%05d.sql".formatted(live.size()),
        "USE ROLE %s;\n%sUSE SCHEMA %s.%s;\n%s"
            .formatted(
                Identifiers.quote(role),
                warehouse,
                Identifiers.quote(scope.database()),
                Identifiers.quote(scope.schema()),
                LiveObject.closed(statement)));
  }

  public ExportRequest request(boolean allowLoss) {
    Design wanted = wanted();
    Design running = live();
    return new ExportRequest(
        wanted, running, allowLoss, List.of(), new Bystanders(drift, running).all());
  }

  private Design wanted() {
    if (kept.isEmpty()) {
      return design;
    }
    // A project's own obstacles to an export are not those of its folded form.
    new ExportJob(ExportKind.SQL, new ExportRequest(design, null, false), null).run();
    SortedMap<String, String> texts = new TreeMap<>(design.folded().snapshot().texts());
    texts.putAll(kept);
    List<ObjectId> resting =
        Stream.concat(
                design.objects().stream().map(DesignObject::id).filter(design::isSuspended),
                keptSuspended.stream())
            .toList();
    return design.folded().after(withSettings(new Snapshot(texts), resting, false));
  }

  private Design live() {
    SortedMap<String, String> texts = new TreeMap<>(design.folded().snapshot().texts());
    texts
        .keySet()
        .removeIf(file -> file.startsWith("pipeline/") && !file.startsWith(Snapshot.STAND_INS));
    texts.putAll(live);
    // The live design has none of the account's grants.
    Design made = design.folded().after(withSettings(new Snapshot(texts), suspended, true));
    if (!made.blockers().isEmpty()) {
      throw new InputException(
          "Freshet cannot make a design of what the account has: "
              + made.blockers().getFirst().message()
              + " freshet drift lists the differences.");
    }
    return fitsScenario(made)
        ? made
        : made.after(
            Snapshot.of(
                Maps.filterKeys(
                    made.snapshot().texts(), file -> !Snapshot.isBesidePipeline(file))));
  }

  /** The design's scenario may feed tables and columns that are still to come. */
  private static boolean fitsScenario(Design made) {

    try {
      return made.snapshot().scenarioNames().isEmpty()
          || new Simulation(made, ScenarioFile.of(made, made.snapshot().usualScenario()))
                  .run()
                  .verdict()
                  .outcome()
              != Outcome.FAILED;
    } catch (InputException | DeploymentException _) {
      return false;
    }
  }

  private Snapshot withSettings(Snapshot files, List<ObjectId> resting, boolean lenient) {
    Map<String, String> values =
        new TreeMap<>(
            Map.of(
                "suspended",
                resting.stream()
                    .map(id -> YamlEdits.scalar(id.toString()))
                    .collect(joining(", ", "[", "]"))));
    if (lenient) {
      values.put("lenient", "true");
    }
    Snapshot changed = files;
    for (Map.Entry<String, String> value : values.entrySet()) {
      List<String> path =
          design
              .environment()
              .map(name -> List.of("environments", name, value.getKey()))
              .orElse(List.of(value.getKey()));
      changed =
          changed.edited(
              List.of(
                  YamlEdits.setAt(
                      YamlNode.parse(changed.source(Snapshot.SETTINGS)), path, value.getValue())));
    }
    return changed;
  }

  /** What to know before the migration runs. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** The objects that the design lacks, and that the migration means to drop. */
  public List<LiveObject> dropped() {
    return List.copyOf(dropped);
  }
}
