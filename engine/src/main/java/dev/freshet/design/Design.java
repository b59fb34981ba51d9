package dev.freshet.design;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.ProjectFiles;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jspecify.annotations.Nullable;

/** The pipeline that a workspace's texts describe. It never changes: an edit gives a new one. */
public final class Design {
  private final Snapshot snapshot;
  private final @Nullable String environment;
  private final @Nullable Path dataFolder;
  private final ParsedPipeline pipeline;

  /** The project's scripts folded into definitions, if this is a team's own project. */
  private final @Nullable FoldedProject project;

  private volatile @Nullable Design folded;
  private final Set<ObjectId> suspended;
  private final List<Diagnostic> blockers;
  private final List<Diagnostic> problems;

  /** Planned when first asked for, and then shared by every replay. */
  private volatile @Nullable Deployment deployment;

  private final Map<Class<?>, FutureTask<?>> derived;

  private Design(
      Snapshot snapshot,
      @Nullable String environment,
      @Nullable Path dataFolder,
      ParsedPipeline pipeline,
      List<Diagnostic> settingsProblems) {
    project = null;
    this.snapshot = snapshot;
    this.environment = environment;
    this.dataFolder = dataFolder;
    this.pipeline = pipeline;
    derived = new ConcurrentHashMap<>();
    blockers = new ArrayList<>();
    problems = new ArrayList<>();
    suspended =
        withWholeGraphObjects(
            pipeline.settings.suspended().stream()
                .flatMap(name -> startedByResume(name).stream())
                .map(DesignObject::id));
    Stream.of(
            settingsProblems, pipeline.definitions.problems, Problems.cycles(pipeline.definitions))
        .flatMap(List::stream)
        .map(this::inFile)
        .forEach(problems::add);
    problems.stream()
        .filter(problem -> problem.severity() == Diagnostic.Severity.ERROR)
        .forEach(blockers::add);
    new Problems(this, pipeline.lineage).find().stream().map(this::inFile).forEach(problems::add);
    problems.sort(
        Comparator.comparing((Diagnostic problem) -> problem.span().source().name())
            .thenComparingInt(problem -> problem.span().start()));
  }

  /** The same pipeline among other layouts and scenarios, or with other tasks suspended. */
  private Design(Snapshot snapshot, Design same, Set<ObjectId> suspended) {
    this.suspended = suspended;
    this.snapshot = snapshot;
    environment = same.environment;
    project = same.project;
    dataFolder = same.dataFolder;
    pipeline = same.pipeline;
    blockers = same.blockers;
    problems = same.problems;
    deployment = same.deployment;
    derived = same.derived;
  }

  /** A project, whose objects are those of its fold. */
  private Design(Snapshot snapshot, FoldedProject project, List<Diagnostic> obstacles) {
    Design same = project.runnable();
    this.snapshot = snapshot;
    this.project = project;
    environment = same.environment;
    dataFolder = same.dataFolder;
    pipeline = same.pipeline;
    suspended = same.suspended;
    derived = new ConcurrentHashMap<>();
    blockers =
        Stream.of(obstacles, project.scripts().errors(), same.blockers)
            .flatMap(List::stream)
            .map(Diagnostic::edited)
            .toList();
    problems =
        Stream.of(obstacles, project.problems(), same.problems)
            .flatMap(List::stream)
            .map(Diagnostic::edited)
            .toList();
  }

  /** Throws an {@link InputException} if freshet.yaml is bad or lacks the environment. */
  public static Design of(Snapshot snapshot, @Nullable String environment) {
    return of(snapshot, environment, null);
  }

  /** The design of a workspace on disk, whose data a run may read. */
  public static Design of(Snapshot snapshot, @Nullable String environment, @Nullable Path root) {
    return snapshot.isProject()
        ? new Design(
            snapshot, FoldedProject.Folding.INSTALLED.fold(snapshot, environment, root), List.of())
        : of(snapshot, environment, root, UnaryOperator.identity());
  }

  /** The design of texts that were made from others. {@code shown} gives each its way back. */
  public static Design of(
      Snapshot snapshot,
      @Nullable String environment,
      @Nullable Path root,
      UnaryOperator<Source> shown) {
    Settings settings = Settings.read(snapshot.source(Snapshot.SETTINGS), environment);
    return new Design(
        snapshot,
        environment,
        root == null ? null : root.resolve(Snapshot.DATA),
        new ParsedPipeline(snapshot, settings, null, shown),
        List.of());
  }

