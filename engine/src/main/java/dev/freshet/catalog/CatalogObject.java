package dev.freshet.catalog;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An object through its whole life. Only its {@link Catalog} changes it. */
public final class CatalogObject {
  private final Catalog catalog;
  private final long connection;
  ObjectState state;
  private @Nullable CatalogObject parent;

  /** The state's properties again, since a sorted map is slow to ask. */
  private Map<String, String> properties;

  /** Parameters are asked for at every tick, and change only with the catalog's version. */
  private final Map<Setting, Long> numbers = new EnumMap<>(Setting.class);

  private final Map<Setting, String> inherited = new EnumMap<>(Setting.class);
  private long parametersVersion;

  CatalogObject(Catalog catalog, ObjectState state, long connection) {
    this.catalog = catalog;
    this.state = state;
    this.properties = Map.copyOf(state.properties());
    this.connection = connection;
  }

  void become(ObjectState newState) {
    state = newState;
    properties = Map.copyOf(newState.properties());
  }

  public ObjectState state() {
    return state;
  }

  public long id() {
    return state.id();
  }

  public ObjectKind kind() {
    return state.kind();
  }

  public String name() {
    return state.name();
  }

  public String owner() {
    return state.owner();
  }

  /** Its schema or its database. The account is the parent of everything else, itself included. */
  public CatalogObject parent() {
    if (parent == null || parent.id() != state.parent()) {
      parent = catalog.get(state.parent());
    }
    return parent;
  }

  /** The connection that a temporary object belongs to, or 0 for any other object. */
  public long connection() {
    return connection;
  }

  public boolean isTemporary() {
    return connection != 0;
  }

  /** Whether it, or something that holds it, was dropped. */
  public boolean isDropped() {
    return state.droppedOn() != null || (kind() != ObjectKind.ACCOUNT && parent().isDropped());
  }

  /** The name with its database and schema, quoted where SQL needs that. */
  public String fullName() {
    String own = Identifiers.quote(name());
    return parent().kind() == ObjectKind.ACCOUNT ? own : parent().fullName() + "." + own;
  }

  public @Nullable String property(Setting setting) {
    return property(setting.name());
  }

  public @Nullable String property(String name) {
    return properties.get(name);
  }

  /** The nearest setting of a parameter, here or on what holds this object, or else its default. */
  public String parameter(Setting parameter) {
    forgetIfChanged();
    String known = inherited.get(parameter);
    if (known == null) {
      known =
          parameter
              .nearest(
                  this,
                  CatalogObject::container,
                  object -> Optional.ofNullable(object.property(parameter)))
              .orElse(parameter.defaultValue());
      inherited.put(parameter, known);
    }
    return known;
  }

  private void forgetIfChanged() {
    if (parametersVersion != catalog.version()) {
      inherited.clear();
      numbers.clear();
      parametersVersion = catalog.version();
    }
  }

  private Optional<CatalogObject> container() {
    return kind() == ObjectKind.ACCOUNT ? Optional.empty() : Optional.of(parent());
  }

  public long number(Setting parameter) {
    forgetIfChanged();
    Long known = numbers.get(parameter);
    if (known == null) {
      known = Long.parseLong(parameter(parameter));
      numbers.put(parameter, known);
    }
    return known;
  }

  public Definition definition() {
    return state.definition();
  }

  /** Whether it stores rows: a table of any kind, or a stage with its directory table. */
  public boolean holdsRows() {
    return state.definition() instanceof TableDefinition;
  }

  public TableDefinition table() {
    return (TableDefinition) state.definition();
  }

  public GraphDefinition graph() {
    return (GraphDefinition) state.definition();
  }

  public TaskDefinition task() {
    return (TaskDefinition) state.definition();
  }

  @Override
  public String toString() {
    return fullName();
  }
}
