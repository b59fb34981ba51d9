package dev.freshet.account.task;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.ddl.PropertyReader;
import dev.freshet.account.ddl.Targets;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Creates, alters, commits and reverts TASK GRAPH objects. */
public final class GraphDdl {
  private final Session session;
  private final Catalog catalog;
  private final TaskScheduler scheduler;
  private final GraphMembers members;
  private final GraphRules rules;

  public GraphDdl(Session session, TaskScheduler scheduler) {
    this.session = session;
    this.catalog = session.catalog();
    this.scheduler = scheduler;
    this.members = new GraphMembers(catalog);
    this.rules = new GraphRules(session);
  }

  public Result create(Create.Graph tree) {
    var creation = new Creation(session, tree.header());
    return creation.unlessPresent(() -> {
      CatalogObject altered = creation.altered();
      CatalogObject existing = creation.existing();
      if (existing != null && altered == null) {
        requireSuspended(existing, "replace");
      }
      Map<String, String> settings = creation.settings();
      var graph =
          new GraphDefinition(
              end(tree.header().property("ROOTS")),
              end(tree.header().property("FINALIZER")),
              defaults(Map.of(), new Alteration.SetProperties(tree.taskDefaults())),
              TaskDdl.condition(tree.when() == null ? null : tree.when().value()),
              altered == null ? Activation.NEW : altered.graph().activation(),
              altered == null ? null : altered.graph().committed());
      check(
          altered == null
              ? new TaskLinkRules.Subject(
                  creation.name(), creation.container(), session.context().role(), null)
              : TaskLinkRules.Subject.of(altered),
          graph,
          settings,
          existing);
      creation.finish(graph, settings);
    });
  }

  public void alter(CatalogObject object, Alteration alteration) {
    GraphDefinition graph = object.graph();
    switch (alteration) {
      case Alteration.CommitGraph _ -> commit(object);
      case Alteration.RevertGraph _ -> revert(object);
      case Alteration.Resume _ -> resume(object);
      case Alteration.Suspend _ -> scheduler.suspend(object, "USER_SUSPENDED");
      case Alteration.ModifyWhen(Expr condition) ->
          catalog.redefine(object, graph.withCondition(TaskDdl.condition(condition)));
      case Alteration.Defaults(Alteration change) ->
          catalog.redefine(object, graph.withDefaults(defaults(graph.defaults(), change)));
      case Alteration.SetProperties _, Alteration.UnsetProperties _ -> {
        Map<String, String> settings =
            PropertyReader.altered(
                object.state().properties(), alteration, session, ObjectKind.TASK_GRAPH);
        GraphDefinition changed =
            graph.withEnds(
                endAfter(alteration, Setting.ROOTS, graph.root()),
                endAfter(alteration, Setting.FINALIZER, graph.finalizer()));
        check(TaskLinkRules.Subject.of(object), changed, settings, object);
        catalog.update(object, object.state().withDefinition(changed).withProperties(settings));
      }
      default -> throw Targets.inapplicable(object);
    }
  }

  public static void requireSuspended(CatalogObject graph, String verb) {
    if (graph.graph().activation().started()) {
      throw ErrorCode.GRAPH_NOT_SUSPENDED
          .error(
              "Unable to "
                  + verb
                  + " task graph "
                  + graph.fullName()
                  + " since it is not suspended.")
          .withHint("Suspend it first.");
    }
  }

  /** Freezes the graph and its members as the next version, unless nothing is pending. */
  void commit(CatalogObject object) {
    rules.requireSound(object);
    if (members.pending(object).isEmpty()) {
      return;
    }
    GraphDefinition graph = object.graph();
    GraphDefinition.Committed last = graph.committed();
    long now = session.clock().now();
    var version =
        new GraphDefinition.Committed(
            last == null ? 1 : last.number() + 1,
            now,
            GraphMembers.frozen(object),
            members.of(graph).stream().map(GraphMembers::frozen).toList());
    Activation activation = graph.activation();
    if (activation.started() && last != null) {
      requireStartable(object, version);
      if (!Objects.equals(
          object.property(Setting.SCHEDULE), last.graph().properties().get("SCHEDULE"))) {
        activation = activation.resumed(now);
      }
    }
    scheduler.setState(object, activation, version);
  }

  /** Fails unless the owner may run the version. */
  void requireRunnable(CatalogObject graph, GraphDefinition.Committed version) {
    TaskPrivileges.require(
        session.account(),
        graph.owner(),
        version.definition().propertiesOf(version.tasks().getFirst()));
  }

  private void resume(CatalogObject graph) {
    GraphDefinition.Committed version = version(graph, "resume");
    requireStartable(graph, version);
    requireRunnable(graph, version);
    scheduler.resume(graph);
  }

