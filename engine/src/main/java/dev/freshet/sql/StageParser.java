package dev.freshet.sql;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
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
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Locations, COPY, and the commands that act on staged files. */
final class StageParser {
  private static final String PART = "\"(?:[^\"]|\"\")+\"|[A-Za-z_][\\w$]*";
  private static final Pattern NAME_PART = Pattern.compile("(?<=\\.)(?=\\.)|" + PART);
  private static final Pattern STAGE =
      Pattern.compile(
          "(?s)@(?:~|((?:(?:%1$s)\\.\\.?){0,2}(%%)?(?:%1$s)))(?:/(.*))?".formatted(PART));

  private StageParser() {}

  static boolean atLocation(TokenCursor in) {
    return in.at(Token.Kind.LOCATION) || in.peek().isString();
  }

  static Location location(TokenCursor in) {
    Token token = in.peek();
    Matcher match = STAGE.matcher(token.text());
    if (atLocation(in) && token.text().matches("(?s)(?!(?i:file))\\w+://.+")) {
      return new Location(Location.Kind.URL, null, token.text(), in.next().span());
    } else if (!atLocation(in) || !match.matches()) {
      throw in.expected("a stage, such as @inbox/path, @%table or @~");
    }
    in.next();
    String path = requireNonNullElse(match.group(3), "");
    if (match.group(1) == null) {
      return new Location(Location.Kind.USER, null, path, token.span());
    }
    List<Identifier> parts =
        NAME_PART
            .matcher(token.text())
            .region(match.start(1), match.end(1))
            .results()
            .map(part -> identifier(part, token))
            .toList();
    var name = new Name(parts, null, parts.getFirst().span().to(parts.getLast().span()));
    return new Location(
        match.group(2) == null ? Location.Kind.STAGE : Location.Kind.TABLE,
        name,
        path,
        token.span());
  }

  private static Identifier identifier(MatchResult part, Token token) {
    Span whole = token.span();
    Span span =
        token.isString()
            ? Lexer.withinString(whole, part.start(), part.end())
            : whole.source().span(whole.start() + part.start(), whole.start() + part.end());
    return new Identifier(
        part.group().isEmpty() ? "PUBLIC" : Parser.name(part.group()).last(), span);
  }

  /** A stage in FROM, up to its alias. */
  static List<Property> readOptions(TokenCursor in) {
    return in.at("(") ? in.bracketedList(StageParser::readOption) : List.of();
  }

  private static Property readOption(TokenCursor in) {
    int first = in.position();
    Identifier name = NameParser.anyIdentifier(in);
    in.expect("=>");
    return new Property(name, PropertyParser.value(in), in.since(first));
  }

  /**
   * The highest {@code $n} of the statement at hand. A file has as many columns as are asked for.
   */
  static int highestPosition(TokenCursor in) {
    int index = in.position();
    while (index > 0 && !in.token(index - 1).is(";")) {
      index--;
    }
    int highest = 1;
    for (; in.token(index).kind() != Token.Kind.END && !in.token(index).is(";"); index++) {
      Token token = in.token(index);
      if (token.kind() == Token.Kind.POSITIONAL && token.text().length() < 5) {
        highest = Math.max(highest, Integer.parseInt(token.text()));
      }
    }
    return highest;
  }

  static Statement copy(TokenCursor in) {
    int first = in.position();
    in.next();
    if (in.expectAny("INTO", "FILES").equals("FILES")) {
      return StatementParser.unsupported(in, first, "COPY FILES", false);
    }
    return atLocation(in) ? unload(in, first) : load(in, first);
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
      from = location(in);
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
    Location into = location(in);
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
    Location stage = location(in);
    if (verb == Command.FileVerb.GET) {
      local = localPath(in);
    }
    List<Property> options = new PropertyParser(in).read().properties();
    return new Command.OnFiles(verb, stage, local, options, in.since(first));
  }

  private static String localPath(TokenCursor in) {
    if (!atLocation(in) || !in.peek().text().toLowerCase(Locale.ROOT).startsWith("file://")) {
      throw in.expected("a path that starts with file://");
    }
    return in.next().text().substring("file://".length());
  }
}
