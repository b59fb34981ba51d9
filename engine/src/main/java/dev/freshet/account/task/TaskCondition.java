package dev.freshet.account.task;

import dev.freshet.catalog.Code;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a WHEN may hold, and what it asks about. */
final class TaskCondition {
  private static final String HAS_DATA = "SYSTEM$STREAM_HAS_DATA";
  private static final Set<String> BRANCHING =
      Set.of("SYSTEM$PREDECESSORS_STATE", "SYSTEM$TASK_COMPLETION_STATE");
  private static final Pattern OTHER_FUNCTIONS =
      Pattern.compile(
          "SYSTEM\\$(STREAM_HAS_DATA|GET_PREDECESSOR_RETURN_VALUE)|(TRY_)?TO_(BOOLEAN|NUMBER|DECIMAL|NUMERIC|DOUBLE|CHAR|VARCHAR)");
  private static final Set<SqlType.Kind> CASTS =
      Set.of(SqlType.Kind.NUMBER, SqlType.Kind.FLOAT, SqlType.Kind.TEXT, SqlType.Kind.BOOLEAN);

  private TaskCondition() {}

  static void validate(Expr expr) {
    boolean allowed =
        switch (expr) {
          case Expr.Literal _,
              Expr.Not _,
              Expr.Negate _,
              Expr.IsNull _,
              Expr.Between _,
              Expr.InList _ ->
              true;
          case Expr.Binary binary -> binary.operator().compareTo(Expr.Operator.ADD) < 0;
          case Expr.Cast cast -> CASTS.contains(Overloads.typeOf(cast.type()).kind());
          case Expr.Call call ->
              BRANCHING.contains(call.function().last())
                  || OTHER_FUNCTIONS.matcher(call.function().last()).matches();
          default -> false;
        };
    if (!allowed) {
      throw ErrorCode.INVALID_CONDITION
          .at(expr.span(), "Invalid expression for task condition: [" + expr.span().text() + "].")
          .withHint(
              "WHEN takes constants, comparisons, "
                  + HAS_DATA
                  + " and a predecessor's return value. Test anything else in the body.");
    }
    Trees.children(expr).forEach(TaskCondition::validate);
  }

  /**
   * Whether it asks how predecessors ended, which makes its whole graph branch in the advanced way.
   */
  static boolean branches(@Nullable Code condition) {
    return calls(condition).anyMatch(call -> BRANCHING.contains(call.function().last()));
  }

  static boolean asksAboutParents(@Nullable Code condition) {
    return calls(condition)
        .anyMatch(call -> call.function().last().equals("SYSTEM$PREDECESSORS_STATE"));
  }

  /** The names that it gives to SYSTEM$STREAM_HAS_DATA. */
  static List<String> streams(@Nullable Code condition) {
    return calls(condition)
        .filter(call -> call.function().last().equals(HAS_DATA))
        .flatMap(call -> call.arguments().stream())
        .flatMap(argument ->
            argument.value() instanceof Expr.Literal literal
                ? Stream.of(literal.text())
                : Stream.empty())
        .toList();
  }

  private static Stream<Expr.Call> calls(@Nullable Code condition) {
    return condition == null ? Stream.empty() : calls(condition.expression());
  }

  private static Stream<Expr.Call> calls(Expr expr) {
    return Stream.concat(
        expr instanceof Expr.Call call ? Stream.of(call) : Stream.empty(),
        Trees.children(expr).stream().flatMap(TaskCondition::calls));
  }
}
