package dev.freshet.scenario.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.freshet.datafile.AvroReader;
import dev.freshet.datafile.Compression;
import dev.freshet.datafile.FileType;
import dev.freshet.datafile.SimulatedFile;
import dev.freshet.datafile.TypedRecords;
import dev.freshet.datafile.ValueLayout;
import dev.freshet.datafile.parquet.ParquetInput;
import dev.freshet.datafile.parquet.ParquetOptions;
import dev.freshet.datafile.parquet.ParquetOutput;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.StringNode;

/** The files that a test puts on stages, from YAML to bytes and back. */
public final class TestFiles {
  private TestFiles() {}

  static boolean takesRows(String path) {
    return FileType.ofFileName(path)
        .filter(type -> type == FileType.JSON || type.hasSchema())
        .isPresent();
  }

  static byte[] contentOf(TaskTestFile.Put put, ZoneId zone) {
    byte[] plain =
        put.text()
            .map(text -> text.getBytes(UTF_8))
            .orElseGet(
                () -> ofRows(FileType.ofFileName(put.path()).orElseThrow(), put.rows(), zone));
    return Compression.ofFileName(put.path()).pack(plain);
  }

  private static byte[] ofRows(FileType type, List<YamlNode> rows, ZoneId zone) {
    if (type == FileType.JSON) {
      return rows.stream()
          .map(row -> TestValues.json(row, 0) + "\n")
          .collect(joining())
          .getBytes(UTF_8);
    }
    List<String> names =
        rows.stream()
            .flatMap(row -> row.entries().stream())
            .map(cell -> cell.key().text())
            .distinct()
            .toList();
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (YamlNode row : rows) {
      List<@Nullable Object> fields = new ArrayList<>();
      names.forEach(name ->
          fields.add(
              row.get(name)
                  .filter(value -> !TestValues.isNull(value))
                  .map(value -> Json.parse(TestValues.json(value, 0)))
                  .orElse(null)));
      values.add(fields);
    }
    return type == FileType.PARQUET
        ? ParquetOutput.write(
            ValueLayout.ofRows(names, values), values, true, ChronoUnit.MICROS, zone)
        : SimulatedFile.write(type, names, values);
  }

  /** The lines that give a file's content in a test. */
  public static String yaml(String path, byte[] content, ZoneId zone) {
    byte[] plain = Compression.detected(path, content).unpack(content);
    FileType type = FileType.ofFileName(path).filter(FileType::hasSchema).orElse(null);
    if (type == null) {
      return "text: " + StringNode.valueOf(new String(plain, UTF_8));
    }
    TypedRecords read =
        type == FileType.PARQUET
            ? ParquetInput.read(plain, ParquetOptions.AS_WRITTEN)
            : SimulatedFile.isOf(type, plain)
                ? SimulatedFile.read(type, plain)
                : AvroReader.read(plain);
    return read.records().stream()
        .map(row -> "\n  - " + TestValues.yaml(row.field(0), SqlType.VARIANT, zone))
        .collect(joining("", "rows:", ""));
  }
}
