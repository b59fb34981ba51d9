package dev.freshet.catalog;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.freshet.clock.Clock;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every object of an account, dropped ones included, by id and by name. */
public final class Catalog {
  public static final long ACCOUNT_ID = 1;

  /** The schema that every new database has. */
  public static final String PUBLIC_SCHEMA = "PUBLIC";

  private final Clock clock;
  private final Consumer<CatalogObject> listener;

  /** In order of creation. */
  private final Map<Long, CatalogObject> byId = new LinkedHashMap<>();

  /** Lists hold one object each, but for the overloads of a routine. */
  private final Map<Key, List<CatalogObject>> byName = new HashMap<>();

  /** The live children and finalizers of each task, by its id and then by theirs. */
  private final Map<Long, SortedMap<Long, CatalogObject>> linkedTasks = new HashMap<>();

  private final SortedMap<Long, CatalogObject> graphObjects = new TreeMap<>();
  private final Map<ObjectKind, Map<Long, CatalogObject>> byKind = new EnumMap<>(ObjectKind.class);

  private @Nullable CatalogObject account;
  private @Nullable Metadata draftOf;
  private long lastId;
  private long version;
  private long permanentVersion;

  /** How many live temporary objects each connection has, if any. */
  private final LongIntHashMap temporaryObjects = new LongIntHashMap();

  private record Key(long parent, ObjectKind namespace, String name, long connection) {
    static Key of(CatalogObject object) {
      return new Key(
          object.state.parent(), namespaceOf(object.kind()), object.name(), object.connection());
    }
  }

  /** The listener hears of each object that was created or changed. */
  public Catalog(Clock clock, Consumer<CatalogObject> listener) {
    this.clock = clock;
    this.listener = listener;
  }

  /** Tables, views and streams share their names, since a query can read any of them. */
  public static ObjectKind namespaceOf(ObjectKind kind) {
    return switch (kind) {
      case VIEW, MATERIALIZED_VIEW, DYNAMIC_TABLE, EXTERNAL_TABLE, STREAM -> ObjectKind.TABLE;
      default -> kind;
    };
  }

  /** Makes this the catalog of a draft, in which SQL is bound as far as it makes sense. */
  public void draftFrom(Metadata metadata) {
    draftOf = metadata;
  }

  /** Null unless this is the catalog of a draft. */
  public @Nullable Metadata draftOf() {
    return draftOf;
  }

  /** Rises with each change. */
  public long version() {
    return version;
  }

  /** Rises with each change but those of temporary objects, which only their connection sees. */
  public long permanentVersion() {
    return permanentVersion;
  }

  boolean hasTemporaryObjects(long connection) {
    return temporaryObjects.containsKey(connection);
  }

  public CatalogObject account() {
    if (account == null) {
      account = get(ACCOUNT_ID);
    }
    return account;
  }

  public CatalogObject get(long id) {
    return requireNonNull(byId.get(id), "no object has that id");
  }

  /** Whether there is such an object, and it is not temporary. */
  public boolean isPermanent(long id) {
    CatalogObject object = byId.get(id);
    return object != null && !object.isTemporary();
  }

  public boolean holds(long id) {
    return byId.containsKey(id);
  }

  /** The live objects of a name, among the permanent ones if the connection is 0. */
  public List<CatalogObject> find(
      CatalogObject parent, ObjectKind kind, String name, long connection) {
    var key = new Key(parent.id(), namespaceOf(kind), name, connection);
    if (draftOf != null && connection == 0 && !byName.containsKey(key)) {
      draftOf.define(ObjectId.in(parent, kind, name));
    }
    return byName.getOrDefault(key, List.of());
  }

  /** A role, a warehouse or another object that the account holds directly. */
  public Optional<CatalogObject> findInAccount(ObjectKind kind, String name) {
    List<CatalogObject> found = find(account(), kind, name, 0);
    return found.isEmpty() ? Optional.empty() : Optional.of(found.getFirst());
  }

  /** Everything, dropped or not, in order of creation. */
  public List<CatalogObject> everything() {
    return List.copyOf(byId.values());
  }

  /** The live objects of a kind, in order of creation. */
  public List<CatalogObject> live(ObjectKind kind) {
    return byKind.getOrDefault(kind, Map.of()).values().stream()
        .filter(object -> !object.isDropped())
        .toList();
  }

  /** The live TASK GRAPH objects, in order of creation. */
  public List<CatalogObject> graphObjects() {
    return graphObjects.values().stream().filter(graph -> !graph.isDropped()).toList();
  }

  /** The live tasks that come after a task or finalize it, in order of creation. */
  public List<CatalogObject> tasksLinkedTo(CatalogObject task) {
    return linkedTasks.getOrDefault(task.id(), Collections.emptySortedMap()).values().stream()
        .filter(linked -> !linked.isDropped())
        .toList();
  }

