package dev.freshet.catalog.setting;

import dev.freshet.sql.tree.ObjectKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The declaration of one {@link Setting}, built a clause at a time. */
final class SettingSpec {
  final SettingType type;
  final Set<ObjectKind> kinds = EnumSet.noneOf(ObjectKind.class);
  long least = Long.MIN_VALUE;
  long most = Long.MAX_VALUE;
  List<String> choices = List.of();
  String defaultValue = "";
  boolean isParameter;
  boolean isForWholeGraph;
  boolean isServerlessOnly;
  boolean isTaskDefault;
  @Nullable String caption;
  @Nullable String whenUnset;

  private SettingSpec(SettingType type) {
    this.type = type;
  }

  static SettingSpec a(SettingType type) {
    return new SettingSpec(type);
  }

  static SettingSpec number(long least, long most) {
    var spec = new SettingSpec(SettingType.NUMBER);
    spec.least = least;
    spec.most = most;
    return spec;
  }

  static SettingSpec count() {
    return number(0, Integer.MAX_VALUE);
  }

  static SettingSpec oneOf(String... choices) {
    var spec = new SettingSpec(SettingType.WORD);
    spec.choices = List.of(choices);
    return spec;
  }

  /** The kinds of object whose own statements take it. */
  SettingSpec of(ObjectKind... takers) {
    kinds.addAll(List.of(takers));
    return this;
  }

  SettingSpec byDefault(Object value) {
    defaultValue = String.valueOf(value);
    return this;
  }

  /** An object that does not set it gets it from its schema, its database or the account. */
  SettingSpec parameter(Object value) {
    isParameter = true;
    return byDefault(value);
  }

  /** It holds for a whole task graph, and so stands on its TASK GRAPH object or else its root. */
  SettingSpec forWholeGraph() {
    isForWholeGraph = true;
    return this;
  }

  /** A TASK GRAPH object may give it to its members, in TASK_DEFAULTS. */
  SettingSpec taskDefault() {
    isTaskDefault = true;
    return this;
  }

  SettingSpec serverlessOnly() {
    isServerlessOnly = true;
    return this;
  }

  /** It has a field in the inspector. */
  SettingSpec field(String label) {
    caption = label;
    return this;
  }

  SettingSpec field(String label, String promptWhenUnset) {
    whenUnset = promptWhenUnset;
    return field(label);
  }
}
