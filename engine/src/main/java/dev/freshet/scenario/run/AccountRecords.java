package dev.freshet.scenario.run;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementInterceptor;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds the tables that are filled only from the account's own views and history. No source row
 * reaches them, and any fault changes what there is to record. It watches a run, since steps and
 * SQL that is built as text fill them too.
 */
final class AccountRecords implements StatementInterceptor {
  private static final Set<String> SCHEMAS =
      Set.of("ACCOUNT_USAGE", "ORGANIZATION_USAGE", "INFORMATION_SCHEMA");

  private final Map<ObjectId, Boolean> onlyRecords = new HashMap<>();

  boolean has(ObjectId table) {
    return onlyRecords.getOrDefault(table, false);
  }

  @Override
  public Result run(Statement statement, Session session, Supplier<Result> proceed) {
    List<Name> targets =
        switch (statement) {
          case Dml.Insert _, Dml.Merge _, Dml.MultiInsert _, Dml.Load _ ->
              Trees.tablesWritten(statement);
          case Create.Table table when table.query() != null -> List.of(table.header().name());
          default -> List.of();
        };
    if (!targets.isEmpty()) {
      NameContext context = session.context();
      var scope =
          new Scope(
              requireNonNullElse(context.database(), ""),
              requireNonNullElse(context.schema(), ""),
              Access.ACCOUNTADMIN,
              null);
      note(statement, idsOf(targets.stream(), scope), scope);
    }
    return proceed.get();
  }

  private void note(Statement statement, List<ObjectId> targets, Scope scope) {
    if (targets.stream().allMatch(target -> Boolean.FALSE.equals(onlyRecords.get(target)))) {
      return;
    }
    List<ObjectId> sources =
        new ArrayList<>(
            idsOf(Trees.tablesRead(statement).stream().map(Relation.Table::name), scope));
    sources.removeAll(targets);
    boolean callsHistory =
        Trees.relations(statement).stream()
            .anyMatch(relation ->
                relation instanceof Relation.TableFunction function
                    && isOwn(function.call().function().texts()));
    boolean records =
        (callsHistory || !sources.isEmpty())
            && sources.stream().allMatch(source -> isOwn(source.parts()) || has(source));
    targets.forEach(target -> onlyRecords.merge(target, records, Boolean::logicalAnd));
  }

  /** A name that is computed stands for a table of its own, which is no record. */
  private static List<ObjectId> idsOf(Stream<Name> names, Scope scope) {
    return names
        .map(name ->
            name.parts().isEmpty()
                ? ObjectId.of(ObjectKind.TABLE, List.of(""))
                : scope.resolve(ObjectKind.TABLE, name))
        .toList();
  }

  private static boolean isOwn(List<String> name) {
    return name.size() > 1 && SCHEMAS.contains(name.get(name.size() - 2));
  }
}
