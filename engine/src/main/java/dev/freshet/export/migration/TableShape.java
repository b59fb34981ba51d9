package dev.freshet.export.migration;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The columns and constraints that a table's statement declares. */
record TableShape(List<ColumnDefinition> columns, List<Constraint> constraints) {
  /** Empty for a table whose columns come from a query, or from a table that is not defined. */
  static Optional<TableShape> of(DesignObject table, Design design) {
    Name model =
        switch (table.definition()) {
          case Create.Table tree -> tree.like();
          case Create.Clone clone -> clone.source();
          default -> null;
        };
    if (model != null) {
      return design
          .find(table.scope().resolve(ObjectKind.TABLE, model))
          .flatMap(other -> of(other, design));
    }
    return table.definition() instanceof Create.Table tree
            && !tree.columns().isEmpty()
            && tree.columns().stream().allMatch(column -> column.type() != null)
        ? Optional.of(new TableShape(tree.columns(), tree.constraints()))
        : Optional.empty();
  }

  List<String> names() {
    return columns.stream().map(column -> column.name().text()).toList();
  }

  /** The constraints that another shape lacks. */
  List<Constraint> constraintsBeyond(TableShape other) {
    List<List<String>> theirs = other.constraints.stream().map(TableShape::essence).toList();
    return constraints.stream().filter(own -> !theirs.contains(essence(own))).toList();
  }

  private static List<String> essence(Constraint constraint) {
    return Tokens.essence(Lexer.tokens(new Source("constraint", Spelling.standalone(constraint))));
  }

  static String quoted(Identifier name) {
    return Identifiers.quote(name.text());
  }

  /** What a column says beyond its type, default, nullability, comment and constraints. */
  List<Token> extrasOf(ColumnDefinition column) {
    List<Span> known = new ArrayList<>(List.of(column.name().span(), typeOf(column).span()));
    constraints.forEach(constraint -> known.add(constraint.span()));
    if (column.defaultValue() != null) {
      known.add(column.defaultValue().span());
    }
    List<Token> tokens = Tokens.outside(Tokens.of(column.span()), known);
    Set<String> handled = Set.of("NOT", "NULL", "DEFAULT", "COMMENT");
    return IntStream.range(0, tokens.size())
        .filter(i -> !tokens.get(i).isAny(handled) && (i == 0 || !tokens.get(i - 1).is("COMMENT")))
        .mapToObj(tokens::get)
        .toList();
  }

  static TypeName typeOf(ColumnDefinition column) {
    return requireNonNull(column.type());
  }
}
