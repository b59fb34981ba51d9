package dev.freshet.query.function.variant;

import dev.freshet.query.expr.Coercions;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import org.jspecify.annotations.Nullable;

/** An argument on its way into an array or object, where SQL NULL does not make the result NULL. */
record VariantElement(@Nullable Object value) {
  static final FunctionParameter<VariantElement> ELEMENT =
      new FunctionParameter<>(
          VariantElement.class,
          _ -> true,
          argument -> Coercions.cast(argument, SqlType.VARIANT),
          argument -> (row, environment) -> new VariantElement(argument.evaluate(row, environment)),
          null);

  /** A form of this element that equals that of any equal one. */
  VariantElement key() {
    return new VariantElement(Values.key(value));
  }
}
