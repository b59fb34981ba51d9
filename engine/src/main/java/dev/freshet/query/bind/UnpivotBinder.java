package dev.freshet.query.bind;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.expression.BoundRelation;
import dev.freshet.query.bind.expression.ExpressionBinder;
import dev.freshet.query.bind.expression.QueryContext;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.ColumnsToRows;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.query.scope.Field;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Unpivot;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.util.ArrayList;
import java.util.List;

/** Binds UNPIVOT, which makes a row of each listed column of each row. */
final class UnpivotBinder {
  private UnpivotBinder() {}

  static BoundRelation bind(Unpivot unpivot, QueryContext context) {
    context.requireUntracked(unpivot.keyword());
    BoundRelation input = RelationBinder.bind(unpivot.input(), context);
    var binder = new ExpressionBinder(context, input.scope());
    List<Field> kept = new ArrayList<>(input.scope().visible());
    List<String> labels = new ArrayList<>();
    List<Operand> listed = new ArrayList<>();
    for (Query.Item item : unpivot.columns()) {
      Name name = ((Expr.Column) item.expr()).name();
      Operand value = binder.bind(item.expr());
      requireSameKind(value, listed, name);
      listed.add(value);
      kept.remove(input.scope().find(context.name(name)));
      labels.add(item.alias() == null ? context.name(name).getLast() : item.alias().text());
    }
    List<Operand> values = Coercions.unify(listed);
    List<Field> fields = new ArrayList<>();
    kept.forEach(field -> fields.add(field.inSlot(fields.size())));
    List<String> qualifier = input.scope().sharedQualifier();
    SqlType labelType = labels.stream().map(Types::of).reduce(SqlType.NULL, Types::common);
    fields.add(
        Field.plain(qualifier, unpivot.name().text(), labelType, fields.size())
            .withTerm(
                new Term.Choice(
                    labels.stream()
                        .<Term>map(label -> new Term.Constant(label, labelType))
                        .toList(),
                    labelType,
                    null)));
    SqlType type = values.getFirst().type();
    fields.add(
        Field.plain(qualifier, unpivot.value().text(), type, fields.size())
            .withTerm(new Term.Choice(listed.stream().map(Operand::term).toList(), type, null)));
    Plan plan =
        new ColumnsToRows(
            input.plan(),
            kept.stream().map(Field::operand).toList(),
            labels,
            values,
            unpivot.includeNulls());
    return new BoundRelation(
            plan,
            new ColumnScope(fields, fields.size()),
            new RowSource.Other(List.of(input.rows())))
        .aliased(unpivot.alias());
  }

  private static void requireSameKind(Operand value, List<Operand> earlier, Name name) {
    SqlType.Kind kind = value.type().kind();
    for (Operand other : earlier) {
      if (other.type().kind() != kind
          && kind != SqlType.Kind.NULL
          && other.type().kind() != SqlType.Kind.NULL) {
        throw ErrorCode.COMPILATION
            .at(
                name.span(),
                "The type of column '"
                    + name.last()
                    + "' conflicts with the type of other columns in the UNPIVOT list.")
            .withHint("Cast them to one type in a subquery.");
      }
    }
  }
}
