package dev.freshet.query.function;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Accumulator;
import dev.freshet.query.function.declare.BoundAggregate;
import dev.freshet.query.function.declare.BoundWindow;
import dev.freshet.query.function.declare.Lambda;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.OrderedPartition;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.value.Bytes;
import dev.freshet.value.Conventions;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import dev.freshet.value.Values;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Works out an expression without a table. In an aggregate or a window function, an argument
 * written {@code [1, 2, 3]} stands for a column with those values, as does the window's ORDER BY.
 */
final class Calculator implements Environment {
  private final Map<Object, Object> state = new IdentityHashMap<>();
  private final RandomGenerator random = new SplittableRandom(1);
  private final Set<String> called = new HashSet<>();
  private final Map<String, Operand> parameters = new HashMap<>();

  @Override
  public ZoneId zone() {
    return ZoneId.of("Europe/Oslo");
  }

  @Override
  public Instant now() {
    return Instant.parse("2027-06-30T22:15:00.123456Z");
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> T statementState(Object owner, Supplier<T> initial) {
    return (T) state.computeIfAbsent(owner, _ -> initial.get());
  }

  /** The names of the functions that have been bound. */
  Set<String> called() {
    return called;
  }

  @Override
  public Conventions conventions() {
    return Conventions.DEFAULT;
  }

  /** The result as it is shown, or the error after an exclamation mark. */
  String answer(String sql) {
    try {
      Operand operand = bind(sql);
      return requireNonNullElse(Values.display(value(operand), operand.type(), zone()), "NULL");
    } catch (SqlException e) {
      return "! " + e.getMessage();
    }
  }

  Operand bind(String sql) {
    return bind(Parser.expression(new Source("test", sql)));
  }

  Object value(Operand operand) {
    return checked(operand.evaluate(new Object[0], this), operand.type());
  }

  private static Object checked(Object value, SqlType type) {
    if (value != null && type.kind() != SqlType.Kind.VARIANT) {
      assertThat(Types.of(value).kind()).isEqualTo(type.kind());
    }
    if (value != null && type.kind() == SqlType.Kind.NUMBER) {
      assertThat(value).isEqualTo(Numbers.fit((Number) value, type));
    }
    return value;
  }

  private Operand bind(Expr expr) {
    return switch (expr) {
      case Expr.Literal literal -> literal(literal);
      case Expr.Lambda lambda -> new Operand(SqlType.NULL, new UntypedLambda(lambda));
      case Expr.Column word when parameters.containsKey(word.name().last()) ->
          parameters.get(word.name().last());
      case Expr.Column word -> Operand.constant(SqlType.TEXT, word.name().last());
      case Expr.Not not -> Operators.not(bind(not.operand()));
      case Expr.Negate negate -> Operators.negate(bind(negate.operand()));
      case Expr.IsNull test -> Operators.isNull(bind(test.operand()));
      case Expr.Binary(var operator, var left, Expr.Interval interval, _) ->
          Operators.addInterval(bind(left), interval.text(), operator == Expr.Operator.SUBTRACT);
      case Expr.Binary binary ->
          Operators.binary(binary.operator(), bind(binary.left()), bind(binary.right()));
      case Expr.Cast cast -> {
        SqlType type = Types.resolve(cast.type().name(), cast.type().arguments());
        Operand operand = bind(cast.operand());
        yield cast.lenient() ? Coercions.tryCast(operand, type) : Coercions.cast(operand, type);
      }
      case Expr.Call call -> call(call);
      default -> throw new IllegalArgumentException("The calculator cannot bind " + expr);
    };
  }

  private static Operand literal(Expr.Literal literal) {
    Object value =
        switch (literal.kind()) {
          case NULL -> null;
          case BOOLEAN -> Boolean.valueOf(literal.text());
          case NUMBER -> Numbers.parseLiteral(literal.text());
          case TEXT -> literal.text();
          case BINARY -> Bytes.fromHex(literal.text());
        };
    return Operand.constant(Types.of(value), value);
  }

  private Operand call(Expr.Call call) {
    String name = call.function().last();
    called.add(name);
    List<Expr> arguments = call.arguments().stream().map(Expr.Argument::value).toList();
    if (Functions.scalar(name) != null) {
      return Functions.scalar(name).bind(arguments.stream().map(this::bind).toList());
    }
    List<List<Operand>> columns = new ArrayList<>();
    List<Operand> operands =
        arguments.stream().map(argument -> columnOrConstant(argument, columns)).toList();
    if (Functions.aggregate(name) != null) {
      BoundAggregate aggregate = Functions.aggregate(name).bind(operands);
      Accumulator accumulator = aggregate.accumulator().get();
      for (Object[] row : rows(aggregate.arguments(), columns)) {
        accumulator.add(row);
        checked(accumulator.result(), aggregate.type());
      }
      return Operand.constant(aggregate.type(), accumulator.result());
    }
    Operand place = columnOrConstant(call.options().over().orderBy().getFirst().expr(), columns);
    if (name.equals("INTERPOLATE_LINEAR")) {
      operands = List.of(operands.getFirst(), place);
    }
    BoundWindow window = Functions.window(name).bind(operands, call.options().ignoreNulls());
    List<Object> order = columns.getLast().stream().map(this::value).toList();
    Object[] results =
        window.calculation().over(new Rows(rows(window.arguments(), columns), order));
    return Operand.constant(
        SqlType.TEXT,
        Arrays.stream(results)
            .map(result -> Values.display(checked(result, window.type()), window.type(), zone()))
            .collect(joining(" ")));
  }

  private Operand columnOrConstant(Expr argument, List<List<Operand>> columns) {
    if (!(argument instanceof Expr.Call list && list.function().last().equals("ARRAY_CONSTRUCT"))) {
      return bind(argument);
    }
    List<Operand> column =
        Coercions.unify(list.arguments().stream().map(item -> bind(item.value())).toList());
    columns.add(column);
    return Operand.slot(
        column.isEmpty() ? SqlType.INTEGER : column.getFirst().type(), columns.size() - 1);
  }

  private List<Object[]> rows(List<Operand> arguments, List<List<Operand>> columns) {
    return IntStream.range(0, columns.getFirst().size())
        .mapToObj(index -> columns.stream().map(column -> value(column.get(index))).toArray())
        .map(row -> arguments.stream().map(argument -> argument.evaluate(row, this)).toArray())
        .toList();
  }

  /** A partition in which each row's frame is the row and its two neighbours. */
  private record Rows(List<Object[]> arguments, List<Object> order) implements OrderedPartition {
    @Override
    public int size() {
      return order.size();
    }

    @Override
    public Object argument(int row, int index) {
      return arguments.get(row)[index];
    }

    @Override
    public int peerStart(int row) {
      return order.indexOf(order.get(row));
    }

    @Override
    public int peerEnd(int row) {
      return order.lastIndexOf(order.get(row)) + 1;
    }

    @Override
    public int frameStart(int row) {
      return Math.max(row - 1, 0);
    }

    @Override
    public int frameEnd(int row) {
      return Math.min(row + 2, size());
    }
  }

  private final class UntypedLambda implements Lambda {
    private final Expr.Lambda tree;

    UntypedLambda(Expr.Lambda tree) {
      this.tree = tree;
    }

    @Override
    public List<SqlType> declaredTypes() {
      return Collections.nCopies(tree.parameters().size(), null);
    }

    @Override
    public Operand body(List<SqlType> types) {
      for (int i = 0; i < types.size(); i++) {
        parameters.put(tree.parameters().get(i).name().text(), Operand.slot(types.get(i), i));
      }
      return bind(tree.body());
    }
  }
}
