package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.ColumnId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place that names an object or a column, and that a rename would therefore change.
 *
 * @param owner the object whose definition holds the place, if one does
 * @param place in the file as it is written
 */
public record NameUse(@Nullable ObjectId owner, Span place) {

  /** The places in the pipeline, then the lines of the scenarios and the settings. */
  public static List<NameUse> of(Design design, ObjectId object) {
    Design folded = design.folded();
    Map<Span, ObjectId> owners = new HashMap<>();
    folded
        .objects()
        .forEach(
            each -> folded.references(each.id()).forEach(use -> owners.put(use.span(), each.id())));
    Stream<NameUse> inSql =
        folded.files().stream()
            .flatMap(file -> file.entries().stream())
            .flatMap(entry -> folded.found(entry.references()).stream())
            .filter(reference -> reference.target().equals(object))
            .map(reference ->
                new NameUse(owners.get(reference.span()), design.inFile(reference.span())));
    return Stream.concat(
            inSql,
            linesChanged(
                design,
                draft -> {
                  Renaming.inPipeline(draft, object, otherThan(object.name()));
                  YamlLinks.rename(draft, folded, object, otherThan(object.name()));
                }))
        .distinct()
        .toList();
  }

  /** A stream or a {@code *} passes a column on under its name, so their readers count too. */
  public static List<NameUse> of(Design design, ColumnId column) {
    Design folded = design.folded();
    var uses = new ColumnUses(folded, column);
    Stream<NameUse> inSql =
        DesignAnalysis.of(folded).statements().stream()
            .filter(each -> !each.built())
            .flatMap(each ->
                uses.in(each.statement(), each.analysis()).stream()
                    .map(use -> new NameUse(each.owner(), design.inFile(use.place()))));
    Stream<NameUse> inDdl = uses.inDdl().map(place -> new NameUse(null, design.inFile(place)));
    return Stream.concat(
            Stream.concat(inSql, inDdl),
            linesChanged(
                design,
                draft ->
                    YamlColumns.rename(
                        draft, folded, uses, column.name(), otherThan(column.name()))))
        .distinct()
        .toList();
  }

  private static String otherThan(String name) {
    return Scope.spell(name + "_RENAMED");
  }

  /** The lines of YAML that a trial rename changes. */
  private static Stream<NameUse> linesChanged(Design design, Consumer<Draft> rename) {
    Snapshot before = design.folded().snapshot();
    if (!(Draft.attempt(design.folded(), "", rename) instanceof GestureResult.Allowed trial)) {
      return Stream.empty();
    }
    Snapshot after = trial.result().snapshot();
    return after.differences(before).stream()
        .filter(file ->
            file.endsWith(".yaml") && before.text(file).equals(design.snapshot().text(file)))
        .flatMap(file -> {
          Source source = design.snapshot().source(file);
          Set<String> kept = after.text(file).lines().collect(Collectors.toSet());
          return IntStream.rangeClosed(1, (int) source.text().lines().count())
              .filter(line -> !kept.contains(source.line(line)))
              .mapToObj(line ->
                  new NameUse(
                      null,
                      source.span(
                          source.startOfLine(line),
                          source.startOfLine(line) + source.line(line).length())));
        });
  }
}
