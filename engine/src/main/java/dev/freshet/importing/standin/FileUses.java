package dev.freshet.importing.standin;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Trees;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from the way in which files are read what a missing stage or file format would say. */
final class FileUses {
  private static final String OTHER_TYPES = "PARQUET|AVRO|XML|(?<![A-Z])ORC(?![A-Z])";

  private final Design design;
  private final List<FileRead> reads;

  FileUses(DesignAnalysis analysis) {
    this.design = analysis.design();
    this.reads = FileRead.allOf(analysis);
  }

  /** The options of a file format that is missing. */
  String ofFormat(ObjectId format) {
    return options(
        format.name(),
        reads.stream()
            .filter(read -> read.namedFormat(design).equals(Optional.of(format)))
            .toList());
  }

  /** Those of a stage that is missing, if any reader leaves them to it. */
  Optional<String> ofStage(ObjectId stage) {
    List<FileRead> silent =
        reads.stream()
            .filter(read ->
                read.stage().equals(Optional.of(stage)) && read.option("FILE_FORMAT").isEmpty())
            .toList();
    return silent.isEmpty() ? Optional.empty() : Optional.of(options(stage.name(), silent));
  }

  /** Values are taken for JSON, unless a name, a path or XMLGET tells of another type. */
  private String options(String name, List<FileRead> readers) {
    String hints =
        readers.stream()
            .map(read ->
                read.location().path()
                    + read.option("PATTERN").map(Property.Value::text).orElse(""))
            .collect(joining(" ", name + " ", ""))
            .toUpperCase(Locale.ROOT);
    boolean byName = readers.stream().anyMatch(FileRead::matchesByName);
    if (readers.stream().anyMatch(this::needsValues)
        || (readers.stream().noneMatch(this::needsFields)
            && !hints.contains("CSV")
            && (byName || hints.matches("(?s).*(JSON|" + OTHER_TYPES + ").*")))) {
      Matcher other = Pattern.compile(OTHER_TYPES).matcher(hints);
      boolean readsXml =
          readers.stream()
              .flatMap(FileUses::expressions)
              .anyMatch(expr ->
                  expr instanceof Expr.Call call && call.function().last().equals("XMLGET"));
      return "TYPE = "
          + (readsXml ? "XML" : other.find() && !hints.contains("JSON") ? other.group() : "JSON");
    }
    return "TYPE = CSV FIELD_OPTIONALLY_ENCLOSED_BY = '\"'"
        + (byName ? " PARSE_HEADER = TRUE" : "");
  }

  private boolean needsValues(FileRead read) {
    List<TableColumn> columns = directTargets(read);
    return (columns.size() == 1 && columns.getFirst().type().matches("(?i)VARIANT|OBJECT|ARRAY"))
        || expressions(read)
            .anyMatch(expr ->
                expr instanceof Expr.Call call
                    && call.function().last().matches("GET(_PATH)?|FLATTEN|XMLGET")
                    && !call.arguments().isEmpty()
                    && call.arguments().getFirst().value() instanceof Expr.Positional);
  }

  private boolean needsFields(FileRead read) {
    return directTargets(read).size() > 1
        || expressions(read)
            .anyMatch(expr -> expr instanceof Expr.Positional field && field.position() > 1);
  }

  private List<TableColumn> directTargets(FileRead read) {
    return read.isDirect() && !read.matchesByName() ? read.targets() : List.of();
  }

  private static Stream<Expr> expressions(FileRead read) {
    return Trees.expressions(read.statement()).stream();
  }
}
