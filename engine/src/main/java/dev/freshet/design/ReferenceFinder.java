package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Reference.Use;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.TimePoint;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the names that a statement uses. */
final class ReferenceFinder {
  private static final Set<String> SHARED =
      Set.of("SNOWFLAKE", "SNOWFLAKE_SAMPLE_DATA", "INFORMATION_SCHEMA");
  private static final Map<String, ObjectKind> NAMED_IN_STRING =
      Map.of(
          "SYSTEM$STREAM_HAS_DATA", ObjectKind.STREAM,
          "SYSTEM$STREAM_GET_TABLE_TIMESTAMP", ObjectKind.STREAM,
          "SYSTEM$GET_PREDECESSOR_RETURN_VALUE", ObjectKind.TASK,
          "SYSTEM$TASK_COMPLETION_STATE", ObjectKind.TASK,
          "SYSTEM$PIPE_STATUS", ObjectKind.PIPE,
          "SYSTEM$PIPE_FORCE_RESUME", ObjectKind.PIPE,
          "SYSTEM$TASK_DEPENDENTS_ENABLE", ObjectKind.TASK,
          "SYSTEM$USER_TASK_CANCEL_ONGOING_EXECUTIONS", ObjectKind.TASK);

  private static final Set<ObjectKind> LOOK_IN_OWN_SCHEMA =
      Set.of(
          ObjectKind.PIPE, ObjectKind.STAGE, ObjectKind.DYNAMIC_TABLE, ObjectKind.EXTERNAL_TABLE);

  private final List<Reference> found = new ArrayList<>();
  private final Set<ObjectId> temporary = new HashSet<>();
  private Scope scope;

  /** A view, a dynamic table and a function look only in their own schema. */
  private boolean searches;

  private ReferenceFinder(Scope scope) {
    this.scope = scope;
  }

  static List<Reference> find(Statement statement, Scope scope) {
    ReferenceFinder finder = new ReferenceFinder(scope);
    for (Statement each : Trees.walk(statement)) {
      if (each instanceof Create create) {
        finder.create(create, each == statement);
      } else {
        finder.command(each);
      }
      finder.searches = !looksInOwnSchema(statement) && !looksInOwnSchema(each);
      finder.data(each);
      finder.files(each);
    }
    return finder.found.stream()
        .filter(reference -> !finder.temporary.contains(reference.target()))
        .distinct()
        .toList();
  }

  private static boolean looksInOwnSchema(Statement statement) {
    return statement instanceof Create create
        && Set.of(ObjectKind.VIEW, ObjectKind.DYNAMIC_TABLE, ObjectKind.FUNCTION)
            .contains(create.header().kind());
  }

  private void create(Create create, boolean outermost) {
    Create.Header header = create.header();
    if (create instanceof Create.Graph graph) {
      // These names go by the session's schema.
      header
          .property("ROOTS")
          .ifPresent(roots ->
              roots
                  .items()
                  .forEach(
                      root -> named(root, outermost ? Use.ROOT : Use.MENTION, ObjectKind.TASK)));
      named(header, "FINALIZER", outermost ? Use.FINALIZER : Use.MENTION, ObjectKind.TASK);
      graph
          .taskDefault("WAREHOUSE")
          .ifPresent(given -> named(given.value(), Use.MENTION, ObjectKind.WAREHOUSE));
    }
    ObjectId id = scope.resolve(header.kind(), header.name());
    if (!outermost) {
      if (header.modifiers().contains(Create.Modifier.TEMPORARY)) {
        temporary.add(id);
      }
      add(Use.CREATE, header.kind(), header.name());
    } else if (create instanceof Create.Task
        || create instanceof Create.Graph
        || create instanceof Create.View
        || create instanceof Create.Routine
        || create instanceof Create.Alert
        || (LOOK_IN_OWN_SCHEMA.contains(header.kind()) && !(create instanceof Create.Clone))) {
      scope = scope.inside(id);
    }
    named(header, "WAREHOUSE", Use.MENTION, ObjectKind.WAREHOUSE);
    named(header, "FINALIZE", outermost ? Use.FINALIZE : Use.MENTION, ObjectKind.TASK);
    named(header, "INITIALIZATION_WAREHOUSE", Use.MENTION, ObjectKind.WAREHOUSE);
    named(header, "STORAGE_INTEGRATION", Use.MENTION, ObjectKind.INTEGRATION);
    format(header.properties(), outermost ? Use.READ : Use.MENTION);
    header
        .property("LOCATION")
        .flatMap(property -> Parser.locationIn(property.value()))
        .ifPresent(location -> location(outermost ? Use.READ : Use.MENTION, location));
    switch (create) {
      case Create.Task task when task.after() != null ->
          task.after()
              .value()
              .forEach(name -> add(outermost ? Use.AFTER : Use.MENTION, ObjectKind.TASK, name));
      case Create.ChangeStream stream -> {
        add(outermost ? Use.TRACK : Use.MENTION, stream.sourceKind(), stream.source());
        point(stream.at());
      }
      case Create.Clone clone -> add(Use.MENTION, header.kind(), clone.source());
      case Create.Table table when table.like() != null ->
          add(Use.MENTION, ObjectKind.TABLE, table.like());
      default -> {}
    }
  }

