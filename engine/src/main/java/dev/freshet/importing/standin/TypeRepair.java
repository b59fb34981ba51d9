package dev.freshet.importing.standin;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.DraftAccount;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.importing.standin.TableSketch.Position;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.bind.Relations;
import dev.freshet.query.run.Result;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tries the guessed columns on each statement that uses them. Where a statement fails that did not
 * while the table was open, the guess is at fault, so other types are tried.
 */
final class TypeRepair {
  private static final List<SqlType> TYPES =
      List.of(
          SqlType.TEXT,
          SqlType.VARIANT,
          SqlType.INTEGER,
          SqlType.TIMESTAMP_NTZ,
          SqlType.DATE,
          SqlType.BOOLEAN,
          SqlType.ARRAY,
          SqlType.BINARY);
  private static final int MOST_SUSPECTS = 8;

  private final Map<ObjectId, List<Position>> tables;
  private final Set<ObjectId> streams;
  private final DraftAccount draft;
  private final List<AnalysedStatement> users;

  private TypeRepair(
      Map<ObjectId, List<Position>> tables,
      Set<ObjectId> streams,
      DesignAnalysis open,
      DraftAccount draft) {
    this.tables = tables;
    this.streams = streams;
    this.draft = draft;
    this.users =
        open.statements().stream()
            .filter(each -> each.openTables().stream().anyMatch(tables::containsKey))
            .toList();
  }

  /** Changes the lists of columns in place. */
  static void mend(
      Map<ObjectId, List<Position>> tables, Set<ObjectId> streams, DesignAnalysis open) {
    try (var draft = new DraftAccount(open.design())) {
      var repair = new TypeRepair(tables, streams, open, draft);
      repair.users.forEach(repair::mend);
    }
  }

  private void mend(AnalysedStatement statement) {
    // Its variables are not in sight here, which costs the same errors whatever the types are.
    Set<Span> anyway = new HashSet<>();
    statement.analysis().errors().forEach(error -> error.span().ifPresent(anyway::add));
    for (SqlException error : errorsIn(statement)) {
      if (error.span().filter(anyway::contains).isEmpty() && isAboutTypes(error)) {
        for (ColumnId column : suspects(statement, error)) {
          if (retype(column, statement)) {
            break;
          }
        }
      }
    }
  }

  private static boolean isAboutTypes(SqlException error) {
    return error.kind() == SqlException.Kind.SNOWFLAKE
        && !error.code().equals(ErrorCode.INVALID_IDENTIFIER.code());
  }

  /** The guessed columns inside the expression that fails, or else all that the statement uses. */
  private List<ColumnId> suspects(AnalysedStatement statement, SqlException error) {
    Analysis analysis = statement.analysis();
    Stream<Term> failing =
        analysis.terms().entrySet().stream()
            .filter(each -> error.span().equals(Optional.of(each.getKey().span())))
            .map(Map.Entry::getValue)
            .limit(1);
    return Stream.of(
            failing.flatMap(term -> term.columns().stream()),
            statement.assignments().stream().map(AnalysedStatement.Assignment::target),
            analysis.roots().stream().flatMap(term -> term.columns().stream()))
        .flatMap(columns -> columns)
        .filter(column -> indexOf(column) >= 0)
        .distinct()
        .limit(MOST_SUSPECTS)
        .toList();
  }

  /** Keeps the first type that spares this statement an error, and costs the others none. */
  private boolean retype(ColumnId column, AnalysedStatement statement) {
    List<Position> columns = requireNonNull(tables.get(column.object()));
    int index = indexOf(column);
    Position guessed = columns.get(index);
    List<AnalysedStatement> others =
        users.stream().filter(user -> user.openTables().contains(column.object())).toList();
    int own = errorsIn(statement).size();
    int all = others.stream().mapToInt(user -> errorsIn(user).size()).sum();
    for (SqlType type : TYPES) {
      columns.set(index, new Position(guessed.name(), type));
      if (errorsIn(statement).size() < own
          && others.stream().mapToInt(user -> errorsIn(user).size()).sum() < all) {
        return true;
      }
    }
    columns.set(index, guessed);
    return false;
  }

  private int indexOf(ColumnId column) {
    return tables.getOrDefault(column.object(), List.of()).stream()
        .map(Position::name)
        .toList()
        .indexOf(column.name());
  }

  private List<SqlException> errorsIn(AnalysedStatement statement) {
    for (ObjectId table : statement.openTables()) {
      List<Result.Heading> columns = new ArrayList<>();
      tables
          .getOrDefault(table, List.of())
          .forEach(column -> columns.add(new Result.Heading(column.name(), column.type())));
      columns.addAll(streams.contains(table) ? Relations.METADATA : List.of());
      if (tables.containsKey(table)) {
        draft.assume(table, columns);
      }
    }
    return draft.analyse(statement.statement(), statement.scope()).errors();
  }
}
