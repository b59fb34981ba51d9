package dev.freshet.datafile;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types of data file that Snowflake loads. */
public enum FileType {
  CSV("csv|tsv|psv"),
  JSON("json|jsonl|ndjson"),
  PARQUET("parquet|parq"),
  AVRO("avro"),
  ORC("orc"),
  XML("xml");

  private final Pattern names;

  FileType(String extensions) {
    this.names =
        Pattern.compile("(?is).*\\.(" + extensions + ")(\\.(gz|bz2|br|zst|deflate|raw_deflate))?");
  }

  /** The type that a file's name suggests, if any. */
  public static Optional<FileType> ofFileName(String name) {
    return Stream.of(values()).filter(type -> type.names.matcher(name).matches()).findFirst();
  }

  /** The type of a TYPE option, in any case. */
  public static Optional<FileType> named(String name) {
    return Stream.of(values()).filter(type -> type.name().equalsIgnoreCase(name)).findFirst();
  }

  public String extension() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  /** Whether a file declares the names and types of its columns. */
  public boolean hasSchema() {
    return this == PARQUET || this == AVRO || this == ORC;
  }
}
