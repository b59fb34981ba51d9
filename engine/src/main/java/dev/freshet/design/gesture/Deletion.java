package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.FormerNames;
import dev.freshet.design.Layout;
import dev.freshet.design.Reference;
import dev.freshet.design.Snapshot;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Removes objects, and the links to them that can go without touching the user's own SQL. */
final class Deletion {
  private Deletion() {}

  static void delete(Draft draft, Collection<ObjectId> ids, boolean rejoin) {
    for (ObjectId id : ids) {
      Refusal.when(
          draft.design().find(id).isEmpty(),
          id.name() + " is only named in others' SQL. Remove it there.");
      if (rejoin) {
        bypass(draft, id);
      }
      YamlLinks.forget(draft, id);
    }
    Set<ObjectId> doomed = Set.copyOf(ids);
    for (List<Edge> links = firstLinks(draft, doomed);
        !links.isEmpty();
        links = firstLinks(draft, doomed)) {
      draft.apply(
          links.stream()
              .flatMap(link -> new Clauses(draft, link.to()).withoutAfter(link.from()).stream())
              .toList());
    }
    linksFromOutside(draft, doomed).forEach(edge -> Links.unlink(draft, edge));
    for (TaskGraph graph : draft.design().taskGraphs()) {
      if (graph.object().isPresent()
          && doomed.contains(graph.root())
          && !doomed.contains(graph.carrier().id())) {
        new Clauses(draft, graph.carrier().id()).unset("ROOTS");
      }
    }
    draft.rearrange(layout -> {
      Layout rest = layout;
      for (ObjectId id : ids) {
        rest = rest.without(id.key());
      }
      return rest;
    });
    FormerNames former = FormerNames.of(draft.design());
    draft.apply(
        RenameNotes.removing(
            draft, doomed.stream().flatMap(id -> former.notesOf(id).stream()).toList()));
    removeStatements(draft, doomed);
  }

  /** One AFTER link for each child, so that a large selection needs only a few rounds of edits. */
  private static List<Edge> firstLinks(Draft draft, Set<ObjectId> doomed) {
    Set<ObjectId> children = new HashSet<>();
    return linksFromOutside(draft, doomed).stream()
        .filter(edge -> edge.kind() == Edge.Kind.AFTER && children.add(edge.to()))
        .toList();
  }

  /** The links to the deleted objects that are written in the objects that remain. */
  private static List<Edge> linksFromOutside(Draft draft, Set<ObjectId> doomed) {
    Design design = draft.design();
    return design.edges().stream()
        .filter(edge ->
            (doomed.contains(edge.from()) || doomed.contains(edge.to()))
                && !doomed.contains(edge.owner()))
        .filter(edge -> design.find(edge.owner()).filter(object -> !object.broken()).isPresent())
        .toList();
  }

  /**
   * The children follow the parents instead. An only child that becomes a root takes over the
   * settings.
   */
  private static void bypass(Draft draft, ObjectId task) {
    Design design = draft.design();
    List<ObjectId> parents = design.before(task, Edge.Kind.AFTER);
    List<ObjectId> children = design.beyond(task, Edge.Kind.AFTER);
    for (ObjectId child : children) {
      parents.forEach(parent -> TaskLinkEdits.link(draft, parent, child));
      new Clauses(draft, child).removeAfter(task);
    }
    parents.forEach(new Clauses(draft, task)::removeAfter);
    if (parents.isEmpty()
        && children.size() == 1
        && !TaskLinkEdits.isLinkedBelow(draft.design(), children.getFirst())) {
      DesignObject graph = design.graphObjectOf(task).orElse(null);
      if (graph != null) {
        var ofGraph = new Clauses(draft, graph.id());
        ofGraph.set("ROOTS", "(" + ofGraph.nameOf(children.getFirst()) + ")");
        return;
      }
      Clauses heir = new Clauses(draft, children.getFirst());
      for (Property property : design.find(task).orElseThrow().definition().header().properties()) {
        if (TaskGraph.SETTINGS.contains(property.name().text())) {
          heir.set(property.name().text(), design.inFile(property.value().span()).text());
        }
      }
      design
          .beyond(task, Edge.Kind.FINALIZER)
          .forEach(
              last -> new Clauses(draft, last).set("FINALIZE", heir.nameOf(children.getFirst())));
    }
  }

  /** Grants on the objects and the like go too, since they could not be deployed. */
  private static void removeStatements(Draft draft, Set<ObjectId> doomed) {
    Design design = draft.design();
    Stream<Span> definitions = doomed.stream().map(id -> design.find(id).orElseThrow().span());
    Stream<Span> grants =
        design.files().stream()
            .flatMap(file -> file.entries().stream())
            .filter(entry ->
                entry.statement() instanceof Ddl
                    && entry.references().stream()
                        .map(Reference::target)
                        .anyMatch(doomed::contains))
            .map(entry -> entry.statement().span());
    List<TextEdit> edits = new ArrayList<>();
    Snapshot texts = design.snapshot();
    for (TextEdit bare :
        TextEdit.fromLastToFirst(
            Stream.concat(definitions, grants).map(span -> draft.edit(span, "")).toList())) {
      edits.add(removal(texts.source(bare.file()).span(bare.start(), bare.end())));
      texts = texts.edited(List.of(edits.getLast()));
    }
    draft.applyInOrder(edits);
  }

  /** Takes the semicolon too, and one of the blank lines that would otherwise meet. */
  private static TextEdit removal(Span statement) {
    Source source = statement.source();
    String text = source.text();
    int limit = text.startsWith(";", statement.end()) ? statement.end() + 1 : text.length();
    Span whole =
        SqlText.code(source.span(statement.end(), limit)).stream()
            .findFirst()
            .filter(token -> token.is(";"))
            .map(token -> statement.to(token.span()))
            .orElse(statement);
    TextEdit edit = TextEdit.remove(whole);
    boolean blankAbove = text.startsWith("\n\n", edit.start() - 2);
    if ((blankAbove || edit.start() == 0) && text.startsWith("\n", edit.end())) {
      return new TextEdit(edit.file(), edit.start(), edit.end() + 1, "");
    }
    return blankAbove && edit.end() == text.length()
        ? new TextEdit(edit.file(), edit.start() - 1, edit.end(), "")
        : edit;
  }
}
