package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Renames an object wherever it is named. */
final class Renaming {
  private Renaming() {}

  static void rename(Draft draft, ObjectId id, String typed) {
    Design before = draft.design();
    ObjectId renamed = inPipeline(draft, id, typed.strip());
    if (!renamed.equals(id) && !Additions.isUnnamed(before.find(id).orElseThrow())) {
      requireSameMeaning(before, draft.design(), id, renamed);
      RenameNotes.ofObject(draft, renamed, id.name());
    }
    YamlLinks.rename(draft, before, id, typed.strip());
    draft.rearrange(layout -> layout.renamed(id.key(), renamed.key()));
    draft.select(renamed);
  }

  /** An alias or a CTE may have the old name or the new one. */
  private static void requireSameMeaning(
      Design before, Design after, ObjectId old, ObjectId renamed) {
    UnaryOperator<ObjectId> meant = id -> id.equals(old) ? renamed : id;
    Meanings.requireSameBuiltSql(before, after, meant);
    // Taking a name that is used but not defined is meant to change things.
    if (old.family() == ObjectKind.TABLE && !before.graph().containsVertex(renamed)) {
      Meanings.firstChanged(
              before,
              after,
              meant,
              column -> new ColumnId(meant.apply(column.object()), column.name()))
          .ifPresent(owner -> {
            throw new Refusal(
                "This would change what %s does, since %s or %s means something else there too. Edit its SQL first."
                    .formatted(owner.name(), old.name(), renamed.name()));
          });
    }
  }

  static ObjectId inPipeline(Draft draft, ObjectId id, String typed) {
    Design design = draft.design();
    DesignObject object = draft.object(id);
    ObjectId renamed = id.named(SqlText.identifier(typed));
    Refusal.when(
        object.kind() == ObjectKind.DATABASE || object.kind() == ObjectKind.SCHEMA,
        "Rename a " + object.noun() + " with find and replace.");
    Refusal.when(
        !renamed.equals(id) && design.find(renamed).isPresent(),
        "The name " + renamed.name() + " is taken.");
    Refusal.when(
        design.objects(object.kind()).stream()
                .filter(other -> other.id().parts().equals(id.parts()))
                .count()
            > 1,
        "Several routines share this name. Rename them in the SQL editor.");
    List<TextEdit> edits =
        new ArrayList<>(
            List.of(
                edit(draft, object.definition().header().name().parts().getLast().span(), typed)));
    for (PipelineFile file : design.files()) {
      for (PipelineFile.Entry entry : file.entries()) {
        requireReadable(entry.statement(), id);
        design.found(entry.references()).stream()
            .filter(reference -> reference.target().equals(id))
            .forEach(reference ->
                edits.add(edit(draft, reference.span(), spelling(reference.span().text(), typed))));
      }
    }
    draft.apply(edits);
    Refusal.when(
        !design.graph().containsVertex(renamed)
            && draft.design().edges().size() != design.edges().size(),
        "The name "
            + renamed.name()
            + " means something else in a body that uses "
            + id.name()
            + ".");
    return renamed;
  }

  /** Upper case stays upper case, which matters where a function takes a task's exact name. */
  static String spelling(String old, String typed) {
    return Identifiers.isBare(old) && !typed.startsWith("\"")
        ? typed.toUpperCase(Locale.ROOT)
        : typed;
  }

  static TextEdit edit(Draft draft, Span name, String replacement) {
    Span place = draft.written(name);
    Refusal.when(
        !place.text().equals(name.text()),
        "The name at " + place + " is made from a variable. Rename it in the SQL editor.");
    Refusal.when(
        name.source().isBuilt() && replacement.startsWith("\""),
        "The name at "
            + place
            + " stands in a JavaScript string, which quotes could end. Rename it in the SQL"
            + " editor.");
    return draft.edit(name, replacement);
  }

  private static void requireReadable(Statement statement, ObjectId id) {
    for (Statement each : Trees.walk(statement)) {
      Refusal.when(
          each instanceof Statement.Unreadable
              && each.span()
                  .text()
                  .toUpperCase(Locale.ROOT)
                  .contains(id.name().toUpperCase(Locale.ROOT)),
          "The SQL at "
              + statement.span()
              + " has an error, and may use this name. Mend that first.");
    }
  }
}
