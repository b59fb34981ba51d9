package dev.freshet.export;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Designs that several tests export. */
public final class Designs {
  /** One of every kind of object that loads or derives data. */
  public static final String FILES =
      """
      CREATE FILE FORMAT plain TYPE = CSV;
      CREATE STAGE inbox FILE_FORMAT = plain;
      CREATE STAGE lake URL = 's3://bucket/lake/' DIRECTORY = (ENABLE = TRUE);
      CREATE SEQUENCE ids;
      CREATE TABLE landed (id INT, n INT DEFAULT ids.NEXTVAL);
      CREATE PIPE loader AUTO_INGEST = TRUE AS COPY INTO landed (id) FROM (SELECT $1 FROM @inbox/new);
      CREATE EXTERNAL TABLE outside LOCATION = @lake FILE_FORMAT = (TYPE = JSON);
      CREATE STREAM arrivals ON STAGE lake;
      CREATE STREAM additions ON EXTERNAL TABLE outside INSERT_ONLY = TRUE;
      CREATE DYNAMIC TABLE totals TARGET_LAG = '5 minutes' WAREHOUSE = compute_wh
        AS SELECT id, COUNT(*) AS n FROM landed GROUP BY id;
      CREATE STREAM new_totals ON DYNAMIC TABLE totals;
      CREATE ALERT crowded WAREHOUSE = compute_wh SCHEDULE = 'USING CRON 0 * * * * UTC'
        IF (EXISTS (SELECT 1 FROM landed)) THEN SELECT 1;
      """;

  private Designs() {}

  public static Stream<Named<Design>> samples() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("../sample-workspaces"))) {
      return folders
          .filter(Workspace::isWorkspace)
          .sorted()
          .map(folder -> Named.of(folder.getFileName().toString(), Workspace.open(folder).design()))
          .toList()
          .stream();
    }
  }

  public static Design withScenario(String sql, String scenario) {
    return Design.of(
        Snapshot.of(Map.of(Snapshot.MAIN_FILE, sql, "scenarios/default.yaml", scenario)), null);
  }

  /** A design with the given text under stand-ins. */
  public static Design withStandIns(String sql, String standIns) {
    return Design.of(
        Snapshot.of(Map.of(Snapshot.MAIN_FILE, sql, "pipeline/stand-ins/all.sql", standIns)), null);
  }
}
