package dev.freshet.design.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.scripting.Frame;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.AnalysedStatement.Assignment;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Analyzer;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.JavaScript;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyses every statement of a body, on every branch and through calls, without running any. */
public final class BodyWalker {
  private static final List<String> BUILT_IN_VARIABLES =
      List.of(
          "SQLROWCOUNT",
          "SQLFOUND",
          "SQLNOTFOUND",
          "ACTIVITY_COUNT",
          "SQLID",
          "SQLERRM",
          "SQLSTATE",
          "SQLCODE");

  private final Function<Overloads.Match, Optional<DesignObject>> callees;
  private final Consumer<Span> progress;
  private final Session session;
  private final ObjectId runner;
  private final Scope start;
  private final List<AnalysedStatement> found = new ArrayList<>();
  private final SequencedSet<ObjectId> called = new LinkedHashSet<>();
  private boolean buildsSql;

  /**
   * The names that are visible at a place in a body.
   *
   * @param rows the columns of each cursor and RESULTSET
   * @param queries the query of each, or nothing if it has several or one that is built
   */
  private record Names(
      ObjectId owner,
      Map<String, TypedValue> variables,
      Map<String, List<Analysis.Output>> rows,
      Map<String, Optional<Query>> queries) {
    Names(ObjectId owner) {
      this(owner, new HashMap<>(), new HashMap<>(), new HashMap<>());
    }

    void noteQuery(Identifier name, Optional<Query> query) {
      queries.merge(name.text(), query, (_, _) -> Optional.empty());
    }

    Optional<Query> queryOf(Identifier name) {
      return queries.getOrDefault(name.text(), Optional.empty());
    }

    Names inner() {
      return new Names(owner, new HashMap<>(variables), rows, queries);
    }

    Assignment giving(String variable, Term value) {
      return new Assignment(VariableIds.of(owner, variable), value);
    }
  }

  private BodyWalker(
      Session session,
      ObjectId runner,
      Scope start,
      Function<Overloads.Match, Optional<DesignObject>> callees,
      Consumer<Span> progress) {
    this.session = session;
    this.runner = runner;
    this.start = start;
    this.callees = callees;
    this.progress = progress;
  }

  /** A walker that follows calls into the design's procedures. */
  static BodyWalker throughCalls(Design design, Session session, DesignObject runner) {
    return new BodyWalker(
        session, runner.id(), runner.scope(), match -> Calls.in(design, match), _ -> {});
  }

  /**
   * A walker that stays within one body, and reports the place of each statement before binding it.
   */
  public static BodyWalker withoutCalls(
      Session session, ObjectId owner, Scope scope, Consumer<Span> progress) {
    return new BodyWalker(session, owner, scope, _ -> Optional.empty(), progress);
  }

  public List<AnalysedStatement> found() {
    return found;
  }

  SequencedSet<ObjectId> called() {
    return called;
  }

  /** Whether it met SQL, or a name, that is put together at run time. */
  boolean buildsSql() {
    return buildsSql;
  }

  /** Walks a statement, or what the definition of a routine, an alert, a task or a pipe runs. */
  public void walk(Statement statement) {
    var names = new Names(runner);
    switch (statement) {
      case Create.Routine routine -> routine(routine, names);
      case Create.Alert alert -> {
        statement(alert.condition(), names);
        statement(alert.action(), names);
      }
      case Create.Graph graph -> {
        if (graph.when() != null) {
          expressions(graph, List.of(graph.when().value()), names, _ -> List.of());
        }
      }
      case Create.Task task -> {
        if (task.when() != null) {
          expressions(task, List.of(task.when().value()), names, _ -> List.of());
        }
        statement(task.body(), names);
      }
      case Create.Pipe pipe -> statement(pipe.copy(), names);
      default -> statement(statement, names);
    }
  }

  public void walk(Expr condition) {
    expressions(
        new Script.Return(condition, condition.span()),
        List.of(condition),
        new Names(runner),
        _ -> List.of());
  }

  private void routine(Create.Routine routine, Names names) {
    routine
        .parameters()
        .forEach(parameter -> declare(parameter.name().text(), parameter.type(), names));
    if (routine.body() != null) {
      statement(routine.body(), names);
    } else if (routine.javaScript() != null) {
      buildsSql = true;
      // A run may not come to every statement. One with gaps makes sense only once it is built.
      for (JavaScript.Literal literal : routine.javaScript().literals()) {
        if (literal.statement() != null && literal.pieces().size() == 1) {
          statement(literal.statement(), numbered(literal.statement(), new Names(names.owner())));
        }
      }
    } else {
      unseen(
          routine,
          "the " + routine.language() + " procedure " + names.owner(),
          routine.header().name().span(),
          names);
    }
  }

