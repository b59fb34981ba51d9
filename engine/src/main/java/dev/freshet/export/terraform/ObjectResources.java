package dev.freshet.export.terraform;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TypeName;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Fills in an object's resource and gives its type, or nothing if the provider cannot express it.
 */
final class ObjectResources {

  private static final Pattern TEXT_TYPE = Pattern.compile("(?i).*CHAR.*|STRING|TEXT");

  private final DeployableDesign deployable;
  private final Addresses addresses;
  private final TaskResources tasks;
  private final Set<ObjectId> tracked;

  ObjectResources(DeployableDesign deployable, Addresses addresses, TaskResources tasks) {
    this.deployable = deployable;
    this.addresses = addresses;
    this.tasks = tasks;
    tracked = deployable.tracked();
    deployable
        .objects(ObjectKind.DYNAMIC_TABLE)
        .forEach(table -> tracked.addAll(deployable.design().before(table.id(), Edge.Kind.READ)));
  }

  Optional<String> fill(Resource resource) {
    DesignObject object = resource.object();
    if (!Set.of(Create.Modifier.COPY_GRANTS, Create.Modifier.TAGGED)
            .containsAll(object.definition().header().modifiers())
        || (object.kind() != ObjectKind.TASK && !TagClauses.of(object).isEmpty())) {
      return Optional.empty();
    }
    Optional<String> type =
        switch (object.definition()) {
          case Create.Clone _ -> Optional.empty();
          case Create.Task task -> tasks.task(resource, task);
          case Create.Alert alert -> tasks.alert(resource, alert);
          case Create.ChangeStream stream -> stream(resource, stream);
          case Create.Routine routine -> procedure(resource, routine);
          case Create.View view -> view(resource, view);
          case Create.Table table when object.kind() == ObjectKind.TABLE -> table(resource, table);
          case Create.Table table when object.kind() == ObjectKind.DYNAMIC_TABLE ->
              dynamicTable(resource, table);
          default -> plain(resource);
        };
    return type.filter(_ -> resource.unplaced().isEmpty());
  }

  private Optional<String> plain(Resource resource) {
    return switch (resource.object().kind()) {
      case ROLE -> Optional.of("account_role");
      case DATABASE, SCHEMA -> {
        resource.plain("DATA_RETENTION_TIME_IN_DAYS", "MAX_DATA_EXTENSION_TIME_IN_DAYS");
        boolean bare = Tokens.indexOf(Tokens.afterName(resource.object()), "MANAGED") < 0;
        // PUBLIC comes with its database, and so cannot be created.
        yield bare && !resource.object().name().equals("PUBLIC")
            ? Optional.of(resource.object().noun())
            : Optional.empty();
      }
      case WAREHOUSE -> {
        resource
            .texts("WAREHOUSE_SIZE", "WAREHOUSE_TYPE", "SCALING_POLICY", "GENERATION")
            .switches("AUTO_RESUME");
        resource
            .take("AUTO_SUSPEND")
            .ifPresent(seconds ->
                resource.body().set("auto_suspend", seconds.matches("\\d+") ? seconds : "0"));
        resource.plain(
            "INITIALLY_SUSPENDED",
            "MIN_CLUSTER_COUNT",
            "MAX_CLUSTER_COUNT",
            "MAX_CONCURRENCY_LEVEL",
            "STATEMENT_TIMEOUT_IN_SECONDS");
        yield Optional.of("warehouse");
      }
      case STAGE -> Optional.of("stage_internal");
      case PIPE -> {
        resource
            .plain("AUTO_INGEST")
            .names(ObjectKind.INTEGRATION, "INTEGRATION", "ERROR_INTEGRATION");
        resource
            .take("AWS_SNS_TOPIC")
            .ifPresent(topic -> resource.body().text("aws_sns_topic_arn", topic));
        yield resource
            .object()
            .body()
            .map(Statement::span)
            .map(copy -> {
              resource.body().sql("copy_statement", qualified(copy, resource.object()));
              return "pipe";
            });
      }
      default -> Optional.empty();
    };
  }

