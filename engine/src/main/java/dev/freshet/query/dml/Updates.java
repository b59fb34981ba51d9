package dev.freshet.query.dml;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.bind.RelationBinder;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.Conditions;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.join.Join;
import dev.freshet.query.plan.scan.TableScan;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.query.stage.LoadMemory;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.storage.Change;
import dev.freshet.storage.Row;
import dev.freshet.storage.Write;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds UPDATE, DELETE and TRUNCATE. */
public final class Updates {
  private static final List<Result.Heading> UPDATE_COUNTS =
      Mutation.headingsOf(List.of("number of rows updated", "number of multi-joined rows updated"));
  private static final List<Result.Heading> DELETE_COUNTS =
      Mutation.headingsOf(List.of("number of rows deleted"));

  private Updates() {}

  public static Mutation update(Dml.Update update, QueryContext context) {
    Target target =
        Target.named(update.target().name(), context, "UPDATE")
            .converting(Conversion.STRICT_OR_JSON);
    BoundRelation existing = target.scan(update.target().alias());
    BoundRelation matches = matches(existing, update.from(), update.where(), context);
    RowMaker maker =
        target
            .takingRows(matches.rows())
            .updating(update.assignments(), new ExpressionBinder(context, matches.scope()), 0);
    int handleSlot = existing.scope().width() - 1;
    return new Mutation(
        List.of(target.table()),
        execution -> {
          Map<Row, Change> changes = new LinkedHashMap<>();
          Set<Row> multiJoined = new HashSet<>();
          for (@Nullable Object[] row : matches.plan().rows(execution)) {
            var handle = (TableScan.Handle) requireNonNull(row[handleSlot]);
            if (!changes.containsKey(handle.row())) {
              @Nullable Object[] stored = target.make(maker, row, execution);
              if (stored != null) {
                changes.put(handle.row(), new Change(handle.row(), handle.stored(), stored));
              }
            } else if (execution.host().isEnabled(Setting.ERROR_ON_NONDETERMINISTIC_UPDATE)) {
              throw target.duplicateRow(handle, execution);
            } else {
              execution.host().assume(Assumption.FIRST_SOURCE_ROW);
              multiJoined.add(handle.row());
            }
          }
          return Mutation.outcome(
              target.writes(Write.Kind.UPDATE, List.copyOf(changes.values()), execution),
              UPDATE_COUNTS,
              List.of((long) changes.size(), (long) multiJoined.size()),
              changes.size(),
              execution);
        });
  }

  public static Mutation delete(Dml.Delete delete, QueryContext context) {
    Target target = Target.named(delete.target().name(), context, "DELETE");
    BoundRelation existing = target.scan(delete.target().alias());
    BoundRelation matches = matches(existing, delete.using(), delete.where(), context);
    target.takingRows(matches.rows()).noteDeletion();
    int handleSlot = existing.scope().width() - 1;
    return new Mutation(
        List.of(target.table()),
        execution -> {
          Map<Row, Change> changes = new LinkedHashMap<>();
          for (@Nullable Object[] row : matches.plan().rows(execution)) {
            var handle = (TableScan.Handle) requireNonNull(row[handleSlot]);
            changes.put(handle.row(), new Change(handle.row(), handle.stored(), null));
          }
          return Mutation.outcome(
              List.of(new Write(target.data(), Write.Kind.DELETE, List.copyOf(changes.values()))),
              DELETE_COUNTS,
              List.of((long) changes.size()),
              changes.size(),
              execution);
        });
  }

  public static Mutation truncate(Dml.Truncate truncate, QueryContext context) {
    if (truncate.ofErrors()) {
      return ErrorTable.truncate(truncate.table(), context);
    } else if (truncate.ifExists()
        && context.names().find(ObjectKind.TABLE, context.name(truncate.table())).isEmpty()) {
      return new Mutation(List.of(), _ -> new StatementOutcome(Result.success(), List.of(), 0, 0));
    }
    Target target = Target.named(truncate.table(), context, "TRUNCATE");
    target.takingRows(target.scan(null).rows()).noteDeletion();
    return new Mutation(
        List.of(target.table()),
        execution -> {
          List<Change> changes = target.deleteAll(execution);
          return new StatementOutcome(
              Result.success(),
              List.of(
                  new Write(target.data(), Write.Kind.TRUNCATE, changes),
                  LoadMemory.of(target.table(), execution.host().storage())
                      .forgetting(execution.transaction())),
              changes.size(),
              0);
        });
  }

  private static BoundRelation matches(
      BoundRelation target, @Nullable Relation others, @Nullable Expr where, QueryContext context) {
    BoundRelation all = target;
    if (others != null) {
      BoundRelation joined = RelationBinder.bind(others, context);
      all =
          new BoundRelation(
              new Join(Relation.JoinKind.INNER, target.asInput(), joined.asInput(), List.of()),
              target.scope().followedBy(joined.scope()),
              new RowSource.Join(Relation.JoinKind.INNER, target.rows(), joined.rows(), List.of()));
    }
    List<Conjunct> tests = Conditions.split(where, new ExpressionBinder(context, all.scope()));
    return new BoundRelation(
        Conditions.filter(all.plan(), tests, true, context.binding()),
        all.scope(),
        all.rows().where(Conditions.termsOf(tests)));
  }
}
