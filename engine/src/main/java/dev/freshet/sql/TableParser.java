package dev.freshet.sql;

import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.QueryParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.clause.TypeParser;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tables and views, with their columns and constraints. */
final class TableParser {
  private static final Set<String> CONSTRAINT_OPTIONS =
      Keywords.words("ENFORCED DEFERRABLE ENABLE DISABLE VALIDATE NOVALIDATE RELY NORELY");

  private TableParser() {}

  static Statement table(TokenCursor in, Create.Header header, PropertyParser settings, int first) {
    List<ColumnDefinition> columns = new ArrayList<>();
    List<Constraint> constraints = new ArrayList<>();
    if (!QueryParser.startsBracketedQuery(in) && in.accept("(")) {
      do {
        if (startsConstraint(in)) {
          constraints.add(constraint(in, null));
        } else if (in.at("INDEX") && in.peek(2).is("(") && in.peek(3).isName()) {
          in.moveTo(in.position() + 2);
          in.skipBrackets();
          if (in.accept("INCLUDE")) {
            in.skipBrackets();
          }
        } else {
          columns.add(column(in, constraints));
        }
      } while (in.accept(","));
      in.expect(")");
    }
    settings.read();
    if (in.accept("EXECUTE", "AS", "USER")) {
      skipUser(in);
      settings.read();
    }
    if (in.at("FROM")) {
      return StatementParser.unsupported(
          in, first, "tables restored from a backup or an archive", false);
    }
    Query template = in.accept("USING", "TEMPLATE") ? QueryParser.query(in) : null;
    Name like = in.accept("LIKE") ? NameParser.name(in) : null;
    settings.read();
    Query query = in.accept("AS") ? QueryParser.query(in) : null;
    if (columns.isEmpty()
        && like == null
        && query == null
        && settings.unsupported() == null
        && template == null
        && needsColumns(header)) {
      throw in.expected("a list of columns, AS, LIKE or CLONE");
    }
    return new Create.Table(
        settings.complete(header),
        List.copyOf(columns),
        List.copyOf(constraints),
        like,
        query,
        template,
        settings.frozen(),
        settings.clustering(),
        settings.unsupported(),
        in.since(first));
  }

  /** The user that a dynamic table is refreshed as. An account has only one. */
  private static void skipUser(TokenCursor in) {
    NameParser.name(in);
    if (in.accept("USE", "SECONDARY", "ROLES")) {
      in.commaList(NameParser::anyIdentifier);
    }
  }

  private static boolean needsColumns(Create.Header header) {
    return header.kind() != ObjectKind.EXTERNAL_TABLE
        && !header.modifiers().contains(Create.Modifier.EVENT)
        && !header.modifiers().contains(Create.Modifier.ICEBERG);
  }

  static Statement view(TokenCursor in, Create.Header header, PropertyParser settings, int first) {
    List<ColumnDefinition> columns =
        in.at("(") ? in.bracketedList(next -> column(next, new ArrayList<>())) : List.of();
    settings.read();
    in.expect("AS");
    Query query = QueryParser.query(in);
    String unsupported = settings.unsupported();
    Map<String, String> comments = new TreeMap<>();
    for (ColumnDefinition column : columns) {
      if (column.comment() != null) {
        comments.put(column.name().text(), column.comment());
      }
      unsupported = unsupported == null ? column.unsupported() : unsupported;
    }
    List<Identifier> names = columns.stream().map(ColumnDefinition::name).toList();
    return new Create.View(
        settings.complete(header), names, comments, query, unsupported, in.since(first));
  }

