package dev.freshet.export.script;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Ghost;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out what each of a design's roles must be granted, from what its statements do. */
final class Privileges {
  private static final List<String> INTEGRATIONS =
      List.of("ERROR_INTEGRATION", "SUCCESS_INTEGRATION", "STORAGE_INTEGRATION", "INTEGRATION");

  private final DeployableDesign deployable;
  private final Design design;

  private final Map<String, Set<String>> byTarget = new LinkedHashMap<>();
  private final Set<ObjectId> toTrack = new LinkedHashSet<>();
  private final Set<ObjectId> users = new LinkedHashSet<>();

  Privileges(DeployableDesign deployable, String role) {
    this.deployable = deployable;
    this.design = deployable.design();

    deployable.steps().stream()
        .filter(step -> step.scope().role().equals(role))
        .forEach(this::step);
  }

  /** The privileges on each thing, which is named as after ON. */
  Map<String, Set<String>> byTarget() {
    return byTarget;
  }

  /** Other people's tables under the role's streams. Only an owner can turn change tracking on. */
  Set<ObjectId> toTrack() {
    return toTrack;
  }

  /** The users whom the role's tasks run as. Each must hold the role. */
  Set<ObjectId> users() {
    return users;
  }

  private void impersonate(Name user, Scope scope) {
    ObjectId id = scope.resolve(ObjectKind.USER, user);
    users.add(id);
    add("USER " + id, "IMPERSONATE");
  }

  private void step(Deployment.Step step) {
    Scope scope = step.scope();
    if (step.needsDatabase()) {
      ObjectId schema = ObjectId.of(ObjectKind.SCHEMA, List.of(scope.database(), scope.schema()));
      use(step.needsNoSchema() ? schema.container().orElseThrow() : schema);
    }
    if (scope.warehouse() != null) {
      use(ObjectId.of(ObjectKind.WAREHOUSE, List.of(scope.warehouse())));
    }
    DesignObject object = step.object();
    Scope inner = object == null ? scope : object.innerScope();
    for (Statement statement : Trees.walk(step.statement())) {
      statement(statement, statement == step.statement() ? scope : inner, inner);
    }
    design.found(Reference.in(step.statement(), scope)).forEach(this::reference);
    if (object != null && object.kind() == ObjectKind.STREAM) {
      deployable.under(object).stream().filter(this::isForeign).forEach(toTrack::add);
    }
    if (object != null && object.kind() == ObjectKind.DYNAMIC_TABLE) {
      design.before(object.id(), Edge.Kind.READ).stream()
          .filter(this::isForeign)
          .forEach(toTrack::add);
    }
    if (Tokens.of(step.statement().span()).stream()
        .anyMatch(token -> token.text().toUpperCase(Locale.ROOT).contains("ACCOUNT_USAGE"))) {
      add("DATABASE SNOWFLAKE", "IMPORTED PRIVILEGES");
    }
  }

  private void statement(Statement statement, Scope scope, Scope inner) {
    if (statement instanceof Create.Task task && task.executeAs() != null) {
      impersonate(task.executeAs().value(), scope);
    } else if (statement instanceof Create.Graph graph
        && graph.taskDefault(Property.EXECUTE_AS_USER).map(Property::value).orElse(null)
            instanceof Property.Word(Name user)) {
      impersonate(user, scope);
    }
    switch (statement) {
      case Create create -> create(create.header(), scope);
      case Ddl.Grant grant -> {
        Name name = grant.target().name();
        if (name == null
            || grant.reach() == Ddl.Reach.FUTURE
            || isForeign(scope.resolve(grant.target().kind(), name))) {
          add("ACCOUNT", "MANAGE GRANTS");
        }
      }
      case Ddl.GrantRole grant when isForeign(scope.resolve(ObjectKind.ROLE, grant.role())) ->
          add("ACCOUNT", "MANAGE GRANTS");
      case Ddl.Alter alter
          when alter.alterations().getFirst() instanceof Alteration.ExecuteAs(Name user)
              && user != null ->
          impersonate(user, scope);
      case Command.ExecuteTask execute ->
          need(scope.resolve(execute.kind(), execute.task()), "OPERATE");
      case Command.Call call when call.call().function().last().equals("SYSTEM$SEND_EMAIL") ->
          call.call().arguments().stream()
              .limit(1)
              .forEach(argument -> {
                if (argument.value() instanceof Expr.Literal name) {
                  integration(name.text(), name.span());
                }
              });
      default -> {}
    }
    for (Name table : Trees.tablesWritten(statement)) {
      writes(statement)
          .forEach(privilege -> need(inner.resolve(ObjectKind.TABLE, table), privilege));
    }
  }

