package dev.freshet.datafile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.value.Bytes;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads an Avro container file. Values keep their underlying types, so a timestamp is a number.
 * Apache's library would bring a second Jackson and 5 MB for what is one table of the
 * specification.
 */
public final class AvroReader {
  private static final byte[] MAGIC = {'O', 'b', 'j', 1};
  private static final int SYNC_BYTES = 16;
  private static final int CHECKSUM_BYTES = 4;
  private static final int DEEPEST = 500;

  private final Map<String, VariantObject> namedTypes = new HashMap<>();
  private final VariantObject.Shapes shapes = new VariantObject.Shapes();
  private ByteBuffer in;
  private long valuesRead;

  private AvroReader(byte[] content) {
    this.in = buffer(content);
  }

  public static TypedRecords read(byte[] content) {
    if (!Arrays.equals(MAGIC, Arrays.copyOf(content, MAGIC.length))) {
      throw ErrorCode.BAD_FILE
          .error("Invalid data file: it is not an Avro file.")
          .withHint("Check the TYPE of the file format, or pick the Avro files with PATTERN.");
    }
    try {
      return new AvroReader(content).file();
    } catch (SqlException error) {
      throw error;
    } catch (RuntimeException _) {
      // Lengths, indexes and the schema all come from the file, and any of them may be wrong.
      throw damaged();
    }
  }

  private static SqlException damaged() {
    return ErrorCode.BAD_FILE
        .error("The Avro file is cut short or damaged.")
        .withHint("Write or copy it again.");
  }

  private TypedRecords file() {
    take(MAGIC.length);
    Map<String, String> header = new HashMap<>();
    eachItem(() -> header.put(text(), text()));
    Object schema = requireNonNull(Json.parse(header.getOrDefault("avro.schema", "")));
    declare(schema, "");
    byte[] sync = take(SYNC_BYTES);
    List<FileRecord> records = new ArrayList<>();
    ByteBuffer file = in;
    while (file.hasRemaining()) {
      long count = number();
      byte[] block = take(number());
      if (!Arrays.equals(sync, take(SYNC_BYTES))) {
        throw damaged();
      }
      in = buffer(unpack(header.getOrDefault("avro.codec", "null"), block));
      for (long i = 0; i < count; i++) {
        records.add(FileRecord.of(records.size() + 1, value(schema, 0)));
      }
      if (in.hasRemaining()) {
        throw damaged();
      }
      in = file;
    }
    return new TypedRecords(partsOf(schema, "fields").stream().map(this::column).toList(), records);
  }

  private static byte[] unpack(String codec, byte[] block) {
    return switch (codec) {
      case "null" -> block;
      case "deflate" -> Compression.RAW_DEFLATE.unpack(block);
      case "bzip2" -> Compression.BZ2.unpack(block);
      case "zstandard" -> Compression.ZSTD.unpack(block);
      case "snappy" -> {
        int size = SnappyDecompressor.getUncompressedLength(block, 0);
        if (size > Compression.MAX_BYTES) {
          throw Compression.tooLarge();
        }
        byte[] unpacked = new byte[size];
        new SnappyDecompressor()
            .decompress(block, 0, block.length - CHECKSUM_BYTES, unpacked, 0, size);
        yield unpacked;
      }
      default -> throw SqlException.unsupported("Avro files with the codec " + codec);
    };
  }

  /** Notes the records, enums and fixed types of a schema, which its other parts can name. */
  private void declare(@Nullable Object schema, String outerNamespace) {
    if (schema instanceof VariantArray union) {
      union.toList().forEach(branch -> declare(branch, outerNamespace));
    } else if (schema instanceof VariantObject type) {
      String namespace = type.get("namespace") instanceof String own ? own : outerNamespace;
      if (type.get("name") instanceof String name) {
        namespace = name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : namespace;
        String simpleName = name.substring(name.lastIndexOf('.') + 1);
        namedTypes.put(namespace + "." + simpleName, type);
        // A simple name that two namespaces share could mean either.
        namedTypes.merge(
            simpleName,
            type,
            (_, _) -> VariantObject.of(Map.of("type", "a name that two of its types share")));
      }
      for (Object field : partsOf(type, "fields")) {
        declare(part(field, "type"), namespace);
      }
      declare(type.get("items"), namespace);
      declare(type.get("values"), namespace);
    }
  }

