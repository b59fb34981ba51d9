package dev.freshet.datafile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.value.Bytes;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import dev.freshet.value.codec.ValueReader;
import dev.freshet.value.codec.ValueWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feed's Avro or ORC file. It never leaves the simulation, so it holds its rows as a stored run
 * does, and not in the bytes of the real format. Runs store these files: the form must not change.
 */
public final class SimulatedFile {
  private SimulatedFile() {}

  private static byte[] mark(FileType type) {
    return ("\0Freshet " + type + " 1\0").getBytes(UTF_8);
  }

  public static boolean isOf(FileType type, byte[] content) {
    byte[] mark = mark(type);
    return Arrays.equals(mark, Arrays.copyOf(content, mark.length));
  }

  public static byte[] write(FileType type, List<String> names, List<List<@Nullable Object>> rows) {
    var writer = new ValueWriter();
    writer.row(names.toArray());
    writer.number(rows.size());
    rows.forEach(row -> writer.row(row.toArray()));
    byte[] body = Compression.DEFLATE.pack(writer.drain());
    return Bytes.of(mark(type)).concat(Bytes.of(body)).toArray();
  }

  /** Fails if the file was cut short or changed, which its compression shows. */
  public static TypedRecords read(FileType type, byte[] content) {
    var reader =
        new ValueReader(
            Compression.DEFLATE.unpack(
                Arrays.copyOfRange(content, mark(type).length, content.length)));
    List<String> names = Arrays.stream(requireNonNull(reader.row())).map(String::valueOf).toList();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    List<FileRecord> records = new ArrayList<>();
    var shapes = new VariantObject.Shapes();
    for (long count = reader.number(); rows.size() < count; ) {
      rows.add(Arrays.asList(requireNonNull(reader.row())));
      List<Object> values = new ArrayList<>();
      rows.getLast().forEach(value -> values.add(requireNonNullElse(value, JsonNull.INSTANCE)));
      records.add(FileRecord.of(rows.size(), shapes.object(names, values)));
    }
    List<FileColumn> columns = new ArrayList<>();
    ValueLayout.ofRows(names, rows)
        .forEach((name, layout) -> columns.add(new FileColumn(name, typeOf(layout), true)));
    return new TypedRecords(columns, records);
  }

  private static SqlType typeOf(ValueLayout layout) {
    if (!(layout instanceof ValueLayout.Plain(SqlType type))) {
      return SqlType.VARIANT;
    }
    return switch (type.kind()) {
      case NUMBER -> SqlType.number(SqlType.MAX_PRECISION, type.scale());
      case TEXT -> SqlType.TEXT;
      case BINARY -> SqlType.BINARY;
      default -> type;
    };
  }
}
