package dev.freshet.datafile.parquet;

import dev.freshet.datafile.Compression;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Packs and unpacks Parquet's pages in plain Java. The library's own codecs need Hadoop. */
final class PageCodecs implements CompressionCodecFactory {
  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    return new PageCodec(codec);
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new PageCodec(codec);
  }

  @Override
  public void release() {}

  private record PageCodec(CompressionCodecName codec)
      implements BytesInputCompressor, BytesInputDecompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      if (codec == CompressionCodecName.UNCOMPRESSED) {
        return page;
      }
      byte[] bytes = bytesOf(page);
      var snappy = new SnappyCompressor();
      byte[] packed = new byte[snappy.maxCompressedLength(bytes.length)];
      return BytesInput.from(
          packed, 0, snappy.compress(bytes, 0, bytes.length, packed, 0, packed.length));
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      return BytesInput.from(unpack(bytesOf(page), size));
    }

    @Override
    public void decompress(ByteBuffer page, int packedSize, ByteBuffer into, int size)
        throws IOException {
      byte[] packed = new byte[packedSize];
      page.get(packed);
      into.put(unpack(packed, size));
    }

    private byte[] unpack(byte[] packed, int size) throws IOException {
      if (size > Compression.MAX_BYTES) {
        throw Compression.tooLarge();
      } else if (size == 0) {
        return new byte[0];
      }
      var in = new ByteArrayInputStream(packed);
      return switch (codec) {
        case UNCOMPRESSED -> packed;
        case SNAPPY -> unpackBlock(new SnappyDecompressor(), packed, size);
        case LZ4_RAW -> unpackBlock(new Lz4Decompressor(), packed, size);
        case GZIP -> Compression.GZIP.unpack(packed);
        case ZSTD -> Compression.ZSTD.unpack(packed);
        case BROTLI -> Compression.BROTLI.unpack(packed);
        case LZ4 -> new Lz4HadoopStreams().createInputStream(in).readNBytes(size);
        case LZO -> new LzoHadoopStreams().createInputStream(in).readNBytes(size);
      };
    }

    private static byte[] unpackBlock(Decompressor decompressor, byte[] packed, int size) {
      byte[] page = new byte[size];
      decompressor.decompress(packed, 0, packed.length, page, 0, size);
      return page;
    }

    private static byte[] bytesOf(BytesInput page) throws IOException {
      var bytes = new ByteArrayOutputStream((int) page.size());
      page.writeAllTo(bytes);
      return bytes.toByteArray();
    }

    @Override
    public CompressionCodecName getCodecName() {
      return codec;
    }

    @Override
    public void release() {}
  }
}
