package dev.freshet.importing.standin;

import static java.util.stream.Collectors.toSet;

import dev.freshet.account.Account;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/** The names that a design uses but does not define. */
final class MissingObjects {
  private static final Set<String> SYSTEM_ROLES =
      Set.of("ACCOUNTADMIN", "SYSADMIN", "SECURITYADMIN", "USERADMIN", "ORGADMIN", "PUBLIC");

  /** In the order of their first use. */
  final SequencedSet<ObjectId> ids = new LinkedHashSet<>();

  /** The columns of the tables that a body makes, and that must be there before it has run. */
  final Map<ObjectId, List<Column>> knownColumns = new HashMap<>();

  /** The integrations that messages are sent through. */
  final Set<ObjectId> mailers = new HashSet<>();

  private final Design design;
  private final DesignAnalysis analysis;
  private final BuiltTables builtTables;
  private final Set<ObjectId> mistakes = new HashSet<>();
  private final Set<ObjectId> madeByBodies = new HashSet<>();

  /**
   * What a procedure creates that nothing here calls, such as a set-up that was run once by hand.
   */
  private final Set<ObjectId> madeByHand = new HashSet<>();

  /** The design's own statements, and those that its bodies build. */
  final List<PipelineFile.Entry> entries = new ArrayList<>();

  MissingObjects(DesignAnalysis analysis, Set<ObjectId> leftOut) {
    this.analysis = analysis;
    this.design = analysis.design();
    this.builtTables = new BuiltTables(design);
    List<AnalysedStatement> run =
        analysis.statements().stream().filter(each -> !each.isOfSetup()).toList();
    design.files().forEach(file -> entries.addAll(file.entries()));
    run.stream()
        .filter(AnalysedStatement::built)
        .forEach(each ->
            entries.add(
                new PipelineFile.Entry(
                    each.statement(), each.scope(), Reference.in(each.statement(), each.scope()))));
    for (PipelineFile.Entry entry : entries) {
      entry.references().stream()
          .filter(use -> use.use() == Reference.Use.CREATE)
          .map(Reference::target)
          .forEach(isRun(entry, run) ? madeByBodies::add : madeByHand::add);
    }
    findMistakes();
    mistakes.removeAll(leftOut);
    mistakes.removeAll(madeByHand);
    entries.forEach(this::entry);
    run.forEach(each -> each.openTables().forEach(this::add));
    run.stream()
        .filter(each ->
            each.runner().family() == ObjectKind.TABLE || each.runner().family() == ObjectKind.PIPE)
        .forEach(this::needAtOnce);
  }

  private static boolean isRun(PipelineFile.Entry entry, List<AnalysedStatement> run) {
    if (!(entry.statement() instanceof Create.Routine routine)) {
      return true;
    }
    ObjectId id = entry.scope().resolve(routine.header().kind(), routine.header().name());
    return run.stream().anyMatch(each -> each.owner().parts().equals(id.parts()));
  }

  /**
   * A name that is never given a schema, and that the design defines in another, means that one. A
   * stand-in would hide that Snowflake does not look there.
   */
  private void findMistakes() {
    Set<List<Object>> defined =
        design.objects().stream()
            .filter(object -> !object.standIn() && object.kind().livesInSchema())
            .map(object -> List.<Object>of(object.id().family(), object.name()))
            .collect(toSet());
    List<Reference> uses =
        design.found(entries.stream().flatMap(entry -> entry.references().stream()).toList());
    uses.stream()
        .map(Reference::target)
        .filter(id -> defined.contains(List.of(id.family(), id.name())))
        .forEach(mistakes::add);
    uses.stream()
        .filter(use -> use.span().source().text().startsWith(".", use.span().start() - 1))
        .forEach(qualified -> mistakes.remove(qualified.target()));
  }

