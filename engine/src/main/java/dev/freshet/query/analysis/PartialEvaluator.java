package dev.freshet.query.analysis;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out a term of which only some parts are known.
 *
 * @param known gives the text or the truth of a part, or null
 */
public record PartialEvaluator(Function<Term, @Nullable Object> known) {
  public static final PartialEvaluator CONSTANT = new PartialEvaluator(_ -> null);

  public boolean isTrue(Term term) {
    return Objects.equals(truth(term), true);
  }

  public boolean isFalse(Term term) {
    return Objects.equals(truth(term), false);
  }

  /** A String or a Boolean, or null if it depends on what is not known. */
  public @Nullable Object value(Term term) {
    Object given = known.apply(term);
    if (given != null) {
      return given;
    }
    return switch (term) {
      case Term.Constant(Object value, _) ->
          value == null || value instanceof Boolean ? value : value.toString();
      case Term.Named named -> value(named.value());
      case Term.Column(_, _, Term definition) when definition != null -> value(definition);
      case Term.Call call -> call(call.function(), call.inputs());
      default -> null;
    };
  }

  private @Nullable Object call(String function, List<Term> inputs) {
    return switch (function) {
      case Term.Call.CAST, Term.Call.TRY_CAST -> value(inputs.getFirst());
      case Term.Call.NOT -> negated(truth(inputs.getFirst()));
      case Term.Call.IS_NULL -> value(inputs.getFirst()) == null ? null : Boolean.FALSE;
      case "OR" -> any(inputs.stream().map(this::truth).toList());
      case "AND" -> negated(any(inputs.stream().map(input -> negated(truth(input))).toList()));
      case "EQUAL", "NOT_DISTINCT" -> equal(inputs.getFirst(), inputs.getLast());
      case "NOT_EQUAL", "DISTINCT" -> negated(equal(inputs.getFirst(), inputs.getLast()));
      case Term.Call.IN ->
          any(inputs.stream().skip(1).map(item -> equal(inputs.getFirst(), item)).toList());
      case Term.Call.CASE, "IFF" -> choose(inputs, this::truth);
      case Term.Call.CASE_OF ->
          choose(inputs.subList(1, inputs.size()), test -> equal(inputs.getFirst(), test));
      default -> null;
    };
  }

  private @Nullable Boolean truth(Term term) {
    return truthOf(value(term));
  }

  private static @Nullable Boolean truthOf(@Nullable Object value) {
    return switch (String.valueOf(value).toUpperCase(Locale.ROOT)) {
      case "TRUE", "1" -> true;
      case "FALSE", "0" -> false;
      default -> null;
    };
  }

  private @Nullable Boolean equal(Term left, Term right) {
    Object first = value(left);
    Object second = value(right);
    if (first == null || second == null) {
      return null;
    }
    return (first instanceof Boolean || second instanceof Boolean)
        ? Objects.equals(truthOf(first), truthOf(second))
        : first.equals(second);
  }

  /** The arms are pairs of a test and a result, and perhaps one more result. */
  private @Nullable Object choose(List<Term> arms, Function<Term, @Nullable Boolean> holds) {
    for (int i = 0; i + 1 < arms.size(); i += 2) {
      Boolean taken = holds.apply(arms.get(i));
      if (taken == null || taken) {
        return taken == null ? null : value(arms.get(i + 1));
      }
    }
    return arms.size() % 2 == 0 ? null : value(arms.getLast());
  }

  private static @Nullable Boolean any(List<? extends @Nullable Boolean> truths) {
    if (truths.contains(true)) {
      return true;
    }
    return truths.stream().anyMatch(Objects::isNull) ? null : Boolean.FALSE;
  }

  private static @Nullable Boolean negated(@Nullable Boolean truth) {
    return truth == null ? null : !truth;
  }
}
