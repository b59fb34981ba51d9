package dev.freshet.design.gesture.text;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Layout;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A gesture in progress. Each step sees the design as the previous steps left it. */
public final class Draft {
  private final List<TextEdit> edits = new ArrayList<>();
  private final List<ObjectId> subjects = new ArrayList<>();
  private Design design;

  public Draft(Design design) {
    this.design = design;
  }

  /** Runs a gesture, and refuses it if it would introduce a new error. */
  public static GestureResult attempt(Design design, String label, Consumer<Draft> gesture) {
    Draft draft = new Draft(design);
    try {
      gesture.accept(draft);
    } catch (Refusal refusal) {
      return new GestureResult.Refused(refusal.reason());
    } catch (InputException e) {
      return new GestureResult.Refused(String.valueOf(e.getMessage()));
    } catch (SqlException e) {
      return new GestureResult.Refused(
          e.getMessage() + e.hint().map(hint -> " " + hint).orElse(""));
    }
    return new GestureResult.Allowed(
        label, List.copyOf(draft.edits), List.copyOf(draft.subjects), draft.design);
  }

  public Design design() {
    return design;
  }

  public DesignObject object(ObjectId id) {
    DesignObject object =
        design
            .find(id)
            .orElseThrow(() -> new Refusal(id.name() + " is not defined yet. Define it first."));
    Refusal.when(object.broken(), "The SQL of " + id.name() + " has an error. Mend that first.");
    return object;
  }

  public Create.Task task(ObjectId id) {
    if (object(id).definition() instanceof Create.Task task) {
      return task;
    }
    throw new Refusal(id.name() + " is not a task with a body of its own.");
  }

  public void select(ObjectId id) {
    subjects.add(id);
  }

  /** Applies edits that were all worked out on the present text. */
  public void apply(List<TextEdit> simultaneous) {
    applyInOrder(TextEdit.fromLastToFirst(simultaneous));
  }

  /** Applies edits of which each was worked out on the text that the one before left. */
  public void applyInOrder(List<TextEdit> ordered) {
    if (ordered.isEmpty()) {
      return;
    }
    Design next = design.after(design.snapshot().edited(ordered));
    if (next.blockers().size() > design.blockers().size()) {
      List<String> known = design.blockers().stream().map(Diagnostic::message).toList();
      Diagnostic added =
          next.blockers().stream()
              .filter(p -> !known.contains(p.message()))
              .findFirst()
              .orElse(next.blockers().getLast());
      throw new Refusal(
          "This would leave an error: "
              + added.message()
              + (added.hint() == null ? "" : " " + added.hint()));
    }
    design = next;
    edits.addAll(ordered);
  }

  public void apply(TextEdit edit) {
    apply(List.of(edit));
  }

  /** A span of the tree in the text as written, unless it is only part of a variable's value. */
  public Span written(Span span) {
    Span place = design.inFile(span);
    boolean sharesVariable =
        (span.start() > 0
                && design.inFile(span.source().span(span.start() - 1, span.start())).end()
                    > place.start())
            || (span.end() < span.source().text().length()
                && design.inFile(span.source().span(span.end(), span.end() + 1)).start()
                    < place.end());
    Refusal.when(sharesVariable, "That text comes from a variable. Change it in freshet.yaml.");
    return place;
  }

  /** An edit, with a space added wherever two words would otherwise run together. */
  public TextEdit edit(Span span, String text) {
    Span place = written(span);
    String all = place.source().text();
    boolean wordBefore = isWordPart(all, place.start() - 1);
    boolean wordAfter = isWordPart(all, place.end());
    String lead = wordBefore && (text.isEmpty() ? wordAfter : isWordPart(text, 0)) ? " " : "";
    return TextEdit.replace(
        place, lead + text + (wordAfter && isWordPart(text, text.length() - 1) ? " " : ""));
  }

