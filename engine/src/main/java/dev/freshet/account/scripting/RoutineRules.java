package dev.freshet.account.scripting;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementRunner;
import dev.freshet.catalog.DeploymentRules;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Snowflake asks of a procedure or a function when it is created. */
public final class RoutineRules {
  private RoutineRules() {}

  public static void require(Create.Routine routine, Session session) {
    if (session.conventions().timestampKind() != SqlType.Kind.TIMESTAMP_NTZ) {
      refuseMappedTimestamps(routine);
    }
    if (routine.body() instanceof Statement.Unreadable unreadable) {
      throw StatementRunner.syntaxError(unreadable);
    } else if (routine.javaScript() != null) {
      requireNoExactNumbers(routine, session.account().rules());
    } else if (routine.header().kind() == ObjectKind.FUNCTION
        && routine.body() instanceof Script.Block block) {
      requireNoSql(routine, block);
    }
  }

  /** A signature is kept as it was written, so it would forget what TIMESTAMP stood for. */
  private static void refuseMappedTimestamps(Create.Routine routine) {
    List<@Nullable TypeName> types = new ArrayList<>();
    routine.parameters().forEach(parameter -> types.add(parameter.type()));
    routine.returnsTable().forEach(column -> types.add(column.type()));
    types.add(routine.returns());
    for (TypeName type : types) {
      if (type != null && type.name().equals("TIMESTAMP")) {
        throw SqlException.unsupported("TIMESTAMP in a signature under TIMESTAMP_TYPE_MAPPING")
            .at(type.span())
            .withHint("Write TIMESTAMP_LTZ or TIMESTAMP_TZ.");
      }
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
