package dev.freshet.scenario.values;

import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.analysis.Term.Call;
import dev.freshet.sql.token.Identifiers;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Records which values get a row past a pipeline's filters. */
final class Filters {
  private static final int USUAL_NUMBER = 10;

  private final Origins origins;
  private final AnalysedStatement statement;
  private final Set<Term> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  Filters(Origins origins, AnalysedStatement statement) {
    this.origins = origins;
    this.statement = statement;
  }

  /**
   * Records the values that would give a test the wanted outcome. Only a filter can ask for NULLs
   * or past times.
   */
  void meet(Term test, boolean wanted, boolean filters) {
    if (!(test.unnamed() instanceof Call call) || !isTest(call)) {
      offer(test, wanted ? "TRUE" : "FALSE");
    } else if (seen.add(call)) {
      meet(call, call.inputs(), wanted, filters);
    }
  }

  static boolean isTest(Call call) {
    return InputConversions.isComparison(call)
        || call.function().matches("AND|OR|NOT|IS NULL|I?LIKE|CONTAINS|(START|END)SWITH");
  }

  private void meet(Call call, List<Term> inputs, boolean wanted, boolean filters) {
    Term first = inputs.getFirst();
    Term last = inputs.getLast();
    switch (call.function()) {
      case "AND", "OR" ->
          inputs.forEach(
              part -> meet(part, wanted, filters && call.function().equals("AND") == wanted));
      case Call.NOT -> meet(first, !wanted, filters);
      case Call.IS_NULL ->
          needsOf(first)
              .forEach(need -> {
                need.isTestedForNull |= wanted && filters;
                need.isRequired |= !wanted;
              });
      case "EQUAL", "NOT_DISTINCT", "EQUAL_NULL" -> equal(first, last, wanted, filters);
      case "NOT_EQUAL", "DISTINCT" -> equal(first, last, !wanted, filters);
      case Call.IN -> inputs.stream().skip(1).forEach(item -> equal(first, item, wanted, filters));
      case "LESS", "LESS_OR_EQUAL" -> order(wanted ? first : last, wanted ? last : first, filters);
      case "GREATER", "GREATER_OR_EQUAL" ->
          order(wanted ? last : first, wanted ? first : last, filters);
      case Call.BETWEEN -> {
        if (wanted) {
          order(inputs.get(1), first, filters);
          order(first, last, filters);
        }
      }
      default -> {
        if (wanted && inputs.get(1) instanceof Term.Constant(String pattern, _)) {
          offer(first, Identifiers.literal(pattern.replace("%", "")));
        }
      }
    }
  }

  private void equal(Term left, Term right, boolean wanted, boolean filters) {
    for (List<Term> sides : List.of(List.of(left, right), List.of(right, left))) {
      Term value = sides.getFirst();
      if (sides.getLast() instanceof Term.Constant(Boolean truth, _)) {
        meet(value, truth == wanted, filters);
      } else if (wanted && sides.getLast() instanceof Term.Constant constant) {
        MadeUpValues.literal(constant).ifPresent(word -> offer(value, word));
      } else if (wanted && filters && isInThePast(sides.getLast())) {
        needsOf(value).forEach(need -> need.isComparedWithThePast = true);
      }
    }
  }

  private void order(Term lower, Term higher, boolean filters) {
    if (higher instanceof Term.Constant(Number limit, _) && limit.doubleValue() < USUAL_NUMBER) {
      offer(lower, String.valueOf((long) Math.ceil(limit.doubleValue()) - 1));
    } else if (lower instanceof Term.Constant(Number limit, _)
        && limit.doubleValue() > USUAL_NUMBER
        && limit.doubleValue() < 1e15) {
      offer(higher, String.valueOf(limit.longValue() + 1));
    } else if (filters && isInThePast(higher)) {
      needsOf(lower).forEach(need -> need.isComparedWithThePast = true);
    }
  }

  /** Whether it is worked out from the clock alone, and may lie before the present moment. */
  private static boolean isInThePast(Term time) {
    return time.calls(Term.Kind.CLOCK)
        && time.columns().isEmpty()
        && !(time.inputs().isEmpty() && time.type().isTimestamp());
  }

  /** A number that is tested tells nothing of the text that it was taken from. */
  private void offer(Term value, String word) {
    needsOf(value).forEach(need -> need.words.add(word));
  }

  private Set<Need> needsOf(Term value) {
    return origins.of(value, statement).places().keySet();
  }
}
