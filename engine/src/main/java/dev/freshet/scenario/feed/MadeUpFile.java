package dev.freshet.scenario.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.freshet.datafile.FileType;
import dev.freshet.datafile.SimulatedFile;
import dev.freshet.datafile.ValueLayout;
import dev.freshet.datafile.parquet.ParquetOutput;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.value.Json;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import dev.freshet.value.Variants;
import dev.freshet.value.Xml;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a batch of a feed as a file of its type.
 *
 * @param malformed asked once for each row, whether a fault spoils it
 */
record MadeUpFile(
    FeedRoute.Files files, MadeUpRecords records, BooleanSupplier malformed, ZoneId zone) {
  byte[] bytes(long count) {
    return switch (files.type()) {
      case CSV -> csv(records.next(count)).getBytes(UTF_8);
      case JSON -> json(records.next(count)).getBytes(UTF_8);
      case XML -> xml(records.next(count)).getBytes(UTF_8);
      case PARQUET, AVRO, ORC -> typed(records.nextTyped(count));
    };
  }

  /** These formats have no lines, so a malformed row truncates the whole file. */
  private byte[] typed(List<List<@Nullable Object>> rows) {
    byte[] whole =
        files.type() == FileType.PARQUET
            ? ParquetOutput.write(
                ValueLayout.ofRows(records.names(), rows), rows, true, ChronoUnit.MICROS, zone)
            : SimulatedFile.write(files.type(), records.names(), rows);
    long spoiled = rows.stream().filter(_ -> malformed.getAsBoolean()).count();
    return spoiled == 0 ? whole : Arrays.copyOf(whole, whole.length * 3 / 4);
  }

  /** A malformed element is never closed. */
  private String xml(List<List<@Nullable Object>> rows) {
    var text = new StringBuilder();
    for (List<@Nullable Object> row : rows) {
      String line = Xml.write(element("row", records.object(row)), zone);
      text.append(malformed.getAsBoolean() ? line.substring(0, line.lastIndexOf('<')) : line)
          .append('\n');
    }
    return files.root() == null
        ? text.toString()
        : "<%1$s>\n%2$s</%1$s>\n".formatted(files.root(), text);
  }

  /**
   * Each field becomes a child element, except that "@name" is an attribute and "$" is the content.
   * An array repeats the element.
   */
  private static VariantObject element(String tag, Object value) {
    Map<String, Object> attributes = new HashMap<>();
    List<Object> content = new ArrayList<>();
    Map<String, Object> fields =
        value instanceof VariantObject object ? object.toMap() : Map.of(Xml.CONTENT, value);
    fields.forEach((name, field) -> {
      if (name.startsWith(Xml.NAME)) {
        attributes.put(name.substring(1), field);
      } else if (name.equals(Xml.CONTENT)
          && !(field instanceof VariantObject || field instanceof VariantArray)) {
        content.add(field);
      } else {
        for (Object each : field instanceof VariantArray array ? array.toList() : List.of(field)) {
          content.add(
              element(name.equals(Xml.CONTENT) ? "item" : name, requireNonNullElse(each, "")));
        }
      }
    });
    Object ownName = requireNonNullElse(attributes.remove(""), tag);
    return Xml.element(
        ownName.toString().replaceAll("[^\\w.:-]|^(?=[\\d.-])", "_"),
        attributes,
        content,
        new VariantObject.Shapes());
  }

  /** A malformed line stops halfway. */
  private String json(List<List<@Nullable Object>> rows) {
    boolean whole = records.names().equals(List.of(FeedRoute.Files.WHOLE_LINE));
    var text = new StringBuilder();
    for (List<@Nullable Object> row : rows) {
      String line =
          Json.write(
              whole ? requireNonNullElse(row.getFirst(), JsonNull.INSTANCE) : records.object(row),
              zone);
      text.append(malformed.getAsBoolean() ? line.substring(0, line.length() / 2) + "#" : line)
          .append('\n');
    }
    return text.toString();
  }

  /** A malformed line has a field too many. */
  private String csv(List<List<@Nullable Object>> rows) {
    var text = new StringWriter();
    try (CsvWriter csv =
        CsvWriter.builder()
            .fieldSeparator(files.delimiter())
            .commentCharacter(files.delimiter() == '#' ? '!' : '#')
            .lineDelimiter(LineDelimiter.LF)
            .build(text)) {
      if (files.header()) {
        csv.writeRecord(records.names());
      }
      for (List<@Nullable Object> row : rows) {
        List<String> fields = new ArrayList<>();
        row.forEach(value -> fields.add(value == null ? "" : Variants.text(value, zone)));
        if (malformed.getAsBoolean()) {
          fields.add("?");
        }
        csv.writeRecord(fields);
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }
}
