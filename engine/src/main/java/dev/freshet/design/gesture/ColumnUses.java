package dev.freshet.design.gesture;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import dev.freshet.sql.tree.Unpivot;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds everything that must change when a column is renamed. A query whose result others read by
 * name keeps the old name as an alias. A stream, a copy or a {@code *} has nowhere to put an alias,
 * so its column is renamed too.
 */
final class ColumnUses {
  /** A place that names the column, and whether the old name must stay there as an alias. */
  record Use(Span place, boolean keepsName) {}

  private final DesignAnalysis analysis;
  private final String name;
  private final List<Span> functions;
  private final Map<String, List<Token>> quotedBodies;
  private final Set<ObjectId> renamedIn = new LinkedHashSet<>();

  ColumnUses(Design design, ColumnId column) {
    this.analysis = DesignAnalysis.of(design);
    this.name = column.name();
    this.functions = design.objects(ObjectKind.FUNCTION).stream().map(DesignObject::span).toList();
    this.quotedBodies =
        design.objects().stream()
            .filter(object -> object.body().isPresent())
            .flatMap(object -> SqlText.code(object.span()).stream())
            .filter(token -> token.isString() && token.kind() != Token.Kind.DOLLAR_STRING)
            .collect(groupingBy(Token::text));
    renamedIn.add(column.object());
    boolean grew = true;
    while (grew) {
      grew = renamedIn.addAll(Stream.concat(followers(design), madeWithStar()).toList());
    }
  }

  /** The table, and the streams, views and copies whose column changes its name with it. */
  Set<ObjectId> renamedIn() {
    return renamedIn;
  }

  /** The places in the text of the pipeline, which a built statement has none of. */
  List<Use> inPipeline() {
    return Stream.concat(
            analysis.statements().stream()
                .filter(each -> !each.built())
                .flatMap(each -> in(each.statement(), each.analysis()).stream()),
            inDdl().map(place -> new Use(place, false)))
        .distinct()
        .toList();
  }

  Stream<Span> inDdl() {
    return DdlColumnUses.find(analysis.design(), renamedIn, name).flatMap(this::written);
  }

  List<Use> in(Statement statement, Analysis analysed) {
    Set<Span> outputs = new HashSet<>(namedOutputs(statement));
    // UNPIVOT makes values of the names.
    Trees.relations(statement).stream()
        .flatMap(
            relation -> relation instanceof Unpivot unpivot ? Stream.of(unpivot) : Stream.empty())
        .forEach(unpivot -> outputs.addAll(bareNames(unpivot.columns())));
    return analysed.columnUses().stream()
        .filter(use -> isRenamed(use.column()))
        .map(Analysis.ColumnUse::place)
        // A view's text is bound with each statement that reads it, and is edited as its own.
        .flatMap(place ->
            written(place)
                .filter(inFile ->
                    holds(statement.span(), place)
                        || functions.stream().anyMatch(function -> holds(function, inFile)))
                .map(inFile -> new Use(inFile, outputs.contains(place))))
        .toList();
  }

  /** A body in single quotes is parsed from a text of its own, with its escapes undone. */
  private Stream<Span> written(Span place) {
    List<Token> strings = quotedBodies.get(place.source().text());
    return strings == null
        ? Stream.of(place)
        : strings.stream()
            .map(string -> Lexer.withinString(string.span(), place.start(), place.end()));
  }

  static boolean holds(Span outer, Span place) {
    return outer.source() == place.source() && outer.contains(place.start());
  }

  private boolean isRenamed(ColumnId column) {
    return column.name().equals(name) && renamedIn.contains(column.object());
  }

  private Stream<ObjectId> followers(Design design) {
    return design.objects().stream()
        .filter(object ->
            sourceOf(object.definition())
                .map(source -> object.scope().resolve(ObjectKind.TABLE, source))
                .filter(renamedIn::contains)
                .isPresent())
        .map(DesignObject::id);
  }

  private static Optional<Name> sourceOf(Create create) {
    return Optional.ofNullable(
        switch (create) {
          case Create.ChangeStream stream -> stream.source();
          case Create.Clone clone -> clone.source();
          case Create.Table table -> table.like();
          default -> null;
        });
  }

  private Stream<ObjectId> madeWithStar() {
    return analysis.statements().stream()
        .filter(each -> takesNamesFromQuery(each.statement()))
        .filter(each -> in(each.statement(), each.analysis()).stream().noneMatch(Use::keepsName))
        .flatMap(each -> each.analysis().writes().stream())
        .filter(write ->
            write.values().stream()
                .anyMatch(value -> value.name().equals(name) && carries(value.value())))
        .map(Analysis.Write::target);
  }

  private boolean carries(Term value) {
    return switch (value) {
      case Term.Column column -> isRenamed(column.id());
      case Term.Choice choice -> choice.union() != null && carries(choice.inputs().getFirst());
      default -> false;
    };
  }

  private static boolean takesNamesFromQuery(Statement statement) {
    return (statement instanceof Create.View view && view.columns().isEmpty())
        || (statement instanceof Create.Table table && table.columns().isEmpty());
  }

  /** The last parts of the bare columns that give a statement's result its names. */
  private static Set<Span> namedOutputs(Statement statement) {
    return switch (statement) {
      case Create.View view when takesNamesFromQuery(view) -> namedOutputs(view.query());
      case Create.Table table when takesNamesFromQuery(table) && table.query() != null ->
          namedOutputs(table.query());
      case Dml.Unload unload when Meanings.hasHeader(unload) -> namedOutputs(unload.source());
      case Query.With with -> namedOutputs(with.body());
      case Query.Ordered ordered -> namedOutputs(ordered.query());
      case Query.SetOperation operation -> namedOutputs(operation.left());
      case Query.Select select -> bareNames(select.items());
      default -> Set.of();
    };
  }

  private static Set<Span> bareNames(List<Query.Item> items) {
    return items.stream()
        .flatMap(item ->
            item.alias() == null
                    && item.expr() instanceof Expr.Column column
                    && !column.name().parts().isEmpty()
                ? Stream.of(column.name().parts().getLast().span())
                : Stream.empty())
        .collect(toSet());
  }
}