  /**
   * Code that Freshet cannot run may read and write anything, so it is recorded as an error of the
   * analysis.
   */
  private void unseen(Statement statement, String feature, Span place, Names names) {
    note(statement, Analysis.failed(SqlException.unsupported(feature).at(place)), List.of(), names);
  }

  private void statement(Statement statement, Names names) {
    progress.accept(statement.span());
    switch (statement) {
      case Script script -> script(script, names);
      case Command.Call call -> call(call, call.into(), names);
      case Command.ExecuteImmediate immediate -> immediate(immediate, names);
      case Command.SetVariables set ->
          expressions(
              set,
              List.of(set.value()),
              names,
              values ->
                  set.names().stream()
                      .map(name -> names.giving("$" + name.text(), values.getFirst()))
                      .toList());
      case Statement.Unsupported other when !other.harmless() ->
          unseen(other, other.feature(), other.span(), names);
      case Command.AnonymousCall _ -> buildsSql = true;
      case Command.Pipe pipe -> pipe.statements().forEach(stage -> statement(stage, names));
      default -> data(statement, names);
    }
  }

  private List<Analysis.Output> data(Statement statement, Names names) {
    buildsSql |= namesAtRunTime(statement);
    Optional<Analysis> analysis = seeing(names, () -> StatementAnalyzer.of(statement, session));
    analysis.ifPresent(done -> {
      List<Assignment> assignments = new ArrayList<>(StatementAnalyzer.assignmentsOf(done));
      assignments.addAll(into(intoOf(statement), done.outputs(), names));
      note(statement, done, assignments, names);
    });
    define(statement, analysis, names);
    return analysis.map(Analysis::outputs).orElse(List.of());
  }

  /** Whether a table is named by a value, as through IDENTIFIER. */
  public static boolean namesAtRunTime(Statement statement) {
    return Stream.of(
            Trees.tablesRead(statement).stream().map(Relation.Table::name),
            Trees.tablesWritten(statement).stream(),
            statement instanceof Create create
                ? Stream.of(create.header().name())
                : Stream.<Name>empty())
        .flatMap(each -> each)
        .anyMatch(name -> name.computed() != null);
  }

  /** Creates the objects that a body creates, so that the statements after it can be bound. */
  private void define(Statement statement, Optional<Analysis> analysis, Names names) {
    try {
      switch (statement) {
        case Create.Table table when table.query() != null && analysis.isPresent() ->
            DraftAccount.createEmpty(table, analysis.get(), session);
        case Create create
            when create.header().kind().livesInSchema() && !(create instanceof Create.Task) ->
            seeing(names, () -> session.execute(create));
        case Ddl.Alter alter when alter.target().kind() == ObjectKind.TABLE ->
            session.execute(alter);
        case Ddl.Drop _, Command.Use _ -> session.execute(statement);
        default -> {}
      }
    } catch (SqlException _) {
      // What follows is then bound to an open table, or to the one that was there.
    }
  }

  private static List<Identifier> intoOf(Statement statement) {
    return switch (statement) {
      case Query.Select select -> select.into();
      case Query.With with -> intoOf(with.body());
      default -> List.of();
    };
  }

  private static List<Assignment> into(
      List<Identifier> variables, List<Analysis.Output> row, Names names) {
    return IntStream.range(0, Math.min(variables.size(), row.size()))
        .mapToObj(i -> names.giving(variables.get(i).text(), row.get(i).value()))
        .toList();
  }

  private void immediate(Command.ExecuteImmediate immediate, Names names) {
    List<Expr> values =
        Stream.concat(Stream.of(immediate.text()), immediate.using().stream()).toList();
    expressions(
        immediate,
        values,
        names,
        terms ->
            IntStream.range(1, terms.size())
                .mapToObj(i -> names.giving(String.valueOf(i), terms.get(i)))
                .toList());
    if (immediate.parsed() == null) {
      buildsSql = true;
    } else {
      statement(immediate.parsed(), numbered(immediate.parsed(), new Names(names.owner())));
    }
  }

