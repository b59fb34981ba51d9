package dev.freshet.query.function.text;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.Bytes;
import dev.freshet.value.SqlType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lets a function of text take binary values, each byte standing in as one character. */
final class BinaryOverloads {
  private BinaryOverloads() {}

  /** The function, also for calls in which these arguments, or all if none is named, are binary. */
  static ScalarDeclaration alsoBinary(ScalarDeclaration ofText, Integer... places) {
    return ofText.binder(arguments -> {
      List<Integer> binary =
          places.length > 0
              ? List.of(places)
              : IntStream.range(0, arguments.size()).boxed().toList();
      List<Operand> asText = new ArrayList<>(arguments);
      for (int place : binary) {
        if (place >= arguments.size()
            || !FunctionParameter.BINARY.accepts().test(arguments.get(place).type())) {
          return null;
        }
        asText.set(
            place,
            Operators.strict(
                SqlType.TEXT,
                arguments.get(place),
                bytes -> new String(((Bytes) bytes).toArray(), StandardCharsets.ISO_8859_1)));
      }
      Operand result = ofText.bind(asText);
      return result.type().kind() != SqlType.Kind.TEXT
          ? result
          : Operators.strict(
              SqlType.BINARY,
              result,
              text -> Bytes.of(((String) text).getBytes(StandardCharsets.ISO_8859_1)));
    });
  }
}