  private Optional<String> table(Resource resource, Create.Table table) {
    DesignObject object = resource.object();
    boolean declared =
        table.query() == null
            && table.like() == null
            && table.unsupported() == null
            && table.constraints().stream()
                .allMatch(key -> key.kind() == Constraint.Kind.PRIMARY_KEY)
            && table.columns().stream()
                .allMatch(column -> column.unsupported() == null && column.computed() == null);
    if (!declared) {
      return Optional.empty();
    }
    resource.plain("DATA_RETENTION_TIME_IN_DAYS", "CHANGE_TRACKING");
    if (tracked.contains(object.id())) {
      // Or the next apply would turn it off beneath the stream.
      resource.body().set("change_tracking", "true");
    }
    Tokens.clustering(object)
        .ifPresent(clause ->
            resource
                .body()
                .list(
                    "cluster_by",
                    List.of(Hcl.quoted(clause.text().replaceAll("(?s)^[^(]*\\(|\\)$", "")))));
    Set<String> keys =
        table.constraints().stream()
            .flatMap(key -> key.columns().stream())
            .map(Identifier::text)
            .collect(Collectors.toSet());
    table
        .columns()
        .forEach(column ->
            column(
                resource.body().block("column"),
                column,
                keys.contains(column.name().text()),
                object));
    table
        .constraints()
        .forEach(key ->
            resource
                .body()
                .block("primary_key")
                .list(
                    "keys",
                    key.columns().stream().map(column -> Hcl.quoted(column.text())).toList()));
    return Optional.of("table");
  }

  private void column(Hcl block, ColumnDefinition column, boolean isKey, DesignObject table) {
    block
        .text("name", column.name().text())
        .text("type", requireNonNull(column.type()).span().text());
    // Snowflake makes a key NOT NULL, which the provider would try to undo at each apply.
    if (column.notNull() || isKey) {
      block.set("nullable", "false");
    }
    if (column.comment() != null) {
      block.text("comment", column.comment());
    }
    if (column.defaultValue() != null) {
      defaultValue(
          block.block("default"),
          column.defaultValue().span(),
          requireNonNull(column.type()),
          table);
    }
    if (column.identity() != null) {
      block
          .block("identity")
          .set("start_num", String.valueOf(column.identity().start()))
          .set("step_num", String.valueOf(column.identity().step()));
    }
  }

  /** The provider reads a default back as one of three kinds, and any other is a change to it. */
  private void defaultValue(Hcl block, Span value, TypeName type, DesignObject table) {
    List<Token> tokens = Tokens.of(value);
    Optional<ObjectId> sequence =
        deployable.design().references(table.id()).stream()
            .filter(use ->
                use.target().family() == ObjectKind.SEQUENCE && value.contains(use.span().start()))
            .map(Reference::target)
            .findFirst()
            .filter(_ -> tokens.stream().allMatch(token -> token.isName() || token.is(".")));
    String sql = qualified(value, table);
    boolean isText = TEXT_TYPE.matcher(type.name()).matches();
    boolean isLiteral =
        tokens.size() == 1
            && (tokens.getFirst().isString() || tokens.getFirst().kind() == Token.Kind.NUMBER);
    if (sequence.isPresent()) {
      block.set("sequence", addresses.fullName(sequence.get()));
    } else if (sql.contains("(") && sql.contains(")")) {
      block.text("expression", sql);
    } else if (!isText) {
      block.text("constant", sql);
    } else if (isLiteral && !tokens.getFirst().text().isEmpty()) {
      block.text("constant", tokens.getFirst().text());
    } else {
      // The provider would put a constant in quotes, and takes an empty one for none.
      block.text("expression", sql);
    }
  }

  private Optional<String> dynamicTable(Resource resource, Create.Table table) {
    Optional<String> lag = resource.take("TARGET_LAG");
    if (lag.isEmpty()
        || table.query() == null
        || !table.columns().isEmpty()
        || Tokens.clustering(resource.object()).isPresent()) {
      return Optional.empty();
    }
    resource.names(ObjectKind.WAREHOUSE, "WAREHOUSE").texts("REFRESH_MODE", "INITIALIZE");
    Hcl target =
        resource
            .body()
            .sql("query", qualified(table.query().span(), resource.object()))
            .block("target_lag");
    if (lag.get().equalsIgnoreCase("DOWNSTREAM")) {
      target.set("downstream", "true");
    } else {
      target.text("maximum_duration", lag.get());
    }
    return Optional.of("dynamic_table");
  }

