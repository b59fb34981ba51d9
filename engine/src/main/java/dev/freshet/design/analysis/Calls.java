package dev.freshet.design.analysis;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Analyzer;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Optional;

/**
 * Finds the procedure that a CALL means, as a run would choose it: by the types of the arguments.
 */
final class Calls {
  private Calls() {}

  /** Fails if there are procedures of that name and none fits, or the role may not use it. */
  static Optional<Overloads.Match> match(Expr.Call call, Session session) {
    List<CatalogObject> candidates =
        call.function().computed() != null
            ? List.of()
            : session.names().findAll(ObjectKind.PROCEDURE, session.name(call.function()));
    if (candidates.isEmpty()) {
      return Optional.empty();
    }
    List<SqlType> types =
        call.arguments().stream()
            .map(argument -> Analyzer.of(argument.value(), session).outputs())
            .map(outputs -> outputs.isEmpty() ? SqlType.NULL : outputs.getFirst().value().type())
            .toList();
    Overloads.Match match = Overloads.choose(candidates, call, types);
    session.names().require(Access.USAGE, match.routine());
    return Optional.of(match);
  }

  static Optional<DesignObject> procedureOf(Command.Call command, Design design, Session session) {
    try {
      return match(command.call(), session).flatMap(match -> in(design, match));
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  static Optional<DesignObject> in(Design design, Overloads.Match match) {
    return design
        .find(ObjectId.of(match.routine()))
        .filter(first -> first.definition() == match.tree())
        .or(() ->
            design.objects(ObjectKind.PROCEDURE).stream()
                .filter(other -> other.definition() == match.tree())
                .findFirst());
  }
}
