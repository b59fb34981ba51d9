package dev.freshet.design.analysis;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One simple statement, not a block or a loop, with its analysis.
 *
 * @param runner the task or alert that runs it, or else its owner
 * @param owner the object whose text holds it or builds it
 * @param scope where its names are looked up
 * @param assignments what it gives to columns and to variables
 * @param built whether the text was put together at run time
 */
public record AnalysedStatement(
    ObjectId runner,
    ObjectId owner,
    Scope scope,
    Statement statement,
    Analysis analysis,
    List<Assignment> assignments,
    boolean built) {
  /**
   * A value that goes into a column, or into a variable under the name that {@link VariableIds}
   * has.
   */
  public record Assignment(ColumnId target, Term value, RowSource rows) {
    /** One of a single value. */
    Assignment(ColumnId target, Term value) {
      this(target, value, RowSource.made());
    }
  }

  /** What runs the statements that come from outside the design. */
  static final ObjectId SETUP = ObjectId.of(ObjectKind.ACCOUNT, List.of("SETUP"));

  public boolean isOfSetup() {
    return runner.equals(SETUP);
  }

  /** One statement for each INTO of a multi-table INSERT. Any other stays whole. */
  public List<AnalysedStatement> byTarget() {
    if (!(statement instanceof Dml.MultiInsert)) {
      return List.of(this);
    }
    return analysis.writes().stream()
        .filter(write -> write.action() == Analysis.Action.INSERT)
        .map(analysis::only)
        .map(part ->
            new AnalysedStatement(
                runner,
                owner,
                scope,
                statement,
                part,
                StatementAnalyzer.assignmentsOf(part),
                built))
        .toList();
  }

  /** The column or the variable that a term reads directly, if it is one. */
  public Optional<ColumnId> placeOf(Term term) {
    return switch (term) {
      case Term.Column column -> Optional.of(column.id());
      case Term.Variable variable -> Optional.of(VariableIds.of(owner, variable.name()));
      case Term.Call call when call.function().equals(VariableIds.GET_TASK_RESULT) ->
          Optional.of(VariableIds.TASK_RESULT);
      default -> Optional.empty();
    };
  }

  /** The columns and variables that a value is computed from, through views. */
  public List<ColumnId> sourcesOf(Term value) {
    return value.parts().stream().flatMap(part -> placeOf(part).stream()).distinct().toList();
  }

  /** The tables that it uses, but that nothing had defined at that point. */
  public List<ObjectId> openTables() {
    return Stream.concat(
            analysis.reads().stream().map(Analysis.Read::object), analysis.targets().stream())
        .filter(DraftAccount::isOpen)
        .map(ObjectId::of)
        .distinct()
        .toList();
  }
}
