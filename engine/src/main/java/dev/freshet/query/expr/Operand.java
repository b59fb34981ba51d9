package dev.freshet.query.expr;

import dev.freshet.query.analysis.Term;
import dev.freshet.value.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A bound expression. Its values are always held as its type says.
 *
 * @param described what it computes, once the binder has said so
 */
public record Operand(SqlType type, Evaluator evaluator, @Nullable Term described) {
  public Operand(SqlType type, Evaluator evaluator) {
    this(type, evaluator, null);
  }

  /** The evaluator of a value that is known when the statement is bound. */
  public record Constant(@Nullable Object value) implements Evaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
      return value;
    }
  }

  /** The evaluator of a plain column, which planners look for. */
  public record Slot(int index) implements Evaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
      return row[index];
    }
  }

  public static Operand constant(SqlType type, @Nullable Object value) {
    return new Operand(type, new Constant(value));
  }

  public static Operand slot(SqlType type, int index) {
    return new Operand(type, new Slot(index));
  }

  /** Stands for a value that a draft does not define. */
  public static Operand unknown(Term term) {
    return new Operand(SqlType.NULL, (_, _) -> null, term);
  }

  public Operand withTerm(Term term) {
    return new Operand(type, evaluator, term);
  }

  /** What it computes, for the analysis. */
  public Term term() {
    if (described != null) {
      return described;
    }
    return ConstantFolding.isFolded(this)
        ? new Term.Constant(ConstantFolding.usualValue(this), type)
        : new Term.Unknown(type);
  }

  public boolean isConstant() {
    return evaluator instanceof Constant;
  }

  /** The value of a constant, or null for any other operand. */
  public @Nullable Object constantValue() {
    return evaluator instanceof Constant constant ? constant.value() : null;
  }

  /** Most operands are columns or constants, and testing for those is quicker than a call. */
  public @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
    if (evaluator instanceof Slot slot) {
      return row[slot.index];
    }
    return evaluator instanceof Constant constant
        ? constant.value
        : evaluator.evaluate(row, environment);
  }
}
