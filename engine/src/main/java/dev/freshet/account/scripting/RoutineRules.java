package dev.freshet.account.scripting;

import dev.freshet.account.session.StatementRunner;
import dev.freshet.catalog.DeploymentRules;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.Overloads;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.util.stream.Stream;

/** What Snowflake asks of a procedure or a function when it is created. */
public final class RoutineRules {
  private RoutineRules() {}

  public static void require(Create.Routine routine, DeploymentRules rules) {
    if (routine.body() instanceof Statement.Unreadable unreadable) {
      throw StatementRunner.syntaxError(unreadable);
    } else if (routine.javaScript() != null) {
      requireNoExactNumbers(routine, rules);
    } else if (routine.header().kind() == ObjectKind.FUNCTION
        && routine.body() instanceof Script.Block block) {
      requireNoSql(routine, block);
    }
  }

  private static void requireNoExactNumbers(Create.Routine routine, DeploymentRules rules) {
    Stream.concat(
            routine.parameters().stream().map(Create.Parameter::type),
            Stream.ofNullable(routine.returns()))
        .filter(RoutineRules::isExactNumber)
        .findFirst()
        .ifPresent(type ->
            rules.refuse(
                ErrorCode.COMPILATION
                    .at(
                        type.span(),
                        "Language JAVASCRIPT does not support type '"
                            + Overloads.typeOf(type)
                            + "' for argument or return type.")
                    .withHint("Declare it FLOAT.")));
  }

  /** A type that Freshet does not simulate is refused only when the routine is called. */
  private static boolean isExactNumber(TypeName type) {
    try {
      return Overloads.typeOf(type).kind() == SqlType.Kind.NUMBER;
    } catch (SqlException _) {
      return false;
    }
  }

  private static void requireNoSql(Create.Routine function, Script.Block block) {
    if (function.returns() == null) {
      throw ErrorCode.COMPILATION.at(
          function.header().name().span(), "A function in Scripting cannot return a table.");
    }
    for (Statement statement : Trees.walk(block)) {
      if (!(statement instanceof Script)
          || statement instanceof Script.DeclareResultSet
          || !Trees.queries(statement).isEmpty()) {
        throw ErrorCode.COMPILATION
            .at(statement.span(), "A function in Scripting cannot run SQL statements.")
            .withHint("Make it a procedure, or write the function as one query.");
      }
    }
  }
}
