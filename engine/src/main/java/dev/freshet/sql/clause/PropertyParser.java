package dev.freshet.sql.clause;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Token.Kind;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code NAME = value} settings, and the clauses that stand among them. */
public final class PropertyParser {
  private final TokenCursor in;
  private final List<Property> properties = new ArrayList<>();
  private final Set<Create.Modifier> modifiers = EnumSet.noneOf(Create.Modifier.class);
  private @Nullable Span ifNotExists;
  private @Nullable String unsupported;
  private @Nullable Expr frozen;
  private @Nullable Span clustering;

  public PropertyParser(TokenCursor in) {
    this.in = in;
  }

  /** Reads as many settings as come next, with or without commas. */
  public PropertyParser read() {
    while (true) {
      int before = in.position();
      in.accept(",");
      in.accept("WITH");
      if (in.at(Kind.WORD) && in.peek(1).is("=")) {
        properties.add(property(in));
      } else if (!clause()) {
        in.moveTo(before);
        return this;
      }
    }
  }

  private boolean clause() {
    int first = in.position();
    if (in.at("COMMENT") && in.peek(1).isString()) {
      add(new Property(NameParser.anyIdentifier(in), value(in), in.since(first)));
    } else if (in.accept("COPY", "GRANTS")) {
      modifiers.add(Create.Modifier.COPY_GRANTS);
    } else if (in.accept("IGNORE", "TABLES", "WITH", "INSUFFICIENT", "DATA", "RETENTION")) {
      modifiers.add(Create.Modifier.IGNORE_SHORT_RETENTION);
    } else if (in.accept("IF", "NOT", "EXISTS")) {
      ifNotExists = in.since(first);
    } else if (in.at("TAG", "(") || in.at("CONTACT", "(")) {
      if (in.next().is("TAG")) {
        modifiers.add(Create.Modifier.TAGGED);
      }
      in.skipBrackets();
    } else if (in.accept("FROZEN", "WHERE") || in.accept("IMMUTABLE", "WHERE")) {
      frozen = in.bracketed(ExpressionParser::expression);
    } else if (in.accept("CLUSTER", "BY")) {
      clustering = clusteringKey(in);
    } else if (in.accept("PARTITION", "BY")) {
      in.skipBrackets();
    } else {
      return unsupportedClause()
          || in.accept("MANAGED", "ACCESS")
          || in.accept("REQUIRE", "USER")
          || in.accept("COPY", "TAGS")
          || in.accept("IGNORE", "HYBRID", "TABLES");
    }
    return true;
  }

  /** Reads a clause that would change results, and notes it. */
  private boolean unsupportedClause() {
    if (in.at("ROW", "ACCESS", "POLICY") || in.at("STORAGE", "LIFECYCLE", "POLICY")) {
      unsupported = in.at("ROW") ? "row access policies" : "storage lifecycle policies";
      in.moveTo(in.position() + 3);
      NameParser.name(in);
      in.expect("ON");
      in.skipBrackets();
    } else if (in.accept("AGGREGATION", "POLICY") || in.accept("JOIN", "POLICY")) {
      unsupported = "aggregation and join policies";
      NameParser.name(in);
      if (in.accept("ENTITY", "KEY") || in.accept("ALLOWED", "JOIN", "KEYS")) {
        in.skipBrackets();
      }
    } else if (in.at("REFRESH", "USING")) {
      unsupported = in.next().text() + " " + in.next().text();
      in.skipBrackets();
    } else if (in.accept("BACKFILL", "FROM")) {
      unsupported = "BACKFILL FROM";
      NameParser.name(in);
      RelationParser.timePoint(in);
    } else {
      return false;
    }
    return true;
  }

  public void add(Property property) {
    properties.add(property);
  }

  public List<Property> properties() {
    return List.copyOf(properties);
  }

  public @Nullable Span clustering() {
    return clustering;
  }

  /** Reads what follows CLUSTER BY, and gives its brackets. */
  public static Span clusteringKey(TokenCursor in) {
    in.accept("LINEAR");
    int first = in.position();
    in.skipBrackets();
    return in.since(first);
  }

  public @Nullable Expr frozen() {
    return frozen;
  }

  public @Nullable String unsupported() {
    return unsupported;
  }

  /** The header with everything that has been read since. */
  public Create.Header complete(Create.Header start) {
    modifiers.addAll(start.modifiers());
    return new Create.Header(
        ifNotExists == null ? start.mode() : ifNotExists(start.mode(), ifNotExists),
        start.kind(),
        Collections.unmodifiableSet(EnumSet.copyOf(modifiers)),
        start.keywords(),
        start.name(),
        properties(),
        start.span());
  }

  public static Property property(TokenCursor in) {
    int first = in.position();
    Identifier name = in.peek().isString() ? quotedKey(in) : NameParser.anyIdentifier(in);
    in.expect("=");
    if (in.peek(1).is("=") || in.atAny("AS", "<")) {
      throw in.expected("a value for " + name.text());
    }
    return new Property(name, value(in), in.since(first));
  }

  private static Identifier quotedKey(TokenCursor in) {
    return new Identifier(in.peek().text(), in.next().span());
  }

  public static Property.Value value(TokenCursor in) {
    int first = in.position();
    if (in.peek().isString() || in.at(Kind.LOCATION)) {
      return new Property.Text(in.next().text(), in.since(first));
    } else if (in.at(Kind.NUMBER) || in.atAny("-", "+")) {
      String sign = !in.accept("+") && in.accept("-") ? "-" : "";
      return new Property.Numeral(
          sign + in.expect(Kind.NUMBER, "a number").text(), in.since(first));
    } else if (in.at(Kind.VARIABLE) || in.atAny(":", "?")) {
      return new Property.Variable(PrimaryParser.primary(in));
    } else if (in.peek().text().startsWith("SKIP_FILE_") && in.peek(1).is("%")) {
      return new Property.Text(in.next().text() + in.next().text(), in.since(first));
    } else if (in.at("(")) {
      return in.nested(() -> group(in));
    } else if (!in.at(Kind.WORD) && !in.at(Kind.QUOTED_NAME)) {
      throw in.expected("a value");
    }
    return new Property.Word(in.peek().isName() ? NameParser.name(in) : NameParser.anyName(in));
  }

  private static Property.Value group(TokenCursor in) {
    int first = in.position();
    in.next();
    List<Property.Value> items = new ArrayList<>();
    List<Property> inner = new ArrayList<>();
    while (!in.accept(")")) {
      if (in.peek(1).is("=")) {
        inner.add(property(in));
      } else {
        items.add(value(in));
      }
      in.accept(",");
    }
    return new Property.Group(List.copyOf(items), List.copyOf(inner), in.since(first));
  }

  /** The mode of a statement that says IF NOT EXISTS at a place. */
  public static Create.Mode ifNotExists(Create.Mode mode, Span place) {
    if (mode != Create.Mode.PLAIN && mode != Create.Mode.IF_NOT_EXISTS) {
      throw ErrorCode.SYNTAX
          .at(
              place,
              "syntax error: IF NOT EXISTS and "
                  + mode.name().replace('_', ' ')
                  + " are incompatible.")
          .withHint("Keep one.");
    }
    return Create.Mode.IF_NOT_EXISTS;
  }
}
