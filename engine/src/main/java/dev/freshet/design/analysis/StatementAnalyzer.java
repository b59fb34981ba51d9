package dev.freshet.design.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.AnalysedStatement.Assignment;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Analyzer;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Analyses one statement that reads or moves rows, whether it is DML or DDL. */
final class StatementAnalyzer {
  private StatementAnalyzer() {}

  /** Absent for a statement that neither touches rows nor makes an object. */
  static Optional<Analysis> of(Statement statement, Session session) {
    try {
      return Optional.ofNullable(
          switch (statement) {
            case Query query -> Analyzer.of(query, session);
            case Dml dml -> Analyzer.of(dml, session);
            case Create.Table table when table.query() != null ->
                filling(table, Analyzer.of(table.query(), session), session);
            case Create.View view ->
                filling(view, view.columns(), Analyzer.of(view.query(), session), session);
            case Create.Clone clone when clone.header().kind() == ObjectKind.TABLE ->
                filling(clone, List.of(), all(clone.source(), session), session);
            case Ddl.Alter(
                    Ddl.Target(ObjectKind kind, Name name, _),
                    _,
                    List<Alteration> changes,
                    _)
                when kind == ObjectKind.TABLE && name != null ->
                moving(name, changes.getFirst(), session);
            case Create _ -> Analysis.empty();
            default -> null;
          });
    } catch (SqlException _) {
      // A name that only a run could tell.
      return Optional.empty();
    }
  }

  static List<Assignment> assignmentsOf(Analysis analysis) {
    List<Assignment> assignments = new ArrayList<>();
    for (Analysis.Write write : analysis.writes()) {
      write
          .values()
          .forEach(value ->
              assignments.add(
                  new Assignment(
                      new ColumnId(write.target(), value.name()), value.value(), write.rows())));
    }
    for (Term.Call call : analysis.calls()) {
      if (call.function().equals(VariableIds.SET_TASK_RESULT)) {
        call.inputs()
            .forEach(value -> assignments.add(new Assignment(VariableIds.TASK_RESULT, value)));
      }
    }
    return assignments;
  }

  private static Analysis filling(Create.Table table, Analysis query, Session session) {
    List<Analysis.Output> columns = new ArrayList<>(query.outputs());
    for (int i = 0; i < Math.min(table.columns().size(), columns.size()); i++) {
      ColumnDefinition declared = table.columns().get(i);
      Term value = columns.get(i).value();
      SqlType type =
          declared.type() == null
              ? value.type()
              : DesignColumns.typeNamed(declared.type().span().text());
      columns.set(
          i,
          new Analysis.Output(
              declared.name().text(),
              type.equals(value.type())
                  ? value
                  : Term.Call.of(Term.Call.CAST, List.of(value), type)));
    }
    return query.writing(idOf(table.header().name(), session), columns);
  }

  private static Analysis filling(
      Create create, List<Identifier> names, Analysis query, Session session) {
    List<Analysis.Output> columns = new ArrayList<>(query.outputs());
    for (int i = 0; i < Math.min(names.size(), columns.size()); i++) {
      columns.set(i, new Analysis.Output(names.get(i).text(), columns.get(i).value()));
    }
    return query.writing(idOf(create.header().name(), session), columns);
  }

  private static @Nullable Analysis moving(Name table, Alteration change, Session session) {
    return switch (change) {
      case Alteration.Rename rename -> {
        Analysis rows = all(table, session);
        yield rows.writing(idOf(rename.to(), session), rows.outputs());
      }
      case Alteration.Swap swap -> {
        Analysis first = all(table, session);
        Analysis second = all(swap.with(), session);
        yield first
            .writing(idOf(swap.with(), session), first.outputs())
            .and(second.writing(idOf(table, session), second.outputs()));
      }
      default -> null;
    };
  }

  private static Analysis all(Name table, Session session) {
    return Analyzer.of(session.names().relation(session.name(table)), session);
  }

  private static ObjectId idOf(Name table, Session session) {
    List<String> parts = session.name(table);
    return ObjectId.in(
        session.names().container(ObjectKind.TABLE, parts), ObjectKind.TABLE, parts.getLast());
  }

  /** The objects that a statement brings into being. */
  static List<ObjectId> madeBy(AnalysedStatement analysed) {
    return switch (analysed.statement()) {
      case Create.Routine _ when !analysed.analysis().errors().isEmpty() -> List.of();
      case Create create when create.header().name().computed() == null ->
          List.of(analysed.scope().resolve(create.header().kind(), create.header().name()));
      case Create _, Ddl.Alter _ ->
          analysed.analysis().writes().stream().map(Analysis.Write::target).toList();
      default -> List.of();
    };
  }

  static Scope scopeOf(Session session, Scope start) {
    NameContext context = session.context();
    return new Scope(
        requireNonNullElse(context.database(), start.database()),
        requireNonNullElse(context.schema(), start.schema()),
        start.role(),
        start.warehouse());
  }
}
