package dev.freshet.datafile.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.freshet.datafile.FileRecord;
import dev.freshet.datafile.TypedRecords;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/** Reads a Parquet file: an object for each row. */
public final class ParquetInput {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";

  private ParquetInput() {}

  public static boolean isParquet(byte[] content) {
    return hasAt(content, 0, MAGIC) || hasAt(content, 0, ENCRYPTED_MAGIC);
  }

  private static boolean hasAt(byte[] content, int start, String magic) {
    return content.length >= magic.length()
        && new String(content, start, magic.length(), UTF_8).equals(magic);
  }

  public static TypedRecords read(byte[] content, ParquetOptions options) {
    if (!isParquet(content)) {
      throw ErrorCode.BAD_FILE
          .error(
              content.length == 0
                  ? "Parquet file size is 0 bytes."
                  : "Parquet magic bytes not found. Either the file is corrupted or this is not a"
                      + " Parquet file.")
          .withHint("Check the TYPE of the file format, or pick the Parquet files with PATTERN.");
    } else if (hasAt(content, 0, ENCRYPTED_MAGIC)) {
      throw SqlException.unsupported("encrypted Parquet files");
    } else if (!hasAt(content, content.length - MAGIC.length(), MAGIC)) {
      throw ErrorCode.BAD_FILE
          .error("Parquet magic bytes not found in footer. The file is cut short.")
          .withHint("Write or copy it again.");
    }
    ParquetReadOptions settings =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new PageCodecs())
            .usePageChecksumVerification()
            .build();
    try (var file = new ParquetFileReader(MemoryFiles.reading(content), settings)) {
      return rowsOf(file, content, options);
    } catch (SqlException error) {
      throw error;
    } catch (IOException | RuntimeException _) {
      // The library has no one exception for bad bytes, and its messages name its own classes.
      throw damaged();
    }
  }

  private static SqlException damaged() {
    return ErrorCode.BAD_FILE
        .error("The Parquet file is damaged.")
        .withHint("Write or copy it again.");
  }

  private static TypedRecords rowsOf(ParquetFileReader file, byte[] content, ParquetOptions options)
      throws IOException {
    requireSensibleSizes(file.getRowGroups(), content.length);
    MessageType schema = file.getFileMetaData().getSchema();
    var fields = new ParquetFields(new ParquetScalars(options, convertedFields(content, schema)));
    Function<Group, Object> toObject = fields.objectOf(schema);
    var columns = new ColumnIOFactory(file.getFileMetaData().getCreatedBy()).getColumnIO(schema);
    List<FileRecord> records = new ArrayList<>();
    for (int index = 0; index < file.getRowGroups().size(); index++) {
      if (file.getRowGroups().get(index).getRowCount() == 0) {
        continue;
      }
      try (PageReadStore pages = file.readRowGroup(index)) {
        RecordReader<Group> rows = columns.getRecordReader(pages, new GroupRecordConverter(schema));
        for (long row = 0; row < pages.getRowCount(); row++) {
          records.add(recordOf(records.size() + 1, rows.read(), toObject));
        }
      }
    }
    return new TypedRecords(fields.columnsOf(schema), records);
  }

  /** The library's schema hides which fields have a converted type, so the footer is read again. */
  private static Set<PrimitiveType> convertedFields(byte[] content, MessageType schema)
      throws IOException {
    Set<PrimitiveType> converted = Collections.newSetFromMap(new IdentityHashMap<>());
    if (schema.getColumns().stream()
        .noneMatch(column -> ParquetScalars.dependsOnConvertedType(column.getPrimitiveType()))) {
      return converted;
    }
    int lengthAt = content.length - MAGIC.length() - Integer.BYTES;
    int length = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).getInt(lengthAt);
    Iterator<ColumnDescriptor> columns = schema.getColumns().iterator();
    var footer = new ByteArrayInputStream(content, lengthAt - length, length);
    for (SchemaElement element : requireNonNull(Util.readFileMetaData(footer, true).getSchema())) {
      if (element.isSetType()) {
        PrimitiveType field = columns.next().getPrimitiveType();
        if (element.isSetConverted_type()) {
          converted.add(field);
        }
      }
    }
    return converted;
  }

  /** The library reserves memory for whatever the footer claims. */
  private static void requireSensibleSizes(List<BlockMetaData> rowGroups, int fileSize) {
    long values = 0;
    for (BlockMetaData rowGroup : rowGroups) {
      for (ColumnChunkMetaData chunk : rowGroup.getColumns()) {
        if (chunk.getTotalSize() > fileSize || chunk.getValueCount() < rowGroup.getRowCount()) {
          throw damaged();
        }
        values += chunk.getValueCount();
        TypedRecords.requireRoomFor(values);
      }
    }
  }

  private static FileRecord recordOf(int number, Group row, Function<Group, Object> toObject) {
    try {
      return FileRecord.of(number, toObject.apply(row));
    } catch (SqlException problem) {
      problem.requireSnowflakes();
      return FileRecord.unreadable(number, problem);
    }
  }
}
