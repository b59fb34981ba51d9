package dev.freshet.query.plan;

import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.SqlType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An IN or an EXISTS, which holds only for rows that a narrowing keeps. */
public record SemiJoin(Evaluator test, Narrowing narrowing) implements Evaluator {
  public static Operand of(Evaluator test, Optional<Narrowing> narrowing) {
    return new Operand(
        SqlType.BOOLEAN, narrowing.<Evaluator>map(found -> new SemiJoin(test, found)).orElse(test));
  }

  @Override
  public @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
    return test.evaluate(row, environment);
  }
}
