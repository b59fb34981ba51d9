package dev.freshet.query.scope;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.Conventions;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Picks the routine that a call means, and lines its arguments up with the parameters. */
public final class Overloads {
  private Overloads() {}

  /**
   * A routine that fits a call.
   *
   * @param argumentOf for each parameter, the position of its argument, or -1 for its default
   */
  public record Match(CatalogObject routine, Create.Routine tree, List<Integer> argumentOf) {}

  /** The candidate that needs the fewest conversions. */
  public static Match choose(List<CatalogObject> candidates, Expr.Call call, List<SqlType> types) {
    return candidates.stream()
        .flatMap(candidate -> match(candidate, call).stream())
        .filter(match ->
            match.routine().kind() != ObjectKind.PROCEDURE
                || takes(match.tree(), match.argumentOf(), types))
        .min(Comparator.comparingInt(match -> conversions(match, types)))
        .orElseThrow(() -> noneFits(call, types));
  }

  public static SqlException noneFits(Expr.Call call, List<SqlType> types) {
    return ErrorCode.ARGUMENT_TYPES.at(
        call.span(),
        "Invalid argument types for function '"
            + call.function().last()
            + "': "
            + types.stream().map(SqlType::toString).collect(joining(", ", "(", ")")));
  }

  /**
   * Whether CALL casts each argument to its parameter. It does as INSERT, but text is no BINARY.
   */
  public static boolean takes(
      Create.Routine procedure, List<Integer> argumentOf, List<SqlType> types) {
    for (int i = 0; i < argumentOf.size(); i++) {
      if (argumentOf.get(i) >= 0) {
        SqlType given = types.get(argumentOf.get(i));
        SqlType wanted = typeOf(procedure.parameters().get(i).type());
        if (!Coercions.isAssignable(given, wanted)
            || (given.kind() == SqlType.Kind.TEXT && wanted.kind() == SqlType.Kind.BINARY)) {
          return false;
        }
      }
    }
    return true;
  }

  /** A type in a routine's signature, where TIMESTAMP has no zone. */
  public static SqlType typeOf(TypeName type) {
    return typeOf(type, Conventions.DEFAULT);
  }

  /** A type as a session reads it. */
  public static SqlType typeOf(TypeName type, Host host) {
    return typeOf(type, host.conventions());
  }

  private static SqlType typeOf(TypeName type, Conventions conventions) {
    try {
      return conventions.type(type.name(), type.arguments());
    } catch (SqlException error) {
      throw error.at(type.span());
    }
  }

  /** The columns of RETURNS TABLE. */
  public static List<Result.Heading> tableOf(Create.Routine routine) {
    return routine.returnsTable().stream()
        .map(column ->
            new Result.Heading(column.name().text(), typeOf(requireNonNull(column.type()))))
        .toList();
  }

  private static Optional<Match> match(CatalogObject candidate, Expr.Call call) {
    Create.Routine tree = ((Definition.Routine) candidate.definition()).tree();
    return argumentOrder(tree, call).map(order -> new Match(candidate, tree, order));
  }

  /** As {@link Match#argumentOf}. Empty if the call does not fit. */
  public static Optional<List<Integer>> argumentOrder(Create.Routine tree, Expr.Call call) {
    List<String> names =
        tree.parameters().stream().map(parameter -> parameter.name().text()).toList();
    List<Integer> argumentOf = new ArrayList<>(Collections.nCopies(names.size(), -1));
    for (int i = 0; i < call.arguments().size(); i++) {
      Identifier name = call.arguments().get(i).name();
      int parameter = name == null ? i : names.indexOf(name.text());
      if (parameter < 0 || parameter >= names.size() || argumentOf.set(parameter, i) >= 0) {
        return Optional.empty();
      }
    }
    boolean complete =
        IntStream.range(0, names.size())
            .allMatch(
                i -> argumentOf.get(i) >= 0 || tree.parameters().get(i).defaultValue() != null);
    return complete ? Optional.of(argumentOf) : Optional.empty();
  }

  private static int conversions(Match match, List<SqlType> types) {
    int cost = 0;
    for (int i = 0; i < match.argumentOf().size(); i++) {
      if (match.argumentOf().get(i) >= 0) {
        SqlType.Kind given = types.get(match.argumentOf().get(i)).kind();
        SqlType.Kind wanted = typeOf(match.tree().parameters().get(i).type()).kind();
        cost +=
            given == wanted
                ? 0
                : given == SqlType.Kind.NUMBER && wanted == SqlType.Kind.FLOAT ? 1 : 2;
      }
    }
    return cost;
  }
}