  private void call(Command.Call command, @Nullable Identifier into, Names names) {
    Expr.Call call = command.call();
    if (call.function().last().startsWith("SYSTEM$")) {
      expressions(command, List.of(call), names, _ -> List.of());
      return;
    }
    List<Expr> arguments = call.arguments().stream().map(Expr.Argument::value).toList();
    Optional<DesignObject> callee = calleeOf(command, names);
    expressions(
        command,
        arguments,
        names,
        values ->
            callee
                .map(procedure -> passing(call, values, procedure, into, names))
                .orElse(List.of()));
    if (callee.isPresent()
        && callee.get().definition() instanceof Create.Routine routine
        && called.add(callee.get().id())) {
      NameContext callers = session.context();
      Scope inside = callee.get().innerScope();
      session.use(
          routine.callersRights() ? callers : callers.in(inside.database(), inside.schema()));
      routine(routine, new Names(callee.get().id()));
      session.use(callers);
    }
  }

  private Optional<DesignObject> calleeOf(Command.Call command, Names names) {
    try {
      return seeing(names, () -> Calls.match(command.call(), session)).flatMap(callees);
    } catch (SqlException error) {
      note(command, Analysis.failed(error), List.of(), names);
      return Optional.empty();
    }
  }

  /** The values that go into a procedure's parameters, and those that come back. */
  private static List<Assignment> passing(
      Expr.Call call,
      List<Term> values,
      DesignObject procedure,
      @Nullable Identifier into,
      Names names) {
    List<Create.Parameter> parameters = ((Create.Routine) procedure.definition()).parameters();
    List<Assignment> passed = new ArrayList<>();
    for (int i = 0; i < Math.min(values.size(), parameters.size()); i++) {
      Expr.Argument argument = call.arguments().get(i);
      ColumnId parameter =
          VariableIds.of(
              procedure.id(), requireNonNullElse(argument.name(), parameters.get(i).name()).text());
      passed.add(new Assignment(parameter, values.get(i)));
      if (parameters.get(i).out() && argument.value() instanceof Expr.Bind out) {
        passed.add(names.giving(out.name(), new Term.Column(parameter, SqlType.NULL)));
      }
    }
    if (into != null) {
      passed.add(
          names.giving(
              into.text(), new Term.Column(VariableIds.resultOf(procedure.id()), SqlType.NULL)));
    }
    return passed;
  }

  private void script(Script script, Names names) {
    switch (script) {
      case Script.Block block -> {
        Names inner = names.inner();
        BUILT_IN_VARIABLES.forEach(name -> inner.variables().putIfAbsent(name, TypedValue.NULL));
        Trees.nested(block).forEach(each -> statement(each, inner));
      }
      case Script.DeclareVariable variable -> {
        assign(variable, variable.name(), variable.value(), names);
        declare(variable.name().text(), variable.type(), names);
      }
      case Script.Assign assign -> assign(assign, assign.name(), assign.value(), names);
      case Script.DeclareCursor cursor -> {
        Query query = cursor.query();
        names.noteQuery(
            cursor.name(),
            query != null ? Optional.of(query) : names.queryOf(requireNonNull(cursor.resultSet())));
        names
            .rows()
            .put(
                cursor.name().text(),
                query != null
                    ? data(query, numbered(cursor, names.inner()))
                    : rowsOf(requireNonNull(cursor.resultSet()), names));
      }
      case Script.DeclareResultSet set -> {
        assign(
            set,
            set.name(),
            set.statement() == null ? null : new Script.Executed(set.statement()),
            names);
        declare(set.name().text(), null, names);
      }
      case Script.Declaration other -> declare(other.name().text(), null, names);
      case Script.ForRows loop -> forRows(loop, names.inner());
      case Script.Fetch fetch ->
          expressions(
              fetch,
              List.of(),
              names,
              _ -> into(fetch.into(), rowsOf(fetch.cursor(), names), names));
      case Script.Return(Expr value, _) when value != null ->
          expressions(
              script,
              List.of(value),
              names,
              values ->
                  List.of(new Assignment(VariableIds.resultOf(names.owner()), values.getFirst())));
      default -> {
        Names inner = names.inner();
        if (script instanceof Script.ForRange range) {
          inner.variables().put(range.counter().text(), TypedValue.integer(null));
        }
        expressions(script, outermost(Trees.expressions(script)), inner, _ -> List.of());
        Trees.nested(script).forEach(each -> statement(each, inner));
      }
    }
  }

  private void assign(Script script, Identifier name, Script.@Nullable Value value, Names names) {
    if (value != null) {
      names.noteQuery(
          name,
          switch (value) {
            case Script.Executed(Query query) -> Optional.of(query);
            case Script.Computed(Expr.Subquery rows) -> Optional.of(rows.query());
            default -> Optional.empty();
          });
    }
    switch (value) {
      case null -> {}
      case Script.Executed(Command.Call call) -> call(call, name, names);
      case Script.Executed(Query query) -> names.rows().put(name.text(), data(query, names));
      case Script.Executed executed -> statement(executed.statement(), names);
      case Script.Computed(Expr.Subquery rows) -> {
        List<Analysis.Output> columns = data(rows.query(), names);
        names.rows().put(name.text(), columns);
        expressions(script, List.of(), names, _ -> into(List.of(name), columns, names));
      }
      case Script.Computed computed ->
          expressions(
              script,
              List.of(computed.expr()),
              names,
              values -> List.of(names.giving(name.text(), values.getFirst())));
    }
  }

