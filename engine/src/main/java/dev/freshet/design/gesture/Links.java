package dev.freshet.design.gesture;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Connects and disconnects any two objects. */
final class Links {
  private static final Set<ObjectKind> TRACKABLE =
      EnumSet.of(
          ObjectKind.TABLE,
          ObjectKind.VIEW,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.STAGE);

  private Links() {}

  /** Checks a link without editing anything, which is quick, and returns the work of making it. */
  static Runnable plan(Draft draft, ObjectId fromId, ObjectId toId) {
    DesignObject from = draft.object(fromId);
    DesignObject to = draft.object(toId);
    if (to.kind() == ObjectKind.TASK_GRAPH && from.kind() == ObjectKind.STREAM) {
      return plan(
          draft,
          fromId,
          draft
              .design()
              .graphOf(toId)
              .orElseThrow(() -> new Refusal(to.name() + " has no root yet."))
              .root());
    }
    Runnable ofFiles = FileLinks.plan(draft, from, to);
    if (ofFiles != null) {
      return ofFiles;
    } else if (from.kind() == ObjectKind.TASK && to.kind() == ObjectKind.TASK) {
      TaskLinkEdits.checkAfter(draft, fromId, toId);
      return () -> TaskLinkEdits.link(draft, fromId, toId);
    } else if (TRACKABLE.contains(from.kind()) && to.definition() instanceof Create.ChangeStream) {
      Refusal.when(
          draft.design().before(toId, Edge.Kind.SOURCE).contains(fromId),
          to.name() + " is on " + from.name() + " already.");
      return () -> track(draft, from, toId);
    } else if ((fromId.family() == ObjectKind.TABLE || from.kind() == ObjectKind.STAGE)
        && to.kind() == ObjectKind.TASK) {
      return from.kind() == ObjectKind.STREAM
          ? consume(draft, fromId, to)
          : read(draft, fromId, to);
    } else if (from.kind() == ObjectKind.TASK
        && (to.kind() == ObjectKind.TABLE || to.kind() == ObjectKind.STAGE)) {
      return write(draft, from, toId);
    } else if (from.kind() == ObjectKind.PROCEDURE && to.kind() == ObjectKind.TASK) {
      return call(draft, from, to);
    } else if (fromId.family() == ObjectKind.TABLE
        && to.kind() == ObjectKind.VIEW
        && !fromId.equals(toId)) {
      Span query = to.body().orElseThrow().span();
      Refusal.when(
          !SqlText.same(query, Additions.EMPTY_QUERY),
          to.name() + " has a query already. Name " + from.name() + " in its SQL.");
      return () ->
          Wiring.keepUpWith(
              draft, () -> draft.replace(query, "SELECT * FROM " + to.innerScope().nameOf(fromId)));
    }
    throw new Refusal(whyNot(from, to));
  }

  private static String whyNot(DesignObject from, DesignObject to) {
    if (to.kind() == ObjectKind.STREAM) {
      return from.kind() == ObjectKind.TASK
          ? "A task cannot write to a stream. Connect it to the stream's table."
          : "A stream can only be on a table, a view or a stage.";
    } else if (from.kind() == ObjectKind.STAGE && to.kind() == ObjectKind.TABLE) {
      return "Files do not load by themselves. Put a pipe or a task between the two.";
    } else if (to.kind() == ObjectKind.DYNAMIC_TABLE && from.kind() == ObjectKind.TASK) {
      return "Only its own query fills a dynamic table.";
    } else if (from.id().family() == ObjectKind.TABLE && to.kind() == ObjectKind.TABLE) {
      return "Rows do not move by themselves. Put a task between the two.";
    }
    return "Nothing flows from this " + from.noun() + " to this " + to.noun() + ".";
  }

  private static void track(Draft draft, DesignObject source, ObjectId stream) {
    Wiring.keepUpWith(
        draft,
        () -> {
          setSource(draft, stream, source.kind(), draft.object(stream).scope().nameOf(source.id()));
          FileLinks.suit(draft, stream, source);
          for (ObjectId task : draft.design().beyond(stream, Edge.Kind.CONSUME)) {
            draft
                .design()
                .beyond(task, Edge.Kind.WRITE)
                .forEach(target -> ColumnEdits.adoptIfUntouched(draft, stream, target, task));
          }
        });
  }

  private static void setSource(Draft draft, ObjectId id, ObjectKind kind, String name) {
    Create.ChangeStream stream = (Create.ChangeStream) draft.object(id).definition();
    Span source = stream.source().span();
    if (stream.sourceKind() == kind) {
      draft.replace(source, name);
    } else {
      List<Token> words = SqlText.code(SqlText.gap(stream.header().span(), source));
      Span firstWord =
          words.get(words.stream().map(Token::text).toList().lastIndexOf("ON") + 1).span();
      draft.apply(
          List.of(
              draft.edit(firstWord.to(words.getLast().span()), kind.keyword()),
              draft.edit(source, name)));
    }
  }

