package dev.freshet.importing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.freshet.account.Account;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.DraftAccount;
import dev.freshet.design.analysis.DraftRun;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.fold.Activations;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.importing.script.Remark;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;

/**
 * Runs the procedures and blocks that the scripts call to set things up, in the account of a draft,
 * and puts the statements that they ran in their place. That finds the tasks which they make.
 */
final class SetUpCalls {
  /** Changes every part of the date and the time, and what is drawn at random. */
  private static final String ANOTHER_TIME =
      "CALL SYSTEM$WAIT(34650061); SELECT RANDOM(), UUID_STRING()";

  private final Spellings spellings;

  /** Whether each script goes on in the schema where the one before left off. */
  private final boolean oneSession;

  /** For each call, what it ran, between two marks that give the schema before and after it. */
  private final Map<ScriptStatement, List<Ran>> ran = new IdentityHashMap<>();

  /** For each call, the statements that it runs when it is made at another time. */
  private final Map<ScriptStatement, List<Ran>> ranLater = new IdentityHashMap<>();

  /** For each call, the queries that it ran and the calls that it made. */
  private final Map<ScriptStatement, List<Statement>> asked = new IdentityHashMap<>();

  /** The last names of all that the scripts and their calls create. */
  private final Set<String> created = new HashSet<>();

  /** A statement that a call ran, with its variables filled in. */
  private record Ran(Statement statement, String sql, String schema) {}

  private SetUpCalls(Spellings spellings, boolean oneSession) {
    this.oneSession = oneSession;
    this.spellings = spellings;
  }

  static List<List<ScriptStatement>> expanded(
      List<List<ScriptStatement>> scripts,
      Scope home,
      boolean oneSession,
      ScriptReader reader,
      Spellings spellings,
      List<Remark> notes) {
    List<ScriptStatement> all = scripts.stream().flatMap(List::stream).toList();
    Set<String> routine = calledByTasks(all.stream().map(ScriptStatement::statement).toList());
    if (all.stream().noneMatch(passage -> maySetUp(passage, routine))) {
      return scripts;
    }
    var calls = new SetUpCalls(spellings, oneSession);
    calls.replay(scripts, home, routine, false);
    if (calls.ran.values().stream()
        .flatMap(List::stream)
        .map(Ran::statement)
        .anyMatch(SetUpCalls::makesLastingObject)) {
      calls.replay(scripts, home, routine, true);
    }
    Set<String> regular =
        calledByTasks(
            Stream.concat(
                    all.stream().map(ScriptStatement::statement),
                    calls.ran.values().stream().flatMap(List::stream).map(Ran::statement))
                .toList());
    return scripts.stream()
        .map(script ->
            script.stream()
                .flatMap(passage -> calls.expand(passage, regular, all, reader, notes).stream())
                .toList())
        .toList();
  }

  /** A call of what the tasks call too is a first run of the pipeline, and sets nothing up. */
  private static boolean maySetUp(ScriptStatement passage, Set<String> calledByTasks) {
    return passage.fault().isEmpty()
        && switch (passage.statement()) {
          case Command.Call call ->
              !call.call().function().last().startsWith("SYSTEM$")
                  && !calledByTasks.contains(call.call().function().last());
          case Command.AnonymousCall _, Command.ExecuteImmediate _, Script.Block _ -> true;
          default -> false;
        };
  }

  /** The last names of the procedures that tasks and alerts call, however indirectly. */
  private static Set<String> calledByTasks(List<Statement> statements) {
    Graph<String, DefaultEdge> calls = new DefaultDirectedGraph<>(DefaultEdge.class);
    calls.addVertex("");
    for (Statement statement : statements) {
      if (statement instanceof Create.Task
          || statement instanceof Create.Alert
          || statement instanceof Create.Routine) {
        String caller =
            statement instanceof Create.Routine routine ? routine.header().name().last() : "";
        for (Statement inner : Trees.walk(statement)) {
          if (inner instanceof Command.Call call) {
            Graphs.addEdgeWithVertices(calls, caller, call.call().function().last());
          }
        }
      }
    }
    Set<String> called = new HashSet<>();
    new BreadthFirstIterator<>(calls, "").forEachRemaining(called::add);
    return called;
  }

