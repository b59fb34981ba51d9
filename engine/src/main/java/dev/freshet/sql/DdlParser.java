package dev.freshet.sql;

import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.clause.TypeParser;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TypeName;
import java.util.List;
import java.util.StringJoiner;

/** DROP, UNDROP, COMMENT, GRANT and REVOKE. */
final class DdlParser {
  private DdlParser() {}

  static Ddl.Target target(TokenCursor in, ObjectKind kind) {
    if (kind == ObjectKind.ACCOUNT
        && (!in.peek().isName() || in.atAny("STARTS", "LIMIT", "ROOT"))) {
      return new Ddl.Target(kind, null, null);
    }
    Name name = NameParser.name(in);
    boolean routine = kind == ObjectKind.PROCEDURE || kind == ObjectKind.FUNCTION;
    return new Ddl.Target(
        kind,
        name,
        routine && in.at("(") ? in.bracketedListOrNone(DdlParser::parameterType) : null);
  }

  /** A type in a signature, where the parameter's name may stand before it. */
  private static TypeName parameterType(TokenCursor in) {
    if (in.peek(1).isAny(Keywords.types())) {
      NameParser.anyIdentifier(in);
    }
    return TypeParser.type(in);
  }

  static Statement drop(TokenCursor in) {
    int first = in.position();
    boolean undrop = in.next().is("UNDROP");
    ObjectKind kind = KindParser.accept(in);
    if (kind == null) {
      return KindParser.foreign(in, first);
    } else if (undrop && in.at("IDENTIFIER", "(") && in.peek(2).kind() == Token.Kind.NUMBER) {
      return StatementParser.unsupported(in, first, "UNDROP by an object's id", false);
    } else if (undrop) {
      return new Ddl.Undrop(kind, NameParser.name(in), in.since(first));
    }
    boolean ifExists = in.accept("IF", "EXISTS");
    Ddl.Target target = target(in, kind);
    ifExists |= in.accept("IF", "EXISTS");
    in.acceptAny("CASCADE", "RESTRICT");
    return new Ddl.Drop(target, ifExists, in.since(first));
  }

  static Statement comment(TokenCursor in) {
    int first = in.position();
    Identifier keyword = NameParser.anyIdentifier(in);
    boolean ifExists = in.accept("IF", "EXISTS");
    in.expect("ON");
    if (in.accept("COLUMN")) {
      return commentOnColumn(in, first, ifExists);
    }
    ObjectKind kind = KindParser.accept(in);
    if (kind == null) {
      return KindParser.foreign(in, first);
    }
    Ddl.Target target = target(in, kind);
    in.expect("IS");
    Property.Value text = PropertyParser.value(in);
    Alteration set =
        new Alteration.SetProperties(List.of(new Property(keyword, text, in.since(first))));
    return new Ddl.Alter(target, ifExists, List.of(set), in.since(first));
  }

  private static Statement commentOnColumn(TokenCursor in, int first, boolean ifExists) {
    Name column = NameParser.name(in);
    if (column.parts().size() < 2) {
      return StatementParser.unsupported(in, first, "comments on columns", true);
    }
    List<Identifier> parts = column.parts().subList(0, column.parts().size() - 1);
    var table =
        new Name(List.copyOf(parts), null, parts.getFirst().span().to(parts.getLast().span()));
    in.expect("IS");
    String text = PropertyParser.value(in).text();
    return new Ddl.Alter(
        new Ddl.Target(ObjectKind.TABLE, table, null),
        ifExists,
        List.of(new Alteration.ColumnComment(column.parts().getLast(), text)),
        in.since(first));
  }

  static Statement grant(TokenCursor in) {
    return grant(in, false);
  }

  /** With {@code anyGrantee}, a share, a database role or the like is read as a role. */
  static Statement grant(TokenCursor in, boolean anyGrantee) {
    int first = in.position();
    boolean revoke = in.next().is("REVOKE");
    String preposition = revoke ? "FROM" : "TO";
    if (in.accept("ROLE")) {
      Name role = NameParser.name(in);
      if (in.at(",")) {
        return StatementParser.unsupported(
            in, first, "several roles in one GRANT or REVOKE", false);
      }
      in.expect(preposition);
      if (!in.atAny("ROLE", "USER") && in.peek(1).isName()) {
        return otherGrant(in, first);
      }
      ObjectKind kind = !in.accept("ROLE") && in.accept("USER") ? ObjectKind.USER : ObjectKind.ROLE;
      return new Ddl.GrantRole(revoke, role, kind, NameParser.name(in), in.since(first));
    } else if ((in.peek(1).is("ROLE") && in.atAny("DATABASE", "APPLICATION"))
        || in.at("SNOWFLAKE", ".")
        || in.atAny("CALLER", "INHERITED")
        || in.at("ALL", "CALLER")
        || in.at("ALL", "INHERITED")) {
      return otherGrant(in, first);
    }
    in.accept("GRANT", "OPTION", "FOR");
    List<String> privileges = in.commaList(DdlParser::privilege);
    in.expect("ON");
    Ddl.Reach reach =
        in.atAny("ALL", "FUTURE") ? Ddl.Reach.valueOf(in.next().text()) : Ddl.Reach.ONE;
    ObjectKind kind = reach == Ddl.Reach.ONE ? KindParser.accept(in) : KindParser.acceptPlural(in);
    if (kind == null
        && reach == Ddl.Reach.ONE
        && (in.peek(1).is(".") || in.peek(1).is(preposition))) {
      kind = ObjectKind.TABLE;
    } else if (kind == null) {
      return otherGrant(in, first);
    }
    ObjectKind targetKind = kind;
    if (reach != Ddl.Reach.ONE) {
      in.expect("IN");
      targetKind = ObjectKind.valueOf(in.expectAny("SCHEMA", "DATABASE"));
    }
    Ddl.Target target = target(in, targetKind);
    in.expect(preposition);
    if (in.atAny("SHARE", "DATABASE", "APPLICATION", "USER") && in.peek(1).isName()) {
      if (!anyGrantee) {
        return otherGrant(in, first);
      }
      in.next();
    }
    in.accept("ROLE");
    Name role = NameParser.name(in);
    in.accept("WITH", "GRANT", "OPTION");
    in.accept("COPY", "CURRENT", "GRANTS");
    in.accept("REVOKE", "CURRENT", "GRANTS");
    in.acceptAny("CASCADE", "RESTRICT");
    return new Ddl.Grant(revoke, privileges, reach, kind, target, role, in.since(first));
  }

  private static Statement otherGrant(TokenCursor in, int first) {
    return StatementParser.unsupported(in, first, in.token(first).text() + " of this kind", true);
  }

  private static String privilege(TokenCursor in) {
    StringJoiner words = new StringJoiner(" ");
    do {
      words.add(NameParser.anyName(in).toString());
    } while (in.at(Token.Kind.WORD) && !in.atAny("ON", "TO", "FROM"));
    return words.toString().replace("ALL PRIVILEGES", "ALL");
  }
}
