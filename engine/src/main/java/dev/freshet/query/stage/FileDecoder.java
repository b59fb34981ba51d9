package dev.freshet.query.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.freshet.datafile.AvroReader;
import dev.freshet.datafile.FileRecord;
import dev.freshet.datafile.FileType;
import dev.freshet.datafile.SimulatedFile;
import dev.freshet.datafile.TypedRecords;
import dev.freshet.datafile.parquet.ParquetInput;
import dev.freshet.datafile.parquet.ParquetOptions;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.XmlParser;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Turns the bytes of a staged file into records, as its format says. */
final class FileDecoder {
  private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);
  private static final String REPLACEMENT = Character.toString(0xFFFD);

  private final FileFormat format;
  private final Options options;

  FileDecoder(FileFormat format) {
    this.format = format;
    this.options = format.options();
  }

  FileData decode(StagedFile file) {
    byte[] bytes = file.content().toArray();
    try {
      bytes = format.compressionOf(file.path(), bytes).unpack(bytes);
      if (!format.type().hasSchema()) {
        return decodeText(bytes);
      }
      TypedRecords typed = decodeTyped(bytes);
      return new FileData(List.of(), typed.columns(), typed.records(), bytes.length);
    } catch (SqlException error) {
      if (error.feature().isPresent()) {
        throw SqlException.unsupported(error.feature().get() + ", as in " + file.path())
            .withHint(error.hint().orElse(null));
      }
      return new FileData(
          List.of(), List.of(), List.of(FileRecord.unreadable(1, error)), bytes.length);
    }
  }

  private TypedRecords decodeTyped(byte[] bytes) {
    if (format.type() == FileType.PARQUET) {
      return ParquetInput.read(
          bytes,
          new ParquetOptions(
              options.flag("USE_LOGICAL_TYPE", false),
              options.flag("BINARY_AS_TEXT", true),
              options.flag("USE_VECTORIZED_SCANNER", false),
              options.flag("REPLACE_INVALID_CHARACTERS", false)));
    } else if (SimulatedFile.isOf(format.type(), bytes)) {
      return SimulatedFile.read(format.type(), bytes);
    } else if (format.type() == FileType.AVRO) {
      return AvroReader.read(bytes);
    } else if (new String(bytes, 0, Math.min(3, bytes.length), UTF_8).equals("ORC")) {
      throw SqlException.unsupported("reading real ORC files")
          .withHint("Let a feed make up the files, with a name that ends in .orc.");
    }
    throw ErrorCode.BAD_FILE
        .error("Invalid data file: it is not an ORC file.")
        .withHint("Check the TYPE of the file format, or pick the ORC files with PATTERN.");
  }

  private FileData decodeText(byte[] bytes) {
    String text = new String(bytes, charset());
    if (text.startsWith(BYTE_ORDER_MARK) && options.flag("SKIP_BYTE_ORDER_MARK", true)) {
      text = text.substring(1);
    }
    CsvDialect csv = format.csv();
    List<FileRecord> records =
        csv != null
            ? new CsvReader(text, csv).records()
            : format.type() == FileType.XML
                ? xmlRecords(text)
                : new JsonReader(text, options, format.nulls()).records();
    if (text.contains(REPLACEMENT) && isMalformed(bytes)) {
      records = records.stream().map(FileDecoder::rejectingInvalidText).toList();
    }
    return csv == null || !csv.hasHeader() || records.isEmpty()
        ? new FileData(List.of(), List.of(), records, bytes.length)
        : new FileData(
            records.getFirst().fields().stream().map(name -> Objects.toString(name, "")).toList(),
            List.of(),
            records.subList(1, records.size()),
            bytes.length);
  }

  /** Nothing after a fault in XML can be read. */
  private List<FileRecord> xmlRecords(String text) {
    List<FileRecord> records = new ArrayList<>();
    new XmlParser(
            !options.flag("DISABLE_AUTO_CONVERT", false), options.flag("PRESERVE_SPACE", false))
        .read(
            text,
            options.flag("STRIP_OUTER_ELEMENT", false) ? 1 : 0,
            (element, line) -> records.add(FileRecord.of(line, element)))
        .ifPresent(problem -> records.add(FileRecord.unreadable(problem.line(), problem.error())));
    return records;
  }

  private boolean isMalformed(byte[] bytes) {
    try {
      charset().newDecoder().decode(ByteBuffer.wrap(bytes));
      return false;
    } catch (CharacterCodingException _) {
      return !options.flag("REPLACE_INVALID_CHARACTERS", false)
          && !options.flag("IGNORE_UTF8_ERRORS", false);
    }
  }

  private static FileRecord rejectingInvalidText(FileRecord record) {
    return record.fields().stream()
        .map(String::valueOf)
        .filter(field -> field.contains(REPLACEMENT))
        .findFirst()
        .map(field ->
            FileRecord.unreadable(
                record.line(),
                ErrorCode.BAD_ENCODING.error("Invalid UTF8 detected in string '" + field + "'")))
        .orElse(record);
  }

  private Charset charset() {
    String name =
        options
            .text("ENCODING", "UTF8")
            .toUpperCase(Locale.ROOT)
            .replaceAll("[-_]", "")
            .replaceFirst("^(UTF|WINDOWS|EUC)", "$1-")
            .replaceFirst("^ISO8859", "ISO-8859-");
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException _) {
      throw SqlException.unsupported("the encoding " + options.text("ENCODING"));
    }
  }
}
