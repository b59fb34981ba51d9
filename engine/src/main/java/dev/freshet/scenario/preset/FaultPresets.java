package dev.freshet.scenario.preset;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.Account;
import dev.freshet.account.ConnectedAccount;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.generate.SourceTables;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Step;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.scenario.values.Need;
import dev.freshet.scenario.values.ValueNeeds;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The presets that apply to an object. They add ordinary steps and faults, which the user can read
 * and change.
 */
public final class FaultPresets {
  private static final Duration AFTERMATH = Duration.ofMinutes(10);
  private static final int POISON_KEY = -1;

  private final Design design;
  private final Scope scope;
  private final Duration at;

  /** Presets that begin at a given time after the scenario's start. */
  public FaultPresets(Design design, Duration at) {
    this.design = design;
    this.scope = design.settings().scope();
    this.at = at;
  }

  /** A table, a stream on it and a task that consumes that stream all have the same presets. */
  public List<FaultPreset> of(DesignObject object) {
    List<ObjectId> streams =
        switch (object.kind()) {
          case TABLE -> design.beyond(object.id(), Edge.Kind.SOURCE);
          case STREAM -> List.of(object.id());
          case TASK -> design.before(object.id(), Edge.Kind.CONSUME);
          default -> List.of();
        };
    List<ObjectId> tables =
        object.kind() == ObjectKind.TABLE
            ? List.of(object.id())
            : streams.stream()
                .flatMap(stream -> design.before(stream, Edge.Kind.SOURCE).stream())
                .toList();
    List<ObjectId> tasks =
        object.kind() == ObjectKind.TASK
            ? List.of(object.id())
            : streams.stream().flatMap(stream -> consumersOf(stream).stream()).toList();
    List<FaultPreset> all = new ArrayList<>();
    first(tables, ObjectKind.TABLE).ifPresent(table -> all.addAll(ofTable(table.id())));
    first(tasks, ObjectKind.TASK)
        .ifPresent(task ->
            all.add(
                new FaultPreset(
                    "revoke",
                    "A grant that " + scope.nameOf(task.id()) + " needs is revoked",
                    file -> revoking(file, task))));
    first(streams, ObjectKind.STREAM)
        .filter(stream -> !stream.lacksSource())
        .ifPresent(stream -> {
          String name = scope.nameOf(stream.id());
          all.add(
              new FaultPreset(
                  "stale",
                  "A pause makes " + name + " go stale",
                  file -> pausing(file, stream, false)));
          all.add(
              new FaultPreset(
                  "recover",
                  "A pause makes " + name + " go stale, and it is recreated",
                  file -> pausing(file, stream, true)));
        });
    return all;
  }

  private Optional<DesignObject> first(List<ObjectId> ids, ObjectKind kind) {
    return ids.stream()
        .flatMap(id -> design.find(id).stream())
        .filter(object -> object.kind() == kind)
        .findFirst();
  }

  private List<ObjectId> consumersOf(ObjectId stream) {
    return Stream.of(Edge.Kind.CONSUME, Edge.Kind.TRIGGER)
        .flatMap(kind -> design.beyond(stream, kind).stream())
        .distinct()
        .toList();
  }

  private List<FaultPreset> ofTable(ObjectId table) {
    String name = scope.nameOf(table);
    return List.of(
        new FaultPreset(
            "poison",
            "A poison row reaches " + name,
            file -> file.adding(new Step(at, poison(table)))),
        step(
            "twin",
            "A key comes twice in " + name,
            "INSERT INTO "
                + name
                + " SELECT * FROM "
                + name
                + " ORDER BY "
                + SourceTables.keyOf(design, table).map(Scope::spell).orElse("1")
                + " DESC LIMIT 1"),
        step("reload", name + " is truncated and reloaded", reloadOf(name)),
        step(
            "replace",
            name + " is replaced",
            "CREATE OR REPLACE TABLE " + name + " CLONE " + name + " COPY GRANTS"),
        step(
            "widen",
            "A column is added to " + name,
            "ALTER TABLE " + name + " ADD COLUMN IF NOT EXISTS added_later VARCHAR"));
  }

  /** SQL that truncates a table and fills it again with the same rows. */
  public static String reloadOf(String table) {
    return "CREATE TEMPORARY TABLE rows_to_reload AS SELECT * FROM %s; TRUNCATE TABLE %s; INSERT INTO %s SELECT * FROM rows_to_reload"
        .formatted(table, table, table);
  }

  private FaultPreset step(String id, String title, String sql) {
    return new FaultPreset(id, title, file -> file.adding(new Step(at, sql)));
  }

