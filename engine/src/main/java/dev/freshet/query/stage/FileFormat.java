package dev.freshet.query.stage;

import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Resolver;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.datafile.Compression;
import dev.freshet.datafile.FileType;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Host;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.Casts;
import dev.freshet.value.Conventions;
import dev.freshet.value.DateTimeFormat;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import dev.freshet.value.Timestamps;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How files are read and written. */
public final class FileFormat {
  private static final String COMMON =
      "TYPE FORMAT_NAME COMMENT COMPRESSION DATE_FORMAT TIME_FORMAT TIMESTAMP_FORMAT BINARY_FORMAT"
          + " TRIM_SPACE NULL_IF FILE_EXTENSION MULTI_LINE REPLACE_INVALID_CHARACTERS"
          + " SKIP_BYTE_ORDER_MARK ";
  private static final String OF_CSV =
      "RECORD_DELIMITER FIELD_DELIMITER PARSE_HEADER SKIP_HEADER SKIP_BLANK_LINES ESCAPE ENCODING"
          + " ESCAPE_UNENCLOSED_FIELD FIELD_OPTIONALLY_ENCLOSED_BY ERROR_ON_COLUMN_COUNT_MISMATCH"
          + " EMPTY_FIELD_AS_NULL VALIDATE_UTF8";
  private static final String OF_JSON =
      "ENABLE_OCTAL ALLOW_DUPLICATE STRIP_OUTER_ARRAY STRIP_NULL_VALUES IGNORE_UTF8_ERRORS";
  private static final String OF_PARQUET =
      "SNAPPY_COMPRESSION BINARY_AS_TEXT USE_LOGICAL_TYPE USE_VECTORIZED_SCANNER";
  private static final String OF_XML =
      "IGNORE_UTF8_ERRORS PRESERVE_SPACE STRIP_OUTER_ELEMENT DISABLE_SNOWFLAKE_DATA"
          + " DISABLE_AUTO_CONVERT";
  private static final String COMPRESSIONS = "AUTO|GZIP|NONE|BZ2|BROTLI|ZSTD|DEFLATE|RAW_DEFLATE";
  private static final String PARQUET_COMPRESSIONS = COMPRESSIONS + "|SNAPPY|LZO";

  private final Options options;
  private final FileType type;
  private final @Nullable CsvDialect csv;
  private final List<String> nulls;

  private FileFormat(Options options, Host host) {
    this.options = options;
    this.type =
        FileType.named(options.text("TYPE", "CSV")).orElseThrow(() -> options.invalid("TYPE"));
    this.nulls = options.list("NULL_IF", type == FileType.CSV ? List.of("\\N") : List.of(), host);
    options.allowing(
        COMMON
            + switch (type) {
              case CSV -> OF_CSV;
              case JSON -> OF_JSON;
              case PARQUET -> OF_PARQUET;
              case XML -> OF_XML;
              case AVRO, ORC -> "";
            });
    this.csv = type == FileType.CSV ? CsvDialect.of(options, nulls) : null;
  }

  /** Fails for an option that the type does not have, or a value that it cannot take. */
  public static void check(Options options, Host host) {
    var format = new FileFormat(options, host);
    format.compression();
    format.checksColumnCount();
  }

  /** The format that a statement gives, or else its stage, or else the table that it loads. */
  public static FileFormat chosen(
      Options statement, Stage stage, @Nullable CatalogObject table, Resolver names, Host host) {
    String ofStage = stage.ownProperty("FILE_FORMAT");
    Options options = Options.NONE;
    if (statement.has("FILE_FORMAT")) {
      options = given(statement, "FILE_FORMAT", names, host);
    } else if (stage.owner().property(ofStage) != null) {
      options = given(Options.of(stage.owner()), ofStage, names.inside(stage.owner()), host);
    } else if (table != null && table.property(Setting.STAGE_FILE_FORMAT) != null) {
      options = given(Options.of(table), "STAGE_FILE_FORMAT", names.inside(table), host);
    }
    var format = new FileFormat(options, host);
    format.requireSimulated();
    return format;
  }

  /** The options that a property spells out in brackets, or those of the format that it names. */
  public static Options given(Options holder, String property, Resolver names, Host host) {
    Options inline =
        holder.bracketed(property).isEmpty() ? Options.NONE : holder.group(property, host);
    String name = nameIn(holder, property, host);
    if (name == null) {
      return inline;
    }
    CatalogObject format = names.get(ObjectKind.FILE_FORMAT, Parser.name(name).texts());
    names.require(Access.USAGE, format);
    return inline.over(Options.of(format));
  }

