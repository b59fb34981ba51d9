package dev.freshet.account.javascript;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TableHandler;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Create;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The object that a table function's body makes, with its processRow, initialize and finalize. */
final class JavaScriptTable implements TableHandler {
  private final Program program;
  private final ScriptContext sandbox;
  private final ScriptHost surroundings;
  private final ToJavaScript values;
  private final List<String> parameters;
  private final List<Result.Heading> columns;
  private final Value handler;
  private final Value rowWriter;
  private List<@Nullable Object[]> written = new ArrayList<>();

  JavaScriptTable(Program program, ScriptContext sandbox, ScriptHost surroundings) {
    this.program = program;
    this.sandbox = sandbox;
    this.surroundings = surroundings;
    this.values = new ToJavaScript(sandbox);
    this.parameters =
        program.tree().parameters().stream().map(parameter -> parameter.name().text()).toList();
    this.columns = Overloads.tableOf(program.tree());
    this.handler = perform(() -> sandbox.functionOf(program).execute());
    this.rowWriter =
        perform(
            () -> values.object(List.of("writeRow"), List.of(ScriptContext.callback(this::write))));
    if (!perform(() -> handler.canInvokeMember("processRow"))) {
      throw ErrorCode.JAVASCRIPT.at(
          program.body().code().firstLine().origin(),
          "JavaScript execution error: the body of "
              + program.name()
              + " must be an object with a processRow function.");
    }
  }

  @Override
  public void initialize(Map<String, TypedValue> constants) {
    perform(() -> invoke("initialize", argumentInfo(constants)));
  }

  private Value argumentInfo(Map<String, TypedValue> constants) {
    List<Object> described = new ArrayList<>();
    for (Create.Parameter parameter : program.tree().parameters()) {
      TypedValue constant = constants.get(parameter.name().text());
      described.add(
          values.object(
              List.of("type", "isConst", "constValue"),
              List.of(
                  parameter.type().name(),
                  constant != null,
                  values.argument(requireNonNullElse(constant, TypedValue.NULL)))));
    }
    return values.object(parameters, described);
  }

  @Override
  public List<@Nullable Object[]> process(List<TypedValue> arguments) {
    return perform(() ->
        invoke(
            "processRow",
            values.object(parameters, arguments.stream().map(values::argument).toList()),
            rowWriter));
  }

  @Override
  public List<@Nullable Object[]> finish() {
    return perform(() -> invoke("finalize", rowWriter));
  }

  private List<@Nullable Object[]> invoke(String callback, Value... arguments) {
    written = new ArrayList<>();
    if (handler.canInvokeMember(callback)) {
      Value context = values.object(List.of(), List.of());
      handler.invokeMember(
          callback, Stream.concat(Stream.of(arguments), Stream.of(context)).toArray());
    }
    return written;
  }

  private Value write(Value[] given) {
    var from = new FromJavaScript(sandbox);
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      Result.Heading column = columns.get(i);
      if (given.length > 0 && given[0].hasMember(column.name())) {
        row[i] = from.as(column.type(), given[0].getMember(column.name()));
      }
    }
    written.add(row);
    return sandbox.helper("undefined");
  }

  private <T> T perform(Supplier<T> work) {
    return new ScriptRun(program, surroundings, sandbox).perform(work);
  }
}
