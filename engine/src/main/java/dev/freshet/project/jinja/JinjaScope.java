package dev.freshet.project.jinja;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that a part of a template sees. */
final class JinjaScope {
  final Rendering rendering;
  final Map<String, Object> names = new LinkedHashMap<>();

  /** Whether this is within a loop, a macro or an included file. */
  final boolean generates;

  private final @Nullable JinjaScope outer;

  JinjaScope(Rendering rendering, @Nullable JinjaScope outer, boolean generates) {
    this.rendering = rendering;
    this.outer = outer;
    this.generates = generates;
  }

  JinjaScope inner(boolean generating) {
    return new JinjaScope(rendering, this, generates || generating);
  }

  /** The nearest frame that has the name. */
  Optional<JinjaScope> holderOf(String name) {
    JinjaScope frame = this;
    while (frame != null && !frame.names.containsKey(name)) {
      frame = frame.outer;
    }
    return Optional.ofNullable(frame);
  }

  Object get(String name) {
    return holderOf(name)
        .map(frame -> frame.names.get(name))
        .orElseGet(() -> rendering.undefined(name));
  }

  /** Gives one name the value, or several names its items. */
  void assign(List<String> targets, Object value) {
    List<Object> values = targets.size() == 1 ? List.of(value) : JinjaValues.items(value);
    if (values.size() != targets.size()) {
      throw new Misuse("There are " + values.size() + " values for " + targets.size() + " names.");
    }
    for (int i = 0; i < values.size(); i++) {
      names.put(targets.get(i), values.get(i));
    }
  }
}