  /** A view, a stream or a pipe cannot wait for a body to make its table. */
  private void needAtOnce(AnalysedStatement definition) {
    Stream.concat(
            definition.analysis().reads().stream().map(Analysis.Read::object),
            definition.analysis().targets().stream())
        .filter(table ->
            table.holdsRows()
                && analysis.isMadeByBody(ObjectId.of(table))
                && design.find(ObjectId.of(table)).isEmpty())
        .forEach(table -> {
          ObjectId.of(table).container().ifPresent(this::add);
          ids.add(ObjectId.of(table));
          knownColumns.put(ObjectId.of(table), table.table().columns());
        });
  }

  private void entry(PipelineFile.Entry entry) {
    Scope scope = entry.scope();
    if (entry.statement() instanceof Create create) {
      scope
          .resolve(create.header().kind(), create.header().name())
          .container()
          .ifPresent(this::add);
      for (Property property : create.header().properties()) {
        if (property.name().text().endsWith("_INTEGRATION")
            || property.name().text().equals("INTEGRATION")) {
          add(
              ObjectId.of(
                  ObjectKind.INTEGRATION,
                  List.of(property.value().text().toUpperCase(Locale.ROOT))));
        }
      }
    }
    design.found(entry.references()).stream()
        .filter(use -> use.use() != Reference.Use.MENTION || !builtTables.mayInclude(use.target()))
        .map(Reference::target)
        .filter(id -> id.family() != ObjectKind.FUNCTION)
        .forEach(this::add);
    Scope inner =
        entry.statement() instanceof Create create
            ? scope.inside(scope.resolve(create.header().kind(), create.header().name()))
            : scope;
    Trees.walk(entry.statement()).forEach(statement -> calls(statement, inner));
    // Snowflake's sample data is there in most accounts, but not in a simulated one.
    Trees.walk(entry.statement()).stream()
        .flatMap(each -> Trees.tablesRead(each).stream())
        .map(table -> scope.resolve(ObjectKind.TABLE, table.name()))
        .filter(id -> id.parts().getFirst().equals(SampleData.DATABASE))
        .forEach(this::add);
  }

  /** A function with no schema before its name may be one of Snowflake's that Freshet lacks. */
  private void calls(Statement statement, Scope scope) {
    List<Expr.Call> others = new ArrayList<>();
    if (statement instanceof Command.Call command) {
      others.add(command.call());
      integrationOf(command.call());
    }
    for (Relation relation : Trees.relations(statement)) {
      if (relation instanceof Relation.TableFunction function) {
        others.add(function.call());
      }
    }
    for (Expr expr : Trees.expressions(statement)) {
      if (expr instanceof Expr.Call call && !others.contains(call)) {
        integrationOf(call);
        ObjectId id = scope.resolve(ObjectKind.FUNCTION, call.function());
        if (call.function().parts().size() > 1
            && design.objects(ObjectKind.FUNCTION).stream()
                .noneMatch(known -> known.id().parts().equals(id.parts()))) {
          add(id);
        }
      }
    }
  }

  private void integrationOf(Expr.Call call) {
    if (call.function().last().matches("SYSTEM\\$SEND_EMAIL|INTEGRATION")
        && !call.arguments().isEmpty()
        && call.arguments().getFirst().value() instanceof Expr.Literal text) {
      Parser.nameInString(text.text(), text.span())
          .map(name -> ObjectId.of(ObjectKind.INTEGRATION, List.of(name.last())))
          .ifPresent(id -> {
            mailers.add(id);
            add(id);
          });
    }
  }

  private void add(ObjectId id) {
    if (id.parts().size() > 3 || isBuiltIn(id)) {
      return;
    }
    id.container().ifPresent(this::add);
    if (design.find(id).isEmpty()
        && !mistakes.contains(id)
        && !madeByBodies.contains(id)
        && !analysis.isMadeByBody(id)) {
      ids.add(id);
    }
  }

  private static boolean isBuiltIn(ObjectId id) {
    return switch (id.family()) {
      case ACCOUNT -> true;
      case ROLE -> SYSTEM_ROLES.contains(id.name());
      case DATABASE -> id.name().equals(Account.DATABASE) || id.name().equals("SNOWFLAKE");
      default ->
          id.parts().getFirst().equals("SNOWFLAKE") || id.parts().contains("INFORMATION_SCHEMA");
    };
  }
}
