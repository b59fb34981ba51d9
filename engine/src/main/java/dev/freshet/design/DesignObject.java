package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something that the pipeline defines.
 *
 * @param definition its statement, or while that cannot be read at all, the last that could
 * @param span where its text is now; see {@link Design#inFile}
 * @param broken whether its text has a syntax error
 */
public record DesignObject(ObjectId id, Create definition, Span span, Scope scope, boolean broken) {
  /** What an object reads until it is given a source. Such an object is not deployed. */
  public static final String NO_SOURCE = "NO_SOURCE_YET";

  /** What a pipe loads until it is given a table. */
  public static final String NO_TARGET = "NO_TARGET_YET";

  public ObjectKind kind() {
    return definition.header().kind();
  }

  /** The kind, as a sentence would have it. */
  public String noun() {
    return kind().keyword().toLowerCase(Locale.ROOT);
  }

  public String name() {
    return id.name();
  }

  public String file() {
    return span.source().name();
  }

  /** Whether it only stands in for an object from elsewhere: it is simulated, never exported. */
  public boolean standIn() {
    return file().startsWith(Snapshot.STAND_INS);
  }

  /** Where the names in its body or query are looked up. */
  public Scope innerScope() {
    return scope.inside(id);
  }

  /** The value of a property, such as SCHEDULE, without its quotes. */
  public Optional<String> property(Setting setting) {
    return property(setting.name());
  }

  public Optional<String> property(String name) {
    return definition.header().property(name).map(property -> property.value().text());
  }

  /** The value of a setting in a property's brackets, such as ENABLE in DIRECTORY. */
  public Optional<String> option(String property, String name) {
    return definition.header().property(property).flatMap(found -> found.option(name));
  }

  /** What follows AS in a task, view, pipe, SQL routine or CREATE TABLE AS, or THEN in an alert. */
  public Optional<Statement> body() {
    return Optional.ofNullable(
        switch (definition) {
          case Create.Task task -> task.body();
          case Create.View view -> view.query();
          case Create.Table table -> table.query();
          case Create.Routine routine -> routine.body();
          case Create.Alert alert -> alert.action();
          case Create.Pipe pipe -> pipe.copy();
          case Create.ChangeStream _, Create.Clone _, Create.Graph _, Create.Plain _ -> null;
        });
  }

  /** The WHEN of a task or a graph object. */
  public Optional<Expr> condition() {
    return when().map(Create.Clause::value);
  }

  public Optional<Create.Clause<Expr>> when() {
    return Optional.ofNullable(
        switch (definition) {
          case Create.Task task -> task.when();
          case Create.Graph graph -> graph.when();
          default -> null;
        });
  }

  /** Whether this is a stream that reports inserts only. */
  public boolean appendOnly() {
    return Stream.of("APPEND_ONLY", "INSERT_ONLY")
        .flatMap(name -> property(name).stream())
        .anyMatch("TRUE"::equalsIgnoreCase);
  }

  /** Whether it still needs to be connected to a source or, for a pipe, to its table. */
  public boolean lacksSource() {
    Stream<String> ends =
        switch (definition) {
          case Create.ChangeStream stream -> Stream.of(stream.source().last());
          case Create.Pipe(_, Dml.Load load, _) ->
              Stream.of(load.table(), load.from().name()).filter(Objects::nonNull).map(Name::last);
          case Create.Table table when kind() == ObjectKind.DYNAMIC_TABLE ->
              Trees.tablesRead(table).stream().map(read -> read.name().last());
          default ->
              property("LOCATION").stream()
                  .map(location -> location.replace("@", "").toUpperCase(Locale.ROOT));
        };
    return ends.anyMatch(DesignObject::isLooseEnd);
  }

  static boolean isLooseEnd(String name) {
    return name.equals(NO_SOURCE) || name.equals(NO_TARGET);
  }

  /**
   * Whether its own text has a schedule, a condition or a link that could start it. For a task of a
   * graph object, ask {@link Design#canStart}.
   */
  public boolean canStart() {
    if (definition instanceof Create.Graph) {
      return property(Setting.ROOTS).isPresent()
          && (property(Setting.SCHEDULE).isPresent() || condition().isPresent());
    }
    return property("SCHEDULE").isPresent()
        || property("FINALIZE").isPresent()
        || definition instanceof Create.Clone
        || (definition instanceof Create.Task task
            && (task.after() != null || task.when() != null));
  }
}