  /** The live, permanent objects that a schema or a database holds directly. */
  public List<CatalogObject> childrenOf(CatalogObject parent) {
    return byId.values().stream()
        .filter(object ->
            object.state.parent() == parent.id()
                && object.state.droppedOn() == null
                && !object.isTemporary())
        .toList();
  }

  /** Creates the account itself, which must come first. */
  public CatalogObject createAccount(String name, String owner) {
    var state =
        new ObjectState(
            ++lastId,
            ObjectKind.ACCOUNT,
            ACCOUNT_ID,
            name,
            owner,
            clock.now(),
            null,
            Collections.emptySortedMap(),
            List.of(),
            new Definition.Plain());
    return announce(add(state, 0));
  }

  /** The state of an object that does not exist yet, with the future grants that cover it. */
  public ObjectState draft(
      CatalogObject parent, ObjectKind kind, String name, String owner, Definition definition) {
    List<Grant> grants = futureGrants(parent, kind);
    return new ObjectState(
        0,
        kind,
        parent.id(),
        name,
        owner,
        clock.now(),
        null,
        Collections.emptySortedMap(),
        grants.isEmpty() ? futureGrants(parent.parent(), kind) : grants,
        definition);
  }

  /** Gives a draft an id and adds it. A connection other than 0 makes it temporary. */
  public CatalogObject create(ObjectState draft, long connection) {
    var state =
        new ObjectState(
            ++lastId,
            draft.kind(),
            draft.parent(),
            draft.name(),
            draft.owner(),
            draft.createdOn(),
            null,
            draft.properties(),
            draft.grants(),
            draft.definition());
    return announce(add(state, connection));
  }

  public void update(CatalogObject object, ObjectState state) {
    unindex(object);
    object.become(state);
    index(object);
    announce(object);
  }

  public void redefine(CatalogObject object, Definition definition) {
    update(object, object.state.withDefinition(definition));
  }

  public void drop(CatalogObject object) {
    update(object, object.state.withDroppedOn(clock.now()));
  }

  /** Frees a dropped object that nothing refers to any more. */
  public void forget(CatalogObject object) {
    byId.remove(object.id());
    byKind.values().forEach(kin -> kin.remove(object.id()));
    graphObjects.remove(object.id());
  }

  /** Loads stored states without telling the listener. */
  public void restore(Collection<ObjectState> states) {
    for (ObjectState state :
        states.stream().sorted(Comparator.comparingLong(ObjectState::id)).toList()) {
      add(state, 0);
      lastId = Math.max(lastId, state.id());
    }
  }

  private static List<Grant> futureGrants(CatalogObject container, ObjectKind kind) {
    return container.state.grants().stream()
        .filter(grant -> grant.future() == kind)
        .map(grant -> new Grant(grant.privilege(), grant.role(), null))
        .toList();
  }

  private CatalogObject add(ObjectState state, long connection) {
    var object = new CatalogObject(this, state, connection);
    byId.put(state.id(), object);
    byKind.computeIfAbsent(state.kind(), _ -> new LinkedHashMap<>()).put(state.id(), object);
    if (state.definition() instanceof GraphDefinition) {
      graphObjects.put(state.id(), object);
    }
    index(object);
    return object;
  }

  private CatalogObject announce(CatalogObject object) {
    version++;
    permanentVersion += object.isTemporary() ? 0 : 1;
    listener.accept(object);
    return object;
  }

  private void index(CatalogObject object) {
    if (object.state.droppedOn() == null) {
      countTemporary(object, 1);
      byName.computeIfAbsent(Key.of(object), _ -> new ArrayList<>(1)).add(object);
      linksOf(object).forEach(linked -> linked.put(object.id(), object));
    }
  }

  private void countTemporary(CatalogObject object, int change) {
    if (object.isTemporary() && temporaryObjects.addTo(object.connection(), change) == 0) {
      temporaryObjects.remove(object.connection());
    }
  }

  /** The entries of {@link #linkedTasks} that an object belongs in. */
  private Stream<SortedMap<Long, CatalogObject>> linksOf(CatalogObject object) {
    return object.state.definition() instanceof TaskDefinition task
        ? Stream.concat(task.predecessors().stream(), Stream.ofNullable(task.finalizes()))
            .map(above -> linkedTasks.computeIfAbsent(above, _ -> new TreeMap<>()))
        : Stream.empty();
  }

  private void unindex(CatalogObject object) {
    linksOf(object).forEach(linked -> linked.remove(object.id()));
    byName.computeIfPresent(
        Key.of(object),
        (_, named) -> {
          if (named.remove(object)) {
            countTemporary(object, -1);
          }
          return named.isEmpty() ? null : named;
        });
  }
}
