package dev.freshet.design.gesture;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.FormerNames;
import dev.freshet.design.FormerNames.Note;
import dev.freshet.design.Scope;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.ColumnDefinition;
import java.util.List;
import java.util.stream.Stream;

/** Writes the {@code -- freshet: was} comments, by which a migration renames in place. */
final class RenameNotes {
  private RenameNotes() {}

  /** Notes the former name of an object that the draft has just renamed. */
  static void ofObject(Draft draft, ObjectId id, String former) {
    List<Note> notes = FormerNames.of(draft.design()).notesOf(id);
    if (!notes.isEmpty()) {
      extend(draft, notes.getFirst(), former, id.name());
      return;
    }
    above(draft, id, Scope.spell(former));
  }

  /**
   * Notes the former schema of an object that the draft has just moved, for its older names too.
   */
  static void ofMove(Draft draft, ObjectId id, ObjectId former) {
    List<Note> notes = FormerNames.of(draft.design()).notesOf(id);
    Scope then = draft.object(id).scope().inside(former);
    String names =
        Stream.concat(
                Stream.of(former),
                notes.stream()
                    .limit(1)
                    .flatMap(note -> note.names().stream())
                    .map(name -> then.resolve(id.family(), name)))
            .filter(each -> !each.parts().equals(id.parts()))
            .map(draft.object(id).innerScope()::nameOf)
            .distinct()
            .collect(joining(", "));
    if (notes.isEmpty()) {
      above(draft, id, names);
    } else {
      rewrite(draft, notes.getFirst(), names);
    }
  }

  private static void above(Draft draft, ObjectId id, String names) {
    Span statement = draft.written(draft.object(id).span());
    String comment = FormerNames.OPENING + names + "\n";
    draft.apply(
        TextEdit.insert(
            statement.source(),
            statement.start(),
            SqlText.indentOf(statement).map(comment::concat).orElse("\n" + comment)));
  }

  /** Notes the former name of a column that the draft has just renamed. */
  static void ofColumn(Draft draft, ObjectId table, ColumnDefinition column, String former) {
    String name = column.name().text();
    List<Note> notes = FormerNames.of(draft.design()).notesOf(new ColumnId(table, name));
    if (!notes.isEmpty()) {
      extend(draft, notes.getFirst(), former, name);
      return;
    }
    Span definition = draft.written(column.span());
    Source source = definition.source();
    String rest = source.text().substring(definition.end()).lines().findFirst().orElse("");
    int comma = rest.stripLeading().startsWith(",") ? rest.indexOf(',') + 1 : 0;
    int at = definition.end() + comma;
    String after = rest.substring(comma);
    // What follows on the line moves to the next, where the comment does not swallow it.
    String lineBreak = after.isBlank() ? "" : "\n" + SqlText.indentOf(definition).orElse("  ");
    draft.apply(
        TextEdit.replace(
            source.span(at, at + after.length() - after.stripLeading().length()),
            " " + FormerNames.OPENING + Scope.spell(former) + lineBreak));
  }

  /** The edits that remove some notes, which would otherwise pass to a neighbour. */
  static List<TextEdit> removing(Draft draft, List<Note> notes) {
    return notes.stream().map(note -> TextEdit.remove(draft.written(note.span()))).toList();
  }

  /** The older names stay, since the account may still have one of them. */
  private static void extend(Draft draft, Note note, String former, String present) {
    String names =
        Stream.concat(
                Stream.of(Scope.spell(former)),
                note.names().stream()
                    .map(name -> name.texts().stream().map(Scope::spell).collect(joining("."))))
            .filter(name -> !name.equals(Scope.spell(present)))
            .distinct()
            .collect(joining(", "));
    rewrite(draft, note, names);
  }

  private static void rewrite(Draft draft, Note note, String names) {
    boolean isBlock = note.span().text().startsWith("/*");
    draft.replace(
        note.span(), isBlock ? "/* freshet: was " + names + " */" : FormerNames.OPENING + names);
  }
}