  private void named(Create.Header header, String property, Use use, ObjectKind kind) {
    header.property(property).ifPresent(given -> named(given.value(), use, kind));
  }

  private void named(Property.Value value, Use use, ObjectKind kind) {
    switch (value) {
      case Property.Word word -> add(use, kind, word.name());
      case Property.Text text -> inString(use, kind, text.text(), text.span());
      default -> {}
    }
  }

  /** A named file format, on its own or in brackets. */
  private void format(List<Property> options, Use use) {
    for (Property option : options) {
      if (option.name().text().matches("(STAGE_)?FILE_FORMAT|FORMAT_NAME")) {
        named(option.value(), use, ObjectKind.FILE_FORMAT);
        if (option.value() instanceof Property.Group group) {
          group.items().forEach(item -> named(item, use, ObjectKind.FILE_FORMAT));
          format(group.properties(), use);
        }
      }
    }
  }

  private void location(Use use, Location location) {
    if (location.name() != null) {
      boolean named = location.kind() == Location.Kind.STAGE;
      add(named ? use : Use.MENTION, named ? ObjectKind.STAGE : ObjectKind.TABLE, location.name());
    }
  }

  private void files(Statement statement) {
    switch (statement) {
      case Dml.Load load -> {
        if (!load.from().span().equals(load.table().span())) {
          location(Use.READ, load.from());
        }
        format(load.options(), Use.READ);
      }
      case Dml.Unload unload -> {
        location(Use.ADD_ROWS, unload.into());
        format(unload.options(), Use.READ);
      }
      case Command.OnFiles command -> location(Use.MENTION, command.stage());
      default -> {}
    }
    for (Relation relation : Trees.relations(statement)) {
      if (relation instanceof Relation.Staged staged) {
        location(Use.READ, staged.location());
        format(staged.options(), Use.READ);
      } else if (relation instanceof Relation.Directory directory) {
        location(Use.READ, directory.location());
      }
    }
  }

  private void command(Statement statement) {
    switch (statement) {
      case Command.Call call when !call.call().function().last().startsWith("SYSTEM$") ->
          add(Use.CALL, ObjectKind.PROCEDURE, call.call().function());
      case Command.Use use -> {
        add(Use.MENTION, use.kind(), use.name());
        scope = scope.after(use);
      }
      case Command.ExecuteTask execute -> add(Use.MENTION, execute.kind(), execute.task());
      case Command.RetryTask retry -> add(Use.MENTION, retry.kind(), retry.task());
      case Command.ExecuteAlert execute -> add(Use.MENTION, ObjectKind.ALERT, execute.alert());
      case Command.Describe describe -> target(describe.target());
      case Ddl.Drop drop -> target(drop.target());
      case Ddl.Alter alter -> {
        target(alter.target());
        for (Alteration alteration : alter.alterations()) {
          if (alteration instanceof Alteration.Swap swap) {
            add(Use.ADD_ROWS, alter.target().kind(), swap.with());
          }
        }
      }
      case Ddl.Grant grant -> {
        target(grant.target());
        add(Use.MENTION, ObjectKind.ROLE, grant.role());
      }
      case Statement.Unsupported other ->
          Parser.grantIn(other).ifPresent(grant -> target(grant.target()));
      case Ddl.GrantRole grant -> {
        add(Use.MENTION, ObjectKind.ROLE, grant.role());
        add(Use.MENTION, grant.granteeKind(), grant.grantee());
      }
      default -> {}
    }
  }

  private void target(Ddl.Target target) {
    if (target.name() != null) {
      add(Use.MENTION, target.kind(), target.name());
    }
  }

