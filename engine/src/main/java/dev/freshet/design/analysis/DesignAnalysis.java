package dev.freshet.design.analysis;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The analysis of all the SQL in a design. A body that builds SQL at run time, as JavaScript does,
 * is also run once over empty tables, to see what it builds.
 */
public final class DesignAnalysis {
  /**
   * The analysis is repeated, because one body may read a table that another creates, and so on in
   * a chain.
   */
  private static final int MOST_ROUNDS = 6;

  private final Design design;
  private final Map<ObjectId, List<AnalysedStatement>> byRunner = new LinkedHashMap<>();
  private final Set<ObjectId> called = new HashSet<>();
  private final Set<ObjectId> madeByBodies = new HashSet<>();
  private final List<AnalysedStatement> statements;

  /**
   * A statement from outside the design, such as a scenario's setup, with what is current there.
   */
  public record Setup(Statement statement, Scope scope) {}

  private DesignAnalysis(Design design, List<Setup> setup) {
    this.design = design;
    try (var draft = new DraftAccount(design)) {
      statements = draft.account().clock().drive(() -> analyse(draft, setup));
    }
  }

  public static DesignAnalysis of(Design design) {
    return design.derived(DesignAnalysis.class, same -> new DesignAnalysis(same, List.of()));
  }

  /** With statements that run first. Their rows can steer the SQL that bodies build. */
  public static DesignAnalysis after(List<Setup> setup, Design design) {
    return setup.isEmpty() ? of(design) : new DesignAnalysis(design, setup);
  }

  public Design design() {
    return design;
  }

  /** Those of the setup first, and then by runner in the order of the files. */
  public List<AnalysedStatement> statements() {
    return statements;
  }

  /** What a task or an alert can run, through calls, or what defines a view, a table or a pipe. */
  public List<AnalysedStatement> runBy(ObjectId runner) {
    return byRunner.getOrDefault(runner, List.of());
  }

  /** Whether a body or the setup creates an object as it runs. */
  public boolean isMadeByBody(ObjectId object) {
    return madeByBodies.contains(object);
  }

  private List<AnalysedStatement> analyse(DraftAccount draft, List<Setup> setup) {
    List<AnalysedStatement> all = new ArrayList<>();
    for (Setup step : setup) {
      all.addAll(run(step.statement(), AnalysedStatement.SETUP, step.scope(), draft, List.of()));
    }
    design.objects().stream()
        .filter(object -> object.kind() != ObjectKind.PROCEDURE)
        .forEach(object -> analyse(object, draft));
    design.objects(ObjectKind.PROCEDURE).stream()
        .filter(procedure -> !called.contains(procedure.id()))
        .forEach(procedure -> analyse(procedure, draft));
    for (int round = 0; round < MOST_ROUNDS; round++) {
      List<DesignObject> early = readTooEarly();
      early.forEach(object -> analyse(object, draft));
      if (early.isEmpty() || early.equals(readTooEarly())) {
        break;
      }
    }
    byRunner.values().forEach(all::addAll);
    return List.copyOf(all);
  }

  /** The tasks and alerts that were analysed before the body that creates one of their tables. */
  private List<DesignObject> readTooEarly() {
    return byRunner.values().stream()
        .flatMap(List::stream)
        .filter(each -> each.openTables().stream().anyMatch(madeByBodies::contains))
        .map(AnalysedStatement::runner)
        .distinct()
        .flatMap(runner -> design.find(runner).stream())
        .toList();
  }

  private void analyse(DesignObject object, DraftAccount draft) {
    long before = draft.account().catalog().version();
    List<AnalysedStatement> found =
        switch (object.definition()) {
          case Create.Task _, Create.Graph _, Create.Alert _, Create.Pipe _ -> body(object, draft);
          case Create.Routine _ when object.kind() == ObjectKind.PROCEDURE -> body(object, draft);
          case Create.Table table when table.query() == null && object.kind() == ObjectKind.TABLE ->
              List.of();
          case Create.Plain _, Create.Routine _ -> List.of();
          default -> definition(object, draft);
        };
    if (!found.isEmpty()) {
      byRunner.put(object.id(), found);
    }
    // Only a body can drop or break anything.
    if (draft.account().catalog().version() != before
        && !(object.definition() instanceof Create.View
            || object.definition() instanceof Create.ChangeStream)) {
      draft.recover();
    }
  }

  private List<AnalysedStatement> definition(DesignObject object, DraftAccount draft) {
    Scope scope = DraftAccount.isBoundInside(object) ? object.innerScope() : object.scope();
    return draft.analyse(object).stream()
        .map(done ->
            new AnalysedStatement(
                object.id(),
                object.id(),
                scope,
                object.definition(),
                done,
                StatementAnalyzer.assignmentsOf(done),
                false))
        .toList();
  }

  private List<AnalysedStatement> body(DesignObject runner, DraftAccount draft) {
    BodyWalker walker;
    try (Session session = draft.connect(runner.innerScope())) {
      walker = BodyWalker.throughCalls(design, session, runner);
      walker.walk(runner.definition());
    }
    called.addAll(walker.called());
    List<AnalysedStatement> found = new ArrayList<>(walker.found());
    found.forEach(this::noteMade);
    if (walker.buildsSql() && runner.body().isPresent() && runner.kind() != ObjectKind.PROCEDURE) {
      draft.recover();
      List<AnalysedStatement> built =
          run(runner.body().get(), runner.id(), runner.innerScope(), draft, found);
      Set<String> texts = built.stream().map(DesignAnalysis::textOf).collect(Collectors.toSet());
      found.removeIf(read -> texts.contains(textOf(read)) && !read.analysis().errors().isEmpty());
      found.addAll(built);
    }
    return found;
  }

  /**
   * Runs a statement, and analyses the statements within it that could not be analysed from the
   * text alone.
   */
  private List<AnalysedStatement> run(
      Statement body,
      ObjectId runner,
      Scope start,
      DraftAccount draft,
      List<AnalysedStatement> read) {
    Set<String> seen = new HashSet<>();
    read.stream()
        .filter(each ->
            each.analysis().errors().isEmpty() && !(each.statement() instanceof Command.Call))
        .forEach(each -> seen.add(textOf(each)));
    Map<Command.Call, ObjectId> callees = new IdentityHashMap<>();
    List<AnalysedStatement> found = new ArrayList<>();
    try (Session own = draft.connect(start)) {
      DraftRun.of(
          body,
          draft,
          own,
          (statement, session, calls) -> {
            if (statement instanceof Command.Call call) {
              Calls.procedureOf(call, design, session)
                  .ifPresent(callee -> callees.put(call, callee.id()));
            }
            if (seen.add(statement.span().text())) {
              ObjectId owner = callees.getOrDefault(calls.peek(), runner);
              Scope scope = StatementAnalyzer.scopeOf(session, start);
              StatementAnalyzer.of(statement, session)
                  .or(() ->
                      Optional.of(Analysis.empty()).filter(_ -> statement instanceof Command.Call))
                  .map(done ->
                      new AnalysedStatement(
                          runner,
                          owner,
                          scope,
                          statement,
                          done,
                          StatementAnalyzer.assignmentsOf(done),
                          true))
                  .ifPresent(found::add);
            }
          });
    }
    called.addAll(callees.values());
    found.forEach(this::noteMade);
    return found;
  }

  private static String textOf(AnalysedStatement analysed) {
    return analysed.statement().span().text();
  }

  private void noteMade(AnalysedStatement statement) {
    madeByBodies.addAll(StatementAnalyzer.madeBy(statement));
  }
}
