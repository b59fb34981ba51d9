package dev.freshet.design.gesture;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Edits to the clauses of one CREATE statement. */
final class Clauses {
  private final Draft draft;
  private final ObjectId id;

  Clauses(Draft draft, ObjectId id) {
    this.draft = draft;
    this.id = id;
  }

  void set(String name, String value) {
    DesignObject object = draft.object(id);
    Property old = object.definition().header().property(name).orElse(null);
    String clause = name + " = " + value;
    if (old != null) {
      draft.replace(old.value().span(), value);
      return;
    }
    switch (object.definition()) {
      case Create.Task task ->
          insertBefore(
              first(task.asKeyword(), task.after(), task.executeAs(), task.when()), clause);
      case Create.Graph graph -> addToGraph(clause, graph.defaults(), graph.when());
      case Create.Alert alert ->
          insertBefore(keywordBefore("IF", alert.condition().span()), clause);
      case Create.Routine routine when routine.bodySpan() != null -> {
        Span as = keywordBefore("AS", routine.bodySpan());
        insertBefore(
            tokensBefore(as)
                .filter(token -> token.is("EXECUTE"))
                .findFirst()
                .map(Token::span)
                .orElse(as),
            clause);
      }
      default ->
          object
              .body()
              .ifPresentOrElse(
                  query -> insertBefore(keywordBefore("AS", query.span()), clause),
                  () -> draft.insertAfter(object.span(), " " + clause));
    }
  }

  /** A property whose brackets would be left empty goes too. */
  void setOption(String property, String name, @Nullable String value) {
    DesignObject object = draft.object(id);
    Property.Value present =
        object.definition().header().property(property).map(Property::value).orElse(null);
    String option = name + " = " + value;
    if (!(present instanceof Property.Group group) || group.properties().isEmpty()) {
      if (value != null) {
        set(property, "(" + option + ")");
      }
      return;
    }
    Property old =
        group.properties().stream()
            .filter(inner -> inner.name().text().equals(name))
            .findFirst()
            .orElse(null);
    if (old == null && value != null) {
      draft.insertAfter(group.properties().getLast().span(), " " + option);
    } else if (old != null && value != null) {
      draft.replace(old.value().span(), value);
    } else if (old != null && group.properties().size() == 1) {
      unset(property);
    } else if (old != null) {
      draft.removeItem(old.span(), object);
    }
  }

  /** Sets one of a graph object's TASK_DEFAULTS, or with no value removes it. */
  void setDefault(String name, @Nullable String value) {
    DesignObject object = draft.object(id);
    if (!(object.definition() instanceof Create.Graph graph)) {
      throw new Refusal(id.name() + " is not a task graph object.");
    }
    Property old = graph.taskDefault(name).orElse(null);
    Create.Clause<List<Property>> defaults = graph.defaults();
    String item =
        (name.equals(Property.EXECUTE_AS_USER) ? "EXECUTE AS USER " : name + " = ") + value;
    if (value == null) {
      if (old != null && defaults != null) {
        draft.removeItem(defaults.value().size() == 1 ? defaults.span() : old.span(), object);
      }
    } else if (old != null) {
      draft.replace(old.value().span(), value);
    } else if (defaults == null) {
      addToGraph("TASK_DEFAULTS (" + item + ")", graph.when());
    } else if (defaults.value().isEmpty()) {
      draft.replace(defaults.span(), "TASK_DEFAULTS (" + item + ")");
    } else {
      draft.insertAfter(defaults.value().getLast().span(), ", " + item);
    }
  }

  /** Before the clauses that must follow it, or else at the end. */
  private void addToGraph(String clause, Create.@Nullable Clause<?>... later) {
    Span whole = draft.object(id).span();
    Span next = first(whole, later);
    if (next == whole) {
      draft.insertAfter(whole, (whole.text().contains("\n") ? "\n  " : " ") + clause);
    } else {
      insertBefore(next, clause);
    }
  }

  void unset(String name) {
    DesignObject object = draft.object(id);
    object
        .definition()
        .header()
        .property(name)
        .ifPresent(property -> draft.removeItem(property.span(), object));
  }

  void addAfter(ObjectId parent) {
    addAfter(nameOf(parent));
  }

  void addAfter(String parent) {
    Create.Task task = draft.task(id);
    if (task.after() == null) {
      insertBefore(first(task.asKeyword(), task.executeAs(), task.when()), "AFTER " + parent);
    } else {
      draft.insertAfter(task.after().span(), ", " + parent);
    }
  }

  void removeAfter(ObjectId parent) {
    for (List<TextEdit> edits = withoutAfter(parent);
        !edits.isEmpty();
        edits = withoutAfter(parent)) {
      draft.apply(edits);
    }
  }

  /** The edits that take one mention of a parent out of AFTER. */
  List<TextEdit> withoutAfter(ObjectId parent) {
    DesignObject object = draft.object(id);
    Create.Clause<List<Name>> after = draft.task(id).after();
    if (after == null) {
      return List.of();
    }
    return after.value().stream()
        .filter(name -> object.innerScope().resolve(ObjectKind.TASK, name).equals(parent))
        .findFirst()
        .map(name ->
            draft.withoutItem(after.value().size() == 1 ? after.span() : name.span(), object))
        .orElse(List.of());
  }

