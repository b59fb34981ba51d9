package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** New objects, and copies of others. */
final class Additions {
  static final String EMPTY_QUERY = "SELECT 1 AS id";
  static final String DEFAULT_COLUMNS =
      "(\n  id INT NOT NULL PRIMARY KEY,\n  name VARCHAR,\n  amount NUMBER(10, 2)\n)";

  private static final String UNNAMED = "NEW_";

  private Additions() {}

  /**
   * A task joins the schema of its neighbour, or of the other tasks, since a graph must share one.
   */
  static void add(Draft draft, ObjectKind kind, @Nullable ObjectId neighbour) {
    Scope scope =
        Stream.concat(
                Stream.ofNullable(neighbour),
                draft.design().objects().reversed().stream().map(DesignObject::id))
            .filter(other -> kind == ObjectKind.TASK && other.family() == ObjectKind.TASK)
            .findFirst()
            .map(draft.homeScope()::inside)
            .orElse(draft.homeScope());
    ObjectId wanted =
        ObjectId.of(kind, List.of(scope.database(), scope.schema(), UNNAMED + kind.name()));
    define(draft, kind, Draft.fresh(wanted, draft.design().graph()::containsVertex));
  }

  /** NEW_STREAM on ORDERS becomes ORDERS_STREAM, and a NEW_TASK that consumes it ORDERS_TASK. */
  static Optional<ObjectId> nameAfter(Design design, ObjectId source, ObjectId added) {
    DesignObject object = design.find(added).orElse(null);
    if (object == null
        || object.kind() == ObjectKind.TABLE
        || !isUnnamed(object)
        || design.graph().inDegreeOf(added) > 0
        || (source.family() != ObjectKind.TABLE && source.family() != ObjectKind.STAGE)
        || source.name().matches(UNNAMED + "(\\w*TABLE|VIEW|STREAM|STAGE)(_\\d+)?")) {
      return Optional.empty();
    }
    String stem = source.name().replaceFirst("(?<=.)_(TABLE|VIEW|STREAM|STAGE)$", "");
    String ending = object.kind().name().replace("_TABLE", "");
    return Optional.of(
        Draft.fresh(added.named(stem + "_" + ending), design.graph()::containsVertex));
  }

  /** Whether an object still has the name that it was added under. */
  static boolean isUnnamed(DesignObject object) {
    return object.name().matches(UNNAMED + object.kind().name() + "(_\\d+)?");
  }

  static void define(Draft draft, ObjectKind kind, ObjectId id) {
    String rest =
        switch (kind) {
          case TABLE -> " " + DEFAULT_COLUMNS;
          case VIEW -> " AS\n  " + EMPTY_QUERY;
          case STREAM -> " ON TABLE " + Scope.spell(DesignObject.NO_SOURCE);
          case TASK ->
              "\n  WAREHOUSE = "
                  + warehouse(draft.design())
                  + "\n  SCHEDULE = '1 MINUTE'\nAS\n  "
                  + Wiring.IDLE_BODY;
          case PROCEDURE ->
              "()\n  RETURNS VARCHAR\n  LANGUAGE SQL\nAS $$\nBEGIN\n  RETURN 'done';\nEND\n$$";
          case STAGE -> "";
          case FILE_FORMAT -> " TYPE = CSV";
          case PIPE ->
              "\n  AUTO_INGEST = TRUE\nAS\n  COPY INTO "
                  + FileLinks.NO_TARGET
                  + " FROM @"
                  + FileLinks.NO_SOURCE;
          case EXTERNAL_TABLE ->
              "\n  LOCATION = @"
                  + FileLinks.NO_SOURCE
                  + "\n  AUTO_REFRESH = TRUE\n  FILE_FORMAT = (TYPE = CSV)";
          case DYNAMIC_TABLE ->
              "\n  TARGET_LAG = '5 minutes'\n  WAREHOUSE = "
                  + warehouse(draft.design())
                  + "\nAS\n  "
                  + FileLinks.SELECT_ALL
                  + FileLinks.NO_SOURCE;
          default -> throw new Refusal("Write this kind of object in the SQL editor.");
        };
    create(draft, kind, id, rest);
  }

  static void create(Draft draft, ObjectKind kind, ObjectId id, String rest) {
    draft.append("CREATE " + kind.keyword() + " " + draft.homeScope().nameOf(id) + rest + ";");
    draft.select(id);
  }

  /** The warehouse that the design uses already, as it is written there. */
  private static String warehouse(Design design) {
    return design.objects().stream()
        .filter(user -> !user.broken())
        .flatMap(user -> user.definition().header().property("WAREHOUSE").stream())
        .map(property -> design.inFile(property.value().span()).text())
        .findFirst()
        .or(() ->
            design.objects(ObjectKind.WAREHOUSE).stream()
                .map(object -> Scope.spell(object.name()))
                .findFirst())
        .orElse("compute_wh");
  }

  /** The statements as written, each after what it needs, with USE where the schema matters. */
  static String copy(Design design, Collection<ObjectId> ids) {
    List<DesignObject> deployed =
        design.deployment().steps().stream()
            .map(Deployment.Step::object)
            .filter(Objects::nonNull)
            .toList();
    List<String> statements = new ArrayList<>();
    Scope current = design.settings().scope();
    for (ObjectId id :
        Stream.concat(deployed.stream(), design.objects().stream())
            .map(DesignObject::id)
            .filter(ids::contains)
            .distinct()
            .toList()) {
      DesignObject object = design.find(id).orElseThrow();
      if (!use(object.scope()).equals(use(current))) {
        current = object.scope();
        statements.add(use(current));
      }
      statements.add(design.inFile(object.span()).text() + ";");
    }
    return String.join("\n\n", statements);
  }

  private static String use(Scope scope) {
    return "USE SCHEMA " + Scope.spell(scope.database()) + "." + Scope.spell(scope.schema()) + ";";
  }

  /** Objects whose names are taken get new ones, and the links among them follow. */
  static void paste(Draft draft, String sql) {
    Design design = draft.design();
    String opening = use(draft.homeScope()) + "\n";
    Snapshot alone =
        Snapshot.of(Map.of(Snapshot.SETTINGS, design.snapshot().text(Snapshot.SETTINGS)))
            .edited(List.of(new TextEdit(Snapshot.MAIN_FILE, 0, 0, opening + sql.strip())));
    Draft pasted = new Draft(Design.ofSql("").after(alone));
    Refusal.when(pasted.design().objects().isEmpty(), "The clipboard holds no CREATE statement.");
    pasted.design().blockers().stream()
        .findFirst()
        .ifPresent(problem -> {
          throw new Refusal("The clipboard's SQL cannot be added. " + problem.message());
        });
    for (DesignObject object : pasted.design().objects()) {
      ObjectId id = object.id();
      if (design.find(id).isPresent()) {
        id =
            Draft.fresh(
                id,
                name ->
                    design.graph().containsVertex(name)
                        || pasted.design().graph().containsVertex(name));
        Renaming.inPipeline(pasted, object.id(), Scope.spell(id.name()));
      }
      draft.select(id);
    }
    Scope home = draft.homeScope();
    String text =
        SqlText.embeddable(
                pasted.design().snapshot().text(Snapshot.MAIN_FILE).substring(opening.length()))
            + ";";
    draft.append(use(pasted.homeScope()).equals(use(home)) ? text : text + "\n\n" + use(home));
  }
}
