package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.ExpressionInputs;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Expr.Operator;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.Casts;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.time.ZoneOffset;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Binds expressions over the rows of one scope. */
public final class ExpressionBinder {
  private static final Pattern NUMBERED_BIND = Pattern.compile("\\d+");

  private final QueryContext context;
  private final ColumnScope scope;
  private final @Nullable Grouping grouping;
  private final @Nullable Windowing windowing;
  private final boolean bareVariables;
  private List<Query.Item> aliases;
  private ExpressionInputs usage = new ExpressionInputs();
  private Function<Expr, @Nullable Operand> specialForms = _ -> null;
  private List<Expr> watched = List.of();
  private Map<Expr, Conjunct.Side> seen = Map.of();

  public ExpressionBinder(QueryContext context, ColumnScope scope) {
    this(context, scope, List.of(), null, null, false);
  }

  private ExpressionBinder(
      QueryContext context,
      ColumnScope scope,
      List<Query.Item> aliases,
      @Nullable Grouping grouping,
      @Nullable Windowing windowing,
      boolean bareVariables) {
    this.context = context;
    this.scope = scope;
    this.aliases = aliases;
    this.grouping = grouping;
    this.windowing = windowing;
    this.bareVariables = bareVariables;
  }

  /** A binder for Scripting expressions, in which a variable needs no colon. */
  public static ExpressionBinder forScripting(QueryContext context) {
    return new ExpressionBinder(context, ColumnScope.EMPTY, List.of(), null, null, true);
  }

  /** A binder that also knows the aliases of some select items. */
  public ExpressionBinder seeing(List<Query.Item> items) {
    return new ExpressionBinder(context, scope, items, grouping, windowing, bareVariables);
  }

  /** A binder for a later stage of a SELECT, where aggregates or window functions may stand. */
  public ExpressionBinder atStage(@Nullable Grouping groups, @Nullable Windowing windows) {
    return new ExpressionBinder(context, scope, aliases, groups, windows, bareVariables);
  }

  /** A binder for the body of a lambda, to which this one's row is the outer one. */
  ExpressionBinder nested(Correlation link, ColumnScope parameters) {
    return new ExpressionBinder(
        context.within(link), parameters, List.of(), null, null, bareVariables);
  }

  /** Lets a clause bind the expressions that mean something else in it. Null leaves one to this. */
  public void bindFirstWith(Function<Expr, @Nullable Operand> forms) {
    specialForms = forms;
  }

  QueryContext context() {
    return context;
  }

  public ColumnScope scope() {
    return scope;
  }

  List<Query.Item> aliases() {
    return aliases;
  }

  @Nullable Grouping grouping() {
    return grouping;
  }

  @Nullable Windowing windowing() {
    return windowing;
  }

  ExpressionInputs usage() {
    return usage;
  }

  /** Notes something that can give a new value at each call, such as RANDOM. */
  void noteVolatile() {
    usage.addVolatile();
    context.binding().unsteadyValues++;
  }

  public Operand bind(Expr expr) {
    for (int i = 0; i < watched.size(); i++) {
      if (watched.get(i) == expr) {
        Conjunct.Side side = measured(() -> bindUnwatched(expr));
        seen.put(expr, side);
        return side.value();
      }
    }
    return bindUnwatched(expr);
  }

  /**
   * Gives a map that gets what each of some expressions is bound to, from now until the next call.
   */
  Map<Expr, Conjunct.Side> watch(List<Expr> parts) {
    watched = parts;
    seen = parts.isEmpty() ? Map.of() : new IdentityHashMap<>();
    return seen;
  }

  private Operand bindUnwatched(Expr expr) {
    try {
      context.binding().countPart();
      Operand key =
          grouping == null ? specialForms.apply(expr) : grouping.key(Fingerprints.of(expr, this));
      return context.binding().terms().describe(expr, key != null ? key : bindNode(expr));
    } catch (SqlException error) {
      return unknown(expr, error);
    }
  }

  /** An expression that cannot be bound still tells what its parts use. */
  Operand unknown(Expr expr, SqlException error) {
    context.binding().tolerate(error.at(expr.span()));
    for (Expr part : Trees.children(expr)) {
      if (context.binding().recorder().termOf(part) == null
          && !(part instanceof Expr.Star || part instanceof Expr.Interval)) {
        var _ = bindRow(part);
      }
    }
    return context.binding().terms().describe(expr, new Operand(SqlType.NULL, (_, _) -> null));
  }

  public Operand condition(Expr expr) {
    Operand value = bind(expr);
    try {
      return Coercions.condition(value).withTerm(value.term());
    } catch (SqlException error) {
      context.binding().tolerate(error.at(expr.span()));
      return Operand.unknown(value.term());
    }
  }

