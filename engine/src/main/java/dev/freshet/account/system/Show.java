package dev.freshet.account.system;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.ddl.Targets;
import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.account.system.GrantListings.Held;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.NamePatterns;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.function.FunctionInfo;
import dev.freshet.query.function.Functions;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out SHOW. */
public final class Show {
  static final List<ObjectKind> LISTED =
      Arrays.stream(ObjectKind.values()).filter(kind -> kind != ObjectKind.ACCOUNT).toList();

  private static final List<ObjectKind> TABLES =
      List.of(ObjectKind.TABLE, ObjectKind.DYNAMIC_TABLE, ObjectKind.EXTERNAL_TABLE);
  private static final List<ObjectKind> VIEWS =
      List.of(ObjectKind.VIEW, ObjectKind.MATERIALIZED_VIEW);

  private final Command.Show show;
  private final Session session;
  private final Services services;
  private final Predicate<String> like;

  private Show(Command.Show show, Session session, Services services) {
    this.show = show;
    this.session = session;
    this.services = services;
    this.like = show.like() == null ? _ -> true : NamePatterns.like(show.like());
  }

  public static Result run(Command.Show command, Session session, Services services) {
    var show = new Show(command, session, services);
    return switch (command.what()) {
      case "PARAMETERS" -> show.parameters();
      case "VARIABLES" ->
          DeclaredColumns.shaped("SHOW VARIABLES", show.variables(), session.zone());
      case "GRANTS" -> DeclaredColumns.shaped("SHOW GRANTS", show.grants(), session.zone());
      case "COMMITTED TASKS" -> show.committedTasks();
      case "CHANNELS" -> show.channels();
      case "COLUMNS" -> show.shaped(ShownColumns.columns(show.relations(), show.like, session));
      case "PRIMARY KEYS" -> show.shaped(ShownKeys.primary(show.relations()));
      case "UNIQUE KEYS" -> show.shaped(ShownKeys.unique(show.relations()));
      case "IMPORTED KEYS" ->
          show.shaped(ShownKeys.foreign(show.relations(), show.allTables(), session.catalog()));
      case "EXPORTED KEYS" ->
          show.shaped(ShownKeys.foreign(show.allTables(), show.relations(), session.catalog()));
      case "FUNCTIONS" -> show.functions();
      case "OBJECTS" ->
          tablesAndViews(
              show.objects(
                  Stream.concat(TABLES.stream(), VIEWS.stream()).toList(), "SHOW OBJECTS"));
      case "TABLES" -> show.objects(TABLES, "SHOW TABLES");
      case "VIEWS" -> show.objects(VIEWS, "SHOW VIEWS");
      default -> {
        ObjectKind kind = kindOf(command.what());
        yield show.objects(List.of(kind), statementFor(kind));
      }
    };
  }

  /**
   * The live objects of some kinds inside a container that the session may see, in order of name.
   */
  public static List<CatalogObject> visible(
      List<ObjectKind> kinds, CatalogObject container, Session session) {
    return kinds.stream()
        .flatMap(kind -> session.catalog().live(kind).stream())
        .filter(object ->
            container.kind() == ObjectKind.ACCOUNT
                || object.parent() == container
                || object.parent().parent() == container)
        .filter(object ->
            !object.isTemporary() || object.connection() == session.context().connection())
        .filter(object ->
            object.kind() == ObjectKind.ROLE
                || session.account().access().sees(session.context().role(), object))
        .sorted(
            Comparator.comparing((CatalogObject object) -> object.parent().parent().name())
                .thenComparing(object -> object.parent().name())
                .thenComparing(CatalogObject::name))
        .toList();
  }

  /** Unlike SHOW TABLES, this calls a transient or a temporary table a TABLE. */
  private static Result tablesAndViews(Result objects) {
    int kind = objects.columnNames().indexOf("kind");
    objects.rows().forEach(row -> row[kind] = "VIEW".equals(row[kind]) ? "VIEW" : "TABLE");
    return objects;
  }

