package dev.freshet.query.dml;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.Assumption;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.bind.RelationBinder;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.Conditions;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.Windowing;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.plan.join.Join;
import dev.freshet.query.plan.scan.TableScan;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.StatementOutcome;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.query.scope.RowLayout;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Relation;
import dev.freshet.storage.Change;
import dev.freshet.storage.Write;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds and runs MERGE: the source is joined to the target once, and each pair takes one clause.
 */
public final class Merge {
  private enum Action {
    INSERT("number of rows inserted"),
    UPDATE("number of rows updated"),
    DELETE("number of rows deleted");

    final String countName;

    Action(String countName) {
      this.countName = countName;
    }

    long countIn(List<Change> changes) {
      long count = 0;
      for (Change change : changes) {
        Action made = change.before() == null ? INSERT : change.after() == null ? DELETE : UPDATE;
        count += made == this ? 1 : 0;
      }
      return count;
    }
  }

  private record Clause(Action action, @Nullable Operand condition, @Nullable RowMaker maker) {}

  private final Target target;
  private final ColumnScope sourceScope;
  private final Plan pairs;
  private final RowSource pairedRows;
  private final int handleSlot;
  private final List<Result.Heading> headings;
  private final List<Clause> whenMatched = new ArrayList<>();
  private final List<Clause> whenNotMatched = new ArrayList<>();
  private final Set<Action> actions = EnumSet.noneOf(Action.class);

  private Merge(Dml.Merge merge, QueryContext context) {
    this.target =
        Target.named(merge.target().name(), context).converting(Conversion.STRICT_OR_JSON);
    BoundRelation source = RelationBinder.bind(ChangeColumns.passedOn(merge), context);
    BoundRelation existing = target.scan(merge.target().alias());
    this.sourceScope = source.scope();
    ColumnScope both = sourceScope.followedBy(existing.scope());
    this.handleSlot = both.width() - 1;
    var binder = new ExpressionBinder(context, both);
    List<Conjunct> on = Conditions.split(merge.on(), binder);
    var windowing = new Windowing(new RowLayout(both.width()));
    this.pairedRows =
        new RowSource.Join(
            Relation.JoinKind.LEFT, source.rows(), existing.rows(), Conditions.termsOf(on));
    context
        .binding()
        .recorder()
        .input(sourceScope.outputs(), source.rows(), Conditions.termsOf(on));
    for (Dml.MergeClause clause : merge.clauses()) {
      try {
        if (clause instanceof Dml.MergeInsert) {
          // With no match a bare name means the source, and only the condition may name the target.
          add(
              clause,
              new ExpressionBinder(
                  context, sourceScope.followedBy(existing.scope().onlyQualified())),
              new ExpressionBinder(context, sourceScope));
        } else {
          if (clause instanceof Dml.MergeUpdate update) {
            update.assignments().forEach(set -> requireOfTarget(set.column(), existing.scope()));
          }
          add(clause, binder, windowing.allowedIn(binder));
        }
      } catch (SqlException error) {
        context.binding().tolerate(error.at(clause.span()));
      }
    }
    this.pairs =
        windowing.over(new Join(Relation.JoinKind.LEFT, source.asInput(), existing.asInput(), on));
    actions.forEach(action -> context.names().require(action.name(), target.table()));
    this.headings = Mutation.headingsOf(actions.stream().map(action -> action.countName).toList());
  }

  private void requireOfTarget(Name column, ColumnScope targetScope) {
    List<String> parts = column.texts();
    List<String> qualifier = parts.subList(0, Math.max(0, parts.size() - 1));
    if (targetScope.visible(qualifier).isEmpty() && !sourceScope.visible(qualifier).isEmpty()) {
      throw ErrorCode.INVALID_IDENTIFIER
          .at(column.span(), "invalid identifier '" + column + "'")
          .withHint("The column on the left of SET is the target's.");
    }
  }

  public static Mutation bind(Dml.Merge tree, QueryContext context) {
    var merge = new Merge(tree, context);
    return new Mutation(List.of(merge.target.table()), merge::run);
  }

