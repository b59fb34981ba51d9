package dev.freshet.datafile.parquet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;

/** Bytes in memory, as the files that the library reads and writes. */
final class MemoryFiles {
  private MemoryFiles() {}

  static InputFile reading(byte[] content) {
    return new InputFile() {
      @Override
      public long getLength() {
        return content.length;
      }

      @Override
      public SeekableInputStream newStream() {
        var in = new ByteArrayInputStream(content);
        return new DelegatingSeekableInputStream(in) {
          @Override
          public long getPos() {
            return (long) content.length - in.available();
          }

          @Override
          public void seek(long position) throws IOException {
            in.reset();
            in.skipNBytes(position);
          }
        };
      }
    };
  }

  static OutputFile writing(ByteArrayOutputStream out) {
    return new OutputFile() {
      @Override
      public PositionOutputStream create(long blockSize) {
        return new DelegatingPositionOutputStream(out) {
          @Override
          public long getPos() {
            return out.size();
          }
        };
      }

      @Override
      public PositionOutputStream createOrOverwrite(long blockSize) throws IOException {
        return create(blockSize);
      }

      @Override
      public boolean supportsBlockSize() {
        return false;
      }

      @Override
      public long defaultBlockSize() {
        return 0;
      }
    };
  }
}