  private static ObjectKind kindOf(String plural) {
    String singular =
        plural
            .replaceFirst("^(USER|NOTIFICATION|STORAGE|API) (?=[A-Z])", "")
            .replaceFirst("IES$", "Y")
            .replaceFirst("S$", "");
    return LISTED.stream()
        .filter(kind -> kind.keyword().equals(singular))
        .findFirst()
        .orElseThrow(() -> SqlException.unsupported("SHOW " + plural));
  }

  static String statementFor(ObjectKind kind) {
    return "SHOW " + kind.keyword().replaceFirst("Y$", "IE") + "S";
  }

  private Result objects(List<ObjectKind> kinds, String statement) {
    ObjectKind kind = kinds.getFirst();
    List<CatalogObject> all =
        visible(kinds, scope(kind), session).stream()
            .filter(object -> like.test(object.name()))
            .filter(
                object -> show.startsWith() == null || object.name().startsWith(show.startsWith()))
            .filter(object ->
                !show.rootOnly()
                    || !(object.definition() instanceof TaskDefinition task)
                    || task.isRoot())
            .toList();
    List<CatalogObject> objects =
        all.stream()
            .skip(startOfPage(all))
            .limit(requireNonNullElse(show.limit(), Integer.MAX_VALUE))
            .toList();
    return show.terse()
        ? ObjectListings.terse(kind, session).of(objects)
        : DeclaredColumns.shaped(
            statement, ObjectListings.of(kind, session, services).of(objects), session.zone());
  }

  /**
   * Names are in order only within a schema, so a page goes on from the first row that FROM
   * matches.
   */
  private int startOfPage(List<CatalogObject> all) {
    String from = show.from();
    if (from == null) {
      return 0;
    }
    List<String> names = all.stream().map(CatalogObject::name).toList();
    return names.contains(from)
        ? names.indexOf(from) + 1
        : Stream.<Predicate<String>>of(
                name -> name.startsWith(from), name -> name.compareTo(from) > 0)
            .flatMap(test -> names.stream().filter(test))
            .findFirst()
            .map(names::indexOf)
            .orElse(names.size());
  }

  private Result shaped(Result known) {
    return DeclaredColumns.shaped("SHOW " + show.what(), known, session.zone());
  }

  private List<CatalogObject> allTables() {
    return visible(List.of(ObjectKind.TABLE), session.catalog().account(), session);
  }

  /** The one table or view that is named, or else all that are in the scope. */
  private List<CatalogObject> relations() {
    Ddl.Target in = show.in();
    if (in == null || in.name() == null || !in.kind().livesInSchema()) {
      return visible(CatalogViews.RELATIONS, scope(ObjectKind.TABLE), session);
    }
    CatalogObject relation = session.names().relation(session.name(in.name()));
    if (!session.account().access().sees(session.context().role(), relation)) {
      throw Resolver.missing(in.kind(), relation.fullName());
    }
    return List.of(relation);
  }

  /** The built-in functions that Freshet simulates, and then the user's. */
  private Result functions() {
    Result builtIn =
        shaped(
            new Listing<FunctionInfo>()
                .text("name", FunctionInfo::name)
                .text("schema_name", _ -> "")
                .alsoAs("catalog_name")
                .letter("is_builtin", _ -> true)
                .text("arguments", FunctionInfo::signature)
                .text("description", FunctionInfo::doc)
                .of(
                    Functions.all().stream()
                        .filter(function -> like.test(function.name()))
                        .toList()));
    Result own = objects(List.of(ObjectKind.FUNCTION), "SHOW FUNCTIONS");
    List<@Nullable Object[]> rows = new ArrayList<>(show.terse() ? List.of() : builtIn.rows());
    rows.addAll(own.rows());
    return new Result(own.columns(), rows);
  }

