package dev.freshet.cli;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Workspaces to test with, and what is really in them. */
final class Folders {
  private Folders() {}

  /** A workspace whose every run writes a few megabytes. */
  static Path busyWorkspace(Path folder) {
    Workspace.create(
        folder,
        Snapshot.of(
            Map.of(
                Snapshot.SETTINGS,
                "format: 1",
                Snapshot.MAIN_FILE,
                """
                CREATE TABLE orders (id INT, note STRING);
                CREATE TABLE archive (id INT, note STRING);
                CREATE STREAM changes ON TABLE orders;
                CREATE TASK keep WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
                  INSERT INTO archive SELECT id, note FROM changes;
                """,
                "scenarios/default.yaml",
                """
                duration: 5m
                feeds: [{into: orders, rows: 100, columns: {note: "REPEAT(MD5(id::STRING), 100)"}}]
                """)));
    return folder;
  }

  /** Every file outside .freshet, hidden ones included, read without Freshet's help. */
  static Map<String, String> filesIn(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.filter(Files::isRegularFile).toList()) {
          if (!path.startsWith(folder.resolve(".freshet"))) {
            files.put(
                folder.relativize(path).toString().replace('\\', '/'), Files.readString(path));
          }
        }
      }
    }
    return files;
  }

  /** The first column of a query of runs.db. */
  static List<String> ask(Path workspace, String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + workspace.resolve(".freshet/runs.db"));
        Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
