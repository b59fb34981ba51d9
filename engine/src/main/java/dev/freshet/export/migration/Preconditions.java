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

  /**
   * A stream made at another's offset lacks the initial rows that the other has yet to send. No
   * column of SHOW STREAMS tells whether it has, so a trial stream is compared with it.
   *
   * @param source what the live stream lies on, as in TABLE a.b.c
   */
  void requireInitialRowsTaken(DesignObject stream, String source) {
    trials.add(
        Map.entry(
            stream,
            Spelling.immediate(
                """
                DECLARE
                  unsent INT;
                  has_initial_rows EXCEPTION (-20003, %1$s);
                BEGIN
                  CREATE OR REPLACE STREAM %2$s ON %3$s AT (STREAM => %4$s)%5$s;
                  SELECT COUNT(*) INTO :unsent FROM (
                    SELECT METADATA$ROW_ID, METADATA$ACTION, METADATA$ISUPDATE FROM %6$s
                    MINUS SELECT METADATA$ROW_ID, METADATA$ACTION, METADATA$ISUPDATE FROM %2$s);
                  DROP STREAM %2$s;
                  IF (unsent > 0) THEN
                    RAISE has_initial_rows;
                  END IF;
                END\
                """
                    .formatted(
                        Identifiers.literal(
                            "Nothing was changed, since "
                                + stream.id()
                                + " has initial rows that nothing has consumed. Run its task once"
                                + " first."),
                        stream.id().named(stream.name() + "_FRESHET_TRIAL"),
                        source,
                        Identifiers.literal(stream.id().toString()),
                        stream.appendOnly() ? " APPEND_ONLY = TRUE" : "",
                        stream.id()))));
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
