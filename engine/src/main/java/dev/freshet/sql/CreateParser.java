package dev.freshet.sql;

import static java.util.Objects.requireNonNull;

import dev.freshet.diagnostic.Span;
import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.RelationParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Create.Header;
import dev.freshet.sql.tree.Create.Mode;
import dev.freshet.sql.tree.Create.Modifier;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TimePoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** CREATE: the header, and the kinds that have no parser of their own. */
final class CreateParser {
  private static final Map<String, Modifier> MODIFIERS =
      Map.of(
          "TEMPORARY", Modifier.TEMPORARY,
          "TEMP", Modifier.TEMPORARY,
          "VOLATILE", Modifier.TEMPORARY,
          "TRANSIENT", Modifier.TRANSIENT,
          "SECURE", Modifier.SECURE,
          "RECURSIVE", Modifier.RECURSIVE,
          "ICEBERG", Modifier.ICEBERG,
          "HYBRID", Modifier.HYBRID,
          "EVENT", Modifier.EVENT);

  private CreateParser() {}

  static Statement create(TokenCursor in) {
    int first = in.position();
    in.next();
    Mode mode = Mode.PLAIN;
    if (in.accept("OR")) {
      mode = Mode.valueOf("OR_" + in.expectAny("REPLACE", "ALTER"));
    }
    int firstKeyword = in.position();
    Set<Modifier> modifiers = modifiers(in);
    if (in.at("READ", "ONLY") || in.at("INTERACTIVE")) {
      String feature = in.at("READ") ? "read-only tables" : "interactive objects";
      return StatementParser.unsupported(in, first, feature, false);
    } else if (in.at("VERSIONED", "SCHEMA")
        || in.at("AGGREGATE", "FUNCTION")
        || in.at("EXTERNAL", "FUNCTION")) {
      in.next();
    }
    ObjectKind kind = KindParser.accept(in);
    if (kind == null) {
      return KindParser.foreign(in, first);
    }
    Span keywords = in.since(firstKeyword);
    if (in.at("IF", "NOT")) {
      mode = PropertyParser.ifNotExists(mode, in.peek().span());
      in.expect("IF", "NOT", "EXISTS");
    }
    Name name = NameParser.name(in);
    Header header = new Header(mode, kind, modifiers, keywords, name, List.of(), in.since(first));
    in.creating(header);
    PropertyParser settings = new PropertyParser(in).read();
    if (kind != ObjectKind.TASK_GRAPH && in.accept("CLONE")) {
      Name source = NameParser.name(in);
      TimePoint at = RelationParser.timePoint(in);
      return new Create.Clone(settings.read().complete(header), source, at, in.since(first));
    }
    return switch (kind) {
      case TABLE, DYNAMIC_TABLE, EXTERNAL_TABLE -> TableParser.table(in, header, settings, first);
      case VIEW, MATERIALIZED_VIEW -> TableParser.view(in, header, settings, first);
      case STREAM -> stream(in, header, settings, first);
      case TASK -> task(in, header, settings, first);
      case TASK_GRAPH -> GraphParser.create(in, header, settings, first);
      case ALERT -> alert(in, header, settings, first);
      case PROCEDURE, FUNCTION -> RoutineParser.routine(in, header, settings, first);
      case PIPE -> {
        in.expect("AS");
        Statement copy =
            in.at("(", "COPY")
                ? in.bracketed(StatementParser::statement)
                : StatementParser.body(in);
        yield new Create.Pipe(settings.complete(header), copy, in.since(first));
      }
      case SEQUENCE -> sequence(in, header, settings, first);
      default -> plain(in, header, settings, first);
    };
  }

  private static Set<Modifier> modifiers(TokenCursor in) {
    Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
    in.acceptAny("LOCAL", "GLOBAL", "SCOPED");
    while (in.peek().isAny(MODIFIERS.keySet())) {
      modifiers.add(requireNonNull(MODIFIERS.get(in.next().text())));
    }
    return Collections.unmodifiableSet(modifiers);
  }