  private void add(Dml.MergeClause tree, ExpressionBinder conditions, ExpressionBinder binder) {
    List<Clause> ofItsKind = tree instanceof Dml.MergeInsert ? whenNotMatched : whenMatched;
    if (!ofItsKind.isEmpty() && ofItsKind.getLast().condition() == null) {
      throw ErrorCode.UNREACHABLE_MERGE_CASE
          .error("Unreachable merge case.")
          .withHint("A clause without AND must be the last of its kind.");
    }
    Operand condition = tree.condition() == null ? null : conditions.filter(tree.condition());
    target.takingRows(pairedRows.where(condition == null ? List.of() : List.of(condition.term())));
    List<Column> all = target.columns(List.of());
    Clause clause =
        switch (tree) {
          case Dml.MergeDelete _ -> {
            target.noteDeletion();
            yield new Clause(Action.DELETE, condition, null);
          }
          case Dml.MergeUpdate update ->
              new Clause(
                  Action.UPDATE,
                  condition,
                  update.assignments().isEmpty()
                      ? target.updating(all, sourceByName(), sourceScope.width())
                      : target.updating(update.assignments(), binder, sourceScope.width()));
          case Dml.MergeInsert insert ->
              new Clause(
                  Action.INSERT,
                  condition,
                  insert.values().isEmpty()
                      ? target.inserting(all, sourceByName())
                      : target.inserting(
                          target.columns(insert.columns()), insert.values(), binder));
        };
    ofItsKind.add(clause);
    actions.add(clause.action());
  }

  private List<Operand> sourceByName() {
    List<String> wanted = target.columns(List.of()).stream().map(Column::name).toList();
    List<String> given = sourceScope.visible().stream().map(Field::name).toList();
    if (wanted.size() != given.size() || !given.containsAll(wanted)) {
      throw ErrorCode.COLUMN_COUNT.error(
          "ALL BY NAME needs the same columns on both sides. The target has "
              + wanted
              + " and the source "
              + given
              + ".");
    }
    return wanted.stream()
        .map(name -> requireNonNull(sourceScope.find(List.of(name))).operand())
        .toList();
  }

  private StatementOutcome run(Execution execution) {
    List<Change> changes = new ArrayList<>();
    List<@Nullable Object[]> joined = pairs.rows(execution);
    var taken = new LongObjectHashMap<Action>(joined.size());

    for (@Nullable Object[] pair : joined) {
      var handle = (TableScan.Handle) pair[handleSlot];
      Clause clause =
          firstThatHolds(handle == null ? whenNotMatched : whenMatched, pair, execution);
      if (clause != null
          && (handle == null || isFirstFor(handle, clause.action(), taken, execution))) {
        @Nullable Object[] values =
            clause.maker() == null ? null : target.make(clause.maker(), pair, execution);
        if (values != null || clause.action() == Action.DELETE) {
          changes.add(
              handle == null
                  ? Change.insert(requireNonNull(values))
                  : new Change(handle.row(), handle.stored(), values));
        }
      }
    }

    List<Long> counts = new ArrayList<>(actions.size());
    for (Action action : actions) {

      counts.add(action.countIn(changes));
    }
    return Mutation.outcome(
        target.writes(Write.Kind.MERGE, changes, execution),
        headings,
        counts,
        changes.size(),
        execution);
  }

  /** Several deletes of a row agree; any other two changes to it do not. */
  private boolean isFirstFor(
      TableScan.Handle handle,
      Action action,
      LongObjectHashMap<Action> taken,
      Execution execution) {
    long id = handle.row().id();
    Action earlier = taken.putIfAbsent(id, action) ? null : taken.get(id);
    if (earlier != null
        && (earlier == Action.UPDATE || action == Action.UPDATE)
        && execution.host().isEnabled(Setting.ERROR_ON_NONDETERMINISTIC_MERGE)) {
      throw target.duplicateRow(handle, execution);
    }
    if (earlier != null && (earlier == Action.UPDATE || action == Action.UPDATE)) {
      execution.host().assume(Assumption.FIRST_SOURCE_ROW);
    }
    return earlier == null;
  }

  private static @Nullable Clause firstThatHolds(
      List<Clause> clauses, @Nullable Object[] pair, Execution execution) {
    for (Clause clause : clauses) {
      if (clause.condition() == null || RowOperations.holds(clause.condition(), pair, execution)) {
        return clause;
      }
    }
    return null;
  }
}