  private void replay(
      List<List<ScriptStatement>> scripts, Scope home, Set<String> calledByTasks, boolean later) {
    try (var draft = new DraftAccount(Design.ofSql(""))) {
      if (later) {
        try (Session session = draft.connect(home)) {
          session.execute(ANOTHER_TIME);
        }
      }
      Scope scope = home;
      for (List<ScriptStatement> script : scripts) {
        scope = oneSession ? scope : home;
        try (Session session = draft.connect(home)) {
          for (ScriptStatement passage : script) {
            session.use(session.context().in(scope.database(), scope.schema()));
            run(passage, maySetUp(passage, calledByTasks), later ? ranLater : ran, draft, session);
            scope = scope.after(passage.statement());
            if (maySetUp(passage, calledByTasks)) {
              // A USE in a block, or in a procedure with caller's rights, outlasts it.
              NameContext context = session.context();
              scope =
                  new Scope(
                      requireNonNullElse(context.database(), scope.database()),
                      requireNonNullElse(context.schema(), scope.schema()),
                      scope.role(),
                      scope.warehouse());
            }
          }
        }
      }
    }
  }

  private void run(
      ScriptStatement passage,
      boolean setsUp,
      Map<ScriptStatement, List<Ran>> results,
      DraftAccount draft,
      Session own) {
    Statement whole = passage.statement();
    if (setsUp) {
      List<Ran> found = new ArrayList<>();
      results.put(passage, found);
      found.add(new Ran(whole, "", schemaOf(own.context())));
      DraftRun.of(
          whole,
          draft,
          own,
          (statement, session, _) -> {
            note(passage, statement);
            if (statement instanceof Create
                || statement instanceof Ddl
                || statement instanceof Dml
                || Activations.isSwitch(statement)) {
              found.add(
                  new Ran(statement, withValues(statement, session), schemaOf(session.context())));
            }
          });
      found.add(new Ran(whole, "", schemaOf(own.context())));
    } else if (whole instanceof Create || whole instanceof Ddl || whole instanceof Dml) {
      DraftRun.of(whole, draft, own, (statement, _, _) -> note(passage, statement));
    }
  }

  private void note(ScriptStatement passage, Statement statement) {
    if (statement instanceof Create create) {
      created.add(create.header().name().last());
    } else if (statement instanceof Query || statement instanceof Command.Call) {
      asked.computeIfAbsent(passage, _ -> new ArrayList<>()).add(statement);
    }
  }

  /** A call, and the definitions of the procedures that it led to. */
  private List<ScriptStatement> buildersOf(ScriptStatement call, List<ScriptStatement> all) {
    Set<String> called =
        asked.getOrDefault(call, List.of()).stream()
            .flatMap(each ->
                each instanceof Command.Call inner
                    ? Stream.of(inner.call().function().last())
                    : Stream.empty())
            .collect(toSet());
    return all.stream()
        .filter(each ->
            each == call
                || (each.statement() instanceof Create.Routine routine
                    && called.contains(routine.header().name().last())))
        .toList();
  }

  /** A table that a call decides by, and whose rows the scripts do not tell. */
  private Optional<String> unknownInput(ScriptStatement call, List<ScriptStatement> builders) {
    return Stream.concat(
            asked.getOrDefault(call, List.of()).stream(),
            builders.stream()
                .flatMap(each -> Trees.walk(each.statement()).stream())
                .filter(Script.class::isInstance))
        .flatMap(each -> Trees.tablesRead(each).stream())
        .map(Relation.Table::name)
        .filter(name ->
            !name.parts().isEmpty()
                && !name.texts().contains("INFORMATION_SCHEMA")
                && !name.texts().contains("SNOWFLAKE"))
        .map(Name::last)
        .filter(name -> !created.contains(name) && !name.equals("DUAL"))
        .findFirst();
  }

  private String schemaOf(NameContext context) {
    return spellings.of(requireNonNullElse(context.database(), Account.DATABASE))
        + "."
        + spellings.of(requireNonNullElse(context.schema(), Account.SCHEMA));
  }

