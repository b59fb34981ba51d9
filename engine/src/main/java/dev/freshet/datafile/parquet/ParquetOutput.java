package dev.freshet.datafile.parquet;

import dev.freshet.datafile.Compression;
import dev.freshet.datafile.ValueLayout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes rows as a Parquet file of one row group. The same rows always give the same bytes. */
public final class ParquetOutput {
  private ParquetOutput() {}

  /**
   * A file with a column for each layout.
   *
   * @param precision of times and timestamps: milliseconds or microseconds
   * @param zone for the times inside values that are written as text
   */
  public static byte[] write(
      SequencedMap<String, ValueLayout> columns,
      List<List<@Nullable Object>> rows,
      boolean snappy,
      ChronoUnit precision,
      ZoneId zone) {
    List<FieldWriter> writers = new ArrayList<>();
    columns.forEach((name, layout) -> writers.add(FieldWriter.of(name, layout, precision, zone)));
    var schema = new MessageType("schema", writers.stream().map(FieldWriter::type).toList());
    // Nothing here skips pages by their statistics, and working those out is much of the cost.
    ParquetProperties settings =
        ParquetProperties.builder()
            .withStatisticsEnabled(false)
            .withSizeStatisticsEnabled(false)
            .withDictionaryEncoding(false)
            .build();
    var codec =
        new PageCodecs()
            .getCompressor(
                snappy ? CompressionCodecName.SNAPPY : CompressionCodecName.UNCOMPRESSED);
    var bytes = new ByteArrayOutputStream();
    try (var file =
            new ParquetFileWriter(
                MemoryFiles.writing(bytes),
                schema,
                ParquetFileWriter.Mode.CREATE,
                Compression.MAX_BYTES,
                0,
                null,
                settings);
        var pages =
            new ColumnChunkPageWriteStore(
                codec, schema, settings.getAllocator(), settings.getColumnIndexTruncateLength());
        ColumnWriteStore store = settings.newColumnWriteStore(schema, pages)) {
      RecordConsumer out = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(store);
      for (List<@Nullable Object> row : rows) {
        out.startMessage();
        for (int i = 0; i < writers.size(); i++) {
          writers.get(i).write(out, i, row.get(i));
        }
        out.endMessage();
      }
      out.flush();
      file.start();
      file.startBlock(rows.size());
      store.flush();
      pages.flushToFileWriter(file);
      file.endBlock();
      file.end(Map.of());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }
}
