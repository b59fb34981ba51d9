package dev.freshet.account.scripting;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Definition;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Create;

/** Carries out CREATE PROCEDURE and CREATE FUNCTION. */
public final class RoutineCreation {
  private RoutineCreation() {}

  public static Result run(Create.Routine routine, Session session) {
    RoutineRules.require(routine, session);
    var creation = Creation.of(routine, session);
    return creation.unlessPresent(
        () -> creation.finish(Definition.Routine.of(routine), creation.settings()));
  }
}
