package dev.freshet.export.terraform;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.design.TaskGraph;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.export.script.Rerunnable;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A design as resources of the snowflakedb/snowflake provider. */
public final class Terraform {
  /** The type of resource that runs any SQL. */
  static final String RAW_SQL = "execute";

  private static final Set<String> PREVIEW =
      Set.of("table", "procedure_sql", "dynamic_table", "pipe", "alert");

  /** Replacing one of these loses rows, files, an offset or a queue. */
  private static final Set<ObjectKind> HOLDING_DATA =
      EnumSet.of(
          ObjectKind.DATABASE,
          ObjectKind.SCHEMA,
          ObjectKind.TABLE,
          ObjectKind.STREAM,
          ObjectKind.STAGE,
          ObjectKind.PIPE);

  private final DeployableDesign deployable;
  private final Addresses addresses = new Addresses();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> resources = new ArrayList<>();
  private final SortedSet<String> previews = new TreeSet<>();
  private final ObjectResources objects;
  private final TaskResources tasks;
  private final Map<ObjectId, ObjectId> lastTaskByRoot = new HashMap<>();
  private final Rerunnable rerunnable;
  private final GraphObjectSql graphObjects;

  private Terraform(DeployableDesign deployable) {
    this.deployable = deployable;
    tasks = new TaskResources(deployable, addresses);
    objects = new ObjectResources(deployable, addresses, tasks);
    rerunnable = new Rerunnable(deployable);
    graphObjects = new GraphObjectSql(deployable);
  }

  public static Export of(Design design) {
    DeployableDesign.requireClear(design);
    var secrets = new SecretVariables(design);
    return new Terraform(new DeployableDesign(secrets.design())).write(secrets);
  }

  private Export write(SecretVariables secrets) {
    deployable.steps().forEach(this::add);
    deployable.design().taskGraphs().forEach(this::addRestOf);
    String all = String.join("\n", resources);
    if (!secrets.usedIn(all).isEmpty()) {
      warnings.add(
          "The design's credentials are not in this file. Set %s. Terraform keeps their values in its state."
              .formatted(
                  Words.list(secrets.usedIn(all).stream().map(name -> "TF_VAR_" + name).toList())));
    }
    warnings.addAll(deployable.warnings());
    var settings = new Hcl("terraform");
    settings
        .block("required_providers")
        .set(
            "snowflake",
            "{\n      source  = \"snowflakedb/snowflake\"\n      version = \"~> 2.20\"\n    }");
    var provider = new Hcl("provider \"snowflake\"");
    String role = deployable.design().settings().role();
    if (!role.equals(Settings.DEFAULT_ROLE)
        && !deployable.has(ObjectId.of(ObjectKind.ROLE, List.of(role)))) {
      provider.text("role", role);
    }
    if (deployable.steps().stream().map(step -> step.scope().role()).distinct().count() > 1) {
      warnings.add("The provider's one role owns everything, whatever USE ROLE says.");
    }
    provider.list(
        "preview_features_enabled",
        previews.stream().map(type -> Hcl.quoted("snowflake_" + type + "_resource")).toList());
    String opening = "# The provider reads its account and credentials from the environment.\n\n";
    return Export.of(opening + settings + "\n" + provider + "\n" + secrets.filledIn(all), warnings);
  }

  private void add(Deployment.Step step) {
    DesignObject object = step.object();
    if (object != null && graphObjects.covers(object)) {
      add(step, RAW_SQL, rawSql(step));
    } else if (object != null) {
      // The provider splits names at these characters. A task needs its resource, for its links.
      boolean isMisread = object.name().matches("(?s).*[|.\"].*");
      if (isMisread && object.kind() == ObjectKind.TASK) {
        warnings.add(
            "The provider may misread the name "
                + object.id()
                + ", which holds a dot, a bar or a quote.");
      }
      var resource = new Resource(object, addresses);
      objects
          .fill(resource)
          .filter(_ -> !isMisread || object.kind() == ObjectKind.TASK)
          .ifPresentOrElse(
              type -> add(step, type, resource.body()), () -> add(step, RAW_SQL, rawSql(step)));
    } else if (step.statement() instanceof Ddl.Grant grant && isPlain(grant)) {
      add(step, "grant_privileges_to_account_role", grant(grant, step.scope()));
    } else {
      add(step, RAW_SQL, rawSql(step));
    }
  }

