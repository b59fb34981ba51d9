package dev.freshet.export.migration;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.TableGuard;
import dev.freshet.sql.token.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a migration makes sure of before it changes anything, since DDL cannot be rolled back. */
final class Preconditions {
  private final TableGuard columns = new TableGuard();
  private final List<Map.Entry<DesignObject, String>> trials = new ArrayList<>();

  /** A live table is used by position, so its columns must be in one of these orders. */
  void requireOrder(DesignObject table, List<List<String>> orders) {
    columns.requireOrder(table, orders);
  }

  /** A live table is to be copied, which would lose any other column. */
  void requireNoOtherColumns(DesignObject table, List<String> names) {
    columns.requireOnly(table, names);
  }

  void requireNoNull(DesignObject table, String column) {
    trials.add(
        Map.entry(
            table,
            Spelling.immediate(
                """
                DECLARE
                  has_nulls EXCEPTION (-20002, %s);
                BEGIN
                  IF (EXISTS (SELECT 1 FROM %s WHERE %s IS NULL)) THEN
                    RAISE has_nulls;
                  END IF;
                END\
                """
                    .formatted(
                        Identifiers.literal(
                            "Nothing was changed, since "
                                + table.id()
                                + "."
                                + column
                                + " holds a NULL and is to be NOT NULL. Fill it first."),
                        table.id(),
                        column))));
  }

  /** The query fails if a value does not fit the type. */
  void requireCast(DesignObject table, String column, String type) {
    trials.add(
        Map.entry(table, "SELECT COUNT(DISTINCT " + column + "::" + type + ") FROM " + table.id()));
  }

  /** Only a trial can tell, since Snowflake keeps a default that came with ADD COLUMN. */
  void requireDroppableDefault(DesignObject table, String column) {
    ObjectId clone = table.id().named(table.name() + "_TRIAL");
    Stream.of(
            "CREATE OR REPLACE TEMPORARY TABLE " + clone + " CLONE " + table.id(),
            "ALTER TABLE " + clone + " ALTER COLUMN " + column + " DROP DEFAULT",
            "DROP TABLE " + clone)
        .forEach(statement -> trials.add(Map.entry(table, statement)));
  }

  void write(ScriptWriter script) {
    script.heading("Stop before any change if the tables are not as this script needs them.");
    columns.write(
        script,
        "If this script has run in part, go on from where it stopped. If not,"
            + " migrate from a design that has their columns, in their order.");
    trials.forEach(trial -> script.asOwnerOf(trial.getKey(), trial.getValue()));
    script.gap();
  }
}
