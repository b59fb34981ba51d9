package dev.freshet.check.model;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.PartialEvaluator;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Relation;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One kind of row of a stream, on its way through a statement. */
public final class ChangeRow {

  private final BodyStep step;
  private final ObjectId stream;
  private final StreamRow kind;

  /** For each union that the row came through, 0 if by its left side and 1 if by its right. */
  private final Map<RowSource.Union, Integer> sides;

  private final PartialEvaluator evaluator = new PartialEvaluator(this::known);

  private ChangeRow(
      BodyStep step, ObjectId stream, StreamRow kind, Map<RowSource.Union, Integer> sides) {
    this.step = step;
    this.stream = stream;
    this.kind = kind;
    this.sides = sides;
  }

  /**
   * The rows that surely reach an INSERT or a MERGE for one change, one to one. There are none if
   * it is filtered out, and none if the query groups or picks rows, since then the text cannot
   * tell.
   */
  public static List<ChangeRow> reaching(BodyStep step, ObjectId stream, StreamRow kind) {
    Analysis.Input input = step.analysis().input();
    return input == null
        ? List.of()
        : new ChangeRow(step, stream, kind, Map.of()).from(input.rows());
  }

  /** Whether any of some values is computed from a stream's METADATA$ACTION. */
  public static boolean usesAction(Collection<Term> values) {
    return Term.partsOf(values).stream()
        .anyMatch(part ->
            part instanceof Term.Column column && column.id().name().equals(StreamRow.ACTION));
  }

  /** Whether conditions let it pass, given suitable data. One too clever to follow does not. */
  public boolean passes(List<Term> conditions) {
    return conditions.stream()
        .allMatch(condition ->
            evaluator.isTrue(condition)
                || (!evaluator.isFalse(condition)
                    && condition.parts().stream().noneMatch(this::hidesATest)));
  }

  /** Whether a value is computed from a column that tells the kind of change. */
  public boolean isDrawnOnBy(Term value) {
    return value.parts().stream()
        .anyMatch(part -> part instanceof Term.Column && known(part) != null);
  }

  private boolean hidesATest(Term part) {
    return step.isSubquery(part)
        || (part instanceof Term.Call call
            && (call.kind() == Term.Kind.WINDOW
                || (!isLogical(call) && evaluator.value(call) == null && isDrawnOnBy(call))));
  }

  private static boolean isLogical(Term.Call call) {
    return Set.of("AND", "OR", Term.Call.NOT).contains(call.function());
  }

  private @Nullable Object known(Term term) {
    return switch (term) {
      case Term.Column(ColumnId id, _, _) when isTheStream(id.object()) -> kind.valueIn(id.name());
      case Term.Choice(List<Term> inputs, _, RowSource.Union union)
          when union != null && sides.containsKey(union) ->
          evaluator.value(inputs.get(sides.get(union)));
      default -> null;
    };
  }

  private List<ChangeRow> from(RowSource rows) {
    return switch (rows) {
      case RowSource.Scan scan when isTheStream(scan.object()) -> List.of(this);
      case RowSource.Filter filter -> passing(from(filter.input()), filter.conditions());
      case RowSource.Join join when isLookup(join.right()) -> joined(join, join.left());
      case RowSource.Join join when isLookup(join.left()) -> joined(join, join.right());
      case RowSource.Union union ->
          Stream.concat(
                  by(union, 0).from(union.left()).stream(),
                  by(union, 1).from(union.right()).stream())
              .toList();
      default -> List.of();
    };
  }

  private ChangeRow by(RowSource.Union union, int side) {
    Map<RowSource.Union, Integer> more = new IdentityHashMap<>(sides);
    more.put(union, side);
    return new ChangeRow(step, stream, kind, more);
  }

  private List<ChangeRow> joined(RowSource.Join join, RowSource side) {
    return passing(
        from(side), join.kind() == Relation.JoinKind.INNER ? join.conditions() : List.of());
  }

  private static List<ChangeRow> passing(List<ChangeRow> rows, List<Term> conditions) {
    return rows.stream().filter(row -> row.passes(conditions)).toList();
  }

  /** Whether the other side of a join has nothing to do with the stream or with its source. */
  private boolean isLookup(RowSource side) {
    Set<ObjectId> sources = step.inventory().under(stream);
    return side.parts().stream()
        .noneMatch(part ->
            part instanceof RowSource.Scan(ObjectId object)
                && (isTheStream(object) || sources.contains(object)));
  }

  private boolean isTheStream(ObjectId object) {
    return step.inventory().relation(object).equals(stream);
  }
}