  private static List<String> writes(Statement statement) {
    return switch (statement) {
      case Dml.Insert insert when insert.overwrite() -> List.of("INSERT", "DELETE");
      case Dml.MultiInsert insert when insert.overwrite() -> List.of("INSERT", "DELETE");
      case Dml.Insert _, Dml.MultiInsert _ -> List.of("INSERT");
      case Dml.Update _ -> List.of("SELECT", "UPDATE");
      case Dml.Delete _ -> List.of("SELECT", "DELETE");
      case Dml.Truncate _ -> List.of("TRUNCATE");
      case Dml.Merge merge ->
          Stream.concat(Stream.of("SELECT"), merge.clauses().stream().map(Privileges::privilegeOf))
              .toList();
      default -> List.of("SELECT", "INSERT");
    };
  }

  private static String privilegeOf(Dml.MergeClause clause) {
    return switch (clause) {
      case Dml.MergeInsert _ -> "INSERT";
      case Dml.MergeUpdate _ -> "UPDATE";
      case Dml.MergeDelete _ -> "DELETE";
    };
  }

  private void create(Create.Header header, Scope scope) {
    String kind = header.kind().keyword();
    Optional<ObjectId> container = scope.resolve(header.kind(), header.name()).container();
    container.ifPresent(this::use);
    if (container.isEmpty()) {
      add("ACCOUNT", "CREATE " + kind);
    } else if (!header.modifiers().contains(Create.Modifier.TEMPORARY)) {
      need(container.get(), header.kind().privilegeToCreate());
    }
    if (header.kind() == ObjectKind.TASK || header.kind() == ObjectKind.ALERT) {
      add("ACCOUNT", "EXECUTE " + kind);
      if (header.property("WAREHOUSE").isEmpty()) {
        add("ACCOUNT", "EXECUTE MANAGED " + kind);
      }
    }
    INTEGRATIONS.stream()
        .flatMap(name -> header.property(name).stream())
        .map(Property::value)
        .forEach(value ->
            integration(
                value instanceof Property.Text ? value.text() : value.span().text(), value.span()));
  }

  private void integration(String written, Span place) {
    Parser.nameInString(written, place)
        .ifPresent(name -> use(ObjectId.of(ObjectKind.INTEGRATION, name.texts())));
  }

  private void reference(Reference reference) {
    ObjectId target = reference.target();
    switch (target.family()) {
      case TABLE -> {
        switch (reference.use()) {
          case READ, READ_IN_DML, TEST, TRACK, MENTION -> read(target);
          default -> {}
        }
      }
      case STAGE -> stage(reference);
      // Any other function is one of Snowflake's own.
      case FUNCTION, PROCEDURE -> {
        if (design.find(target).isPresent()) {
          use(target);
        }
      }
      case WAREHOUSE, SEQUENCE, FILE_FORMAT, SCHEMA, DATABASE -> use(target);
      default -> {}
    }
  }

  private void read(ObjectId relation) {
    need(relation, "SELECT");
    if (isForeign(relation)) {
      design.before(relation, Edge.Kind.SOURCE).forEach(source -> need(source, "SELECT"));
    }
  }

  private void stage(Reference reference) {
    ObjectId stage = reference.target();
    if (design.find(stage).flatMap(defined -> defined.property(Setting.URL)).isPresent()) {
      use(stage);
      return;
    }
    need(stage, "READ");
    if (reference.use() == Reference.Use.ADD_ROWS || reference.use() == Reference.Use.CHANGE_ROWS) {
      need(stage, "WRITE");
    }
  }

  private void use(ObjectId id) {
    need(id, "USAGE");
  }

  private void need(ObjectId id, String privilege) {
    if (isForeign(id)) {
      id.container().ifPresent(this::use);
      add(
          design.find(id).map(Spelling::target).orElseGet(() -> kindOf(id).keyword() + " " + id),
          privilege);
    }
  }

  ObjectKind kindOf(ObjectId id) {
    return design
        .find(id)
        .map(DesignObject::kind)
        .or(() -> ghost(id).map(Ghost::kind))
        .orElse(id.family());
  }

  /** Whether the design only uses it. What the design makes, its maker owns. */
  private boolean isForeign(ObjectId id) {
    if (deployable.has(id) || ghost(id).filter(Ghost::madeByBody).isPresent()) {
      return false;
    }
    return id.family() != ObjectKind.SCHEMA
        || design.find(id).isPresent()
        || !deployable.has(id.container().orElseThrow());
  }

  private Optional<Ghost> ghost(ObjectId id) {
    return design.ghosts().stream().filter(ghost -> ghost.id().equals(id)).findFirst();
  }

  private void add(String target, String privilege) {
    byTarget.computeIfAbsent(target, _ -> new LinkedHashSet<>()).add(privilege);
  }
}