  /** As {@link #condition}, for one that decides about rows and not about a value. */
  public Operand filter(Expr expr) {
    Operand test = condition(expr);
    context.binding().recorder().condition(test.term());
    return test;
  }

  public List<Operand> bindAll(List<Expr> exprs) {
    return exprs.stream().map(this::bind).toList();
  }

  /** Binds something, and gathers apart what it depends on. */
  public Conjunct.Side measured(Supplier<Operand> binding) {
    ExpressionInputs around = usage;
    usage = new ExpressionInputs();
    var side = new Conjunct.Side(binding.get(), usage);
    around.add(usage);
    usage = around;
    return side;
  }

  private Operand bindNode(Expr expr) {
    return switch (expr) {
      case Expr.Literal literal -> literal(literal);
      case Expr.Column column -> column(context.name(column.name()), lastPartOf(column.name()));
      case Expr.Positional positional -> field(positional(positional));
      case Expr.SessionVariable variable ->
          context
              .binding()
              .input(true, variable.name(), context.host().sessionVariable(variable.name()));
      case Expr.Bind bind -> variable(bind.name());
      case Expr.Not not -> Operators.not(condition(not.operand()));
      case Expr.Negate negate -> Operators.negate(bind(negate.operand()));
      case Expr.Binary binary -> binary(binary);
      case Expr.IsNull test -> Operators.isNull(bind(test.operand()));
      case Expr.Between between -> Predicates.between(between, this);
      case Expr.InList in -> Predicates.inList(in, this);
      case Expr.Case choice -> Predicates.choice(choice, this);
      case Expr.Quantified quantified -> Subqueries.quantified(quantified, this);
      case Expr.Exists exists -> Subqueries.exists(exists.query(), this);
      case Expr.Subquery subquery -> Subqueries.scalar(subquery.query(), this);
      case Expr.Cast cast -> cast(cast);
      case Expr.Call call -> new CallBinder(call, this).bind();
      case Expr.Lambda lambda ->
          new Operand(SqlType.NULL, new LambdaBinder(lambda, this), new Term.Unknown(SqlType.NULL));
      case Expr.Unsupported unsupported -> throw SqlException.unsupported(unsupported.feature());
      case Expr.Interval _ ->
          throw SqlException.unsupported(
              "an INTERVAL that is not added to or taken from a date or time");
      case Expr.Star _, Expr.Tuple _, Expr.Default _ ->
          throw ErrorCode.COMPILATION.error("'" + expr.span().text() + "' cannot stand here.");
    };
  }

  static Span lastPartOf(Name name) {
    return name.parts().isEmpty() ? name.span() : name.parts().getLast().span();
  }

  static Operand literal(Expr.Literal literal) {
    Object value =
        switch (literal.kind()) {
          case NULL -> null;
          case BOOLEAN -> Boolean.valueOf(literal.text());
          case NUMBER -> Numbers.parseLiteral(literal.text());
          case TEXT -> literal.text();
          case BINARY -> Casts.cast(literal.text(), SqlType.TEXT, SqlType.BINARY, ZoneOffset.UTC);
        };
    return Operand.constant(Types.of(value), value);
  }

  private Operand binary(Expr.Binary binary) {
    Operator operator = binary.operator();
    if ((operator == Operator.ADD || operator == Operator.SUBTRACT)
        && binary.right() instanceof Expr.Interval interval) {
      return Operators.addInterval(
          bind(binary.left()), interval.text(), operator == Operator.SUBTRACT);
    }
    if (operator == Operator.ADD && binary.left() instanceof Expr.Interval interval) {
      return Operators.addInterval(bind(binary.right()), interval.text(), false);
    }
    if (Collations.decide(binary)) {
      return Operators.binary(
          operator,
          Collations.side(binary.left(), binary, this),
          Collations.side(binary.right(), binary, this));
    }
    List<Operand> left = bindRow(binary.left());
    List<Operand> right = bindRow(binary.right());

    if (operator == Operator.CONCAT) {
      Predicates.requireNoTests(
          "||", Trees.children(binary), List.of(left.getFirst(), right.getFirst()));
    }
    return Predicates.compare(operator, left, right);
  }

  /** The items of a tuple, or any other expression as a row of one. */
  List<Operand> bindRow(Expr expr) {
    return expr instanceof Expr.Tuple tuple ? bindAll(tuple.items()) : List.of(bind(expr));
  }

  private Operand cast(Expr.Cast cast) {
    Operand operand = bind(cast.operand());
    SqlType type = Overloads.typeOf(cast.type(), context.host());
    return cast.lenient() ? Coercions.tryCast(operand, type) : Coercions.cast(operand, type);
  }