  private static boolean isWordPart(String text, int index) {
    return index >= 0
        && index < text.length()
        && (Character.isLetterOrDigit(text.charAt(index)) || text.charAt(index) == '_');
  }

  public void replace(Span span, String text) {
    apply(edit(span, text));
  }

  public void insertAfter(Span span, String text) {
    replace(span.source().span(span.end(), span.end()), text);
  }

  public void removeItem(Span item, DesignObject owner) {
    apply(withoutItem(item, owner));
  }

  /** The edits that remove an item of a list, and one comma beside it if there is one. */
  public List<TextEdit> withoutItem(Span item, DesignObject owner) {
    List<Token> tokens = SqlText.code(owner.span());
    Optional<Token> after =
        tokens.stream().filter(token -> token.span().start() >= item.end()).findFirst();
    Optional<Token> before =
        tokens.reversed().stream().filter(token -> token.span().end() <= item.start()).findFirst();
    Span place = written(item);
    Span comma =
        after
            .filter(token -> token.is(","))
            .or(() -> before.filter(token -> token.is(",")))
            .map(token -> written(token.span()))
            .orElse(null);
    if (comma == null) {
      return List.of(TextEdit.remove(place));
    }
    Span both = comma.start() < place.start() ? comma.to(place) : place.to(comma);
    String between =
        both.source()
            .text()
            .substring(Math.min(comma.end(), place.end()), Math.max(comma.start(), place.start()));
    return between.matches("[ \t]*")
        ? List.of(TextEdit.remove(both))
        : List.of(TextEdit.remove(place), TextEdit.replace(comma, ""));
  }

  /** The file to which new objects are added. */
  String home() {
    // An object in a stand-ins file would never be exported.
    List<String> files =
        design.snapshot().pipelineFiles().stream()
            .filter(file -> !file.startsWith(Snapshot.STAND_INS))
            .toList();
    return files.isEmpty() || files.contains(Snapshot.MAIN_FILE)
        ? Snapshot.MAIN_FILE
        : files.getLast();
  }

  public Scope homeScope() {
    return design.file(home()).map(PipelineFile::endScope).orElse(design.settings().scope());
  }

  /** Adds statements at the end of the home file, after a blank line. */
  public void append(String sql) {
    List<Token> tokens = Lexer.tokens(design.snapshot().source(home()));
    Refusal.when(
        !tokens.isEmpty()
            && tokens.getLast().kind() == Token.Kind.INVALID
            && tokens.getLast().span().text().length() > 1,
        home() + " ends inside a comment or a string. Close that first.");
    tokens.reversed().stream()
        .filter(token -> token.kind() != Token.Kind.COMMENT)
        .findFirst()
        .filter(last -> !last.is(";"))
        .ifPresent(last -> apply(TextEdit.insert(last.span().source(), last.span().end(), ";")));
    String text = design.snapshot().text(home());
    String gap = text.isEmpty() || text.endsWith("\n\n") ? "" : text.endsWith("\n") ? "\n" : "\n\n";
    apply(new TextEdit(home(), text.length(), text.length(), gap + sql + "\n"));
  }

  /** Changes the layout, unless it cannot be read, in which case it is left as it is. */
  public void rearrange(UnaryOperator<Layout> change) {
    String json = design.snapshot().text(Snapshot.LAYOUT);
    Layout before;
    try {
      before = Layout.read(json);
    } catch (InputException e) {
      return;
    }
    if (!change.apply(before).equals(before)) {
      apply(TextEdit.between(Snapshot.LAYOUT, json, change.apply(before).toJson()));
    }
  }

  /**
   * The name itself if it is free, or else the name with the lowest number that makes it unique.
   */
  public static ObjectId fresh(ObjectId wanted, Predicate<ObjectId> taken) {
    String stem = wanted.name().replaceFirst("_\\d{1,2}$", "");
    ObjectId id = wanted;
    for (int number = 2; taken.test(id); number++) {
      id = wanted.named(stem + "_" + number);
    }
    return id;
  }
}
