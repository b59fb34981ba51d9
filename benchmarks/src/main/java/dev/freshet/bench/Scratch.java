package dev.freshet.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A temporary folder, which goes with all that it holds. */
public final class Scratch implements AutoCloseable {
  public final Path folder;

  public Scratch() throws IOException {
    folder = Files.createTempDirectory("freshet-bench");
  }

  void fillFrom(Path original) throws IOException {
    try (Stream<Path> paths = Files.walk(original)) {
      for (Path path : paths.skip(1).toList()) {
        Files.copy(path, folder.resolve(original.relativize(path)));
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList().reversed()) {
        Files.delete(path);
      }
    }
  }
}
