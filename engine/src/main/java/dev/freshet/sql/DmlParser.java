package dev.freshet.sql;

import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.QueryParser;
import dev.freshet.sql.clause.RelationParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;

/** Statements that change rows. */
final class DmlParser {
  private DmlParser() {}

  static Statement insert(TokenCursor in) {
    int first = in.position();
    in.next();
    boolean overwrite = in.accept("OVERWRITE");
    if (in.atAny("ALL", "FIRST")) {
      return multiInsert(in, overwrite, first);
    }
    in.expect("INTO");
    Name table = NameParser.name(in);
    return new Dml.Insert(overwrite, table, columns(in), QueryParser.query(in), in.since(first));
  }

  private static List<Identifier> columns(TokenCursor in) {
    return in.at("(") && in.peek(1).isName()
        ? in.bracketedList(next -> NameParser.anyName(next).parts().getLast())
        : List.of();
  }

  private static Statement multiInsert(TokenCursor in, boolean overwrite, int first) {
    boolean firstOnly = in.next().is("FIRST");
    List<Dml.Branch> branches = new ArrayList<>();
    while (in.accept("WHEN")) {
      Expr condition = ExpressionParser.expression(in);
      in.expect("THEN");
      branches.add(new Dml.Branch(condition, targets(in)));
    }
    if (branches.isEmpty()) {
      branches.add(new Dml.Branch(null, targets(in)));
    }
    List<Dml.Into> otherwise = in.accept("ELSE") ? targets(in) : List.of();
    Query source = QueryParser.query(in);
    return new Dml.MultiInsert(
        overwrite, firstOnly, List.copyOf(branches), otherwise, source, in.since(first));
  }

  private static List<Dml.Into> targets(TokenCursor in) {
    List<Dml.Into> targets = new ArrayList<>();
    do {
      in.expect("INTO");
      Name table = NameParser.name(in);
      targets.add(new Dml.Into(table, columns(in), in.accept("VALUES") ? row(in) : List.of()));
    } while (in.at("INTO"));
    return List.copyOf(targets);
  }

  private static List<Expr> row(TokenCursor in) {
    return in.bracketedList(ExpressionParser::valueOrDefault);
  }

  static Statement update(TokenCursor in) {
    int first = in.position();
    in.next();
    Relation.Table target = RelationParser.table(in);
    Relation from = in.accept("FROM") ? RelationParser.from(in) : null;
    List<Dml.Assignment> assignments = assignments(in);
    if (from == null && in.accept("FROM")) {
      from = RelationParser.from(in);
    }
    Expr where = ExpressionParser.after(in, "WHERE");
    return new Dml.Update(target, assignments, from, where, in.since(first));
  }

  private static List<Dml.Assignment> assignments(TokenCursor in) {
    in.expect("SET");
    return in.commaList(DmlParser::assignment);
  }

  private static Dml.Assignment assignment(TokenCursor in) {
    Name column = NameParser.name(in);
    in.expect("=");
    return new Dml.Assignment(column, ExpressionParser.valueOrDefault(in));
  }

  static Statement delete(TokenCursor in) {
    int first = in.position();
    in.expect("DELETE", "FROM");
    Relation.Table target = RelationParser.table(in);
    Relation using = in.accept("USING") ? RelationParser.from(in) : null;
    return new Dml.Delete(target, using, ExpressionParser.after(in, "WHERE"), in.since(first));
  }

  static Statement truncate(TokenCursor in) {
    int first = in.position();
    in.next();
    if (in.at("MATERIALIZED", "VIEW")) {
      return StatementParser.unsupported(in, first, "TRUNCATE MATERIALIZED VIEW", true);
    }
    in.accept("TABLE");
    boolean ifExists = in.accept("IF", "EXISTS");
    boolean ofErrors = in.at("ERROR_TABLE", "(") && in.accept("ERROR_TABLE");
    Name table = ofErrors ? in.bracketed(NameParser::name) : NameParser.name(in);
    return new Dml.Truncate(table, ofErrors, ifExists, in.since(first));
  }

  static Statement merge(TokenCursor in) {
    int first = in.position();
    in.expect("MERGE", "INTO");
    Relation.Table target = RelationParser.table(in);
    in.expect("USING");
    Relation source = RelationParser.from(in);
    in.expect("ON");
    Expr on = ExpressionParser.expression(in);
    List<Dml.MergeClause> clauses = new ArrayList<>();
    do {
      clauses.add(mergeClause(in));
    } while (in.at("WHEN"));
    return new Dml.Merge(target, source, on, List.copyOf(clauses), in.since(first));
  }

  private static Dml.MergeClause mergeClause(TokenCursor in) {
    int first = in.position();
    in.expect("WHEN");
    boolean matched = !in.accept("NOT");
    in.expect("MATCHED");
    Expr condition = ExpressionParser.after(in, "AND");
    in.expect("THEN");
    if (matched) {
      if (in.expectAny("UPDATE", "DELETE").equals("DELETE")) {
        return new Dml.MergeDelete(condition, in.since(first));
      }
      List<Dml.Assignment> changes = in.accept("ALL", "BY", "NAME") ? List.of() : assignments(in);
      return new Dml.MergeUpdate(condition, changes, in.since(first));
    }
    in.expect("INSERT");
    if (in.accept("ALL", "BY", "NAME")) {
      return new Dml.MergeInsert(condition, List.of(), List.of(), in.since(first));
    }
    List<Identifier> columns = columns(in);
    in.expect("VALUES");
    return new Dml.MergeInsert(condition, columns, row(in), in.since(first));
  }
}
