package dev.freshet.project.jinja;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What a filter, a test, a method or a macro is called with. */
record CallArguments(List<Object> listed, Map<String, Object> named) {
  static final CallArguments NONE = new CallArguments(List.of(), Map.of());

  /** Refuses any argument but these, so that none is silently ignored. */
  CallArguments only(String... names) {
    List<String> known = List.of(names);
    if (listed.size() > names.length) {
      throw new Misuse("Freshet takes at most " + names.length + " arguments here.");
    }
    for (String name : named.keySet()) {
      if (known.indexOf(name) < listed.size()) {
        throw new Misuse("The argument " + name + " is unknown here, or given twice.");
      }
    }
    return this;
  }

  Optional<Object> find(int index, String name) {
    return index < listed.size()
        ? Optional.of(listed.get(index))
        : Optional.ofNullable(named.get(name));
  }

  Object required(int index, String name) {
    return find(index, name).orElseThrow(() -> new Misuse("The argument " + name + " is missing."));
  }

  /** An argument for which none means the same as leaving it out. */
  Optional<Object> given(int index, String name) {
    return find(index, name).filter(value -> value != JinjaValues.None.NONE);
  }

  boolean flag(int index, String name) {
    return find(index, name).map(JinjaValues::isTrue).orElse(false);
  }

  long number(int index, String name, long usual) {
    return given(index, name).map(JinjaValues::whole).orElse(usual);
  }

  /** Without the first few of the listed ones. */
  CallArguments after(int count) {
    return new CallArguments(listed.subList(Math.min(count, listed.size()), listed.size()), named);
  }

  CallArguments map(UnaryOperator<Object> change) {
    Map<String, Object> changed = new LinkedHashMap<>(named);
    changed.replaceAll((_, value) -> change.apply(value));
    return new CallArguments(listed.stream().map(change).toList(), changed);
  }
}
