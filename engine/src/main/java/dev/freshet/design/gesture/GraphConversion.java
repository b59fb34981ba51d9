package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the graph of a root task into a TASK GRAPH object that runs in the same way. */
final class GraphConversion {
  private final Draft draft;
  private final TaskGraph graph;
  private final ObjectId root;
  private final ObjectId made;

  private GraphConversion(Draft draft, TaskGraph graph) {
    this.draft = draft;
    this.graph = graph;
    this.root = graph.root();
    this.made =
        Draft.fresh(
            ObjectId.of(ObjectKind.TASK_GRAPH, root.named(root.name() + "_GRAPH").parts()),
            draft.design().graph()::containsVertex);
  }

  static void convert(Draft draft, ObjectId task) {
    draft.task(task);
    new GraphConversion(draft, draft.design().graphOf(task).orElseThrow()).convert();
  }

  private void convert() {
    requireConvertible();
    Design before = draft.design();
    String statement = statement();
    YamlLinks.setSuspended(draft, root, false);
    for (ObjectId task : graph.tasks()) {
      var clauses = new Clauses(draft, task);
      TaskGraph.SETTINGS.forEach(clauses::unset);
      clauses.unset("FINALIZE");
    }
    new Clauses(draft, root).unset(Setting.USER_TASK_TIMEOUT_MS.name());
    new Clauses(draft, root).setCondition(null);
    Scope scope = draft.object(root).scope();
    DesignObject last =
        graph.tasks().reversed().stream()
            .map(draft::object)
            .filter(task -> task.scope().equals(scope))
            .findFirst()
            .orElseThrow();
    draft.insertAfter(last.span(), ";\n\n" + statement);
    redirectCommands();
    if (before.isSuspended(root)) {
      YamlLinks.setSuspended(draft, made, true);
    }
    draft.select(made);
  }

  private void requireConvertible() {
    Design design = draft.design();
    Refusal.when(
        graph.object().isPresent(),
        root.name() + " is in the task graph " + graph.carrier().name() + " already.");
    Refusal.when(
        graph.roots().size() != 1, "A graph needs exactly one root. Mend its links first.");
    for (ObjectId task : graph.tasks()) {
      draft.task(task);
      Refusal.when(
          draft.object(task).standIn(), task.name() + " only stands in for a task from elsewhere.");
      Refusal.when(
          !task.equals(root) && design.isSuspended(task),
          task.name()
              + " is left suspended, which a member of a graph object cannot be. Resume or unlink"
              + " it first.");
    }
  }

  /** A root's timeout holds for all below it, as a default does. */
  private String statement() {
    DesignObject task = draft.object(root);
    Create.Header header = task.definition().header();
    List<String> lines = new ArrayList<>();
    lines.add("CREATE TASK GRAPH " + besideRoot(made));
    lines.add("ROOTS = (" + written(header.name().span()) + ")");
    Optional.ofNullable(graph.finalizer())
        .ifPresent(last -> lines.add("FINALIZER = " + besideRoot(last)));
    Setting.of(ObjectKind.TASK_GRAPH).stream()
        .filter(Setting::isForWholeGraph)
        .flatMap(setting -> header.property(setting.name()).stream())
        .forEach(property -> lines.add(written(property.span())));
    if (task.property(Setting.ALLOW_OVERLAPPING_EXECUTION)
            .filter("TRUE"::equalsIgnoreCase)
            .isPresent()
        && task.property(Setting.OVERLAP_POLICY).isEmpty()) {
      lines.add("OVERLAP_POLICY = ALLOW_CHILD_OVERLAP");
    }
    header
        .property(Setting.USER_TASK_TIMEOUT_MS.name())
        .ifPresent(limit -> lines.add("TASK_DEFAULTS (" + written(limit.span()) + ")"));
    task.when().ifPresent(when -> lines.add(written(when.span())));
    return String.join("\n  ", lines);
  }

  /** A name with the root's database and schema as they are written, which may be as variables. */
  private String besideRoot(ObjectId id) {
    return draft.object(root).definition().header().name().parts().reversed().stream()
            .skip(1)
            .map(part -> written(part.span()) + ".")
            .reduce("", (inner, outer) -> outer + inner)
        + Scope.spell(id.name());
  }

  private String written(Span span) {
    return draft.written(span).text();
  }

  /** What executed, resumed or suspended the root now does that to the graph. */
  private void redirectCommands() {
    Design design = draft.design();
    List<TextEdit> edits = new ArrayList<>();
    for (DesignObject object : design.objects()) {
      Scope scope = object.innerScope();
      commandsIn(object.definition(), scope)
          .forEach(name -> edits.add(draft.edit(name, "GRAPH " + scope.nameOf(made))));
    }
    draft.apply(edits);
    Scope home = design.settings().scope();
    YamlLinks.replaceInSql(
        draft, statement -> commandsIn(statement, home), "GRAPH " + home.nameOf(made));
  }

  private List<Span> commandsIn(Statement outer, Scope scope) {
    List<Span> names = new ArrayList<>();
    for (Statement statement : Trees.walk(outer)) {
      Name name =
          switch (statement) {
            case Command.ExecuteTask execute when execute.kind() == ObjectKind.TASK ->
                execute.task();
            case Command.RetryTask retry when retry.kind() == ObjectKind.TASK -> retry.task();
            case Ddl.Alter alter
                when alter.target().kind() == ObjectKind.TASK
                    && alter.alterations().stream()
                        .allMatch(each ->
                            each instanceof Alteration.Resume
                                || each instanceof Alteration.Suspend) ->
                alter.target().name();
            default -> null;
          };
      ObjectId task = name == null ? null : scope.resolve(ObjectKind.TASK, name);
      if (name != null && graph.tasks().contains(task)) {
        boolean hasNoLike =
            !root.equals(task)
                || (statement instanceof Command.ExecuteTask execute && execute.await())
                || (statement instanceof Ddl.Alter alter && alter.ifExists());
        Refusal.when(
            hasNoLike,
            "A graph object would not allow "
                + statement.span().firstLine().text()
                + ". Change that first.");
        names.add(name.span());
      }
    }
    return names;
  }
}