  /** A statement's text with the present values of its variables, so that it can stand alone. */
  private static String withValues(Statement statement, Session session) {
    Stream<Name> names =
        Stream.of(
                Trees.tablesRead(statement).stream().map(Relation.Table::name),
                Trees.tablesWritten(statement).stream(),
                switch (statement) {
                  case Create create -> Stream.of(create.header().name());
                  case Ddl.Alter alter -> Stream.ofNullable(alter.target().name());
                  case Ddl.Drop drop -> Stream.ofNullable(drop.target().name());
                  default -> Stream.<Name>empty();
                })
            .flatMap(each -> each);
    List<TextEdit> edits = new ArrayList<>();
    Stream.concat(
            names.flatMap(name -> Stream.ofNullable(name.computed())),
            Trees.expressions(statement).stream())
        .distinct()
        .forEach(expr -> {
          TypedValue value = expr instanceof Expr.Bind bind ? session.variable(bind.name()) : null;
          if (value != null) {
            edits.add(TextEdit.replace(expr.span(), literalOf(value, session.zone())));
          }
        });
    Span span = statement.span();
    String text = span.source().text().substring(0, span.end());
    for (TextEdit edit : TextEdit.fromLastToFirst(edits)) {
      text = edit.applyTo(text);
    }
    return text.substring(span.start());
  }

  private static String literalOf(TypedValue value, ZoneId zone) {
    String text = value.asText(zone);
    if (text == null || value.type().isNumeric() || value.type().equals(SqlType.BOOLEAN)) {
      return requireNonNullElse(text, "NULL");
    }
    return value.type().isSemiStructured()
        ? "PARSE_JSON(" + Identifiers.literal(text) + ")"
        : Identifiers.literal(text);
  }

  private List<ScriptStatement> expand(
      ScriptStatement call,
      Set<String> calledByTasks,
      List<ScriptStatement> all,
      ScriptReader reader,
      List<Remark> notes) {
    List<Ran> statements = ran.getOrDefault(call, List.of());
    long made =
        statements.stream().map(Ran::statement).filter(SetUpCalls::makesLastingObject).count();
    if ((made == 0
            && statements.stream()
                .map(Ran::statement)
                .noneMatch(statement ->
                    Activations.isSwitch(statement) || changesADefinition(statement, all)))
        || !maySetUp(call, calledByTasks)) {
      return List.of(call);
    }
    List<ScriptStatement> sources = buildersOf(call, all);
    String builders = sources.stream().map(ScriptStatement::text).collect(joining("\n"));
    Set<String> steady =
        ranLater.getOrDefault(call, statements).stream().map(Ran::sql).collect(toSet());
    String schema = statements.getFirst().schema();
    List<ScriptStatement> parts = new ArrayList<>();
    for (Ran statement : statements.subList(1, statements.size() - 1)) {
      String text =
          use(schema, statement.schema()) + spellings.respelled(statement.sql()) + "\n;\n";
      for (ScriptStatement part : reader.readInPlaceOf(call, text, builders)) {
        parts.add(
            steady.contains(statement.sql())
                ? part
                : part.withGuess("this was built from the time or from chance"));
      }
      schema = statement.schema();
    }
    parts.addAll(reader.readInPlaceOf(call, use(schema, statements.getLast().schema()), builders));
    unknownInput(call, sources)
        .ifPresent(table ->
            parts.replaceAll(
                part -> part.withGuess("this was built without the rows of " + table)));
    parts.set(0, parts.getFirst().withComments(call.above() + parts.getFirst().above(), ""));
    notes.add(
        call.remark(
            "This was run on empty tables, and "
                + (made == 0
                    ? "what it ran is"
                    : made == 1
                        ? "the 1 object that it made is"
                        : "the " + made + " objects that it made are")
                + " imported in its place."));
    return parts;
  }

  /** Whether it alters or drops something that the scripts define for good. */
  private static boolean changesADefinition(Statement statement, List<ScriptStatement> all) {
    Name name =
        switch (statement) {
          case Ddl.Alter alter -> alter.target().name();
          case Ddl.Drop drop -> drop.target().name();
          default -> null;
        };
    return name != null
        && !name.parts().isEmpty()
        && all.stream()
            .map(ScriptStatement::statement)
            .anyMatch(each ->
                each instanceof Create create
                    && makesLastingObject(create)
                    && create.header().kind().livesInSchema()
                    && create.header().name().last().equals(name.last()));
  }

  private static String use(String present, String wanted) {
    return wanted.equals(present) ? "" : "USE SCHEMA " + wanted + ";\n";
  }

  private static boolean makesLastingObject(Statement statement) {
    return statement instanceof Create create
        && !create.header().modifiers().contains(Create.Modifier.TEMPORARY);
  }
}
