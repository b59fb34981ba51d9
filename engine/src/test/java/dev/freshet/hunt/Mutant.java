package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;

/** A design after one of the slips that people make. */
record Mutant(String name, Design design) {
  static List<Mutant> allOf(Design original) {
    var maker = new Maker(original, new ArrayList<>());
    for (DesignObject object : original.objects()) {
      if (object.kind() == ObjectKind.TASK || object.kind() == ObjectKind.PROCEDURE) {
        object.body().stream()
            .flatMap(body -> Trees.walk(body).stream())
            .forEach(each -> maker.mutateBlock(object, each));
      }
      if (object.definition() instanceof Create.Task task && task.after() != null) {
        maker.mutateLink(object, task);
      } else if (object.kind() == ObjectKind.STREAM) {
        maker.share(object);
      }
    }
    return maker.made();
  }

  private record Maker(Design design, List<Mutant> made) {
    void mutateBlock(DesignObject owner, Statement statement) {
      if (!(statement instanceof Script.Block block)) {
        return;
      }
      List<Statement> body = block.body();
      List<TextEdit> removals =
          body.stream()
              .filter(step -> step instanceof Command.Begin || step instanceof Command.Commit)
              .map(step -> replace(step.span(), "NULL"))
              .toList();
      if (!removals.isEmpty()) {
        add(owner.name() + " has no transaction", removals);
      }
      for (int i = 0; i < body.size(); i++) {
        Statement step = body.get(i);
        if (step instanceof Dml.Delete || step instanceof Dml.Truncate) {
          add(owner.name() + " lacks statement " + i, List.of(replace(step.span(), "NULL")));
        }
        Statement next = i + 1 < body.size() ? body.get(i + 1) : null;
        if (next != null && (step instanceof Dml || next instanceof Dml)) {
          add(
              owner.name() + " swaps statements " + i + " and " + (i + 1),
              List.of(
                  replace(step.span(), next.span().text()),
                  replace(next.span(), step.span().text())));
        }
      }
    }

    void mutateLink(DesignObject child, Create.Task task) {
      Span link = requireNonNull(task.after()).span();
      TaskGraph graph = design.graphOf(child.id()).orElseThrow();
      ObjectId parent = design.before(child.id(), Edge.Kind.AFTER).getFirst();
      graph
          .setting(Setting.SCHEDULE)
          .ifPresent(schedule ->
              add(
                  child.name() + " has its own schedule",
                  List.of(replace(link, "SCHEDULE = '" + schedule + "'"))));
      if (!parent.equals(graph.root())) {
        add(
            child.name() + " follows only the root",
            List.of(replace(link, "AFTER " + graph.root())));
      }
      if (graph.finalizer() == null && design.beyond(child.id(), Edge.Kind.AFTER).isEmpty()) {
        add(child.name() + " is a finalizer", List.of(replace(link, "FINALIZE = " + graph.root())));
      }
      Span own = task.body().span();
      Span above = design.find(parent).flatMap(DesignObject::body).orElseThrow().span();
      add(
          child.name() + " swaps bodies with its parent",
          List.of(replace(own, above.text()), replace(above, own.text())));
    }

    void share(DesignObject stream) {
      Source file = design.inFile(stream.span()).source();
      for (String rows : List.of("", " WHERE FALSE")) {
        add(
            stream.name() + " has another consumer" + rows,
            List.of(
                TextEdit.insert(
                    file,
                    file.text().length(),
                    "\nCREATE TABLE %s (action STRING);\nCREATE TASK %s SCHEDULE = '%d SECONDS' AS INSERT INTO %1$s SELECT METADATA$ACTION FROM %s%s;\n"
                        .formatted(
                            stream.id().named("SEEN"),
                            stream.id().named("RIVAL"),
                            rows.isEmpty() ? 60 : 100,
                            stream.id(),
                            rows))));
      }
    }

    private TextEdit replace(Span span, String text) {
      return TextEdit.replace(design.inFile(span), text);
    }

    private void add(String name, List<TextEdit> edits) {
      made.add(
          new Mutant(
              name, design.after(design.snapshot().edited(TextEdit.fromLastToFirst(edits)))));
    }
  }
}
