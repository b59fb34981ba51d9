package dev.freshet.sql;

import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.clause.TypeParser;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What ALTER TABLE does to columns and constraints. */
final class ColumnChangeParser {
  private static final Set<String> NOT_COLUMNS =
      Keywords.words("SEARCH CLUSTERING ROW ALL STORAGE");

  private ColumnChangeParser() {}

  /** The changes, or none if the statement is about something else. */
  static List<Alteration> read(TokenCursor in) {
    if (in.peek(1).isAny(NOT_COLUMNS)
        || (in.peek(1).is("DATA") && in.peek(2).is("METRIC"))
        || (in.peek(1).isAny(Set.of("AGGREGATION", "JOIN")) && in.peek(2).is("POLICY"))) {
      return List.of();
    } else if (in.accept("ADD")) {
      return TableParser.startsConstraint(in)
          ? in.commaList(next -> new Alteration.AddConstraint(TableParser.constraint(next, null)))
          : each(in, ColumnChangeParser::add);
    } else if (in.accept("RENAME", "COLUMN")) {
      Identifier from = NameParser.identifier(in);
      in.expect("TO");
      return List.of(new Alteration.RenameColumn(from, NameParser.identifier(in)));
    } else if (in.accept("DROP", "CONSTRAINT")) {
      Identifier name = NameParser.identifier(in);
      in.acceptAny("CASCADE", "RESTRICT");
      return List.of(new Alteration.DropConstraint(name));
    } else if (in.accept("DROP", "PRIMARY", "KEY")) {
      return dropKey(in, Constraint.Kind.PRIMARY_KEY);
    } else if (in.accept("DROP", "UNIQUE")) {
      return dropKey(in, Constraint.Kind.UNIQUE);
    } else if (in.accept("DROP", "FOREIGN", "KEY")) {
      return dropKey(in, Constraint.Kind.FOREIGN_KEY);
    } else if (in.atAny("DROP", "ALTER", "MODIFY", "RENAME")
        && in.peek(1).isAny(Set.of("PRIMARY", "UNIQUE", "FOREIGN", "CONSTRAINT"))) {
      return List.of(AlterParser.other(in, ObjectKind.TABLE, true));
    } else if (in.accept("DROP")) {
      in.accept("COLUMN");
      boolean ifExists = in.accept("IF", "EXISTS");
      return each(in, next -> drop(next, ifExists));
    }
    return in.acceptAny("ALTER", "MODIFY") ? each(in, ColumnChangeParser::modify) : List.of();
  }

  private static List<Alteration> dropKey(TokenCursor in, Constraint.Kind kind) {
    List<Identifier> columns = NameParser.optionalColumns(in);
    in.acceptAny("CASCADE", "RESTRICT");
    return List.of(new Alteration.DropKey(kind, columns));
  }

  private static List<Alteration> each(
      TokenCursor in, Function<TokenCursor, List<Alteration>> rule) {
    in.accept("COLUMN");
    Function<TokenCursor, List<Alteration>> item =
        next -> {
          next.accept("COLUMN");
          return rule.apply(next);
        };
    List<List<Alteration>> all = in.at("(") ? in.bracketedList(item) : in.commaList(item);
    return all.stream().flatMap(List::stream).toList();
  }

  private static List<Alteration> add(TokenCursor in) {
    boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
    List<Constraint> constraints = new ArrayList<>();
    List<Alteration> changes = new ArrayList<>();
    changes.add(new Alteration.AddColumn(TableParser.column(in, constraints), ifNotExists));
    constraints.forEach(constraint -> changes.add(new Alteration.AddConstraint(constraint)));
    return changes;
  }

  private static List<Alteration> drop(TokenCursor in, boolean allIfExist) {
    boolean ifExists = in.accept("IF", "EXISTS") || allIfExist;
    return List.of(new Alteration.DropColumn(NameParser.identifier(in), ifExists));
  }

  private static List<Alteration> modify(TokenCursor in) {
    return List.of(modification(in, NameParser.identifier(in)));
  }

  private static Alteration modification(TokenCursor in, Identifier column) {
    if (in.accept("SET", "NOT", "NULL") || in.accept("NOT", "NULL")) {
      return new Alteration.ColumnNullability(column, true);
    } else if (in.accept("DROP", "NOT", "NULL") || in.accept("NULL")) {
      return new Alteration.ColumnNullability(column, false);
    } else if (in.accept("DROP", "DEFAULT")) {
      return new Alteration.ColumnDefault(column, null);
    } else if (in.accept("SET", "DEFAULT")) {
      return new Alteration.ColumnDefault(column, ExpressionParser.expression(in));
    } else if (in.accept("COMMENT")) {
      return new Alteration.ColumnComment(column, in.string());
    } else if (in.accept("UNSET", "COMMENT")) {
      return new Alteration.ColumnComment(column, null);
    } else if (in.accept("SET", "TAG") || in.accept("UNSET", "TAG")) {
      in.skipRest();
      return new Alteration.Tags();
    } else if (!in.accept("SET", "DATA", "TYPE") && in.atAny("SET", "UNSET")) {
      return AlterParser.other(in, ObjectKind.TABLE, in.at("UNSET"));
    }
    in.accept("TYPE");
    TypeName type = TypeParser.type(in);
    if (in.accept("COLLATE")) {
      in.string();
      return new Alteration.Other("collations", false);
    }
    return new Alteration.ColumnType(column, type);
  }
}
