package dev.freshet.query.run;

import dev.freshet.diagnostic.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The evaluated arguments of a call, in the order written. */
public record Arguments(String function, List<Entry> entries) {
  /** An argument, with its name if it was given by name. */
  public record Entry(@Nullable String name, TypedValue value) {}

  /** The arguments that are not NULL, by parameter. Fails for one that matches no parameter. */
  public Map<String, TypedValue> byParameter(String... parameters) {
    List<String> known = List.of(parameters);
    Map<String, TypedValue> given = new HashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      String name = parameterOf(function, entry.name(), i, known);
      if (entry.value().value() != null) {
        given.put(name, entry.value());
      }
    }
    return given;
  }

  /** The parameter that an argument fills, by its name or else by its position. */
  public static String parameterOf(
      String function, @Nullable String name, int position, List<String> parameters) {
    if (name == null) {
      if (position >= parameters.size()) {
        throw ErrorCode.TOO_MANY_ARGUMENTS.error(
            "too many arguments for function [" + function + "]");
      }
      return parameters.get(position);
    }
    if (!parameters.contains(name)) {
      throw ErrorCode.COMPILATION
          .error(
              "invalid argument for function ["
                  + function
                  + "]: unexpected argument ["
                  + name
                  + "]")
          .suggesting(name, parameters);
    }
    return name;
  }
}