  /** The design of one text, with default settings. */
  public static Design ofSql(String sql) {
    return of(Snapshot.of(Map.of(Snapshot.MAIN_FILE, sql)), null);
  }

  /** The design after an edit. An object that the edit broke keeps its last readable definition. */
  public Design after(Snapshot edited) {
    return after(edited, pipeline.shown);
  }

  /**
   * The same for texts that were made from others. {@code shown} gives each new one its way back.
   */
  public Design after(Snapshot edited, UnaryOperator<Source> shown) {
    if (snapshot.hasPipelineOf(edited) && !isSketch()) {
      return new Design(edited, this, suspended);
    }
    try {
      Path root =
          dataFolder == null
              ? null
              : dataFolder.resolve(project == null ? ".." : "../..").normalize();
      if (edited.isProject() != (project != null)) {
        return of(edited, environment, root);
      } else if (project != null) {
        return new Design(
            edited, FoldedProject.Folding.INSTALLED.fold(edited, environment, root), List.of());
      }
      Settings now = Settings.read(edited.source(Snapshot.SETTINGS), environment);
      return new Design(
          edited,
          environment,
          dataFolder,
          new ParsedPipeline(edited, now, pipeline, shown),
          List.of());
    } catch (InputException e) {
      Diagnostic problem =
          e.diagnostic()
              .orElseGet(() ->
                  Diagnostic.error(
                      edited.source(Snapshot.SETTINGS).span(0, 0), String.valueOf(e.getMessage())));
      return project != null
          ? new Design(edited, project, List.of(problem))
          : new Design(
              edited,
              environment,
              dataFolder,
              new ParsedPipeline(edited, pipeline.settings, pipeline, shown),
              List.of(problem));
    }
  }

  /**
   * A quick likeness of a project after an edit to its scripts, to show until {@link #after} has
   * the real one. There is none if the edit is of another kind.
   */
  public Optional<Design> sketchAfter(Snapshot edited) {
    try {
      return project()
          .flatMap(whole -> whole.sketch(snapshot, edited))
          .map(sketch -> new Design(edited, sketch, List.of()));
    } catch (InputException _) {
      // The real one reports it.
      return Optional.empty();
    }
  }

  public boolean isSketch() {
    return project != null && project.isSketch();
  }

  /** The design as a scenario runs it, which resumes some of what freshet.yaml leaves suspended. */
  public Design resuming(Collection<ObjectId> resumed) {
    Set<ObjectId> rest = new HashSet<>(suspended);
    if (!rest.removeAll(withWholeGraphObjects(resumed.stream()))) {
      return this;
    }
    var running = new Design(snapshot, this, rest);
    Deployment planned = deployment();
    running.deployment =
        new Deployment(
            planned.steps(),
            DeploymentPlanner.resumes(running, planned.steps()),
            planned.assumedWarehouses());
    return running;
  }

