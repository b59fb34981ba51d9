package dev.freshet.check.model;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The objects that exist at some point of a deployment, with their settings. */
public final class Inventory {
  private static final Set<String> SYSTEM_PLACES =
      Set.of("SNOWFLAKE", "SNOWFLAKE_SAMPLE_DATA", "INFORMATION_SCHEMA");

  private final Map<ObjectId, DesignObject> objects = new LinkedHashMap<>();
  private final Map<String, Set<ObjectId>> byName = new HashMap<>();
  private final Map<ObjectId, Map<String, Property>> properties = new HashMap<>();
  private final Set<ObjectId> tested = new HashSet<>();

  private final Analyses analyses = new Analyses();

  Inventory() {}

  public Analyses analyses() {
    return analyses;
  }

  public List<DesignObject> all() {
    return List.copyOf(objects.values());
  }

  public List<DesignObject> all(ObjectKind kind) {
    return objects.values().stream().filter(object -> object.kind() == kind).toList();
  }

  public Optional<DesignObject> find(ObjectId id) {
    return Optional.ofNullable(objects.get(id));
  }

  /** The objects of the same family and last name, wherever they live. */
  public List<DesignObject> namesakes(ObjectId id) {
    return byName.getOrDefault(id.name(), Set.of()).stream()
        .filter(other -> other.family() == id.family())
        .flatMap(other -> find(other).stream())
        .toList();
  }

  /** A setting as CREATE and later ALTERs left it. */
  public Optional<Property> property(ObjectId id, Setting setting) {
    return Optional.ofNullable(properties.getOrDefault(id, Map.of()).get(setting.name()));
  }

  public Optional<String> setting(ObjectId id, Setting setting) {
    return property(id, setting).map(property -> property.value().text());
  }

  /** A setting of the object, or else of its schema, its database or the account. */
  public Optional<String> inherited(ObjectId id, Setting setting) {
    return setting
        .nearest(id, ObjectId::container, each -> setting(each, setting))
        .or(() -> setting(DeployedObjects.ACCOUNT, setting));
  }

  /** A name that a WHEN tests is a stream, even if no file defines it. */
  public boolean isStream(ObjectId id) {
    return find(id).map(object -> object.kind() == ObjectKind.STREAM).orElse(tested.contains(id));
  }

  /** Whether a stream is known to report deletes and updates. */
  public boolean isStandardStream(ObjectId id) {
    return find(id)
        .filter(stream -> !stream.appendOnly())
        .filter(stream ->
            stream.definition() instanceof Create.ChangeStream tree
                && tree.sourceKind() != ObjectKind.STAGE)
        .isPresent();
  }

  /** A stream's source, and if that is a view, all that lies under it. */
  public Set<ObjectId> under(ObjectId stream) {
    Set<ObjectId> found = new LinkedHashSet<>();
    DesignObject object = objects.get(stream);
    if (object != null && object.definition() instanceof Create.ChangeStream tree) {
      ObjectId source = object.scope().resolve(tree.sourceKind(), tree.source());
      found.add(source);
      found.addAll(analyses.readBy(source).stream().filter(_ -> isView(source)).toList());
    }
    return found;
  }

  public boolean logsErrors(ObjectId table) {
    return setting(table, Setting.ERROR_LOGGING).filter(Boolean::parseBoolean).isPresent();
  }

  boolean isView(ObjectId id) {
    return find(id).filter(object -> object.definition() instanceof Create.View).isPresent();
  }

  /** The columns of a table, or of a stream's source, when all has been deployed. */
  public List<Column> columns(ObjectId id) {
    return analyses.columnsOf(under(id).stream().findFirst().orElse(id));
  }

  public Optional<Column> column(ColumnId id) {
    return columns(id.object()).stream()
        .filter(column -> column.name().equals(id.name()))
        .findFirst();
  }

