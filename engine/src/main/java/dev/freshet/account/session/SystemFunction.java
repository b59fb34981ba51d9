package dev.freshet.account.session;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.TypedValue;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function that asks about, or acts on, the session or the account.
 *
 * @param signature the name and the parameters, with optional ones in square brackets
 */
public record SystemFunction(
    String signature, SqlType type, String doc, Function<SystemCall, @Nullable Object> body) {
  public static SystemFunction function(
      String signature, SqlType type, String doc, Function<SystemCall, @Nullable Object> body) {
    return new SystemFunction(signature, type, doc, body);
  }

  public String name() {
    return signature.substring(0, signature.indexOf('('));
  }

  public Operand bind(List<Operand> arguments) {
    List<String> parameters =
        Pattern.compile("[\\[\\w]+")
            .matcher(signature.substring(signature.indexOf('(')))
            .results()
            .map(MatchResult::group)
            .toList();
    if (arguments.size() > parameters.size()) {
      throw ErrorCode.TOO_MANY_ARGUMENTS.error(
          "too many arguments for function [" + signature + "]");
    }
    if (arguments.size()
        < parameters.stream().filter(parameter -> !parameter.startsWith("[")).count()) {
      throw ErrorCode.TOO_FEW_ARGUMENTS.error(
          "not enough arguments for function [" + signature + "]");
    }
    String name = name();
    return new Operand(
        type,
        (row, environment) -> {
          Execution execution = Execution.of(environment);
          List<TypedValue> values = new ArrayList<>(arguments.size());
          arguments.forEach(argument ->
              values.add(new TypedValue(argument.type(), argument.evaluate(row, execution))));
          return body.apply(
              new SystemCall(name, (Session) execution.host(), execution.transaction(), values));
        });
  }
}
