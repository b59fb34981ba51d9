package dev.freshet.query.bind;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.Conditions;
import dev.freshet.query.bind.expression.Correlation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.OpenRelations;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.bind.expression.UserFunctions;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Functions;
import dev.freshet.query.plan.Conjunct;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.Project;
import dev.freshet.query.plan.Sample;
import dev.freshet.query.plan.join.Join;
import dev.freshet.query.plan.join.LateralJoin;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Hierarchy;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.MatchRecognize;
import dev.freshet.sql.tree.Pivot;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Relation.JoinKind;
import dev.freshet.sql.tree.Unpivot;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Binds a FROM clause. */
public final class RelationBinder {
  private RelationBinder() {}

  public static BoundRelation bind(Relation relation, QueryContext context) {
    try {
      return switch (relation) {
        case Relation.Table table -> new TableBinder(table, context).bind().aliased(table.alias());
        case Relation.Derived derived ->
            QueryBinder.bind(derived.query(), context).aliased(derived.alias());
        case Relation.TableFunction function ->
            new TableFunctions(function.call(), context).bind().aliased(function.alias());
        case Relation.Join join -> join(join, context);
        case Relation.Boundary boundary -> bind(boundary.input(), context.behindBoundary());
        case Relation.Errors errors -> ErrorRows.bind(errors.input(), context);
        case Relation.Staged staged -> {
          context.requireUntracked("stages");
          yield StageRows.bind(staged, context).aliased(staged.alias());
        }
        case Relation.Directory directory ->
            FileTables.directory(directory, context).aliased(directory.alias());
        case Relation.Sample sample -> sample(sample, context);
        case Hierarchy tree -> HierarchyBinder.bind(tree, List.of(), null, context);
        case Pivot pivot -> new PivotBinder(pivot, context).bind();
        case Unpivot unpivot -> UnpivotBinder.bind(unpivot, context);
        case MatchRecognize clause -> new MatchBinder(clause, context).bind();
        case Relation.Unsupported unsupported ->
            throw SqlException.unsupported(unsupported.feature());
      };
    } catch (SqlException error) {
      return OpenRelations.unknown(error.at(relation.span()), qualifierOf(relation), context);
    }
  }

  private static List<String> qualifierOf(Relation relation) {
    Relation.Alias alias =
        switch (relation) {
          case Relation.Table table -> table.alias();
          case Relation.Derived derived -> derived.alias();
          case Relation.TableFunction function -> function.alias();
          case Relation.Staged staged -> staged.alias();
          default -> null;
        };
    if (alias != null) {
      return List.of(alias.name().text());
    }
    return relation instanceof Relation.Table table ? table.name().texts() : List.of();
  }

  private static BoundRelation sample(Relation.Sample sample, QueryContext context) {
    context.requireUntracked("SAMPLE");
    BoundRelation input = bind(sample.input(), context);
    Operand size =
        Coercions.cast(
            new ExpressionBinder(context, ColumnScope.EMPTY).bind(sample.size()), SqlType.FLOAT);
    Long seed = sample.seed() == null ? null : context.constant(sample.seed()).asLong("SEED");
    return new BoundRelation(
        new Sample(input.plan(), size, sample.rows(), seed),
        input.scope(),
        new RowSource.Pick(input.rows()));
  }

