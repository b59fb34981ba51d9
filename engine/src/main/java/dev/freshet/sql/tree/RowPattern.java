package dev.freshet.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The PATTERN of a MATCH_RECOGNIZE, or a part of it. */
public sealed interface RowPattern {
  /** One row for which the symbol's condition holds. */
  record Symbol(Identifier name) implements RowPattern {}

  /** {@code ^}, or {@code $} for the end of the partition. */
  record Anchor(boolean end) implements RowPattern {}

  /** Parts that follow one another. */
  record Sequence(List<RowPattern> parts) implements RowPattern {}

  /** {@code a | b}. An earlier one is preferred. */
  record Choice(List<RowPattern> options) implements RowPattern {}

  /** {@code PERMUTE(a, b)}. */
  record Permutation(List<RowPattern> parts) implements RowPattern {}

  /** A part whose rows are matched but left out of the result. */
  record Exclusion(RowPattern part) implements RowPattern {}

  /** A part with a quantifier. With no {@code most} it may repeat without end. */
  record Repeat(RowPattern part, int least, @Nullable Integer most, boolean reluctant)
      implements RowPattern {}
}