  /** A graph object and its members are suspended and resumed only together. */
  private Set<ObjectId> withWholeGraphObjects(Stream<ObjectId> ids) {
    return ids.flatMap(id ->
            graphOf(id)
                .filter(graph -> graph.object().isPresent())
                .map(
                    graph -> Stream.concat(graph.tasks().stream(), Stream.of(graph.carrier().id())))
                .orElseGet(() -> Stream.of(id)))
        .collect(toUnmodifiableSet());
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /**
   * The project's scripts folded into definitions, if this is the design of a team's own project.
   */
  public Optional<FoldedProject> project() {
    return Optional.ofNullable(project);
  }

  /**
   * The design in the form of a workspace, with one editable definition of each object. Unless this
   * is a project, it returns itself.
   */
  public Design folded() {
    if (project == null) {
      return this;
    }
    Design made = folded;
    if (made == null) {
      made = project.runnable().after(project.runnable().snapshot().besideThatOf(snapshot));
      folded = made;
    }
    return made;
  }

  /** Whether a span is in one of the files that the pipeline is written in. */
  public boolean isWrittenAt(Span span) {
    String name = span.source().name();
    return file(name).isPresent()
        || (project != null
            && ProjectFiles.isRead(name)
            && (snapshot.texts().containsKey(name) || name.startsWith(Snapshot.OWN_STAND_INS)));
  }

  public Optional<String> environment() {
    return Optional.ofNullable(environment);
  }

  /** The workspace's {@code data} folder, unless the design is of texts alone. */
  public Optional<Path> dataFolder() {
    return Optional.ofNullable(dataFolder);
  }

  public Settings settings() {
    return pipeline.settings;
  }

  public List<PipelineFile> files() {
    return pipeline.files;
  }

  public Optional<PipelineFile> file(String path) {
    return Optional.ofNullable(pipeline.filesByPath.get(path));
  }

  /** In the order of the files. */
  public List<DesignObject> objects() {
    return pipeline.objects;
  }

  public List<DesignObject> objects(ObjectKind kind) {
    return pipeline.definitions.objects.values().stream()
        .filter(object -> object.kind() == kind)
        .toList();
  }

  public Optional<DesignObject> find(ObjectId id) {
    return Optional.ofNullable(pipeline.definitions.objects.get(id));
  }

  /**
   * The object that a name means outside the pipeline's files, as in a scenario: the one in the
   * default schema, or else the only one whose name ends that way.
   */
  public Optional<DesignObject> find(ObjectKind kind, Name name) {
    ObjectId exact = pipeline.settings.scope().resolve(kind, name);
    List<String> ending = name.texts().reversed();
    return find(exact)
        .or(() -> {
          List<DesignObject> similar =
              objects().stream()
                  .filter(object -> object.id().family() == exact.family())
                  .filter(object ->
                      Collections.indexOfSubList(object.id().parts().reversed(), ending) == 0)
                  .toList();
          return similar.size() == 1 ? Optional.of(similar.getFirst()) : Optional.empty();
        });
  }

  /** The shortest name by which {@link #startedByResume} finds a task or an alert. */
  public String shortName(ObjectId id) {
    List<String> parts = id.parts().stream().map(Scope::spell).toList();
    return IntStream.rangeClosed(1, parts.size())
        .mapToObj(count -> String.join(".", parts.subList(parts.size() - count, parts.size())))
        .filter(name ->
            startedByResume(Parser.name(name)).filter(found -> found.id().equals(id)).isPresent())
        .findFirst()
        .orElse(String.join(".", parts));
  }

  /** The task, graph object or alert that a name means outside the pipeline's files. */
  public Optional<DesignObject> startedByResume(Name name) {
    return find(ObjectKind.TASK, name)
        .or(() -> find(ObjectKind.TASK_GRAPH, name))
        .or(() -> find(ObjectKind.ALERT, name));
  }

  /** The object or ghost that has this {@link ObjectId#key}. */
  public Optional<ObjectId> idOf(String key) {
    return Optional.ofNullable(pipeline.idsByKey.get(key));
  }

  /** The object whose definition holds an offset of a file's text. */
  public Optional<DesignObject> objectAt(String file, int offset) {
    return derived(ObjectPlaces.class, ObjectPlaces::in).at(file, offset);
  }

  DesignGraph lineageWith(Map<ObjectId, List<Reference>> observed) {
    return new DesignGraph(pipeline.definitions, observed);
  }

  public List<Ghost> ghosts() {
    return List.copyOf(pipeline.lineage.ghosts.values());
  }

  /** Every object and ghost, and the links between them. */
  public Graph<ObjectId, Edge> graph() {
    return new AsUnmodifiableGraph<>(pipeline.lineage.graph);
  }

  public List<Edge> edges() {
    return List.copyOf(pipeline.lineage.graph.edgeSet());
  }

  /** The starts of the edges of a kind that lead to an object: its parents, for AFTER. */
  public List<ObjectId> before(ObjectId id, Edge.Kind kind) {
    return pipeline.lineage.graph.containsVertex(id)
        ? pipeline.lineage.graph.incomingEdgesOf(id).stream()
            .filter(edge -> edge.kind() == kind)
            .map(Edge::from)
            .toList()
        : List.of();
  }

  /** The ends of the edges of a kind that leave an object: its children, for AFTER. */
  public List<ObjectId> beyond(ObjectId id, Edge.Kind kind) {
    return pipeline.lineage.graph.containsVertex(id)
        ? pipeline.lineage.graph.outgoingEdgesOf(id).stream()
            .filter(edge -> edge.kind() == kind)
            .map(Edge::to)
            .toList()
        : List.of();
  }

  /** The names that an object's own text uses. For a broken one, some may be out of date. */
  public List<Reference> references(ObjectId id) {
    return pipeline.definitions.references.getOrDefault(id, List.of());
  }

  /** The references with each bare name of a query followed along the search path. */
  public List<Reference> found(List<Reference> uses) {
    return uses.stream().map(pipeline.definitions::found).toList();
  }

  public List<TaskGraph> taskGraphs() {
    return pipeline.taskGraphs;
  }

  /** The graph of a task, or of a graph object that has a root. */
  public Optional<TaskGraph> graphOf(ObjectId id) {
    return Optional.ofNullable(pipeline.graphsByMember.get(id));
  }

  /** The TASK GRAPH object that a task is a member of. */
  public Optional<DesignObject> graphObjectOf(ObjectId task) {
    return graphOf(task).flatMap(TaskGraph::object).filter(object -> !object.id().equals(task));
  }

  /** Whether anything but EXECUTE could start a task or a graph object. */
  public boolean canStart(DesignObject object) {
    return graphObjectOf(object.id()).orElse(object).canStart();
  }

  /** The value that an object sets itself, or as a member gets from TASK_DEFAULTS. */
  public Optional<String> property(ObjectId id, Setting setting) {
    return find(id)
        .flatMap(object ->
            object
                .property(setting)
                .or(() ->
                    graphOf(id)
                        .flatMap(graph -> graph.defaultFor(object, setting))
                        .map(given -> given.value().text())));
  }

  /** The tables that must get their rows from outside, since nothing in the pipeline adds any. */
  public List<DesignObject> sourceTables() {
    return objects(ObjectKind.TABLE).stream()
        .filter(table -> !pipeline.lineage.filled.contains(table.id()))
        .filter(table -> table.body().isEmpty() || !beyond(table.id(), Edge.Kind.SOURCE).isEmpty())
        .toList();
  }

  /** Caches a value that depends only on the pipeline. The first caller computes it. */
  public <T> T derived(Class<T> kind, Function<Design, T> derivation) {
    FutureTask<?> work =
        derived.computeIfAbsent(kind, _ -> new FutureTask<>(() -> derivation.apply(this)));
    work.run();
    try {
      return kind.cast(work.get());
    } catch (ExecutionException failed) {
      derived.remove(kind, work);
      throw failed.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failed);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  /** Whether freshet.yaml says to leave a task or an alert suspended. */
  public boolean isSuspended(ObjectId id) {
    return suspended.contains(id);
  }

  /** Everything that is wrong, by file and place. The spans are in the texts as written. */
  public List<Diagnostic> problems() {
    return Collections.unmodifiableList(problems);
  }

  public List<Diagnostic> problems(DesignObject object) {
    Span place = inFile(object.span());
    return problems.stream()
        .filter(p -> p.span().source() == place.source() && place.contains(p.span().start()))
        .toList();
  }

  /** The errors that leave it unclear what to deploy, so that a run or an export must refuse. */
  public List<Diagnostic> blockers() {
    return Collections.unmodifiableList(blockers);
  }

  public Deployment deployment() {
    Deployment planned = deployment;
    if (planned == null) {
      planned = new DeploymentPlanner(this, pipeline.definitions).plan();
      deployment = planned;
    }
    return planned;
  }

  /**
   * Where a span of the syntax tree stands in its file as written. The two differ where variables
   * were filled in, and within bodies in single quotes.
   */
  public Span inFile(Span span) {
    Span written =
        Optional.ofNullable(pipeline.filesBySource.get(span.origin().source()))
            .flatMap(file -> file.locate(span))
            .orElse(span);
    return project == null ? written : written.edited();
  }

  public Diagnostic inFile(Diagnostic diagnostic) {
    return new Diagnostic(
        diagnostic.severity(), inFile(diagnostic.span()), diagnostic.message(), diagnostic.hint());
  }
}