  /**
   * What a name in a FROM means. A script seldom says in which schema it starts, so a name that
   * means nothing is taken for the only stream that is called so.
   */
  public ObjectId relation(Name name, Scope scope) {
    return relation(scope.resolve(ObjectKind.TABLE, name));
  }

  ObjectId relation(ObjectId id) {
    List<DesignObject> similar = objects.containsKey(id) ? List.of() : namesakes(id);
    return similar.size() == 1 && similar.getFirst().kind() == ObjectKind.STREAM
        ? similar.getFirst().id()
        : id;
  }

  /** What a statement names in FROM, and what lies behind that, without Snowflake's own views. */
  Set<ObjectId> reads(Statement statement, Scope scope) {
    Stream<ObjectId> named =
        Trees.tablesRead(statement).stream()
            .map(table -> scope.resolve(ObjectKind.TABLE, table.name()));
    Stream<ObjectId> behind =
        analyses.of(statement).reads().stream()
            .filter(read ->
                read.place() != null
                    && !read.through().isEmpty()
                    && read.through().stream().noneMatch(step -> step.kind() == ObjectKind.STREAM))
            .map(Analysis.Read::id)
            .filter(id -> id.family() == ObjectKind.TABLE);
    return Stream.concat(named, behind)
        .map(this::relation)
        .filter(id ->
            !id.name().equals("DUAL") && id.parts().stream().noneMatch(SYSTEM_PLACES::contains))
        .collect(toCollection(LinkedHashSet::new));
  }

  /** The procedure that a CALL means. Overloads with as many parameters cannot be told apart. */
  Optional<DesignObject> procedure(Expr.Call call, Scope scope) {
    ObjectId id = scope.resolve(ObjectKind.PROCEDURE, call.function());
    return namesakes(id).stream()
        .filter(object -> object.id().parts().equals(id.parts()))
        .min(
            comparing(object ->
                !(object.definition() instanceof Create.Routine routine
                    && routine.parameters().size() == call.arguments().size())));
  }

  void define(Create create, Scope scope) {
    ObjectId id =
        RoutineSignature.identify(
            scope.resolve(create.header().kind(), create.header().name()), create);
    objects.put(id, new DesignObject(id, create, create.span(), scope, false));
    byName.computeIfAbsent(id.name(), _ -> new LinkedHashSet<>()).add(id);
    properties.remove(id);
    set(id, create.header().properties());
  }

  void set(ObjectId id, List<Property> changed) {
    Map<String, Property> own = properties.computeIfAbsent(id, _ -> new HashMap<>());
    changed.forEach(property -> own.put(property.name().text(), property));
  }

  /** Gives an action that puts an object's settings back as they are now. */
  Runnable keepSettings(ObjectId id) {
    Map<String, Property> own = Map.copyOf(properties.getOrDefault(id, Map.of()));
    return () -> properties.put(id, new HashMap<>(own));
  }

  void unset(ObjectId id, List<Identifier> names) {
    names.forEach(name -> properties.computeIfAbsent(id, _ -> new HashMap<>()).remove(name.text()));
  }

  void rename(ObjectId from, ObjectId to) {
    DesignObject old = objects.remove(from);
    if (old != null) {
      objects.put(to, new DesignObject(to, old.definition(), old.span(), old.scope(), false));
      byName.computeIfAbsent(to.name(), _ -> new LinkedHashSet<>()).add(to);
    }
  }

  void drop(ObjectId id) {
    if (id.family().livesInSchema()) {
      objects.remove(id);
      namesakes(id).stream()
          .filter(overload -> overload.id().parts().equals(id.parts()))
          .forEach(overload -> objects.remove(overload.id()));
    } else {
      objects.keySet().removeIf(other -> isWithin(other, id));
    }
  }

  void noteTested(ObjectId stream) {
    tested.add(stream);
  }

  static boolean isWithin(ObjectId id, ObjectId container) {
    return id.equals(container) || id.container().filter(up -> isWithin(up, container)).isPresent();
  }
}
