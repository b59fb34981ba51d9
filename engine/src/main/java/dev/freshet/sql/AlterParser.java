package dev.freshet.sql;

import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Set;

/** ALTER, of any kind of object. */
final class AlterParser {
  /** Actions that only tune storage or speed. */
  private static final Set<String> HARMLESS =
      Keywords.words("CLUSTER CLUSTERING RECLUSTER SEARCH SECURE ABORT MANAGED CONTACT");

  private static final List<String> ACTIONS =
      List.of("SET", "UNSET", "RESUME", "SUSPEND", "ADD", "REMOVE", "MODIFY", "RENAME", "SWAP");

  private static final Set<ObjectKind> REFRESHED =
      Set.of(
          ObjectKind.STAGE, ObjectKind.PIPE, ObjectKind.EXTERNAL_TABLE, ObjectKind.DYNAMIC_TABLE);

  /** Besides tables, the kinds whose columns take comments, tags and policies. */
  private static final Set<ObjectKind> WITH_COLUMNS =
      Set.of(ObjectKind.DYNAMIC_TABLE, ObjectKind.VIEW);

  private AlterParser() {}

  static Statement alter(TokenCursor in) {
    int first = in.position();
    in.next();
    if (!in.at("SESSION", "POLICY") && in.accept("SESSION")) {
      if (!in.atAny("SET", "UNSET")) {
        throw in.expected("SET or UNSET");
      }
      return new Command.AlterSession(setting(in), in.since(first));
    }
    ObjectKind kind = KindParser.accept(in);
    if (kind == null) {
      return KindParser.foreign(in, first);
    }
    boolean ifExists = in.accept("IF", "EXISTS");
    boolean current =
        !kind.livesInSchema()
            && (in.atAny("SET", "UNSET")
                || (in.atAny("SUSPEND", "RESUME") && !in.peek(1).is("SET")));
    Ddl.Target target = current ? new Ddl.Target(kind, null, null) : DdlParser.target(in, kind);
    if (kind == ObjectKind.DYNAMIC_TABLE && in.at(",")) {
      return StatementParser.unsupported(
          in, first, "ALTER of several dynamic tables at once", false);
    }
    List<Alteration> ofColumns =
        kind == ObjectKind.TABLE || (WITH_COLUMNS.contains(kind) && in.atAny("ALTER", "MODIFY"))
            ? ColumnChangeParser.read(in)
            : List.of();
    List<Alteration> alterations = ofColumns.isEmpty() ? List.of(action(in, kind)) : ofColumns;
    return new Ddl.Alter(target, ifExists, alterations, in.since(first));
  }

  private static Alteration action(TokenCursor in, ObjectKind kind) {
    Alteration ofGraph = kind == ObjectKind.TASK_GRAPH ? GraphParser.action(in) : null;
    if (ofGraph != null) {
      return ofGraph;
    } else if (kind == ObjectKind.RESOURCE_MONITOR && in.atAny("SET", "TRIGGERS", "NOTRIGGERS")) {
      return MonitorParser.alteration(in);
    } else if (in.accept("CLUSTER", "BY")) {
      return new Alteration.Clustering(PropertyParser.clusteringKey(in));
    } else if (in.accept("DROP", "CLUSTERING", "KEY")) {
      return new Alteration.Clustering(null);
    } else if (in.peek().isAny(HARMLESS) || (in.peek(1).isAny(HARMLESS) && !in.peek(2).is("="))) {
      return other(in, kind, true);
    } else if (in.at("UNSET", "EXECUTE", "AS", "USER") || in.at("SET", "EXECUTE", "AS", "USER")) {
      boolean sets = in.next().is("SET");
      in.expect("EXECUTE", "AS", "USER");
      var change = new Alteration.ExecuteAs(sets ? NameParser.name(in) : null);
      in.skipRest();
      return change;
    } else if (in.at("UNSET", "DCM", "PROJECT")) {
      return other(in, kind, true);
    } else if (in.peek(1).isAny(Set.of("FROZEN", "IMMUTABLE")) && in.peek(2).is("WHERE")) {
      boolean sets = in.expectAny("SET", "UNSET").equals("SET");
      in.next();
      in.next();
      return new Alteration.Frozen(sets ? in.bracketed(ExpressionParser::expression) : null);
    } else if (in.accept("SET", "TAG") || in.accept("UNSET", "TAG")) {
      in.skipRest();
      return new Alteration.Tags();
    } else if (in.at("SET") ? in.peek(2).is("=") : in.at("UNSET") && !in.peek(2).is("POLICY")) {
      return setting(in);
    } else if (in.accept("RESUME")) {
      return new Alteration.Resume(in.accept("IF", "SUSPENDED"));
    } else if (in.accept("SUSPEND")) {
      return new Alteration.Suspend();
    } else if (REFRESHED.contains(kind) && in.accept("REFRESH")) {
      in.accept("COPY", "SESSION");
      return new Alteration.Refresh(
          in.peek().isString() ? in.string() : "", new PropertyParser(in).read().properties());
    } else if (kind == ObjectKind.TASK) {
      return ofTask(in);
    } else if (in.accept("RENAME", "TO")) {
      return new Alteration.Rename(NameParser.name(in));
    } else if (in.accept("SWAP", "WITH")) {
      return new Alteration.Swap(NameParser.name(in));
    } else if (in.accept("MODIFY", "ACTION")) {
      return new Alteration.ModifyBody(StatementParser.body(in));
    } else if (in.accept("MODIFY", "CONDITION", "EXISTS")) {
      return new Alteration.ModifyCondition(in.bracketed(CreateParser::alertCondition));
    } else if (!in.at(Token.Kind.WORD) || kind == ObjectKind.STREAM) {
      throw in.expected("what to change", ACTIONS);
    }
    return other(in, kind, !kind.livesInSchema());
  }

  private static Alteration ofTask(TokenCursor in) {
    if (in.accept("ADD", "AFTER")) {
      return new Alteration.AddAfter(in.commaList(NameParser::name));
    } else if (in.accept("REMOVE", "AFTER")) {
      return new Alteration.RemoveAfter(in.commaList(NameParser::name));
    } else if (in.accept("MODIFY", "AS")) {
      return new Alteration.ModifyBody(StatementParser.body(in));
    } else if (in.accept("MODIFY", "WHEN")) {
      return new Alteration.ModifyWhen(ExpressionParser.expression(in));
    } else if (in.accept("REMOVE", "WHEN")) {
      return new Alteration.ModifyWhen(null);
    }
    throw in.expected("RESUME, SUSPEND, SET, UNSET, ADD AFTER, REMOVE or MODIFY", ACTIONS);
  }

  private static Alteration setting(TokenCursor in) {
    if (in.next().is("UNSET")) {
      return new Alteration.UnsetProperties(in.commaList(NameParser::anyIdentifier));
    }
    List<Property> properties = new PropertyParser(in).read().properties();
    if (properties.isEmpty()) {
      throw in.expected("NAME = value");
    }
    return new Alteration.SetProperties(properties);
  }

  /** Named by its first words, as in "ALTER TABLE ... ADD ROW". */
  static Alteration other(TokenCursor in, ObjectKind kind, boolean harmless) {
    StringBuilder feature = new StringBuilder("ALTER " + kind.keyword() + " ...");
    for (int i = 0; i < 2 && in.at(Token.Kind.WORD); i++) {
      feature.append(' ').append(in.next().text());
    }
    in.skipRest();
    return new Alteration.Other(feature.toString(), harmless);
  }
}
