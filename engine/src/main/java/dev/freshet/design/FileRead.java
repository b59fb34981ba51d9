package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A place where the pipeline reads the records of staged files: a COPY, a query of a stage, or an
 * external table.
 *
 * @param reader the object whose text holds the statement
 * @param options those of the COPY, the query or the table
 */
public record FileRead(
    DesignObject reader, Statement statement, Location location, List<Property> options) {

  /** In the order of the files. */
  public static List<FileRead> allOf(Design design) {
    List<FileRead> reads = new ArrayList<>();
    for (DesignObject object : design.objects()) {
      Create.Header header = object.definition().header();
      if (object.kind() == ObjectKind.EXTERNAL_TABLE) {
        header
            .property("LOCATION")
            .flatMap(property -> Parser.locationIn(property.value()))
            .ifPresent(at ->
                reads.add(new FileRead(object, object.definition(), at, header.properties())));
      }
      for (Statement statement : object.body().map(Trees::walk).orElse(List.of())) {
        if (statement instanceof Dml.Load load) {
          List<Property> options = new ArrayList<>(load.options());
          staged(load).forEach(inner -> options.addAll(inner.options()));
          reads.add(new FileRead(object, load, load.from(), options));
        } else {
          staged(statement)
              .forEach(each ->
                  reads.add(new FileRead(object, statement, each.location(), each.options())));
        }
      }
    }
    return reads;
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
        .map(name -> reader.innerScope().resolve(ObjectKind.STAGE, name));
  }

  /** The table that a COPY loads. */
  public Optional<ObjectId> target() {
    return statement instanceof Dml.Load load
        ? Optional.of(reader.innerScope().resolve(ObjectKind.TABLE, load.table()))
        : Optional.empty();
  }

  /** Whether it is a COPY with no query, which puts each field straight into a column. */
  public boolean isDirect() {
    return statement instanceof Dml.Load load && load.transform() == null;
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
            ? reader.innerScope()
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