  /**
   * A row that the table accepts but that may break its consumer. It has a word wherever text fits,
   * and NULL wherever that is allowed.
   */
  private String poison(ObjectId table) {
    Optional<String> key = SourceTables.keyOf(design, table);
    ValueNeeds needs = ValueNeeds.of(design);
    return DesignColumns.of(design, table).stream()
        .map(column ->
            key.filter(column.name()::equals).isPresent()
                ? String.valueOf(POISON_KEY)
                : poison(column, needs.of(table, column.name())))
        .collect(joining(", ", "INSERT INTO " + scope.nameOf(table) + " SELECT ", ""));
  }

  private static String poison(TableColumn column, Need need) {
    String type = column.type().toUpperCase(Locale.ROOT);
    Matcher length = Pattern.compile("\\((\\d)\\)").matcher(type);
    if (type.matches("(STRING|TEXT|N?VARCHAR|N?CHAR).*")) {
      return length.find() || type.matches("N?CHAR(ACTER)?") ? "'?'" : "'poison'";
    } else if (type.matches("VARIANT|OBJECT")) {

      return need.isNested() ? poison(need) : "OBJECT_CONSTRUCT()";
    } else if (!column.notNull() && !column.key()) {
      return "NULL";
    }
    return type.matches("(DATE|TIME).*")
        ? "CURRENT_TIMESTAMP()::" + type
        : type.equals("ARRAY")
            ? "ARRAY_CONSTRUCT()"
            : type.matches(".*BINARY.*") ? "X'00'" : type.equals("BOOLEAN") ? "FALSE" : "0";
  }

  private static String poison(Need node) {
    if (node.fields().isEmpty()) {
      return node.element()
          .map(element -> "ARRAY_CONSTRUCT(" + poison(element) + ")")
          .orElse("'poison'");
    }
    return node.fields().entrySet().stream()
        .map(field -> Identifiers.literal(field.getKey()) + ", " + poison(field.getValue()))
        .collect(joining(", ", "OBJECT_CONSTRUCT(", ")"));
  }

  private ScenarioFile revoking(ScenarioFile file, DesignObject task) {
    String role = task.scope().role();
    if (role.equals(Access.ACCOUNTADMIN)) {
      throw new InputException(
          "ACCOUNTADMIN owns "
              + task.name()
              + ", and cannot lose a privilege. Give the workspace another 'role' in"
              + " freshet.yaml.");
    }
    return file.adding(
        new Step(at, "REVOKE EXECUTE TASK ON ACCOUNT FROM ROLE " + Scope.spell(role)));
  }

  /** Suspends the graphs that use the stream until a day after it goes stale. */
  private ScenarioFile pausing(ScenarioFile file, DesignObject stream, boolean recover) {
    Duration pause = Duration.ofDays(patienceOf(stream, file).toDays() + 1);
    Duration needed = at.plus(pause).plus(AFTERMATH);
    ScenarioFile edited =
        needed.compareTo(file.scenario().duration()) > 0 ? file.withDuration(needed) : file;
    for (ObjectId root :
        consumersOf(stream.id()).stream()
            .flatMap(task -> design.graphOf(task).stream())
            .map(TaskGraph::root)
            .distinct()
            .toList()) {
      edited = edited.adding(new Fault.Suspend(scope.nameOf(root), at, pause));
    }
    return recover ? edited.adding(new Step(at.plus(pause), recreation(stream))) : edited;
  }

  /**
   * How long a stream can go unconsumed. Retention can be set at any level, so this asks the
   * deployed stream.
   */
  private Duration patienceOf(DesignObject stream, ScenarioFile file) {
    try (ConnectedAccount deployed = new Simulation(design, file).deployOnly()) {
      Account account = deployed.account();
      return ChangeStream.all(account.catalog(), account.storage()).stream()
          .filter(each -> each.object().fullName().equals(stream.id().toString()))
          .map(each -> Duration.ofMillis(each.staleAfter() - account.clock().now()))
          .findFirst()
          .orElseThrow(() ->
              new InputException(stream.name() + " is on a source that cannot be simulated."));
    } catch (DeploymentException refusal) {
      throw new InputException(refusal.diagnostic());
    }
  }

  /** The new stream starts with all existing rows, since the changes in between are lost. */
  private String recreation(DesignObject stream) {
    ObjectId source = design.before(stream.id(), Edge.Kind.SOURCE).getFirst();
    return "USE ROLE "
        + Scope.spell(stream.scope().role())
        + "; CREATE OR REPLACE STREAM "
        + scope.nameOf(stream.id())
        + " ON "
        + design.find(source).map(DesignObject::kind).orElse(ObjectKind.TABLE).keyword()
        + " "
        + scope.nameOf(source)
        + (stream.appendOnly() ? " APPEND_ONLY = TRUE" : "")
        + " SHOW_INITIAL_ROWS = TRUE";
  }
}
