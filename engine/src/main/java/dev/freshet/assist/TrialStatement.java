package dev.freshet.assist;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Scope;
import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.run.Result;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * SQL that the user selected in an editor, prepared to run in a throwaway copy of an account. The
 * copy already has the design's objects, so a CREATE statement tries its object out instead of
 * creating it.
 */
public final class TrialStatement {
  /**
   * What to run for one selected statement.
   *
   * @param subject says what runs, as in "the body of load", unless that is just the statement
   * @param streams the streams that it reads, so that the user can be told if they are empty
   */
  public record Step(
      Span span, String subject, List<ObjectId> streams, Function<Session, Result> action) {}

  private final Template template;
  private final List<Statement> statements;
  private final List<Step> steps = new ArrayList<>();

  private TrialStatement(Span chosen, Map<String, String> variables) {
    // Blanks stand in for what lies before, so that errors keep their places.
    String before = chosen.source().text().substring(0, chosen.start()).replaceAll("[^\\n]", " ");
    template = new Template(new Source(chosen.source().name(), before + chosen.text()), variables);
    statements = Parser.script(template.filled());
  }

  /** Statements to run exactly as written, in the session's current schema. */
  public static TrialStatement asWritten(Span chosen) {
    var trial = new TrialStatement(chosen, Map.of());
    for (Statement each : trial.statements) {
      trial.steps.add(new Step(each.span(), "", List.of(), session -> session.execute(each)));
    }
    return trial;
  }

  /** Part of a file of a design, with its variables, its role and its schema. */
  public static TrialStatement inDesign(Design design, Span chosen) {
    var trial = new TrialStatement(chosen, design.settings().variables());
    for (Statement statement : trial.statements) {
      trial.steps.add(stepAt(trial.template.toWritten(statement.span()), statement, design));
    }
    return trial;
  }

  public List<Step> steps() {
    return List.copyOf(steps);
  }

  /** Where in the text as written a step went wrong, as nearly as the error tells. */
  public Span placeOf(Step step, Optional<Span> fault) {
    return template.toWritten(
        fault.filter(span -> span.source() == template.filled()).orElse(step.span()));
  }

  private static Step stepAt(Span written, Statement statement, Design design) {
    String file = written.source().name();
    Optional<DesignObject> around =
        design
            .objectAt(file, written.start())
            .filter(object -> design.inFile(object.span()).start() < written.start());
    if (around.isPresent()) {
      return step(statement, "", around.get().innerScope(), design);
    }
    Scope scope = design.settings().scope();
    for (PipelineFile.Entry entry :
        design.file(file).map(PipelineFile::entries).orElse(List.of())) {
      if (entry.statement() instanceof Command.Use use
          && design.inFile(use.span()).end() <= written.start()) {
        scope = scope.after(use);
      }
    }
    return statement instanceof Create create
        ? tryOf(create, scope, design)
        : step(statement, "", scope, design);
  }

  private static Step tryOf(Create create, Scope scope, Design design) {
    ObjectId id = scope.resolve(create.header().kind(), create.header().name());
    String of = " of " + Scope.spell(id.name());
    Scope inner = scope.inside(id);
    return switch (create) {
      case Create.Task task -> step(task.body(), "the body" + of, inner, design);
      case Create.Alert alert -> step(alert.condition(), "the condition" + of, inner, design);
      case Create.Pipe pipe -> step(pipe.copy(), "the COPY" + of, inner, design);
      case Create.View view -> step(view.query(), "the query" + of, inner, design);
      case Create.Table table
          when table.header().kind() == ObjectKind.DYNAMIC_TABLE && table.query() != null ->
          step(table.query(), "the query" + of, inner, design);
      case Create.Routine routine -> tryOf(routine, of, scope);
      default -> lookAt(create, id, of, scope);
    };
  }

  /** A routine is replaced, so that the console can call it as it is written now. */
  private static Step tryOf(Create.Routine routine, String of, Scope scope) {
    boolean callable =
        routine.header().kind() == ObjectKind.PROCEDURE
            && routine.parameters().stream().allMatch(each -> each.defaultValue() != null);
    String call = "CALL " + routine.header().name().span().text() + "()";
    return new Step(
        routine.span(),
        (callable ? "a call" : "the definition") + of,
        List.of(),
        within(
            scope,
            session -> {
              Result made = session.execute(replacing(routine));
              return callable ? session.execute(call) : made;
            }));
  }

  /** A copy of an older run may not have the object. In that case the object is created first. */
  private static Step lookAt(Create create, ObjectId id, String of, Scope scope) {
    ObjectKind kind = create.header().kind();
    String name = create.header().name().span().text();
    boolean hasRows = id.family() == ObjectKind.TABLE;
    boolean hasFiles = kind == ObjectKind.STAGE;
    String look =
        hasRows ? "SELECT * FROM " : hasFiles ? "LIST @" : "DESCRIBE " + kind.keyword() + " ";
    return new Step(
        create.span(),
        (hasRows ? "the rows" : hasFiles ? "the files" : "a description") + of,
        List.of(),
        within(
            scope,
            session -> {
              if (session.names().find(kind, id.parts()).isEmpty()) {
                session.execute(create);
              }
              return session.execute(look + name);
            }));
  }

  private static Step step(Statement statement, String subject, Scope scope, Design design) {
    List<ObjectId> streams =
        Trees.walk(statement).stream()
            .flatMap(each -> Trees.tablesRead(each).stream())
            .flatMap(read -> design.find(scope.resolve(ObjectKind.TABLE, read.name())).stream())
            .filter(object -> object.kind() == ObjectKind.STREAM)
            .map(DesignObject::id)
            .distinct()
            .toList();
    return new Step(
        statement.span(), subject, streams, within(scope, session -> session.execute(statement)));
  }

  /** Restores the session's role and schema afterwards, for whatever the console runs next. */
  private static Function<Session, Result> within(Scope scope, Function<Session, Result> action) {
    return session -> {
      NameContext before = session.context();
      session.use(before.in(scope.database(), scope.schema()).withRole(scope.role()));
      try {
        return action.apply(session);
      } finally {
        session.use(before);
      }
    };
  }

  private static Create replacing(Create.Routine routine) {
    Create.Header old = routine.header();
    return new Create.Routine(
        new Create.Header(
            Create.Mode.OR_REPLACE,
            old.kind(),
            old.modifiers(),
            old.keywords(),
            old.name(),
            old.properties(),
            old.span()),
        routine.parameters(),
        routine.returns(),
        routine.notNull(),
        routine.returnsTable(),
        routine.language(),
        routine.callersRights(),
        routine.strict(),
        routine.body(),
        routine.javaScript(),
        routine.bodySpan(),
        routine.span());
  }
}
