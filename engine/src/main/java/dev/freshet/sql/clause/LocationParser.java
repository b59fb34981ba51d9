package dev.freshet.sql.clause;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Property;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stage and a path on it, and the options that a query reads its files with. */
public final class LocationParser {
  private static final String PART = "\"(?:[^\"]|\"\")+\"|[A-Za-z_][\\w$]*";
  private static final Pattern NAME_PART = Pattern.compile("(?<=\\.)(?=\\.)|" + PART);
  private static final Pattern STAGE =
      Pattern.compile(
          "(?s)@(?:~|((?:(?:%1$s)\\.\\.?){0,2}(%%)?(?:%1$s)))(?:/(.*))?".formatted(PART));

  private LocationParser() {}

  public static boolean atLocation(TokenCursor in) {
    return in.at(Token.Kind.LOCATION) || in.peek().isString();
  }

  public static Location location(TokenCursor in) {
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
        part.group().isEmpty() ? "PUBLIC" : NameParser.whole(part.group()).last(), span);
  }

  /** A stage in FROM, up to its alias. */
  static List<Property> readOptions(TokenCursor in) {
    return in.at("(") ? in.bracketedList(LocationParser::readOption) : List.of();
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
}