  private void revert(CatalogObject graph) {
    GraphDefinition.Committed version = version(graph, "revert");
    Activation activation = graph.graph().activation();
    Set<Long> committed = version.tasks().stream().map(ObjectState::id).collect(Collectors.toSet());
    // Links among the newcomers are theirs to keep. Only those to the graph are cut.
    for (CatalogObject member : members.committed(graph.graph())) {
      for (CatalogObject child : new TaskLinks(catalog).childrenOf(member)) {
        if (!committed.contains(child.id())) {
          TaskDefinition task = child.task();
          catalog.redefine(
              child,
              task.withLinks(
                      task.predecessors().stream().filter(id -> !committed.contains(id)).toList(),
                      null)
                  .replacing(task, session.clock().now()));
        }
      }
    }
    for (ObjectState frozen : version.tasks()) {
      CatalogObject task = catalog.get(frozen.id());
      catalog.update(
          task,
          task.state()
              .withProperties(frozen.properties())
              .withDefinition(((TaskDefinition) frozen.definition()).withActivation(activation)));
    }
    catalog.update(
        graph,
        graph
            .state()
            .withProperties(version.graph().properties())
            .withDefinition(version.definition().withState(activation, version)));
  }

  /** The last version, without which something cannot be done. */
  public static GraphDefinition.Committed version(CatalogObject graph, String verb) {
    GraphDefinition.Committed version = graph.graph().committed();
    if (version == null) {
      throw ErrorCode.INVALID_STATE
          .error(
              "Cannot "
                  + verb
                  + " task graph "
                  + graph.fullName()
                  + ": it has no committed version.")
          .withHint("Run ALTER TASK GRAPH " + Identifiers.quote(graph.name()) + " COMMIT first.");
    }
    return version;
  }

  private static void requireStartable(CatalogObject graph, GraphDefinition.Committed version) {
    if (!version.graph().properties().containsKey("SCHEDULE")
        && version.definition().condition() == null) {
      throw ErrorCode.NOTHING_STARTS_TASK
          .error(
              "Task graph "
                  + graph.fullName()
                  + " cannot be started: the committed snapshot has no SCHEDULE or WHEN condition.")
          .withHint(
              "Give it one and COMMIT, or keep it suspended and run it with EXECUTE TASK GRAPH.");
    }
  }

  /** Takes the root and the finalizer out of the settings, since the definition links to them. */
  private void check(
      TaskLinkRules.Subject subject,
      GraphDefinition graph,
      Map<String, String> settings,
      @Nullable CatalogObject previous) {
    settings.keySet().removeAll(List.of("ROOTS", "FINALIZER"));
    TaskSettingRules.checkGraphWide(settings, session);
    rules.checkEnds(subject, graph, previous);
  }

  private Map<String, String> defaults(Map<String, String> defaults, Alteration change) {
    List<Identifier> named =
        change instanceof Alteration.SetProperties set
            ? set.properties().stream().map(Property::name).toList()
            : ((Alteration.UnsetProperties) change).names();
    List<String> known = Setting.taskDefaults().stream().map(Setting::name).toList();
    for (Identifier name : named) {
      if (!known.contains(name.text())) {
        throw ErrorCode.INVALID_PROPERTY
            .at(name.span(), "invalid property '" + name.text() + "' for 'TASK_DEFAULTS'")
            .suggesting(name.text(), known);
      }
    }
    // A kind whose properties are not all declared takes any, and these were checked above.
    Map<String, String> changed =
        PropertyReader.altered(defaults, change, session, ObjectKind.ACCOUNT);
    TaskSettingRules.checkDefaults(changed, session);
    return changed;
  }

  private @Nullable Long endAfter(Alteration alteration, Setting setting, @Nullable Long before) {
    if (!PropertyReader.touches(alteration, setting)) {
      return before;
    }
    return alteration instanceof Alteration.SetProperties set
        ? end(
            set.properties().stream()
                .filter(property -> property.name().text().equals(setting.name()))
                .findFirst())
        : null;
  }

  /** The task that ROOTS or FINALIZER names. */
  private @Nullable Long end(Optional<Property> property) {
    List<Property.Value> named = property.map(Property::items).orElse(List.of());
    if (named.isEmpty()) {
      return null;
    } else if (named.size() > 1) {
      throw ErrorCode.SEVERAL_ROOTS.at(
          property.orElseThrow().span(),
          property.orElseThrow().name().text() + " takes exactly one task.");
    }
    try {
      return session
          .names()
          .get(ObjectKind.TASK, Parser.name(Options.text(named.getFirst(), session)).texts())
          .id();
    } catch (SqlException error) {
      throw error.at(named.getFirst().span());
    }
  }
}
