package dev.freshet.export.script;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a design needs of the tables that an account has already. */
final class ExpectedTables {
  private ExpectedTables() {}

  /** A table may have more columns, and another order, unless the design uses it by position. */
  static TableGuard of(DeployableDesign deployable) {
    Design design = deployable.design();
    var guard = new TableGuard();
    for (DesignObject table : deployable.objects(ObjectKind.TABLE)) {
      List<TableGuard.Column> columns = columnsOf(table, deployable);
      if (!columns.isEmpty() && !ColumnOrder.of(design).changesAsItRuns(table)) {
        guard.requireColumns(table, columns);
        if (ColumnOrder.of(design).matters(table.id())) {
          guard.requireOrder(
              table, List.of(columns.stream().map(TableGuard.Column::name).toList()));
        }
      }
    }
    return guard;
  }

  /** Empty if they come from a table that the design only guesses at. */
  private static List<TableGuard.Column> columnsOf(
      DesignObject table, DeployableDesign deployable) {
    if (table.definition() instanceof Create.Table tree && !tree.columns().isEmpty()) {
      boolean mapsTypes = tree.header().modifiers().contains(Create.Modifier.ICEBERG);
      return tree.columns().stream()
          .map(column ->
              new TableGuard.Column(column.name().text(), mapsTypes ? null : typeOf(column.type())))
          .toList();
    }
    Design design = deployable.design();
    boolean known =
        deployable.needs(List.of(table.id())).stream()
            .filter(id -> id.family() == ObjectKind.TABLE)
            .allMatch(deployable::has);
    return DesignColumns.namesOf(design, table.id()).stream()
        .filter(_ -> known)
        .map(name -> new TableGuard.Column(name, null))
        .toList();
  }

  /** A bare TIMESTAMP is whichever kind the account maps it to. */
  private static @Nullable SqlType typeOf(@Nullable TypeName type) {
    try {
      return type == null || type.name().equalsIgnoreCase("TIMESTAMP")
          ? null
          : Types.resolve(type.name(), type.arguments());
    } catch (SqlException _) {
      // Nothing is known of a type that is not simulated.
      return null;
    }
  }
}
