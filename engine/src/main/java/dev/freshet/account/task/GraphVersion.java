package dev.freshet.account.task;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.graph.Traverser;
import dev.freshet.account.history.Runner;
import dev.freshet.account.session.SessionParameters;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.TaskLinks;
import dev.freshet.catalog.setting.Setting;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A graph as it was when a run began. The run keeps it, whatever is edited meanwhile. */
final class GraphVersion {
  private final List<Node> nodes = new ArrayList<>();
  private final @Nullable Node finalizer;
  private final boolean branches;
  private final @Nullable Runner object;
  private final @Nullable Code condition;
  private final int number;
  private final Set<String> suspended = new HashSet<>();

  /** A task of the graph. Its links lead only to tasks that were resumed. */
  static final class Node {
    final CatalogObject object;

    /** Its place among the graph's nodes. */
    final int index;

    final Map<String, String> properties;
    final TaskDefinition definition;
    final Runner runner;
    final String fullName;
    final boolean branches;
    final List<Node> parents = new ArrayList<>();
    final List<Node> children = new ArrayList<>();

    private boolean simulated;

    private Node(
        CatalogObject object,
        TaskDefinition definition,
        Map<String, String> properties,
        int index) {
      this.object = object;
      this.index = index;
      this.properties = new LinkedHashMap<>(properties);
      this.definition = definition;
      this.runner = Runner.of(object, definition.body(), definition.condition());
      this.fullName = runner.fullName();
      this.branches = TaskCondition.branches(definition.condition());
    }

    void requireSimulated() {
      if (!simulated) {
        properties.forEach(SessionParameters::requireSimulated);
        simulated = true;
      }
    }

    /** The task's own setting, or else the one that it inherits from its schema. */
    long number(Setting parameter) {
      String own = properties.get(parameter.name());
      return own != null ? Long.parseLong(own) : object.parent().number(parameter);
    }

    String parameter(Setting parameter) {
      String own = properties.get(parameter.name());
      return own != null ? own : object.parent().parameter(parameter);
    }

    /** All the tasks above this one. */
    Set<Node> ancestors() {
      return reach(node -> node.parents);
    }

    Set<Node> descendants() {
      return reach(node -> node.children);
    }

    private Set<Node> reach(Function<Node, List<Node>> step) {
      return ImmutableSet.copyOf(Traverser.forGraph(step::apply).breadthFirst(step.apply(this)));
    }
  }

  GraphVersion(CatalogObject root, TaskLinks links) {
    Map<Long, Node> resumed = new LinkedHashMap<>();
    for (CatalogObject task : links.from(root)) {
      if (task == root || task.task().activation().started()) {
        resumed.put(
            task.id(), new Node(task, task.task(), task.state().properties(), resumed.size()));
      } else {
        suspended.add(task.name());
      }
    }
    this.finalizer = links.finalizerOf(root).map(task -> resumed.get(task.id())).orElse(null);
    this.branches = link(resumed);
    this.object = null;
    this.condition = null;
    TaskDefinition.Version version = root.task().version();
    this.number = version == null ? 1 : version.number();
  }

  /** A graph object's settings act as on a root task, so its root is given them. */
  GraphVersion(CatalogObject graph, GraphDefinition.Committed version, Catalog catalog) {
    GraphDefinition definition = version.definition();
    Map<Long, Node> members = new LinkedHashMap<>();
    for (ObjectState task : version.tasks()) {
      Map<String, String> properties = definition.propertiesOf(task);
      if (members.isEmpty()) {
        properties.putAll(
            Maps.filterKeys(version.graph().properties(), name -> !name.equals("COMMENT")));
      }
      members.put(
          task.id(),
          new Node(
              catalog.get(task.id()),
              (TaskDefinition) task.definition(),
              properties,
              members.size()));
    }
    this.finalizer = members.get(definition.finalizer());
    this.branches = link(members);
    this.condition = definition.condition();
    this.object = Runner.ofGraph(graph, condition);
    this.number = version.number();
  }

  /** Takes the nodes, and says whether they branch. */
  private boolean link(Map<Long, Node> byId) {
    nodes.addAll(byId.values());
    for (Node node : nodes) {
      node.definition.predecessors().stream()
          .map(byId::get)
          .filter(Objects::nonNull)
          .forEach(node.parents::add);
      node.parents.forEach(parent -> parent.children.add(node));
    }
    return nodes.stream().anyMatch(node -> node.branches && node != finalizer);
  }

  /** What differs between two graphs exactly when Snowflake would give them different versions. */
  static String fingerprint(CatalogObject root, TaskLinks links) {
    var text = new StringBuilder();
    for (CatalogObject member : links.from(root)) {
      TaskDefinition task = member.task();
      text.append(
          List.of(
              member.id(),
              member.state().properties(),
              task.body(),
              String.valueOf(task.condition()),
              task.predecessors(),
              member == root || task.activation().started()));
    }
    return UUID.nameUUIDFromBytes(text.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }

  Node root() {
    return nodes.getFirst();
  }

  List<Node> nodes() {
    return nodes;
  }

  boolean hasSuspended(String task) {
    return suspended.contains(task);
  }

  @Nullable Node finalizer() {
    return finalizer;
  }

  int number() {
    return number;
  }

  /** Its TASK GRAPH object, if it has one. */
  @Nullable Runner object() {
    return object;
  }

  /** The WHEN of its TASK GRAPH object, which must hold besides the root's. */
  @Nullable Code condition() {
    return condition;
  }

  /** The WHEN whose streams start it if it has no schedule. */
  @Nullable Code trigger() {
    return object == null ? root().definition.condition() : condition;
  }

  /** Whether every task gets a turn once its predecessors have ended, however they ended. */
  boolean branches() {
    return branches;
  }
}
