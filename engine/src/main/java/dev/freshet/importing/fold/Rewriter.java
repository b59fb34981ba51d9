package dev.freshet.importing.fold;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Ghost;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.Amendment;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.text.Template;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.script.Variables;
import dev.freshet.importing.standin.StandIns;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the text of kept definitions. */
public final class Rewriter {
  private static final String END = "\n;\n";

  private final Variables variables;
  private final Spellings spellings;

  /** A table's definition with its columns listed. They are a guess if not all is known of them. */
  record Standalone(String text, boolean guessed) {}

  public Rewriter(Variables variables, Spellings spellings) {
    this.variables = variables;
    this.spellings = spellings;
  }

  /** Folds alterations into a definition, and gives the reason if that cannot be done. */
  Optional<String> alter(
      FoldedDefinition kept, List<Alteration> alterations, Function<Span, String> written) {
    Design design = designOf(List.of(kept));
    ObjectId id = design.objects().getFirst().id();
    return switch (Amendment.of(design, id, alterations, written)) {
      case GestureResult.Refused refused -> Optional.of(refused.reason());
      case GestureResult.Allowed allowed -> {
        String text = design.snapshot().edited(allowed.edits()).text(Snapshot.MAIN_FILE);
        set(
            kept,
            text.substring(use(kept.scope).length(), text.length() - END.length()).stripTrailing());
        yield Optional.empty();
      }
    };
  }

  void rename(FoldedDefinition kept, ObjectId id) {
    set(
        kept,
        replaced(
            kept.text, create -> create.header().name().span(), spellings.name(id, kept.scope)));
  }

  /** Points a stream at its source under a new name. */
  void repoint(FoldedDefinition stream, ObjectId source) {
    set(
        stream,
        replaced(
            stream.text,
            create -> ((Create.ChangeStream) create).source().span(),
            spellings.name(source, stream.scope)));
  }

  /** Points a grant or an ALTER at its object under a new name. */
  void retarget(FoldedDefinition statement, ObjectId id) {
    Template template = template(statement.text);
    Name name =
        requireNonNull(
            Attachments.targetOf(Parser.statement(template.filled())).orElseThrow().name());
    set(
        statement,
        TextEdit.replace(template.toWritten(name.span()), spellings.name(id, statement.scope))
            .applyTo(statement.text));
  }

  /**
   * Renames a column in an ALTER. Gives false if that is about the column, and there is no name.
   */
  boolean renameColumn(FoldedDefinition alter, Identifier column, @Nullable String newName) {
    Template template = template(alter.text);
    Name table = requireNonNull(((Ddl.Alter) Parser.statement(template.filled())).target().name());
    List<Span> places =
        Lexer.tokens(template.filled()).stream()
            .filter(token ->
                token.span().start() >= table.span().end()
                    && token.isName()
                    && token.text().equals(column.text()))
            .map(token -> template.toWritten(token.span()))
            .toList();
    if (newName == null) {
      return places.isEmpty();
    }
    places
        .reversed()
        .forEach(place -> set(alter, TextEdit.replace(place, newName).applyTo(alter.text)));
    return true;
  }

  /** Leaves one of its settings in an ALTER. */
  void narrow(FoldedDefinition alter, Property setting) {
    List<Property> all =
        ((Alteration.SetProperties) ((Ddl.Alter) alter.tree).alterations().getFirst()).properties();
    if (all.size() > 1) {
      Span whole = alter.tree.span();
      set(
          alter,
          alter.origin.written(whole.source().span(whole.start(), all.getFirst().span().start()))
              + alter.origin.written(setting.span()));
    }
  }

  /** What a grant on ALL objects gives on one of them. */
  public FoldedDefinition grantOn(FoldedDefinition object, FoldedDefinition bulk) {
    Ddl.Grant grant = Parser.grantIn(bulk.tree).orElseThrow();
    Span whole = grant.span();
    Token on =
        Lexer.tokens(whole).stream().filter(token -> token.is("ON")).findFirst().orElseThrow();
    String signature =
        object.tree instanceof Create.Routine routine
            ? routine.parameters().stream()
                .map(parameter -> parameter.type().name())
                .collect(joining(", ", "(", ")"))
            : "";
    var single = new FoldedDefinition(bulk.origin.withComments("", ""), bulk.scope, "");
    set(
        single,
        "%s %s %s%s%s"
            .formatted(
                bulk.origin.written(whole.source().span(whole.start(), on.span().end())),
                grant.kind().keyword(),
                spellings.name(object.id().orElseThrow(), bulk.scope),
                signature,
                bulk.origin.written(
                    whole
                        .source()
                        .span(requireNonNull(grant.target().name()).span().end(), whole.end()))));
    return single;
  }

  /** Gives a table that was made from others a definition of its own, if one can be found. */
  void detach(FoldedDefinition table) {
    if (table.standalone != null) {
      table
          .standalone
          .get()
          .ifPresent(own -> {
            set(table, own.text());
            table.guess =
                own.guessed()
                    ? "the scripts do not tell all of these columns and their types"
                    : table.guess;
          });
      table.standalone = null;
    }
  }

  /** Lists the columns that a table gets from the definitions that there are now. */
  Supplier<Optional<Standalone>> standalone(FoldedDefinition table, List<FoldedDefinition> others) {
    String earlier = others.stream().map(Rewriter::inScope).collect(joining());
    Create create = table.definition().orElseThrow();
    Scope scope = table.scope;
    String header = table.origin.written(create.header().span());
    List<Reference> uses = table.references();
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
      boolean readsUnknown =
          Stream.concat(
                  uses.stream().map(Reference::target), design.ghosts().stream().map(Ghost::id))
              .anyMatch(id -> id.family() == ObjectKind.TABLE && design.find(id).isEmpty());
      boolean guessed =
          readsUnknown
              && (!(create instanceof Create.Table copy && copy.query() != null)
                  || columns.stream().anyMatch(column -> column.type().isEmpty())
                  || Trees.expressions(create).stream().anyMatch(Expr.Star.class::isInstance));
      return columns.isEmpty()
          ? Optional.empty()
          : Optional.of(new Standalone(header + " " + StandIns.columnList(columns), guessed));
    };
  }

  private String replaced(String text, Function<Create, Span> part, String replacement) {
    Template template = template(text);
    Span span = template.toWritten(part.apply((Create) Parser.statement(template.filled())));
    return TextEdit.replace(span, replacement).applyTo(text);
  }

  private void set(FoldedDefinition kept, String text) {
    kept.tree = Parser.statement(template(text).filled());
    kept.text = text;
  }

  private Template template(String text) {
    return new Template(new Source("", text), variables.values);
  }

  private Design designOf(List<FoldedDefinition> definitions) {
    return design(definitions.stream().map(Rewriter::inScope).collect(joining()));
  }

  private Design design(String sql) {
    String settings =
        SettingsText.withVariables("format: " + Settings.FORMAT + "\n", variables.values);
    return Design.of(
        Snapshot.of(Map.of(Snapshot.SETTINGS, settings, Snapshot.MAIN_FILE, sql)), null);
  }

  private static String inScope(FoldedDefinition kept) {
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