  private void forRows(Script.ForRows loop, Names names) {
    Identifier source = loop.sourceName();
    if (source == null
        || (!names.rows().containsKey(source.text())
            && names.variables().containsKey(source.text()))) {
      expressions(
          loop,
          List.of(loop.source()),
          names,
          values -> List.of(names.giving(loop.row().text(), values.getFirst())));
      names.variables().put(loop.row().text(), new TypedValue(SqlType.VARIANT, null));
    }
    if (source != null) {
      fields(loop, source, names);
      names
          .queryOf(source)
          .flatMap(query -> CursorFields.of(loop, query, rowsOf(source, names)))
          .ifPresent(fields -> note(loop, fields, List.of(), names));
    }
    loop.body().forEach(each -> statement(each, names));
  }

  /** A loop's row has whatever fields the text names, since its query may be built at run time. */
  private void fields(Script.ForRows loop, Identifier source, Names names) {
    String prefix = loop.row().text() + ".";
    expressionsIn(loop)
        .flatMap(expr ->
            expr instanceof Expr.Column column
                ? Stream.of(column.name().toString())
                : Stream.empty())
        .filter(name -> name.startsWith(prefix))
        .forEach(name -> declare(name, null, names));
    expressions(
        loop,
        List.of(),
        names,
        _ ->
            rowsOf(source, names).stream()
                .map(column -> names.giving(prefix + column.name(), column.value()))
                .toList());
  }

  private static List<Analysis.Output> rowsOf(Identifier source, Names names) {
    return names.rows().getOrDefault(source.text(), List.of());
  }

  private void declare(String name, @Nullable TypeName type, Names names) {
    try {
      names
          .variables()
          .put(name, type == null ? TypedValue.NULL : new TypedValue(Overloads.typeOf(type), null));
    } catch (SqlException error) {
      names.variables().put(name, TypedValue.NULL);
      Span place = requireNonNull(type).span();
      note(new Script.Return(null, place), Analysis.failed(error.at(place)), List.of(), names);
    }
  }

  /** With the values that USING gives to {@code ?} and {@code :1}. */
  private Names numbered(Statement statement, Names names) {
    expressionsIn(statement)
        .forEach(expr -> {
          if (expr instanceof Expr.Bind(String name, _) && name.matches("\\d+")) {
            declare(name, null, names);
          }
        });
    return names;
  }

  private static Stream<Expr> expressionsIn(Statement statement) {
    return Trees.walk(statement).stream().flatMap(each -> Trees.expressions(each).stream());
  }

  private static List<Expr> outermost(List<Expr> expressions) {
    List<Expr> outermost = new ArrayList<>();
    for (Expr expr : expressions) {
      if (outermost.isEmpty() || expr.span().start() >= outermost.getLast().span().end()) {
        outermost.add(expr);
      }
    }
    return outermost;
  }

  /** Analyses the expressions of a statement that is no query, and notes where their values go. */
  private void expressions(
      Statement statement,
      List<Expr> values,
      Names names,
      Function<List<Term>, List<Assignment>> giving) {
    List<Analysis> parts =
        values.stream().map(value -> seeing(names, () -> Analyzer.of(value, session))).toList();
    Analysis all = parts.stream().reduce(Analysis::and).orElseGet(Analysis::empty);
    List<Assignment> assignments = new ArrayList<>(StatementAnalyzer.assignmentsOf(all));
    assignments.addAll(
        giving.apply(
            parts.stream()
                .map(part ->
                    part.outputs().isEmpty()
                        ? new Term.Unknown(SqlType.NULL)
                        : part.outputs().getFirst().value())
                .toList()));
    if (!parts.isEmpty() || !assignments.isEmpty()) {
      note(statement, all, assignments, names);
    }
  }

  private void note(
      Statement statement, Analysis analysis, List<Assignment> assignments, Names names) {
    Scope scope = StatementAnalyzer.scopeOf(session, start);
    found.add(
        new AnalysedStatement(
            runner, names.owner(), scope, statement, analysis, assignments, false));
  }

  private <T> T seeing(Names names, Supplier<T> work) {
    return session.seeing(Frame.of(names.variables()), work);
  }
}
