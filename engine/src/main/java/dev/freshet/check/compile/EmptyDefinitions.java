package dev.freshet.check.compile;

import dev.freshet.account.ddl.Creation;
import dev.freshet.account.ddl.Targets;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.run.Result;
import dev.freshet.query.scope.Overloads;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries out DDL without touching rows or history. */
final class EmptyDefinitions {
  private EmptyDefinitions() {}

  /** If a statement about a table fails, its columns are in doubt, so the table is taken away. */
  static void execute(Statement statement, Session session) {
    try {
      switch (statement) {
        case Create.Table table
            when table.query() != null && table.header().kind() == ObjectKind.TABLE ->
            createEmpty(table, table.query(), session);

        case Create.Table table when table.header().kind() == ObjectKind.DYNAMIC_TABLE ->
            session.execute(uninitialized(table));
        case Ddl.Alter alter
            when alter.target().kind() == ObjectKind.DYNAMIC_TABLE
                && alter.alterations().getFirst() instanceof Alteration.Refresh ->
            Targets.get(alter.target(), session);
        case Create.ChangeStream stream ->
            session.execute(
                new Create.ChangeStream(
                    stream.header(), stream.sourceKind(), stream.source(), null, stream.span()));
        case Create.Clone clone ->
            session.execute(new Create.Clone(clone.header(), clone.source(), null, clone.span()));
        default -> session.execute(statement);
      }
    } catch (SqlException error) {
      relationOf(statement).ifPresent(name -> forget(name, session));
      throw error;
    }
  }

  /** A first refresh might fail only because the tables are empty here. */
  private static Create.Table uninitialized(Create.Table table) {
    Create.Header header = table.header();
    List<Property> properties = new ArrayList<>(header.properties());
    header.property("INITIALIZE").ifPresent(properties::remove);
    properties.add(
        new Property(
            new Identifier("INITIALIZE", header.span()),
            new Property.Text("ON_SCHEDULE", header.span()),
            header.span()));
    return new Create.Table(
        new Create.Header(
            header.mode(),
            header.kind(),
            header.modifiers(),
            header.keywords(),
            header.name(),
            properties,
            header.span()),
        table.columns(),
        table.constraints(),
        null,
        table.query(),
        table.template(),
        table.frozen(),
        table.clustering(),
        table.unsupported(),
        table.span());
  }

  private static void createEmpty(Create.Table table, Query query, Session session) {
    List<Column> columns = new ArrayList<>();
    for (Result.Heading heading : Prepared.query(query, session).columns()) {
      int slot = columns.size();
      ColumnDefinition declared = slot < table.columns().size() ? table.columns().get(slot) : null;
      SqlType type =
          declared != null && declared.type() != null
              ? Overloads.typeOf(declared.type())
              : heading.type();
      columns.add(
          Column.plain(
              declared != null ? declared.name().text() : heading.name(),
              type.kind() == SqlType.Kind.NULL ? SqlType.TEXT : type,
              slot));
    }
    var definition =
        TableDefinition.of(columns, TableDefinition.Persistence.PERMANENT, session.clock().now());
    var creation = new Creation(session, table.header());
    creation.unlessPresent(() -> creation.finish(definition, Map.of()));
  }

  private static Optional<Name> relationOf(Statement statement) {
    return Optional.ofNullable(
        switch (statement) {
          case Create.Table table when table.header().kind() == ObjectKind.TABLE ->
              table.header().name();
          case Create.View view -> view.header().name();
          case Create.Clone clone when clone.header().kind() == ObjectKind.TABLE ->
              clone.header().name();
          case Ddl.Alter alter when alter.target().kind() == ObjectKind.TABLE ->
              alter.target().name();
          default -> null;
        });
  }

  private static void forget(Name name, Session session) {
    try {
      session.names().find(ObjectKind.TABLE, session.name(name)).ifPresent(session.catalog()::drop);
    } catch (SqlException _) {
      // Not even its schema exists.
    }
  }
}
