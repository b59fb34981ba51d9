package dev.freshet.sql;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.LocationParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.QueryParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Locations, COPY, and the commands that act on staged files. */
final class StageParser {

  private StageParser() {}

  static Statement copy(TokenCursor in) {
    int first = in.position();
    in.next();
    if (in.expectAny("INTO", "FILES").equals("FILES")) {
      return StatementParser.unsupported(in, first, "COPY FILES", false);
    }
    return LocationParser.atLocation(in) ? unload(in, first) : load(in, first);
  }

  private static Statement load(TokenCursor in, int first) {
    Name table = NameParser.name(in);
    List<Identifier> columns = NameParser.optionalColumns(in);
    Query transform = null;
    Location from;
    if (!in.accept("FROM")) {
      from = new Location(Location.Kind.TABLE, table, "", table.span());
    } else if (in.at("(")) {
      transform = in.bracketed(QueryParser::query);
      if (Trees.expressions(transform).stream().anyMatch(StageParser::isDataSource)) {
        return StatementParser.unsupported(in, first, "COPY from a streaming DATA_SOURCE", false);
      }
      from = stageOf(transform);
    } else {
      from = LocationParser.location(in);
    }
    List<Property> options = new PropertyParser(in).read().properties();
    return new Dml.Load(table, columns, from, transform, options, in.since(first));
  }

  private static boolean isDataSource(Expr expr) {
    return expr instanceof Expr.Call call && call.function().last().equals("DATA_SOURCE");
  }

  private static Location stageOf(Query transform) {
    for (Relation relation : Trees.relations(transform)) {
      if (relation instanceof Relation.Staged staged) {
        return staged.location();
      }
    }
    throw ErrorCode.SYNTAX
        .at(transform.span(), "Invalid from object type used in Copy transformation.")
        .withHint("COPY reads a @stage. To read a table, use INSERT ... SELECT.");
  }

  private static Statement unload(TokenCursor in, int first) {
    Location into = LocationParser.location(in);
    in.expect("FROM");
    Query source = in.at("(") ? in.bracketed(QueryParser::query) : allOf(NameParser.name(in));
    List<Property> options = new ArrayList<>();
    Expr partition = null;
    while (true) {
      if (in.accept("PARTITION", "BY")) {
        partition = ExpressionParser.expression(in);
      } else if (in.at(Token.Kind.WORD) && in.peek(1).is("=")) {
        options.add(PropertyParser.property(in));
      } else if (in.at("HEADER")) {
        Identifier header = NameParser.anyIdentifier(in);
        options.add(new Property(header, new Property.Text("TRUE", header.span()), header.span()));
      } else if (!in.accept(",")) {
        return new Dml.Unload(into, source, partition, List.copyOf(options), in.since(first));
      }
    }
  }

  private static Query allOf(Name table) {
    Span span = table.span();
    var star = new Expr.Star(null, null, List.of(), List.of(), List.of(), span);
    return new Query.Select(
        false,
        List.of(new Query.Item(star, null)),
        List.of(),
        new Relation.Table(table, null, null, null, span),
        null,
        null,
        null,
        null,
        Query.Tail.NONE,
        span);
  }

  /** PUT, GET, LIST and REMOVE. */
  static Statement fileCommand(TokenCursor in) {
    int first = in.position();
    Command.FileVerb verb =
        switch (in.next().text()) {
          case "PUT" -> Command.FileVerb.PUT;
          case "GET" -> Command.FileVerb.GET;
          case "LIST", "LS" -> Command.FileVerb.LIST;
          default -> Command.FileVerb.REMOVE;
        };
    String local = verb == Command.FileVerb.PUT ? localPath(in) : "";
    Location stage = LocationParser.location(in);
    if (verb == Command.FileVerb.GET) {
      local = localPath(in);
    }
    List<Property> options = new PropertyParser(in).read().properties();
    return new Command.OnFiles(verb, stage, local, options, in.since(first));
  }

  private static String localPath(TokenCursor in) {
    if (!LocationParser.atLocation(in)
        || !in.peek().text().toLowerCase(Locale.ROOT).startsWith("file://")) {
      throw in.expected("a path that starts with file://");
    }
    return in.next().text().substring("file://".length());
  }
}