  private void add(Deployment.Step step, String type, Hcl body) {
    Optional<ObjectId> made =
        Optional.ofNullable(step.object())
            .map(DesignObject::id)
            .or(() ->
                step.implied() ? Optional.of(DeployableDesign.createdBy(step)) : Optional.empty());
    Addresses.Address address =
        addresses.claim(
            type,
            made.map(id -> String.join("_", id.parts()))
                .orElseGet(() -> step.statement().span().firstLine().text()));
    List<String> needed =
        Stream.concat(prerequisites(step, made), made.flatMap(this::taskBefore).stream())
            .flatMap(id -> addresses.of(id).stream())
            .map(Addresses.Address::toString)
            .distinct()
            .filter(other -> !body.refersTo(other))
            .toList();
    if (!needed.isEmpty()) {
      body.list("depends_on", needed);
    }
    DesignObject object = step.object();
    if (!type.equals(RAW_SQL) && object != null && HOLDING_DATA.contains(object.kind())) {
      body.block("lifecycle").set("prevent_destroy", "true");
    }
    List<ObjectId> members = object == null ? List.of() : graphObjects.membersOf(object);
    if (!members.isEmpty()) {
      body.block("lifecycle").list("replace_triggered_by", addressesOf(members));
    }
    emit(address, body);
    made.ifPresent(id -> addresses.remember(id, address));
    if (PREVIEW.contains(type)) {
      previews.add(type);
    }
  }

  private void emit(Addresses.Address address, Hcl body) {
    resources.add(
        "resource \"snowflake_%s\" \"%s\"%s".formatted(address.type(), address.label(), body));
  }

  /**
   * The provider suspends a graph's root while it changes a task, so two at once could leave it
   * suspended. Each therefore waits for the one before it.
   */
  private Optional<ObjectId> taskBefore(ObjectId id) {
    return id.family() == ObjectKind.TASK
        ? deployable.design().graphOf(id).map(graph -> lastTaskByRoot.put(graph.root(), id))
        : Optional.empty();
  }

  /** Sets by SQL what the resources of a graph's tasks cannot say. */
  private void addRestOf(TaskGraph graph) {
    List<ObjectId> lacking =
        graph.tasks().stream().filter(task -> !tasks.restOf(task).isEmpty()).toList();
    if (lacking.isEmpty()) {
      return;
    }
    List<String> statements = new ArrayList<>(List.of("ALTER TASK " + graph.root() + " SUSPEND"));
    for (ObjectId task : lacking) {
      Scope scope = deployable.design().find(task).orElseThrow().scope();
      statements.add(
          "USE SCHEMA "
              + ObjectId.of(ObjectKind.SCHEMA, List.of(scope.database(), scope.schema())));
      tasks
          .restOf(task)
          .forEach(setting -> statements.add("ALTER TASK " + task + " SET " + setting));
    }
    if (deployable.resumes().stream().anyMatch(task -> task.id().equals(graph.root()))) {
      statements.add("ALTER TASK " + graph.root() + " RESUME");
    }
    var body =
        new Hcl("")
            .sql("execute", asOne(statements))
            .text("revert", "SELECT 1")
            .list(
                "depends_on",
                addressesOf(List.of(requireNonNull(lastTaskByRoot.get(graph.root())))));
    body.block("lifecycle").list("replace_triggered_by", addressesOf(lacking));
    emit(addresses.claim(RAW_SQL, String.join("_", graph.root().parts()) + "_settings"), body);
  }