  private static BoundRelation join(Relation.Join join, QueryContext context) {
    JoinKind kind = join.kind();
    if (kind != JoinKind.CROSS && kind != JoinKind.INNER) {
      context.requireUntracked("joins of type '[" + kind + "_OUTER_JOIN]'");
    }
    BoundRelation left = having(bind(join.left(), context), join.using(), context);
    var lateral = new Correlation(new ExpressionBinder(context, left.scope()));
    boolean seesLeft =
        join.right() instanceof Relation.TableFunction
            || (join.right() instanceof Relation.Derived derived && derived.lateral());
    BoundRelation right =
        having(
            bind(join.right(), seesLeft ? context.within(lateral) : context),
            join.using(),
            context);
    ColumnScope scope = left.scope().followedBy(right.scope());
    var binder = new ExpressionBinder(context, scope);

    List<Conjunct> conditions = Conditions.split(join.on(), binder);
    List<Shared> shared = sharedColumns(join, left.scope(), right.scope());
    for (Shared column : shared) {
      conditions.add(
          Conditions.equality(
              binder.measured(() -> binder.field(column.left())),
              binder.measured(() -> binder.field(column.right())),
              context.binding()));
      context.binding().recorder().condition(conditions.getLast().test().term());
    }
    for (int i = 0; i < join.using().size(); i++) {
      binder.noteUse(shared.get(i).left(), join.using().get(i).span());
      binder.noteUse(shared.get(i).right(), join.using().get(i).span());
    }
    Plan plan;
    if (join.match() != null && lateral.uses() > 0) {
      throw ErrorCode.COMPILATION.error(
          "ASOF JOIN is not supported with a lateral table function or view.");
    } else if (join.match() != null) {
      plan = AsOfBinder.bind(join.match(), left, right, conditions, binder);
    } else if (lateral.uses() == 0) {
      plan = new Join(kind, left.asInput(), right.asInput(), conditions);
    } else if (kind == JoinKind.RIGHT || kind == JoinKind.FULL) {
      throw ErrorCode.COMPILATION.error(
          "A lateral view cannot be on the right of a " + kind + " join.");
    } else {
      var rowByRow =
          new LateralJoin(
              left.plan(),
              right.asInput(),
              lateral.cell(),
              conditions.stream().map(Conjunct::test).toList(),
              kind == JoinKind.LEFT);
      plan = UserFunctions.partitioned(rowByRow, join.right(), left.scope());
    }
    var rows = new RowSource.Join(kind, left.rows(), right.rows(), Conditions.termsOf(conditions));
    var joined = new BoundRelation(plan, scope, rows);
    return shared.isEmpty() ? joined : merge(joined, shared, kind);
  }

  private static BoundRelation having(
      BoundRelation side, List<Identifier> columns, QueryContext context) {
    return side.with(OpenRelations.having(side.scope(), List.of(), columns, context.binding()));
  }

  /** A column of USING or of a natural join, as each side has it in the joined row. */
  private record Shared(Field left, Field right) {}

  private static List<Shared> sharedColumns(
      Relation.Join join, ColumnScope left, ColumnScope right) {
    List<String> names =
        join.natural()
            ? left.visible().stream()
                .map(Field::name)
                .filter(name -> right.find(List.of(name)) != null)
                .toList()
            : join.using().stream().map(Identifier::text).toList();
    List<Shared> shared = new ArrayList<>();
    for (String name : names) {
      Field inLeft = left.find(List.of(name));
      Field inRight = right.find(List.of(name));
      if (inLeft == null || inRight == null) {
        throw ErrorCode.INVALID_IDENTIFIER
            .error("invalid identifier '" + name + "'")
            .withHint("USING needs a column that both sides have.");
      }
      shared.add(new Shared(inLeft, inRight.inSlot(left.width() + inRight.slot())));
    }
    return shared;
  }

  /** Lists each shared column once, and first. */
  private static BoundRelation merge(BoundRelation joined, List<Shared> shared, JoinKind kind) {
    ColumnScope scope = joined.scope();
    List<Operand> values =
        new ArrayList<>(
            IntStream.range(0, scope.width())
                .mapToObj(i -> Operand.slot(SqlType.NULL, i))
                .toList());
    List<Field> fields = new ArrayList<>();
    for (Shared column : shared) {
      Field kept = kind == JoinKind.RIGHT ? column.right() : column.left();
      if (kind == JoinKind.FULL) {
        Operand either =
            requireNonNull(Functions.scalar("COALESCE"))
                .bind(List.of(column.left().operand(), column.right().operand()));
        fields.add(
            Field.plain(List.of(), kept.name(), either.type(), values.size())
                .withTerm(
                    new Term.Choice(
                        List.of(column.left().term(), column.right().term()),
                        either.type(),
                        null)));
        values.add(either);
      } else {
        fields.add(
            Field.plain(List.of(), kept.name(), kept.type(), kept.slot()).withTerm(kept.term()));
      }
    }
    for (Field field : scope.fields()) {
      boolean isShared =
          shared.stream()
              .anyMatch(column -> column.left().equals(field) || column.right().equals(field));
      fields.add(isShared ? field.with(Field.Visibility.QUALIFIED_ONLY) : field);
    }
    return new BoundRelation(
        Project.of(joined.plan(), scope.width(), values),
        new ColumnScope(fields, values.size()),
        joined.rows());
  }
}
