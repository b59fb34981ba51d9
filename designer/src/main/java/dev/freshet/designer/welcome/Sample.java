package dev.freshet.designer.welcome;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An example workspace that ships inside the application, as its README introduces it. */
public record Sample(String folder, String title, String summary) {
  /** The samples to try first, in that order. */
  private static final List<String> INTRODUCTORY = List.of("orders-cdc", "spot-the-bug");

  private interface Reader<T> {
    T read(Path samples) throws IOException;
  }

  /** All of them: the introductory ones, then the rest by folder name. */
  public static List<Sample> all() {
    try {
      return withBundle(Sample::list);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The one in a folder of this name, which must be among them. */
  public static Sample in(String folder) {
    return all().stream()
        .filter(sample -> sample.folder().equals(folder))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("There is no sample " + folder));
  }

  /** Copies the sample to a folder that does not exist yet. */
  public Path copyTo(Path target) {
    try {
      return withBundle(samples -> copy(samples.resolve(folder), target));
    } catch (IOException e) {
      throw new InputException(
          "Cannot copy the sample to " + target + ". Check that you may write there.", e);
    }
  }

  private static List<Sample> list(Path samples) throws IOException {
    List<Sample> found = new ArrayList<>();
    try (Stream<Path> folders = Files.list(samples)) {
      for (Path folder : folders.filter(Files::isDirectory).sorted().toList()) {
        List<String> lines = Files.readAllLines(folder.resolve("README.md"));
        String summary =
            lines.stream()
                .skip(1)
                .dropWhile(String::isBlank)
                .takeWhile(line -> !line.isBlank())
                .collect(joining(" "));
        found.add(
            new Sample(
                folder.getFileName().toString(),
                lines.getFirst().replaceFirst("^# ", ""),
                summary));
      }
    }
    found.sort(
        Comparator.comparingInt(sample -> -INTRODUCTORY.reversed().indexOf(sample.folder())));
    return found;
  }

  private static Path copy(Path source, Path target) throws IOException {
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = target.resolve(source.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.write(copy, Files.readAllBytes(file), StandardOpenOption.CREATE_NEW);
      }
    }
    return target;
  }

  private static <T> T withBundle(Reader<T> reader) throws IOException {
    URI bundle;
    try {
      bundle = requireNonNull(Sample.class.getResource("samples")).toURI();
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
    if (!"jar".equals(bundle.getScheme())) {
      return reader.read(Path.of(bundle));
    }
    try (FileSystem jar = FileSystems.newFileSystem(bundle, Map.of())) {
      return reader.read(jar.provider().getPath(bundle));
    }
  }
}