  private CatalogObject scope(ObjectKind kind) {
    NameContext context = session.context();
    Ddl.Target in = show.in();
    if (in != null) {
      try {
        return Targets.get(in, session);
      } catch (SqlException error) {
        throw error.is(ErrorCode.DOES_NOT_EXIST)
            ? error.withCode(ErrorCode.NOTHING_TO_SHOW)
            : error;
      }
    }
    if (context.database() == null || (!kind.livesInSchema() && kind != ObjectKind.SCHEMA)) {
      return session.catalog().account();
    }
    ObjectKind current =
        kind.livesInSchema() && context.schema() != null ? ObjectKind.SCHEMA : ObjectKind.DATABASE;
    return Targets.get(new Ddl.Target(current, null, null), session);
  }

  private Result committedTasks() {
    CatalogObject scope = scope(ObjectKind.TASK_GRAPH);
    List<CatalogObject> graphs =
        scope.kind() == ObjectKind.TASK_GRAPH
            ? List.of(scope)
            : visible(List.of(ObjectKind.TASK_GRAPH), scope, session);
    return GraphListings.committedTasks(session.catalog())
        .of(
            graphs.stream()
                .flatMap(graph -> GraphListings.committedIn(graph, session.catalog()).stream())
                .filter(item -> like.test(item.task().name()))
                .filter(item ->
                    show.startsWith() == null || item.task().name().startsWith(show.startsWith()))
                .limit(requireNonNullElse(show.limit(), Integer.MAX_VALUE))
                .toList());
  }

  private Result channels() {
    CatalogObject scope = scope(ObjectKind.TABLE);
    return ChannelListing.of(
        scope.kind() == ObjectKind.TABLE
            ? List.of(scope)
            : visible(List.of(ObjectKind.TABLE), scope, session),
        like,
        session);
  }

  private Result parameters() {
    CatalogObject object = show.in() == null ? null : Targets.get(show.in(), session);
    return new Listing<Setting>()
        .text("key", Setting::name)
        .text(
            "value",
            parameter ->
                object == null ? session.state().parameter(parameter) : object.parameter(parameter))
        .text("default", Setting::defaultValue)
        .text(
            "level",
            parameter ->
                object == null && session.state().parameters().containsKey(parameter.name())
                    ? "SESSION"
                    : level(parameter, requireNonNullElse(object, session.catalog().account())))
        .text("description", _ -> "")
        .text(
            "type",
            parameter ->
                switch (parameter.type()) {
                  case BOOLEAN, NUMBER -> parameter.type().name();
                  default -> "STRING";
                })
        .of(
            Setting.parameters().stream()
                .filter(parameter -> like.test(parameter.name()))
                .toList());
  }

  private static String level(Setting parameter, CatalogObject object) {
    if (object.property(parameter.name()) != null) {
      return object.kind().keyword();
    }
    return object.kind() == ObjectKind.ACCOUNT ? "" : level(parameter, object.parent());
  }

  private Result variables() {
    return new Listing<Map.Entry<String, TypedValue>>()
        .number("session_id", _ -> session.context().connection())
        .text("name", Map.Entry::getKey)
        .text("value", entry -> entry.getValue().asText(session.zone()))
        .text("type", entry -> entry.getValue().type().kind().name().toLowerCase(Locale.ROOT))
        .of(
            session.state().variables().entrySet().stream()
                .filter(entry -> like.test(entry.getKey()))
                .toList());
  }

  /** The grants to a role, or on any other object. */
  private Result grants() {
    CatalogObject subject =
        show.in() == null
            ? session.names().get(ObjectKind.ROLE, List.of(session.context().role()))
            : Targets.get(show.in(), session);
    List<Held> held = GrantListings.heldOn(session.catalog().everything());
    return new Listing<Held>()
        .text("privilege", Held::privilege)
        .text("granted_on", item -> item.object().kind().name())
        .text("name", item -> item.object().fullName())
        .text("granted_to", _ -> "ROLE")
        .text("grantee_name", Held::role)
        .time("created_on", item -> item.object().state().createdOn())
        .flag("grant_option", item -> item.privilege().equals(Access.OWNERSHIP))
        .text("granted_by", item -> item.object().owner())
        .of(
            held.stream()
                .filter(item ->
                    subject.kind() == ObjectKind.ROLE
                        ? item.role().equals(subject.name())
                        : item.object() == subject)
                .toList());
  }
}
