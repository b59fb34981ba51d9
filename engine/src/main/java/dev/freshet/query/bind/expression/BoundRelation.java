package dev.freshet.query.bind.expression;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.plan.Plan;
import dev.freshet.query.plan.join.Join;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan, the columns of its rows, and where those rows come from. */
public record BoundRelation(Plan plan, ColumnScope scope, RowSource rows) {
  public BoundRelation(Plan plan, ColumnScope scope) {
    this(plan, scope, RowSource.made());
  }

  public Join.Input asInput() {
    return new Join.Input(plan, scope.width());
  }

  public BoundRelation with(ColumnScope other) {
    return new BoundRelation(plan, other, rows);
  }

  /** These rows as those of a table, a stream or a stage. */
  public BoundRelation asScanOf(ObjectId object) {
    return new BoundRelation(plan, scope.asColumnsOf(object), new RowSource.Scan(object));
  }

  public BoundRelation aliased(Relation.@Nullable Alias alias) {
    if (alias == null) {
      return this;
    }
    return with(
        scope.renamed(
            List.of(alias.name().text()), alias.columns().stream().map(Identifier::text).toList()));
  }
}
