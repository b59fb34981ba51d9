package dev.freshet.scenario.values;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.AnalysedStatement.Assignment;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.VariableIds;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.analysis.Term.Call;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Statement;
import dev.freshet.value.SqlType;
import java.util.List;

/**
 * Works out what a pipeline requires of its input values, so that generated values can satisfy it.
 */
public final class ValueNeeds {
  /**
   * A CASE with this many branches is taken to list all the valid values, with its ELSE only for
   * errors.
   */
  private static final int ARMS_OF_A_LOOKUP = 10;

  private final Origins origins;
  private final JoinKeys keys;

  public ValueNeeds(DesignAnalysis analysis) {
    var kinds = new RecordKinds(analysis);
    this.origins = new Origins(analysis, kinds);
    this.keys = new JoinKeys(origins, kinds);
    analysis.statements().stream()
        .flatMap(statement -> statement.byTarget().stream())
        .forEach(this::read);
    keys.assign();
  }

  public static ValueNeeds of(Design design) {
    return design.derived(ValueNeeds.class, same -> new ValueNeeds(DesignAnalysis.of(same)));
  }

  /** What is required of a column. For an external table, the records are its column VALUE. */
  public Need of(ObjectId table, String column) {
    return origins.roots().getOrDefault(new ColumnId(table, column), new Need());
  }

  /**
   * What a statement requires of a field of its files: {@code $1}, or a field that is matched by
   * name.
   */
  public Need ofField(Statement reader, String field) {
    return origins.roots().getOrDefault(new Origins.FileField(reader.span(), field), new Need());
  }

  /** Whether a MERGE matches rows by a column, or by a copy of it. */
  public boolean isMergeKey(ObjectId table, String column) {
    return keys.isMergedOn(of(table, column));
  }

  /** How many kinds of record the pipeline tells apart among the rows of a table. */
  public int kindsOfRecordIn(ObjectId table) {
    return keys.kindsIn(table);
  }

  private void read(AnalysedStatement statement) {
    Analysis analysis = statement.analysis();
    var filters = new Filters(origins, statement);
    // A DELETE's condition is not a filter that generated rows should pass.
    boolean keepsRows = !(statement.statement() instanceof Dml.Delete);
    for (Term condition : analysis.conditions()) {
      convert(new InputConversions.Conversion(condition, SqlType.BOOLEAN), statement);
      filters.meet(condition, true, keepsRows && !(statement.statement() instanceof Dml.Update));
    }
    for (Term part : Term.partsOf(analysis.roots())) {
      if (part instanceof Call call) {
        read(call, statement, filters);
      } else if (part instanceof Term.Choice choice) {
        InputConversions.alike(choice.inputs())
            .forEach(conversion -> convert(conversion, statement));
      }
    }
    statement.assignments().forEach(assignment -> store(assignment, statement));
    keys.read(statement);
  }

  private void read(Call call, AnalysedStatement statement, Filters filters) {
    InputConversions.in(call).forEach(conversion -> convert(conversion, statement));
    // Looking up a term's origins also creates a Need for each path that it reads.
    var _ = origins.of(call, statement);
    List<Term> inputs = call.inputs();
    if (Filters.isTest(call)) {
      filters.meet(call, true, false);
    } else if (call.function().equals(Call.CASE_OF) || call.function().equals("DECODE")) {
      for (int i = 1; i < inputs.size() - 1; i += 2) {
        filters.meet(
            Call.of("EQUAL", List.of(inputs.getFirst(), inputs.get(i)), SqlType.BOOLEAN),
            true,
            false);
      }
      if (inputs.size() > 2 * ARMS_OF_A_LOOKUP) {
        origins
            .of(inputs.getFirst(), statement)
            .places()
            .keySet()
            .forEach(need -> need.isLookedUp = true);
      }
    } else if (call.function().equals("CONVERT_TIMEZONE")) {
      for (Term zone : inputs.subList(0, inputs.size() - 1)) {
        origins
            .of(zone, statement)
            .places()
            .keySet()
            .forEach(need -> {
              need.words.clear();
              need.words.add("'UTC'");
              need.takesOnlyItsWords = true;
            });
      }
    } else if (call.function().startsWith("TRY_") && !inputs.isEmpty()) {
      asItIs(inputs.getFirst(), statement).forEach(need -> need.mustBeText = true);
    } else if (call.function().matches("GET(_PATH|_IGNORE_CASE)?|FLATTEN\\..*")) {
      asItIs(inputs.getFirst(), statement).forEach(need -> need.isReadByPath = true);
    }
  }

  /** The columns that a value is a plain copy of, within its statement. */
  private List<Need> asItIs(Term value, AnalysedStatement statement) {
    if (value instanceof Call) {
      return List.of();
    }
    return value.inputs().isEmpty()
        ? origins.of(value, statement).places().keySet().stream().limit(1).toList()
        : value.inputs().stream().flatMap(input -> asItIs(input, statement).stream()).toList();
  }

  private void store(Assignment assignment, AnalysedStatement statement) {
    String name = assignment.target().name();
    Origins.Found found = origins.of(assignment.value(), statement);
    if (!VariableIds.isVariable(assignment.target())) {
      found.places().keySet().forEach(need -> need.goesInto(name));
    }
    for (CatalogObject table : statement.analysis().targets()) {
      if (table.holdsRows() && ObjectId.of(table).equals(assignment.target().object())) {
        table
            .table()
            .column(name)
            .ifPresent(column -> {
              convert(
                  new InputConversions.Conversion(assignment.value(), column.type()), statement);
              found.places().keySet().forEach(need -> need.isRequired |= column.notNull());
            });
      }
    }
  }

  private void convert(InputConversions.Conversion conversion, AnalysedStatement statement) {
    origins
        .of(conversion.input(), statement)
        .places()
        .forEach((need, direct) -> need.convertsTo(conversion.type(), conversion.format(), direct));
  }
}
