package dev.freshet.importing.fold;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The statements that the scripts run by hand, such as the INSERTs of a worksheet. */
public final class TestRows {
  /** One statement, with its variables filled in. It is {@code early} if nothing watched yet. */
  public record Action(ScriptStatement origin, Scope scope, String sql, boolean early) {

    public DesignAnalysis.Setup asSetup() {
      return new DesignAnalysis.Setup(
          Parser.script(new Source(origin.script().name(), sql)).getFirst(), scope);
    }

    /** A script that means the same in a scenario, which starts in the workspace's schema. */
    public String script(Scope home) {
      boolean atHome =
          scope.database().equals(home.database()) && scope.schema().equals(home.schema());
      return (atHome ? "" : Rewriter.use(scope))
          + origin.above().stripTrailing().indent(0).stripLeading()
          + sql
          + ";\n"
          + (atHome ? "" : Rewriter.use(home));
    }
  }

  private final List<Action> actions = new ArrayList<>();
  private final Index<ObjectId, Span> writers = new Index<>();
  private int beforeTransaction = -1;

  public List<Action> actions() {
    return List.copyOf(actions);
  }

  void add(ScriptStatement passage, Scope scope, boolean early) {
    switch (passage.statement()) {
      case Command.Begin _ -> beforeTransaction = actions.size();
      case Command.Commit _ -> beforeTransaction = -1;
      case Command.Rollback _ -> {
        if (beforeTransaction >= 0 && beforeTransaction < actions.size()) {
          actions.subList(beforeTransaction, actions.size()).clear();
        }
        beforeTransaction = -1;
      }
      default -> {
        actions.add(new Action(passage, scope, passage.statement().span().text(), early));
        Trees.tablesWritten(passage.statement())
            .forEach(name ->
                writers.add(scope.resolve(ObjectKind.TABLE, name), passage.statement().span()));
      }
    }
  }

  /** The rows of a table go when it is dropped or replaced. */
  void forget(ObjectId table) {
    Set<Span> writing = writersOf(table);
    if (!writing.isEmpty()) {
      actions.removeIf(action -> writing.contains(action.origin().statement().span()));
    }
  }

  private Set<Span> writersOf(ObjectId table) {
    return writers.find(table, _ -> true).collect(Collectors.toSet());
  }

  /** Names the columns in INSERTs that list none, so that they still fit once there are more. */
  void pinColumns(ObjectId table, List<ColumnDefinition> columns) {
    Set<Span> writing = writersOf(table);
    if (writing.isEmpty()) {
      return;
    }
    String list =
        columns.stream()
            .map(column -> Scope.spell(column.name().text()))
            .collect(joining(", ", " (", ")"));
    actions.replaceAll(action -> {
      if (!columns.isEmpty()
          && writing.contains(action.origin().statement().span())
          && action.origin().statement() instanceof Dml.Insert insert
          && insert.columns().isEmpty()
          && action.sql().equals(insert.span().text())) {
        int at = insert.table().span().end() - insert.span().start();
        String sql = new StringBuilder(action.sql()).insert(at, list).toString();
        return new Action(action.origin(), action.scope(), sql, action.early());
      }
      return action;
    });
  }
}
