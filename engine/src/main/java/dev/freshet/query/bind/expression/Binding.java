package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.AnalysisRecorder;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.storage.Transaction;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What binding one statement has found out, beside its plan. */
public final class Binding {
  private static final int MOST_PARTS = 2_000_000;

  private final Host host;
  private final List<Input> inputs = new ArrayList<>();
  private final Map<CatalogObject, ChangeStream> streams = new LinkedHashMap<>();
  private final AnalysisRecorder recorder = new AnalysisRecorder();
  private final Terms terms = new Terms(recorder);
  private final boolean tolerant;
  private int cellCount;
  private int parts;
  private boolean reusable = true;

  private boolean usesFiles;

  /** Counts the reads of rows that differ between two evaluations within one execution. */
  public int unstableReads;

  /** Counts the values that depend on more than their row, and so may differ in the next run. */
  public int unsteadyValues;

  /** Counts the UNION ALLs under streams, whose rows have a longer id. */
  public int trackedUnions;

  /** A system view or function that it reads, of which Freshet may not know every column. */
  public @Nullable String systemView;

  /** A variable that the plan reads. It was bound as being of one type. */
  public record Input(boolean ofSession, String name, SqlType type, Execution.Cell<Object> cell) {
    public @Nullable TypedValue valueIn(Host host) {
      return ofSession ? host.sessionVariable(name) : host.variable(name);
    }
  }

  /** It is tolerant only in the catalog of a draft. */
  public Binding(Host host) {
    this(host, host.names().catalog().draftOf() != null);
  }

  /**
   * A tolerant binding notes each error, and goes on with a value or a relation that is unknown.
   */
  public Binding(Host host, boolean tolerant) {
    this.host = host;
    this.tolerant = tolerant;
  }

  public AnalysisRecorder recorder() {
    return recorder;
  }

  public Terms terms() {
    return terms;
  }

  public boolean isTolerant() {
    return tolerant;
  }

  /** Throws the error, unless binding is tolerant. */
  public void tolerate(SqlException error) {
    if (!tolerant || parts > MOST_PARTS) {
      throw error;
    }
    recorder.error(error);
  }

  public Host host() {
    return host;
  }

  /**
   * An alias, a view or a function is bound at each use, so a chain of them can double each time.
   */
  void countPart() {
    host.clock().checkpoint();
    if (++parts > MOST_PARTS) {
      throw SqlException.unsupported(
              "a statement of more than "
                  + MOST_PARTS / 1_000_000
                  + " million parts, once its aliases, views and functions are written out")
          .withHint("Split it, and keep the results of its parts in tables.");
    }
  }

  public List<Input> inputs() {
    return inputs;
  }

  public List<ChangeStream> streams() {
    return List.copyOf(streams.values());
  }

  /** The tables, views and streams that the statement reads, however indirectly. */
  public Set<CatalogObject> objectsRead() {
    return recorder.reads().stream()
        .map(Analysis.Read::object)
        .filter(object -> object.kind() != ObjectKind.FUNCTION)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public int cellCount() {
    return cellCount;
  }

  /** False if the plan has a value built into it that may differ next time. */
  public boolean isReusable() {
    return reusable;
  }

  public <T> Execution.Cell<T> newCell() {
    return new Execution.Cell<>(cellCount++);
  }

  /** Notes a stage, whose options are built into the plan even where a variable gives them. */
  public void useFiles(List<Property> options) {
    usesFiles = true;
    if (options.stream().anyMatch(option -> mayVary(option.value()))) {
      markSingleUse();
    }
  }

  private static boolean mayVary(Property.Value value) {
    return switch (value) {
      case Property.Variable _ -> true;
      case Property.Word word -> word.name().computed() != null;
      case Property.Group group ->
          Stream.concat(group.items().stream(), group.properties().stream().map(Property::value))
              .anyMatch(Binding::mayVary);
      case Property.Text _, Property.Numeral _ -> false;
    };
  }

  public boolean usesFiles() {
    return usesFiles;
  }

  public void markSingleUse() {
    reusable = false;
  }

  public ChangeStream stream(CatalogObject object) {
    return streams.computeIfAbsent(
        object, _ -> new ChangeStream(host.names().catalog(), host.storage(), object));
  }

  Operand input(boolean ofSession, String name, TypedValue present) {
    Execution.Cell<Object> cell = newCell();
    unsteadyValues++;
    inputs.add(new Input(ofSession, name, present.type(), cell));
    return new Operand(
        present.type(),
        new VariableRead(cell, present),
        new Term.Variable((ofSession ? "$" : "") + name, present.type()));
  }

  /**
   * Binds a function. Some need certain arguments to be constants, which in Snowflake a variable
   * is, so one that refuses is asked again with the variables' present values.
   */
  <T> T withConstantsIfNeeded(List<Operand> arguments, Function<List<Operand>, T> function) {
    try {
      return function.apply(arguments);
    } catch (SqlException _) {
      markSingleUse();
      return function.apply(
          arguments.stream()
              .map(argument ->
                  argument.evaluator() instanceof VariableRead read
                      ? Operand.constant(argument.type(), read.whenBound().value())
                      : argument)
              .toList());
    }
  }

  private record VariableRead(Execution.Cell<Object> cell, TypedValue whenBound)
      implements Evaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row, Environment environment) {
      return Execution.of(environment).get(cell);
    }
  }

  /** An execution of what was bound, with the present values of its variables. */
  public static Execution start(
      List<Input> inputs, int cellCount, Host host, Transaction transaction) {
    var execution = new Execution(host, transaction, cellCount);
    for (Input input : inputs) {
      execution.set(input.cell(), requireNonNull(input.valueIn(host)).value());
    }
    return execution;
  }
}
