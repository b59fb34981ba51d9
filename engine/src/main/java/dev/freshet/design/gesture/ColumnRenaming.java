package dev.freshet.design.gesture;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Renames a column of a table wherever it is named, so that every statement means what it did. */
final class ColumnRenaming {
  private ColumnRenaming() {}

  static void rename(Draft draft, ColumnId column, String newName) {
    Design before = draft.design();
    var uses = new ColumnUses(before, column);
    List<ColumnUses.Use> places = uses.inPipeline();
    var columns = new ColumnEdits(draft, column.object());
    Refusal.when(
        !newName.equals(column.name()) && columns.has(newName),
        column.object().name() + " has a column " + newName + " already.");
    if (newName.equals(column.name())) {
      return;
    }
    Span definition = draft.object(column.object()).span();
    String spelt = Scope.spell(newName);
    draft.apply(
        places.stream()
            .filter(use -> !ColumnUses.holds(definition, use.place()))
            .map(use -> Renaming.edit(draft, use.place(), replacement(use, spelt)))
            .distinct()
            .toList());
    YamlColumns.rename(draft, before, uses, column.name(), spelt);
    Runnable inTable =
        () -> {
          columns.rename(column.name(), newName);
          requireSameMeaning(before, draft.design(), uses, column.name(), newName);
        };
    if (places.isEmpty()) {
      // A body that Freshet wrote may now have one more column to copy.
      Wiring.keepUpWith(draft, inTable);
    } else {
      inTable.run();
    }
  }

  static String replacement(ColumnUses.Use use, String spelt) {
    String renamed = Renaming.spelling(use.place().text(), spelt);
    return use.keepsName() ? renamed + " AS " + use.place().text() : renamed;
  }

  /** The objects whose text has the name where Freshet cannot tell what it means. */
  static List<ObjectId> unseen(Design design, ColumnId column) {
    DesignAnalysis analysis = DesignAnalysis.of(design);
    Pattern word =
        Pattern.compile(
            "(?<![\\w$])" + Pattern.quote(column.name()) + "(?![\\w$])", Pattern.CASE_INSENSITIVE);
    Set<ObjectId> unclear =
        analysis.statements().stream()
            .filter(each -> each.built() || !each.analysis().errors().isEmpty())
            .map(AnalysedStatement::owner)
            .collect(toSet());
    var uses = new ColumnUses(design, column);
    Set<ObjectId> renamedIn = uses.renamedIn();
    // A function is bound only where it is called.
    Set<String> called =
        analysis.statements().stream()
            .flatMap(each -> each.analysis().reads().stream())
            .map(read -> read.object().name())
            .collect(toSet());
    Stream<ObjectId> loadByName =
        FileRead.allOf(analysis).stream()
            .filter(read ->
                read.matchesByName() && read.target().filter(renamedIn::contains).isPresent())
            .map(read -> read.reader().id());
    return Stream.concat(
            design.objects().stream()
                .filter(object ->
                    unclear.contains(object.id())
                        || object.broken()
                        || (object.kind() == ObjectKind.FUNCTION && !called.contains(object.name()))
                        || (object.definition() instanceof Create.Routine routine
                            && routine.body() == null))
                .filter(object -> word.matcher(object.span().text()).find())
                .map(DesignObject::id),
            loadByName)
        .distinct()
        .toList();
  }

  /** USING, NATURAL and BY NAME match by the name itself, and the new one may hide another. */
  private static void requireSameMeaning(
      Design before, Design after, ColumnUses uses, String old, String name) {
    UnaryOperator<ColumnId> renamed =
        id ->
            id.name().equals(old) && uses.renamedIn().contains(id.object())
                ? new ColumnId(id.object(), name)
                : id;
    Meanings.firstChanged(before, after, id -> id, renamed)
        .ifPresent(owner -> {
          throw new Refusal(
              "This would change what %s does, since it goes by the names of columns or has a %s of its own. Edit its SQL first."
                  .formatted(owner.name(), name));
        });
  }
}
