package dev.freshet.query.bind;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.CallBinder;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.SelectList;
import dev.freshet.query.bind.expression.Windowing;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Sort;
import dev.freshet.query.plan.match.PatternProgram;
import dev.freshet.query.plan.match.PatternSearch;
import dev.freshet.query.plan.match.RowMatch;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.query.scope.RowLayout;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.MatchRecognize;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds MATCH_RECOGNIZE, but for its measures. */
final class MatchBinder {
  private static final Set<String> OVER_PARTITION =
      Set.of("LAG", "LEAD", "NEXT", "FIRST_VALUE", "LAST_VALUE");
  private static final Set<String> ONLY_IN_MEASURES =
      Set.of("PREV", "FIRST", "FINAL", "MATCH_NUMBER", "MATCH_SEQUENCE_NUMBER", "CLASSIFIER");

  private final MatchRecognize clause;
  private final QueryContext context;
  private final BoundRelation input;
  private final PatternProgram program;
  private final Windowing windowing;

  MatchBinder(MatchRecognize clause, QueryContext context) {
    context.requireUntracked(clause.keyword());
    this.clause = clause;
    this.context = context;
    this.input = RelationBinder.bind(clause.input(), context);
    this.program = new PatternProgram(clause.pattern());
    this.windowing = new Windowing(new RowLayout(input.scope().width()));
  }

  BoundRelation bind() {
    if (clause.skip().symbol() != null) {
      symbol(clause.skip().symbol());
    }
    if (clause.output() == MatchRecognize.Output.WITH_UNMATCHED_ROWS && program.excludesRows()) {
      throw ErrorCode.COMPILATION.error(
          "WITH UNMATCHED ROWS cannot be used with a pattern that has exclusions.");
    }
    var binder = new ExpressionBinder(context, input.scope());
    List<Operand> partitionBy = binder.bindAll(clause.partitionBy());
    List<Sort.Key> order = Windowing.sortKeys(clause.orderBy(), binder);
    List<Operand> conditions = conditions();
    boolean oneRow = clause.output() == MatchRecognize.Output.ONE_ROW;
    List<Operand> kept =
        oneRow ? partitionBy : input.scope().visible().stream().map(Field::operand).toList();
    List<String> names =
        new ArrayList<>(
            oneRow
                ? clause.partitionBy().stream()
                    .map(key -> SelectList.nameOf(new Query.Item(key, null)))
                    .toList()
                : input.scope().visible().stream().map(Field::name).toList());
    Execution.Cell<RowMatch> cell = context.binding().newCell();
    var measureBinder = new MeasureBinder(context, input.scope(), program.symbols(), cell);
    List<Operand> measures = new ArrayList<>();
    for (Query.Item measure : clause.measures()) {
      measures.add(measureBinder.bind(measure.expr(), oneRow));
      names.add(SelectList.nameOf(measure));
    }
    if (names.isEmpty()) {
      throw ErrorCode.COMPILATION
          .error("SELECT with no columns")
          .withHint("ONE ROW PER MATCH needs PARTITION BY or MEASURES.");
    }
    List<Result.Heading> headings = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (Operand value : Stream.concat(kept.stream(), measures.stream()).toList()) {
      headings.add(new Result.Heading(names.get(headings.size()), value.type()));
      terms.add(
          terms.size() < kept.size()
              ? value.term()
              : new Term.Named(headings.getLast().name(), value.term()));
    }
    Plan plan =
        new PatternSearch(
            windowing.over(new Sort(input.plan(), order)),
            partitionBy,
            program,
            conditions,
            clause.skip(),
            clause.output(),
            kept,
            measures,
            cell);
    return new BoundRelation(
            plan,
            ColumnScope.of(input.scope().sharedQualifier(), headings).withTerms(terms),
            oneRow ? new RowSource.Other(List.of(input.rows())) : new RowSource.Pick(input.rows()))
        .aliased(clause.alias());
  }

  private int symbol(Identifier name) {
    if (!program.symbols().contains(name.text())) {
      throw ErrorCode.INVALID_IDENTIFIER
          .at(name.span(), "The symbol '" + name.text() + "' is not in the PATTERN.")
          .suggesting(name.text(), program.symbols());
    }
    return program.symbols().indexOf(name.text());
  }

  /** A symbol that has no definition holds for every row. One that the pattern lacks is idle. */
  private List<Operand> conditions() {
    List<Operand> conditions =
        new ArrayList<>(
            Collections.nCopies(program.symbols().size(), Operand.constant(SqlType.BOOLEAN, true)));
    for (Query.Item definition : clause.definitions()) {
      String symbol = SelectList.nameOf(definition);
      ExpressionBinder binder =
          new ExpressionBinder(context, input.scope()).atStage(null, windowing);
      binder.bindFirstWith(expr -> inDefinition(expr, binder));
      Operand condition = binder.condition(definition.expr());
      if (program.symbols().contains(symbol)) {
        conditions.set(program.symbols().indexOf(symbol), condition);
      }
    }
    return conditions;
  }

  /** A definition sees its whole partition through windows, and nothing of the match so far. */
  private @Nullable Operand inDefinition(Expr expr, ExpressionBinder binder) {
    if (expr instanceof Expr.Column column
        && MeasureBinder.symbolOf(column, program.symbols()) != RowMatch.ANY_SYMBOL) {
      throw SqlException.unsupported("a column that is qualified by a symbol in DEFINE")
          .withHint("Name the column alone, and reach other rows with LAG or LEAD.");
    }
    if (!(expr instanceof Expr.Call call)) {
      return null;
    }
    String name = call.function().toString();
    Expr.CallOptions options = call.options();
    if (ONLY_IN_MEASURES.contains(name) || CallBinder.isAggregate(call)) {
      throw ErrorCode.COMPILATION
          .error(name + " is not available in the DEFINE clause of MATCH_RECOGNIZE.")
          .withHint(
              "Use LAG or FIRST_VALUE, or give an aggregate a frame with OVER (ROWS BETWEEN ...).");
    } else if ((name.equals("LAST") || name.equals("RUNNING")) && call.arguments().size() == 1) {
      return binder.bind(call.arguments().getFirst().value());
    } else if (options.over() == null && !OVER_PARTITION.contains(name)) {
      return null;
    }
    // The rows are sorted already, so any constant will do where the clause gives no order.
    List<Query.Ordering> order =
        clause.orderBy().isEmpty()
            ? List.of(
                new Query.Ordering(
                    new Expr.Literal(Expr.LiteralKind.NULL, "NULL", call.span()), false, false))
            : clause.orderBy();
    var window =
        new Expr.Window(
            clause.partitionBy(), order, options.over() == null ? null : options.over().frame());
    Name function = name.equals("NEXT") ? Parser.name("LEAD") : call.function();
    var windowed =
        new Expr.CallOptions(
            options.distinct(), options.ignoreNulls(), options.withinGroup(), window);
    return new CallBinder(new Expr.Call(function, call.arguments(), windowed, call.span()), binder)
        .bind();
  }
}
