package dev.freshet.design.analysis;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.TableColumn;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A place where the pipeline reads the records of staged files: a COPY, a query of a stage, or an
 * external table.
 *
 * @param reader the object whose text holds the statement, or builds it
 * @param options those of the COPY, the query or the table
 */
public record FileRead(
    DesignObject reader, AnalysedStatement analysed, Location location, List<Property> options) {
  /** In the order of the files. */
  public static List<FileRead> allOf(DesignAnalysis analysis) {
    Set<List<Object>> seen = new HashSet<>();
    return analysis.statements().stream()
        .flatMap(statement -> in(statement, analysis.design()).stream())
        .filter(read -> seen.add(List.of(read.location().span(), read.scope())))
        .toList();
  }

  public static List<FileRead> in(AnalysedStatement analysed, Design design) {
    DesignObject reader = design.find(analysed.owner()).orElse(null);
    Statement statement = analysed.statement();
    if (reader == null) {
      return List.of();
    } else if (statement instanceof Dml.Load load) {
      List<Property> options = new ArrayList<>(load.options());
      staged(load).forEach(inner -> options.addAll(inner.options()));
      return List.of(new FileRead(reader, analysed, load.from(), options));
    } else if (statement instanceof Create create
        && create.header().kind() == ObjectKind.EXTERNAL_TABLE) {
      return create
          .header()
          .property("LOCATION")
          .flatMap(property -> Parser.locationIn(property.value()))
          .stream()
          .map(at -> new FileRead(reader, analysed, at, create.header().properties()))
          .toList();
    }
    return staged(statement)
        .map(each -> new FileRead(reader, analysed, each.location(), each.options()))
        .toList();
  }

  public Statement statement() {
    return analysed.statement();
  }

  private Scope scope() {
    return reader.kind() == ObjectKind.EXTERNAL_TABLE ? reader.innerScope() : analysed.scope();
  }

  /** The columns that a COPY fills, as far as they are known. Any other reader has none. */
  public List<TableColumn> targets() {
    if (!(statement() instanceof Dml.Load load)
        || analysed.analysis().targets().isEmpty()
        || !analysed.analysis().targets().getFirst().holdsRows()) {
      return List.of();
    }
    TableDefinition table = analysed.analysis().targets().getFirst().table();
    return (load.columns().isEmpty()
            ? table.columnNames().stream()
            : load.columns().stream().map(Identifier::text))
        .filter(name -> !name.equals(ColumnId.UNLISTED))
        .map(name ->
            new TableColumn(
                name,
                table.column(name).map(column -> DesignColumns.spell(column.type())).orElse(""),
                false,
                false))
        .toList();
  }

  private static Stream<Relation.Staged> staged(Statement statement) {
    return Trees.relations(statement).stream()
        .filter(Relation.Staged.class::isInstance)
        .map(Relation.Staged.class::cast);
  }

  /** Absent for a table's stage, the user's and a URL. */
  public Optional<ObjectId> stage() {
    return Optional.ofNullable(location.name())
        .filter(_ -> location.kind() == Location.Kind.STAGE)
        .map(name -> scope().resolve(ObjectKind.STAGE, name));
  }

  /** The table that a COPY loads. */
  public Optional<ObjectId> target() {
    return statement() instanceof Dml.Load load
        ? Optional.of(scope().resolve(ObjectKind.TABLE, load.table()))
        : Optional.empty();
  }

  /** Whether it is a COPY with no query, which puts each field straight into a column. */
  public boolean isDirect() {
    return statement() instanceof Dml.Load load && load.transform() == null;
  }

  public boolean matchesByName() {
    return option("MATCH_BY_COLUMN_NAME")
        .filter(how -> !how.text().equalsIgnoreCase("NONE"))
        .isPresent();
  }

  public Optional<Property.Value> option(String name) {
    return options.stream()
        .filter(each -> each.name().text().equals(name))
        .map(Property::value)
        .findFirst();
  }

  /** The options of the file format that applies, through any that it names. */
  public Map<String, String> format(Design design) {
    Map<String, String> format = new HashMap<>();
    namedFormat(design)
        .flatMap(design::find)
        .ifPresent(named -> putAll(format, named.definition().header().properties()));
    if (formatClause(design).orElse(null) instanceof Property.Group group) {
      putAll(format, group.properties());
    }
    return format;
  }

  /** The file format that it names, or else its stage does. */
  public Optional<ObjectId> namedFormat(Design design) {
    Scope scope =
        option("FILE_FORMAT").isPresent()
            ? scope()
            : reader.scope().inside(stage().orElse(reader.id()));
    return formatClause(design)
        .flatMap(clause ->
            clause instanceof Property.Group group
                ? Stream.concat(
                        group.items().stream(),
                        group.properties().stream()
                            .filter(each -> each.name().text().equals("FORMAT_NAME"))
                            .map(Property::value))
                    .findFirst()
                : Optional.of(clause))
        .flatMap(name ->
            name instanceof Property.Word word
                ? Optional.of(word.name())
                : Parser.nameInString(name.text(), name.span()))
        .map(name -> scope.resolve(ObjectKind.FILE_FORMAT, name));
  }

  private Optional<Property.Value> formatClause(Design design) {
    return option("FILE_FORMAT")
        .or(() ->
            stage()
                .flatMap(design::find)
                .flatMap(stage -> stage.definition().header().property("FILE_FORMAT"))
                .map(Property::value));
  }

  private static void putAll(Map<String, String> format, List<Property> options) {
    options.forEach(option -> format.put(option.name().text(), option.value().text()));
  }
}
