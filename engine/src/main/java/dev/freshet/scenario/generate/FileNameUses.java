package dev.freshet.scenario.generate;

import dev.freshet.account.Formulas;
import dev.freshet.account.session.Session;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.Operand;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Trees;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.function.Supplier;

/**
 * The expressions in which a reader of files uses only METADATA$FILENAME. A candidate path is
 * tested against them.
 */
final class FileNameUses {
  private static final String FILE_NAME = "METADATA$FILENAME";

  private final List<Formulas> uses = new ArrayList<>();
  private final SequencedSet<String> literals = new LinkedHashSet<>();
  private final Supplier<Session> scratch;
  private String path = "";

  /**
   * Finds and binds them.
   *
   * @param targets the columns that a COPY fills
   * @param scratch a session in an empty account
   */
  FileNameUses(FileRead read, List<TableColumn> targets, Supplier<Session> scratch) {
    this.scratch = scratch;
    Map<Expr, SqlType> types = new IdentityHashMap<>();
    List<Expr> all = new ArrayList<>(Trees.expressions(read.statement()));
    if (read.statement() instanceof Dml.Load load
        && load.transform() instanceof Query.Select select) {
      for (int i = 0; i < Math.min(targets.size(), select.items().size()); i++) {
        types.put(select.items().get(i).expr(), DesignColumns.typeNamed(targets.get(i).type()));
      }
    } else if (read.statement() instanceof Create.Table table) {
      for (ColumnDefinition column : table.columns()) {
        if (column.computed() != null && column.type() != null) {
          all.addAll(Trees.expressions(column.computed()));
          types.put(column.computed(), DesignColumns.typeNamed(column.type().span().text()));
        }
      }
    }
    List<Expr> found = all.stream().filter(FileNameUses::needsOnlyTheName).toList();
    for (Expr expr : found) {
      if (found.stream().noneMatch(outer -> Trees.children(outer).contains(expr))
          && !(expr instanceof Expr.Column)) {
        add(expr, types.getOrDefault(expr, SqlType.VARIANT));
      }
    }
  }

  private static boolean needsOnlyTheName(Expr expr) {
    List<Expr> inputs =
        Trees.expressions(expr).stream()
            .filter(each -> each instanceof Expr.Column || each instanceof Expr.Positional)
            .toList();
    return !inputs.isEmpty()
        && inputs.stream()
            .allMatch(each ->
                each instanceof Expr.Column column && column.name().last().equals(FILE_NAME));
  }

  private void add(Expr expr, SqlType type) {
    var formulas = new Formulas(scratch.get());
    try {
      formulas.add(FILE_NAME, new Operand(SqlType.TEXT, (_, _) -> path));
      // The name may have a stage's alias before it, which means nothing here.
      formulas.add(
          "PART",
          EmbeddedSql.expression(
              expr.span().text().replaceAll("(?i)\\w+\\.(?=METADATA\\$FILENAME)", "")));
      formulas.add("STORED", EmbeddedSql.expression("part::" + type));
    } catch (SqlException _) {
      // It calls a function of the design's, or reads a variable, and so cannot be tried.
      return;
    }
    uses.add(formulas);
    for (Expr each : Trees.expressions(expr)) {
      if (each instanceof Expr.Literal literal
          && literal.kind() == Expr.LiteralKind.TEXT
          && literal.text().length() > 1) {
        literals.add(literal.text());
      }
    }
  }

  /** The texts and patterns that the expressions look for. */
  SequencedSet<String> literals() {
    return literals;
  }

  /** How many of the expressions fail for a file, give no value, or give an implausible time. */
  long failuresFor(String fileName) {
    path = fileName;
    return uses.stream().filter(use -> !succeeds(use)).count();
  }

  private static boolean succeeds(Formulas use) {
    try {
      return switch (use.rows(1).getFirst()[2]) {
        case null -> false;
        case Temporal time when !(time instanceof LocalTime) ->
            Math.abs(
                    Timestamps.wallClock(Timestamps.local(time, ZoneOffset.UTC)).getYear()
                        - FileNames.SAMPLE_TIME.getYear())
                <= 1;
        case Object value -> !value.equals("");
      };
    } catch (SqlException _) {
      return false;
    }
  }
}
