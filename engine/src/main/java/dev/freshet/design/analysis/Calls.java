package dev.freshet.design.analysis;

import dev.freshet.account.session.Session;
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

/** Finds the design's procedure that a CALL means. */
final class Calls {
  private Calls() {}

  /** The overload is chosen as a run would choose it, by the types of the arguments. */
  static Optional<DesignObject> procedureOf(Command.Call command, Design design, Session session) {
    Expr.Call call = command.call();
    try {
      List<SqlType> types =
          call.arguments().stream()
              .map(argument -> Analyzer.of(argument.value(), session).outputs())
              .map(outputs -> outputs.isEmpty() ? SqlType.NULL : outputs.getFirst().value().type())
              .toList();
      List<CatalogObject> candidates =
          session.names().findAll(ObjectKind.PROCEDURE, session.name(call.function()));
      Overloads.Match match = Overloads.choose(candidates, call, types);
      ObjectId id = ObjectId.of(match.routine());
      return design
          .find(id)
          .filter(first -> first.definition() == match.tree())
          .or(() ->
              design.objects(ObjectKind.PROCEDURE).stream()
                  .filter(other -> other.definition() == match.tree())
                  .findFirst());
    } catch (SqlException _) {
      return Optional.empty();
    }
  }
}
