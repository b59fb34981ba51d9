package dev.freshet.account.function;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.ddl.CreateStatements;
import dev.freshet.account.ddl.Targets;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.account.system.CatalogViews;
import dev.freshet.account.system.Show;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.bind.QueryBinder;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * GET_DDL: the statement that would create an object, or those for all of a schema or a database.
 */
final class GetDdl {
  static final SystemFunction FUNCTION =
      SystemFunction.function(
          "GET_DDL(kind, name, [full_names])",
          SqlType.TEXT,
          "The SQL that would create an object again, or all that a schema or a database holds.",
          GetDdl::call);

  /** Each comes after the kinds that it may name, as far as kinds can settle that. */
  private static final List<ObjectKind> ORDER =
      List.of(
          ObjectKind.TAG,
          ObjectKind.SEQUENCE,
          ObjectKind.FILE_FORMAT,
          ObjectKind.STAGE,
          ObjectKind.TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.FUNCTION,
          ObjectKind.PROCEDURE,
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.STREAM,
          ObjectKind.PIPE,
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.ALERT);

  private final Session session;
  private final CreateStatements statements;
  private final Set<CatalogObject> pending = new HashSet<>();
  private final StringJoiner script = new StringJoiner("\n");

  private GetDdl(Session session, boolean fullNames) {
    this.session = session;
    this.statements = new CreateStatements(session.catalog(), fullNames);
  }

  private static Object call(SystemCall call) {
    var ddl = new GetDdl(call.session(), Boolean.parseBoolean(call.optionalText(2)));
    CatalogObject object =
        ddl.find(call.text(0).toUpperCase(Locale.ROOT).replace('_', ' '), call.text(1));
    List<CatalogObject> all = new ArrayList<>(List.of(object));
    if (object.kind() == ObjectKind.DATABASE || object.kind() == ObjectKind.SCHEMA) {
      all.addAll(Show.visible(List.of(ObjectKind.SCHEMA), object, call.session()));
      ORDER.forEach(kind -> all.addAll(Show.visible(List.of(kind), object, call.session())));
      all.removeIf(CatalogObject::isTemporary);
    }
    ddl.pending.addAll(all);
    all.forEach(ddl::write);
    return ddl.script.toString();
  }

  private CatalogObject find(String kind, String name) {
    if (Stream.concat(
            ORDER.stream(), Stream.of(ObjectKind.DATABASE, ObjectKind.SCHEMA, ObjectKind.WAREHOUSE))
        .noneMatch(known -> known.keyword().equals(kind))) {
      throw SqlException.unsupported("GET_DDL of the kind " + kind);
    }
    // DROP names any object just as this function does, a routine's types included.
    if (!(Parser.statement(new Source("GET_DDL", "DROP " + kind + " " + name))
            instanceof Ddl.Drop drop)
        || drop.target().name() == null) {
      throw ErrorCode.INVALID_IDENTIFIER.error("invalid identifier '" + name + "'");
    }
    Ddl.Target target = drop.target();
    CatalogObject object =
        CatalogViews.RELATIONS.contains(target.kind())
            ? session.names().relation(session.name(requireNonNull(target.name())))
            : Targets.get(target, session);
    if (!session.account().access().sees(session.context().role(), object)) {
      throw Resolver.missing(object.kind(), object.fullName());
    }
    return object;
  }

  /** Writes an object, after those in the script that it needs. */
  private void write(CatalogObject object) {
    if (pending.remove(object)) {
      if (!pending.isEmpty()) {
        needs(object).forEach(this::write);
      }
      script.add(statements.of(object) + ";");
    }
  }

  private List<CatalogObject> needs(CatalogObject object) {
    return switch (object.definition()) {
      case StreamDefinition stream -> statements.live(List.of(stream.source()));
      case TaskDefinition task ->
          statements.live(
              Stream.concat(task.predecessors().stream(), Stream.ofNullable(task.finalizes()))
                  .toList());
      case Definition.View view -> readBy(view.query(), object);
      case TableDefinition table when table.dynamic() != null ->
          readBy(table.dynamic().query(), object);
      case TableDefinition table ->
          table.otherKeys().stream()
              .flatMap(key -> key.targetIn(object, session.catalog()).stream())
              .toList();
      default -> List.of();
    };
  }

  /** A query that no longer binds gives what it had named by then. */
  private List<CatalogObject> readBy(Code query, CatalogObject owner) {
    var binding = new Binding(session);
    try {
      QueryBinder.bind((Query) query.statement(), QueryBinder.contextOf(binding).inside(owner));
      return List.copyOf(binding.objectsRead());
    } catch (SqlException _) {
      return List.copyOf(binding.objectsRead());
    }
  }
}
