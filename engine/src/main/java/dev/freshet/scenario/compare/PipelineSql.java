package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/** The statements that a design's tasks and alerts can run, in their bodies and through calls. */
public final class PipelineSql {
  private final Design design;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<ObjectId, List<Entry>> writers = new HashMap<>();
  private final Map<ObjectId, List<Entry>> byRunner = new HashMap<>();
  private final Set<List<Object>> entered = new HashSet<>();

  /**
   * One simple statement: not a block, a branch or a loop.
   *
   * @param owner the task, alert or procedure whose text it is
   * @param runner the task or alert that runs it
   * @param exceptional whether it is there to handle failures, as an exception handler or a
   *     finalizer is
   */
  public record Entry(
      Statement statement, DesignObject owner, DesignObject runner, boolean exceptional) {}

  /** With the statements that tasks were seen to build from text, by task. */
  public PipelineSql(Design design, Map<ObjectId, List<Statement>> built) {
    this.design = design;
    for (DesignObject task : design.objects(ObjectKind.TASK)) {
      boolean exceptional =
          !design.before(task.id(), Edge.Kind.FINALIZER).isEmpty() || runsOnlyAfterFailure(task);
      Stream.concat(task.body().stream(), built.getOrDefault(task.id(), List.of()).stream())
          .forEach(body -> add(new Entry(body, task, task, exceptional)));
    }
    for (DesignObject alert : design.objects(ObjectKind.ALERT)) {
      alert.body().ifPresent(body -> add(new Entry(body, alert, alert, true)));
    }
  }

  /** Whether a task runs only after a failure, which makes it an error handler for its graph. */
  private static boolean runsOnlyAfterFailure(DesignObject task) {
    return task.condition().orElse(null) instanceof Expr.Binary test
        && test.left() instanceof Expr.Call call
        && call.function().last().equals("SYSTEM$TASK_COMPLETION_STATE")
        && test.right() instanceof Expr.Literal state
        && (test.operator() == Expr.Operator.EQUAL) != state.text().equalsIgnoreCase("SUCCEEDED");
  }

  private void add(Entry entry) {
    entries.add(entry);
    byRunner.computeIfAbsent(entry.runner().id(), _ -> new ArrayList<>()).add(entry);
    Set.copyOf(written(entry))
        .forEach(table -> writers.computeIfAbsent(table, _ -> new ArrayList<>()).add(entry));
    Statement statement = entry.statement();
    List<Statement> handling =
        statement instanceof Script.Block block
            ? block.handlers().stream().flatMap(handler -> handler.body().stream()).toList()
            : List.of();
    for (Statement inner : Trees.nested(statement)) {
      add(
          new Entry(
              inner,
              entry.owner(),
              entry.runner(),
              entry.exceptional() || handling.contains(inner)));
    }
    if (statement instanceof Command.Call call) {
      for (DesignObject procedure : routines(ObjectKind.PROCEDURE, call.call().function())) {
        if (entered.add(List.of(procedure.id(), entry.runner().id(), entry.exceptional()))) {
          procedure
              .body()
              .ifPresent(
                  body -> add(new Entry(body, procedure, entry.runner(), entry.exceptional())));
        }
      }
    }
  }

  public List<Entry> entries() {
    return entries;
  }

  /** The statements that write to a table or recreate it. */
  public List<Entry> writersOf(ObjectId table) {
    return writers.getOrDefault(table, List.of());
  }

  /** The entries of a statement that a task was seen to run. */
  public List<Entry> entriesLike(ObjectId task, Statement statement) {
    String text = statement.span().text();
    return runBy(task).stream()
        .filter(entry -> entry.statement().span().text().equals(text))
        .toList();
  }

  public List<Entry> runBy(ObjectId runner) {
    return byRunner.getOrDefault(runner, List.of());
  }

  public List<ObjectId> written(Entry entry) {
    if (entry.statement() instanceof Dml.Unload unload
        && unload.into().kind() == Location.Kind.STAGE
        && unload.into().name() != null) {
      return List.of(entry.owner().innerScope().resolve(ObjectKind.STAGE, unload.into().name()));
    }
    List<Name> names =
        switch (entry.statement()) {
          case Create create when create.header().kind() == ObjectKind.TABLE ->
              List.of(create.header().name());
          case Ddl.Alter alter when alter.target().kind() == ObjectKind.TABLE -> replacedBy(alter);
          default -> Trees.tablesWritten(entry.statement());
        };
    return names.stream().map(name -> table(name, entry.owner())).toList();
  }

  /** The names that refer to a different table after a SWAP or a RENAME. */
  private static List<Name> replacedBy(Ddl.Alter alter) {
    return alter.alterations().stream()
        .flatMap(alteration ->
            switch (alteration) {
              case Alteration.Swap swap ->
                  Stream.concat(Stream.ofNullable(alter.target().name()), Stream.of(swap.with()));
              case Alteration.Rename rename -> Stream.of(rename.to());
              default -> Stream.<Name>empty();
            })
        .toList();
  }

  /** The tables and streams that a statement reads, through views. */
  public List<ObjectId> read(Entry entry) {
    SequencedSet<ObjectId> found = new LinkedHashSet<>();
    addRead(entry.statement(), entry.owner(), found);
    return List.copyOf(found);
  }

  private void addRead(Statement statement, DesignObject owner, Set<ObjectId> found) {
    for (Relation.Table table : Trees.tablesRead(statement)) {
      ObjectId id = table(table.name(), owner);
      if (found.add(id)) {
        design
            .find(id)
            .filter(object -> object.definition() instanceof Create.View)
            .ifPresent(view -> addRead(view.definition(), view, found));
      }
    }
  }

  /** What a name means in an object's text. With caller's rights that may be in another schema. */
  ObjectId table(Name name, DesignObject owner) {
    ObjectId near = owner.innerScope().resolve(ObjectKind.TABLE, name);
    boolean callersRights =
        owner.definition() instanceof Create.Routine routine && routine.callersRights();
    return !callersRights || design.find(near).isPresent()
        ? near
        : design.find(ObjectKind.TABLE, name).map(DesignObject::id).orElse(near);
  }

  /** Every procedure or function that a name could mean. */
  List<DesignObject> routines(ObjectKind kind, Name name) {
    return design.objects(kind).stream()
        .filter(routine -> routine.name().equals(name.last()))
        .toList();
  }

  Design design() {
    return design;
  }
}