  /** A column. The constraints written on it are added to the list. */
  static ColumnDefinition column(TokenCursor in, List<Constraint> constraints) {
    int first = in.position();
    Identifier name = NameParser.identifier(in);
    boolean typed =
        in.peek().isName() && !in.atAny("COMMENT", "MASKING", "TAG", "PROJECTION", "GENERATED");
    TypeName type = typed ? TypeParser.type(in) : null;
    boolean notNull = false;
    Expr defaultValue = null;
    Expr computed = null;
    ColumnDefinition.Identity identity = null;
    String comment = null;
    String collation = null;
    String unsupported = null;
    while (true) {
      if (in.at("CONSTRAINT") && in.peek(2).is("NOT")) {
        in.moveTo(in.position() + 2);
      }
      if (in.accept("NOT", "NULL")) {
        notNull = true;
      } else if (in.accept("DEFAULT")) {
        defaultValue = ExpressionParser.expression(in);
      } else if (in.accept("AS") || in.accept("GENERATED", "ALWAYS", "AS")) {
        computed = ExpressionParser.expression(in);
        in.accept("VIRTUAL");

      } else if (in.acceptAny("AUTOINCREMENT", "IDENTITY")) {
        identity = identity(in);
      } else if (in.accept("COMMENT")) {
        comment = in.string();
      } else if (in.accept("COLLATE")) {
        collation = in.string();
        unsupported = "collations";
      } else if (startsConstraint(in) || in.at("REFERENCES")) {
        constraints.add(constraint(in, name));
      } else if (in.accept("TAG") || in.accept("WITH", "TAG") || in.accept("WITH", "CONTACT")) {
        in.skipBrackets();
      } else if (!in.accept("NULL")) {
        String feature = unsupportedClause(in);
        if (feature == null) {
          return new ColumnDefinition(
              name,
              type,
              notNull,
              defaultValue,
              computed,
              identity,
              comment,
              collation,
              unsupported,
              in.since(first));
        }
        unsupported = feature;
      }
    }
  }

  private static @Nullable String unsupportedClause(TokenCursor in) {

    for (String policy : List.of("MASKING", "PROJECTION")) {
      if (in.accept(policy, "POLICY") || in.accept("WITH", policy, "POLICY")) {
        NameParser.name(in);
        if (in.accept("USING")) {
          in.skipBrackets();
        }
        return policy.toLowerCase(Locale.ROOT) + " policies";
      }
    }
    return null;
  }

  private static ColumnDefinition.Identity identity(TokenCursor in) {
    long start = 1;
    long step = 1;
    if (in.accept("(")) {
      start = in.wholeNumber();
      step = in.accept(",") ? in.wholeNumber() : 1;
      in.expect(")");
    }
    while (in.atAny("START", "INCREMENT")) {
      boolean isStart = in.next().is("START");
      in.acceptAny("WITH", "BY");
      in.accept("=");
      if (isStart) {
        start = in.wholeNumber();
      } else {
        step = in.wholeNumber();
      }
    }
    in.acceptAny("ORDER", "NOORDER");
    return new ColumnDefinition.Identity(start, step);
  }

  static boolean startsConstraint(TokenCursor in) {
    return in.atAny("CONSTRAINT", "UNIQUE", "CHECK")
        || in.at("PRIMARY", "KEY")
        || in.at("FOREIGN", "KEY");
  }

  static Constraint constraint(TokenCursor in, @Nullable Identifier onColumn) {
    int first = in.position();
    Identifier name = in.accept("CONSTRAINT") ? NameParser.identifier(in) : null;
    List<Identifier> columns = onColumn == null ? List.of() : List.of(onColumn);
    Expr check = null;
    Constraint.Kind kind = Constraint.Kind.FOREIGN_KEY;
    if (in.accept("CHECK")) {
      kind = Constraint.Kind.CHECK;
      check = in.bracketed(ExpressionParser::expression);
    } else if (in.accept("PRIMARY", "KEY")) {
      kind = Constraint.Kind.PRIMARY_KEY;
    } else if (in.accept("UNIQUE")) {
      kind = Constraint.Kind.UNIQUE;
    } else if (!in.at("REFERENCES")) {
      in.expect("FOREIGN", "KEY");
    }
    if (onColumn == null && check == null) {
      columns = in.bracketedList(NameParser::identifier);
    }
    Constraint.Target target = null;
    if (kind == Constraint.Kind.FOREIGN_KEY) {
      in.expect("REFERENCES");
      target = new Constraint.Target(NameParser.name(in), NameParser.optionalColumns(in));
    }
    boolean rely = readConstraintOptions(in, onColumn == null);
    return new Constraint(kind, name, columns, check, target, rely, in.since(first));
  }

  /** Gives whether RELY is among them. */
  private static boolean readConstraintOptions(TokenCursor in, boolean ownsComment) {
    boolean rely = false;
    while (true) {
      if (in.peek().isAny(CONSTRAINT_OPTIONS)) {
        rely |= in.next().is("RELY");
      } else if (in.atAny("INITIALLY", "MATCH")
          || (in.at("NOT") && in.peek(1).isAny(CONSTRAINT_OPTIONS))
          || (ownsComment && in.at("COMMENT"))) {
        in.next();
        in.next();
      } else if (in.accept("ON", "UPDATE") || in.accept("ON", "DELETE")) {
        in.acceptAny("SET", "NO");
        in.expectAny("CASCADE", "RESTRICT", "NULL", "DEFAULT", "ACTION");
      } else {
        return rely;
      }
    }
  }
}
