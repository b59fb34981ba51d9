package dev.freshet.query.bind.expression;

import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.AnalysisRecorder;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.analysis.Term.Call;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Functions;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.List;

/** Says what an expression computes, from what its parts were bound to. */
public final class Terms {
  private final AnalysisRecorder recorder;

  Terms(AnalysisRecorder recorder) {
    this.recorder = recorder;
  }

  /** The value with its term, which a column or a function may have given it already. */
  Operand describe(Expr expr, Operand value) {
    if (expr instanceof Expr.Literal) {
      return value;
    }
    Operand described = value.described() != null ? value : value.withTerm(folded(expr, value));
    recorder.computes(expr, described.term());
    return described;
  }

  public Call call(Expr.Call call, Term.Kind kind, SqlType type) {
    return recorder.call(new Call(call.function().toString(), kind, inputsOf(call), type));
  }

  private Term folded(Expr expr, Operand value) {
    Term term = compose(expr, value.type());
    return ConstantFolding.isFolded(value)
            && term.inputs().stream().allMatch(Term.Constant.class::isInstance)
        ? value.term()
        : term;
  }

  private Term compose(Expr expr, SqlType type) {
    return switch (expr) {
      case Expr.Call call ->
          call(call, Functions.kindOf(call.function().toString(), call.arguments().size()), type);
      case Expr.Subquery subquery -> new Term.Named("", rowOf(columnsOf(subquery.query())));
      case Expr.Quantified test -> {
        List<Term> sides = List.of(of(test.operand()), rowOf(columnsOf(test.query())));
        yield recorder.call(Call.of(test.operator().name(), sides, type));
      }
      case Expr.Interval interval -> new Term.Constant(interval.text(), SqlType.NULL);
      case Expr.Literal literal -> ExpressionBinder.literal(literal).term();
      case Expr.Column _, Expr.Positional _, Expr.Bind _, Expr.SessionVariable _ ->
          new Term.Unknown(type);
      default -> recorder.call(Call.of(operatorOf(expr), inputsOf(expr), type));
    };
  }

  private static String operatorOf(Expr expr) {
    return switch (expr) {
      case Expr.Binary binary -> binary.operator().name();
      case Expr.Cast cast -> cast.lenient() ? Call.TRY_CAST : Call.CAST;
      case Expr.Not _ -> Call.NOT;
      case Expr.Negate _ -> Call.NEGATE;
      case Expr.IsNull _ -> Call.IS_NULL;
      case Expr.Between _ -> Call.BETWEEN;
      case Expr.InList _ -> Call.IN;
      case Expr.Exists _ -> Call.EXISTS;
      case Expr.Case choice -> choice.operand() == null ? Call.CASE : Call.CASE_OF;
      default -> Call.ROW;
    };
  }

  private List<Term> inputsOf(Expr expr) {
    return Trees.children(expr).stream().map(this::of).toList();
  }

  /** Some parts, such as a tuple or an interval, are never bound on their own. */
  private Term of(Expr part) {
    Term bound = recorder.termOf(part);
    return bound != null ? bound : compose(part, SqlType.NULL);
  }

  private List<Term> columnsOf(Query query) {
    return recorder.outputsOf(query).stream().map(Analysis.Output::value).toList();
  }

  static Term rowOf(List<Term> values) {
    return values.size() == 1 ? values.getFirst() : Call.of(Call.ROW, values, SqlType.NULL);
  }
}