  private static Statement stream(
      TokenCursor in, Header header, PropertyParser settings, int first) {
    in.expect("ON");
    ObjectKind sourceKind = KindParser.accept(in);
    if (sourceKind == null) {
      throw in.expected("TABLE or VIEW", List.of("TABLE", "VIEW"));
    }
    Name source = NameParser.name(in);
    settings.read();
    TimePoint at = RelationParser.timePoint(in);
    return new Create.ChangeStream(
        settings.read().complete(header), sourceKind, source, at, in.since(first));
  }

  /** Clauses are taken in any order, so that a task with one out of place can still be drawn. */
  private static Statement task(TokenCursor in, Header header, PropertyParser settings, int first) {
    Create.Clause<List<Name>> after = null;
    Create.Clause<Name> executeAs = null;
    Create.Clause<Expr> when = null;
    while (!in.at("AS")) {
      in.accept(",");
      int start = in.position();
      if (after == null && in.accept("AFTER")) {
        after = new Create.Clause<>(predecessors(in), in.since(start));
      } else if (executeAs == null && in.accept("EXECUTE", "AS", "USER")) {
        executeAs = new Create.Clause<>(NameParser.name(in), in.since(start));
      } else if (when == null && in.accept("WHEN")) {
        when = new Create.Clause<>(ExpressionParser.expression(in), in.since(start));
      } else if (!in.at("AS")) {
        throw in.expected("NAME = value, AFTER, WHEN or AS", List.of("AFTER", "WHEN"));
      }
      settings.read();
    }
    Span as = in.next().span();
    Statement body = StatementParser.body(in);
    return new Create.Task(
        settings.complete(header), after, executeAs, when, as, body, in.since(first));
  }

  private static List<Name> predecessors(TokenCursor in) {
    List<Name> names = new ArrayList<>();
    do {
      names.add(NameParser.name(in));
    } while (!in.peek(2).is("=") && in.accept(","));
    return List.copyOf(names);
  }

  private static Statement alert(
      TokenCursor in, Header header, PropertyParser settings, int first) {
    int start = in.position();
    if (in.accept("FROM", "TEMPLATE")) {
      NameParser.name(in);
      var template =
          new Statement.Unsupported("alerts made from a template", false, in.since(start));
      return new Create.Alert(
          settings.read().complete(header), template, template, in.since(first));
    }
    in.expect("IF", "(", "EXISTS");
    Statement condition = in.bracketed(CreateParser::alertCondition);
    in.expect(")", "THEN");
    Statement action = StatementParser.body(in);
    return new Create.Alert(settings.complete(header), condition, action, in.since(first));
  }

  static Statement alertCondition(TokenCursor in) {
    if (!in.atAny("SELECT", "WITH", "(", "SHOW", "CALL")) {
      throw in.expected("a query, SHOW or CALL");
    }
    return StatementParser.statement(in);
  }

  private static Statement sequence(
      TokenCursor in, Header header, PropertyParser settings, int first) {
    in.accept("WITH");
    while (in.atAny("START", "INCREMENT", "ORDER", "NOORDER")) {
      int start = in.position();
      if (!in.acceptAny("ORDER", "NOORDER")) {
        Identifier name = NameParser.anyIdentifier(in);
        in.acceptAny("WITH", "BY");
        in.accept("=");
        settings.add(new Property(name, PropertyParser.value(in), in.since(start)));
      }
      settings.read();
      in.accept(",");
    }
    return new Create.Plain(settings.complete(header), in.since(first));
  }

  private static Statement plain(
      TokenCursor in, Header header, PropertyParser settings, int first) {
    switch (header.kind()) {
      case DATABASE -> {
        if (in.atAny("FROM", "AS")) {
          return StatementParser.unsupported(in, first, "shared and replicated databases", false);
        }
      }
      case RESOURCE_MONITOR -> MonitorParser.read(in, settings);
      case SCHEMA, WAREHOUSE, ROLE, STAGE, FILE_FORMAT -> {}
      default -> in.skipRest();
    }
    return new Create.Plain(settings.complete(header), in.since(first));
  }
}
