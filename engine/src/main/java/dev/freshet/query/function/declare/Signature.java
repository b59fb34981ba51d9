package dev.freshet.query.function.declare;

import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How a function is called, read from text such as {@code LPAD(text, length [, padding])} or {@code
 * CONCAT(text, ...)}. The manual's text is thereby also the rule for the number of arguments.
 */
public record Signature(String text, String name, int least, int most) {
  public static Signature of(String text) {
    String name = text.substring(0, text.indexOf('('));
    // An ordering that the function reads, or a FROM LAST, is bound as its last argument.
    String parameters =
        text.substring(name.length())
            .replaceFirst("\\) (WITHIN GROUP|OVER) \\(ORDER BY", ",")
            .replace("FROM LAST", "LAST");
    int optional = parameters.indexOf('[');
    int least = names(optional < 0 ? parameters : parameters.substring(0, optional));
    return new Signature(
        text, name, least, parameters.contains("...") ? Integer.MAX_VALUE : names(parameters));
  }

  void checkCount(List<Operand> arguments) {
    int count = arguments.size();
    if (count < least) {
      throw ErrorCode.TOO_FEW_ARGUMENTS
          .error(
              "not enough arguments for function ["
                  + name
                  + "], expected "
                  + least
                  + ", got "
                  + count)
          .withHint("Call it as " + text + ".");
    }
    if (count > most) {
      throw ErrorCode.TOO_MANY_ARGUMENTS
          .error(
              "too many arguments for function [" + name + "] expected " + most + ", got " + count)
          .withHint("Call it as " + text + ".");
    }
  }

  public static SqlException wrongTypes(String function, List<Operand> arguments) {
    String types =
        arguments.stream().map(argument -> argument.type().toString()).collect(joining(", "));
    return ErrorCode.ARGUMENT_TYPES.error(
        "Invalid argument types for function '" + function + "': (" + types + ")");
  }

  private static int names(String parameters) {
    return (int) Pattern.compile("\\w+").matcher(parameters).results().count();
  }
}
