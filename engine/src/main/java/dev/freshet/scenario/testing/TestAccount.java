package dev.freshet.scenario.testing;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.Account;
import dev.freshet.account.history.GraphAttempt;
import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.account.task.FaultInjector;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Transaction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jgrapht.graph.MaskSubgraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/** A deployed design in which nothing runs but the task of one test. */
final class TestAccount {
  private final Design design;
  private final TaskTestFile test;
  private final Account account;
  private final Session session;

  TestAccount(Design design, TaskTestFile test, Account account, Session session) {
    this.design = design;
    this.test = test;
    this.account = account;
    this.session = session;
    account.alerts().stopStarting();
    account.ingestion().stopStarting();
    account.interfere(
        new FaultInjector() {
          @Override
          public boolean admits(GraphAttempt first) {
            return false;
          }

          @Override
          public Attempt bodyStarts(TaskRun run) {
            // With no time passing, the body reads the test's start from the clock.
            return new Attempt() {
              @Override
              public long duration(int change, long estimateMillis) {
                return 0;
              }
            };
          }
        });
  }

  /** Gives the tables their rows and their changes, and makes one attempt of the task. */
  TaskRun runTask() {
    CatalogObject task = find(ObjectKind.TASK, test.task());
    Map<CatalogObject, String> returned = new HashMap<>();
    test.returned()
        .forEach(entry -> returned.put(find(ObjectKind.TASK, entry.key()), entry.value().text()));
    test.given()
        .forEach(
            rows -> write(rows.table(), rows.table(), table -> "DELETE FROM " + table.fullName()));
    test.given().forEach(this::insert);
    refreshDynamicTables(task);
    emptyStreams();
    test.changes().forEach(this::apply);
    refreshDynamicTables(task);
    return account.tasks().runAlone(task, returned);
  }

  CatalogObject table(YamlNode name) {
    CatalogObject table = find(ObjectKind.TABLE, name);
    if (table.kind() != ObjectKind.TABLE) {
      throw name.error(
          table.name()
              + " is a "
              + table.kind().keyword().toLowerCase(Locale.ROOT)
              + ", and a test's rows belong to tables.",
          "Name a table that it reads.");
    } else if (table.definition() instanceof Definition.Unsupported(String feature)) {
      throw new DeploymentException(
          SqlException.unsupported(feature).toDiagnostic(name.span()),
          SqlException.unsupported(feature));
    }
    return table;
  }

  private CatalogObject find(ObjectKind kind, YamlNode name) {
    List<String> parts = RunContext.resolve(design, kind, name.text());
    return at(
        name,
        () ->
            kind == ObjectKind.TABLE
                ? session.names().relation(parts)
                : session.names().get(kind, parts));
  }

  private void apply(TaskTestFile.Change change) {
    switch (change) {
      case TaskTestFile.Rows rows -> insert(rows);
      case TaskTestFile.Update(YamlNode name, YamlNode where, YamlNode set) -> {
        requireMatch(name, where);
        write(
            name,
            set,
            table ->
                "UPDATE "
                    + table.fullName()
                    + " SET "
                    + pairs(table, set, " = ", ", ")
                    + condition(table, where));
      }
      case TaskTestFile.Delete(YamlNode name, YamlNode where) -> {
        requireMatch(name, where);
        write(name, where, table -> "DELETE FROM " + table.fullName() + condition(table, where));
      }
      case TaskTestFile.Put put -> {
        CatalogObject stage = find(ObjectKind.STAGE, put.stage());
        account
            .ingestion()
            .dropFile(
                stage, put.path(), at(put.stage(), () -> TestFiles.contentOf(put, account.zone())));
      }
      case TaskTestFile.Script(YamlNode sql) -> {
        try (Session own = account.connect(Pace.INSTANT, session.context(), "changes")) {
          EmbeddedSql.script(sql.text())
              .forEach(statement -> at(sql, () -> own.execute(statement)));
          if (own.transactions().current() != null) {
            throw sql.error("This leaves a transaction open.", "End it with COMMIT.");
          }
        }
      }
    }
  }

  private void insert(TaskTestFile.Rows rows) {
    for (YamlNode row : rows.rows()) {
      write(
          rows.table(),
          row,
          table ->
              "INSERT INTO "
                  + table.fullName()
                  + row.entries().stream()
                      .map(cell -> Identifiers.quote(TestValues.column(table, cell.key()).name()))
                      .collect(joining(", ", " (", ")"))
                  + row.entries().stream()
                      .map(cell ->
                          TestValues.sql(cell.value(), TestValues.column(table, cell.key()).type()))
                      .collect(joining(", ", " SELECT ", "")));
    }
  }

  /** A change that meets no row would let a test pass without the case that it is about. */
  private void requireMatch(YamlNode name, YamlNode where) {
    if (write(name, where, table -> "SELECT 1 FROM " + table.fullName() + condition(table, where))
        .rows()
        .isEmpty()) {
      throw where.error(
          "No row of " + name.text() + " has these values.", "Add the row under 'given'.");
    }
  }

  private static String condition(CatalogObject table, YamlNode where) {
    return " WHERE " + pairs(table, where, " IS NOT DISTINCT FROM ", " AND ");
  }

  private static String pairs(
      CatalogObject table, YamlNode row, String operator, String separator) {
    return row.entries().stream()
        .map(cell -> {
          Column column = TestValues.column(table, cell.key());
          return Identifiers.quote(column.name())
              + operator
              + TestValues.sql(cell.value(), column.type());
        })
        .collect(joining(separator));
  }

  private Result write(YamlNode name, YamlNode place, Function<CatalogObject, String> sql) {
    String statement = sql.apply(table(name));
    return at(place, () -> session.execute(statement));
  }

  /** The given rows are those that earlier runs have dealt with. */
  private void emptyStreams() {
    Transaction transaction = account.storage().begin(0);
    ChangeStream.all(account.catalog(), account.storage())
        .forEach(stream -> transaction.consume(stream.data()));
    transaction.commit();
  }

  private void refreshDynamicTables(CatalogObject task) {
    var upstream =
        new EdgeReversedGraph<>(
            new MaskSubgraph<>(
                design.graph(),
                _ -> false,
                edge -> edge.ordersTasks() || edge.kind() == Edge.Kind.WRITE));
    Set<ObjectId> read = new HashSet<>();
    if (upstream.containsVertex(ObjectId.of(task))) {
      new BreadthFirstIterator<>(upstream, ObjectId.of(task)).forEachRemaining(read::add);
    }
    for (CatalogObject table : account.catalog().live(ObjectKind.DYNAMIC_TABLE)) {
      if (read.contains(ObjectId.of(table))) {
        at(
            test.task(),
            () -> session.execute("ALTER DYNAMIC TABLE " + table.fullName() + " REFRESH"));
      }
    }
  }

  /** Puts an error of the SQL at the part of the test that it was made from. */
  static <T> T at(YamlNode place, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlException error) {
      throw new DeploymentException(
          EmbeddedSql.locate(error.toDiagnostic(place.span()), place), error);
    }
  }
}
