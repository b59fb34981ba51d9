package dev.freshet.project.jinja;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that a part of a template sees. */
final class Frame {
  final Rendering rendering;
  final Map<String, Object> names = new LinkedHashMap<>();

  /** Whether this is within a loop, a macro or an included file. */
  final boolean generates;

  private final @Nullable Frame outer;

  Frame(Rendering rendering, @Nullable Frame outer, boolean generates) {
    this.rendering = rendering;
    this.outer = outer;
    this.generates = generates;
  }

  Frame inner(boolean generating) {
    return new Frame(rendering, this, generates || generating);
  }

  /** The nearest frame that has the name. */
  Optional<Frame> holderOf(String name) {
    Frame frame = this;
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
    List<Object> values = targets.size() == 1 ? List.of(value) : Values.items(value);
    if (values.size() != targets.size()) {
      throw new Misuse("There are " + values.size() + " values for " + targets.size() + " names.");
    }
    for (int i = 0; i < values.size(); i++) {
      names.put(targets.get(i), values.get(i));
    }
  }
}
