package dev.freshet.importing;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.Amendment;
import dev.freshet.design.gesture.Outcome;
import dev.freshet.design.text.Template;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.standin.StandIns;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Changes the text of kept definitions. */
final class Rewriter {
  private static final String END = "\n;\n";

  private final Variables variables;
  private final Spellings spellings;

  Rewriter(Variables variables, Spellings spellings) {
    this.variables = variables;
    this.spellings = spellings;
  }

  /** Folds alterations into a definition, and gives the reason if that cannot be done. */
  Optional<String> alter(Kept kept, List<Alteration> alterations, Function<Span, String> written) {
    Design design = designOf(List.of(kept));
    ObjectId id = design.objects().getFirst().id();
    return switch (Amendment.of(design, id, alterations, written)) {
      case Outcome.Refused refused -> Optional.of(refused.reason());
      case Outcome.Allowed allowed -> {
        String text = design.snapshot().edited(allowed.edits()).text(Snapshot.MAIN_FILE);
        set(
            kept,
            text.substring(use(kept.scope).length(), text.length() - END.length()).stripTrailing());
        yield Optional.empty();
      }
    };
  }

  void rename(Kept kept, ObjectId id) {
    set(
        kept,
        replaced(
            kept.text, create -> create.header().name().span(), spellings.name(id, kept.scope)));
  }

  /** Points a stream at its source under a new name. */
  void repoint(Kept stream, ObjectId source) {
    set(
        stream,
        replaced(
            stream.text,
            create -> ((Create.ChangeStream) create).source().span(),
            spellings.name(source, stream.scope)));
  }

  /** Gives a table that was made from others a definition of its own, if one can be found. */
  void detach(Kept table) {
    if (table.standalone != null) {
      table.standalone.get().ifPresent(text -> set(table, text));
      table.standalone = null;
    }
  }

  /** Lists the columns that a table gets from the definitions that there are now. */
  Supplier<Optional<String>> standalone(Kept table, List<Kept> others) {
    String earlier = others.stream().map(Rewriter::inScope).collect(joining());
    Create create = table.definition().orElseThrow();
    Scope scope = table.scope;
    String header = table.origin.written(create.header().span());
    return () -> {
      Design design = design(earlier);
      List<TableColumn> columns =
          switch (create) {
            case Create.Clone clone ->
                DesignColumns.of(design, scope.resolve(ObjectKind.TABLE, clone.source()));
            case Create.Table like when like.like() != null ->
                DesignColumns.of(design, scope.resolve(ObjectKind.TABLE, like.like()));
            case Create.Table copy when copy.query() != null && copy.columns().isEmpty() ->
                DesignColumns.of(design, copy.query(), scope);
            default -> List.of();
          };
      return columns.isEmpty()
          ? Optional.empty()
          : Optional.of(header + " " + StandIns.columnList(columns));
    };
  }

  private String replaced(String text, Function<Create, Span> part, String replacement) {
    Template template = template(text);
    Span span = template.toWritten(part.apply((Create) Parser.statement(template.filled())));
    return TextEdit.replace(span, replacement).applyTo(text);
  }

  private void set(Kept kept, String text) {
    kept.tree = Parser.statement(template(text).filled());
    kept.text = text;
  }

  private Template template(String text) {
    return new Template(new Source("", text), variables.values);
  }

  private Design designOf(List<Kept> definitions) {
    return design(definitions.stream().map(Rewriter::inScope).collect(joining()));
  }

  private Design design(String sql) {
    String settings =
        SettingsText.withVariables("format: " + Settings.FORMAT + "\n", variables.values);
    return Design.of(
        Snapshot.of(Map.of(Snapshot.SETTINGS, settings, Snapshot.MAIN_FILE, sql)), null);
  }

  private static String inScope(Kept kept) {
    return use(kept.scope) + kept.text + END;
  }

  static String use(Scope scope) {
    return "USE SCHEMA "
        + Scope.spell(scope.database())
        + "."
        + Scope.spell(scope.schema())
        + ";\n";
  }
}
