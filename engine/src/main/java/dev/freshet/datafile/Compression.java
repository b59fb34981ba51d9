package dev.freshet.datafile;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import io.airlift.compress.bzip2.BZip2HadoopStreams;
import io.airlift.compress.zstd.ZstdInputStream;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.brotli.dec.BrotliInputStream;

/** The ways in which a whole file is packed. */
public enum Compression {
  NONE(""),
  GZIP(".gz"),
  BZ2(".bz2"),
  BROTLI(".br"),
  ZSTD(".zst"),
  DEFLATE(".deflate"),
  RAW_DEFLATE(".raw_deflate");

  /** The most that one file may hold, packed or not. */
  public static final int MAX_BYTES = 256 << 20;

  private final String extension;

  Compression(String extension) {
    this.extension = extension;
  }

  public String extension() {
    return extension;
  }

  public static Compression ofFileName(String name) {
    return Stream.of(values())
        .filter(each -> each != NONE && name.toLowerCase(Locale.ROOT).endsWith(each.extension))
        .findFirst()
        .orElse(NONE);
  }

  /** By the file's first bytes or, for the kinds that have no such mark, by its name. */
  public static Compression detected(String name, byte[] content) {
    String start = HexFormat.of().formatHex(content, 0, Math.min(content.length, 10));
    if (start.startsWith("1f8b")) {
      return GZIP;
    } else if (start.startsWith("28b52ffd")) {
      return ZSTD;
    } else if (start.matches("425a683.(314159265359|177245385090)")) {
      return BZ2;
    }
    Compression named = ofFileName(name);
    return named == GZIP || named == ZSTD || named == BZ2 ? NONE : named;
  }

  public byte[] pack(byte[] content) {
    var packed = new ByteArrayOutputStream();
    try (OutputStream out = packing(packed)) {
      out.write(content);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return packed.toByteArray();
  }

  public byte[] unpack(byte[] content) {
    if (this == NONE) {
      return content;
    }
    byte[] unpacked;
    try (InputStream in = unpacking(new ByteArrayInputStream(content))) {
      unpacked = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException | RuntimeException _) {
      throw ErrorCode.BAD_FILE.error(
          "Invalid data encountered during decompression with " + this + ".");
    }
    if (unpacked.length > MAX_BYTES) {
      throw tooLarge();
    }
    return unpacked;
  }

  public static SqlException tooLarge() {
    return SqlException.unsupported("a file of more than " + (MAX_BYTES >> 20) + " MB");
  }

  private OutputStream packing(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out);
      case BZ2 -> new BZip2HadoopStreams().createOutputStream(out);
      case BROTLI -> throw SqlException.unsupported("writing files with BROTLI compression");
      case ZSTD -> new ZstdOutputStream(out);
      case DEFLATE -> new DeflaterOutputStream(out);
      case RAW_DEFLATE ->
          new DeflaterOutputStream(out, new Deflater(Deflater.DEFAULT_COMPRESSION, true));
    };
  }

  private InputStream unpacking(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP -> new GZIPInputStream(in);
      case BZ2 -> new BZip2HadoopStreams().createInputStream(in);
      case BROTLI -> new BrotliInputStream(in);
      case ZSTD -> new ZstdInputStream(in);
      case DEFLATE -> new InflaterInputStream(in);
      case RAW_DEFLATE -> new InflaterInputStream(in, new Inflater(true));
    };
  }
}