  private List<String> addressesOf(List<ObjectId> ids) {
    return ids.stream()
        .flatMap(id -> addresses.of(id).stream())
        .map(Addresses.Address::toString)
        .toList();
  }

  private static String asOne(List<String> statements) {
    return statements.size() == 1
        ? statements.getFirst()
        : Spelling.immediate(statements.stream().collect(joining(";\n", "BEGIN\n", ";\nEND")));
  }

  /** All that a step names. Those that come later have no address yet, so no cycle can form. */
  private Stream<ObjectId> prerequisites(Deployment.Step step, Optional<ObjectId> made) {
    ObjectId schema =
        ObjectId.of(ObjectKind.SCHEMA, List.of(step.scope().database(), step.scope().schema()));
    Stream<ObjectId> places =
        Stream.concat(
                made.flatMap(ObjectId::container).stream(),
                step.needsDatabase() ? Stream.of(schema) : Stream.empty())
            .map(
                place -> addresses.of(place).isPresent() ? place : place.container().orElse(place));
    Stream<ObjectId> covered =
        step.statement() instanceof Ddl.Grant grant && grant.reach() == Ddl.Reach.ALL
            ? deployable.objects(grant.kind()).stream().map(DesignObject::id)
            : Stream.empty();
    return Stream.of(
            places,
            covered,
            Reference.in(step.statement(), step.scope()).stream().map(Reference::target))
        .flatMap(ids -> ids);
  }

  /**
   * Terraform reverts such a resource whenever its SQL changes, so rows and offsets are never
   * dropped.
   */
  private Hcl rawSql(Deployment.Step step) {
    DesignObject object = step.object();
    List<String> statements = new ArrayList<>();
    if (step.needsDatabase()) {
      statements.add(ScriptWriter.use(step));
    }
    statements.addAll(rerunnable.statements(step));
    String revert = "SELECT 1";
    if (object != null) {
      statements.addAll(graphObjects.commit(object));
      if (deployable.resumes().contains(object)) {
        statements.add("ALTER " + Spelling.target(object) + " RESUME");
      }
      boolean disposable =
          Set.of(ObjectKind.PROCEDURE, ObjectKind.FUNCTION, ObjectKind.ALERT)
              .contains(object.kind());
      revert =
          disposable
              ? Spelling.drop(object)
              : graphObjects.covers(object) ? graphObjects.revert(object) : revert;
      warnings.add(
          "The %s is made by plain SQL, since no resource says all of it.%s"
              .formatted(
                  DeployableDesign.describe(object),
                  disposable ? "" : " Terraform never drops it, and may not change it."));
    }
    return new Hcl("").sql("execute", asOne(statements)).text("revert", revert);
  }

  private static boolean isPlain(Ddl.Grant grant) {
    return !grant.revoke()
        && grant.reach() == Ddl.Reach.ONE
        && grant.target().signature() == null
        && Collections.disjoint(grant.privileges(), Set.of("OWNERSHIP", "ALL"))
        && Tokens.indexOf(Tokens.of(grant.span()), "WITH") < 0;
  }

  private Hcl grant(Ddl.Grant grant, Scope scope) {
    var body =
        new Hcl("")
            .set("account_role_name", addresses.name(scope.resolve(ObjectKind.ROLE, grant.role())))
            .list("privileges", grant.privileges().stream().map(Hcl::quoted).toList());
    ObjectKind kind = grant.target().kind();
    Name name = grant.target().name();
    if (name == null) {
      return body.set("on_account", "true");
    }
    String target = addresses.fullName(scope.resolve(kind, name));
    if (kind == ObjectKind.SCHEMA) {
      body.block("on_schema").set("schema_name", target);
    } else {
      body.block(kind.livesInSchema() ? "on_schema_object" : "on_account_object")
          .text("object_type", kind.keyword())
          .set("object_name", target);
    }
    return body;
  }
}