  private Operand variable(String name) {
    TypedValue value = context.host().variable(name);
    if (value == null) {
      throw NUMBERED_BIND.matcher(name).matches()
          ? ErrorCode.COMPILATION.error("Bind variable ? not set.")
          : ErrorCode.INVALID_IDENTIFIER.error("Bind variable :" + name + " not set.");
    }
    return context.binding().input(false, name, value);
  }

  boolean isBareVariable(String name) {
    return bareVariables && context.host().variable(name) != null;
  }

  private Operand column(List<String> name, Span place) {
    Operand column = findColumn(name, place);
    if (column != null) {
      return column;
    }
    String written = String.join(".", name);
    boolean isVariable = context.host().variable(written) != null;
    if (isVariable && bareVariables) {
      return variable(written);
    }
    if (name.size() > 1 && name.getLast().equals("NEXTVAL")) {
      noteVolatile();
      return Sequences.nextValue(name.subList(0, name.size() - 1), context);
    }
    String systemView = context.binding().systemView;
    List<String> known =
        scope.visible(name.subList(0, name.size() - 1)).stream().map(Field::name).toList();
    boolean differsInCase = known.stream().anyMatch(name.getLast()::equalsIgnoreCase);
    SqlException error =
        systemView != null && !isVariable && !differsInCase
            ? SqlException.unsupported("the column " + written + ", if " + systemView + " has one")
            : ErrorCode.INVALID_IDENTIFIER.error("invalid identifier '" + written + "'");
    throw isVariable && name.size() == 1
        ? error.withHint("Inside SQL, a variable is written :" + written + ".")
        : error.suggesting(name.getLast(), known);
  }

  /** A column of this query, else an alias of its select list, else a column of one round it. */
  @Nullable Operand findColumn(List<String> name, Span place) {
    Field field = scope.find(name);
    int alias = aliasOf(name);
    if (field != null
        && (alias < 0 || grouping == null || grouping.key(Fingerprints.of(field)) != null)) {
      noteUse(field, place);
      return field(field);
    }
    if (alias >= 0) {
      List<Query.Item> all = aliases;
      aliases = all.subList(0, alias);
      Operand value = bind(all.get(alias).expr());
      aliases = all;
      return value;
    }
    Correlation outer = context.outer();
    boolean outerFirst =
        outer != null && (outer.isOfArguments() || !context.binding().isTolerant());
    Operand unlisted = outerFirst ? null : unlisted(name, place);
    Operand correlated = outer == null || unlisted != null ? null : outer.column(name, place);
    if (correlated != null) {
      usage.addOuter();
      return correlated;
    }
    return outerFirst ? unlisted(name, place) : unlisted;
  }

  private @Nullable Operand unlisted(List<String> name, Span place) {
    Field field =
        name.getLast().equals("NEXTVAL")
            ? null
            : OpenRelations.column(scope, name, context.binding());
    if (field == null) {
      return null;
    }
    noteUse(field, place);
    return Operand.unknown(field.term());
  }

  public void noteUse(Field field, Span place) {
    context.binding().recorder().columnNamed(field.term(), field.name(), place);
  }

  /** The position of the select item that a name is an alias of, or -1. */
  public int aliasOf(List<String> name) {
    for (int i = 0; i < aliases.size() && name.size() == 1; i++) {
      Identifier alias = aliases.get(i).alias();
      if (alias != null && alias.text().equals(name.getFirst())) {
        return i;
      }
    }
    return -1;
  }

  public Field positional(Expr.Positional positional) {
    List<String> qualifier =
        positional.qualifier() == null ? List.of() : positional.qualifier().texts();
    for (Field ofFile : scope.byNameOnly()) {
      if (ofFile.name().equals("$" + positional.position()) && ofFile.isReachedBy(qualifier)) {
        return ofFile;
      }
    }
    List<Field> fields = scope.visible(qualifier);
    if (scope.isOpen()) {
      return requireNonNull(
          OpenRelations.column(scope, List.of("$" + positional.position()), context.binding()));
    } else if (positional.position() < 1 || positional.position() > fields.size()) {
      throw ErrorCode.INVALID_IDENTIFIER.error(
          "invalid identifier '$" + positional.position() + "'");
    }
    return fields.get(positional.position() - 1);
  }

  public Operand field(Field field) {
    if (grouping == null) {
      usage.addSlot(field.slot());
      return field.operand();
    }
    Operand key = grouping.key(Fingerprints.of(field));
    if (key == null) {
      String table = field.qualifier().isEmpty() ? "" : field.qualifier().getLast() + ".";
      throw ErrorCode.NOT_GROUPED
          .error("[" + table + field.name() + "] is not a valid group by expression")
          .withHint("Add it to GROUP BY, or put it in an aggregate.");
    }
    return key;
  }
}