  private FileColumn column(Object field) {
    Object schema = part(field, "type");
    List<@Nullable Object> branches =
        schema instanceof VariantArray union ? union.toList() : new ArrayList<>(List.of(schema));
    boolean nullable = branches.removeIf("null"::equals);
    SqlType type =
        switch (branches.size() == 1
            ? kindOf(resolved(requireNonNull(branches.getFirst())))
            : "union") {
          case "boolean" -> SqlType.BOOLEAN;
          case "int", "long" -> SqlType.INTEGER;
          case "float", "double" -> SqlType.FLOAT;
          case "string", "enum" -> SqlType.TEXT;
          case "bytes", "fixed" -> SqlType.BINARY;
          default -> SqlType.VARIANT;
        };
    return new FileColumn((String) part(field, "name"), type, nullable);
  }

  private Object value(Object written, int depth) {
    TypedRecords.requireRoomFor(++valuesRead);
    if (depth > DEEPEST) {
      throw SqlException.unsupported("Avro nested more than " + DEEPEST + " levels deep");
    }
    Object schema = resolved(written);
    if (schema instanceof VariantObject type
        && Objects.equals(type.get("logicalType"), "decimal")) {
      throw SqlException.unsupported("Avro's logical type decimal");
    }
    return switch (kindOf(schema)) {
      case "null" -> JsonNull.INSTANCE;
      case "boolean" -> in.get() != 0;
      case "int", "long" -> number();
      case "float" -> (double) in.getFloat();
      case "double" -> in.getDouble();
      case "string" -> text();
      case "bytes" -> Bytes.of(take(number()));
      case "fixed" -> Bytes.of(take((Long) part(schema, "size")));
      case "enum" -> partsOf(schema, "symbols").get(Math.toIntExact(number()));
      case "union" ->
          value(requireNonNull(((VariantArray) schema).get(Math.toIntExact(number()))), depth + 1);
      case "array" -> {
        List<Object> elements = new ArrayList<>();
        eachItem(() -> elements.add(value(part(schema, "items"), depth + 1)));
        yield VariantArray.of(elements);
      }
      case "map" -> {
        Map<String, Object> entries = new HashMap<>();
        eachItem(() -> entries.put(text(), value(part(schema, "values"), depth + 1)));
        yield VariantObject.of(entries);
      }
      case "record", "error" -> {
        List<String> names = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        for (Object field : partsOf(schema, "fields")) {
          names.add((String) part(field, "name"));
          values.add(value(part(field, "type"), depth + 1));
        }
        yield shapes.object(names, values);
      }
      default -> throw SqlException.unsupported("an Avro schema with " + kindOf(schema));
    };
  }

  private Object resolved(Object schema) {
    return schema instanceof String name
        ? requireNonNullElse(namedTypes.get(name), schema)
        : schema;
  }

  private static String kindOf(Object schema) {
    return schema instanceof VariantArray
        ? "union"
        : schema instanceof String name ? name : (String) part(schema, "type");
  }

  private static Object part(Object schema, String key) {
    return requireNonNull(((VariantObject) schema).get(key));
  }

  private static List<Object> partsOf(Object schema, String key) {
    List<Object> parts = new ArrayList<>();
    if (schema instanceof VariantObject type && type.get(key) instanceof VariantArray array) {
      array.toList().forEach(each -> parts.add(requireNonNull(each)));
    }
    return parts;
  }

  /** Items come in blocks. A negative count is followed by the block's size. */
  private void eachItem(Runnable read) {
    for (long count = number(); count != 0; count = number()) {
      if (count < 0) {
        number();
      }
      for (long left = Math.abs(count); left > 0; left--) {
        read.run();
      }
    }
  }

  private long number() {
    long zigzag = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      zigzag |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
  }

  private String text() {
    return new String(take(number()), UTF_8);
  }

  private byte[] take(long length) {
    if (length < 0 || length > in.remaining()) {
      throw damaged();
    }
    byte[] bytes = new byte[(int) length];
    in.get(bytes);
    return bytes;
  }

  private static ByteBuffer buffer(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