  private static Runnable consume(Draft draft, ObjectId stream, DesignObject task) {
    Design design = draft.design();
    draft.task(task.id());
    List<ObjectId> consumers = design.beyond(stream, Edge.Kind.CONSUME);
    for (ObjectId other : consumers) {
      Refusal.when(
          !design.graphOf(other).equals(design.graphOf(task.id())),
          other.name()
              + " consumes "
              + stream.name()
              + " already, and each would take rows from the other. Give "
              + task.name()
              + " a stream of its own.");
    }
    Wiring wiring = Wiring.of(design, task).orElse(null);
    boolean needsBody =
        consumers.isEmpty()
            && wiring != null
            && (wiring.input() == null || wiring.target() != null);
    Refusal.when(
        !needsBody && design.before(task.id(), Edge.Kind.TRIGGER).contains(stream),
        stream.name() + " is connected to " + task.name() + " already.");
    return () -> {
      new Clauses(draft, task.id()).addTrigger(stream);
      if (needsBody) {
        Wiring wanted = new Wiring(stream, requireNonNull(wiring).target());
        if (wiring.input() == null) {
          wanted.write(draft, task.id());
        } else {
          extend(draft, task.id(), wanted);
        }
        TaskLinkEdits.ungateMiddle(draft, task.id());
      }
    };
  }

  private static Runnable read(Draft draft, ObjectId table, DesignObject task) {
    Wiring wiring =
        Wiring.of(draft.design(), task)
            .filter(found -> found.input() == null && !table.equals(found.target()))
            .orElseThrow(() ->
                new Refusal(
                    task.name() + " has a body already. Name " + table.name() + " in its SQL."));
    return () -> new Wiring(table, wiring.target()).write(draft, task.id());
  }

  private static Runnable write(Draft draft, DesignObject task, ObjectId table) {
    Design design = draft.design();
    Refusal.when(
        design.beyond(task.id(), Edge.Kind.WRITE).contains(table),
        task.name() + " writes to " + table.name() + " already.");
    Wiring wiring = Wiring.of(design, task).filter(found -> found.target() == null).orElse(null);
    ObjectId input =
        wiring != null
            ? wiring.input()
            : design.before(task.id(), Edge.Kind.CONSUME).stream().findFirst().orElse(null);
    Refusal.when(
        input != null
            && (input.equals(table) || design.before(input, Edge.Kind.SOURCE).contains(table)),
        task.name() + " takes its rows from " + table.name() + ", so it would feed itself.");
    if (wiring != null) {
      return () -> new Wiring(input, table).write(draft, task.id());
    }
    Refusal.when(
        input == null || !(draft.task(task.id()).body() instanceof Dml),
        task.name() + " has a body of your own. Write to " + table.name() + " in its SQL.");
    return () -> extend(draft, task.id(), new Wiring(input, table));
  }

  /** Adds a second statement. One transaction holds both, so that both see a stream's rows. */
  private static void extend(Draft draft, ObjectId task, Wiring more) {
    String added = more.statement(draft, task);
    Span body = draft.design().inFile(draft.task(task).body().span());
    String indent = SqlText.indentOf(body).orElse("  ");
    String inner = "\n" + indent + "  ";
    draft.replace(
        draft.task(task).body().span(),
        "BEGIN"
            + inner
            + "BEGIN TRANSACTION;"
            + inner
            + SqlText.hanging(body.text(), "  ")
            + ";"
            + inner
            + SqlText.hanging(added, indent + "  ")
            + ";"
            + inner
            + "COMMIT;\n"
            + indent
            + "END");
  }

  private static Runnable call(Draft draft, DesignObject procedure, DesignObject task) {
    Refusal.when(
        Wiring.of(draft.design(), task).filter(new Wiring(null, null)::equals).isEmpty(),
        task.name() + " has a body already. Call " + procedure.name() + " in its SQL.");
    String arguments =
        procedure.definition() instanceof Create.Routine routine
            ? routine.parameters().stream()
                .filter(p -> p.defaultValue() == null)
                .map(_ -> "NULL")
                .collect(joining(", "))
            : "";
    return () ->
        new Clauses(draft, task.id())
            .writeBody("CALL " + task.innerScope().nameOf(procedure.id()) + "(" + arguments + ")");
  }

  static void disconnect(Draft draft, Edge edge) {
    Refusal.when(
        !unlink(draft, edge),
        "That link comes from the SQL of "
            + requireNonNullElse(edge.via(), edge.owner()).name()
            + ". Change it there.");
  }

  /** Returns false for a link that is part of SQL that the user wrote, and leaves it. */
  static boolean unlink(Draft draft, Edge edge) {
    if ((edge.kind() == Edge.Kind.READ || edge.kind() == Edge.Kind.WRITE)
        && edge.owner().family() != ObjectKind.TASK) {
      return FileLinks.unlink(draft, edge);
    }
    Clauses clauses = new Clauses(draft, edge.to());
    switch (edge.kind()) {
      case AFTER -> clauses.removeAfter(edge.from());
      case FINALIZER ->
          new Clauses(draft, edge.owner()).unset(edge.via() == null ? "FINALIZE" : "FINALIZER");
      case TRIGGER -> clauses.removeTrigger(edge.from());
      case SOURCE ->
          Wiring.keepUpWith(
              draft,
              () ->
                  setSource(
                      draft, edge.to(), ObjectKind.TABLE, Scope.spell(DesignObject.NO_SOURCE)));
      case WRITE -> {
        return unwire(draft, edge.from(), edge.to());
      }
      case CONSUME, READ, CALL -> {
        if (!unwire(draft, edge.to(), edge.from())) {
          return false;
        }
        // A condition on a stream that nothing consumes would stay true for ever.
        clauses.removeTrigger(edge.from());
      }
    }
    return true;
  }

  private static boolean unwire(Draft draft, ObjectId task, ObjectId other) {
    Optional<Wiring> wiring =
        draft
            .design()
            .find(task)
            .filter(object -> object.kind() == ObjectKind.TASK)
            .flatMap(object -> Wiring.of(draft.design(), object))
            .filter(found -> !found.without(other).equals(found));
    wiring.ifPresent(found -> found.without(other).write(draft, task));
    return wiring.isPresent();
  }
}
