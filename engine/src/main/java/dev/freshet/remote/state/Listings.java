package dev.freshet.remote.state;

import dev.freshet.catalog.ObjectId;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.ResultRow;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the objects of one kind in an account, however many there are. */
final class Listings {
  /** Snowflake gives no more rows than this for one SHOW. */
  static final int MOST_ROWS = 10_000;

  static final ObjectId WHOLE_ACCOUNT = ObjectId.of(ObjectKind.ACCOUNT, List.of());

  /** The kinds whose SHOW can go on from a name. */
  private static final Set<ObjectKind> PAGED =
      EnumSet.of(
          ObjectKind.DATABASE,
          ObjectKind.SCHEMA,
          ObjectKind.TABLE,
          ObjectKind.VIEW,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.STREAM,
          ObjectKind.TASK,
          ObjectKind.ALERT);

  private static final Pattern ARGUMENTS = Pattern.compile("(?s)(\\(.*\\)) RETURN .*");

  private final AccountSession account;
  private final List<AccountState.Gap> gaps;
  private final int pageSize;

  Listings(AccountSession account, List<AccountState.Gap> gaps, int pageSize) {
    this.account = account;
    this.gaps = gaps;
    this.pageSize = pageSize;
  }

  /** Those in a schema or a database, or with no parts to its name in the whole account. */
  List<LiveObject> of(ObjectKind kind, ObjectId container) {
    boolean isRoutine = kind == ObjectKind.PROCEDURE || kind == ObjectKind.FUNCTION;
    String show =
        "SHOW "
            + (isRoutine ? "USER " : "")
            + kind.keyword()
            + "S"
            + (container.parts().isEmpty()
                ? ""
                : " IN " + container.family().keyword() + " " + container);
    List<LiveObject> objects = new ArrayList<>();
    for (ResultRow row : rows(show, kind, container)) {
      if (isOfKind(row, kind)) {
        String name = row.text("name");
        ObjectId id =
            ObjectId.of(kind, Stream.concat(container.parts().stream(), Stream.of(name)).toList());
        objects.add(
            new LiveObject(
                kind,
                id,
                isRoutine ? argumentTypes(row.text("arguments").substring(name.length())) : "",
                row,
                ""));
      }
    }
    return objects;
  }

  List<LiveObject> allStreams() {
    return rows("SHOW STREAMS IN ACCOUNT", ObjectKind.STREAM, WHOLE_ACCOUNT).stream()
        .map(row ->
            new LiveObject(
                ObjectKind.STREAM,
                ObjectId.of(
                    ObjectKind.STREAM,
                    Stream.of("database_name", "schema_name", "name").map(row::text).toList()),
                "",
                row,
                ""))
        .toList();
  }

  private Collection<ResultRow> rows(String show, ObjectKind kind, ObjectId container) {
    String what =
        kind.keyword().toLowerCase(Locale.ROOT)
            + "s"
            + (container.parts().isEmpty() ? "" : " of " + container);
    Consumer<String> gap =
        why ->
            gaps.add(
                new AccountState.Gap(
                    container, kind, "The " + what + " could not all be listed. " + why));
    // Across schemas, a name does not say where a page ends.
    if (!PAGED.contains(kind) || (kind.livesInSchema() && container.parts().isEmpty())) {
      List<ResultRow> all = account.attempt(show, gap).orElse(List.of());
      if (all.size() >= pageSize) {
        gap.accept("Snowflake lists at most " + pageSize + ".");
      }
      return all;
    }
    // Whether a page starts with the name that it is given, or after it, does not matter here.
    SequencedMap<String, ResultRow> byName = new LinkedHashMap<>();
    List<ResultRow> page;
    int before;
    do {
      before = byName.size();
      String from =
          byName.isEmpty() ? "" : " FROM " + Identifiers.literal(byName.lastEntry().getKey());
      page = account.attempt(show + " LIMIT " + pageSize + from, gap).orElse(List.of());
      page.forEach(row -> byName.put(row.text("name"), row));
    } while (page.size() == pageSize && byName.size() > before);
    if (page.size() == pageSize) {
      gap.accept("The listing did not go on.");
    }
    return byName.values();
  }

  /** SHOW TABLES and SHOW VIEWS also list kinds that have listings of their own. */
  private static boolean isOfKind(ResultRow row, ObjectKind kind) {
    return switch (kind) {
      case TABLE ->
          !row.text("is_dynamic").equals("Y")
              && !row.text("is_external").equals("Y")
              && !row.text("kind").equals("TEMPORARY");
      case VIEW -> !row.text("is_materialized").equalsIgnoreCase("true");
      case PROCEDURE, FUNCTION -> !row.text("is_builtin").equals("Y");
      case PIPE -> !row.text("is_snowflake_managed").equalsIgnoreCase("true");
      default -> true;
    };
  }

  /** A listing marks the optional arguments, which a name must not. */
  private static String argumentTypes(String listed) {
    Matcher found = ARGUMENTS.matcher(listed);
    return found.matches() ? found.group(1).replaceAll("DEFAULT |[\\[\\]]", "") : "()";
  }
}
