package dev.freshet.sql;

import dev.freshet.sql.clause.StatementOpeners;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The words that name a kind of object. */
final class KindParser {
  private static final Set<String> INTEGRATIONS =
      Keywords.words("NOTIFICATION STORAGE API SECURITY CATALOG");

  /** The first words of kinds that the tree has no name for. */
  private static final Set<String> FOREIGN =
      Keywords.words(
          """
          AGENT AGGREGATION APPLICATION AUTHENTICATION BACKUP CATALOG CLASS COMPUTE CONNECTION
          CONTACT CORTEX DATA DATASET DBT DCM EXPERIMENT EXTERNAL FAILOVER FEATURE GATEWAY GIT IMAGE
          INDEX
          JOIN LISTING MAINTENANCE MANAGED MCP MODEL NETWORK NOTEBOOK ONLINE OPENFLOW ORGANIZATION
          PACKAGES PASSWORD POSTGRES PRIVACY PROJECTION PROVISIONED REPLICATION SECRET SEMANTIC
          SERVICE SESSION SHARE SNAPSHOT SNOWFLAKE STORAGE STREAMLIT TYPE WORKSPACE
          """);

  private static final Set<String> SECOND_WORDS =
      Keywords.words(
          """
          ACCOUNT FUNCTION GROUP LIFECYCLE METRIC PACKAGE POLICY POOL PROJECT REPOSITORY ROLE RULE
          SEARCH SERVER SERVICE VIEW VOLUME
          """);

  private KindParser() {}

  static @Nullable ObjectKind accept(TokenCursor in) {
    if (in.accept("EXTERNAL", "ACCESS", "INTEGRATION")
        || (in.peek().isAny(INTEGRATIONS) && in.accept(in.peek().text(), "INTEGRATION"))) {
      return ObjectKind.INTEGRATION;
    } else if (in.accept("ICEBERG", "TABLE")
        || in.accept("EVENT", "TABLE")
        || in.accept("INTERACTIVE", "TABLE")) {
      return ObjectKind.TABLE;
    } else if (in.accept("DYNAMIC", "ICEBERG", "TABLE")) {
      return ObjectKind.DYNAMIC_TABLE;
    } else if (in.accept("TASK")) {
      return GraphParser.acceptGraph(in) ? ObjectKind.TASK_GRAPH : ObjectKind.TASK;
    } else if (atDatabaseRole(in)) {
      return null;
    }
    for (ObjectKind kind : ObjectKind.values()) {
      if (in.accept(kind.keyword().split(" ", -1))) {
        return kind;
      }
    }
    return null;
  }

  /** A kind in the plural, as after ON ALL. */
  static @Nullable ObjectKind acceptPlural(TokenCursor in) {
    for (ObjectKind kind : ObjectKind.values()) {
      if (in.accept((kind.keyword() + "S").replace("YS", "IES").split(" ", -1))) {
        return kind;
      }
    }
    return null;
  }

  /** A statement about a kind that Snowflake has and the tree lacks. */
  static Statement foreign(TokenCursor in, int first) {
    if (!atForeign(in)) {
      throw in.expected("a kind of object, such as TABLE", StatementOpeners.KIND_WORDS);
    }
    String feature = in.token(first).text() + " " + acceptForeign(in);
    return StatementParser.unsupported(in, first, feature, true);
  }

  /** The words of such a kind, which are empty if none comes next. */
  static String acceptForeign(TokenCursor in) {
    StringJoiner words = new StringJoiner(" ");
    if (atForeign(in)) {
      do {
        words.add(in.next().text());
      } while (in.peek().isAny(SECOND_WORDS));
    }
    return words.toString();
  }

  static boolean atForeign(TokenCursor in) {
    return in.peek().isAny(FOREIGN) || atDatabaseRole(in);
  }

  private static boolean atDatabaseRole(TokenCursor in) {
    return in.at("DATABASE", "ROLE") && in.peek(2).isName();
  }
}