  /** The file format that a property names, if it names one. */
  public static @Nullable String nameIn(Options holder, String property, Host host) {
    return holder.bracketed(property).filter(group -> group.items().isEmpty()).isPresent()
        ? holder.group(property, host).text("FORMAT_NAME")
        : holder.list(property, List.of(), host).getFirst();
  }

  private void requireSimulated() {
    if (!options.flag("MULTI_LINE", true)) {
      throw SqlException.unsupported("MULTI_LINE = FALSE");
    } else if (options.flag("ENABLE_OCTAL", false)) {
      throw SqlException.unsupported("ENABLE_OCTAL");
    } else if (!options.text("BINARY_FORMAT", "HEX").equalsIgnoreCase("HEX")) {
      throw SqlException.unsupported("BINARY_FORMAT = " + options.text("BINARY_FORMAT"));
    }
  }

  public FileType type() {
    return type;
  }

  public Options options() {
    return options;
  }

  /** The texts that stand for NULL. */
  public List<String> nulls() {
    return nulls;
  }

  /** How fields are cut, or null if each record is one value. */
  public @Nullable CsvDialect csv() {
    return csv;
  }

  public boolean checksColumnCount() {
    return options.flag("ERROR_ON_COLUMN_COUNT_MISMATCH", true);
  }

  /** A file that cannot be opened holds one record, which is unreadable. */
  public FileData read(StagedFile file) {
    return new FileDecoder(this).decode(file);
  }

  /** How a field, or what a transformation makes of it, becomes a value of a column. */
  public Casts.Converter converter(SqlType from, SqlType to, Conventions conventions) {
    if (from.kind() == SqlType.Kind.TEXT && to.isSemiStructured()) {
      return (value, zone) -> Casts.cast(Json.parse((String) value), SqlType.VARIANT, to, zone);
    }
    // A file's bytes go by its own BINARY_FORMAT, and never by the session's.
    Casts.Converter usual =
        (to.isTemporal() ? conventions : Conventions.DEFAULT).converter(from, to);
    DateTimeFormat format = timeFormat(to);
    return format == null
        ? usual
        : (value, zone) ->
            value instanceof String text
                ? format.parse(text, to, zone, conventions.centuryStart())
                : usual.convert(value, zone);
  }

  /** How a value is written to CSV. */
  public Function<Object, String> printer(SqlType type, ZoneId zone, Conventions conventions) {
    DateTimeFormat format = timeFormat(type);
    if (format != null) {
      return value -> format.format(Timestamps.local((Temporal) value, zone));
    }
    if (type.isTemporal()) {
      return value -> conventions.text(value, type, zone);
    }
    return value ->
        type.isSemiStructured() ? conventions.json(value, zone) : Casts.text(value, zone);
  }

  private @Nullable DateTimeFormat timeFormat(SqlType of) {
    String format =
        options.text((of.isTimestamp() ? "TIMESTAMP" : of.kind().name()) + "_FORMAT", "AUTO");
    return !of.isTemporal() || format.equalsIgnoreCase("AUTO") ? null : DateTimeFormat.of(format);
  }

  /** What a whole file is packed with. Parquet packs its pages instead. */
  Compression compressionOf(String path, byte[] content) {
    return compression().equals("AUTO") || type == FileType.PARQUET
        ? Compression.detected(path, content)
        : Compression.valueOf(compression());
  }

  /** What an unloaded file is packed with as a whole. */
  public Compression packing() {
    return type == FileType.PARQUET
        ? Compression.NONE
        : compression().equals("AUTO") ? Compression.GZIP : Compression.valueOf(compression());
  }

  /** Whether unloaded Parquet has its pages packed. */
  public boolean usesSnappy() {
    if (!compression().matches("AUTO|SNAPPY|NONE")) {
      throw SqlException.unsupported("writing Parquet with " + compression() + " compression");
    }
    return !compression().equals("NONE") && options.flag("SNAPPY_COMPRESSION", true);
  }

  /** How the names of unloaded files end. */
  public String suffix() {
    String extension = options.text("FILE_EXTENSION", "NONE");
    return extension.equalsIgnoreCase("NONE")
        ? (type == FileType.PARQUET && usesSnappy() ? ".snappy" : "")
            + type.extension()
            + packing().extension()
        : extension.startsWith(".") ? extension : "." + extension;
  }

  private String compression() {
    return options.word(
        "COMPRESSION", "AUTO", type == FileType.PARQUET ? PARQUET_COMPRESSIONS : COMPRESSIONS);
  }
}