  private void data(Statement statement) {
    boolean consumes = statement instanceof Dml || statement instanceof Create.Table;
    List<Relation.Table> tables = new ArrayList<>(Trees.tablesRead(statement));
    for (Relation.Table table : tables) {
      add(consumes ? Use.READ_IN_DML : Use.READ, ObjectKind.TABLE, table.name(), isSearched(table));
      point(table.at());
    }
    boolean onlyChanges =
        statement instanceof Dml.Update
            || statement instanceof Dml.Delete
            || statement instanceof Dml.Truncate;
    Trees.tablesWritten(statement)
        .forEach(name -> add(onlyChanges ? Use.CHANGE_ROWS : Use.ADD_ROWS, ObjectKind.TABLE, name));
    List<Dml.Assignment> assignments = new ArrayList<>();
    switch (statement) {
      case Dml.Delete delete -> tables.add(delete.target());
      case Dml.Update update -> {
        tables.add(update.target());
        assignments.addAll(update.assignments());
      }
      case Dml.Merge merge -> {
        tables.add(merge.target());
        for (Dml.MergeClause clause : merge.clauses()) {
          if (clause instanceof Dml.MergeUpdate update) {
            assignments.addAll(update.assignments());
          }
        }
      }
      default -> {}
    }
    assignments.forEach(assignment -> qualifier(withoutLast(assignment.column()), tables));
    Trees.expressions(statement).forEach(expr -> expression(expr, tables));
  }

  private void expression(Expr expr, List<Relation.Table> tables) {
    switch (expr) {
      case Expr.Column column when column.name().last().equals("NEXTVAL") ->
          add(Use.MENTION, ObjectKind.SEQUENCE, withoutLast(column.name()));
      case Expr.Column column -> qualifier(withoutLast(column.name()), tables);
      case Expr.Star star when star.qualifier() != null -> qualifier(star.qualifier(), tables);
      case Expr.Call call -> call(call);
      default -> {}
    }
  }

  private void call(Expr.Call call) {
    add(Use.MENTION, ObjectKind.FUNCTION, call.function());
    String function = call.function().last();
    for (Expr.Argument argument : call.arguments()) {
      boolean namesTask = argument.name() != null && argument.name().text().equals("TASK_NAME");
      ObjectKind kind = namesTask ? ObjectKind.TASK : NAMED_IN_STRING.get(function);
      if (kind != null && argument.value() instanceof Expr.Literal literal) {
        inString(
            function.endsWith("_HAS_DATA") ? Use.TEST : Use.MENTION,
            kind,
            literal.text(),
            literal.span());
      }
    }
  }

  private void point(@Nullable TimePoint point) {
    if (point != null
        && point.kind() == TimePoint.Kind.STREAM
        && point.value() instanceof Expr.Literal literal) {
      inString(Use.MENTION, ObjectKind.STREAM, literal.text(), literal.span());
    }
  }

  /** A column's qualifier names a table only if that has no alias. */
  private void qualifier(Name qualifier, List<Relation.Table> tables) {
    for (Relation.Table table : tables) {
      if (!qualifier.parts().isEmpty()
          && table.alias() == null
          && table.name().last().equals(qualifier.last())) {
        found.add(
            new Reference(
                Use.MENTION,
                scope.resolve(ObjectKind.TABLE, table.name()),
                qualifier.parts().getLast().span(),
                isSearched(table)));
      }
    }
  }

  private boolean isSearched(Relation.Table table) {
    return searches && table.name().parts().size() == 1;
  }

  private static Name withoutLast(Name name) {
    return new Name(
        name.parts().subList(0, Math.max(0, name.parts().size() - 1)), null, name.span());
  }

  private void inString(Use use, ObjectKind kind, String text, Span string) {
    Parser.nameInString(text, string).ifPresent(name -> add(use, kind, name));
  }

  private void add(Use use, ObjectKind kind, Name name) {
    add(use, kind, name, false);
  }

  private void add(Use use, ObjectKind kind, Name name, boolean searched) {
    if (name.parts().isEmpty()
        || name.last().startsWith("$")
        || DesignObject.isLooseEnd(name.last())
        || name.texts().equals(List.of("DUAL"))) {
      return;
    }
    ObjectId id = scope.resolve(kind, name);
    if (id.parts().stream().limit(id.parts().size() - 1L).noneMatch(SHARED::contains)) {
      found.add(new Reference(use, id, name.parts().getLast().span(), searched));
    }
  }
}
