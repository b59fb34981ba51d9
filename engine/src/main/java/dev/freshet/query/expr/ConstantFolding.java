package dev.freshet.query.expr;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Conventions;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Works out, once, an expression that depends on neither its row nor its environment. */
public final class ConstantFolding {
  /** A value that is known for a session with the default conventions, and else worked out once. */
  private record Presumed(@Nullable Object value, Operand general) implements Evaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
      if (environment.conventions().areDefault()) {
        return value;
      }
      return environment
          .statementState(this, () -> Optional.ofNullable(general.evaluate(row, environment)))
          .orElse(null);
    }
  }

  private static final class NoEnvironment implements Environment {
    private boolean conventionsMatter;

    @Override
    public Conventions conventions() {
      conventionsMatter = true;
      return Conventions.DEFAULT;
    }

    @Override
    public ZoneId zone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Instant now() {
      throw new IllegalStateException("A constant cannot read the clock");
    }

    @Override
    public RandomGenerator random() {
      throw new IllegalStateException("A constant cannot be random");
    }

    @Override
    public <T> T statementState(Object owner, Supplier<T> initial) {
      return initial.get();
    }
  }

  private ConstantFolding() {}

  /** The operand as a constant. One that fails is left alone, to fail only if a row reaches it. */
  public static Operand fold(Operand operand) {
    try {
      var environment = new NoEnvironment();
      Object value = operand.evaluate(new Object[0], environment);
      return environment.conventionsMatter
          ? new Operand(operand.type(), new Presumed(value, operand))
          : Operand.constant(operand.type(), value);
    } catch (SqlException deferred) {
      return operand;
    }
  }

  /** Folds an operand that is computed from {@code inputs} alone, if they are all constants. */
  public static Operand foldOver(List<Operand> inputs, Operand operand) {
    return inputs.stream().allMatch(ConstantFolding::isFolded) ? fold(operand) : operand;
  }

  /** Whether it is a constant, or would be one but for the session's conventions. */
  public static boolean isFolded(Operand operand) {
    return operand.isConstant() || operand.evaluator() instanceof Presumed;
  }

  /** The value of an operand that {@link #isFolded}, under the default conventions. */
  static @Nullable Object usualValue(Operand operand) {
    return operand.evaluator() instanceof Presumed presumed
        ? presumed.value()
        : operand.constantValue();
  }
}
