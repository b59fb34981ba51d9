package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.aggregate.Aggregate;
import dev.freshet.query.plan.aggregate.AggregateCall;
import dev.freshet.query.scope.RowLayout;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The keys of a grouped SELECT, and the aggregates that are met while the rest of it is bound. */
public final class Grouping {
  private final List<String> fingerprints = new ArrayList<>();
  private final List<Operand> keys = new ArrayList<>();
  private final List<BitSet> sets = new ArrayList<>();
  private final Map<String, Operand> results = new HashMap<>();
  private final SortedMap<Integer, AggregateCall> calls = new TreeMap<>();
  private final RowLayout layout;
  private final Binding statement;
  private boolean steady = true;
  private String lastFunction = "";

  public Grouping(List<List<SelectList.Output>> groupingSets, ExpressionBinder binder) {
    for (List<SelectList.Output> members : groupingSets) {
      var set = new BitSet();
      for (SelectList.Output member : members) {
        String fingerprint = member.fingerprint(binder);
        if (!fingerprints.contains(fingerprint)) {
          fingerprints.add(fingerprint);
          keys.add(member.bind(binder));
        }
        set.set(fingerprints.indexOf(fingerprint));
      }
      sets.add(set);
    }
    this.layout = new RowLayout(keys.size() + 1);
    this.statement = binder.context().binding();
  }

  public RowLayout layout() {
    return layout;
  }

  /** The key that an expression is, or null if it is none. */
  @Nullable Operand key(String fingerprint) {
    int index = fingerprints.indexOf(fingerprint);
    return index < 0
        ? null
        : Operand.slot(keys.get(index).type(), index).withTerm(keys.get(index).term());
  }

  public List<Term> keyTerms() {
    return keys.stream().map(Operand::term).toList();
  }

  public Operand aggregate(String fingerprint, Expr.Call tree, Supplier<AggregateCall> binding) {
    return results.computeIfAbsent(
        fingerprint,
        _ -> {
          int before = statement.unsteadyValues;
          AggregateCall call = binding.get();
          steady &= statement.unsteadyValues == before;
          int slot = layout.addSlot();
          calls.put(slot, call);
          lastFunction = tree.function().toString();
          SqlType type = call.function().type();
          return Operand.slot(type, slot)
              .withTerm(statement.terms().call(tree, Term.Kind.AGGREGATE, type));
        });
  }

  /** GROUPING: a bit for each of some keys, set if the row was not grouped by it. */
  Operand indicator(List<String> arguments) {
    List<Integer> indexes = arguments.stream().map(fingerprints::indexOf).toList();
    if (indexes.contains(-1)) {
      throw ErrorCode.NOT_GROUPED.error("The arguments of GROUPING must be group by expressions.");
    }
    int setSlot = keys.size();
    return new Operand(
        SqlType.INTEGER,
        (row, _) -> {
          long bits = 0;
          for (int index : indexes) {
            bits = 2 * bits + (((BitSet) requireNonNull(row[setSlot])).get(index) ? 0 : 1);
          }
          return bits;
        });
  }

  /** Steady rows and keys depend on nothing but the tables. */
  public Plan over(Plan input, boolean steadyRowsAndKeys) {
    var aggregate = new Aggregate(input, keys, sets, calls, layout.width());
    Optional<Plan> extreme =
        lastFunction.equals("MAX") || lastFunction.equals("MIN")
            ? aggregate.ofExtreme(lastFunction.equals("MAX"))
            : Optional.empty();
    return extreme.orElseGet(() -> steadyRowsAndKeys && steady ? aggregate.keptUp() : aggregate);
  }
}
