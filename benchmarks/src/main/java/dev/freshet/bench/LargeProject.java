package dev.freshet.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes a schemachange project with a task for every ten scripts. */
public final class LargeProject {
  private static final int TASKS_IN_A_SCHEMA = 50;

  /**
   * Each is a script, in which # stands for the task's number. Those that replace are repeatable.
   */
  private static final List<String> SCRIPTS =
      List.of(
          "CREATE TABLE src# (id INT NOT NULL, name STRING, amount NUMBER(10, 2));",
          "CREATE TABLE dst# (id INT NOT NULL, name STRING, amount NUMBER(10, 2));",
          "CREATE STREAM new# ON TABLE src# APPEND_ONLY = TRUE;",
          """
          CREATE TASK load# WAREHOUSE = {{ wh }} SCHEDULE = '5 MINUTES' WHEN SYSTEM$STREAM_HAS_DATA('new#') AS
            INSERT INTO dst# (id, name, amount) SELECT id, name, amount FROM new#;
          ALTER TASK load# RESUME;\
          """,
          "ALTER TABLE dst# ADD COLUMN note STRING;",
          "GRANT SELECT ON TABLE dst# TO ROLE analyst;",
          "CREATE TABLE dim# (id INT, label STRING);",
          "CREATE OR REPLACE VIEW labelled# AS SELECT d.id, label, amount FROM dst# d JOIN dim# m"
              + " ON d.id = m.id;",
          "CREATE OR REPLACE VIEW totals# AS SELECT name, SUM(amount) AS total FROM dst# GROUP BY"
              + " name;",
          "CREATE OR REPLACE VIEW outer# AS SELECT x FROM made_elsewhere;");

  private LargeProject() {}

  public static Path write(Path folder, int scripts) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(
        folder.resolve("schemachange-config.yml"), "root-folder: .\nvars: {db: shop, wh: etl}\n");
    for (int i = 0; i < scripts; i++) {
      int task = i / SCRIPTS.size();
      String schema = "s" + task / TASKS_IN_A_SCHEMA;
      String sql = SCRIPTS.get(i % SCRIPTS.size()).replace("#", String.valueOf(task));
      boolean opensSchema = i % (SCRIPTS.size() * TASKS_IN_A_SCHEMA) == 0;
      Files.writeString(
          Files.createDirectories(folder.resolve(schema))
              .resolve((sql.contains("OR REPLACE") ? "R" : "V" + (i + 1)) + "__step" + i + ".sql"),
          (opensSchema ? "CREATE SCHEMA {{ db }}." + schema + ";\n" : "")
              + "USE SCHEMA {{ db }}."
              + schema
              + ";\n"
              + sql
              + "\n");
    }
    return folder;
  }
}