  /** Sets WHEN, or for null removes it. */
  void setCondition(@Nullable String condition) {
    DesignObject object = draft.object(id);
    Create.Clause<Expr> when = object.when().orElse(null);
    if (when == null) {
      if (condition != null && object.kind() == ObjectKind.TASK_GRAPH) {
        addToGraph("WHEN " + condition);
      } else if (condition != null) {
        insertBefore(draft.task(id).asKeyword(), "WHEN " + condition);
      }
    } else if (condition == null) {
      draft.removeItem(when.span(), object);
    } else {
      draft.replace(when.value().span(), condition);
    }
  }

  /**
   * The root of a graph object leaves the test to the graph, since only that one's WHEN starts a
   * run.
   */
  void addTrigger(ObjectId stream) {
    if (!draft.design().before(id, Edge.Kind.TRIGGER).contains(stream)) {
      Optional<DesignObject> graph = graphWithThisRoot();
      boolean hasOwn = draft.object(id).condition().isPresent();
      if (graph.isEmpty() || hasOwn) {
        addTest(stream);
      }
      graph
          .filter(found -> !hasOwn || found.condition().isPresent())
          .ifPresent(found -> new Clauses(draft, found.id()).addTest(stream));
    }
  }

  private Optional<DesignObject> graphWithThisRoot() {
    return draft
        .design()
        .graphObjectOf(id)
        .filter(_ -> !TaskLinkEdits.isLinkedBelow(draft.design(), id));
  }

  private void addTest(ObjectId stream) {
    String test = "SYSTEM$STREAM_HAS_DATA(" + Identifiers.literal(nameOf(stream)) + ")";
    draft
        .object(id)
        .condition()
        .ifPresentOrElse(
            old -> draft.insertAfter(old.span(), " OR " + test), () -> setCondition(test));
  }

  /** Takes the terms that test a stream out of WHEN, and keeps the rest. */
  void removeTrigger(ObjectId stream) {
    graphWithThisRoot().ifPresent(graph -> new Clauses(draft, graph.id()).removeTrigger(stream));
    Expr condition = draft.object(id).condition().orElse(null);
    for (Reference reference : draft.design().references(id)) {
      if (condition != null
          && reference.use() == Reference.Use.TEST
          && reference.target().equals(stream)
          && condition.span().contains(reference.span().start())) {
        removeTerm(condition, null, reference.span().start());
        removeTrigger(stream);
        return;
      }
    }
  }

  private void removeTerm(Expr term, Expr.@Nullable Binary parent, int offset) {
    if (term instanceof Expr.Binary both
        && (both.operator() == Expr.Operator.AND || both.operator() == Expr.Operator.OR)) {
      removeTerm(both.left().span().contains(offset) ? both.left() : both.right(), both, offset);
    } else if (parent == null) {
      setCondition(null);
    } else {
      Span left = parent.left().span();
      Span right = parent.right().span();
      draft.replace(
          term == parent.left()
              ? left.source().span(left.start(), right.start())
              : left.source().span(left.end(), right.end()),
          "");
    }
  }

  /** Puts in a body that Freshet wrote, on lines of its own and indented. */
  void writeBody(String sql) {
    Create.Task task = draft.task(id);
    Span body = task.body().span();
    Span gap = SqlText.gap(task.asKeyword(), body);
    String indent = SqlText.indentOf(body).orElse(null);
    if (indent == null && gap.text().isBlank() && sql.contains("\n")) {
      draft.replace(gap.to(body), "\n  " + SqlText.hanging(sql, "  "));
    } else {
      draft.replace(body, SqlText.hanging(sql, requireNonNullElse(indent, "  ")));
    }
  }

  /** A linked task is named so that it is found from the current schema and from the task's own. */
  String nameOf(ObjectId other) {
    DesignObject object = draft.object(id);
    return (other.family() == ObjectKind.TASK ? object.scope() : object.innerScope()).nameOf(other);
  }

  private static Span first(Span last, Create.@Nullable Clause<?>... clauses) {
    return Stream.of(clauses)
        .filter(Objects::nonNull)
        .map(Create.Clause::span)
        .min(Comparator.comparingInt(Span::start))
        .orElse(last);
  }

  private Stream<Token> tokensBefore(Span span) {
    return SqlText.code(draft.object(id).span()).reversed().stream()
        .filter(token -> token.span().end() <= span.start());
  }

  private Span keywordBefore(String keyword, Span span) {
    return tokensBefore(span).filter(token -> token.is(keyword)).findFirst().orElseThrow().span();
  }

  /** On a line of its own if the anchor has one, and indented like the clause above. */
  private void insertBefore(Span anchor, String clause) {
    Source source = anchor.source();
    if (SqlText.indentOf(anchor).isEmpty()) {
      draft.replace(source.span(anchor.start(), anchor.start()), clause + " ");
      return;
    }
    int lineAbove = tokensBefore(anchor).findFirst().orElseThrow().span().line();
    String above = source.line(lineAbove);
    String indent = above.substring(0, above.length() - above.stripLeading().length());
    int lineStart = source.startOfLine(anchor.line());
    draft.replace(
        source.span(lineStart, lineStart),
        indent + (lineAbove == draft.object(id).span().line() ? "  " : "") + clause + "\n");
  }
}