  private Optional<String> view(Resource resource, Create.View view) {
    if (resource.object().kind() != ObjectKind.VIEW || view.unsupported() != null) {
      return Optional.empty();
    }
    resource.switches("CHANGE_TRACKING");
    if (tracked.contains(resource.object().id())) {
      resource.body().text("change_tracking", "true");
    }
    resource.body().sql("statement", view.query().span().text());
    view.columns()
        .forEach(column -> resource.body().block("column").text("column_name", column.text()));
    return Optional.of("view");
  }

  private Optional<String> stream(Resource resource, Create.ChangeStream stream) {
    ObjectId source = resource.object().scope().resolve(stream.sourceKind(), stream.source());
    String kind = stream.sourceKind().name().toLowerCase(Locale.ROOT);
    resource.body().set(kind, addresses.fullName(source));
    resource.switches("APPEND_ONLY", "SHOW_INITIAL_ROWS", "INSERT_ONLY");
    Optional<String> type =
        switch (stream.sourceKind()) {
          case TABLE, VIEW, EXTERNAL_TABLE -> Optional.of("stream_on_" + kind);
          case STAGE -> Optional.of("stream_on_directory_table");
          default -> Optional.empty();
        };
    return type.filter(_ -> stream.at() == null);
  }

  /** The provider puts the body between {@code $$}, so it may hold none. */
  private static Optional<String> procedure(Resource resource, Create.Routine routine) {
    if (resource.object().kind() != ObjectKind.PROCEDURE
        || !(routine.body() instanceof Script.Block block)
        || block.span().text().contains("$$")
        || routine.returns() == null
        || routine.parameters().stream()
            .anyMatch(parameter -> parameter.out() || parameter.defaultValue() != null)) {
      return Optional.empty();
    }
    resource
        .body()
        .text("return_type", routine.returns().span().text())
        .text("execute_as", routine.callersRights() ? "CALLER" : "OWNER")
        .sql("procedure_definition", block.span().text());
    routine
        .parameters()
        .forEach(parameter ->
            resource
                .body()
                .block("arguments")
                .text("arg_name", parameter.name().text())
                .text("arg_data_type", parameter.type().span().text()));
    return Optional.of("procedure_sql");
  }

  /** The provider's session has no current schema, so the design's names are written in full. */
  private String qualified(Span sql, DesignObject object) {
    Design design = deployable.design();
    String all = sql.source().text();
    Map<Integer, Reference> byPlace = new TreeMap<>();
    design.references(object.id()).stream()
        .filter(r ->
            r.span().source() == sql.source()
                && sql.start() <= r.span().start()
                && r.span().end() <= sql.end())
        .filter(
            r -> r.target().family() != ObjectKind.FUNCTION || design.find(r.target()).isPresent())
        .forEach(reference -> byPlace.put(reference.span().start(), reference));
    var text = new StringBuilder();
    int done = sql.start();
    for (Reference reference : byPlace.values()) {
      int start = reference.span().start();
      text.append(all, done, startOfName(all, start, done));
      String name = reference.target().toString();
      if (all.charAt(start - 1) == '%') {
        // A table's own stage has its mark before the last part.
        name = all.substring(start, reference.span().end());
      }
      text.append(all.charAt(start - 1) == '\'' ? name.replace("'", "''") : name);
      done = reference.span().end();
    }
    return text.append(all, done, sql.end()).toString();
  }

  /** Where a dotted name begins, given where its last part does. */
  private static int startOfName(String text, int last, int floor) {
    int start = last;
    while (start > floor && text.charAt(start - 1) == '.') {
      start--;
      if (text.charAt(start - 1) == '"') {
        do {
          start = text.lastIndexOf('"', start - 2);
        } while (start > floor && text.charAt(start - 1) == '"');
      }
      while (start > floor && String.valueOf(text.charAt(start - 1)).matches("[\\w$]")) {
        start--;
      }
    }
    return Math.max(start, floor);
  }
}
